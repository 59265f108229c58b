//! Adds points to a walk so that it follows the surface.

use super::NavMesh;
use crate::error::Result;
use crate::handle::stale;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, ceil, nearest_along, next};
use crate::path::{Crossing, Path};

impl NavMesh {
    /// Adds points to a path that was found on this mesh, so that it stays within half a cell's
    /// height of the mesh. Seen from above it stays as it is. A flight is left alone.
    pub(crate) fn hug_ground(&self, path: &mut Path) -> Result<()> {
        if !path.corridor.iter().all(|crossing| self.holds(crossing)) {
            return Err(stale("path", "find it again on this mesh"));
        }
        if path.corridor.is_empty() {
            return Ok(());
        }
        let corners = std::mem::take(&mut path.points);
        let mut profile = Vec::new();
        let (mut polygon, mut upcoming) = (path.corridor[0].polygon, 1);
        path.points.push(corners[0]);
        for (segment, pair) in corners.windows(2).enumerate() {
            let (from, to) = (Vec3::from(pair[0]), Vec3::from(pair[1]));
            let at = |share: f32| from.xz() + (to - from).xz() * share;
            let first_crossing = upcoming;
            profile.clear();
            profile.push(Sample { share: 0.0, height: from.y, crossings: upcoming });
            let mut entered = 0.0;
            loop {
                let crossing =
                    path.corridor.get(upcoming).filter(|crossing| crossing.segment as usize == segment);
                let left = crossing
                    .map_or(1.0, |crossing| self.share_at(crossing, from.xz(), to.xz()).greater(entered));
                let metres = (left - entered) * from.xz().distance(to.xz());
                let steps = if self.is_level(polygon) {
                    1
                } else {
                    ceil(2.0 * metres / self.body.cell).clamp(1, MOST_STEPS)
                };
                for step in 1..=steps {
                    let share = entered + (left - entered) * step as f32 / steps as f32;
                    profile.push(Sample {
                        share,
                        height: self.height_in(polygon, at(share)),
                        crossings: upcoming,
                    });
                }
                let Some(crossing) = crossing else { break };
                (polygon, entered, upcoming) = (crossing.polygon, left, upcoming + 1);
            }
            profile.pop();
            profile.push(Sample { share: 1.0, height: to.y, crossings: upcoming });

            let mut renumbered = first_crossing;
            simplify(&profile, self.body.cell_height / 2.0, |sample| {
                let segment = path.points.len() as u32 - 1;
                // Old numbers are compared only from `upcoming` on, so these can change now.
                path.corridor[renumbered..sample.crossings]
                    .iter_mut()
                    .for_each(|crossing| crossing.segment = segment);
                renumbered = sample.crossings;
                let point = at(sample.share);
                path.points.push([point.x, sample.height, point.y]);
            });
            path.points.pop();
            path.points.push(pair[1]);
        }
        path.measure();
        Ok(())
    }

    fn holds(&self, crossing: &Crossing) -> bool {
        let polygon = self
            .tiles
            .get(crossing.polygon.tile as usize)
            .and_then(|tile| tile.polygons.get(crossing.polygon.index as usize));
        polygon.is_some_and(|polygon| crossing.entry < polygon.side_count.into())
    }

    fn is_level(&self, polygon: crate::handle::Address) -> bool {
        let bounds = self.tiles[polygon.tile as usize].boxes[polygon.index as usize];
        bounds.min[1] == bounds.max[1]
    }

    /// How far along a segment, from 0 to 1, it crosses into a polygon.
    fn share_at(&self, crossing: &Crossing, from: Vec2, to: Vec2) -> f32 {
        let sides = self.sides(crossing.polygon);
        let (a, b) =
            (sides[crossing.entry as usize].at, sides[next(crossing.entry as usize, sides.len())].at);
        // Measured along the side, so that the point is on it even where the two are parallel.
        let on_side = ((a - from).perp_dot(to - from) / (to - from).perp_dot(b - a)).within(0.0, 1.0);
        nearest_along(from, to, a + (b - a) * on_side)
    }
}

/// The most samples in one polygon. A baked one is less than a hundred cells across.
const MOST_STEPS: i32 = 1024;

/// The ground's height at a share of the way along a segment.
#[derive(Clone, Copy)]
struct Sample {
    share: f32,
    height: f32,
    /// How many of the path's polygons have been entered before it.
    crossings: usize,
}

/// Keeps the last sample and as few others as leave all within `tolerance` of the lines between them.
fn simplify(profile: &[Sample], tolerance: f32, mut keep: impl FnMut(Sample)) {
    let mut anchor = profile[0];
    // The slopes from the anchor that pass every sample since.
    let (mut least, mut most) = (f32::NEG_INFINITY, f32::INFINITY);
    for pair in profile.windows(2) {
        let [before, sample] = [pair[0], pair[1]];
        let slope = |anchor: Sample, offset: f32| {
            (sample.height + offset - anchor.height) / (sample.share - anchor.share).greater(f32::EPSILON)
        };
        if !(least..=most).contains(&slope(anchor, 0.0)) {
            keep(before);
            (anchor, least, most) = (before, f32::NEG_INFINITY, f32::INFINITY);
        }
        (least, most) = (least.greater(slope(anchor, -tolerance)), most.lesser(slope(anchor, tolerance)));
    }
    keep(profile[profile.len() - 1]);
}
