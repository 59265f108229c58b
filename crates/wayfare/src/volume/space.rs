//! Boxes of voxels, and bounds that are made of several.

use super::MARGIN;
use crate::math::{DVec3, IVec3};

/// A box of voxels. `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct VoxelBox {
    pub(crate) min: IVec3,
    pub(crate) max: IVec3,
}

/// Where navigation ends: any voxel that is in none of the boxes is outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Space {
    pub(crate) boxes: Vec<VoxelBox>,
    /// Whether what no tile covers is open. Under a greatest height above the ground it is not.
    pub(crate) open_elsewhere: bool,
}

impl VoxelBox {
    /// Coordinates stay below this, so that sums and differences of them fit an `i32`.
    pub(crate) const LIMIT: i32 = 1 << 24;

    /// Longer than any bounds, and short enough to count its voxels in integers.
    pub(super) const LONGEST_LINE: f64 = 4.0 * Self::LIMIT as f64;

    #[inline(always)]
    pub(crate) fn cube(min: IVec3, side: i32) -> Self {
        Self { min, max: min + side }
    }

    /// The voxels that the box between two points reaches into or touches from above, within the limit.
    pub(crate) fn around(low: DVec3, high: DVec3) -> Self {
        let limit = DVec3::splat(Self::LIMIT.into());
        Self { min: voxel_at(low.max(-limit).min(limit)), max: voxel_at(high.max(-limit).min(limit)) + 1 }
    }

    #[inline(always)]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    #[inline(always)]
    pub(super) fn contains(self, voxel: IVec3) -> bool {
        (voxel.cmpge(self.min) & voxel.cmplt(self.max)).all()
    }

    /// Its nearest point to `point`, kept [`MARGIN`] inside along every axis on which it has depth.
    #[inline(always)]
    pub(super) fn nearest(self, point: DVec3) -> DVec3 {
        let margin = (self.max - self.min).min(IVec3::ONE).as_dvec3() * MARGIN;
        point.max(self.min.as_dvec3() + margin).min(self.max.as_dvec3() - margin)
    }

    /// Whether every voxel of it is in one of the boxes.
    pub(crate) fn is_covered_by(mut self, boxes: &[Self]) -> bool {
        let Some(place) = boxes.iter().position(|other| !other.intersection(self).is_empty()) else {
            return self.is_empty();
        };
        let (shared, others) = (boxes[place].intersection(self), &boxes[place + 1..]);
        (0..3).all(|axis| {
            let (mut below, mut above) = (self, self);
            (below.max[axis], above.min[axis]) = (shared.min[axis], shared.max[axis]);
            (self.min[axis], self.max[axis]) = (shared.min[axis], shared.max[axis]);
            below.is_covered_by(others) && above.is_covered_by(others)
        })
    }
}

impl Space {
    /// The least box that holds what the bounds share with `within`. Empty if that is nothing.
    pub(crate) fn hull_within(&self, within: VoxelBox) -> VoxelBox {
        let parts = self.boxes.iter().map(|part| part.intersection(within)).filter(|part| !part.is_empty());
        parts.reduce(|a, b| VoxelBox { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    pub(crate) fn hull(&self) -> VoxelBox {
        self.hull_within(VoxelBox::cube(IVec3::splat(-VoxelBox::LIMIT), 2 * VoxelBox::LIMIT))
    }

    /// Whether what the bounds share with `within` is one box.
    pub(crate) fn is_box_within(&self, within: VoxelBox) -> bool {
        self.boxes.len() == 1 || self.hull_within(within).is_covered_by(&self.boxes)
    }
}

#[inline(always)]
pub(super) fn voxel_at(point: DVec3) -> IVec3 {
    let truncated = point.as_ivec3();
    truncated - IVec3::from(point.cmplt(truncated.as_dvec3()))
}
