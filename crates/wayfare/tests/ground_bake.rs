//! The ground has the level's shape: its storeys, walls and heights, wherever it lies on the grid.

mod common;

use common::oracle::{self, distance};
use common::{bake, connects, guard, hugged_path, mesh_stats, path, points_along, soup, try_bake};
use wayfare::{Bounds, ErrorKind, Profile, Status, Transform};
use wayfare_testing::Random;
use wayfare_testing::levels::town;
use wayfare_testing::pieces::{Hills, STOREY, floor, house, level_of, placed, spiral, turn, wall};

/// The side of one of the guard's tiles, in metres.
const TILE: f32 = 64.0 * 0.15;

#[test]
fn three_hundred_floors_over_each_other_stay_apart() {
    let height = |storey: u16| f32::from(storey) * 2.5 - 300.0;
    let router = bake(&level_of((0..300).map(|storey| floor([1.0; 2], [5.0; 2], height(storey)))), guard());
    assert_eq!(mesh_stats(&router).components, 300);
    for point in (0..300).map(|storey| [3.0, height(storey), 3.0]) {
        assert_eq!(router.nearest_point(point).unwrap(), Some(point));
    }
}

#[test]
fn stairs_lead_to_every_storey_and_never_through_a_floor() {
    let place = turn(33.0).moved([-5.0, 0.0, 2.0]);
    let level = level_of(placed(house(8).into_iter().chain([floor([-4.0; 2], [20.0; 2], 0.0)]), place));
    let (router, street) = (bake(&level, guard()), place.apply([-2.0, 0.0, 5.5]));
    let room = |storey: u8| place.apply([3.0, f32::from(storey) * STOREY, 6.0]);
    assert!((0..=8).all(|storey| connects(&router, street, room(storey))));

    let at_the_waist = |[x, y, z]: [f32; 3]| [x, y + 0.9, z];
    for pair in hugged_path(&router, street, room(8)).points().windows(2) {
        let hits = |triangle| oracle::pierces(at_the_waist(pair[0]), at_the_waist(pair[1]), triangle);
        assert!(!level.triangles().any(hits), "{pair:?}");
    }
}

#[test]
fn places_that_the_street_reaches_also_reach_each_other() {
    let (router, mut random) = (bake(&town(1, 3), guard()), Random::new(1));
    let points = (0..600).map(|_| random.point([0.0; 3], [84.0, 4.0 * STOREY, 84.0]));
    let on_ground = points.filter_map(|point| router.nearest_point(point).unwrap());
    let reached: Vec<_> = on_ground.filter(|&point| connects(&router, [1.0, 0.0, 1.0], point)).collect();
    assert!(reached.len() > 200 && reached.iter().any(|point| point[1] > 2.5 * STOREY));
    for pair in reached.windows(2) {
        assert!(connects(&router, pair[0], pair[1]), "{pair:?}");
    }
}

#[test]
fn a_spiral_ramp_is_followed_turn_by_turn() {
    // Within one tile, and where four meet.
    for middle in [TILE / 2.0, 0.0] {
        let place = Transform::IDENTITY.moved([middle, 0.0, middle]);
        let router = bake(&level_of(placed(spiral(1.5, 4.0, 3.0, 5), place)), guard());
        assert_eq!(mesh_stats(&router).components, 1);
        let on_ramp = |turns: f32| turn(360.0 * turns).then(place).apply([2.5, 3.0 * turns, 0.0]);
        assert!(connects(&router, on_ramp(0.1), on_ramp(4.9)));
        let length = hugged_path(&router, on_ramp(0.1), on_ramp(4.9)).length();
        let round = |radius: f32| 4.8 * std::f32::consts::TAU * radius;
        assert!((round(1.7)..round(2.3)).contains(&length), "{length} m");
    }
}

#[test]
fn walls_of_no_thickness_never_leak() {
    let mut random = Random::new(1);
    let on_grid = [0.0, 0.15, 0.075, TILE, -TILE].into_iter().flat_map(|offset| {
        [0.0, 45.0, 90.0, 180.0, 270.0].map(|degrees| turn(degrees).moved([offset, 0.0, offset]))
    });
    let askew = (0..40).map(|_| turn(random.between(0.0, 360.0)).moved(random.point([-9.0; 3], [9.0; 3])));
    for place in on_grid.chain(askew) {
        // With no radius, only the wall's own cells keep the two sides apart.
        for body in [guard(), Profile::walker(0.0, 1.8).with_cell_size(0.15)] {
            let shapes = [floor([-4.0; 2], [4.0; 2], 0.0), wall([0.0, -5.0], [0.0, 5.0], 0.0, 1.0)];
            let router = bake(&level_of(placed(shapes, place)), body);
            let across = path(&router, place.apply([-2.0, 0.0, 0.0]), place.apply([2.0, 0.0, 0.0]));
            assert_eq!(across.status(), Status::Unreachable, "{place:?}");
        }
    }
}

#[test]
fn heights_and_hugged_paths_follow_the_terrain() {
    for seed in 0..10 {
        let mut random = Random::new(seed);
        let hills = Hills::new(&mut random, 41, 0.7, 8, 2.5);
        let router = bake(&level_of([hills.shape()]), guard());
        let stats = mesh_stats(&router);
        assert_eq!(stats.components, 1, "seed {seed}");
        let mut point = || hills.surface(random.point([1.0; 3], [27.0; 3]));
        let error = |point: [f32; 3]| distance(point, hills.surface(point));

        let nearest = (0..2000).map(|_| router.nearest_point(point()).unwrap().unwrap());
        let worst = oracle::greatest(nearest.map(error));
        assert!(worst <= f64::from(stats.cell_height) / 2.0, "the ground is {worst} m off, seed {seed}");
        // Hugging may stray from the ground by as much again.
        let hugged = (0..20).flat_map(|_| points_along(hugged_path(&router, point(), point()).points(), 0.1));
        let worst = oracle::greatest(hugged.map(error));
        assert!(worst <= f64::from(stats.cell_height), "a path is {worst} m off, seed {seed}");
    }
}

#[test]
fn tile_borders_neither_part_nor_bend_paths() {
    let mut random = Random::new(1);
    let hills = Hills::new(&mut random, 61, 1.0, 10, 3.0);
    for (shape, is_flat) in [(floor([0.0; 2], [60.0; 2], 0.0), true), (hills.shape(), false)] {
        let router =
            bake(&level_of([shape.transformed(Transform::IDENTITY.moved([-30.0, 0.0, -30.0]))]), guard());
        assert!(mesh_stats(&router).tiles >= 36 && mesh_stats(&router).components == 1);
        // Half of all coordinates lie on a border, so some paths run along one or through a corner.
        let mut point = || {
            let [x, z] = [(); 2].map(|()| match random.below(2) {
                0 => random.between(-29.0, 29.0),
                _ => random.pick(&[-2.0, -1.0, 0.0, 1.0, 2.0]) * TILE,
            });
            [x, if is_flat { 0.0 } else { hills.surface([x + 30.0, 0.0, z + 30.0])[1] }, z]
        };
        for _ in 0..500 {
            let (from, to) = (point(), point());
            let path = path(&router, from, to);
            assert!(
                path.is_complete() && path.points().len() <= 2,
                "{from:?} to {to:?}: {:?}",
                path.points()
            );
        }
    }
}

#[test]
fn a_narrow_bridge_holds_across_borders_at_any_angle() {
    let mut random = Random::new(1);
    for degrees in (0..180_u8).step_by(5) {
        let place = turn(degrees.into()).moved(random.point([-0.3; 3], [0.3; 3]));
        let router = bake(&level_of([floor([-25.0, -0.7], [25.0, 0.7], 0.0).transformed(place)]), guard());
        let path = path(&router, place.apply([-24.0, 0.0, 0.0]), place.apply([24.0, 0.0, 0.0]));
        assert!((47.9..48.1).contains(&path.length()), "{} m at {degrees} degrees", path.length());
    }
}

#[test]
fn the_ground_ends_at_the_bounds() {
    let mut level = level_of([0.0, 5.0].map(|height| floor([-1e5; 2], [1e5; 2], height)));
    let bounds = Bounds::new([-7.3, -1.0, 2.2], [12.1, 3.0, 14.9]);
    level.set_bounds(bounds).unwrap();
    let router = bake(&level, guard());
    assert_eq!(mesh_stats(&router).components, 1);
    assert!(connects(&router, [-6.5, 0.0, 3.0], [11.3, 0.0, 14.1]));
    assert_eq!(path(&router, [0.0, 0.0, 5.0], [20.0, 0.0, 5.0]).status(), Status::GoalOutside);
    assert_eq!(path(&router, [20.0, 0.0, 5.0], [0.0, 0.0, 5.0]).status(), Status::StartOutside);

    let mut random = Random::new(1);
    for _ in 0..1000 {
        let found = router.nearest_point(random.point([-8.0, 0.0, 1.5], [13.0, 3.0, 15.5])).unwrap().unwrap();
        assert!((0..3).all(|axis| (bounds.min[axis]..=bounds.max[axis]).contains(&found[axis])), "{found:?}");
    }
}

#[test]
fn a_house_far_from_the_origin_is_walked_like_one_near_it() {
    let walk = |offset: [f32; 3]| {
        let place = turn(20.0).moved(offset);
        let shapes = house(2).into_iter().chain([floor([-4.0; 2], [20.0; 2], 0.0)]);
        let router = bake(&level_of(placed(shapes, place)), guard());
        hugged_path(&router, place.apply([-2.0, 0.0, 5.5]), place.apply([3.0, 2.0 * STOREY, 6.0])).length()
    };
    let near = walk([0.0; 3]);
    for offset in [[5e3, 0.0, -5e3], [-3e4, 2e3, 3e4], [1e5, -8e3, 1e5]] {
        assert!(
            (walk(offset) / near - 1.0).abs() < 0.03,
            "{} m at {offset:?}, and {near} m near",
            walk(offset)
        );
    }
}

#[test]
fn random_triangles_give_ground_that_lies_on_them_or_a_clean_error() {
    let mut complete = 0;
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let count = 5 + random.below(150);
        let flatten = Transform::IDENTITY.scaled([1.0, random.pick(&[0.03, 0.2, 1.0]), 1.0]);
        let level = level_of(placed(soup(&mut random, count, 10.0), flatten));
        let body = Profile::walker(random.pick(&[0.0, 0.1, 0.3]), random.pick(&[0.6, 1.8]))
            .with_cell_size(random.pick(&[0.15, 0.25]))
            .with_step_height(random.pick(&[0.0, 0.2, 0.55]))
            .with_max_slope(random.pick(&[20.0, 45.0, 85.0]));
        let router = match try_bake(&level, body) {
            Ok(router) => router,
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::NowhereToGo, "seed {seed}");
                continue;
            }
        };
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| flatten.apply(random.point([-6.0; 3], [6.0; 3])));
            let path = hugged_path(&router, from, to);
            complete += usize::from(path.is_complete());
            for &point in path.points() {
                let gap =
                    oracle::least(level.triangles().map(|face| oracle::distance_to_triangle(point, face)));
                // A step may lie within a cell.
                assert!(gap < 0.8, "{point:?} is {gap} m from any triangle, seed {seed}");
            }
        }
    }
    assert!(complete > 100, "only {complete} paths were complete");
}
