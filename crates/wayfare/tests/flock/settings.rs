//! Each setting's effect, and blending.

use wayfare::{QueueCurve, Random};

use crate::*;

fn plain() -> FlockSettings {
    FlockSettings::new()
}

/// One bird at a point, with a leader at the origin.
fn loner(at: [f32; 3], speed: f32, settings: &FlockSettings) -> Flock {
    let mut flock = flock_of(0, speed, settings);
    flock.add_member(at).unwrap();
    flock
}

#[test]
fn the_forces_are_those_of_all_pairs() {
    for (seed, size, most) in
        [(1, 6.0, None), (2, 15.0, None), (3, 400.0, None), (4, 3.0, None), (5, 6.0, Some(3))]
    {
        let (mut random, radii) = (Random::new(seed), [2.5, 4.0, 1.2]);
        let mut settings = plain()
            .with_alignment_radius(radii[0])
            .with_cohesion_radius(radii[1])
            .with_separation_radius(radii[2]);
        settings.max_neighbours = most;
        let mut flock = flock_of(0, 3.0, &settings);
        for index in 0..400 {
            // Clumps that are far apart share cells.
            let clump = if size > 100.0 { (index % 20) as f32 * size } else { 0.0 };
            flock
                .add_member(
                    [(); 3].map(|()| clump + random.fraction() * if size > 100.0 { 5.0 } else { size }),
                )
                .unwrap();
        }
        let before = run(flock, 0.3);
        let (points, speeds, after) = (positions(&before), velocities(&before), run(before, TICK));
        for (own, member) in after.members().enumerate() {
            let distance = |other: usize| points[own].distance(points[other]);
            let mut others: Vec<_> = (0..points.len()).filter(|&other| other != own).collect();
            others.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            others.truncate(most.map_or(usize::MAX, |most| most as usize));
            let [aligning, cohering, parting] =
                radii.map(|radius| &others[..others.partition_point(|&other| distance(other) < radius)]);
            let mean = |others: &[usize], of: &[Vec3]| {
                others.iter().map(|&other| of[other] - of[own]).sum::<Vec3>() / others.len().max(1) as f32
            };
            let push: Vec3 = parting
                .iter()
                .map(|&other| (points[own] - points[other]).normalize() * (1.0 - distance(other) / radii[2]))
                .sum();
            let (forces, expected) =
                (member.forces(), [0.5 * mean(aligning, &speeds), 0.2 * mean(cohering, &points), 8.0 * push]);
            assert_eq!(
                [forces.alignment_neighbours, forces.cohesion_neighbours, forces.separation_neighbours],
                [aligning, cohering, parting].map(|others| others.len() as u32),
                "seed {seed}"
            );
            for (found, expected) in
                [forces.alignment, forces.cohesion, forces.separation].into_iter().zip(expected)
            {
                assert!(expected.distance(found.into()) < 0.01, "seed {seed}: {found:?} and {expected}");
            }
        }
    }
}

#[test]
fn pursuit_has_a_weight_and_fades_within_the_slow_down_radius() {
    let pull = |distance: f32, settings: FlockSettings| {
        run(loner([-distance, 0.0, 0.0], 0.0, &settings), TICK).members().next().unwrap().forces().pursuit[0]
    };
    let within = |radius: f32| plain().with_slow_down_radius(radius);
    assert_eq!([pull(20.0, within(10.0)), pull(5.0, within(10.0)), pull(5.0, within(20.0))], [8.0, 4.0, 2.0]);
    assert_eq!([0.0, 0.5].map(|weight| pull(20.0, within(10.0).with_pursuit_weight(weight))), [0.0, 4.0]);
}

#[test]
fn members_keep_behind_and_above_the_leader() {
    for (behind, above) in [(0.0, 0.0), (6.0, 0.0), (15.0, 4.0)] {
        let flock =
            run(flock_of(30, 3.0, &plain().with_distance_behind(behind).with_distance_above(above)), 20.0);
        let expected = Vec3::new(60.0 - behind, above, 0.0);
        assert!(
            middle(&positions(&flock)).distance(expected) < 0.6,
            "{behind}: {}",
            middle(&positions(&flock))
        );
        assert!(flock.members().all(|member| expected.distance(member.forces().target.into()) < 0.2));
    }
}

#[test]
fn braking_holds_back_one_who_would_go_against_the_leader() {
    let speeds = [0.0, 0.5, 1.0].map(|braking| {
        velocities(&run(loner([200.0, 0.0, 0.0], 1.0, &plain().with_braking(braking)), 5.0))[0].x
    });
    assert!(
        speeds.into_iter().zip([-7.0, -3.5, 0.0]).all(|(speed, expected)| (speed - expected).abs() < 0.05),
        "{speeds:?}"
    );
    let behind = run(loner([-200.0, 0.0, 0.0], 1.0, &plain().with_braking(1.0)), 5.0);
    assert!(velocities(&behind)[0].x > 7.9);
}

#[test]
fn alignment_evens_out_velocities() {
    let disorder = |settings: FlockSettings| {
        spread(&velocities(&run(flock_of(100, 3.0, &settings.with_wander_weight(0.5)), 6.0)))
    };
    let strong = plain().with_alignment_weight(5.0);
    let [none, short, long] = [
        plain().with_alignment_weight(0.0),
        strong.clone().with_alignment_radius(0.1),
        strong.with_alignment_radius(5.0),
    ]
    .map(disorder);
    assert!(long < none / 2.0 && (short - none).abs() < 0.3 * none, "{none}, {short}, {long}");
}

#[test]
fn cohesion_draws_together_those_within_its_radius() {
    let apart = |weight: f32, radius: f32| {
        let mut flock = flock_of(
            0,
            0.0,
            &plain().with_cohesion_weight(weight).with_cohesion_radius(radius).with_alignment_radius(20.0),
        );
        flock.set_leader(None).unwrap();
        [0.0, 6.0].into_iter().for_each(|x| _ = flock.add_member([x, 0.0, 0.0]).unwrap());
        gaps(&positions(&run(flock, 1.0)))[0]
    };
    assert_eq!([apart(0.0, 10.0), apart(1.0, 5.0)], [6.0; 2]);
    assert!(apart(1.0, 10.0) < apart(0.2, 10.0) && apart(0.2, 10.0) < 5.8);
}

#[test]
fn separation_and_spacing_keep_members_apart_and_bodies_do_without_them() {
    let gap = |settings: FlockSettings| gaps(&positions(&run(flock_of(80, 0.0, &settings), 10.0)))[40];
    let [none, usual, wide, spaced] = [
        plain().with_separation_weight(0.0),
        plain(),
        plain().with_separation_radius(2.0),
        plain().with_spacing(6.0),
    ]
    .map(gap);
    assert!(
        (0.4..0.55).contains(&none) && (0.8..1.2).contains(&usual) && wide > 1.3 && spaced > 2.4,
        "{none}, {usual}, {wide}, {spaced}"
    );
}

#[test]
fn a_large_flock_is_hardly_denser_than_a_small_one() {
    let [small, large] =
        [100, 2500].map(|count| gaps(&positions(&run(flock_of(count, 4.0, &plain()), 8.0)))[count / 10]);
    assert!(large > 0.8 * small, "{small} and {large}");
}

#[test]
fn a_flock_settles_or_circles_when_its_leader_stops() {
    let stopped = |settings: FlockSettings| {
        let mut flock = run(flock_of(60, 4.0, &settings.with_wander_weight(0.3)), 5.0);
        flock.set_leader(Leader::at([20.0, 0.0, 0.0], [0.0; 3])).unwrap();
        run(flock, 25.0)
    };
    assert!(mean_speed(&stopped(plain())) < 0.02);
    let circling = stopped(plain().with_circling(0.5));
    let turning = |(at, velocity): (Vec3, Vec3)| (at - Vec3::X * 20.0).normalize().cross(velocity).y.abs();
    let round = positions(&circling).into_iter().zip(velocities(&circling)).map(turning).sum::<f32>() / 60.0;
    assert!((3.3..4.5).contains(&round), "{round}");
    assert!(circling.members().filter(|member| member.bank().abs() > 3.0).count() > 30);
}

#[test]
fn wander_scatters_a_flock_under_way() {
    let [calm, wild] = [0.0, 1.0].map(|weight| {
        spread(&velocities(&run(flock_of(50, 3.0, &plain().with_wander_weight(weight)), 10.0)))
    });
    assert!(calm < 0.2 && wild > 1.5, "{calm} and {wild}");
}

#[test]
fn settings_blend_in_also_in_the_middle_of_a_blend() {
    let with =
        |behind: f32, queue| plain().with_distance_behind(behind).with_queue(queue).with_transition_time(2.0);
    let in_force = |flock: &Flock| {
        let settings = flock.settings_in_force();
        Vec3::new(settings.distance_behind.unwrap(), settings.queue.at(3), settings.queue.at(4))
    };
    let mut flock = run(flock_of(5, 1.0, &with(10.0, QueueCurve::default())), 0.1);
    assert_eq!(in_force(&flock), Vec3::new(10.0, 1.0, 1.0));
    let ranks = with(30.0, QueueCurve::stepped([(0, 0.0), (4, 3.0)]));
    for _ in 0..30 {
        flock.set_settings(&ranks).unwrap();
        flock.step(TICK).unwrap();
    }
    assert!(in_force(&flock).distance(Vec3::new(20.0, 0.5, 2.0)) < 1e-3);
    let last = with(0.0, QueueCurve::linear([(0, 0.0), (4, 4.0)]));
    flock.set_settings(&last).unwrap();
    assert!(in_force(&flock).distance(Vec3::new(20.0, 0.5, 2.0)) < 1e-3);
    flock = run(flock, 1.0);
    assert!(in_force(&flock).distance(Vec3::new(10.0, 1.75, 3.0)) < 1e-3);
    flock = run(flock, 1.1);
    assert_eq!((in_force(&flock), flock.settings()), (Vec3::new(0.0, 3.0, 4.0), &last));
    flock.set_settings(&ranks.with_transition_time(0.0)).unwrap();
    assert_eq!(in_force(&flock), Vec3::new(30.0, 0.0, 3.0));
}

#[test]
fn every_preset_keeps_up_and_survives_its_bytes() {
    for preset in [
        FlockSettings::birds,
        FlockSettings::fish,
        FlockSettings::swarm,
        FlockSettings::escort,
        FlockSettings::herd,
    ]
    .map(|preset| preset())
    {
        let points = positions(&run(flock_of(60, 4.0, &preset), 20.0));
        assert!(
            points.iter().all(|point| point.distance(Vec3::X * 80.0) < 25.0) && gaps(&points)[0] > 0.4,
            "{preset:?}"
        );
        let bytes = preset.to_bytes();
        assert_eq!(FlockSettings::from_bytes(&bytes).unwrap(), preset);
        let kind = |length| FlockSettings::from_bytes(&bytes[..length]).unwrap_err().kind();
        assert!((0..bytes.len()).all(|length| kind(length) == wayfare::ErrorKind::Damaged));
    }
}
