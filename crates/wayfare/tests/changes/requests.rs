//! Paths that are found in the background.

use wayfare::{ErrorKind, Event, Obstacle, Path, PathOptions, Schedule, Search, Status, World};
use wayfare_testing::Random;
use wayfare_testing::levels::town;

use crate::{EAST, TICK, WEST, far_door, hall, near_door, settle, world_on};

fn paths(world: &mut World) -> Vec<Path> {
    let path = |(_, event)| if let Event::PathReady { path, .. } = event { Some(path) } else { None };
    settle(world).into_iter().filter_map(path).collect()
}

#[test]
fn requests_give_the_paths_of_plain_queries_over_as_many_steps_as_they_need() {
    for threads in [1, 2] {
        let ((mut world, profiles), mut random) = (world_on(&town(2, 3), threads), Random::new(1));
        world.shift_origin([40.0, 0.0, 40.0]).unwrap();
        world.set_schedule(Schedule::new().with_budget(0.0002)).unwrap();
        let options = PathOptions::new().with_search(Search::Shortest);
        let ask = |index: usize| {
            let (profile, [from, to]) =
                (profiles[index % 2], [(); 2].map(|()| random.point([-39.0, 0.5, -39.0], [43.0, 1.0, 43.0])));
            (
                world.request_path(profile, from, to, &options).unwrap(),
                world.router(profile).unwrap().path(from, to, &options).unwrap(),
            )
        };
        let mut expected: Vec<_> = (0..30).map(ask).collect();
        world.cancel_request(expected.remove(3).0).unwrap();
        world.step(TICK).unwrap();
        world.cancel_request(expected.remove(20).0).unwrap();

        let events = settle(&mut world);
        assert!(events[events.len() - 1].0 > events[0].0 + 10, "they come one by one");
        let answer = |(_, event)| {
            if let Event::PathReady { request, path, .. } = event { (request, path) } else { panic!() }
        };
        assert_eq!(events.into_iter().map(answer).collect::<Vec<_>>(), expected);
        assert_eq!(world.cancel_request(expected[0].0).unwrap_err().kind(), ErrorKind::StaleId);
    }
}

#[test]
fn a_path_that_breaks_while_it_is_being_found_is_found_again() {
    let (mut world, [walker, _]) = world_on(&hall(), 2);
    world.request_path(walker, WEST, EAST, &PathOptions::new()).unwrap();
    world.add_obstacle(near_door()).unwrap();
    assert!(matches!(&paths(&mut world)[..], [path] if path.length() > 50.0));
}

#[test]
fn a_tethered_path_is_found_again_when_its_goal_strays_or_a_change_breaks_it() {
    for (threads, index) in [(1, 0), (2, 0), (2, 1)] {
        let (mut world, profiles) = world_on(&hall(), threads);
        let [from, to] = [WEST, EAST].map(|[x, _, z]| [x, index as f32, z]);
        let tether = world.tether_path(profiles[index], from, to, 2.0, &PathOptions::new()).unwrap();
        let lengths =
            |world: &mut World| paths(world).iter().map(|path| path.length().round()).collect::<Vec<_>>();
        assert_eq!(lengths(&mut world), [44.0]);

        world.move_tether(tether, [-20.0, from[1], 0.0], [23.9, to[1], 0.0]).unwrap();
        world.add_obstacle(Obstacle::cylinder([5.0, 0.0, 3.0], 0.5, 2.0)).unwrap();
        assert_eq!(lengths(&mut world), [], "neither the goal nor the barrel matters");
        world.move_tether(tether, [-20.0, from[1], 0.0], [25.0, to[1], 0.0]).unwrap();
        assert_eq!(lengths(&mut world), [45.0]);

        let near = world.add_obstacle(near_door()).unwrap();
        assert!(matches!(lengths(&mut world)[..], [length] if length > 50.0));
        world.add_obstacle(far_door()).unwrap();
        assert_eq!(paths(&mut world).iter().map(Path::status).collect::<Vec<_>>(), [Status::Unreachable]);
        world.add_obstacle(Obstacle::cylinder([5.0, 0.0, 9.0], 0.5, 2.0)).unwrap();
        assert_eq!(lengths(&mut world), [], "there is nothing new to tell");
        world.remove_prop(near).unwrap();
        assert_eq!(lengths(&mut world), [45.0]);

        world.move_tether(tether, from, [10.0, to[1], 0.0]).unwrap();
        world.step(TICK).unwrap();
        world.cancel_request(tether).unwrap();
        assert_eq!(lengths(&mut world), []);
    }
}

#[test]
fn a_tether_whose_goal_is_out_of_reach_rests() {
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    let options = PathOptions::new().with_partial(true);
    let tether = world.tether_path(walker, WEST, [10.0, 5.0, 0.0], 1.0, &options).unwrap();
    assert_eq!(paths(&mut world).iter().map(Path::status).collect::<Vec<_>>(), [Status::Partial]);
    world.move_tether(tether, WEST, [10.5, 5.0, 0.0]).unwrap();
    assert!(!world.is_busy());
}

#[test]
fn a_request_sees_the_changes_made_before_it() {
    let (mut world, [walker, _]) = world_on(&hall(), 2);
    let [near, _] = [near_door(), far_door()].map(|door| world.add_obstacle(door).unwrap());
    world.step(TICK).unwrap();
    world.remove_prop(near).unwrap();
    world.request_path(walker, WEST, EAST, &PathOptions::new().with_points(false)).unwrap();
    assert!(matches!(&paths(&mut world)[..], [path] if path.length() == 44.0));
}

#[test]
fn a_tether_whose_start_was_off_the_ground_tries_again_when_it_moves() {
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    let tether = world.tether_path(walker, [-22.0, 50.0, 0.0], EAST, 100.0, &PathOptions::new()).unwrap();
    assert_eq!(paths(&mut world)[0].status(), Status::StartOutside);
    world.move_tether(tether, WEST, EAST).unwrap();
    assert!(paths(&mut world)[0].is_complete());
}

#[test]
fn cancelled_requests_hold_up_no_other() {
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    world.set_schedule(Schedule::new().with_budget(0.0001)).unwrap();
    let asked: Vec<_> =
        (0..2000).map(|_| world.request_path(walker, WEST, EAST, &PathOptions::new()).unwrap()).collect();
    world.step(TICK).unwrap();
    asked[..1999].iter().for_each(|&request| world.cancel_request(request).unwrap());
    assert!(
        matches!(settle(&mut world)[..], [(..6, Event::PathReady { request, .. })] if request == asked[1999])
    );
}
