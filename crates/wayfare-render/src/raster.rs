//! Finding the samples that a triangle or a line covers, in screen space.
//!
//! A sample on an edge that two triangles share belongs to exactly one of them: both follow the edge
//! from its upper end, and every range leaves out its own end.

use crate::grid::Cell;
use glam::{DVec2, DVec3};
use std::ops::Range;

/// A run of covered samples in one row.
pub(crate) struct Span {
    pub(crate) row: usize,
    pub(crate) columns: Range<usize>,
    first_nearness: f32,
    slope: f32,
}

impl Span {
    /// The nearness of each sample, from left to right.
    #[inline]
    pub(crate) fn nearness(&self) -> impl Iterator<Item = f32> {
        (0..self.columns.len() as i32).map(|step| self.first_nearness + self.slope * step as f32)
    }
}

/// Visits the spans of a triangle of either winding.
#[inline]
pub(crate) fn triangle(corners: [DVec3; 3], [width, height]: Cell, mut visit: impl FnMut(Span)) {
    let [mut top, mut middle, mut bottom] = corners;
    let sort = |upper: &mut DVec3, lower: &mut DVec3| {
        if lower.y < upper.y {
            std::mem::swap(upper, lower);
        }
    };
    sort(&mut top, &mut middle);
    sort(&mut middle, &mut bottom);
    sort(&mut top, &mut middle);

    let normal = (middle - top).cross(bottom - top);
    let gradient = -normal.truncate() / normal.z;
    if !gradient.is_finite() {
        return;
    }
    let slant = |upper: DVec3, lower: DVec3| (lower.x - upper.x) / (lower.y - upper.y);
    let long_slant = slant(top, bottom);
    for (upper, lower) in [(top, middle), (middle, bottom)] {
        let short_slant = slant(upper, lower);
        for row in between(upper.y, lower.y, height) {
            let y = row as f64 + 0.5;
            let (long, short) = (top.x + (y - top.y) * long_slant, upper.x + (y - upper.y) * short_slant);
            let columns = between(long.min(short), long.max(short), width);
            if !columns.is_empty() {
                let first = DVec2::new(columns.start as f64 + 0.5, y);
                let first_nearness = (top.z + gradient.dot(first - top.truncate())) as f32;
                visit(Span { row, columns, first_nearness, slope: gradient.x as f32 });
            }
        }
    }
}

/// Visits each sample within `radius` of a line, with the nearness of the line's closest point.
pub(crate) fn line(
    [from, to]: [DVec3; 2],
    radius: f64,
    [width, height]: Cell,
    mut visit: impl FnMut(Cell, f32),
) {
    let run = to - from;
    let length_squared = run.truncate().length_squared();
    for row in between(from.y.min(to.y) - radius, from.y.max(to.y) + radius, height) {
        let y = row as f64 + 0.5;
        // Only the part of the line within `radius` of this row can cover any of it.
        let shares = [y - radius, y + radius].map(|y| ((y - from.y) / run.y).clamp(0.0, 1.0));
        let [one, other] = if run.y == 0.0 { [0.0, 1.0] } else { shares }.map(|share| from.x + run.x * share);
        for column in between(one.min(other) - radius, one.max(other) + radius, width) {
            let sample = DVec2::new(column as f64 + 0.5, y);
            let along = (sample - from.truncate()).dot(run.truncate());
            let share = if length_squared > 0.0 { along / length_squared } else { f64::from(run.z > 0.0) };
            let closest = from + run * share.clamp(0.0, 1.0);
            if closest.truncate().distance_squared(sample) <= radius * radius {
                visit([column, row], closest.z as f32);
            }
        }
    }
}

/// Those of `count` samples whose middles lie above `low` and at or below `high`.
#[inline]
fn between(low: f64, high: f64, count: usize) -> Range<usize> {
    let first_after = |edge: f64| ((edge + 0.5) as u32 as usize).min(count);
    first_after(low)..first_after(high)
}
