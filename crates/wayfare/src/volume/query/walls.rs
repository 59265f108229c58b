//! The nearest blocked point, exact against the blocked voxels.
//!
//! The octree is descended near half first, and a cube that is farther than the best so far is left alone.

use super::Air;
use super::blocked::{Filling, half_of};
use crate::error::Result;
use crate::math::{Compare, DVec3};
use crate::mesh::{Clearance, QueryScratch, WallPoint, check_radius};
use crate::volume::VoxelBox;

/// The best so far, in voxels.
struct Nearest {
    distance: f64,
    point: Option<DVec3>,
}

impl Air<'_> {
    /// The nearest [blocked](Self::is_blocked) point within a radius, or `None` if the start has no free air
    /// within the extents. The bounds are no wall.
    ///
    /// Solids are already grown by the body, so this is room to spare.
    pub fn nearest_wall(
        &self,
        from: impl Into<[f32; 3]>,
        radius: f32,
        _scratch: &mut QueryScratch,
    ) -> Result<Option<Clearance>> {
        check_radius(radius)?;
        let (volume, voxel) = (self.volume, f64::from(self.volume.body.voxel));
        Ok(self.look_up(volume.origin.point_in("the start", from)?).map(|start| {
            let mut nearest = Nearest { distance: f64::from(radius) / voxel, point: None };
            self.close_in(start.point, volume.chunk_tree.root_cube(), &mut nearest);
            let Some(point) = nearest.point else { return Clearance { distance: radius, wall: None } };
            let normal = (start.point - point).normalize_or(DVec3::Y);
            Clearance {
                distance: ((nearest.distance * voxel) as f32).lesser(radius),
                wall: Some(WallPoint::facing(volume.origin.to_game(volume.to_metres(point)), normal)),
            }
        }))
    }

    fn close_in(&self, center: DVec3, cube: VoxelBox, nearest: &mut Nearest) {
        let foot_on = |part: VoxelBox| center.max(part.min.as_dvec3()).min(part.max.as_dvec3());
        if foot_on(cube).distance(center) > nearest.distance {
            return;
        }
        match self.filling(cube, || true) {
            Filling::Free => {}
            Filling::Blocked => {
                for foot in self.within_bounds(cube).map(foot_on) {
                    if foot.distance(center) <= nearest.distance {
                        *nearest = Nearest { distance: foot.distance(center), point: Some(foot) };
                    }
                }
            }
            Filling::Mixed => {
                let first = center.cmpge(half_of(cube, 0).max.as_dvec3()).bitmask() as usize;
                (0..8).for_each(|half| self.close_in(center, half_of(cube, half ^ first), nearest));
            }
        }
    }
}
