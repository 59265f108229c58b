//! Own paths, tests of paths and curves: what is called clear is clear, and smoothing rounds corners.

mod common;

use common::maps::{Map, SMOKE, voxels};
use common::oracle::{distance, least, precise};
use common::{bake, guard, points_along};
use wayfare::{
    Anchor, Bounds, ErrorKind, Filter, Level, Mode, Path, PathOptions, Profile, Router, Search, Shape,
    Transform, Zone,
};
use wayfare_testing::Random;
use wayfare_testing::pieces::{floor, house, level_of, placed, spiral, turn};

/// The greatest angle between consecutive segments in degrees. `rise` is 0 to see them from above.
fn sharpest_turn(path: &Path, rise: f64) -> f64 {
    let lines = path.points().windows(2).map(|pair| precise(pair[1]) - precise(pair[0]));
    let headings: Vec<_> = lines.filter_map(|line| line.with_y(line.y * rise).try_normalize()).collect();
    let cosine = least(headings.windows(2).map(|pair| pair[0].dot(pair[1])));
    libm::acos(cosine.clamp(-1.0, 1.0)).to_degrees()
}

/// Smooths a path, checks what holds for every curve, and notes its sharpest turn before and after.
#[track_caller]
fn smoothed(
    router: &Router,
    path: &Path,
    spacing: f32,
    options: &PathOptions,
    turns: &mut Vec<[f64; 2]>,
) -> Path {
    assert_eq!(router.check_path(path, options), Ok(None), "{path:?}");
    let mut curve = path.clone();
    router.smooth(&mut curve, spacing, options).unwrap();
    assert_eq!(router.check_path(&curve, options), Ok(None));
    let ends =
        |path: &Path| (path.status(), path.goal_index(), path.points()[0], path.position_at(path.length()));
    assert_eq!(ends(&curve), ends(path));
    let rise = if path.polygons().len() > 0 { 0.0 } else { 1.0 };
    for line in curve.points().windows(2).map(|pair| precise(pair[1]) - precise(pair[0])) {
        assert!(line.with_y(line.y * rise).length() < f64::from(spacing) + 1e-3, "{path:?}");
    }
    let (mut length, mut cost) = (0.0, 0.0);
    for stretch in curve.stretches() {
        let metres: f64 = stretch.points.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
        (length, cost) =
            (length + metres, cost + metres * if stretch.mark.area == SMOKE { 2.0 } else { 1.0 });
    }
    let speed = router.profile().speed;
    for (told, metres) in
        [(curve.length(), length), (curve.seconds() * speed, length), (curve.cost() * speed, cost)]
    {
        assert!((f64::from(told) - metres).abs() < 1e-3);
    }
    turns.push([sharpest_turn(path, rise), sharpest_turn(&curve, rise)]);
    curve
}

#[track_caller]
fn assert_rounded(turns: &[[f64; 2]]) {
    let sharp: Vec<_> = turns.iter().filter(|[before, _]| *before > 20.0).collect();
    let [before, after] =
        [0, 1].map(|when| sharp.iter().map(|turn| turn[when]).sum::<f64>() / sharp.len() as f64);
    let round = sharp.iter().filter(|[_, after]| *after < 11.0).count();
    println!(
        "{round} of {} paths are round; the sharpest turn falls from {before:.1}° to {after:.1}°",
        sharp.len()
    );
    assert!(
        sharp.len() > 50 && round * 100 >= sharp.len() * 90 && after < before / 3.0,
        "too many corners stay"
    );
}

#[track_caller]
fn assert_in_free_air(map: &Map, points: &[[f32; 3]]) {
    for point in points_along(points, f64::from(map.size) / 20.0) {
        let [low, high] = [-3e-4, 3e-4].map(|by| map.voxel_at(point.map(|value| value + by * map.size)));
        assert!(voxels(low, high.map(|index| index + 1)).any(|voxel| map.free.contains(&voxel)), "{point:?}");
    }
}

#[test]
fn smoothed_flights_are_round_and_enter_no_solid() {
    let mut turns = Vec::new();
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let map =
            Map::new(&mut random, [1.0, 0.3, 0.7][seed as usize % 3], [3, 15, 30, 50][seed as usize % 4]);
        for _ in 0..60 {
            let options = PathOptions::new()
                .with_search(random.pick(&[Search::Fast, Search::Shortest]))
                .with_partial(true);
            let [from, to] = [(); 2].map(|()| map.middle(map.free_voxel(&mut random)));
            let path = map.router.path(from, to, &options).unwrap();
            let curve = smoothed(&map.router, &path, random.pick(&[0.2, 1.0, 50.0]), &options, &mut turns);
            assert_in_free_air(&map, curve.points());
        }
    }
    assert_rounded(&turns);
}

#[test]
fn own_flights_are_blocked_where_they_leave_free_air() {
    let (mut verdicts, options) = ([0; 2], PathOptions::new());
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let map = Map::new(&mut random, 1.0, 3);
        for _ in 0..150 {
            let points = [(); 3].map(|()| random.point([-8.5; 3], [8.5; 3]));
            let path = map.router.path_through(points, Mode::Fly, &options).unwrap();
            let stop = map.router.check_path(&path, &options).unwrap();
            verdicts[usize::from(stop.is_some())] += 1;
            let Some(stop) = stop else {
                assert_in_free_air(
                    &map,
                    smoothed(&map.router, &path, 0.5, &options, &mut Vec::new()).points(),
                );
                continue;
            };
            assert!(distance(path.position_at(stop.distance).unwrap(), stop.point) < 1e-3);
            assert!(!map.free.contains(&map.voxel_at(path.position_at(stop.distance + 1e-4).unwrap())));
            if stop.distance > 0.0 {
                assert_in_free_air(&map, &[&points[..=stop.segment], &[stop.point]].concat());
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn a_flight_may_graze_a_solid_but_not_pass_between_two() {
    let mut level = Level::new();
    level.set_bounds(Bounds::new([0.0; 3], [8.0; 3])).unwrap();
    level.add_voxels(1.0, voxels([3, 0, 4], [4, 8, 5]).chain(voxels([4, 0, 3], [5, 8, 4]))).unwrap();
    let (router, options) = (bake(&level, Profile::flier(0.0)), PathOptions::new());
    let is_clear = |points: &[[f32; 2]]| {
        let path =
            router.path_through(points.iter().map(|&[x, z]| [x, 4.0, z]), Mode::Fly, &options).unwrap();
        router.check_path(&path, &options).unwrap().is_none()
    };
    assert!(
        is_clear(&[[3.0, 0.0], [3.0, 5.0], [8.0, 5.0], [8.0, 5.0]]) && is_clear(&[[1.0, 6.0], [6.0, 1.0]])
    );
    assert!(!is_clear(&[[2.0, 2.0], [6.0, 6.0]]) && !is_clear(&[[2.0, 2.0], [4.0, 4.0], [6.0, 6.0]]));
    assert!(!is_clear(&[[1.0, 1.0], [f32::MIN, 1.0]]) && !is_clear(&[[f32::MIN, 1.0], [1.0, 1.0]]));
}

/// A house, a spiral ramp, crates and smoke, round a point.
fn village(random: &mut Random, middle: [f32; 3]) -> Level {
    let mut shapes = vec![floor([-24.0; 2], [24.0; 2], 0.0)];
    shapes.extend(placed(house(2), turn(17.0).moved([-21.0, 0.0, -17.0])));
    shapes.extend(placed(spiral(1.5, 4.5, 4.0, 2), Transform::IDENTITY.moved([12.0, 0.0, -14.0])));
    for _ in 0..30 {
        let place = turn(random.between(0.0, 90.0)).moved(random.point([-20.0, 0.0, 0.0], [20.0, 0.0, 20.0]));
        shapes.push(Shape::cuboid([0.0; 3], random.point([0.5; 3], [5.0; 3])).transformed(place));
    }
    let mut level = level_of(placed(shapes, Transform::IDENTITY.moved(middle)));
    level.add_zone(Zone::cylinder([middle[0], middle[1] - 1.0, middle[2]], 7.0, 5.0), SMOKE).unwrap();
    level
}

#[test]
fn smoothed_walks_are_round_and_stay_on_the_ground() {
    let mut turns = Vec::new();
    for (seed, middle) in [(0, [0.0; 3]), (1, [0.0; 3]), (2, [900.0, 40.0, -700.0])] {
        let (mut random, mut dice) = (Random::new(seed), wayfare::Random::new(seed));
        let router =
            bake(&village(&mut random, middle), guard().with_filter(Filter::new().with_cost(SMOKE, 2.0)));
        let (ground, mesh) = (router.ground().unwrap(), router.mesh().unwrap());
        let sampler = ground.sampler().unwrap();
        for _ in 0..150 {
            let (anchor, lift) = random.pick(&[(Anchor::Feet, 0.0), (Anchor::Center, 0.9)]);
            let options = PathOptions::new()
                .with_search(random.pick(&[Search::Fast, Search::Shortest]))
                .with_partial(true)
                .with_anchor(anchor);
            let [from, to] =
                [(); 2].map(|()| sampler.sample(&mut dice).point).map(|[x, y, z]| [x, y + lift, z]);
            let mut path = router.path(from, to, &options).unwrap();
            let own = router.path_through(path.points().iter().copied(), Mode::Walk, &options).unwrap();
            assert!(
                own.polygons().len() > 0 && (own.length() - path.length()).abs() < 0.5,
                "{path:?}\n{own:?}"
            );
            if random.below(4) == 0 {
                router.hug_ground(&mut path).unwrap();
            }
            let curve = smoothed(&router, &path, random.pick(&[0.2, 1.0, 50.0]), &options, &mut turns);
            for mut walk in [own, curve] {
                for pair in walk.polygons().collect::<Vec<_>>().windows(2) {
                    assert!(
                        mesh.polygon(pair[0]).unwrap().edges().any(|edge| edge.neighbour == Some(pair[1]))
                    );
                }
                router.hug_ground(&mut walk).unwrap();
                assert_eq!(router.check_path(&walk, &options), Ok(None), "{path:?}");
                let near = ground.with_extents([0.002, 0.5, 0.002]).unwrap();
                for [x, y, z] in points_along(walk.points(), 0.25) {
                    assert!(
                        near.nearest_point([x, y - lift, z]).unwrap().is_some(),
                        "{:?} of {path:?}",
                        [x, y, z]
                    );
                }
            }
        }
    }
    assert_rounded(&turns);
}

#[test]
fn flights_far_from_the_origin_are_clear_and_smooth_at_either_anchor() {
    let (mut random, mut dice, mut turns) = (Random::new(3), wayfare::Random::new(3), Vec::new());
    let profile = Profile::flier(0.3).with_filter(Filter::new().with_cost(SMOKE, 2.0));
    let router = bake(&village(&mut random, [900.0, 40.0, -700.0]), profile);
    let sampler = router.air().unwrap().sampler().unwrap();
    for _ in 0..300 {
        let options =
            PathOptions::new().with_anchor(random.pick(&[Anchor::Feet, Anchor::Center])).with_partial(true);
        let [from, to] = [(); 2].map(|()| sampler.sample(&mut dice)).map(|[x, _, z]| [x, 41.0, z]);
        let path = router.path(from, to, &options).unwrap();
        if !path.points().is_empty() {
            smoothed(&router, &path, 0.5, &options, &mut turns);
        }
    }
    assert_rounded(&turns);
}

#[test]
fn a_walk_is_blocked_by_a_wall_and_by_another_storey() {
    let level = level_of([floor([0.0; 2], [20.0; 2], 0.0), floor([10.0, 0.0], [20.0; 2], 3.0)]);
    let (router, options) = (bake(&level, guard()), PathOptions::new());
    let through =
        |to| router.path_through([[2.0, 0.4, 5.0], [5.0, 0.0, 5.0], to], Mode::Walk, &options).unwrap();
    let stop = |to| router.check_path(&through(to), &options).unwrap();
    assert_eq!(through([15.0, 1.2, 5.0]).points(), [2.0, 5.0, 15.0].map(|x| [x, 0.0, 5.0]));
    assert_eq!(stop([15.0, 3.0, 5.0]).map(|stop| (stop.segment, stop.point)), Some((1, [15.0, 0.0, 5.0])));
    assert!(stop([5.0, 0.0, 30.0]).is_some_and(|stop| (19.0..20.0).contains(&stop.point[2])));
    let mut blocked = through([5.0, 0.0, 30.0]);
    router.hug_ground(&mut blocked).unwrap();
    assert_eq!(blocked, through([5.0, 0.0, 30.0]));
    assert!(router.smooth(&mut blocked, 1.0, &options).is_err());
}

#[test]
fn distances_are_clamped_and_bad_input_is_refused() {
    let (router, options) = (bake(&level_of([floor([0.0; 2], [20.0; 2], 0.0)]), guard()), PathOptions::new());
    let through = |points: &[[f32; 3]], mode| router.path_through(points.iter().copied(), mode, &options);
    let (start, corner, end) = ([2.0, 0.0, 2.0], [6.0, 0.0, 2.0], [6.0, 0.0, 5.0]);
    let mut path = through(&[start, start, corner, end, end], Mode::Walk).unwrap();
    let (east, south) = ([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
    for (metres, point, heading) in
        [(-1.0, start, east), (f32::NAN, start, east), (4.0, corner, south), (f32::INFINITY, end, south)]
    {
        assert_eq!((path.position_at(metres), path.direction_at(metres)), (Some(point), Some(heading)));
    }
    let mut still = through(&[start; 2], Mode::Walk).unwrap();
    router.smooth(&mut still, 1.0, &options).unwrap();
    assert_eq!((still.position_at(1.0), still.direction_at(1.0)), (Some(start), None));
    assert_eq!(
        (Path::new().position_at(0.0), router.smooth(&mut Path::new(), 1.0, &options)),
        (None, Ok(()))
    );

    for spacing in [0.0, -1.0, f32::NAN, 1e-6] {
        assert_eq!(router.smooth(&mut path, spacing, &options).unwrap_err().kind(), ErrorKind::InvalidValue);
    }
    smoothed(&router, &path, 0.5, &options, &mut Vec::new());
    smoothed(&router, &through(&[start, corner, start], Mode::Walk).unwrap(), 0.5, &options, &mut Vec::new());
    assert!(through(&[start], Mode::Walk).is_err() && through(&[start, [f32::NAN; 3]], Mode::Walk).is_err());
    assert!(through(&[start, end], Mode::Fly).is_err());
}
