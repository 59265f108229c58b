//! Counts what a volume holds, and tells its voxels' size and number.

use std::sync::Arc;

use super::{Chunk, Links, NavVolume, Space, Tile, chunk_tree};
use crate::geometry::Bounds;
use crate::math::IVec3;

/// The voxels of a [`NavVolume`]. They can be known before it is baked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VolumeGrid {
    /// A voxel's side in metres.
    pub voxel_size: f32,
    /// The box round all of the bounds, in which the body's middle stays.
    pub bounds: Bounds,
    /// How many voxels that box has along each axis.
    pub voxels: [u32; 3],
    /// How often the root of the octree is halved down to a voxel.
    pub depth: u32,
}

/// What a [`NavVolume`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VolumeStats {
    /// Its voxels' size and number.
    pub grid: VolumeGrid,
    /// Tiles that hold something solid or marked. Each is one octree.
    pub tiles: usize,
    /// The octrees' inner nodes.
    pub nodes: usize,
    /// The octrees' leaves that are partly solid.
    pub leaves: usize,
    /// Spaces that do not connect with each other.
    pub components: usize,
    /// Bytes in memory.
    pub memory: usize,
}

impl VolumeGrid {
    pub(crate) fn new(voxel_size: f32, space: &Space) -> Self {
        let (hull, corner) =
            (space.hull(), |corner: IVec3| (corner.as_dvec3() * f64::from(voxel_size)).as_vec3());
        let bounds = Bounds::new(corner(hull.min), corner(hull.max));
        Self {
            voxel_size,
            bounds,
            voxels: (hull.max - hull.min).to_array().map(i32::cast_unsigned),
            depth: chunk_tree::root_of(hull).1,
        }
    }
}

impl NavVolume {
    /// What it holds.
    pub fn stats(&self) -> VolumeStats {
        let tiles = || self.chunks.iter().filter(|chunk| !chunk.is_open).map(|chunk| &*chunk.tile);
        let chunk_memory = |chunk: &Chunk| {
            let base = chunk.base.as_ref().filter(|base| !Arc::ptr_eq(base, &chunk.tile));
            size_of::<(Chunk, Links)>()
                + chunk.links.outer.memory()
                + chunk.links.regions.memory()
                + base.map_or(0, |base| base.memory())
        };
        let grid = VolumeGrid::new(self.body.voxel, &self.bounds);
        VolumeStats {
            grid: VolumeGrid { bounds: self.origin.bounds_to_game(grid.bounds), ..grid },
            tiles: tiles().count(),
            nodes: tiles().map(|tile| tile.octree.nodes.len()).sum(),
            leaves: tiles().map(|tile| tile.octree.leaves.len()).sum(),
            components: self.districts.traits().iter().filter(|traits| !traits.buried).count(),
            memory: tiles().map(Tile::memory).sum::<usize>()
                + self.chunks.iter().map(chunk_memory).sum::<usize>()
                + self.chunk_tree.memory()
                + self.districts.memory(),
        }
    }
}

impl std::fmt::Debug for NavVolume {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("NavVolume").field(&self.stats()).finish()
    }
}
