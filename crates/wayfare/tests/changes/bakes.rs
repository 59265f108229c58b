//! Bakes in the background.

use wayfare::{
    BakeOptions, BakeState, ErrorKind, Event, Level, PathOptions, Profile, Progress, Schedule, Shape, Status,
    Workers, World,
};
use wayfare_testing::levels::town;
use wayfare_testing::pieces::floor;

use crate::common::guard;
use crate::{EAST, TICK, WEST, crossing, drone, hall, near_door, settle, world_on};

#[test]
fn a_bake_in_the_background_gives_the_bytes_of_one_at_once() {
    let profiles = [guard().with_name("guard"), guard().with_name("twin"), drone().with_voxel_size(0.5)];
    let unbaked = |threads| {
        let mut world = World::new(town(3, 3));
        world.set_workers(Workers::new(threads));
        _ = profiles.clone().map(|profile| world.add_unbaked_profile(profile).unwrap());
        world
    };
    let mut expected = unbaked(2);
    expected.bake_all(&BakeOptions::new()).unwrap();
    for threads in [1, 2, 4] {
        let (mut world, progress) = (unbaked(threads), Progress::new());
        world.start_bake_all(&BakeOptions::new().with_progress(progress.clone()));
        let baked = settle(&mut world).into_iter().map(|(_, event)| match event {
            Event::Baked { profile, .. } => profile,
            other => panic!("{other:?}"),
        });
        assert!(baked.eq(world.profiles()));
        assert!(progress.done() == progress.total() && progress.total() > 100);
        assert!(world.to_bytes() == expected.to_bytes(), "{threads} threads");
    }
}

#[test]
fn without_threads_a_step_bakes_only_what_its_budget_allows() {
    let tiles_a_step = |budget: f32| {
        let (mut world, progress) = (crate::common::world_of(&town(3, 3)), Progress::new());
        let walker = world.add_unbaked_profile(guard()).unwrap();
        world.set_schedule(Schedule::new().with_budget(budget)).unwrap();
        world.start_bake(walker, &BakeOptions::new().with_progress(progress.clone())).unwrap();
        let mut most = 0;
        while world.is_busy() {
            let before = progress.done();
            world.step(TICK).unwrap();
            most = most.max(progress.done() - before);
        }
        most
    };
    let (slow, quick) = (tiles_a_step(0.0005), tiles_a_step(0.004));
    assert!(slow <= 2 && (6..=10).contains(&quick), "{slow} and {quick}");
}

#[test]
fn the_old_data_answers_until_the_new_is_whole_and_stays_after_a_cancel() {
    for threads in [1, 2] {
        let (mut world, [walker, _]) = world_on(&hall(), threads);
        let mut walled = hall();
        walled.add_shape(Shape::cuboid([-1.0, 0.0, 14.0], [1.0, 4.0, 18.0])).unwrap();
        world.set_level(walled);
        world.set_schedule(Schedule::new().with_budget(0.0005)).unwrap();

        world.start_bake(walker, &BakeOptions::new()).unwrap();
        (0..3).for_each(|_| world.step(TICK).unwrap());
        world.cancel_bake(walker).unwrap();
        assert!(
            matches!(settle(&mut world)[..], [(1, Event::BakeCancelled { profile, .. })] if profile == walker)
        );
        let progress = Progress::new();
        progress.cancel();
        world.start_bake(walker, &BakeOptions::new().with_progress(progress)).unwrap();
        assert!(matches!(settle(&mut world)[..], [(_, Event::BakeCancelled { .. })]));
        assert_eq!(world.router(walker).unwrap().state(), BakeState::OutOfDate);

        // The door shuts during the bake, and stays shut when that takes effect.
        world.start_bake(walker, &BakeOptions::new()).unwrap();
        world.step(TICK).unwrap();
        world.add_obstacle(near_door()).unwrap();
        let mut lengths = Vec::new();
        while !matches!(world.events(), [Event::Baked { .. }]) {
            lengths.push(crossing(&world, walker).length().round());
            world.step(TICK).unwrap();
        }
        lengths.dedup();
        assert!(lengths.len() == 2 && lengths[0] == 44.0 && lengths[1] > 50.0, "{lengths:?}");
        assert_eq!(crossing(&world, walker).status(), Status::Unreachable);
        assert_eq!(world.router(walker).unwrap().state(), BakeState::Built);
    }
}

#[test]
fn a_bake_that_fails_says_why() {
    let (mut world, _) = world_on(&hall(), 2);
    let giant = world.add_unbaked_profile(Profile::walker(50.0, 80.0)).unwrap();
    world.start_bake(giant, &BakeOptions::new()).unwrap();
    let events = settle(&mut world);
    assert!(
        matches!(&events[..], [(_, Event::BakeFailed { error, .. })] if error.kind() == ErrorKind::NowhereToGo),
        "{events:?}"
    );
    assert_eq!(world.router(giant).unwrap().state(), BakeState::NotBuilt);
}

#[test]
fn clearing_or_dropping_a_world_with_work_under_way_is_safe() {
    for (threads, steps) in [(1, 1), (2, 0), (2, 1), (4, 2)] {
        let (mut world, [walker, flier]) = world_on(&hall(), threads);
        let late = world.add_unbaked_profile(Profile::walker(0.2, 1.0)).unwrap();
        world.start_bake(late, &BakeOptions::new()).unwrap();
        world.add_obstacle(near_door()).unwrap();
        _ = [walker, flier]
            .map(|profile| world.tether_path(profile, WEST, EAST, 1.0, &PathOptions::new()).unwrap());
        (0..steps).for_each(|_| world.step(TICK).unwrap());
        drop(world.clone());
        _ = [walker, flier, late].map(|profile| world.clear_data(profile).unwrap());
        let events = settle(&mut world);
        let not_built = |(_, event): &&(usize, Event)| matches!(event, Event::PathReady { path, .. } if path.status() == Status::NotBuilt);
        assert_eq!(events.iter().filter(not_built).count(), 2, "{events:?}");
        assert!(
            world.profiles().all(|profile| world.router(profile).unwrap().state() == BakeState::NotBuilt)
        );
        world.start_bake_all(&BakeOptions::new());
        world.step(TICK).unwrap();
    }
}

#[test]
fn a_level_can_be_generated_piece_by_piece() {
    let mut world = crate::common::world_of(&Level::new());
    let room = crate::level_of([floor([0.0; 2], [10.0; 2], 0.0)]);
    world.add_level(&room).unwrap();
    let [walker, flier] = [guard(), drone()].map(|profile| world.add_profile(profile).unwrap());
    assert!(world.path(flier, [1.0, 1.0, 1.0], [9.0, 2.0, 9.0]).unwrap().is_complete());
    for step in 1..20_u8 {
        let next = world.add_level(&room).unwrap();
        world
            .move_prop(next, wayfare::Transform::IDENTITY.moved([-10.0 * f32::from(step), 0.0, 0.0]))
            .unwrap();
        world.step(TICK).unwrap();
    }
    settle(&mut world);
    assert_eq!(world.path(walker, [5.0, 0.0, 5.0], [-185.0, 0.0, 5.0]).unwrap().length(), 190.0);
    assert!(world.path(flier, [5.0, 1.0, 5.0], [-185.0, 1.0, 5.0]).unwrap().is_complete());
}

#[test]
fn bakes_in_the_background_can_be_waited_for() {
    let mut world = World::new(hall());
    let profiles = [guard(), drone()].map(|profile| world.add_unbaked_profile(profile).unwrap());
    world.start_bake_all(&BakeOptions::new());
    world.step(TICK).unwrap();
    world.finish_bakes();
    assert_eq!(profiles.map(|profile| crossing(&world, profile).length()), [44.0; 2]);
    world.step(0.0).unwrap();
    assert_eq!(world.events(), [], "a step of no time has no events");
    world.step_background();
    assert!(matches!(world.take_events()[..], [Event::Baked { .. }, Event::Baked { .. }]));
}
