//! The triangles that shapes become, and the shapes that are refused.

mod common;

use std::collections::BTreeMap;

use common::oracle::{self, normal, precise};
use wayfare::{Bounds, ErrorKind, Level, Shape, Transform, UpAxis};
use wayfare_testing::Random;
use wayfare_testing::pieces::{Hills, level_of, turn};

/// Every edge is run along as often one way as the other.
fn is_closed(level: &Level) -> bool {
    let mut balance = BTreeMap::new();
    for triangle in level.triangles() {
        // Adding zero makes the two zeros one.
        let corners = triangle.map(|corner| corner.map(|value| (value + 0.0).to_bits()));
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    !balance.is_empty() && balance.values().all(|&count| count == 0)
}

/// How far a point is in front of a convex solid's faces. It is negative inside, if they face outward.
fn height_over(level: &Level, point: [f32; 3]) -> f64 {
    let over = |face: oracle::Triangle| (precise(point) - precise(face[0])).dot(normal(face).normalize());
    oracle::greatest(level.triangles().map(over))
}

#[test]
fn solids_are_closed_and_face_outward_under_any_transform() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let tetrahedron = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        let cloud = [(); 20].map(|()| random.point([-2.0; 3], [2.0; 3]));
        let end = random.point([-3.0; 3], [3.0; 3]);
        let place = Transform::IDENTITY
            .scaled([(); 3].map(|()| random.pick(&[-2.0, -1.0, 1.0, 0.5])))
            .rotated(random.point([0.1; 3], [1.0; 3]), random.between(0.0, 360.0))
            .moved(random.point([-9.0; 3], [9.0; 3]));
        for (name, shape) in [
            ("cuboid", Shape::cuboid([-1.0; 3], random.point([0.1; 3], [3.0; 3]))),
            ("sphere", Shape::sphere([0.0; 3], random.between(0.2, 3.0))),
            ("capsule", Shape::capsule(end, end.map(|value| -value), random.between(0.2, 3.0))),
            ("convex", Shape::convex(cloud.into_iter().chain(tetrahedron))),
        ] {
            let level = level_of([shape.transformed(place)]);
            assert!(is_closed(&level), "{name}, seed {seed}");
            assert!(height_over(&level, place.apply([0.0; 3])) < 0.0, "{name}, seed {seed}");
        }
    }
}

#[test]
fn round_shapes_enclose_the_true_surface_within_two_percent() {
    let mut random = Random::new(1);
    for to in [[0.0; 3], [0.0, 3.0, 0.0], [2.0, -1.0, 4.0]] {
        let level = level_of([Shape::capsule([0.0; 3], to, 1.0)]);
        for _ in 0..200 {
            let outward = precise(random.point([-1.0; 3], [1.0; 3])).normalize();
            let end = if outward.dot(precise(to)) > 0.0 { to } else { [0.0; 3] };
            let at = |radius: f64| (precise(end) + outward * radius).as_vec3().into();
            assert!(height_over(&level, at(1.0)) <= 0.0 && height_over(&level, at(1.02)) >= 0.0, "{outward}");
        }
    }
}

#[test]
fn a_hull_holds_all_its_points_when_many_repeat_or_share_a_plane() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let points = [(); 30].map(|()| [(); 3].map(|()| random.below(4) as f32));
        let level = level_of([Shape::convex(points)]);
        assert!(is_closed(&level), "seed {seed}");
        assert!(points.iter().all(|&point| height_over(&level, point) < 1e-5), "seed {seed}");
    }
}

#[test]
fn a_hull_so_small_that_its_scale_overflows_is_still_closed() {
    let corners = [[0.0; 3], [1e-35, 0.0, 0.0], [0.0, 1e-35, 0.0], [0.0, 0.0, 1e-35]];
    assert_eq!(level_of([Shape::convex(corners)]).triangles().count(), 4);
}

#[test]
fn a_height_field_faces_up_and_covers_its_square_even_in_a_mirror() {
    let hills = Hills::new(&mut Random::new(1), 9, 0.5, 2, 3.0);
    for mirror in [[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [-1.0, 1.0, -1.0]] {
        let level = level_of([hills.shape().transformed(Transform::IDENTITY.scaled(mirror))]);
        assert!(level.triangles().all(|triangle| normal(triangle).y > 0.0));
        assert_eq!(level.triangles().map(|triangle| normal(triangle).y / 2.0).sum::<f64>(), 16.0);
    }
}

#[test]
fn a_level_is_placed_in_another_with_its_voxels() {
    let mut piece = Level::new();
    piece.add_voxels(0.5, [[0, 0, 0], [0, 0, 1], [0, 0, 1]]).unwrap();
    assert_eq!(piece.voxel_count(), 2);

    let mut aligned = Level::new();
    aligned.add_level(&piece, turn(90.0).moved([10.0, 0.0, 0.0])).unwrap();
    assert_eq!(aligned.voxel_count(), 2);
    assert_eq!(aligned.geometry_bounds(), Some(Bounds::new([10.0, 0.0, -0.5], [11.0, 0.5, 0.0])));

    let (mut askew, place) = (Level::new(), turn(30.0).scaled([-1.0, 1.0, 1.0]));
    askew.add_level(&piece, place).unwrap();
    assert!(is_closed(&askew) && height_over(&askew, place.apply([0.25; 3])) < 0.0);
}

#[test]
fn the_up_axis_turns_points_and_shapes_alike() {
    let point = [1.0, 2.0, 3.0];
    assert_eq!(UpAxis::Z.to_engine(point), [1.0, 3.0, -2.0]);
    assert_eq!(UpAxis::Z.transform().apply(point), [1.0, 3.0, -2.0]);
    assert_eq!(UpAxis::Z.from_engine([1.0, 3.0, -2.0]), point);
}

#[test]
fn bad_shapes_are_refused_by_name_and_change_nothing() {
    let corners = [[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    let cube = || Shape::cuboid([0.0; 3], [2.0; 3]);
    let before = level_of([cube()]);
    for (shape, cause) in [
        (Shape::triangles(corners, [[0, 1, 3]]), "vertex 3"),
        (Shape::triangles([[f32::NAN; 3]; 3], [[0, 1, 2]]), "finite"),
        (Shape::cuboid([1.0; 3], [0.0; 3]), "least corner"),
        (Shape::cuboid([0.0; 3], [f32::INFINITY; 3]), "finite"),
        (Shape::sphere([0.0; 3], 0.0), "radius"),
        (Shape::sphere([0.0; 3], f32::NAN), "radius"),
        (Shape::capsule([0.0; 3], [f32::NAN; 3], 1.0), "finite"),
        (Shape::convex(corners), "plane"),
        (Shape::convex([[0.0_f32; 3]; 0]), "plane"),
        (Shape::height_field(0, 1.0, [0.0; 4]), "rows"),
        (Shape::height_field(2, 1.0, [0.0; 5]), "rows"),
        (Shape::height_field(2, -1.0, [0.0; 4]), "spacing"),
        (Shape::height_field(2, 1.0, [f32::NAN; 4]), "finite"),
        (cube().transformed(Transform::IDENTITY.scaled([f32::MAX; 3])), "transform"),
        (cube().transformed(Transform::IDENTITY.rotated([0.0; 3], 10.0)), "transform"),
    ] {
        let mut level = before.clone();
        let error = level.add_shape(shape).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::InvalidGeometry | ErrorKind::InvalidValue), "{error}");
        assert!(error.to_string().contains(cause), "{error:?} does not name {cause:?}");
        assert_eq!(level, before);
    }
}

#[test]
fn bad_voxels_and_bounds_are_refused_and_change_nothing() {
    let mut level = Level::new();
    for size in [0.0, -1.0, f32::NAN, f32::MAX] {
        assert!(level.add_voxels(size, [[5, 5, 5]]).is_err(), "{size}");
    }
    for max in [[0.0, 1.0, 1.0], [-1.0; 3], [f32::NAN; 3], [f32::INFINITY; 3]] {
        assert_eq!(level.set_bounds(Bounds::new([0.0; 3], max)).unwrap_err().settings(), ["bounds"]);
    }
    assert_eq!(level, Level::new());
}
