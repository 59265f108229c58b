//! Random points.

use std::collections::BTreeMap;

use wayfare::{Filter, Level, QueryScratch, Random, Shape, Zone};

use super::levels::{bake, for_each_case};
use super::oracle::flat;

/// Whether a count is within five standard deviations of what is expected, and a few for rare events.
fn is_likely(count: u32, expected: f64) -> bool {
    (f64::from(count) - expected).abs() <= 5.0 * expected.sqrt() + 4.0
}

#[test]
fn a_seed_gives_the_same_numbers_everywhere() {
    let mut random = Random::new(0);
    assert_eq!([0; 3].map(|_| (random.fraction() * 16_777_216.0) as u32), [0xe2_20a8, 0x6e_789e, 0x06_c45d]);
}

#[test]
fn polygons_are_drawn_by_their_size() {
    const DRAWS: u32 = 10_000;
    for_each_case(|case| {
        let (sampler, mut counts) = (case.ground.sampler().unwrap(), BTreeMap::new());
        assert_eq!(case.ground.random_point(&mut Random::new(5)), Some(sampler.sample(&mut Random::new(5))));
        for _ in 0..DRAWS {
            let drawn = sampler.sample(&mut case.random);
            case.oracle.assert_on_ground(drawn, case.tolerance);
            *counts.entry(drawn.polygon).or_insert(0) += 1;
        }
        let size = |id| f64::from(case.mesh.polygon(id).unwrap().square_metres());
        let total: f64 = case.oracle.faces.iter().map(|face| size(face.id)).sum();
        for face in &case.oracle.faces {
            assert!(is_likely(*counts.get(&face.id).unwrap_or(&0), f64::from(DRAWS) * size(face.id) / total));
        }
    });
}

#[test]
fn points_near_are_reached_within_the_radius() {
    let mut scratch = QueryScratch::new();
    for_each_case(|case| {
        for radius in [0.0, 1e-3, 0.5, 3.0, 10.0, f32::MAX].repeat(5) {
            let center = case.on_ground();
            let reached = case.oracle.in_circle(center, f64::from(radius) + case.tolerance);
            for _ in 0..10 {
                let drawn = case
                    .ground
                    .random_point_near(center, radius, &mut case.random, &mut scratch)
                    .unwrap()
                    .unwrap();
                case.oracle.assert_on_ground(drawn, case.tolerance);
                let rounding = if radius < 0.5 { case.tolerance } else { 0.0 };
                assert!(flat(drawn.point).distance(flat(center.point)) <= f64::from(radius) + rounding);
                assert!(reached.contains(&drawn.polygon));
            }
        }
    });
}

#[test]
fn a_circle_is_covered_evenly_out_to_its_rim() {
    let mut level = Level::new();
    level.add_shape(Shape::cuboid([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])).unwrap();
    level.add_zone(Zone::cylinder([3.0, -1.0, 1.0], 2.0, 2.0), wayfare::Area::new(1).unwrap()).unwrap();
    let (mesh, filter, mut random) = (bake(&level), Filter::new(), Random::new(3));
    let sampler = mesh.filtered(&filter).unwrap().sampler_near([1.0, 0.0, 2.0], 5.0).unwrap().unwrap();
    // Twenty rings of equal size, each in eight sectors.
    let mut counts = [[0; 8]; 20];
    for _ in 0..160_000 {
        let offset = flat(sampler.sample(&mut random).point) - flat([1.0, 0.0, 2.0]);
        let sector = usize::from(offset.x > 0.0)
            + 2 * usize::from(offset.y > 0.0)
            + 4 * usize::from(offset.x.abs() > offset.y.abs());
        counts[(offset.length_squared() / 25.0 * 20.0) as usize][sector] += 1;
    }
    assert!(counts.as_flattened().iter().all(|&count| is_likely(count, 1000.0)), "{counts:?}");
}
