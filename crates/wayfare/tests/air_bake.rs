//! The air is conservative, connects what is connected, and costs little where it is open.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::oracle::{self, Triangle};
use common::{bake, connects, path, points_along, soup, try_bake, volume_stats};
use wayfare::{
    BakeOptions, Bounds, ErrorKind, Level, Mode, Moves, NavVolume, Profile, Router, Shape, Status, Transform,
    Workers,
};
use wayfare_testing::Random;
use wayfare_testing::pieces::{floor, level_of, placed, wall};

fn bounded(mut level: Level, min: [f32; 3], max: [f32; 3]) -> Level {
    level.set_bounds(Bounds::new(min, max)).unwrap();
    level
}

/// Flies through random triangles, and checks by brute force that `room` is at least the radius.
fn check_flights_in_soups(body: impl Fn(&mut Random) -> Profile, room: impl Fn([f32; 3], Triangle) -> f64) {
    let mut close_calls = 0;
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let (level, body) =
            (bounded(level_of(soup(&mut random, 60, 8.0)), [-7.0; 3], [7.0; 3]), body(&mut random));
        // Only its air, so that one who can walk flies all the same.
        let options = BakeOptions::new().with_workers(Workers::new(1));
        let (volume, _) = NavVolume::bake(&level, &body, &options).unwrap();
        let router = Router::new(body.clone()).unwrap().with_volume(volume).unwrap();
        let triangles: Vec<_> = level.triangles().collect();
        for _ in 0..12 {
            let path = path(&router, random.point([-5.0; 3], [5.0; 3]), random.point([-5.0; 3], [5.0; 3]));
            for pair in path.points().windows(2) {
                assert!(
                    !triangles.iter().any(|&face| oracle::pierces(pair[0], pair[1], face)),
                    "seed {seed}"
                );
            }
            for point in points_along(path.points(), 0.08) {
                let room = oracle::least(triangles.iter().map(|&face| room(point, face)));
                close_calls += usize::from(room < f64::from(body.radius) + 0.1);
                assert!(
                    room >= f64::from(body.radius) - 1e-3,
                    "{room} m at {point:?}, seed {seed}, {body:?}"
                );
            }
        }
    }
    assert!(close_calls > 100, "only {close_calls} points came near a triangle");
}

#[test]
fn a_sphere_keeps_its_radius_from_every_triangle() {
    let body = |random: &mut Random| {
        Profile::flier(random.pick(&[0.0, 0.1, 0.25, 0.6])).with_voxel_size(random.pick(&[0.15, 0.25, 0.5]))
    };
    check_flights_in_soups(body, oracle::distance_to_triangle);
}

#[test]
fn an_upright_body_keeps_clear_of_every_triangle() {
    let body = |random: &mut Random| {
        let walker = Profile::walker(random.pick(&[0.15, 0.3, 0.5]), 1.5);
        walker.with_moves(Moves::WalkAndFly).with_voxel_size(random.pick(&[0.15, 0.25, 0.5]))
    };
    check_flights_in_soups(body, |feet, triangle| oracle::room_for_cylinder(feet, 1.5, triangle));
}

#[test]
fn walls_of_no_thickness_block_even_a_point() {
    let mut random = Random::new(1);
    let turned = |axis, degrees| Transform::IDENTITY.rotated(axis, degrees);
    let on_grid = [0.0, 0.25, 0.125, -1.0].into_iter().flat_map(|offset| {
        let turns = [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
            .map(|axis| [0.0, 45.0, 90.0, 180.0].map(|by| turned(axis, by)));
        turns.concat().into_iter().map(move |turn| turn.moved([offset; 3]))
    });
    let askew = (0..30).map(|_| turned(random.point([-1.0; 3], [1.0; 3]), random.between(0.0, 360.0)));
    for place in on_grid.chain(askew) {
        let level = level_of([wall([0.0, -20.0], [0.0, 20.0], -20.0, 20.0).transformed(place)]);
        for radius in [0.0, 0.25] {
            let router = bake(&bounded(level.clone(), [-4.0; 3], [4.0; 3]), Profile::flier(radius));
            let across = path(&router, place.apply([-2.0, 0.0, 0.0]), place.apply([2.0, 0.0, 0.0]));
            assert_eq!(across.status(), Status::Unreachable, "radius {radius}, {place:?}");
        }
    }
}

#[test]
fn a_window_must_be_wider_than_the_body() {
    let passes = |half: f32| {
        let frame = [
            wall([0.0, -9.0], [0.0, -half], -9.0, 9.0),
            wall([0.0, half], [0.0, 9.0], -9.0, 9.0),
            wall([0.0, -half], [0.0, half], half, 9.0),
            wall([0.0, -half], [0.0, half], -9.0, -half),
        ];
        let level = level_of(placed(frame, Transform::IDENTITY.moved([0.07, 0.11, 0.03])));
        let router = bake(&bounded(level, [-4.0; 3], [4.0; 3]), Profile::flier(0.4).with_voxel_size(0.2));
        connects(&router, [-3.0, 2.0, 2.0], [3.0, 2.0, -2.0])
    };
    assert!(passes(0.61) && !passes(0.39));
}

/// For each open voxel, the first voxel of all that its faces connect it with.
fn flood_fill(mut open: BTreeSet<[i32; 3]>) -> BTreeMap<[i32; 3], [i32; 3]> {
    let mut spaces = BTreeMap::new();
    while let Some(first) = open.pop_first() {
        let mut pending = vec![first];
        while let Some(voxel @ [x, y, z]) = pending.pop() {
            spaces.insert(voxel, first);
            let around = [-1, 1].map(|by| [[x + by, y, z], [x, y + by, z], [x, y, z + by]]);
            pending.extend(around.as_flattened().iter().filter(|next| open.remove(*next)));
        }
    }
    spaces
}

#[test]
fn reachability_in_voxel_maps_equals_a_flood_fill() {
    let mut verdicts = [0, 0];
    for seed in 0..12 {
        let mut random = Random::new(seed);
        // Eight tiles meet at the origin. Open space falls apart when about 69% is solid.
        let (range, percent) = (|| -9..11, random.pick(&[30, 60, 68, 75]));
        let all = range().flat_map(|x| range().flat_map(move |y| range().map(move |z| [x, y, z])));
        let (solid, open): (BTreeSet<_>, _) = all.partition(|_| random.below(100) < percent);
        let mut level = bounded(Level::new(), [-9.0; 3], [11.0; 3]);
        level.add_voxels(1.0, solid.iter().copied()).unwrap();
        let router = bake(&level, Profile::flier(0.0));

        let spaces = flood_fill(open);
        assert_eq!(
            volume_stats(&router).components,
            spaces.values().collect::<BTreeSet<_>>().len(),
            "seed {seed}"
        );
        let open: Vec<_> = spaces.keys().copied().collect();
        for _ in 0..100 {
            let ends = [random.pick(&open), random.pick(&open)];
            let [from, to] = ends.map(|voxel| voxel.map(|index| index as f32 + 0.5));
            let (path, connected) = (path(&router, from, to), spaces[&ends[0]] == spaces[&ends[1]]);
            assert_eq!(
                path.status(),
                if connected { Status::Complete } else { Status::Unreachable },
                "seed {seed}"
            );
            verdicts[usize::from(connected)] += 1;
            for point in points_along(path.points(), 0.05) {
                // A path may graze a voxel, so a point is in one only if it is a little way in.
                let voxel = |nudge: f32| point.map(|value| (value + nudge).floor() as i32);
                assert!(
                    voxel(-1e-4) != voxel(1e-4) || spaces.contains_key(&voxel(0.0)),
                    "{point:?}, seed {seed}"
                );
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn open_space_costs_next_to_nothing() {
    let level = bounded(level_of([Shape::sphere([0.0; 3], 2.0)]), [-5000.0; 3], [5000.0; 3]);
    let router = bake(&level, Profile::flier(0.25));
    assert!(volume_stats(&router).memory < 300_000, "{:?}", volume_stats(&router));
    let far = path(&router, [-4000.0, 3000.0, 100.0], [4000.0, 3000.0, -100.0]);
    assert_eq!((far.status(), far.points().len()), (Status::Complete, 2));
}

#[test]
fn a_long_thin_level_pays_for_its_length_and_not_for_its_cube() {
    let memory = |length: f32| {
        let router = bake(&level_of([floor([0.0; 2], [length, 4.0], 0.0)]), Profile::flier(0.25));
        assert!(connects(&router, [1.0, 1.0, 2.0], [length - 1.0, 1.0, 2.0]));
        volume_stats(&router).memory
    };
    let (short, long) = (memory(500.0), memory(4000.0));
    assert!(long < 16 * short && long < 4_000_000, "{short} and {long} bytes");
}

#[test]
fn a_flight_says_why_it_failed() {
    let mut level = bounded(Level::new(), [0.0; 3], [40.0, 20.0, 20.0]);
    let plug = (10..30).flat_map(|x| (0..20).flat_map(move |y| (0..20).map(move |z| [x, y, z])));
    level.add_voxels(1.0, plug).unwrap();
    let router = bake(&level, Profile::flier(0.0));
    let [beyond, west, within, east] = [-30.0, 5.0, 20.0, 35.0].map(|x| [x, 10.0, 10.0]);
    for (from, to, status) in [
        (west, east, Status::Unreachable),
        (beyond, west, Status::StartOutside),
        (west, beyond, Status::GoalOutside),
        (within, west, Status::StartBlocked),
        (west, within, Status::GoalBlocked),
    ] {
        let path = path(&router, from, to);
        assert_eq!((path.status(), path.points().len()), (status, 0));
    }
    assert!(path(&router, west, [1.0; 3]).legs().map(|leg| leg.mode).eq([Mode::Fly]));
}

#[test]
fn a_body_that_fits_nowhere_is_an_error() {
    let level = bounded(level_of([floor([-9.0; 2], [9.0; 2], 0.0)]), [-4.0, 0.0, -4.0], [4.0, 1.0, 4.0]);
    assert_eq!(
        try_bake(&level, Profile::flier(2.0).with_voxel_size(0.5)).unwrap_err().kind(),
        ErrorKind::NowhereToGo
    );
}
