//! The queries in the air agree with brute force on a dense grid.

mod common;

use std::collections::BTreeMap;

use common::bake;
use common::maps::{Map, voxels};
use common::oracle::{distance, least, precise};
use wayfare::{Bounds, ErrorKind, Filter, Flags, Level, Moves, Profile, QueryScratch, Router, Shape};
use wayfare_testing::Random;
use wayfare_testing::pieces::{floor, level_of};

fn for_maps(percents: &[usize], mut test: impl FnMut(&Map, &mut Random)) {
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let map =
            Map::new(&mut random, [1.0, 0.5][seed as usize % 2], percents[seed as usize % percents.len()]);
        test(&map, &mut random);
    }
}

fn anywhere(map: &Map, random: &mut Random) -> [f32; 3] {
    random.point([-11.0 * map.size; 3], [11.0 * map.size; 3])
}

/// Steps on by the distance to the nearest blocked voxel, which can never pass one.
fn march(map: &Map, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f64> {
    let (length, mut metres) = (distance(from, to), 0.0);
    while metres <= length {
        let at = precise(from).lerp(precise(to), metres / length).to_array();
        let room = least(map.blocked.iter().map(|&voxel| map.gap(at, voxel))) - f64::from(radius);
        if room < 1e-7 {
            return Some(metres);
        }
        metres += room;
    }
    None
}

#[test]
fn rays_and_spheres_stop_where_they_first_touch() {
    let mut verdicts = [0; 3];
    for_maps(&[0, 2, 8], |map, random| {
        let air = map.router.air().unwrap();
        for _ in 0..100 {
            let (from, mut to) = (anywhere(map, random), anywhere(map, random));
            (0..3).filter(|_| random.below(8) == 0).take(2).for_each(|axis| to[axis] = from[axis]);
            let radius = random.pick(&[0.0, 0.0, 0.05, 0.4, 1.7]) * map.size;
            let (ray, expected) = (air.sweep_sphere(from, to, radius).unwrap(), march(map, from, to, radius));
            let case = format!("{from:?} to {to:?}, radius {radius}: {ray:?}, not {expected:?}");
            assert_eq!(ray.wall.is_some(), expected.is_some(), "{case}");
            assert!(
                (f64::from(ray.distance) - expected.unwrap_or(distance(from, to))).abs() < 1e-3,
                "{case}"
            );
            verdicts[expected.map_or(0, |metres| 1 + usize::from(metres > 0.0))] += 1;
            if let Some(wall) = ray.wall.filter(|_| ray.distance > 0.0) {
                let off = |metres: f32| {
                    (precise(wall.point) + precise(wall.normal) * f64::from(metres)).as_vec3().into()
                };
                assert!(distance(off(radius), ray.end) < 1e-4, "{case}");
                assert!(air.is_blocked(wall.point).unwrap() && !air.is_blocked(off(1e-4)).unwrap(), "{case}");
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn points_and_boxes_are_blocked_where_their_voxels_are() {
    for_maps(&[1, 30], |map, random| {
        let air = map.router.air().unwrap();
        for _ in 0..300 {
            let point = anywhere(map, random);
            let voxel = map.voxel_at(point);
            assert_eq!(air.is_blocked(point), Ok(map.blocked.contains(&voxel)));
            assert_eq!(
                air.is_in_bounds(point),
                Ok(map.blocked.contains(&voxel) || map.free.contains(&voxel))
            );
            let end = voxel.map(|index| index + 1 + random.below(4) as i32);
            let [min, max] = [voxel, end].map(|corner| corner.map(|index| index as f32 * map.size));
            assert_eq!(
                air.is_box_blocked(min, max),
                Ok(voxels(voxel, end).any(|voxel| map.blocked.contains(&voxel)))
            );
        }
    });
}

#[test]
fn the_nearest_point_is_in_the_nearest_free_voxel() {
    for_maps(&[30, 90], |map, random| {
        for _ in 0..100 {
            let (point, reach) = (anywhere(map, random), random.between(0.0, 3.0));
            let air = map.router.air().unwrap().with_extents([reach; 3]).unwrap();
            let gap = least(map.free.iter().map(|&voxel| map.gap(precise(point).to_array(), voxel)));
            match air.nearest_point(point).unwrap() {
                Some(found) => {
                    assert!(map.free.contains(&map.voxel_at(found)));
                    assert!(distance(found, point) < least([gap, reach.into()].into_iter()) + 0.03);
                }
                None => assert!(gap > f64::from(reach) - 0.03),
            }
        }
    });
}

#[test]
fn points_are_connected_as_a_flood_fill_says() {
    let (mut verdicts, mut scratch) = ([0; 2], QueryScratch::new());
    for_maps(&[20, 60, 68], |map, random| {
        for _ in 0..6 {
            let start = map.free_voxel(random);
            let reached = map.flood(start, |_| true);
            for goal in [(); 20].map(|()| map.free_voxel(random)) {
                let connected =
                    map.router.air().unwrap().connected(map.middle(start), map.middle(goal), &mut scratch);
                assert_eq!(connected, Ok(Some(reached.contains(&goal))));
                verdicts[usize::from(reached.contains(&goal))] += 1;
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

/// Pearson's test, at five standard deviations.
fn assert_even(counts: &[f64]) {
    let (bins, mean) = (counts.len() as f64, counts.iter().sum::<f64>() / counts.len() as f64);
    let spread: f64 = counts.iter().map(|count| (count - mean) * (count - mean) / mean).sum();
    assert!(spread < bins + 5.0 * (2.0 * bins).sqrt(), "{spread} over {bins} voxels");
}

#[test]
fn random_points_are_free_and_uniform() {
    for_maps(&[1, 40], |map, _| {
        let (sampler, mut dice) = (map.router.air().unwrap().sampler().unwrap(), wayfare::Random::new(1));
        let mut counts: BTreeMap<_, _> = map.free.iter().map(|&voxel| (voxel, 0.0)).collect();
        (0..30_000).for_each(|_| {
            *counts.get_mut(&map.voxel_at(sampler.sample(&mut dice))).expect("it is free") += 1.0
        });
        assert_even(&counts.into_values().collect::<Vec<_>>());
    });
}

#[test]
fn random_points_near_are_reachable_within_the_sphere_and_uniform() {
    for_maps(&[1, 55], |map, random| {
        let (air, start, radius) = (map.router.air().unwrap(), map.free_voxel(random), 5.0 * map.size);
        let (center, mut dice) = (map.middle(start), wayfare::Random::new(1));
        let touched = map.flood(start, |voxel| map.gap(precise(center).to_array(), voxel) <= radius.into());
        let whole = map
            .flood(start, |voxel| distance(map.middle(voxel), center) < f64::from(radius - 0.87 * map.size));
        let mut counts: BTreeMap<_, _> = whole.iter().map(|&voxel| (voxel, 0.0)).collect();
        let sampler = air.sampler_near(center, radius).unwrap().unwrap();
        let single = air.random_point_near(center, radius, &mut dice.clone(), &mut QueryScratch::new());
        assert_eq!(single, Ok(Some(sampler.sample(&mut dice))));
        for point in (0..10_000).map(|_| sampler.sample(&mut dice)) {
            assert!(distance(point, center) <= radius.into() && touched.contains(&map.voxel_at(point)));
            counts.entry(map.voxel_at(point)).and_modify(|count| *count += 1.0);
        }
        assert_even(&counts.into_values().collect::<Vec<_>>());
        assert_eq!(
            air.sampler_near(center, 0.0).unwrap().map(|sampler| sampler.sample(&mut dice)),
            Some(center)
        );
    });
}

#[test]
fn the_nearest_wall_is_the_nearest_blocked_voxel() {
    for_maps(&[0, 2, 8], |map, random| {
        let air = map.router.air().unwrap();
        for _ in 0..50 {
            let from = map.middle(map.free_voxel(random)).map(|value| value + 0.3 * map.size);
            let radius = random.pick(&[0.0, 0.6, 2.5, 50.0]) * map.size;
            let room = air.nearest_wall(from, radius, &mut QueryScratch::new()).unwrap().unwrap();
            let gap = least(map.blocked.iter().map(|&voxel| map.gap(precise(from).to_array(), voxel)));
            assert_eq!(room.wall.is_some(), gap <= f64::from(radius), "{from:?}: {room:?}, not {gap}");
            assert!((f64::from(room.distance) - least([gap, radius.into()].into_iter())).abs() < 1e-4);
            if let Some(wall) = room.wall {
                assert!((precise(wall.point) + precise(wall.normal) * gap).distance(precise(from)) < 1e-4);
            }
        }
    });
}

#[test]
fn slides_stay_in_free_air_and_get_as_near_as_rays() {
    for_maps(&[0, 8, 30], |map, random| {
        let air = map.router.air().unwrap();
        for _ in 0..20 {
            let mut from = map.middle(map.free_voxel(random));
            for _ in 0..6 {
                let to = anywhere(map, random);
                let (end, ray) = (air.slide(from, to).unwrap().unwrap(), air.raycast(from, to).unwrap());
                let story = format!("{from:?} to {to:?} gave {end:?}");
                assert!(!air.is_blocked(end).unwrap() && air.is_in_bounds(end).unwrap(), "{story}");
                assert_eq!(air.connected(from, end, &mut QueryScratch::new()), Ok(Some(true)), "{story}");
                assert!(distance(from, end) <= distance(from, to) + 0.02, "{story}");
                // A ray may leave bounds of several boxes and come back, which a slide may not.
                if map.free.len() + map.blocked.len() == 16 * 16 * 16 && air.is_in_bounds(ray.end).unwrap() {
                    assert!(distance(end, to) <= distance(ray.end, to) + 0.02, "{story}");
                }
                from = end;
            }
        }
    });
}

#[test]
fn a_slide_keeps_the_part_of_a_move_that_runs_along_a_wall() {
    let router = cut_crate(Profile::flier(0.0));
    let (air, from) = (router.air().unwrap(), [-8.0, 0.1, 0.1]);
    assert!(distance(air.slide(from, [0.0, 2.1, -3.1]).unwrap().unwrap(), [-4.0, 2.1, -3.1]) < 0.3);
    assert_eq!(air.slide(from, [-6.0, 2.1, -3.1]), Ok(Some([-6.0, 2.1, -3.1])));
    assert_eq!(air.slide(from, from), Ok(Some(from)));
    assert!(distance(air.slide(from, [f32::MIN; 3]).unwrap().unwrap(), [-10.0; 3]) < 0.1);
    assert_eq!(air.slide([0.1; 3], from), Ok(None));
}

/// A closed crate from -4 to 4, whose east side the bounds cut off.
fn cut_crate(profile: Profile) -> Router {
    let mut level = level_of([Shape::cuboid([-4.0; 3], [4.0; 3])]);
    level.set_bounds(Bounds::new([-10.0; 3], [2.0, 10.0, 10.0])).unwrap();
    bake(&level, profile.with_voxel_size(0.25))
}

#[test]
fn the_inside_of_a_closed_solid_is_blocked() {
    let router = cut_crate(Profile::flier(0.0));
    let (air, inside) = (router.air().unwrap(), [0.1; 3]);
    assert!(air.is_blocked(inside).unwrap() && air.is_box_blocked([-1.0; 3], [1.0; 3]).unwrap());
    assert_eq!(air.nearest_point(inside), Ok(None));
    for to in [inside, [0.5; 3], [50.0; 3]] {
        let ray = air.raycast(inside, to).unwrap();
        assert!(ray.wall.is_some() && ray.distance == 0.0);
    }
    assert_eq!(air.raycast([9.0, 0.1, 0.1], inside).unwrap().distance, 7.0);
    let (sampler, mut dice) = (air.sampler().unwrap(), wayfare::Random::new(1));
    assert!((0..2000).all(|_| sampler.sample(&mut dice).iter().any(|value| value.abs() > 4.0)));
}

#[test]
fn a_ray_may_be_of_any_length() {
    for profile in [Profile::flier(0.3), common::guard().with_moves(Moves::WalkAndFly)] {
        let router = cut_crate(profile);
        let air = router.air().unwrap();
        for radius in [0.0, 1.0] {
            let wall =
                |metres: f32| air.sweep_sphere([-metres, 0.1, 0.1], [metres, 0.1, 0.1], radius).unwrap().wall;
            assert!(wall(9.0).is_some_and(|wall| wall.normal == [-1.0, 0.0, 0.0] && wall.point[1] == 0.1));
            assert!([1e3, 1e9, 1e20, f32::MAX].into_iter().all(|metres| wall(metres) == wall(9.0)));
        }
        let still = air.raycast([-8.0; 3], [-8.0; 3]).unwrap();
        assert_eq!((still.end, still.distance, still.wall), ([-8.0; 3], 0.0, None));
        assert_eq!(air.sweep_sphere([-8.0; 3], [f32::MIN; 3], f32::MAX).unwrap().distance, 0.0);
    }
}

#[test]
fn a_ray_on_the_grid_neither_slips_through_nor_sees_seams() {
    let mut level = Level::new();
    level.set_bounds(Bounds::new([0.0; 3], [8.0; 3])).unwrap();
    level.add_voxels(1.0, voxels([0; 3], [8, 1, 8]).chain([[3, 4, 4], [4, 4, 3]])).unwrap();
    let router = bake(&level, Profile::flier(0.0));
    let normal = |from, to| router.air().unwrap().raycast(from, to).unwrap().wall.map(|wall| wall.normal);
    assert!(normal([2.0, 4.5, 2.0], [6.0, 4.5, 6.0]).is_some());
    for [x, _, z] in voxels([-1, 0, -1], [2, 1, 2]).map(|step| step.map(|value| value as f32)) {
        assert_eq!(normal([4.0 + x, 2.0, 4.0 + z], [4.0 - x, 0.0, 4.0 - z]), Some([0.0, 1.0, 0.0]));
    }
}

#[test]
fn a_limit_above_the_ground_blocks() {
    let mut level = level_of([floor([0.0; 2], [20.0; 2], 0.0)]);
    level.set_bounds(Bounds::new([0.0; 3], [20.0, 200.0, 20.0])).unwrap();
    let router = bake(&level, Profile::flier(0.25).with_max_above_ground(5.0));
    let air = router.air().unwrap();
    assert!((air.raycast([9.0, 2.0, 9.0], [9.0, 300.0, 9.0]).unwrap().end[1] - 5.0).abs() < 0.6);
    assert_eq!(air.raycast([9.0, 300.0, 9.0], [9.0, 2.0, 9.0]).unwrap().distance, 100.0);
}

#[test]
fn bad_input_is_refused() {
    let router = cut_crate(Profile::flier(0.0));
    let (air, fine, bad) = (router.air().unwrap(), [-8.0; 3], [0.0, f32::NAN, 0.0]);
    let errors = [
        air.raycast(bad, fine).err(),
        air.raycast(fine, [f32::INFINITY; 3]).err(),
        air.sweep_sphere(fine, fine, -1.0).err(),
        air.slide(fine, bad).err(),
        air.nearest_wall(fine, -1.0, &mut QueryScratch::new()).err(),
        air.is_blocked(bad).err(),
        air.is_box_blocked([1.0; 3], [0.0; 3]).err(),
        air.nearest_point(bad).err(),
        air.with_extents([-1.0; 3]).err(),
        air.connected(fine, bad, &mut QueryScratch::new()).err(),
        air.sampler_near(fine, -1.0).err(),
        Router::new(common::guard()).unwrap().air().err(),
    ];
    assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::InvalidValue); 12]);
    let nothing = Filter::new().with_include_flags(Flags::from_bits(4));
    assert!(router.volume().unwrap().filtered(&nothing).unwrap().sampler().is_none());
}
