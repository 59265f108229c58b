//! A move that slides along solids.
//!
//! Solids are made of cubes, so to slide along one is to keep still on an axis or two. The move heads
//! for the target on all three axes, then on each pair, then on each alone.

use super::Air;
use crate::error::Result;
use crate::math::{Compare, DVec3};
use crate::volume::{MARGIN, VoxelBox};

/// The axes on which each turn moves.
const TURNS: [DVec3; 7] = [
    DVec3::ONE,
    DVec3::new(1.0, 0.0, 1.0),
    DVec3::new(1.0, 1.0, 0.0),
    DVec3::new(0.0, 1.0, 1.0),
    DVec3::X,
    DVec3::Z,
    DVec3::Y,
];

impl Air<'_> {
    /// Moves toward `to`, and slides along what is [blocked](Self::is_blocked) and along the bounds. It never
    /// travels farther than `to` is away, and allocates nothing.
    ///
    /// It is `None` if the start has no free air within the extents.
    pub fn slide(&self, from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        let (volume, origin) = (self.volume, self.volume.origin);
        let (from, to) = (origin.point_in("the start", from)?, origin.point_in("the goal", to)?);
        Ok(self.look_up(from).map(|start| {
            let end = volume.to_metres(self.slide_from(start.point, volume.to_voxels(to)));
            // It may have ended on a solid's face, or be rounded into it.
            origin.point_out(self.near(end, None).unwrap_or_else(|| volume.to_metres(start.point)))
        }))
    }

    /// In voxels. `from` is free.
    fn slide_from(&self, from: DVec3, to: DVec3) -> DVec3 {
        let (mut at, mut allowance) = (from, from.distance(to).lesser(VoxelBox::LONGEST_LINE));
        for axes in TURNS {
            let (direction, gap) = ((to - at) * axes).normalize_and_length();
            let wanted = gap.lesser(allowance);
            let stop = self.stopped_at(at, at + direction * wanted);
            let length = stop.map_or(wanted, |share| (share * wanted - MARGIN).greater(0.0));
            (at, allowance) = (at + direction * length, allowance - length);
        }
        at
    }
}
