//! The polygons that can be reached without leaving a circle.
//!
//! Polygons and circles are convex, so crossing only the sides that touch the circle finds just those.
//! Time and memory follow what is visited, not the size of the mesh.

use rustc_hash::FxHashSet;

use super::sample::TrianglePool;
use super::walls::Piece;
use super::{Ground, GroundPoint, GroundStart, check_radius, slack};
use crate::error::Result;
use crate::handle::{Address, PolygonId};
use crate::math::{Vec2, Vec3Swizzles, edges};
use crate::mesh::nearest::foot_on;
use crate::mesh::{Side, Spot};
use crate::search::DistrictWalk;
use crate::search::OpenList;

/// The scratch memory of the queries that look around, on the [`Ground`] or in the [`Air`](crate::Air).
/// Once it has grown, they allocate nothing. It keeps no answers, so one serves any data and filter.
#[derive(Clone, Debug, Default)]
pub struct QueryScratch {
    pub(crate) visited: Visited,
    /// Indices into `waiting`, nearest first.
    pub(super) open: OpenList,
    pub(super) waiting: Vec<Address>,
    pub(super) pieces: Vec<Piece>,
    pub(super) pool: TrianglePool,
    /// In the air, the running total of the visited cells' sizes.
    pub(crate) totals: Vec<f64>,
    pub(crate) districts: DistrictWalk,
}

impl QueryScratch {
    /// Scratch that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }
}

/// A set of polygons, or of cells in the air, that keeps their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Visited {
    pub(crate) polygons: Vec<Address>,
    /// Those after the first `SCANNED`.
    later: FxHashSet<Address>,
}

impl Visited {
    /// Most floods stay below this, where a scan is quicker than hashing and there is no table to clear.
    const SCANNED: usize = 24;

    pub(crate) fn clear(&mut self) {
        self.polygons.clear();
        self.later.clear();
    }

    /// Returns whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, polygon: Address) -> bool {
        let count = self.polygons.len();
        let is_new = !self.polygons[..count.min(Self::SCANNED)].contains(&polygon)
            && (count < Self::SCANNED || self.later.insert(polygon));
        if is_new {
            self.polygons.push(polygon);
        }
        is_new
    }
}

/// A circle seen from above, with ground in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
    /// A usable spot in it, from which floods start.
    pub(crate) start: Spot,
}

impl Circle {
    pub(super) fn holds(&self, point: Vec2) -> bool {
        point.as_dvec2().distance(self.center.as_dvec2()) <= f64::from(self.radius)
    }

    #[inline]
    fn touches(&self, from: &Side, to: &Side) -> bool {
        let (center, radius) = (self.center.as_dvec2(), f64::from(self.radius));
        foot_on((from.at, to.at), center).0.distance_squared(center) <= radius * radius
    }
}

impl Ground<'_> {
    /// Fills `polygons` with those that can be reached from `center` without leaving the circle.
    ///
    /// Returns the ground nearest to the centre, or `None` if the circle holds none within the extents.
    pub fn polygons_in_circle(
        &self,
        center: impl Into<GroundStart>,
        radius: f32,
        scratch: &mut QueryScratch,
        polygons: &mut Vec<PolygonId>,
    ) -> Result<Option<GroundPoint>> {
        polygons.clear();
        Ok(self.circle(center.into(), radius)?.map(|circle| {
            self.flood(&circle, &mut scratch.visited, |_, _| {});
            polygons.extend(scratch.visited.polygons.iter().map(|&polygon| self.mesh.id_of(polygon)));
            self.mesh.ground_point(circle.start)
        }))
    }

    /// The circle stays round the caller's point, so that what is found is truly within the radius.
    pub(super) fn circle(&self, center: GroundStart, radius: f32) -> Result<Option<Circle>> {
        check_radius(radius)?;
        let start = self.locate("the centre", center)?;
        let reach = radius + self.mesh.origin.rounding(center.point);
        let center = self.mesh.origin.to_level(center.point.into()).xz();
        let is_inside = |start: &Spot| start.point.xz().distance(center) <= reach + slack(start.point.xz());
        Ok(start.filter(is_inside).map(|start| Circle { center, radius, start }))
    }

    /// Leaves the polygons in `visited`, and visits each of their walls that touches the circle.
    pub(super) fn flood(
        &self,
        circle: &Circle,
        visited: &mut Visited,
        mut visit_wall: impl FnMut(&Side, &Side),
    ) {
        visited.clear();
        visited.insert(circle.start.polygon);
        let mut done = 0;
        while let Some(&polygon) = visited.polygons.get(done) {
            done += 1;
            for (from, to) in edges(self.mesh.sides(polygon)).filter(|(from, to)| circle.touches(from, to)) {
                if self.is_open(from) {
                    visited.insert(from.beyond);
                } else {
                    visit_wall(from, to);
                }
            }
        }
    }
}
