//! Counts what a mesh holds.

use super::{Detail, JoinedTile, Jumps, NavMesh};
use crate::math::distinct;

/// What a [`NavMesh`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshStats {
    /// The cell size that it was baked with, in metres.
    pub cell_size: f32,
    /// The cell height that it was baked with, in metres.
    pub cell_height: f32,
    /// Tiles that hold ground.
    pub tiles: usize,
    /// Convex polygons that queries use.
    pub polygons: usize,
    /// Those that they ignore: see [`Cleanup`](crate::Cleanup).
    pub ignored_polygons: usize,
    /// Pieces that do not connect with each other.
    pub components: usize,
    /// The jumps that were found on it, each way counted by itself.
    pub jumps: usize,
    /// Its size, seen from above.
    pub square_metres: f32,
    /// Bytes in memory.
    pub memory: usize,
}

impl NavMesh {
    /// What it holds.
    pub fn stats(&self) -> MeshStats {
        let tile_memory = |tile: &JoinedTile| {
            let Detail { source, boxes, regions } = &*tile.detail;
            let joined =
                size_of_val(&tile.polygons[..]) + size_of_val(&tile.sides[..]) + size_of_val(&boxes[..]);
            let shaped = if source.parents.is_empty() { 0 } else { source.shaped.memory() };
            size_of::<(JoinedTile, Detail)>() + joined + regions.memory() + source.base.memory() + shaped
        };
        let (polygons, sizes) = (self.addresses().count(), self.districts.square_metres());
        let components = distinct(self.addresses().map(|polygon| self.component(polygon)));
        MeshStats {
            cell_size: self.body.cell,
            cell_height: self.body.cell_height,
            tiles: self.tiles.iter().filter(|tile| !tile.polygons.is_empty()).count(),
            polygons,
            ignored_polygons: self.tiles.iter().map(|tile| tile.polygons.len()).sum::<usize>() - polygons,
            components: components.len(),
            jumps: self.jumps.as_ref().map_or(0, |jumps| jumps.summary().count),
            square_metres: components.iter().map(|&component| sizes[component]).sum(),
            memory: self.tiles.iter().map(tile_memory).sum::<usize>()
                + self.index.memory()
                + self.districts.memory()
                + self.landmarks.memory()
                + self.jumps.as_ref().map_or(0, Jumps::memory),
        }
    }
}

impl std::fmt::Debug for NavMesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("NavMesh").field(&self.stats()).finish()
    }
}
