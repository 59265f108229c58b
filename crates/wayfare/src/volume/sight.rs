//! Lines of sight through the octrees.
//!
//! A line moves from one open cube to the next through a face, never through an edge or a corner. So
//! it cannot slip between two solids that touch only there.

use super::{MARGIN, NavVolume, VoxelBox, octant_offset};
use crate::math::{DVec3, IVec3};

#[inline(always)]
fn voxel_at(point: DVec3) -> IVec3 {
    let truncated = point.as_ivec3();
    truncated - IVec3::from(point.cmplt(truncated.as_dvec3()))
}

impl NavVolume {
    /// Whether all that is within the margin of a point is open.
    pub(super) fn is_open_around(&self, point: DVec3) -> bool {
        (0..8).all(|corner| {
            let voxel = voxel_at(point + (octant_offset(corner) * 2 - 1).as_dvec3() * MARGIN);
            let chunk = self.canopy.chunk_at(voxel).filter(|_| self.holds(voxel));
            chunk.is_some_and(|(slot, _)| self.chunks[slot].tile.octree.open_shift(voxel).is_some())
        })
    }

    #[inline(always)]
    fn holds(&self, voxel: IVec3) -> bool {
        (voxel.cmpge(self.bounds.min) & voxel.cmplt(self.bounds.max)).all()
    }

    /// Whether the straight line between two points within the bounds stays in open voxels.
    pub(super) fn sees(&self, from: DVec3, to: DVec3) -> bool {
        let direction = to - from;
        let forward = direction.cmpge(DVec3::ZERO);
        // The share of the line that a voxel takes along each axis. Huge but finite along none.
        let pace = direction.abs().max(DVec3::splat(1e-30)).recip();
        let pace = DVec3::select(forward, pace, -pace);
        let (mut voxel, last) = (voxel_at(from), voxel_at(to));
        let (mut chunk, mut chunk_cube) = (&*self.chunks[0], VoxelBox::default());
        loop {
            if !(voxel.cmpge(chunk_cube.min) & voxel.cmplt(chunk_cube.max)).all() {
                let Some((slot, cube)) = self.canopy.chunk_at(voxel).filter(|_| self.holds(voxel)) else {
                    return false;
                };
                (chunk, chunk_cube) = (&self.chunks[slot], cube);
            }
            let cube = match chunk.tile.octree.open_shift(voxel) {
                _ if chunk.is_open => chunk_cube,
                Some(shift) => {
                    VoxelBox { min: voxel >> shift << shift, max: (voxel >> shift << shift) + (1 << shift) }
                }
                None => return false,
            };
            let exits = (IVec3::select(forward, cube.max, cube.min).as_dvec3() - from) * pace;
            let axis = exits.min_position();
            if exits[axis] >= 1.0 || (last.cmpge(cube.min) & last.cmplt(cube.max)).all() {
                return true;
            }
            // Rounding must neither leave the cube sideways nor go backward.
            let (least, most) =
                (IVec3::select(forward, voxel, cube.min), IVec3::select(forward, cube.max - 1, voxel));
            voxel = voxel_at(from + direction * exits[axis]).max(least).min(most);
            voxel[axis] = if direction[axis] >= 0.0 { cube.max[axis] } else { cube.min[axis] - 1 };
        }
    }
}
