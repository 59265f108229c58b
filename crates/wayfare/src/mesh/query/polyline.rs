//! Follows given points over the ground, ray by ray.
//!
//! Each ray starts in the polygon where the one before ended, so a walk keeps to its storey.

use super::boundary::SideAddress;
use super::{Ground, is_same_place};
use crate::handle::{Address, PolygonId};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::mesh::Spot;
use crate::path::{Crossing, Path};
use crate::search::Prices;

impl Ground<'_> {
    /// The ground straight under or over a point. `polygon` is tried first, and may be stale.
    pub(crate) fn spot_under(&self, point: Vec3, polygon: Option<PolygonId>) -> Option<Spot> {
        let polygon = polygon.and_then(|polygon| self.mesh.address_of(polygon).ok());
        let spot = point.is_finite().then(|| self.plumb().look_up(point, polygon, 0.0))??;
        Some(Spot { point: point.with_y(spot.point.y), ..spot })
    }

    /// Walks straight to a place seen from above. The error is where a wall stops it.
    pub(crate) fn walk(&self, from: Spot, to: Vec2) -> Result<Spot, Vec3> {
        self.walk_through(from, to, |_, _| {})
    }

    /// Whether a spot under or over a point is on that point's own storey.
    pub(crate) fn is_storey_of(&self, spot: Spot, point: Vec3) -> bool {
        // Storeys are a body's height apart, and the polygons at one vertex up to a step.
        let tolerance =
            (self.mesh.body.height / 2.0).greater(self.mesh.body.step + self.mesh.body.cell_height);
        let is_near = |other: Vec3| (other.y - spot.point.y).abs() <= tolerance;
        is_near(point) || self.spot_under(point, None).is_some_and(|own| is_near(own.point))
    }

    /// Gives an empty path the points, polygons and stretches of a walk from `start` through further
    /// places, whose heights are ignored. It is `None`, and the path of no use, if a wall is in the way.
    pub(crate) fn write_walk(&self, start: Spot, places: &[Vec3], speed: f32, path: &mut Path) -> Option<()> {
        path.points.push(start.point.into());
        path.corridor.push(Crossing { polygon: self.mesh.id_of(start.polygon), entry: 0, segment: 0 });
        let mut at = start;
        for (segment, place) in (0..).zip(places) {
            let enter = |way, onward| {
                self.entries(way, onward, |SideAddress { polygon, index }| {
                    path.corridor.push(Crossing {
                        polygon: self.mesh.id_of(polygon),
                        entry: index as u16,
                        segment,
                    });
                });
            };
            at = self.walk_through(at, place.xz(), enter).ok()?;
            path.points.push(at.point.into());
        }
        let mut prices = Prices::default();
        prices.set(self.mesh.marks(), self.filter);
        self.mesh.cut_into_stretches(path, speed, &prices, &mut Vec::new());
        Some(())
    }

    fn walk_through(
        &self,
        from: Spot,
        to: Vec2,
        enter: impl FnMut(SideAddress, Address),
    ) -> Result<Spot, Vec3> {
        let end = self.cast_through(from.polygon, from.point.xz(), to, enter);
        let reached = self.mesh.lift(end.polygon, end.at);
        if end.wall.is_some() && !is_same_place(end.at, to) {
            return Err(reached);
        }
        Ok(Spot { polygon: end.polygon, point: Vec3::new(to.x, reached.y, to.y) })
    }

    /// Visits the side by which each polygon is entered, on the way over a side or round a corner to `onward`.
    fn entries(&self, way: SideAddress, onward: Address, mut visit: impl FnMut(SideAddress)) {
        let side = &self.mesh.sides(way.polygon)[way.index];
        if side.beyond == onward {
            return visit(SideAddress { polygon: onward, index: side.twin.into() });
        }
        let (mut is_forward, mut arrived) = (false, false);
        self.wall_leaving(way, |corner| is_forward |= corner.polygon == onward);
        let mut until_there = |entry: SideAddress| {
            if !arrived {
                visit(entry);
            }
            arrived |= entry.polygon == onward;
        };
        if is_forward {
            self.wall_leaving(way, |corner| until_there(self.side_before(corner)));
        } else {
            self.wall_arriving(way, until_there);
        }
    }
}
