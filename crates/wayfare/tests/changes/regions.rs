//! Loading, unloading, baking and merging regions.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use wayfare::{Bounds, ErrorKind, Level, NavFile, Obstacle, Profile, Shape, Status, Workers, World};
use wayfare_testing::Random;
use wayfare_testing::levels::{terrain, town};

use crate::common::guard;
use crate::{TICK, air_counts, crossing, drone, far_door, hall, near_door, polygons, settle, world_on};

const FAR: f32 = f32::INFINITY;

fn region([west, north]: [f32; 2], [east, south]: [f32; 2]) -> Bounds {
    Bounds::new([west, 0.0, north], [east, 0.0, south])
}

fn file_of(world: &World) -> NavFile {
    NavFile::from_bytes(world.to_bytes()).unwrap()
}

fn baked(mut world: World, profiles: &[Profile], keeps_geometry: bool) -> World {
    world.set_workers(Workers::new(1));
    profiles.iter().for_each(|profile| _ = world.add_profile(profile.clone()).unwrap());
    if !keeps_geometry {
        world.drop_geometry();
    }
    world
}

#[test]
fn regions_merge_into_the_bytes_of_one_whole_bake() {
    let profiles = [
        guard(),
        Profile::walker(0.5, 2.0),
        drone().with_voxel_size(0.5),
        Profile::flier(0.4).with_max_above_ground(5.0),
    ];
    for (level, side, keeps_geometry) in [(town(4, 3), 84.0, true), (terrain(4, 70), 70.0, false)] {
        let boxes = [
            region([0.0, 0.0], [31.0, 50.0]),
            region([31.0, 0.0], [side, 50.0]),
            region([0.0, 45.0], [side, side]),
        ];
        let bake = |region| {
            file_of(&baked(World::for_region(level.clone(), region).unwrap(), &profiles, keeps_geometry))
        };
        let mut files = boxes.map(bake);
        let whole = baked(World::new(level.clone()), &profiles, keeps_geometry).to_bytes();
        for _ in ["one order", "another"] {
            let merged = World::merge(&files, &Workers::new(1)).unwrap();
            assert!(merged.missing_regions().is_empty() && merged.to_bytes() == whole);
            files.reverse();
        }
        let missing = World::merge(&files[..2], &Workers::new(1)).unwrap().missing_regions();
        assert_eq!(missing, [Bounds::new([-FAR, -FAR, 50.0], [FAR; 3])]);
    }
}

#[test]
fn any_loading_and_unloading_ends_in_the_same_world() {
    let (mut whole, [walker, flier]) = world_on(&town(5, 3), 1);
    let (file, mut random) = (file_of(&whole), Random::new(3));
    let mut world = World::from_file(&file);
    for world in [&mut world, &mut whole] {
        world.add_obstacle(Obstacle::cuboid([20.0, 0.0, 27.0], [60.0, 14.0, 29.0])).unwrap();
        world.add_shape(Shape::cuboid([55.0, 0.0, 40.0], [57.0, 2.0, 70.0])).unwrap();
    }
    for _ in 0..40 {
        let [x, _, z] = random.point([-30.0; 3], [80.0; 3]);
        let bounds = region([x, z], [x + random.between(1.0, 60.0), z + random.between(1.0, 60.0)]);
        match random.below(3) {
            0 => world.unload_region(bounds).unwrap(),
            _ => world.load_region(file.region(bounds).unwrap()).unwrap(),
        }
        (0..random.below(4)).for_each(|_| world.step(TICK).unwrap());
    }
    settle(&mut world);
    let same = |world: &World, other: &World| {
        assert!(polygons(world.router(walker).unwrap()) == polygons(other.router(walker).unwrap()));
        assert_eq!(air_counts(world.router(flier).unwrap()), air_counts(other.router(flier).unwrap()));
    };
    let mut part = whole.clone();
    world.missing_regions().into_iter().for_each(|missing| part.unload_region(missing).unwrap());
    part.apply_changes();
    same(&world, &part);
    same(&world, &World::from_bytes(&world.to_bytes()).unwrap());

    // What a part says is never at odds with the whole.
    whole.apply_changes();
    let mut statuses = Vec::new();
    for trip in 0..300 {
        let (profile, [from, to]) =
            ([walker, flier][trip % 2], [(); 2].map(|()| random.point([0.0; 3], [84.0, 4.0, 84.0])));
        let [own, true_one] = [&world, &whole].map(|world| world.path(profile, from, to).unwrap().status());
        assert!(
            own == true_one || own == Status::NotLoaded || !true_one.eq(&Status::Complete),
            "{own:?} from {from:?} to {to:?}"
        );
        statuses.push(own);
    }
    assert!(statuses.contains(&Status::Complete) && statuses.contains(&Status::NotLoaded));

    world.load_region(file.region(region([-FAR; 2], [FAR; 2])).unwrap()).unwrap();
    world.apply_changes();
    same(&world, &whole);
}

#[test]
fn a_path_that_needs_a_missing_region_says_so() {
    let (mut world, profiles) = world_on(&hall(), 1);
    let statuses = |world: &mut World| {
        world.apply_changes();
        profiles.map(|profile| crossing(world, profile).status())
    };
    for missing in
        [region([-10.0, -FAR], [10.0, FAR]), region([15.0, -FAR], [FAR; 2]), region([-FAR; 2], [-15.0, FAR])]
    {
        let mut part = world.clone();
        part.unload_region(missing).unwrap();
        assert_eq!(statuses(&mut part), [Status::NotLoaded; 2], "{missing:?}");
    }
    world.unload_region(region([10.0, 10.0], [FAR; 2])).unwrap();
    assert_eq!(statuses(&mut world), [Status::Complete; 2]);
    // The start is shut in, so no region could help.
    _ = [near_door(), far_door()].map(|door| world.add_obstacle(door).unwrap());
    assert_eq!(statuses(&mut world), [Status::Unreachable; 2]);
}

#[test]
fn a_region_reads_only_its_own_bytes() {
    let bytes = Arc::new(baked(World::new(town(6, 6)), &[guard()], false).to_bytes());
    let (read, length) = (Arc::new(AtomicUsize::new(0)), bytes.len());
    let count = read.clone();
    let file = NavFile::open(length as u64, move |offset, buffer| {
        buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
        if count.fetch_add(buffer.len(), Ordering::Relaxed) < length / 4 {
            Ok(())
        } else {
            Err("the disk is gone")
        }
    });
    let file = file.unwrap();
    file.region(region([0.0; 2], [30.0; 2])).unwrap();
    assert!(read.load(Ordering::Relaxed) < length / 10);
    let error = file.region(region([0.0; 2], [FAR; 2])).unwrap_err();
    assert!(error.kind() == ErrorKind::Unreadable && error.to_string().contains("the disk is gone"));
}

#[test]
fn regions_of_other_bakes_are_refused() {
    let west = region([-FAR; 2], [0.0, FAR]);
    let part = |level: Level, bounds, profile| {
        file_of(&baked(World::for_region(level, bounds).unwrap(), &[profile], false))
    };
    let own = part(hall(), west, guard());
    let (mut altered, mut bounded) = (hall(), hall());
    altered.add_shape(Shape::sphere([5.0, 0.0, 5.0], 1.0)).unwrap();
    bounded.set_bounds(Bounds::new([-20.0; 3], [20.0; 3])).unwrap();
    let east = region([0.0, -FAR], [FAR; 2]);
    for other in [
        part(hall(), east, guard().with_cell_size(0.2)),
        part(altered, east, guard()),
        part(bounded, east, guard()),
    ] {
        assert_eq!(
            World::merge(&[own.clone(), other.clone()], &Workers::new(1)).unwrap_err().kind(),
            ErrorKind::Mismatch
        );
        let mut world = World::merge(std::slice::from_ref(&own), &Workers::new(1)).unwrap();
        let before = world.to_bytes();
        assert_eq!(world.load_region(other.region(east).unwrap()).unwrap_err().kind(), ErrorKind::Mismatch);
        assert!(!world.is_busy() && world.to_bytes() == before);
    }
}

#[test]
fn a_world_that_was_baked_in_memory_refuses_another_level_too() {
    let (mut world, mut altered) = (baked(World::new(hall()), &[guard()], true), hall());
    altered.add_shape(Shape::sphere([5.0, 0.0, 5.0], 1.0)).unwrap();
    let other = file_of(&baked(World::new(altered), &[guard()], true));
    assert_eq!(
        world.load_region(other.region(region([0.0; 2], [FAR; 2])).unwrap()).unwrap_err().kind(),
        ErrorKind::Mismatch
    );
}

#[test]
fn a_profile_that_the_file_lacks_has_its_regions_baked() {
    let file = file_of(&baked(World::new(hall()), &[Profile::walker(0.5, 2.0)], true));
    let (mut world, (mut whole, _)) = (World::from_file(&file), world_on(&hall(), 1));
    world.load_region(file.region(region([-FAR; 2], [0.0, FAR])).unwrap()).unwrap();
    let [walker, flier] = [guard(), drone()].map(|profile| world.add_profile(profile).unwrap());
    world.load_region(file.region(region([0.0, -FAR], [FAR; 2])).unwrap()).unwrap();
    settle(&mut world);
    let [true_walker, true_flier] = [guard(), drone()].map(|profile| whole.add_profile(profile).unwrap());
    assert!(polygons(world.router(walker).unwrap()) == polygons(whole.router(true_walker).unwrap()));
    assert_eq!(air_counts(world.router(flier).unwrap()), air_counts(whole.router(true_flier).unwrap()));
}

#[test]
fn a_missing_region_stops_rays_until_a_new_level_is_baked() {
    let (mut world, profiles @ [_, flier]) = world_on(&hall(), 1);
    world.unload_region(region([8.0, -FAR], [FAR; 2])).unwrap();
    let reach = |world: &mut World| {
        settle(world);
        [1.0, 9.0].map(|y| {
            world
                .router(flier)
                .unwrap()
                .air()
                .unwrap()
                .raycast([-20.0, y, 0.0], [20.0, y, 0.0])
                .unwrap()
                .distance
        })
    };
    assert_eq!(reach(&mut world), [28.0; 2]);
    let mut next = hall();
    next.add_shape(Shape::sphere([5.0, 0.0, 5.0], 1.0)).unwrap();
    world.set_level(next);
    assert_eq!(reach(&mut world), [28.0; 2]);
    world.bake_all(&wayfare::BakeOptions::new()).unwrap();
    assert_eq!(reach(&mut world), [40.0; 2]);
    assert!(profiles.iter().all(|&profile| crossing(&world, profile).is_complete()));
}
