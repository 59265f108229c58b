//! What is blocked, cube by cube from the octree's root down.
//!
//! Stored tiles mark what is outside the bounds as solid, so a blocked cube counts only as far as it
//! lies in one of the bounds' boxes.

use super::Air;
use crate::error::{Error, ErrorKind, Result, finite_point};
use crate::handle::Address;
use crate::math::{DVec3, IVec3};
use crate::volume::{Space, VoxelBox, octant_offset};

/// What a cube of the octree holds, as far as it lies in the bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Filling {
    Free,
    Blocked,
    Mixed,
}

impl Air<'_> {
    /// Whether a point is in the bounds or on their surface.
    pub fn is_in_bounds(&self, point: impl Into<[f32; 3]>) -> Result<bool> {
        let point = self.volume.to_voxels(self.volume.origin.point_in("the point", point)?);
        Ok(self.volume.space.boxes.iter().any(|&part| overlaps(part, point, point)))
    }

    /// Whether a point is in or on a solid, inside a closed one, or where the filter excludes.
    /// Nothing outside the [bounds](Self::is_in_bounds) is blocked.
    pub fn is_blocked(&self, point: impl Into<[f32; 3]>) -> Result<bool> {
        let point = self.volume.to_voxels(self.volume.origin.point_in("the point", point)?);
        Ok(self.blocks_box(self.volume.chunk_tree.root_cube(), point, point))
    }

    /// Whether any of a box's inside is [blocked](Self::is_blocked). It may rest against a solid.
    pub fn is_box_blocked(&self, min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Result<bool> {
        let (min, max) = (finite_point("the box's min", min)?, finite_point("the box's max", max)?);
        if min.cmpgt(max).any() {
            let message = format!("the box's min is {min}, but it must nowhere be above its max, {max}");
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let [low, high] = [min, max].map(|corner| self.volume.to_voxels(self.volume.origin.to_level(corner)));
        Ok(self.blocks_box(self.volume.chunk_tree.root_cube(), low, high))
    }

    fn blocks_box(&self, cube: VoxelBox, low: DVec3, high: DVec3) -> bool {
        overlaps(cube, low, high)
            && match self.filling(cube, || true) {
                Filling::Free => false,
                Filling::Blocked => self.within_bounds(cube).any(|part| overlaps(part, low, high)),
                Filling::Mixed => (0..8).any(|half| self.blocks_box(half_of(cube, half), low, high)),
            }
    }

    /// Whether open air lies inside a closed solid takes a scan of its tile's cells, so that is asked
    /// only if `may_be_buried` says so.
    #[inline]
    pub(super) fn filling(&self, cube: VoxelBox, may_be_buried: impl FnOnce() -> bool) -> Filling {
        let side = |cube: VoxelBox| cube.max.x - cube.min.x;
        let (slot, branch) = self.volume.chunk_tree.branch_at(cube.min);
        let has = |space: &Space| !space.hull_within(cube).is_empty();
        if has(&self.volume.missing) {
            return if has(&self.volume.space) { Filling::Mixed } else { Filling::Blocked };
        } else if side(branch) < side(cube) {
            return Filling::Mixed;
        }
        let Some(slot) = slot else { return Filling::Blocked };
        let chunk = &self.volume.chunks[slot];
        let is_free = if chunk.is_open {
            self.volume.is_usable(Address::new(slot, 0), self.filter)
        } else {
            match chunk.node_at(cube.min) {
                Some((node, _)) if side(node) < side(cube) => return Filling::Mixed,
                Some((_, mark)) => {
                    self.filter.passes(mark.flags) && (!may_be_buried() || self.is_free(cube.min))
                }
                None if 1 << chunk.tile.octree.cube_at(cube.min).0 < side(cube) => return Filling::Mixed,
                None => false,
            }
        };
        if is_free { Filling::Free } else { Filling::Blocked }
    }

    /// Whether a voxel is in a usable cell.
    pub(super) fn is_free(&self, voxel: IVec3) -> bool {
        self.volume.chunk_tree.chunk_at(voxel).is_some_and(|(slot, _)| {
            let chunk = &self.volume.chunks[slot];
            let cell = (0..chunk.tile.cells.len()).find(|&index| chunk.cell(index).contains(voxel));
            cell.is_some_and(|index| self.volume.is_usable(Address::new(slot, index), self.filter))
        })
    }

    /// What a cube shares with each box of the bounds.
    pub(super) fn within_bounds(&self, cube: VoxelBox) -> impl Iterator<Item = VoxelBox> {
        self.volume
            .bounds
            .boxes
            .iter()
            .map(move |part| part.intersection(cube))
            .filter(|part| !part.is_empty())
    }
}

#[inline]
pub(super) fn half_of(cube: VoxelBox, half: usize) -> VoxelBox {
    let side = (cube.max.x - cube.min.x) / 2;
    VoxelBox::cube(cube.min + octant_offset(half) * side, side)
}

/// Touching counts only along an axis on which the box is flat. Else a point could hide between two solids.
fn overlaps(voxels: VoxelBox, low: DVec3, high: DVec3) -> bool {
    let (min, max) = (voxels.min.as_dvec3(), voxels.max.as_dvec3());
    ((low.cmplt(max) & high.cmpgt(min)) | (low.cmpeq(high) & low.cmple(max) & high.cmpge(min))).all()
}
