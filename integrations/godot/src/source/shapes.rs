//! Godot's meshes and collision shapes as the engine's shapes.

use std::f32::consts::TAU;

use godot::classes::{
    ArrayMesh, BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    Geometry2D, HeightMapShape3D, Mesh, Shape3D, SphereShape3D, SurfaceTool,
};
use godot::prelude::*;
use wayfare::{Level, Obstacle, Shape, Transform, Zone};

use crate::bridge::{Outcome, point, transform};

/// Within 1% of the radius.
const CYLINDER_SIDES: u8 = 24;

pub fn of_mesh(mesh: &Gd<Mesh>) -> Outcome<Shape> {
    let faces = if mesh.is_class("ImmediateMesh") { copy_of(mesh).get_faces() } else { mesh.get_faces() };
    of_faces(&faces, "its mesh has no triangles; give it some, or add it to the group wayfare_ignore")
}

/// An `ImmediateMesh` gives the faces that it had when it was first asked, however it has been drawn since.
fn copy_of(mesh: &Gd<Mesh>) -> Gd<ArrayMesh> {
    let (copy, mut tool) = (ArrayMesh::new_gd(), SurfaceTool::new_gd());
    for surface in 0..mesh.get_surface_count() {
        tool.create_from(mesh, surface);
        tool.commit_ex().existing(&copy).done();
    }
    copy
}

fn of_faces(corners: &PackedVector3Array, if_empty: &str) -> Outcome<Shape> {
    let count = (corners.len() / 3) as u32;
    if count == 0 {
        return Err(if_empty.into());
    }
    // Godot's front faces are clockwise, and the engine's counter-clockwise.
    let triangles = (0..count).map(|face| [3 * face, 3 * face + 2, 3 * face + 1]);
    Ok(Shape::triangles(corners.as_slice().iter().copied().map(point), triangles))
}

/// In its own frame. `turn` is how it stands in the world.
pub fn of_collision_shape(shape: &Gd<Shape3D>, turn: Basis) -> Outcome<Shape> {
    Ok(match_class! { shape.clone(),
        cuboid @ BoxShape3D => Shape::cuboid(point(cuboid.get_size() / -2.0), point(cuboid.get_size() / 2.0)),
        sphere @ SphereShape3D => Shape::sphere([0.0; 3], sphere.get_radius()),
        capsule @ CapsuleShape3D => {
            let half = (capsule.get_height() / 2.0 - capsule.get_radius()).max(0.0);
            Shape::capsule([0.0, -half, 0.0], [0.0, half, 0.0], capsule.get_radius())
        },
        cylinder @ CylinderShape3D => Shape::convex(rims(cylinder.get_radius(), cylinder.get_height())),
        hull @ ConvexPolygonShape3D => Shape::convex(hull.get_points().as_slice().iter().copied().map(point)),
        faces @ ConcavePolygonShape3D => {
            let mut corners = faces.get_faces();
            // Bodies stand on either side of such a sheet.
            if faces.is_backface_collision_enabled() && !corners.as_slice().chunks_exact(3).any(|face| looks_up(face, turn)) {
                corners.reverse();
            }
            of_faces(&corners, "its shape has no triangles; give it some")?
        },
        map @ HeightMapShape3D => of_height_map(&map),
        other => return Err(format!("a {} has no triangles; use another shape", other.get_class()).into()),
    })
}

/// Whether a clockwise face does so by more than rounding.
fn looks_up(face: &[Vector3], turn: Basis) -> bool {
    let normal = (turn * (face[2] - face[0])).cross(turn * (face[1] - face[0]));
    normal.y * turn.determinant().signum() > 1e-3 * normal.length()
}

/// A height that is not a number makes a hole, which the engine's height fields cannot have.
fn of_height_map(map: &HeightMapShape3D) -> Shape {
    let (columns, heights) = (map.get_map_width() as usize, map.get_map_data().to_vec());
    let terrain = if heights.iter().any(|height| height.is_nan()) {
        let squares = (0..heights.len().saturating_sub(columns)).filter(|at| (at + 1) % columns != 0);
        let corners: Vec<_> = squares
            .flat_map(|at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]])
            .filter(|triangle| triangle.iter().all(|&at| !heights[at].is_nan()))
            .flatten()
            .map(|at| [(at % columns) as f32, heights[at], (at / columns) as f32])
            .collect();
        let triangles = (0..corners.len() as u32 / 3).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]);
        Shape::triangles(corners, triangles)
    } else {
        Shape::height_field(columns, 1.0, heights)
    };
    let corner = [map.get_map_width(), 1, map.get_map_depth()].map(|count| (1 - count) as f32 / 2.0);
    terrain.transformed(Transform::IDENTITY.moved(corner))
}

fn rims(radius: f32, height: f32) -> impl Iterator<Item = [f32; 3]> {
    (0..CYLINDER_SIDES).flat_map(move |side| {
        let (sine, cosine) = (TAU * f32::from(side) / f32::from(CYLINDER_SIDES)).sin_cos();
        [-0.5, 0.5].map(|end| [radius * cosine, height * end, radius * sine])
    })
}

pub fn required(shape: Option<&Gd<Shape3D>>) -> Outcome<&Gd<Shape3D>> {
    Ok(shape.ok_or("it has no shape; give it one, such as a BoxShape3D")?)
}

pub fn check(shape: Option<&Gd<Shape3D>>) -> Outcome {
    corners(required(shape)?, Transform3D::IDENTITY).map(drop)
}

/// The engine cuts boxes and cylinders out more quickly than meshes.
pub fn obstacle(shape: &Gd<Shape3D>, placement: Transform3D) -> Outcome<Obstacle> {
    let obstacle = match_class! { shape.clone(),
        cuboid @ BoxShape3D => Obstacle::rotated_cuboid([0.0; 3], point(cuboid.get_size()), 0.0),
        cylinder @ CylinderShape3D => {
            let height = cylinder.get_height();
            Obstacle::cylinder([0.0, height / -2.0, 0.0], cylinder.get_radius(), height)
        },
        _ => Obstacle::mesh(of_collision_shape(shape, placement.basis)?),
    };
    Ok(obstacle.transformed(transform(placement)))
}

/// The corners of all the shape's triangles, where it is.
pub fn corners(shape: &Gd<Shape3D>, placement: Transform3D) -> Outcome<Vec<[f32; 3]>> {
    let mut level = Level::new();
    level.add_shape(of_collision_shape(shape, placement.basis)?.transformed(transform(placement)))?;
    Ok(level.triangles().flatten().collect())
}

/// The engine's zones are upright, so this is the least upright prism round the shape.
pub fn zone(shape: &Gd<Shape3D>, placement: Transform3D) -> Outcome<Zone> {
    let corners = corners(shape, placement)?;
    let from_above: PackedVector2Array = corners.iter().map(|&[x, _, z]| Vector2::new(x, z)).collect();
    let hull = Geometry2D::singleton().convex_hull(&from_above);
    // Godot repeats the first corner at the end.
    let outline = hull.as_slice().iter().skip(1).map(|corner| corner.to_array());
    let heights = || corners.iter().map(|corner| corner[1]);
    Ok(Zone::prism(outline, heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max)))
}
