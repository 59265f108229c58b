//! Flocks in a world: solids, the way back to the leader, changes, threads and saved states.

use wayfare::{AgentId, Bounds, ErrorKind, FlockId, Obstacle, Shape, World};
use wayfare_testing::Random;

use crate::common::damage::{damage, last_part};
use crate::common::{guard, level_of, world_of};
use crate::*;

struct Hall {
    world: World,
    leader: AgentId,
    flock: FlockId,
}

impl Hall {
    /// A wall along x = 20, with a gate of 3 by 4 m in one corner. The leader is slower than its members.
    fn new(profile: Profile, count: usize) -> Self {
        let boxes = [
            ([0.0, -1.0, 0.0], [40.0, 0.0, 20.0]),
            ([20.0, 0.0, 3.0], [21.0, 12.0, 20.0]),
            ([20.0, 4.0, 0.0], [21.0, 12.0, 3.0]),
        ];
        let mut level = level_of(boxes.map(|(min, max)| Shape::cuboid(min, max)));
        level.set_bounds(Bounds::new([0.0, -1.0, 0.0], [40.0, 10.0, 20.0])).unwrap();
        let mut world = world_of(&level);
        let slow = world.add_profile(profile.clone().with_speed(0.7 * profile.speed)).unwrap();
        let (height, profile) =
            (if profile.moves.flies() { 5.0 } else { 0.0 }, world.add_profile(profile).unwrap());
        let (leader, flock) =
            (world.add_agent(slow, [8.0, height, 12.0]).unwrap(), world.add_flock(profile).unwrap());
        world.lead_flock(flock, leader).unwrap();
        world.flock_mut(flock).unwrap().add_members(count).unwrap();
        Self { world, leader, flock }
    }

    fn points(&self) -> Vec<Vec3> {
        positions(self.world.flock(self.flock).unwrap())
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / TICK) as usize {
            self.world.step(TICK).unwrap();
            let in_wall = |at: &Vec3| (19.8..21.2).contains(&at.x) && (at.z > 2.8 || at.y > 3.8);
            assert_eq!(self.points().into_iter().find(in_wall), None);
        }
    }

    fn far_side(&self) -> [f32; 3] {
        [34.0, self.world.agent(self.leader).unwrap().position()[1], 12.0]
    }

    #[track_caller]
    fn assert_gathered(&self) {
        let (flock, leader) = (
            self.world.flock(self.flock).unwrap(),
            Vec3::from(self.world.agent(self.leader).unwrap().position()),
        );
        assert!(
            self.points().iter().all(|at| at.x > 21.0 && at.distance(leader) < 13.0),
            "{:?}",
            flock.members().filter(|member| !member.sees_target()).collect::<Vec<_>>()
        );
        assert!(
            mean_speed(flock) < 0.1
                && gaps(&self.points())[0] > 0.45
                && flock.members().all(|member| member.sees_target())
        );
    }
}

#[test]
fn a_flock_pours_through_a_gate_and_forms_again() {
    for (profile, count) in [(bird(), 200), (guard(), 50)] {
        let mut hall = Hall::new(profile, count);
        hall.world.go_to(hall.leader, hall.far_side()).unwrap();
        hall.run(50.0);
        hall.assert_gathered();
    }
}

#[test]
fn with_no_trail_members_find_a_path_and_wait_while_there_is_none() {
    for profile in [bird(), guard()] {
        let mut hall = Hall::new(profile, 40);
        let door = hall.world.add_obstacle(Obstacle::cuboid([19.5, -1.0, -1.0], [21.5, 5.0, 4.0])).unwrap();
        hall.world.apply_changes();
        hall.run(1.0);
        let far_side = hall.far_side();
        hall.world.crowd_mut(hall.leader.crowd()).unwrap().teleport_agent(hall.leader, far_side).unwrap();
        hall.run(15.0);
        assert!(hall.points().iter().all(|at| (12.0..20.0).contains(&at.x)), "{:?}", hall.points());
        hall.world.remove_prop(door).unwrap();
        hall.run(45.0);
        hall.assert_gathered();
    }
}

#[test]
fn members_get_out_of_a_new_obstacle() {
    for profile in [bird(), guard()] {
        let mut hall = Hall::new(profile, 60);
        let is_inside = |at: &Vec3| (4.0..7.0).contains(&at.x) && (9.0..15.0).contains(&at.z);
        assert!(hall.points().iter().any(is_inside));
        hall.world.add_obstacle(Obstacle::cuboid([4.0, -1.0, 9.0], [7.0, 11.0, 15.0])).unwrap();
        hall.run(4.0);
        assert!(!hall.points().iter().any(is_inside));
    }
}

#[test]
fn a_flock_stays_where_its_removed_leader_was() {
    let mut hall = Hall::new(bird(), 30);
    hall.world.go_to(hall.leader, [8.0, 5.0, 3.0]).unwrap();
    hall.run(1.0);
    let last = Vec3::from(hall.world.agent(hall.leader).unwrap().position());
    hall.world.remove_agent(hall.leader).unwrap();
    hall.run(15.0);
    let flock = hall.world.flock(hall.flock).unwrap();
    assert!(
        flock.leading_agent().is_none()
            && mean_speed(flock) < 0.05
            && middle(&hall.points()).distance(last) < 3.5
    );
    assert_eq!(hall.world.lead_flock(hall.flock, hall.leader).unwrap_err().kind(), ErrorKind::StaleId);
    hall.world.remove_flock(hall.flock).unwrap();
    assert_eq!(hall.world.flock(hall.flock).unwrap_err().kind(), ErrorKind::StaleId);
}

#[test]
fn more_than_fit_round_the_leader_are_refused() {
    let mut hall = Hall::new(guard(), 3);
    let flock = hall.world.flock_mut(hall.flock).unwrap();
    assert!(
        flock.add_members(5000).unwrap_err().to_string().contains("there is room for")
            && flock.members().len() == 3
    );
    assert!(flock.step(TICK).unwrap_err().to_string().contains("world"));
}

#[test]
fn threads_restores_and_a_shifted_origin_change_nothing() {
    for (profile, count) in [(bird(), 1600), (guard(), 40)] {
        let mut hall = Hall::new(profile, count);
        hall.world.go_to(hall.leader, hall.far_side()).unwrap();
        let mut other = hall.world.clone();
        other.shift_origin([64.0, 0.0, 0.0]).unwrap();
        for step in 0..240 {
            for world in [&mut hall.world, &mut other] {
                let x = 10.0 - world.origin()[0] as f32;
                match step {
                    40 => world.flock_mut(hall.flock).unwrap().set_settings(&FlockSettings::herd()).unwrap(),
                    70 => {
                        _ = world.add_obstacle(Obstacle::cuboid([x, 0.0, 9.0], [x + 2.0, 9.0, 11.0])).unwrap()
                    }
                    _ => world.step(TICK).unwrap(),
                }
            }
            if step % 25 == 0 {
                other = World::from_state(&other.save_state()).unwrap();
                other.set_workers(Workers::new(3));
            }
        }
        assert!((positions(other.flock(hall.flock).unwrap())[0].x + 64.0 - hall.points()[0].x).abs() < 1e-4);
        other.shift_origin([-64.0, 0.0, 0.0]).unwrap();
        assert_eq!(positions(other.flock(hall.flock).unwrap()), hall.points());
    }
}

#[test]
fn a_damaged_state_is_refused_or_runs_without_a_panic() {
    for profile in [bird(), guard()] {
        let mut hall = Hall::new(profile, 5);
        hall.world.flock_mut(hall.flock).unwrap().set_settings(&FlockSettings::herd()).unwrap();
        hall.world.go_to(hall.leader, hall.far_side()).unwrap();
        hall.run(4.0);
        hall.world.flock_mut(hall.flock).unwrap().set_settings(&FlockSettings::birds()).unwrap();
        let (sound, mut restored) = (hall.world.save_state(), 0);
        for seed in 0..1200 {
            let mut bytes = sound.clone();
            damage(
                &mut bytes,
                last_part(&sound).start + seed as usize % 4..sound.len(),
                &mut Random::new(seed),
            );
            let run = |mut world: World| (0..3).for_each(|_| world.step(0.2).unwrap());
            let outcome = std::panic::catch_unwind(|| World::from_state(&bytes).map(run));
            restored += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed} panicked")).is_ok());
        }
        assert!(restored > 100, "only {restored} got as far as a step");
    }
}

#[test]
fn a_loose_flock_closes_ranks_at_the_gate_and_one_that_circles_keeps_off_the_wall() {
    let mut hall = Hall::new(bird(), 30);
    hall.world
        .flock_mut(hall.flock)
        .unwrap()
        .set_settings(&FlockSettings::new().with_spacing(9.0).with_distance_behind(0.0))
        .unwrap();
    hall.world.go_to(hall.leader, hall.far_side()).unwrap();
    hall.run(30.0);
    assert!(hall.points().iter().all(|at| at.x > 21.0));
    hall.world.flock_mut(hall.flock).unwrap().set_settings(&FlockSettings::birds()).unwrap();
    hall.world.go_to(hall.leader, [22.0, 5.0, 12.0]).unwrap();
    hall.run(30.0);
    assert!(mean_speed(hall.world.flock(hall.flock).unwrap()) > 3.0);
}

#[test]
fn members_are_added_round_a_new_leader_only_once_it_is_known() {
    let mut hall = Hall::new(bird(), 4);
    let (profile, far_side) = (hall.world.agent(hall.leader).unwrap().profile(), hall.far_side());
    let other = hall.world.add_agent(profile, far_side).unwrap();
    let flock = hall.world.flock_mut(hall.flock).unwrap();
    flock.set_leader(Leader::agent(other)).unwrap();
    assert!(flock.add_members(1).is_err() && flock.leader_position().is_none());
    hall.world.lead_flock(hall.flock, Leader::agent(other).with_radius(3.0)).unwrap();
    let flock = hall.world.flock_mut(hall.flock).unwrap();
    let old: Vec<_> = flock.members().map(|member| member.id()).collect();
    let new = flock.add_members(2).unwrap();
    flock.remove_members(&[old[3], old[0], old[3], old[1]]).unwrap();
    flock.teleport_member(old[2], [34.0, 5.0, 8.5]).unwrap();
    assert!(
        flock.members().map(|member| member.id()).eq([old[2], new[0], new[1]])
            && flock.leader_position() == Some(far_side)
    );
    assert!(hall.points().iter().all(|at| (3.0..4.5).contains(&at.distance(far_side.into()))));
}

#[test]
fn a_flock_comes_to_rest_round_a_leader_that_stops_just_past_the_gate() {
    for (profile, height) in [(bird(), 2.0), (guard(), 0.0)] {
        let mut hall = Hall::new(profile, 25);
        hall.world.go_to(hall.leader, [22.0, height, 4.5]).unwrap();
        hall.run(50.0);
        let speeds = velocities(hall.world.flock(hall.flock).unwrap());
        assert_eq!(speeds.into_iter().find(|velocity| velocity.length() > 0.1), None);
    }
}
