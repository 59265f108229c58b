//! Exact tests on the rays from a root.

use crate::math::{Compare, DVec2, Vec2, Vec3Swizzles, edges};
use crate::mesh::nearest::encloses;
use crate::mesh::{NavMesh, Spot};

/// The way from one point to another. In `f64` it is exact, so all roots agree on what lies in a line.
#[inline(always)]
pub(super) fn ray(from: Vec2, to: Vec2) -> DVec2 {
    to.as_dvec2() - from.as_dvec2()
}

/// Positive if `second` points left of `first`.
#[inline(always)]
pub(super) fn cross(first: DVec2, second: DVec2) -> f64 {
    first.perp_dot(second)
}

/// Whether a ray that crosses two sides meets `first` before `second`. Each is given by the ways to its
/// right and its left end. In a polygon that is truly convex, no way out comes before the way in.
#[inline(always)]
pub(super) fn is_nearer(first: [DVec2; 2], second: [DVec2; 2]) -> bool {
    let in_front = |points: [DVec2; 2], [right, left]: [DVec2; 2]| {
        points.map(|point| cross(left - right, point - right))
    };
    let [right, left] = in_front(first, second);
    right.greater(left) > 0.0
        && (right.lesser(left) >= 0.0 || in_front(second, first).iter().all(|&depth| depth <= 0.0))
}

/// Whether a point lies between a right and a left ray from an eye.
#[inline(always)]
pub(in crate::mesh::search) fn is_between(eye: Vec2, [right, left]: [DVec2; 2], point: Vec2) -> bool {
    cross(right, ray(eye, point)) >= 0.0 && cross(ray(eye, point), left) >= 0.0
}

/// A spot seen from above, moved a hair into its polygon if it lies on a side or just outside.
///
/// It need not see every side from the front: rounding can tilt a short one until its line cuts the
/// polygon in half.
pub(in crate::mesh::search) fn well_inside(mesh: &NavMesh, spot: Spot) -> Vec2 {
    /// If no point this many roundings away will do, the spot is in a sharp corner and moves out of it.
    const STEPS: [f32; 4] = [1.0, 2.0, 8.0, 32.0];
    let (sides, at) = (mesh.sides(spot.polygon), spot.point.xz());
    let is_inside = |&at: &Vec2| {
        let mut rays = edges(sides).map(|(from, to)| (ray(at, from.at), ray(at, to.at)));
        rays.clone().all(|(from, to)| cross(from, to) > 0.0)
            || (encloses(sides, at.as_dvec2())
                && rays.all(|(from, to)| cross(from, to) != 0.0 || from.dot(to) > 0.0))
    };
    let rounding = f32::EPSILON * at.abs().max_element().greater(1.0);
    let ways = [Vec2::X, Vec2::Y, Vec2::ONE, Vec2::new(1.0, -1.0)].into_iter().flat_map(|way| [way, -way]);
    let around =
        STEPS.into_iter().flat_map(|steps| ways.clone().map(move |way| at + way * (steps * rounding)));
    let middle = sides.iter().map(|side| side.at - at).sum::<Vec2>() / sides.len() as f32;
    let inward = (0..=10).rev().map(|quarterings| at + middle / (1 << (2 * quarterings)) as f32);
    Some(at).filter(is_inside).or_else(|| around.chain(inward).find(is_inside)).unwrap_or(at + middle)
}
