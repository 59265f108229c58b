//! Points against lines and segments.

use super::{Compare, Vec2, Vec3};

/// Twice the signed area of a triangle seen from above, with points as (x, z).
///
/// Positive when `point` is to the *left* of the line from `from` to `to`. Throughout the engine
/// "left" means the side on which a polygon lies when its corners are followed in order.
#[inline(always)]
pub(crate) fn turn(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (to - from).perp_dot(point - from)
}

/// How far along the segment, from 0 to 1, its nearest point to `point` lies.
#[inline]
pub(crate) fn nearest_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let along = to - from;
    ((point - from).dot(along) / along.length_squared()).within(0.0, 1.0)
}

/// The point a share of the way from `from` to `to`. Coordinates that both share are kept exactly.
#[inline(always)]
pub(crate) fn between(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    if share >= 1.0 { to } else { from + (to - from) * share }
}

/// How far along each of two segments, from 0 to 1, they are nearest to each other.
pub(crate) fn nearest_between([start, end]: [Vec3; 2], [other_start, other_end]: [Vec3; 2]) -> (f32, f32) {
    let (along, other_along, offset) = (end - start, other_end - other_start, start - other_start);
    let share =
        |length: f32, squared: f32| if squared > 0.0 { (length / squared).within(0.0, 1.0) } else { 0.0 };
    let (squared, other_squared, both) =
        (along.length_squared(), other_along.length_squared(), along.dot(other_along));
    let (own, other) = (along.dot(offset), other_along.dot(offset));
    let first = share(both * other - own * other_squared, squared * other_squared - both * both);
    let second = share(both * first + other, other_squared);
    (share(both * second - own, squared), second)
}
