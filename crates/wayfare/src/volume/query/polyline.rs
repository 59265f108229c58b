//! Follows given points through the air, as a flier would.
//!
//! A search's lines graze solids, and rounding its corners can put them a hair inside. So a flight is
//! clear if some unbroken line of sight stays within a slack of it. That line goes round a grazed edge,
//! but like any other it cannot pass between two solids that touch.

use super::Air;
use crate::math::{Compare, DVec3, Vec3};
use crate::path::{Mode, Part, Path};
use crate::volume::VoxelBox;

/// A flight that is stopped steps aside this many slacks earlier, where it still has room to.
const RUN_UP: f64 = 8.0;

impl Air<'_> {
    /// The voxels by which rounding may have moved a flight through these points.
    pub(crate) fn slack(&self, points: &[Vec3]) -> f64 {
        let hull = self.volume.space.hull();
        let inside = points.iter().map(|&point| hull.nearest(self.volume.to_voxels(point)));
        let farthest = inside.fold(0.0, |most, point| point.abs().max_element().greater(most));
        1e-4 + 4.0 * f64::from(f32::EPSILON) * farthest
    }

    /// A free point within the slack of a flight's start, in voxels.
    pub(crate) fn take_off(&self, start: Vec3, slack: f64) -> Option<DVec3> {
        let start = self.volume.to_voxels(start);
        let is_free = |point: &DVec3| self.is_free(VoxelBox::around(*point, *point).min);
        std::iter::once(DVec3::ZERO).chain(nudges(slack)).map(|nudge| start + nudge).find(is_free)
    }

    /// Flies one segment. `at` is a free point in voxels within the slack of `from`, and the result is
    /// the same for `to`. The error is where it is stopped.
    pub(crate) fn fly(&self, at: DVec3, from: Vec3, to: Vec3, slack: f64) -> Result<DVec3, Vec3> {
        let (from, mut to) = (self.volume.to_voxels(from), self.volume.to_voxels(to));
        if from.distance(to) > VoxelBox::LONGEST_LINE {
            to = from + (to - from).normalize() * VoxelBox::LONGEST_LINE;
        }
        let Some(mut stopped) = self.stopped_at(at, to) else { return Ok(to) };
        let slack_share = (slack / from.distance(to)).lesser(1.0);
        // The line that is being flown runs from `start` to `end`, beside the segment from `begun` on.
        let (mut start, mut end, mut begun) = (at, to, 0.0);
        loop {
            let turn = (stopped - RUN_UP * slack_share).greater(begun);
            let (turning, beside) = (start.lerp(end, (turn - begun) / (1.0 - begun)), from.lerp(to, turn));
            let mut best = (stopped + slack_share, None);
            for nudge in nudges(slack).filter(|nudge| self.stopped_at(turning, beside + nudge).is_none()) {
                let Some(share) = self.stopped_at(beside + nudge, to + nudge) else { return Ok(to + nudge) };
                let reached = turn + (1.0 - turn) * share;
                if reached > best.0 {
                    best = (reached, Some(nudge));
                }
            }
            let (reached, Some(nudge)) = best else {
                return Err(self.volume.to_metres(from.lerp(to, stopped)));
            };
            (start, end, begun, stopped) = (beside + nudge, to + nudge, turn, reached);
        }
    }

    /// The share of a line of sight at which it is stopped.
    #[inline]
    pub(super) fn stopped_at(&self, from: DVec3, to: DVec3) -> Option<f64> {
        self.volume.trace(from, to, |mark, _| self.filter.passes(mark.flags)).err()
    }

    /// Gives an empty path the points and the stretches of a flight that is clear.
    pub(crate) fn write_flight(&self, points: &[Vec3], speed: f32, weight: f32, path: &mut Path) {
        let corners: Vec<_> = points.iter().map(|&point| self.volume.to_voxels(point)).collect();
        let part = |mark| Part {
            mode: Mode::Fly,
            mark,
            speed,
            weight: weight * self.filter.cost(mark.area),
            last: 0,
        };
        self.volume.write_flight(&corners, part, path);
    }
}

/// The steps to the faces, edges and corners of a small cube.
fn nudges(slack: f64) -> impl Iterator<Item = DVec3> {
    let step = move |number: i32| DVec3::from([1, 3, 9].map(|unit| f64::from(number / unit % 3 - 1))) * slack;
    (0..27).map(step).filter(|&nudge| nudge != DVec3::ZERO)
}
