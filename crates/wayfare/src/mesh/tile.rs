//! A tile of ground as it is baked and stored: convex polygons that know nothing of other tiles.

use super::Leap;
use super::surface::Surface;
use crate::area::Mark;
use crate::geometry::Bounds;
use crate::math::{Compare, IVec2, Lists, Vec3, Vec3Swizzles, edges};

/// What lies beyond a polygon's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    Wall,
    /// Whatever has a seam along the same line, in this tile or another. Otherwise a wall.
    Seam,
    /// This polygon of the same tile, which has the same edge the other way round.
    Polygon(u32),
}

/// A polygon's corner, and the edge from it to the next corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub(crate) point: Vec3,
    pub(crate) beyond: Beyond,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tile {
    /// Its place on the grid of tiles, as (x, z).
    pub(crate) key: IVec2,
    /// Each polygon's corners, with the polygon on their left.
    pub(crate) outlines: Lists<Corner>,
    /// For each polygon, what it is like.
    pub(crate) faces: Vec<Face>,
    pub(crate) surfaces: Vec<Surface>,
    /// Those that were stored with it. A mesh takes them out.
    pub(crate) leaps: Vec<Leap>,
}

/// What a polygon is like, apart from its outline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Face {
    /// Its heights, as an index into the tile's surfaces. Without one, its corners tell them.
    pub(crate) surface: Option<u32>,
    pub(crate) mark: Mark,
    /// Whether it lies inside a closed solid.
    pub(crate) buried: bool,
}

impl Tile {
    /// More corners than any polygon has before its seams are joined.
    pub(crate) const MOST_CORNERS: usize = 1024;

    /// No corner is this many metres from the origin, so squares of distances stay finite.
    pub(crate) const FARTHEST: f32 = 1e12;

    pub(crate) fn surface(&self, polygon: usize) -> Option<&Surface> {
        self.faces[polygon].surface.map(|index| &self.surfaces[index as usize])
    }

    /// The box of a polygon, with all the heights of its surface.
    pub(crate) fn polygon_box(&self, polygon: usize) -> Bounds {
        let corners = Bounds::around(self.outlines.get(polygon).iter().map(|corner| corner.point));
        let heights = self.surface(polygon).map(|surface| surface.range());
        heights.map_or(corners, |(low, high)| {
            corners.union(Bounds::new(corners.low().with_y(low), corners.high().with_y(high)))
        })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around_boxes((0..self.faces.len()).map(|polygon| self.polygon_box(polygon)))
    }

    /// What ids of its polygons carry. It follows from their shapes alone, so it is the same on every
    /// machine and after loading, and differs for a tile of another mesh.
    pub(crate) fn generation(&self) -> u32 {
        let numbers =
            self.outlines.items().iter().flat_map(|corner| corner.point.to_array().map(f32::to_bits));
        numbers.fold(0_u32, |hash, bits| (hash.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b1))
    }

    /// Whether every index is in range, and every polygon is convex but for rounding.
    pub(crate) fn is_sound(&self) -> bool {
        let in_range = |corner: &Corner| !matches!(corner.beyond, Beyond::Polygon(index) if index as usize >= self.faces.len());
        let sound = |outline: &[Corner]| {
            (3..=Self::MOST_CORNERS).contains(&outline.len())
                && outline.iter().all(in_range)
                && is_convex(outline)
        };
        self.surfaces.iter().all(Surface::is_sound)
            && self
                .faces
                .iter()
                .filter_map(|face| face.surface)
                .all(|index| (index as usize) < self.surfaces.len())
            && self.outlines.iter().all(sound)
    }

    pub(crate) fn memory(&self) -> usize {
        let surfaces: usize = self.surfaces.iter().map(Surface::memory).sum();
        size_of::<Self>() + self.outlines.memory() + size_of_val(&self.faces[..]) + surfaces
    }
}

fn is_convex(outline: &[Corner]) -> bool {
    let farthest =
        outline.iter().fold(0.0, |farthest, corner| corner.point.abs().max_element().greater(farthest));
    let rounding = 8.0 * f32::EPSILON * farthest.greater(1.0);
    let sides = edges(outline).map(|(from, to)| (to.point - from.point).xz());
    let mut turns = sides.clone().zip(sides.cycle().skip(1));
    farthest < Tile::FARTHEST
        && turns
            .all(|(first, second)| first.perp_dot(second) >= -rounding * (first.length() + second.length()))
}
