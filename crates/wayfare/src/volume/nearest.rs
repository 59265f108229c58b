//! The nearest open point in the air.

use super::{MARGIN, NavVolume, Spot, VoxelBox};
use crate::error::{Result, finite_point};
use crate::handle::Address;
use crate::math::{Compare, DVec3, Vec3};

/// Why a point has no place in the air.
#[derive(Clone, Copy, Debug)]
pub(super) enum Misplaced {
    Outside,
    Blocked,
}

impl NavVolume {
    /// The nearest point where the body fits, if there is one within its own size and two voxels.
    pub fn nearest_point(&self, point: impl Into<[f32; 3]>) -> Result<Option<[f32; 3]>> {
        let point = finite_point("the point", point)?;
        Ok(self.nearest_spot(point).ok().map(|spot| self.to_metres(spot.point).into()))
    }

    pub(super) fn nearest_spot(&self, point: Vec3) -> std::result::Result<Spot, Misplaced> {
        let point = self.to_voxels(point);
        // Enough to free a body whose middle lies on a wall, or in the corner of a room.
        let body = self.body.radius.greater(self.body.upright_height / 2.0) / self.body.voxel;
        let reach = 1.75 * (f64::from(body) + 1.5);
        let inside = self.bounds.nearest(point);
        if inside.distance(point) > reach {
            return Err(Misplaced::Outside);
        }
        let is_free = |component: u32| !self.buried[component as usize];
        let found =
            self.nearest_within(point, 0.0, is_free).or_else(|| self.nearest_within(point, reach, is_free));
        found.ok_or(if inside.distance(point) > 1.0 { Misplaced::Outside } else { Misplaced::Blocked })
    }

    /// The nearest point to `goal` that is connected with `start`.
    pub(super) fn nearest_reachable(&self, goal: Vec3, start: Spot) -> Spot {
        let (goal, component) = (self.to_voxels(goal), self.component(start.cell));
        let farthest = start.point.distance(goal);
        let reaches = std::iter::successors(Some(8.0), |&reach| (reach < farthest).then_some(4.0 * reach));
        reaches
            .filter_map(|reach| self.nearest_within(goal, reach, |other| other == component))
            .next()
            .unwrap_or(start)
    }

    /// The nearest point of the components that are `wanted`.
    fn nearest_within(&self, point: DVec3, reach: f64, wanted: impl Fn(u32) -> bool) -> Option<Spot> {
        let limit = DVec3::splat(VoxelBox::LIMIT.into());
        let corner = |point: DVec3| point.clamp(-limit, limit).floor().as_ivec3();
        let space = VoxelBox { min: corner(point - reach), max: corner(point + reach) + 1 };
        let mut best = (reach + 1.0, None);
        self.canopy.visit(space, &mut |slot| {
            let chunk = &self.chunks[slot];
            for index in 0..chunk.tile.cells.len() {
                let cell = chunk.cell(index);
                if cell.intersection(space).is_empty() || !wanted(self.component(Address::new(slot, index))) {
                    continue;
                }
                let nearest = cell.nearest(point);
                // A body that clips a thin floor stands on it, though the voxels under it may be nearer.
                let distance =
                    nearest.distance(point) + if nearest.y < point.y - 2.0 * MARGIN { 1.0 } else { 0.0 };
                if distance < best.0 {
                    best = (distance, Some(Spot { cell: Address::new(slot, index), point: nearest }));
                }
            }
        });
        // A point on the face between two open voxels is as good as any, and stays where it is.
        let stays = |spot: &Spot| reach == 0.0 && self.is_open_around(point) && spot.point != point;
        best.1.map(|spot| if stays(&spot) { Spot { point, ..spot } } else { spot })
    }
}
