//! When changes take effect, and what other threads see meanwhile.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use wayfare::{BakeOptions, Event, Obstacle, PathOptions, Schedule, Shape, Transform, Workers, World};
use wayfare_testing::Random;
use wayfare_testing::levels::town;

use crate::common::guard;
use crate::{TICK, crossing, drone, far_door, hall, near_door, settle, world_on};

#[test]
fn a_change_takes_effect_after_the_delay_that_is_set() {
    for (threads, delay) in [(1, 0), (1, 2), (3, 0), (3, 2), (3, 7)] {
        let (mut world, [walker, _]) = world_on(&hall(), threads);
        world.set_schedule(Schedule::new().with_delay(delay)).unwrap();
        world.add_obstacle(near_door()).unwrap();
        for step in 0..=delay {
            assert_eq!(crossing(&world, walker).length(), 44.0);
            world.step(TICK).unwrap();
            assert_eq!(world.events().len(), usize::from(step == delay));
        }
        assert!(crossing(&world, walker).length() > 50.0 && !world.is_busy());
        world.step(TICK).unwrap();
        assert_eq!(world.events(), []);
    }
}

#[test]
fn changes_in_one_frame_are_merged_and_none_is_lost() {
    let (mut world, [walker, _]) = world_on(&hall(), 2);
    let post = |step: u16| Obstacle::cylinder([8.0, 0.0, -10.0 + f32::from(step) / 2.0], 0.2, 2.0);
    let gone = world.add_obstacle(far_door()).unwrap();
    world.remove_prop(gone).unwrap();
    (0..30).for_each(|step| _ = world.add_obstacle(post(step)).unwrap());
    world.step(TICK).unwrap();
    // These come while the first are being built.
    (30..=60).for_each(|step| _ = world.add_obstacle(post(step)).unwrap());
    let steps: Vec<_> = settle(&mut world).into_iter().map(|(step, _)| step).collect();
    assert_eq!(steps.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [30, 31]);
    assert!(!crossing(&world, walker).is_complete());
}

/// Bakes, changes and requests all at once.
fn busy_run(threads: usize, schedule: Schedule) -> Vec<(usize, Event)> {
    let (mut world, mut random, mut events) = (World::new(town(1, 3)), Random::new(5), Vec::new());
    world.set_workers(Workers::new(threads));
    world.set_schedule(schedule).unwrap();
    let walker = world.add_profile(guard()).unwrap();
    let flier = world.add_unbaked_profile(drone().with_voxel_size(0.5)).unwrap();
    world.start_bake(flier, &BakeOptions::new()).unwrap();
    let cart = world.add_obstacle(Obstacle::cuboid([0.0; 3], [3.0, 2.0, 2.0])).unwrap();
    for step in 0..160 {
        let mut spot = || random.point([1.0, 0.0, 1.0], [83.0, 0.0, 83.0]);
        world.move_prop(cart, Transform::IDENTITY.moved(spot())).unwrap();
        if step == 10 {
            world.add_shape(Shape::cuboid([26.0, 0.0, 26.0], [30.0, 3.0, 30.0])).unwrap();
        }
        world.request_path([walker, flier][step % 2], spot(), spot(), &PathOptions::new()).unwrap();
        world.step(TICK).unwrap();
        events.extend(world.events().iter().map(|event| (step, event.clone())));
    }
    events.extend(settle(&mut world));
    events
}

#[test]
fn in_lockstep_every_result_comes_at_the_same_step_on_any_number_of_threads() {
    for schedule in [Schedule::new(), Schedule::new().with_delay(0).with_budget(0.001)] {
        let alone = busy_run(1, schedule);
        let count = |wanted: fn(&Event) -> bool| alone.iter().filter(|(_, event)| wanted(event)).count();
        assert_eq!(count(|event| matches!(event, Event::PathReady { .. })), 160);
        assert_eq!(count(|event| matches!(event, Event::Baked { .. })), 1);
        for threads in [2, 5] {
            assert!(busy_run(threads, schedule) == alone, "{threads} threads");
        }
    }
}

#[test]
fn out_of_lockstep_every_result_still_comes() {
    for threads in [1, 3] {
        let events = busy_run(threads, Schedule::new().with_lockstep(false));
        let answers =
            events.iter().filter(|(_, event)| matches!(event, Event::PathReady { .. } | Event::Baked { .. }));
        assert_eq!(answers.count(), 161);
    }
}

#[test]
fn readers_on_other_threads_never_see_half_a_change() {
    for lockstep in [true, false] {
        let (mut world, profiles) = world_on(&hall(), 3);
        world.set_schedule(Schedule::new().with_lockstep(lockstep).with_delay(0)).unwrap();
        // One door is always shut: a change opens one and shuts the other, in distant tiles.
        let mut shut = world.add_obstacle(near_door()).unwrap();
        world.apply_changes();
        let (latest, is_over, mut random) =
            (Mutex::new(world.clone()), AtomicBool::new(false), Random::new(2));
        let read = || {
            let mut seen = [0, 0];
            while !is_over.load(Ordering::Relaxed) {
                let snapshot = latest.lock().unwrap().clone();
                let through = |z: f32| {
                    profiles.map(|profile| {
                        snapshot.path(profile, [-3.0, 1.0, z], [3.0, 1.0, z]).unwrap().length() < 6.1
                    })
                };
                let (near, far) = (through(0.0), through(16.0));
                assert!(near[0] == near[1] && far == near.map(|open| !open), "{near:?} and {far:?}");
                seen[usize::from(near[0])] += 1;
            }
            seen
        };
        std::thread::scope(|scope| {
            let readers = [scope.spawn(read), scope.spawn(read)];
            for round in 0..120 {
                world.remove_prop(shut).unwrap();
                shut = world.add_obstacle(if round % 2 == 0 { far_door() } else { near_door() }).unwrap();
                for _ in 0..=random.below(3) {
                    world.step(TICK).unwrap();
                    *latest.lock().unwrap() = world.clone();
                    std::thread::sleep(std::time::Duration::from_micros(500));
                }
            }
            is_over.store(true, Ordering::Relaxed);
            let seen = readers.map(|reader| reader.join().unwrap());
            assert!(seen[0][0] + seen[1][0] > 0 && seen[0][1] + seen[1][1] > 0, "{seen:?}");
        });
    }
}

#[test]
fn a_clone_with_work_under_way_goes_on_just_as_its_world_does() {
    let (mut world, [walker, _]) = world_on(&hall(), 2);
    world.add_obstacle(near_door()).unwrap();
    world.request_path(walker, crate::WEST, crate::EAST, &PathOptions::new()).unwrap();
    world.step(TICK).unwrap();
    let mut clone = world.clone();
    let events = settle(&mut world);
    drop(world);
    assert_eq!((events.len(), settle(&mut clone)), (2, events));
}
