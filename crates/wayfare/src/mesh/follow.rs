//! Follows a walk over its polygons: to cut it where the mark changes, and to make it hug the ground.

use super::NavMesh;
use crate::error::Result;
use crate::handle::{Address, stale};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, ceil, nearest_along, next};
use crate::path::{Crossing, Mode, Part, Path};
use crate::search::Prices;

/// The part of a straight segment that lies in one polygon.
struct Piece {
    polygon: Address,
    /// Where it starts and ends along the segment, from 0 to 1.
    entered: f32,
    left: f32,
}

impl NavMesh {
    /// Makes a path of the corners and the corridor that a search has left in it. `corners` is scratch.
    pub(super) fn finish_walk(
        &self,
        path: &mut Path,
        goal: u32,
        speed: f32,
        prices: &Prices,
        corners: &mut Vec<[f32; 3]>,
    ) {
        self.cut_into_stretches(path, speed, prices, corners);
        drop_straight_corners(path);
        path.measure(Some(goal as usize));
    }

    /// Gives parts to a path that has its points and its corridor. `corners` is scratch.
    pub(super) fn cut_into_stretches(
        &self,
        path: &mut Path,
        speed: f32,
        prices: &Prices,
        corners: &mut Vec<[f32; 3]>,
    ) {
        let part = |polygon: Address| {
            let mark = self.mark_of(polygon);
            Part { mode: Mode::Walk, mark, speed, weight: prices.price(mark), last: 0 }
        };
        let mut current = part(path.corridor[0].polygon.address);
        if self.marks().len() > 1
            && path.corridor.iter().any(|crossing| self.mark_of(crossing.polygon.address) != current.mark)
        {
            corners.clone_from(&path.points);
            path.points.truncate(1);
            let mut upcoming = 1;
            for (segment, pair) in corners.windows(2).enumerate() {
                let (from, to) = (Vec3::from(pair[0]).xz(), Vec3::from(pair[1]).xz());
                let least_share = 4.0 * rounding(from) / from.distance(to);
                let mut entered = 0.0;
                loop {
                    let (piece, more) =
                        self.next_piece(&path.corridor, upcoming, segment, (from, to), entered);
                    // A polygon that is only touched makes no stretch.
                    if piece.left - piece.entered > least_share && self.mark_of(piece.polygon) != current.mark
                    {
                        if piece.entered > least_share {
                            path.points
                                .push(self.lift(piece.polygon, from + (to - from) * piece.entered).into());
                        }
                        if path.points.len() - 1 > path.parts.last().map_or(0, |part| part.last) {
                            path.parts.push(Part { last: path.points.len() - 1, ..current });
                        }
                        current = part(piece.polygon);
                    }
                    if !more {
                        break;
                    }
                    path.corridor[upcoming].segment = path.points.len() as u32 - 1;
                    (entered, upcoming) = (piece.left, upcoming + 1);
                }
                path.points.push(pair[1]);
            }
        }
        path.parts.push(Part { last: path.points.len() - 1, ..current });
    }

    /// The piece of a segment up to the `upcoming` crossing, and whether that is on this segment.
    fn next_piece(
        &self,
        corridor: &[Crossing],
        upcoming: usize,
        segment: usize,
        (from, to): (Vec2, Vec2),
        entered: f32,
    ) -> (Piece, bool) {
        let crossing = corridor.get(upcoming).filter(|crossing| crossing.segment as usize == segment);
        let left = crossing.map_or(1.0, |crossing| self.share_at(crossing, from, to).greater(entered));
        (Piece { polygon: corridor[upcoming - 1].polygon.address, entered, left }, crossing.is_some())
    }

    /// Adds points to a path that was found on this mesh, so that it stays within half a cell's
    /// height of the mesh. Seen from above it stays as it is. A flight is left alone.
    pub(crate) fn hug_ground(&self, path: &mut Path) -> Result<()> {
        if !self.has_corridor_of(path) {
            return Err(stale("path", "find it again on this mesh"));
        }
        if path.corridor.is_empty() {
            return Ok(());
        }
        let corners = std::mem::take(&mut path.points);
        let (mut profile, mut places, mut upcoming) = (Vec::new(), vec![0], 1);
        path.points.push(corners[0]);
        for (segment, pair) in corners.windows(2).enumerate() {
            let (from, to) = (Vec3::from(pair[0]), Vec3::from(pair[1]));
            let at = |share: f32| from.xz() + (to - from).xz() * share;
            let mut renumbered = upcoming;
            upcoming = self.sample_heights(path, segment, (from, to), upcoming, &mut profile);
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
            places.push(path.points.len() - 1);
        }
        path.parts.iter_mut().for_each(|part| part.last = places[part.last]);
        path.measure(path.goal_index());
        Ok(())
    }

    fn has_corridor_of(&self, path: &Path) -> bool {
        // Sides are numbered anew when a neighbouring tile is cut, though this one's ids stay valid.
        let follows = |pair: &[Crossing]| {
            let entry = self.sides(pair[1].polygon.address).get(usize::from(pair[1].entry));
            entry.is_some_and(|side| side.beyond == pair[0].polygon.address)
        };
        path.polygons().all(|polygon| self.address_of(polygon).is_ok())
            && path.corridor.windows(2).all(follows)
    }

    /// Fills `profile` with the heights under one segment. `upcoming` is the next crossing, and so is the result after it.
    fn sample_heights(
        &self,
        path: &Path,
        segment: usize,
        (from, to): (Vec3, Vec3),
        mut upcoming: usize,
        profile: &mut Vec<Sample>,
    ) -> usize {
        let (at, mut entered) = (|share: f32| from.xz() + (to - from).xz() * share, 0.0);
        profile.clear();
        profile.push(Sample { share: 0.0, height: from.y, crossings: upcoming });
        loop {
            let (Piece { polygon, left, .. }, more) =
                self.next_piece(&path.corridor, upcoming, segment, (from.xz(), to.xz()), entered);
            let metres = (left - entered) * from.xz().distance(to.xz());
            let steps = if self.is_level(polygon) {
                1
            } else {
                ceil(2.0 * metres / self.body.cell).clamp(1, MOST_STEPS)
            };
            for step in 0..=steps {
                let share = entered + (left - entered) * step as f32 / steps as f32;
                profile.push(Sample {
                    share,
                    height: self.height_in(polygon, at(share)) + path.lift,
                    crossings: upcoming,
                });
            }
            if !more {
                break;
            }
            (entered, upcoming) = (left, upcoming + 1);
        }
        profile.push(Sample { share: 1.0, height: to.y, crossings: upcoming });
        upcoming
    }

    fn is_level(&self, polygon: Address) -> bool {
        let bounds = self.boxes(polygon.tile as usize)[polygon.index as usize];
        bounds.min[1] == bounds.max[1]
    }

    /// How far along a segment, from 0 to 1, it crosses into a polygon.
    fn share_at(&self, crossing: &Crossing, from: Vec2, to: Vec2) -> f32 {
        let sides = self.sides(crossing.polygon.address);
        let (a, b) =
            (sides[crossing.entry as usize].at, sides[next(crossing.entry as usize, sides.len())].at);
        // A segment that runs along the side is in the polygon from where it first touches it.
        if (to - from).perp_dot(b - a).abs() <= 4.0 * rounding(from) * (from.distance(to) + a.distance(b)) {
            return nearest_along(from, to, a).lesser(nearest_along(from, to, b));
        }
        let on_side = ((a - from).perp_dot(to - from) / (to - from).perp_dot(b - a)).within(0.0, 1.0);
        nearest_along(from, to, a + (b - a) * on_side)
    }
}

/// How far rounding may have moved a point.
fn rounding(at: Vec2) -> f32 {
    4.0 * f32::EPSILON * at.abs().max_element().greater(1.0)
}

/// Removes corners where the path goes straight on, as it does along walls that rounding has bent.
/// The ends of stretches stay.
fn drop_straight_corners(path: &mut Path) {
    let mut crossings = path.corridor.iter_mut().peekable();
    let mut part_ends = path.parts.iter_mut().map(|part| &mut part.last).peekable();
    let mut kept = 0;
    for index in 1..path.points.len() {
        while let Some(crossing) = crossings.next_if(|crossing| (crossing.segment as usize) < index) {
            crossing.segment = kept as u32;
        }
        let (before, here) = (Vec3::from(path.points[kept]).xz(), Vec3::from(path.points[index]).xz());
        let straight = path.points.get(index + 1).is_some_and(|&after| {
            let after = Vec3::from(after).xz();
            here.distance(before + (after - before) * nearest_along(before, after, here)) <= rounding(here)
        });
        let part_end = part_ends.next_if(|last| **last == index);
        if !straight || part_end.is_some() {
            kept += 1;
            part_end.into_iter().for_each(|last| *last = kept);
            path.points[kept] = path.points[index];
        }
    }
    path.points.truncate(kept + 1);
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
