//! What shapes the air besides solids, and the life of a profile's data.

mod common;

use common::{bake, connects, level_of, path, points_along, try_bake, volume_stats, world_of};
use wayfare::{
    BakeOptions, BakeState, Bounds, Cleanup, ErrorKind, Level, Moves, NavVolume, Profile, Shape, Status,
    World, Zone,
};

fn slab() -> Shape {
    Shape::cuboid([0.0, -1.0, 0.0], [60.0, 0.0, 40.0])
}

fn sheet(corners: [[f32; 3]; 4]) -> Shape {
    Shape::triangles(corners, [[0, 1, 2], [0, 2, 3]])
}

#[test]
fn flights_cross_the_seams_of_bounds_and_stay_within_them() {
    // Three boxes in the shape of a U. They only touch, at planes between voxels, and one is far off.
    let boxes = [
        Bounds::new([0.0, 0.0, 0.0], [50.1, 9.0, 6.0]),
        Bounds::new([50.1, 0.0, 0.0], [57.0, 9.0, 200.0]),
        Bounds::new([0.0, 3.0, 190.0], [50.1, 30.0, 200.0]),
        Bounds::new([-90.0, 0.0, 0.0], [-80.0, 9.0, 6.0]),
    ];
    let mut level = Level::new();
    level.set_bounds_boxes(boxes).unwrap();
    let router = bake(&level, Profile::flier(0.25));
    let flight = path(&router, [2.0, 4.0, 3.0], [2.0, 20.0, 195.0]);
    assert!(flight.is_complete() && (280.0..286.0).contains(&flight.length()), "{flight:?}");
    for point in points_along(flight.points(), 0.05) {
        assert!(
            boxes.iter().any(|part| (0..3)
                .all(|axis| (part.min[axis] - 0.13..part.max[axis] + 0.13).contains(&point[axis]))),
            "{point:?}"
        );
    }
    assert_eq!(path(&router, [2.0, 4.0, 3.0], [20.0, 4.0, 100.0]).status(), Status::GoalOutside);
    assert_eq!(path(&router, [2.0, 4.0, 3.0], [-85.0, 4.0, 3.0]).status(), Status::Unreachable);
    assert!(volume_stats(&router).tiles < 20);
}

#[test]
fn walks_keep_to_the_same_bounds() {
    let mut level = level_of([slab()]);
    level
        .set_bounds_boxes([
            Bounds::new([0.0, -1.0, 0.0], [30.1, 5.0, 6.0]),
            Bounds::new([30.1, -1.0, 0.0], [36.0, 5.0, 40.0]),
        ])
        .unwrap();
    let walk = path(&bake(&level, Profile::walker(0.3, 1.8)), [2.0, 0.0, 2.0], [33.0, 0.0, 38.0]);
    assert!((walk.length() - (28.38 + 32.13)).abs() < 0.3, "{walk:?}");
}

#[test]
fn a_blocker_keeps_the_whole_body_out_and_stops_no_walker() {
    let mut level = level_of([slab()]);
    level.forbid_flight(Zone::cylinder([30.0, -1.0, 20.0], 8.0, 100.0)).unwrap();
    let (from, to) = ([10.0, 2.0, 20.0], [50.0, 2.0, 20.0]);
    let flier = bake(&level, Profile::flier(0.5).with_voxel_size(0.25));
    let nearest = points_along(path(&flier, from, to).points(), 0.05)
        .iter()
        .map(|[x, _, z]| ((x - 30.0) * (x - 30.0) + (z - 20.0) * (z - 20.0)).sqrt())
        .min_by(f32::total_cmp);
    assert!((8.4..9.0).contains(&nearest.unwrap()), "{nearest:?}");
    assert_eq!(path(&flier, from, [30.0, 9.0, 20.0]).status(), Status::GoalBlocked);
    assert_eq!(path(&bake(&level, Profile::walker(0.3, 1.8)), from, to).length(), 40.0);
}

#[test]
fn limits_of_height_hold_along_a_flight() {
    let level = level_of([slab(), Shape::cuboid([25.0, 0.0, 0.0], [35.0, 8.0, 30.0])]);
    let (drone, from, to) = (|| Profile::flier(0.25), [5.0, 3.0, 5.0], [55.0, 3.0, 5.0]);
    let heights = |profile| points_along(path(&bake(&level, profile), from, to).points(), 0.1);
    let low = heights(drone().with_min_altitude(2.5).with_max_altitude(4.0));
    assert!(low.iter().all(|point| (2.5..=4.0).contains(&point[1])) && low.last() == Some(&to));

    let ground =
        |[x, _, z]: [f32; 3]| if (25.0..=35.0).contains(&x) && (0.0..=30.0).contains(&z) { 8.0 } else { 0.0 };
    for (least, most) in [(2.0, 4.0), (2.0, 20.0)] {
        let points = heights(drone().with_min_above_ground(least).with_max_above_ground(most));
        assert!(
            points.iter().all(|&point| (least - 0.01..=most + 0.01).contains(&(point[1] - ground(point)))),
            "{least} to {most}"
        );
        // Only with room to climb can it go over the block.
        assert_eq!((points.iter().any(|point| point[1] > 9.0), points.last()), (most > 10.0, Some(&to)));
    }
    let hovering = bake(&level, drone().with_max_above_ground(4.0));
    assert!(!connects(&hovering, from, [5.0, 9.0, 5.0]) && !connects(&hovering, from, [-5.0, 3.0, 5.0]));
    let backwards = try_bake(&level, drone().with_min_altitude(5.0).with_max_altitude(4.0)).unwrap_err();
    assert_eq!(backwards.settings(), ["max_altitude"]);
    assert_eq!(
        try_bake(&level, drone().with_max_altitude(-50.0)).unwrap_err().kind(),
        ErrorKind::NowhereToGo
    );
}

#[test]
fn a_point_that_clips_a_thin_wall_moves_to_its_own_side() {
    for step in 0..10 {
        let at = 10.0 + 0.05 * step as f32;
        let wall = sheet([[at, 0.0, 0.0], [at, 20.0, 0.0], [at, 20.0, 20.0], [at, 0.0, 20.0]]);
        let floor = sheet([[30.0, at, 0.0], [30.0, at, 20.0], [50.0, at, 20.0], [50.0, at, 0.0]]);
        let mut world = world_of(&level_of([wall, floor]));
        let crow = world.add_profile(Profile::flier(0.3).with_voxel_size(0.5)).unwrap();
        for world in [&world, &World::from_bytes(&world.to_bytes()).unwrap()] {
            let nearest = |point: [f32; 3]| world.nearest_point(crow, point).unwrap().unwrap();
            for offset in [-0.2, -0.01, 0.01, 0.2] {
                assert!(
                    (nearest([at + offset, 7.0, 7.0])[0] - at) * offset.signum() >= 0.3,
                    "{at} and {offset}"
                );
                assert!(
                    (nearest([37.0, at + offset, 7.0])[1] - at) * offset.signum() >= 0.3,
                    "{at} and {offset}"
                );
            }
            assert!(nearest([37.0, at, 7.0])[1] > at, "a point on a floor is on top of it");
        }
    }
}

#[test]
fn the_inside_of_a_closed_solid_is_blocked_unless_that_is_switched_off() {
    let mut level = level_of([Shape::cuboid([0.0; 3], [100.0; 3])]);
    let status = |level: &Level| path(&bake(level, Profile::flier(1.0)), [50.0; 3], [20.0; 3]).status();
    assert_eq!(status(&level), Status::StartBlocked);
    level.set_cleanup(Cleanup::new().with_closed_solids(false)).unwrap();
    assert_eq!(status(&level), Status::Complete);
}

#[test]
fn without_growth_a_body_passes_a_gap_narrower_than_itself() {
    let mut level = level_of([
        Shape::cuboid([9.0, 0.0, 0.0], [10.0, 9.0, 4.0]),
        Shape::cuboid([9.0, 0.0, 5.0], [10.0, 9.0, 9.0]),
    ]);
    level.set_bounds(Bounds::new([0.0; 3], [20.0, 9.0, 9.0])).unwrap();
    let passes = |grow| {
        connects(
            &bake(&level, Profile::flier(1.0).with_voxel_size(0.25).with_grow_solids(grow)),
            [2.0; 3],
            [18.0, 2.0, 2.0],
        )
    };
    assert_eq!((passes(true), passes(false)), (false, true));
}

#[test]
fn the_world_picks_the_smallest_bake_that_is_large_enough() {
    let mut world = world_of(&level_of([slab()]));
    let profiles = [Profile::flier(2.0), Profile::flier(0.5), Profile::flier(1.0), Profile::walker(0.6, 2.0)];
    let [ship, crow, eagle, ogre] = profiles.map(|profile| world.add_profile(profile).unwrap());
    let flier = |world: &World, radius, height| world.profile_for(Moves::Fly, radius, height);
    assert_eq!(
        [(0.1, 0.1), (0.5, 1.0), (0.6, 0.1), (0.1, 2.5), (2.1, 0.0)]
            .map(|(radius, height)| flier(&world, radius, height)),
        [Some(crow), Some(crow), Some(eagle), Some(ship), None]
    );
    assert_eq!(
        (world.profile_for(Moves::Walk, 0.3, 1.8), world.profile_for(Moves::WalkAndFly, 0.3, 1.8)),
        (Some(ogre), None)
    );
    assert_eq!(volume_stats(world.router(eagle).unwrap()).grid.voxel_size, 1.0);
    world.clear_data(crow).unwrap();
    assert_eq!(flier(&world, 0.1, 0.1), Some(eagle));
}

#[test]
fn data_is_planned_built_outdated_and_cleared() {
    let (level, griffin) = (level_of([slab()]), Profile::walker(0.5, 2.0).with_moves(Moves::WalkAndFly));
    let plan = NavVolume::grid_for(&level, &griffin).unwrap();
    assert_eq!((plan.voxel_size, plan.voxels, plan.depth), (0.5, [168, 26, 128], 8));

    let mut world = world_of(&level);
    let id = world.add_unbaked_profile(griffin).unwrap();
    let look = |world: &World| {
        let path = world.path(id, [5.0, 0.0, 20.0], [55.0, 0.0, 20.0]).unwrap();
        (world.router(id).unwrap().state(), path.status(), path.points().len() > 2)
    };
    assert_eq!(look(&world), (BakeState::NotBuilt, Status::NotBuilt, false));
    world.bake(id, &BakeOptions::new()).unwrap();
    assert_eq!(volume_stats(world.router(id).unwrap()).grid, plan);
    world.set_level(level);
    assert_eq!(look(&world), (BakeState::Built, Status::Complete, false));

    world.set_level(level_of([slab(), Shape::sphere([30.0, 0.0, 20.0], 5.0)]));
    assert_eq!(look(&world), (BakeState::OutOfDate, Status::Complete, false));
    assert_eq!(look(&World::from_bytes(&world.to_bytes()).unwrap()), look(&world));
    world.bake(id, &BakeOptions::new()).unwrap();
    assert_eq!(look(&world), (BakeState::Built, Status::Complete, true));
    world.clear_data(id).unwrap();
    assert_eq!(look(&world), (BakeState::NotBuilt, Status::NotBuilt, false));
}

/// A sealed room of faces that look inward.
fn room(max: [f32; 3]) -> Shape {
    let mut solid = Level::new();
    solid.add_shape(Shape::cuboid([0.0; 3], max)).unwrap();
    Shape::triangles(
        solid.triangles().flatten(),
        (0..12).map(|triangle| [0, 2, 1].map(|corner| 3 * triangle + corner)),
    )
}

#[test]
fn a_body_with_no_room_on_its_own_side_does_not_pass_the_wall() {
    let level = level_of([room([20.0, 2.0, 10.0]), Shape::cuboid([-30.0, -1.0, -9.0], [-20.0, 0.0, 9.0])]);
    let ball = bake(&level, Profile::flier(0.9).with_voxel_size(0.5));
    assert_eq!(path(&ball, [5.0, 1.9, 5.0], [-25.0, 3.0, 0.0]).status(), Status::StartBlocked);
    assert!(
        path(&ball, [-25.0, -0.1, 0.0], [-25.0, 3.0, 0.0]).is_complete(),
        "one that has sunk into a solid gets out"
    );

    // The room is too low to fly in, so one that can do both walks, and knows that it is shut in.
    let gargoyle = bake(&level, Profile::walker(0.3, 1.8).with_moves(Moves::WalkAndFly));
    assert_eq!(
        path(&gargoyle, [5.0, 0.6, 5.0], [9.0, 0.0, 5.0]).points(),
        [[5.0, 0.0, 5.0], [9.0, 0.0, 5.0]]
    );
    assert_eq!(path(&gargoyle, [5.0, 0.0, 5.0], [-25.0, 0.0, 0.0]).status(), Status::Unreachable);
}

#[test]
fn data_serves_only_bodies_that_fit_it_and_missing_data_is_named() {
    let mut world = world_of(&level_of([slab()]));
    let guard = world.add_profile(Profile::walker(0.3, 1.8).with_anchor(wayfare::Anchor::Center)).unwrap();
    assert_eq!(world.nearest_point(guard, [5.0, 1.5, 5.0]).unwrap(), Some([5.0, 0.9, 5.0]));
    let mesh = world.router(guard).unwrap().mesh().unwrap().clone();
    assert_eq!(
        world.add_profile_with_mesh(Profile::walker(2.0, 1.8), mesh.clone()).unwrap_err().settings(),
        ["radius"]
    );

    let imp = world.add_unbaked_profile(Profile::walker(0.2, 1.0).with_moves(Moves::WalkAndFly)).unwrap();
    world.set_mesh(imp, mesh.clone()).unwrap();
    assert_eq!(world.path(imp, [5.0, 0.0, 5.0], [5.0, 9.0, 5.0]).unwrap().status(), Status::NotBuilt);
    world.bake(imp, &BakeOptions::new()).unwrap();
    assert!(world.path(imp, [5.0, 0.0, 5.0], [5.0, 9.0, 5.0]).unwrap().is_complete());
    assert_eq!(world.router(imp).unwrap().mesh().unwrap().stats(), mesh.stats());
}
