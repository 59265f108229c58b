//! Bad input, and odd cases.

use wayfare::{ErrorKind, QueueCurve, QueueSwaps};

use crate::*;

#[test]
fn bad_settings_are_named_and_change_nothing() {
    let (plain, mut flock) = (FlockSettings::new, flock_of(3, 1.0, &FlockSettings::fish()));
    for (settings, words) in [
        (plain().with_cohesion_radius(-1.0), "cohesion_radius is -1"),
        (plain().with_slow_down_radius(f32::NAN), "slow_down_radius"),
        (plain().with_braking(1.5), "from 0 to 1"),
        (plain().with_max_neighbours(0), "max_neighbours"),
        (
            plain().with_swaps(QueueSwaps::new(3.0..=1.0, 1..=2, 1..=1)),
            "delay of swaps is from 3 to 1, but it runs backwards",
        ),
        (plain().with_swaps(QueueSwaps::new(1.0..=3.0, 0..=2, 1..=1)), "distance"),
        (plain().with_queue(QueueCurve::linear([(4, 1.0), (2, 0.0)])), "place 2 after one for place 4"),
        (plain().with_queue(QueueCurve::stepped([])), "no keys"),
    ] {
        let message = flock.set_settings(&settings).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(flock.settings(), &FlockSettings::fish());
    assert!(flock.set_leader(Leader::at([f32::NAN; 3], [0.0; 3])).is_err() && flock.step(-1.0).is_err());
    assert!(flock.add_member([f32::INFINITY; 3]).is_err());
    assert_eq!(flock.add_members(usize::MAX).unwrap_err().kind(), ErrorKind::TooLarge);
    flock.set_leader(None).unwrap();
    assert!(flock.add_members(1).unwrap_err().to_string().contains("leader"));
}

#[test]
fn an_empty_flock_and_a_step_of_no_time_do_nothing() {
    assert_eq!(run(flock_of(0, 1.0, &FlockSettings::herd()), 10.0).members().len(), 0);
    let mut flock = run(flock_of(9, 3.0, &FlockSettings::swarm()), 1.0);
    let later = positions(&run(flock.clone(), 1.0));
    flock.step(0.0).unwrap();
    assert_eq!(positions(&run(flock, 1.0)), later);
}

#[test]
fn members_on_the_very_spot_of_a_still_leader_part_and_settle() {
    let mut flock = flock_of(0, 0.0, &FlockSettings::new());
    flock.set_leader(Leader::at([0.0; 3], [0.0; 3]).with_radius(1.0)).unwrap();
    (0..60).for_each(|_| _ = flock.add_member([0.0; 3]).unwrap());
    let flock = run(flock, 20.0);
    let points = positions(&flock);
    assert!(
        gaps(&points)[0] > 0.5
            && points.iter().all(|point| (1.24..8.0).contains(&point.length()))
            && mean_speed(&flock) < 0.05
    );
}

#[test]
fn extreme_settings_and_steps_stay_finite() {
    let none = FlockSettings::new()
        .with_slow_down_radius(0.0)
        .with_alignment_radius(0.0)
        .with_cohesion_radius(0.0)
        .with_separation_radius(0.0);
    let most = FlockSettings::birds()
        .with_pursuit_weight(100.0)
        .with_separation_weight(100.0)
        .with_cohesion_radius(1e6)
        .with_distance_behind(1e6);
    for (settings, speed, seconds) in [(none, 0.0, TICK), (most.clone(), 1e6, 1e9), (most, 3.0, 1e-9)] {
        let mut flock = flock_of(20, speed, &settings);
        (0..20).for_each(|_| flock.step(seconds).unwrap());
        assert!(flock.members().all(|member| Vec3::from(member.position()).is_finite()
            && member.rotation().iter().all(|part| part.is_finite())));
    }
}
