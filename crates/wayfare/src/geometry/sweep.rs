//! The space that an upright body passes through on an arc, and whether a triangle reaches into it.

use super::Bounds;
use crate::math::{Compare, Vec3, ceil, edges, nearest_between};

/// Capsules so close together that nothing fits between them.
pub(crate) struct Sweep {
    /// The middles of each one's two caps.
    axes: Vec<[Vec3; 2]>,
    radius: f32,
    bounds: Bounds,
}

impl Sweep {
    /// Of a body whose feet pass through some points. Near the ends it passes over what it could step onto.
    pub(crate) fn new(feet: impl Iterator<Item = Vec3>, radius: f32, height: f32, step: f32) -> Self {
        /// A baked mesh may be a little nearer to a wall than the radius, and its ends must count as clear.
        const SLIMMER: f32 = 0.8;
        const MOST_PIECES: i32 = 64;
        let (feet, radius): (Vec<_>, _) = (feet.collect(), (SLIMMER * radius).greater(height / 50.0));
        let (first, last, mut axes) = (feet[0], feet[feet.len() - 1], Vec::new());
        let mut add = |at: Vec3| {
            let nearness = 1.0 - at.distance(first).lesser(at.distance(last)) / (2.0 * radius + step);
            let bottom = step * nearness.greater(0.2) + radius;
            axes.push([bottom, (height * 0.95 - radius).greater(bottom)].map(|rise| at + Vec3::Y * rise));
        };
        for pair in feet.windows(2) {
            let pieces = ceil(pair[0].distance(pair[1]) / (0.7 * radius)).clamp(1, MOST_PIECES);
            (0..pieces).for_each(|piece| add(pair[0] + (pair[1] - pair[0]) * (piece as f32 / pieces as f32)));
        }
        add(last);
        Self {
            bounds: Bounds::around(axes.iter().flatten().copied()).grown(Vec3::splat(radius)),
            axes,
            radius,
        }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether the body's upright axis gets into a prism.
    #[cfg(feature = "bake")]
    pub(crate) fn enters(&self, prism: &super::Prism) -> bool {
        self.axes.iter().any(|[low, high]| {
            prism.contains(low.with_y(prism.bottom.within(low.y - self.radius, high.y + self.radius)))
        })
    }

    pub(crate) fn touches(&self, triangle: &[Vec3; 3]) -> bool {
        let around = Bounds::around(*triangle);
        let near = around.grown(Vec3::splat(self.radius));
        let is_touched = |axis: &[Vec3; 2]| {
            near.touches(&Bounds::new(axis[0], axis[1])) && is_within(*axis, triangle, self.radius)
        };
        around.touches(&self.bounds) && self.axes.iter().any(is_touched)
    }
}

/// Whether a segment comes nearer to a triangle than some metres.
pub(crate) fn is_within(segment: [Vec3; 2], triangle: &[Vec3; 3], metres: f32) -> bool {
    let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalize_or_zero();
    let [first, second] = segment.map(|end| normal.dot(end - triangle[0]));
    if first.lesser(second) >= metres || first.greater(second) <= -metres {
        return false;
    }
    let is_over_face =
        |point: Vec3| edges(triangle).all(|(from, to)| (to - from).cross(point - from).dot(normal) > 0.0);
    let meeting =
        (first * second < 0.0).then(|| segment[0] + (segment[1] - segment[0]) * (first / (first - second)));
    let mut near_face = segment
        .into_iter()
        .zip([first, second])
        .filter(|(_, height)| height.abs() < metres)
        .map(|(end, _)| end)
        .chain(meeting);
    let is_near_edge = |(&from, &to): (&Vec3, &Vec3)| {
        let (own, other) = nearest_between(segment, [from, to]);
        (segment[0] + (segment[1] - segment[0]) * own).distance_squared(from + (to - from) * other)
            < metres * metres
    };
    near_face.any(is_over_face) || edges(triangle).any(is_near_edge)
}
