//! The nearest open point in the air, on the asker's own side of any wall.

use super::{NavVolume, Spot, VoxelBox};
use crate::area::Filter;
use crate::error::Result;
use crate::geometry::Bounds;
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
        let point = self.origin.point_in("the point", point)?;
        Ok(self.nearest_open(point, &Filter::new()).map(|nearest| self.origin.point_out(nearest)))
    }

    /// The same in the level's metres, under a filter.
    pub(crate) fn nearest_open(&self, point: Vec3, filter: &Filter) -> Option<Vec3> {
        self.nearest_spot(self.to_voxels(point), None, filter).ok().map(|spot| self.to_metres(spot.point))
    }

    /// Whether a query may be in a cell: it is not inside a closed solid, and the filter passes it.
    #[inline]
    pub(super) fn is_usable(&self, cell: Address, filter: &Filter) -> bool {
        !self.districts.traits()[self.districts.component(self.region(cell))].buried
            && filter.passes(self.mark_of(cell).flags)
    }

    /// `point` is in voxels, and `reach` in metres.
    pub(super) fn nearest_spot(
        &self,
        point: DVec3,
        reach: Option<f32>,
        filter: &Filter,
    ) -> std::result::Result<Spot, Misplaced> {
        // Enough to free a body whose middle lies on a wall, or in the corner of a room.
        let reach = reach.unwrap_or(1.75 * (self.body.size() + 1.5 * self.body.voxel));
        let reach = f64::from(reach) / f64::from(self.body.voxel);
        let outside = self
            .space
            .boxes
            .iter()
            .map(|part| part.nearest(point).distance(point))
            .fold(f64::INFINITY, f64::lesser);
        if outside > reach + 1.0 {
            return Err(Misplaced::Outside);
        }
        let usable = |cell| self.is_usable(cell, filter);
        if let Some(spot) = self.nearest_within(point, 0.0, usable, |_| true) {
            // A point on the face between two open voxels is as good as any, and stays where it is.
            let stays = spot.point == point || self.is_open_around(point, self.mark_of(spot.cell));
            return Ok(if stays { Spot { point, ..spot } } else { spot });
        }
        let found =
            self.nearest_within(point, reach, usable, |other| !self.has_wall_between(point, other, true));
        // A point a little inside a solid may leave it, through the back of its faces.
        let found = found.or_else(|| {
            self.nearest_within(point, reach, usable, |other| !self.has_wall_between(point, other, false))
        });
        found.ok_or(if outside > 1.0 { Misplaced::Outside } else { Misplaced::Blocked })
    }

    /// The nearest point to `goal` of the cells that are `reachable`. `start` is in one of them.
    pub(super) fn nearest_reachable(
        &self,
        goal: DVec3,
        start: Spot,
        reachable: impl Fn(Address) -> bool,
    ) -> Spot {
        let farthest = start.point.distance(goal);
        let mut reaches =
            std::iter::successors(Some(8.0), |&reach| (reach < farthest).then_some(4.0 * reach));
        reaches.find_map(|reach| self.nearest_within(goal, reach, &reachable, |_| true)).unwrap_or(start)
    }

    /// The nearest of the wanted cells' nearest points that is `acceptable`.
    fn nearest_within(
        &self,
        point: DVec3,
        reach: f64,
        wanted: impl Fn(Address) -> bool,
        acceptable: impl Fn(DVec3) -> bool,
    ) -> Option<Spot> {
        let mut best = (reach + 0.02, None);
        self.visit_cells(VoxelBox::around(point - reach, point + reach), |cell, space| {
            let nearest = space.nearest(point);
            if nearest.distance(point) < best.0 && wanted(cell) && acceptable(nearest) {
                best = (nearest.distance(point), Some(Spot { cell, point: nearest }));
            }
        });
        best.1
    }

    /// Whether one of the level's triangles lies between two points. A point that is on a triangle
    /// is in front of it. Voxels cannot tell, as a body that clips a wall is in the wall's own voxel.
    fn has_wall_between(&self, from: DVec3, to: DVec3, backs_count: bool) -> bool {
        let Some(geometry) = &self.geometry else {
            // Then at least a body that clips a floor is taken to stand on it.
            return backs_count && to.y < from.y - 0.5;
        };
        let [start, end] = [from, to].map(|point| point * f64::from(self.body.voxel));
        let on_it = f64::from(self.body.voxel) / 256.0;
        let around = Bounds::around([start.as_vec3(), end.as_vec3()]).grown(Vec3::splat(2.0 * on_it as f32));
        let parts = |corners: [Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3() - start);
            let (normal, along) = ((b - a).cross(c - a).normalize_or_zero(), end - start);
            let turns = DVec3::new(a.cross(b).dot(along), b.cross(c).dot(along), c.cross(a).dot(along));
            let slack = 1e-9 * turns.abs().max_element();
            let starts_in_front = a.dot(normal) < on_it;
            (starts_in_front || backs_count)
                && starts_in_front != ((along - a).dot(normal) > 0.0)
                && (turns.min_element() >= -slack || turns.max_element() <= slack)
        };
        let mut found = false;
        self.chunk_tree.visit(VoxelBox::around(from.min(to), from.max(to)), &mut |slot| {
            let tile = &self.chunks[slot].tile;
            let numbers = tile
                .triangles
                .iter()
                .map(|&number| number as usize)
                .filter(|&number| number < geometry.indices.len());
            let mut triangles =
                numbers.map(|number| geometry.corners(number)).chain(tile.added_triangles.iter().copied());
            found =
                found || triangles.any(|corners| Bounds::around(corners).touches(&around) && parts(corners));
        });
        found
    }
}
