//! Geometry by brute force in `f64`, which shares no code with the engine.

#![allow(clippy::disallowed_methods, reason = "an oracle need not give the same bits everywhere")]

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

pub(crate) type Triangle = [[f32; 3]; 3];

pub(crate) fn precise(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

pub(crate) fn distance(from: [f32; 3], to: [f32; 3]) -> f64 {
    precise(from).distance(precise(to))
}

pub(crate) fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

pub(crate) fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, f64::max)
}

/// It points to the triangle's front, and is twice as long as its area.
pub(crate) fn normal(triangle: Triangle) -> DVec3 {
    let [first, second, third] = triangle.map(precise);
    (second - first).cross(third - first)
}

fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..corners.len()).map(|index| (corners[index], corners[(index + 1) % corners.len()]))
}

fn distance_to_segment(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let share = if from == to { 0.0 } else { (point - from).dot(to - from) / from.distance_squared(to) };
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// Whether a point lies in front of the triangle or behind it, and not beside it.
fn faces(point: DVec3, triangle: Triangle) -> bool {
    let normal = normal(triangle);
    sides(&triangle.map(precise)).all(|(from, to)| (to - from).cross(point - from).dot(normal) > 0.0)
}

pub(crate) fn distance_to_triangle(point: [f32; 3], triangle: Triangle) -> f64 {
    let (point, corners) = (precise(point), triangle.map(precise));
    match faces(point, triangle) {
        true => (point - corners[0]).dot(normal(triangle).normalize()).abs(),
        false => least(sides(&corners).map(|(from, to)| distance_to_segment(point, from, to))),
    }
}

/// Whether a segment passes from one side of a triangle to the other.
pub(crate) fn pierces(from: [f32; 3], to: [f32; 3], triangle: Triangle) -> bool {
    let [before, after] = [from, to].map(|end| (precise(end) - precise(triangle[0])).dot(normal(triangle)));
    before * after < 0.0 && faces(precise(from).lerp(precise(to), before / (before - after)), triangle)
}

/// Seen from above, the distance to a convex outline. It is negative inside.
pub(crate) fn distance_to_outline(point: [f32; 3], outline: &[DVec2]) -> f64 {
    let point = precise(point).xz();
    let to_side =
        |(from, to): (DVec2, DVec2)| distance_to_segment(point.extend(0.0), from.extend(0.0), to.extend(0.0));
    let turns = || {
        sides(outline).filter(|(from, to)| from != to).map(|(from, to)| (to - from).perp_dot(point - from))
    };
    let inside = turns().count() > 2 && (turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0));
    least(sides(outline).map(to_side)) * if inside { -1.0 } else { 1.0 }
}

/// The widest radius that an upright cylinder can have without touching the triangle.
pub(crate) fn room_for_cylinder(feet: [f32; 3], height: f32, triangle: Triangle) -> f64 {
    /// Resting on a floor or brushing a ceiling is no collision.
    const CONTACT: f64 = 1e-3;
    let bottom = f64::from(feet[1]);
    let above_feet = clipped(&triangle.map(precise), |corner| corner.y - bottom - CONTACT);
    let beside = clipped(&above_feet, |corner| bottom + f64::from(height) - CONTACT - corner.y);
    distance_to_outline(feet, &beside.iter().map(|corner| corner.xz()).collect::<Vec<_>>())
}

/// The part of a polygon where `depth` is not negative.
fn clipped(polygon: &[DVec3], depth: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let kept = |(from, to)| {
        let (before, after) = (depth(from), depth(to));
        let crossing = (before * after < 0.0).then(|| DVec3::lerp(from, to, before / (before - after)));
        [(before >= 0.0).then_some(from), crossing]
    };
    sides(polygon).flat_map(kept).flatten().collect()
}
