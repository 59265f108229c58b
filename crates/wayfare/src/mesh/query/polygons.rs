//! Polygons as users see them, and those in a box.
//!
//! Sides keep the inside on the left in (x, z), which is clockwise from above. Users get them
//! reversed, so that they wind as a level's walkable triangles do.

use super::Ground;
use crate::area::Mark;
use crate::error::{Error, ErrorKind, Result, finite_point};
use crate::geometry::Bounds;
use crate::handle::{Address, PolygonId};
use crate::math::{Vec2, Vec3Swizzles, edges, previous, turn};
use crate::mesh::nearest::encloses;
use crate::mesh::{NavMesh, Side, square_metres};

/// A convex polygon of a [`NavMesh`].
///
/// ```
/// # use wayfare::{BakeOptions, Level, NavMesh, Profile, Shape};
/// # let mut level = Level::new();
/// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// # let (mesh, _report) = NavMesh::bake(&level, &Profile::walker(0.3, 1.8), &BakeOptions::new())?;
/// for polygon in mesh.polygons() {
///     assert!(polygon.corners().len() >= 3 && polygon.square_metres() > 0.0);
///     for neighbour in polygon.edges().filter_map(|edge| edge.neighbour) {
///         assert_eq!(mesh.polygon(neighbour)?.mark(), polygon.mark());
///     }
/// }
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct GroundPolygon<'a> {
    mesh: &'a NavMesh,
    address: Address,
}

/// A stretch of a polygon's outline, with one neighbour or a wall beyond it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// The corner at which it starts.
    pub from: [f32; 3],
    /// The next corner.
    pub to: [f32; 3],
    /// The polygon that shares it, or `None` at a wall.
    pub neighbour: Option<PolygonId>,
}

impl NavMesh {
    /// Every polygon that is not ignored, in a fixed order. See [`GroundPolygon`] for an example.
    pub fn polygons(&self) -> impl Iterator<Item = GroundPolygon<'_>> {
        self.addresses().map(|address| GroundPolygon { mesh: self, address })
    }

    /// The polygon with this id.
    pub fn polygon(&self, id: PolygonId) -> Result<GroundPolygon<'_>> {
        Ok(GroundPolygon { mesh: self, address: self.address_of(id)? })
    }
}

impl<'a> GroundPolygon<'a> {
    /// Its id.
    pub fn id(&self) -> PolygonId {
        self.mesh.id_of(self.address)
    }

    /// Its area and flags.
    pub fn mark(&self) -> Mark {
        self.mesh.mark_of(self.address)
    }

    /// Its size, seen from above.
    pub fn square_metres(&self) -> f32 {
        square_metres(self.mesh.sides(self.address))
    }

    /// Its corners, counter-clockwise from above. There is one wherever the neighbour changes, so
    /// several may lie in a line.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + use<'a> {
        let origin = self.mesh.origin;
        self.mesh.sides(self.address).iter().rev().map(move |side| origin.point_out(side.point()))
    }

    /// The edge from each corner to the next.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + use<'a> {
        let (mesh, sides) = (self.mesh, self.mesh.sides(self.address));
        (0..sides.len()).rev().map(move |index| {
            let side = &sides[previous(index, sides.len())];
            Edge {
                from: mesh.origin.point_out(sides[index].point()),
                to: mesh.origin.point_out(side.point()),
                neighbour: (!side.beyond.is_none()).then(|| mesh.id_of(side.beyond)),
            }
        })
    }
}

impl std::fmt::Debug for GroundPolygon<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let corners: Vec<_> = self.corners().collect();
        formatter.debug_tuple("GroundPolygon").field(&self.id()).field(&self.mark()).field(&corners).finish()
    }
}

impl Ground<'_> {
    /// Fills `polygons` with those that touch a box seen from above, and whose range of heights
    /// meets the box's. They need not be connected.
    pub fn polygons_in_box(
        &self,
        min: impl Into<[f32; 3]>,
        max: impl Into<[f32; 3]>,
        polygons: &mut Vec<PolygonId>,
    ) -> Result<()> {
        polygons.clear();
        let (min, max) =
            (finite_point("the box's least corner", min)?, finite_point("the box's greatest corner", max)?);
        if min.cmpgt(max).any() {
            let message = format!("the box runs from {min} to {max}; give its least corner first");
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        let bounds = self.mesh.origin.bounds_to_level(Bounds::new(min, max));
        self.mesh.index.visit(&bounds, &mut |slot| {
            let boxes = self.mesh.boxes(slot).iter().enumerate();
            for (index, own) in boxes.filter(|(_, own)| own.touches(&bounds)) {
                // Only the shared part of the two boxes matters, and its numbers cannot overflow.
                let (polygon, shared) = (Address::new(slot, index), own.intersection(bounds));
                if self.mesh.is_usable(polygon, self.filter)
                    && touches_rectangle(self.mesh.sides(polygon), shared.low().xz(), shared.high().xz())
                    && self.mesh.surface(polygon).is_none_or(|surface| surface.reaches(&shared))
                {
                    polygons.push(self.mesh.id_of(polygon));
                }
            }
        });
        Ok(())
    }
}

/// Either a side touches the rectangle, or the polygon holds all of it.
fn touches_rectangle(sides: &[Side], low: Vec2, high: Vec2) -> bool {
    let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
    let touches = |(from, to): (&Side, &Side)| {
        let turns = corners.map(|corner| turn(from.at, to.at, corner));
        (from.at.min(to.at).cmple(high) & from.at.max(to.at).cmpge(low)).all()
            && turns.iter().any(|&turn| turn >= 0.0)
            && turns.iter().any(|&turn| turn <= 0.0)
    };
    edges(sides).any(touches) || encloses(sides, low.as_dvec2())
}
