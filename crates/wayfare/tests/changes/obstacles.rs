//! What obstacles and zones do to the ground and the air.

use glam::DVec3;
use wayfare::{
    Area, Cleanup, Filter, Level, MeshBuilder, Obstacle, PathOptions, ProfileId, Shape, Status, Transform,
    World, Zone,
};
use wayfare_testing::Random;
use wayfare_testing::pieces::{floor, ramp, turn};

use crate::common::{guard, level_of, world_of};
use crate::{EAST, WEST, crossing, far_door, hall, near_door, settle, world_on};

fn field() -> Level {
    let mut level = level_of([floor([-20.0; 2], [20.0; 2], 0.0)]);
    level.set_bounds(wayfare::Bounds::new([-20.0, -1.0, -20.0], [20.0, 12.0, 20.0])).unwrap();
    level
}

fn can_stand(world: &World, walker: ProfileId, point: [f32; 3]) -> bool {
    let ground = world.router(walker).unwrap().ground().unwrap().with_extents([0.0, 0.3, 0.0]).unwrap();
    ground.nearest_point(point).unwrap().is_some()
}

fn can_hover(world: &World, flier: ProfileId, point: [f32; 3]) -> bool {
    !world.router(flier).unwrap().air().unwrap().is_blocked(point).unwrap()
}

/// The metres from a point to a box that is put in place by `inverse`'s inverse.
fn distance_to_box(point: [f32; 3], half: [f32; 3], inverse: Transform) -> f64 {
    let [local, half] = [inverse.apply(point), half].map(|point| DVec3::from(point.map(f64::from)));
    (local.abs() - half).max(DVec3::ZERO).length()
}

#[test]
fn every_body_keeps_its_radius_from_a_box_however_it_is_turned() {
    let (mut world, [small, flier]) = world_on(&field(), 1);
    let large = world.add_profile(wayfare::Profile::walker(0.9, 1.8)).unwrap();
    let mut random = Random::new(1);
    for round in 0..12 {
        let (half, middle) =
            (random.point([0.1; 3], [3.0; 3]), random.point([-8.0, 0.0, -8.0], [8.0, 1.5, 8.0]));
        let axis = if round % 2 == 0 { [0.0, 1.0, 0.0] } else { random.point([-1.0; 3], [1.0; 3]) };
        let degrees = random.between(0.0, 360.0);
        let (place, inverse) = (
            Transform::IDENTITY.rotated(axis, degrees).moved(middle),
            Transform::IDENTITY.moved(middle.map(|x| -x)).rotated(axis, -degrees),
        );
        let (min, max) = (half.map(|x| -x), half);
        let obstacle =
            if round % 4 < 2 { Obstacle::cuboid(min, max) } else { Obstacle::mesh(Shape::cuboid(min, max)) };
        let id = world.add_obstacle(obstacle.transformed(place)).unwrap();
        world.apply_changes();
        for _ in 0..400 {
            let offset = random.point([-5.0, 0.7, -5.0], [5.0, 6.0, 5.0]);
            let [x, y, z] = [middle[0] + offset[0], offset[1], middle[2] + offset[2]];
            let gap = distance_to_box([x, y, z], half, inverse);
            assert!(
                can_hover(&world, flier, [x, y, z]) == (gap > 0.3) || (0.3..1.0).contains(&gap),
                "round {round}: {gap}"
            );
            for (walker, radius) in [(small, 0.3), (large, 0.9)] {
                // The body as a stack of rings.
                let in_the_way = |radius: f32, [low, high]: [f32; 2], slack: f64| {
                    let ring = |step: u16| turn(f32::from(step % 24) * 15.0).moved([x, 0.0, z]);
                    let point = |step: u16| {
                        let out = radius * f32::from(step / 24 % 4) / 3.0;
                        ring(step).apply([out, low + (high - low) * f32::from(step / 96) / 9.0, 0.0])
                    };
                    (0..960).any(|step| distance_to_box(point(step), half, inverse) <= slack)
                };
                match can_stand(&world, walker, [x, 0.0, z]) {
                    true => {
                        assert!(!in_the_way(radius - 0.01, [0.02, 1.78], 0.0), "round {round}: at {x}, {z}")
                    }
                    false => {
                        assert!(in_the_way(1.09 * radius, [0.0, 1.8], 0.25), "round {round}: at {x}, {z}")
                    }
                }
            }
        }
        world.remove_prop(id).unwrap();
    }
}

#[test]
fn doors_shut_and_open_for_walkers_and_fliers_with_or_without_geometry() {
    let (baked, profiles) = world_on(&hall(), 1);
    let mut bare = baked.clone();
    bare.drop_geometry();
    let loaded = [&baked, &bare].map(|world| World::from_bytes(&world.to_bytes()).unwrap());
    for mut world in loaded.into_iter().chain([baked]) {
        let lengths = |world: &World| profiles.map(|profile| crossing(world, profile).length().round());
        let old = profiles.map(|profile| crossing(&world, profile));
        let near = world.add_obstacle(near_door()).unwrap();
        assert_eq!(lengths(&world), [44.0; 2], "a change waits for a step");
        settle(&mut world);
        assert!(lengths(&world).iter().all(|length| (53.0..=54.0).contains(length)), "{:?}", lengths(&world));
        assert_eq!(
            [0, 1].map(|index| world.is_path_clear(profiles[index], &old[index]).unwrap()),
            [false; 2]
        );
        world.add_obstacle(far_door()).unwrap();
        world.apply_changes();
        assert_eq!(profiles.map(|profile| crossing(&world, profile).status()), [Status::Unreachable; 2]);
        world.remove_prop(near).unwrap();
        world.apply_changes();
        assert_eq!(lengths(&world), [44.0; 2]);
        assert_eq!([0, 1].map(|index| world.is_path_clear(profiles[index], &old[index]).unwrap()), [true; 2]);
    }
}

#[test]
fn obstacles_and_zones_work_on_a_ready_made_mesh() {
    let mut builder = MeshBuilder::new();
    builder
        .add_face([[0.0, 0.0, 0.0], [30.0, 0.0, 0.0], [30.0, 3.0, 10.0], [0.0, 3.0, 10.0]], Area::GROUND)
        .unwrap();
    let mut world = world_of(&Level::new());
    // One comes before the mesh, and one after.
    let wall = world.add_obstacle(Obstacle::cuboid([14.0, -1.0, -1.0], [16.0, 5.0, 8.0])).unwrap();
    let walker = world.add_profile_with_mesh(guard(), builder.build(&guard()).unwrap().0).unwrap();
    let mud = Area::new(1).unwrap();
    world.add_zone(Zone::cuboid([0.0, -1.0, 0.0], [10.0, 5.0, 10.0]), mud).unwrap();
    world.apply_changes();
    let options = PathOptions::new().with_speed(1.0).with_filter(Filter::new().with_cost(mud, 3.0));
    let walk = |world: &World| {
        world.router(walker).unwrap().path([5.0, 0.3, 1.0], [25.0, 0.3, 1.0], &options).unwrap()
    };
    assert!(walk(&world).points().iter().any(|point| (point[2] - 8.3).abs() < 0.01), "{:?}", walk(&world));
    world.remove_prop(wall).unwrap();
    world.apply_changes();
    assert!((walk(&world).cost() - 30.0).abs() < 0.01, "{:?}", walk(&world));
}

#[test]
fn an_obstacle_is_never_walked_on_and_leaves_other_storeys_alone() {
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    world.add_obstacle(Obstacle::cuboid([5.0, 0.0, 5.0], [10.0, 0.1, 10.0])).unwrap();
    world.add_obstacle(Obstacle::cuboid([15.0, 0.0, 5.0], [20.0, 5.0, 10.0])).unwrap();
    world.add_obstacle(Obstacle::cuboid([-20.0, 1.8, 5.0], [-15.0, 3.0, 10.0])).unwrap();
    world.add_obstacle(Obstacle::cuboid([-10.0, 1.7, 5.0], [-5.0, 3.0, 10.0])).unwrap();
    world.apply_changes();
    let spots = [[7.0, 0.1, 7.0], [17.0, 0.0, 7.0], [17.0, 5.0, 7.0], [-17.0, 0.0, 7.0], [-7.0, 0.0, 7.0]];
    assert_eq!(spots.map(|spot| can_stand(&world, walker, spot)), [false, false, true, true, false]);
}

#[test]
fn a_beam_over_a_ramp_blocks_only_where_there_is_no_headroom() {
    let level = level_of([ramp(16.0, 4.0, 6.0)]);
    let extent = level.geometry_bounds().unwrap();
    let (mut world, [walker, _]) = world_on(&level, 1);
    world.add_obstacle(Obstacle::cuboid([-20.0, 3.8, -20.0], [20.0, 9.0, 20.0])).unwrap();
    world.apply_changes();
    let highest =
        world.router(walker).unwrap().mesh().unwrap().polygons().flat_map(|polygon| polygon.corners());
    let highest =
        highest.map(|corner| corner[1]).fold(extent.min[1], |most, y| if y > most { y } else { most });
    assert!((highest - 2.0).abs() < 0.1, "{highest}");
}

/// An arch as one closed shell: two legs from x = ±2 to ±6 and a lintel from y = 3 to 6, 6 m deep.
fn arch() -> Shape {
    let outline = [
        [-6.0, -1.0],
        [-2.0, -1.0],
        [-2.0, 3.0],
        [2.0, 3.0],
        [2.0, -1.0],
        [6.0, -1.0],
        [6.0, 6.0],
        [-6.0, 6.0],
    ];
    let vertices = [3.0, -3.0].into_iter().flat_map(|z| outline.map(|[x, y]| [x, y, z]));
    let front = [[0, 1, 2], [0, 2, 7], [2, 3, 7], [3, 6, 7], [3, 5, 6], [3, 4, 5]];
    let sides = (0..8).flat_map(|at| [[at, at + 8, (at + 1) % 8], [(at + 1) % 8, at + 8, (at + 1) % 8 + 8]]);
    Shape::triangles(
        vertices,
        front.into_iter().chain(front.map(|[a, b, c]| [a + 8, c + 8, b + 8])).chain(sides),
    )
}

#[test]
fn one_passes_under_a_mesh_but_not_into_it() {
    let (mut world, [walker, flier]) = world_on(&field(), 1);
    world.add_obstacle(Obstacle::mesh(arch())).unwrap();
    world.apply_changes();
    assert_eq!(world.path(walker, [0.0, 0.0, -9.0], [0.0, 0.0, 9.0]).unwrap().length(), 18.0);
    assert_eq!(
        [1.6, 1.8, 4.0, 6.2, 6.4].map(|x| can_stand(&world, walker, [x, 0.0, 0.0])),
        [true, false, false, false, true]
    );
    let spots = [[0.0, 1.5, 0.0], [4.0, 1.5, 0.0], [0.0, 4.5, 0.0], [0.0, 7.0, 0.0]];
    assert_eq!(spots.map(|spot| can_hover(&world, flier, spot)), [true, false, false, true]);
}

#[test]
fn a_wall_of_no_thickness_parts_the_hall() {
    let (mut world, profiles) = world_on(&hall(), 1);
    let sheet = Shape::triangles([[7.0, -20.0, -40.0], [7.0, -20.0, 60.0], [7.0, 60.0, 10.0]], [[0, 1, 2]]);
    world.add_obstacle(Obstacle::mesh(sheet)).unwrap();
    world.apply_changes();
    assert_eq!(profiles.map(|profile| crossing(&world, profile).status()), [Status::Unreachable; 2]);
}

#[test]
fn a_track_blocks_all_that_its_platform_passes_through() {
    let (mut world, [walker, flier]) = world_on(&field(), 1);
    let flat = Obstacle::mesh(floor([-1.0; 2], [1.0; 2], 0.0));
    world.add_obstacle(flat.track([-15.0, 1.0, -10.0], [15.0, 1.0, -10.0])).unwrap();
    let platform = Obstacle::cuboid([-1.0, -0.2, -1.0], [1.0, 0.0, 1.0]);
    world.add_obstacle(platform.track([-10.0, 0.2, 0.0], [10.0, 8.2, 0.0])).unwrap();
    world.apply_changes();
    // It rises 0.4 m a metre, so its leading corner clears a guard's head from x = -5.5 + 1.3 on.
    let spots = [[-11.5, 0.0], [-11.2, 0.0], [-4.4, 0.0], [-4.0, 0.0], [-8.0, 1.5], [0.0, -10.0]];
    assert_eq!(
        spots.map(|[x, z]| can_stand(&world, walker, [x, 0.0, z])),
        [true, false, false, true, true, false]
    );
    let spots = [[0.0, 4.0, 0.0], [0.0, 2.0, 0.0], [0.0, 6.5, 0.0], [9.0, 8.0, 0.0], [0.0, 1.0, -10.0]];
    assert_eq!(spots.map(|spot| can_hover(&world, flier, spot)), [false, true, true, false, false]);
}

#[test]
fn a_shut_door_takes_no_ground_from_those_behind_it() {
    let mut level = hall();
    level.set_cleanup(Cleanup::new().with_seeds([WEST])).unwrap();
    let (mut world, [walker, _]) = world_on(&level, 1);
    _ = [near_door(), far_door(), Obstacle::cylinder(WEST, 4.0, 2.0)]
        .map(|obstacle| world.add_obstacle(obstacle).unwrap());
    world.apply_changes();
    assert!(world.path(walker, EAST, [10.0, 0.0, 10.0]).unwrap().is_complete());
    assert_eq!(world.path(walker, EAST, [-10.0, 0.0, 10.0]).unwrap().status(), Status::Unreachable);
    assert!(!can_stand(&world, walker, [10.0, 5.0, 10.0]), "the roof is still ignored");
}

#[test]
fn props_are_placed_and_reported_in_the_games_frame() {
    let (mut world, [walker, _]) = world_on(&field(), 1);
    let early = world.add_obstacle(Obstacle::cylinder([0.0; 3], 1.0, 2.0)).unwrap();
    world.shift_origin([10.0, 0.0, 0.0]).unwrap();
    world.add_obstacle(Obstacle::cuboid([1.0, 0.0, 1.0], [2.0, 1.0, 2.0])).unwrap();
    let changed = settle(&mut world).into_iter().filter_map(|(_, event)| match event {
        wayfare::Event::Changed { bounds, .. } => Some(bounds.min.map(f32::round)),
        _ => None,
    });
    assert_eq!(changed.collect::<Vec<_>>(), [[-11.0, 0.0, -1.0], [1.0, 0.0, 1.0]]);
    let spots = [[-10.0, 0.0, 0.0], [1.5, 0.0, 1.5], [-5.0, 0.0, 0.0]];
    assert_eq!(spots.map(|spot| can_stand(&world, walker, spot)), [false, false, true]);
    world.move_prop(early, Transform::IDENTITY.moved([-5.0, 0.0, 0.0])).unwrap();
    world.apply_changes();
    assert_eq!(spots.map(|spot| can_stand(&world, walker, spot)), [true, false, false]);
}

#[test]
fn a_goal_in_plain_sight_gets_a_straight_path_past_an_obstacle() {
    let (mut world, [walker, _]) = world_on(&hall(), 1);
    let barrel = world.add_obstacle(Obstacle::cylinder([0.0; 3], 0.5, 2.0)).unwrap();
    for step in 0..40_u8 {
        world
            .move_prop(
                barrel,
                Transform::IDENTITY.moved([f32::from(step) / 2.0 + 2.0, 0.0, 1.0 + f32::from(step % 4)]),
            )
            .unwrap();
        world.apply_changes();
        assert_eq!(
            world.path(walker, [-20.0, 0.0, 0.0], [25.0, 0.0, 0.0]).unwrap().length(),
            45.0,
            "step {step}"
        );
    }
}
