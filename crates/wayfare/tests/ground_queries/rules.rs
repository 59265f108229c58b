//! Promises that are clearest on one small level: storeys, filters, sliding and bad input.

use wayfare::{Area, ErrorKind, Filter, Flags, Level, Mark, NavMesh, QueryScratch, Random, Shape, Zone};

use super::levels::bake;
use super::oracle::flat;

const SWIM: Flags = Flags::from_bits(1);
const DOOR: Flags = Flags::from_bits(2);

/// A floor of 60 by 20 metres, a deck over its one end, and a river across it from x = 30 to 32.
fn yard() -> NavMesh {
    let mut level = Level::new();
    level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [60.0, 0.0, 20.0])).unwrap();
    level.add_shape(Shape::cuboid([8.0, 2.8, 8.0], [12.0, 3.0, 12.0])).unwrap();
    let river = Zone::cuboid([30.0, -1.0, -1.0], [32.0, 1.0, 21.0]);
    level.add_zone(river, Mark::new(Area::GROUND).with_flags(SWIM | DOOR)).unwrap();
    bake(&level)
}

#[test]
fn the_storey_underfoot_wins() {
    let (mesh, filter) = (yard(), Filter::new());
    let ground = mesh.filtered(&filter).unwrap();
    for (height, expected) in [(-0.2, 0.0), (1.7, 0.0), (2.9, 3.0), (4.5, 3.0)] {
        assert_eq!(ground.height([10.0, height, 10.0]), Ok(Some(expected)));
        assert_eq!(
            ground.nearest_point([10.0, height, 10.0]).unwrap().unwrap().point,
            [10.0, expected, 10.0]
        );
    }
    let wall = |height| {
        ground.nearest_wall([10.0, height, 10.0], 5.0, &mut QueryScratch::new()).unwrap().unwrap().wall
    };
    assert!(wall(0.0).is_none() && wall(3.0).is_some_and(|wall| wall.point[1] == 3.0));
}

#[test]
fn filters_follow_their_rules() {
    let mesh = yard();
    let (all, only) = (Filter::new(), |flags| Filter::new().with_include_flags(flags));
    for (filter, plain, river) in [
        (all.clone(), true, true),
        (only(Flags::NONE), false, false),
        (only(SWIM), false, true),
        (only(DOOR | Flags::from_bits(4)), false, true),
        (only(SWIM).with_exclude_flags(DOOR), false, false),
        (all.with_exclude_flags(SWIM), true, false),
    ] {
        let ground = mesh.filtered(&filter).unwrap();
        assert_eq!([20.0, 31.0].map(|x| ground.height([x, 0.0, 5.0]).unwrap().is_some()), [plain, river]);
        assert_eq!(ground.random_point(&mut Random::new(0)).is_some(), plain || river);
        let (from, to) = ([20.0, 0.0, 5.0], [40.0, 0.0, 5.0]);
        assert_eq!(ground.connected(from, to, &mut QueryScratch::new()), Ok(plain.then_some(river)));
        assert_eq!(ground.raycast(from, to).unwrap().wall.is_none(), plain && river);
        assert_eq!([20.0, 31.0].map(|x| ground.is_blocked([x, 0.0, 5.0]).unwrap()), [!plain, !river]);
    }
}

#[test]
fn a_wall_is_one_however_many_tiles_it_spans() {
    let (mesh, filter, mut walls) = (yard(), Filter::new(), Vec::new());
    let ground = mesh.filtered(&filter).unwrap();
    ground.walls_near([20.0, 0.0, 5.0], 100.0, &mut QueryScratch::new(), &mut walls).unwrap();
    assert_eq!(walls.len(), 4, "{walls:?}");
    for wall in walls {
        assert_eq!(ground.raycast(wall.from, wall.to).unwrap().wall, None);
        // Pressing into it keeps just the part of the move that runs along it.
        let [from, to] = [0.1, 0.9]
            .map(|share| [0, 1, 2].map(|axis| wall.from[axis] + (wall.to[axis] - wall.from[axis]) * share));
        let moved =
            ground.slide(from, [0, 1, 2].map(|axis| to[axis] - 3.0 * wall.normal[axis])).unwrap().unwrap();
        assert!(flat(moved.point).distance(flat(to)) < 1e-4);
    }
}

#[test]
fn a_slide_rounds_a_corner_but_does_not_squeeze_through_a_point() {
    let (mut mesh, filter) = (yard(), Filter::new().with_exclude_flags(SWIM));
    for (x, z) in [(40.0, 6.0), (44.0, 10.0)] {
        let pool = Zone::cuboid([x, -1.0, z], [x + 4.0, 1.0, z + 4.0]);
        mesh.mark_zone(&pool, Mark::new(Area::GROUND).with_flags(SWIM)).unwrap();
    }
    let ground = mesh.filtered(&filter).unwrap();
    let slide = |from, to| ground.slide(from, to).unwrap().unwrap().point;
    assert_eq!(slide([42.0, 0.0, 12.0], [46.0, 0.0, 8.0]), [44.0, 0.0, 10.0]);
    assert_eq!(slide([41.0, 0.0, 10.0], [47.0, 0.0, 10.0]), [44.0, 0.0, 10.0]);
    let [x, _, z] = slide([39.0, 0.0, 8.0], [42.0, 0.0, 4.0]);
    assert!(x > 41.0 && z < 5.0);
}

#[test]
fn no_ground_in_reach_is_none() {
    let (mesh, filter, scratch) = (yard(), Filter::new(), &mut QueryScratch::new());
    let (ground, here) = (mesh.filtered(&filter).unwrap(), [5.0, 0.0, 5.0]);
    for away in [[5.0, 50.0, 5.0], [-9.0, 0.0, 5.0], [f32::MAX; 3]] {
        let mut polygons = vec![ground.nearest_point(here).unwrap().unwrap().polygon];
        assert_eq!(ground.nearest_point(away), Ok(None));
        assert_eq!(ground.height(away), Ok(None));
        let ray = ground.raycast(away, here).unwrap();
        assert_eq!((ray.end, ray.on_ground, ray.distance), (away, None, 0.0));
        assert!(ray.wall.is_some_and(|wall| wall.point == away) && ground.is_blocked(away).unwrap());
        assert_eq!(ground.slide(away, here), Ok(None));
        assert_eq!(ground.nearest_wall(away, 99.0, scratch), Ok(None));
        assert_eq!(ground.connected(here, away, scratch), Ok(None));
        assert_eq!(ground.walls_near(away, 99.0, scratch, &mut Vec::new()), Ok(None));
        assert_eq!(ground.random_point_near(away, 99.0, &mut Random::new(0), scratch), Ok(None));
        assert_eq!(ground.polygons_in_circle(away, 99.0, scratch, &mut polygons), Ok(None));
        assert!(polygons.is_empty());
    }
    // The ground is within the extents here, but not within the radius.
    assert_eq!(ground.random_point_near([-1.0, 0.0, 5.0], 0.5, &mut Random::new(0), scratch), Ok(None));
}

#[test]
fn bad_input_is_refused() {
    let (mut mesh, filter, scratch) = (yard(), Filter::new(), &mut QueryScratch::new());
    let (ground, here, bad) = (mesh.filtered(&filter).unwrap(), [5.0, 0.0, 5.0], [0.0, f32::NAN, 0.0]);
    let errors = [
        mesh.filtered(&Filter::new().with_cost(Area::GROUND, 0.0)).err(),
        ground.with_extents([1.0, -1.0, 1.0]).err(),
        ground.nearest_point(bad).err(),
        ground.height(bad).err(),
        ground.raycast(bad, here).err(),
        ground.raycast([99.0; 3], bad).err(),
        ground.slide(here, [f32::INFINITY; 3]).err(),
        ground.connected([99.0; 3], bad, scratch).err(),
        ground.nearest_wall(here, -1.0, scratch).err(),
        ground.walls_near(here, f32::NAN, scratch, &mut Vec::new()).err(),
        ground.polygons_in_circle(here, f32::INFINITY, scratch, &mut Vec::new()).err(),
        ground.polygons_in_box(here, [0.0; 3], &mut Vec::new()).err(),
        ground.sampler_near(here, -1.0).err(),
    ];
    assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::InvalidValue); 13]);

    let old = ground.nearest_point(here).unwrap().unwrap();
    mesh.mark_zone(&Zone::cylinder([5.0, -1.0, 5.0], 1.0, 2.0), Area::new(1).unwrap()).unwrap();
    assert_eq!(mesh.polygon(old.polygon).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(mesh.filtered(&filter).unwrap().slide(old, here).unwrap_err().kind(), ErrorKind::StaleId);
}

#[test]
fn a_point_stands_on_the_ground_from_a_step_under_it_to_a_body_over_it() {
    let (mesh, filter) = (yard(), Filter::new());
    let ground = mesh.filtered(&filter).unwrap();
    let blocked = [-1.0, -0.2, 0.0, 1.5, 2.5].map(|y| ground.is_blocked([5.0, y, 5.0]).unwrap());
    assert_eq!(blocked, [true, false, false, false, true]);
    let here = ground.nearest_point([5.0, 1.0, 5.0]).unwrap().unwrap();
    assert_eq!(mesh.nearest_point(here), Ok(Some([5.0, 0.0, 5.0])));
}

#[test]
fn random_numbers_fill_their_range_evenly() {
    let (mut random, mut indices, mut numbers) = (Random::new(1), [0; 5], [0; 5]);
    for _ in 0..5000 {
        indices[random.below(5)] += 1;
        numbers[(random.between(-2.0, 3.0) + 2.0) as usize] += 1;
    }
    assert!(indices.iter().chain(&numbers).all(|count| (900..1100).contains(count)));
    assert!(random.below(0) == 0 && random.between(f32::MIN, f32::MAX).is_finite());
}
