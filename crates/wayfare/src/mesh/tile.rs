//! A tile of ground as it is baked and stored: convex polygons that know nothing of other tiles.

use super::surface::Surface;
use crate::math::{Compare, IVec2, Lists, Vec3, Vec3Swizzles};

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
}

/// What a polygon is like, apart from its outline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Face {
    /// Its heights, as an index into the tile's surfaces. Without one, its corners tell them.
    pub(crate) surface: Option<u32>,
}

impl Tile {
    /// More corners than any polygon has before its seams are joined.
    pub(crate) const MOST_CORNERS: usize = 1024;

    /// No corner is this many metres from the origin, so squares of distances stay finite.
    pub(crate) const FARTHEST: f32 = 1e12;

    pub(crate) fn surface(&self, polygon: usize) -> Option<&Surface> {
        self.faces[polygon].surface.map(|index| &self.surfaces[index as usize])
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

/// Each item of a closed loop with the one after it.
#[inline]
pub(crate) fn edges<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> + Clone {
    (0..ring.len()).map(|index| (&ring[index], &ring[if index + 1 == ring.len() { 0 } else { index + 1 }]))
}
