//! The air: sparse voxel octrees, and the queries on them.
//!
//! Solids are already grown by the body, so a flier is a point that may be anywhere in an open voxel.
//! Only tiles with something in them are stored. The rest of the bounds is open, and is covered by
//! the largest cubes that fit. Queries work in voxels, in `f64`.

mod canopy;
mod cells;
mod join;
mod nearest;
mod octree;
mod sight;
mod tighten;
mod tile;

use std::sync::Arc;

use canopy::Canopy;
pub(crate) use cells::AirSearch;
pub(crate) use octree::{Cube, FIRST_MIXED, LEAF, OPEN, Octree, SOLID, TILE, octant_offset};
pub(crate) use tile::{Cell, Tile};

use crate::geometry::Bounds;
use crate::handle::Address;
use crate::math::{DVec3, IVec3, Lists, Vec3};
use crate::profile::AirBody;

/// Points are kept this share of a voxel inside open space, so that rounding cannot put them out of it.
const MARGIN: f64 = 1.0 / 256.0;

/// Where one body can fly. A clone is a cheap snapshot that can go to another thread.
///
/// ```
/// use wayfare::{BakeOptions, Level, NavVolume, Profile, Shape};
///
/// let mut level = Level::new();
/// level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let (volume, _report) = NavVolume::bake(&level, &Profile::flier(0.5), &BakeOptions::new())?;
/// assert_eq!(volume.nearest_point([5.0, 3.0, 5.0])?, Some([5.0, 3.0, 5.0]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct NavVolume {
    pub(crate) body: AirBody,
    /// Where navigation ends.
    pub(crate) bounds: VoxelBox,
    canopy: Arc<Canopy>,
    chunks: Arc<[Arc<Chunk>]>,
    /// For each region of each chunk, the number of all that is connected with it.
    components: Arc<[u32]>,
    /// For each component, whether it lies inside a closed solid and so counts as blocked.
    buried: Arc<[bool]>,
    cell_count: usize,
}

/// What a [`NavVolume`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VolumeStats {
    /// The voxel size that it was baked with, in metres.
    pub voxel_size: f32,
    /// Where navigation ends.
    pub bounds: Bounds,
    /// Tiles that hold something solid. Each is one octree.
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

/// A box of voxels. `max` is just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct VoxelBox {
    pub(crate) min: IVec3,
    pub(crate) max: IVec3,
}

/// A tile, or a cube of open space, with its links to the chunks round it.
struct Chunk {
    tile: Arc<Tile>,
    is_open: bool,
    /// A cell's corner lies at `origin + corner * unit`.
    origin: IVec3,
    unit: IVec3,
    /// For each cell, its neighbours in other chunks.
    outer: Lists<Address>,
    /// Where its cells begin in the numbering of all cells, and its regions in [`NavVolume::components`].
    first_cell: u32,
    first_region: u32,
}

/// A point in open space, in voxels.
#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    cell: Address,
    point: DVec3,
}

impl VoxelBox {
    /// Coordinates stay below this, so that sums and differences of them fit an `i32`.
    pub(crate) const LIMIT: i32 = 1 << 24;

    #[inline(always)]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    /// Its nearest point to `point`, kept [`MARGIN`] inside along every axis on which it has depth.
    #[inline(always)]
    fn nearest(self, point: DVec3) -> DVec3 {
        let margin = (self.max - self.min).min(IVec3::ONE).as_dvec3() * MARGIN;
        point.max(self.min.as_dvec3() + margin).min(self.max.as_dvec3() - margin)
    }
}

impl Chunk {
    #[inline(always)]
    fn cell(&self, index: usize) -> VoxelBox {
        let Cell { min, max } = self.tile.cells[index];
        let place = |corner: [u8; 3]| self.origin + IVec3::from(corner.map(i32::from)) * self.unit;
        VoxelBox { min: place(min), max: place(max) }
    }
}

impl NavVolume {
    /// What it holds.
    pub fn stats(&self) -> VolumeStats {
        let chunk_memory = |chunk: &Arc<Chunk>| size_of::<Chunk>() + chunk.outer.memory();
        let corner = |corner: IVec3| (corner.as_dvec3() * f64::from(self.body.voxel)).as_vec3();
        VolumeStats {
            voxel_size: self.body.voxel,
            bounds: Bounds::new(corner(self.bounds.min), corner(self.bounds.max)),
            tiles: self.source_tiles().count(),
            nodes: self.source_tiles().map(|tile| tile.octree.nodes.len()).sum(),
            leaves: self.source_tiles().map(|tile| tile.octree.leaves.len()).sum(),
            components: self.buried.iter().filter(|&&buried| !buried).count(),
            memory: self.source_tiles().map(Tile::memory).sum::<usize>()
                + self.chunks.iter().map(chunk_memory).sum::<usize>()
                + self.canopy.memory()
                + size_of_val(&self.components[..]),
        }
    }

    pub(crate) fn source_tiles(&self) -> impl Iterator<Item = &Tile> {
        self.chunks.iter().filter(|chunk| !chunk.is_open).map(|chunk| &*chunk.tile)
    }

    pub(crate) fn has_room(&self) -> bool {
        self.buried.contains(&false)
    }

    fn component(&self, cell: Address) -> u32 {
        let chunk = &self.chunks[cell.tile as usize];
        self.components[chunk.first_region as usize + usize::from(chunk.tile.regions[cell.index as usize])]
    }

    /// From a character's position in metres to its middle in voxels.
    fn to_voxels(&self, point: Vec3) -> DVec3 {
        (point.as_dvec3() + self.feet_to_middle()) / f64::from(self.body.voxel)
    }

    fn to_metres(&self, point: DVec3) -> Vec3 {
        (point * f64::from(self.body.voxel) - self.feet_to_middle()).as_vec3()
    }

    fn feet_to_middle(&self) -> DVec3 {
        DVec3::new(0.0, f64::from(self.body.upright_height) / 2.0, 0.0)
    }
}

impl std::fmt::Debug for NavVolume {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("NavVolume").field(&self.stats()).finish()
    }
}
