use wayfare::Mode::{self, Fly, Walk};
use wayfare::{Link, Moves, Search, Status, Zone};

use crate::*;

fn griffin(weight: f32) -> Profile {
    guard().with_moves(Moves::WalkAndFly).with_voxel_size(0.25).with_fly_weight(weight)
}

#[track_caller]
fn route(world: &World, profile: ProfileId, ends: [[f32; 3]; 2], expected: &[Mode], metres: f32) -> Path {
    let [_, path] = [Search::Shortest, Search::Fast].map(|search| {
        let mut path = path_with(world, profile, ends, PathOptions::new().with_search(search));
        assert_eq!(modes(&path), expected, "{search:?}: {:?}", path.points());
        assert!(
            (0.97 * metres..1.06 * metres).contains(&(path.cost() * 3.5)),
            "{search:?}: {} m, {:?}",
            path.cost() * 3.5,
            path.points()
        );
        world.router(profile).unwrap().smooth(&mut path, 0.5, &PathOptions::new()).unwrap();
        assert!(world.is_path_clear(profile, &path).unwrap() && modes(&path) == expected);
        path
    });
    path
}

#[test]
fn it_walks_to_where_a_gorge_is_narrowest() {
    let cliffs = [
        roof([0.0, 0.0], [20.0, 60.0], 0.0),
        roof([40.0, 0.0], [60.0, 60.0], 0.0),
        roof([20.0, 50.0], [36.0, 56.0], 0.0),
    ];
    let (world, dear) = world_with(cliffs.clone(), griffin(10.0));
    let ends = [[10.0, 0.0, 5.0], [50.0, 0.0, 5.0]];
    let path = route(&world, dear, ends, &[Walk, Fly, Walk], 46.4 + 16.0 + 10.0 * 5.0 + 46.4);
    assert!(path.legs().nth(1).unwrap().points.iter().all(|point| point[2] > 48.0));
    let (world, cheap) = world_with(cliffs, griffin(2.0));
    route(&world, cheap, ends, &[Walk, Fly, Walk], 19.2 + 2.0 * 21.0);
}

#[test]
fn it_takes_off_at_the_angle_that_the_weight_calls_for() {
    let (mut level, weight) = (level_of([roof([0.0; 2], [60.0, 10.0], 0.0)]), 2.0_f32);
    level.set_bounds(wayfare::Bounds::new([0.0, -1.0, 0.0], [60.0, 20.0, 10.0])).unwrap();
    let mut world = world_of(&level);
    let griffin = world.add_profile(griffin(weight)).unwrap();
    let (ground, sky, metres) =
        ([2.0, 0.0, 5.0], [52.0, 12.0, 5.0], 50.0 + 12.0 * (weight * weight - 1.0).sqrt());
    let up = route(&world, griffin, [ground, sky], &[Walk, Fly], metres);
    assert!((up.legs().nth(1).unwrap().points[0][0] - 45.1).abs() < 1.5);
    route(&world, griffin, [sky, ground], &[Fly, Walk], metres);
    route(&world, griffin, [ground, [52.0, 0.0, 5.0]], &[Walk], 50.0);
}

#[test]
fn it_hops_a_wall_and_takes_a_link_on_one_route() {
    let shapes = [
        roof([0.0; 2], [40.0, 10.0], 0.0),
        roof([19.8, -9.0], [20.2, 19.0], 2.0),
        roof([80.0, 0.0], [90.0, 10.0], 0.0),
    ];
    let (mut world, griffin) = world_with(shapes, griffin(3.0));
    world.add_link(Link::new([39.0, 0.0, 5.0], [81.0, 0.0, 5.0]).with_seconds(0.0)).unwrap();
    route(
        &world,
        griffin,
        [[2.0, 0.0, 5.0], [88.0, 0.0, 5.0]],
        &[Walk, Fly, Walk, Mode::Link, Walk],
        44.0 + 2.0 * 2.25 * 8.0_f32.sqrt() + 2.0 * 1.5,
    );
}

/// A world in which nobody flies over the ground between two corners.
fn with_no_fly_zone(shapes: &[Shape], [from, to]: [[f32; 2]; 2], profile: Profile) -> (World, ProfileId) {
    let mut level = level_of(shapes.to_vec());
    level.forbid_flight(Zone::cuboid([from[0], -50.0, from[1]], [to[0], 50.0, to[1]])).unwrap();
    let mut world = world_of(&level);
    let profile = world.add_profile(profile).unwrap();
    (world, profile)
}

#[test]
fn a_known_walk_or_a_limit_does_not_hide_a_cheaper_mix() {
    let banks = [roof([0.0; 2], [20.0, 10.0], 0.0), roof([26.0, 0.0], [40.0, 10.0], 0.0)];
    let bridge = [([15.0, 10.0], [19.0, 60.0]), ([27.0, 10.0], [31.0, 60.0]), ([15.0, 56.0], [31.0, 60.0])];
    let bridged = [&banks[..], &bridge.map(|(min, max)| roof(min, max, 0.0))].concat();
    for shapes in [&banks[..], &bridged] {
        let (world, id) = with_no_fly_zone(shapes, [[-30.0; 2], [10.0, 90.0]], griffin(1.0));
        let within =
            |most| path_with(&world, id, [WEST, [35.0, 0.0, 5.0]], PathOptions::new().with_max_cost(most));
        for path in [path_with(&world, id, [WEST, [35.0, 0.0, 5.0]], PathOptions::new()), within(1000.0)] {
            assert!(path.is_complete() && path.cost() * 3.5 < 35.0, "{:?}", path.points());
        }
        assert_eq!(within(3.0).status(), Status::TooCostly);
        for ends in [[WEST, [35.0, 4.0, 5.0]], [[35.0, 4.0, 5.0], WEST]] {
            let status = |most| path_with(&world, id, ends, PathOptions::new().with_max_cost(most)).status();
            assert_eq!([3.0, 20.0].map(status), [Status::TooCostly, Status::Complete]);
        }
    }
}

#[test]
fn it_walks_through_a_zone_that_a_flight_would_go_far_round() {
    let field = [roof([0.0; 2], [40.0, 60.0], 0.0), roof([24.0, -9.0], [25.0, 50.0], 2.5)];
    let (world, id) = with_no_fly_zone(&field, [[10.0, -30.0], [14.0, 50.0]], griffin(1.0));
    for search in [Search::Fast, Search::Shortest] {
        let path = path_with(&world, id, [WEST, [35.0, 0.0, 5.0]], PathOptions::new().with_search(search));
        assert!(path.is_complete() && path.cost() * 3.5 < 38.0, "{:?}", path.points());
    }
}

#[test]
fn a_swift_flier_takes_off_as_soon_as_it_can() {
    let (field, swift) = ([roof([0.0; 2], [120.0, 60.0], 0.0)], griffin(1.0).with_fly_speed(14.0));
    let (mut world, id) = with_no_fly_zone(&field, [[45.0, 25.0], [55.0, 35.0]], swift);
    world.add_link(Link::new([5.0, 0.0, 30.0], [80.0, 0.0, 30.0]).with_seconds(0.0)).unwrap();
    for (from, seconds) in [(4.0, 1.0 / 3.5 + 30.0 / 14.0), (50.0, 5.0 / 3.5 + 55.0 / 14.0)] {
        for search in [Search::Fast, Search::Shortest] {
            let ends = [[from, 0.0, 30.0], [110.0, 0.0, 30.0]];
            let path = path_with(&world, id, ends, PathOptions::new().with_search(search));
            assert!(
                path.is_complete() && path.cost() < 1.08 * seconds,
                "{}: {:?}",
                path.cost(),
                path.points()
            );
        }
    }
}

#[test]
fn a_start_with_ground_but_no_air_is_not_blamed_for_a_bad_goal() {
    let shapes = [
        roof([0.0, 0.0], [80.0, 40.0], 0.0),
        Shape::cuboid([0.0, 2.0, 0.0], [40.0, 12.0, 40.0]),
        Shape::cuboid([55.0, 0.0, 2.0], [79.0, 24.0, 38.0]),
    ];
    let (world, griffin) = world_with(shapes, griffin(1.0).with_voxel_size(1.0));
    let status = |from, to| world.path(griffin, from, to).unwrap().status();
    let (in_passage, far_off) = ([20.0, 0.0, 20.0], [500.0, 0.0, 20.0]);
    assert_eq!(status(in_passage, [47.0, 8.0, 20.0]), Status::Complete);
    assert_eq!(status(in_passage, far_off), Status::GoalOutside);
    assert!(matches!(status(in_passage, [67.0, 12.0, 20.0]), Status::GoalOutside | Status::GoalBlocked));
    assert_eq!([in_passage, far_off].map(|to| status(far_off, to)), [Status::StartOutside; 2]);
}
