//! Finds where seams meet: edges that run along one line in opposite directions, at one height.
//!
//! The test is symmetric to the bit, so two tiles that are joined apart agree on every stretch.

use super::tile::{Beyond, Tile};
use super::update::Source;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, between, edges};
#[cfg(feature = "bake")]
use crate::profile::GroundBody;

/// An edge that waits for a neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    pub(super) polygon: Address,
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    /// Its box, grown by the tolerance.
    pub(super) bounds: Bounds,
}

/// How far apart two seams may be and still meet, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    pub(crate) sideways: f32,
    pub(crate) height: f32,
}

impl Tolerance {
    /// For a baked mesh: its seams lie exactly on the grid, and its storeys are a body's height apart.
    #[cfg(feature = "bake")]
    pub(crate) fn of_bake(body: GroundBody) -> Self {
        Self { sideways: body.cell / 256.0, height: body.height * 0.75 }
    }

    /// With what rounding adds so far from the origin.
    pub(crate) fn sideways_at(self, at: Vec2) -> f32 {
        self.sideways + f32::EPSILON * at.abs().max_element()
    }
}

/// A stretch of a seam with a polygon beyond it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) beyond: Address,
    /// Where it starts and ends along the seam, from 0 to 1.
    pub(super) shares: [f32; 2],
    /// Those two points. Each is an end of one of the two seams, seen from above.
    pub(super) ends: [Vec3; 2],
}

/// A tile's seams, in the order of its polygons and their corners.
pub(super) fn seams_of(tile: &Tile, boxes: &[Bounds], slot: usize, tolerance: Tolerance) -> Vec<Seam> {
    let mut seams = Vec::new();
    for (index, outline) in tile.outlines.iter().enumerate() {
        for (from, to) in edges(outline).filter(|(from, _)| from.beyond == Beyond::Seam) {
            let (from, to) = (from.point, to.point);
            let margin = Vec3::splat(tolerance.sideways_at(from.xz())).with_y(tolerance.height);
            let (low, high) =
                tile.surface(index).map_or((from.y, to.y), |_| (boxes[index].min[1], boxes[index].max[1]));
            let bounds = Bounds::around([from, to, from.with_y(low), to.with_y(high)]).grown(margin);
            seams.push(Seam { polygon: Address::new(slot, index), from, to, bounds });
        }
    }
    seams
}

impl Seam {
    /// Where `other` lies along this seam, if it does.
    pub(super) fn contact(&self, other: &Seam, sources: &[Source], tolerance: Tolerance) -> Option<Contact> {
        let (along, other_along) = ((self.to - self.from).xz(), (other.to - other.from).xz());
        if self.polygon == other.polygon || along.dot(other_along) >= 0.0 {
            return None;
        }
        // Both seams decide by the numbers of the longer one, so they decide alike.
        let leads = (along.length_squared(), self.polygon) > (other_along.length_squared(), other.polygon);
        let (long, short) = if leads { (self, other) } else { (other, self) };
        let [start, end] = long.overlap(short, tolerance.sideways_at(long.from.xz()))?;
        let ends = if leads { [start, end] } else { [end, start] };

        let shares = ends.map(|end| self.share_of(end));
        let heights = |seam: &Seam, point: Vec3| match sources[seam.polygon.tile as usize]
            .shaped
            .surface(seam.polygon.index as usize)
        {
            Some(surface) => surface.height(point.xz()),
            None => between(seam.from, seam.to, seam.share_of(point)).y,
        };
        let middle = (start + end) / 2.0;
        let level = (heights(self, middle) - heights(other, middle)).abs() <= tolerance.height;
        level.then(|| Contact {
            beyond: other.polygon,
            shares,
            ends: ends.map(|end| end.with_y(heights(self, end))),
        })
    }

    /// The ends of the stretch that `short` shares with this seam, in this seam's direction.
    fn overlap(&self, short: &Seam, tolerance: f32) -> Option<[Vec3; 2]> {
        let along = (self.to - self.from).xz();
        let length = along.length();
        let [first, last] = [short.to, short.from].map(|end| (end - self.from).xz());
        let aside = along.perp_dot(first).abs().greater(along.perp_dot(last).abs());
        let (first, last) = (along.dot(first) / length, along.dot(last) / length);
        let shared = last.lesser(length) - first.greater(0.0);
        // Ends that all but coincide are taken as one, so that no crumb of wall is left between them.
        (aside <= tolerance * length && shared > 2.0 * tolerance).then_some([
            if first > tolerance { short.to } else { self.from },
            if last < length - tolerance { short.from } else { self.to },
        ])
    }

    fn share_of(&self, point: Vec3) -> f32 {
        crate::math::nearest_along(self.from.xz(), self.to.xz(), point.xz())
    }
}
