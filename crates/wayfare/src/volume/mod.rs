//! The air: sparse voxel octrees, and the queries on them.
//!
//! Solids are already grown by the body, so a flier is a point that may be anywhere in an open voxel.
//! Only tiles with something in them are stored. The rest of the bounds is open, and is covered by
//! the largest cubes that fit. Queries work in voxels, in `f64`.

mod chunk_tree;
mod inspect;
mod join;
mod nearest;
mod octree;
mod query;
mod raster;
mod search;
mod sight;
mod space;
mod stats;
mod tile;
mod update;

use std::sync::Arc;

use chunk_tree::ChunkTree;
#[cfg(feature = "bake")]
pub(crate) use chunk_tree::ragged_tiles;
pub(crate) use inspect::AirCube;
pub(crate) use octree::{Cube, FIRST_MIXED, LEAF, OPEN, Octree, SOLID, TILE, octant_offset};
pub use query::{Air, AirSampler};
#[cfg(feature = "bake")]
pub(crate) use raster::{Paints, voxels_of};
pub(crate) use raster::{Rules, Voxels};
pub(crate) use search::{AirFrontier, AirSearch, AirView};
pub(crate) use space::{Space, VoxelBox};
pub use stats::{VolumeGrid, VolumeStats};
pub(crate) use tile::{Cell, Paint, Tile};
#[cfg(feature = "bake")]
pub(crate) use update::Base;

use crate::area::Mark;
use crate::geometry::{Bounds, Layout, Origin, Triangles};
use crate::handle::Address;
use crate::math::{DVec3, IVec3, Lists, Numbers, Pages, Vec3};
use crate::profile::AirBody;
use crate::search::{Districts, Regions};

/// Points are kept this share of a voxel inside open space, so that rounding cannot put them out of it.
const MARGIN: f64 = 1.0 / 256.0;

/// Where one body can fly. A clone is a cheap snapshot that can go to another thread.
///
/// ```
/// use wayfare::{BakeOptions, Level, NavVolume, Profile, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let (volume, _report) = NavVolume::bake(&level, &Profile::flier(0.5), &BakeOptions::new())?;
/// assert_eq!(volume.nearest_point([5.0, 3.0, 5.0])?, Some([5.0, 3.0, 5.0]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct NavVolume {
    pub(crate) body: AirBody,
    pub(crate) origin: Origin,
    /// What it has been brought up to date with.
    pub(crate) layout: Layout,
    /// Shared by all that changes have made of one volume.
    lineage: Arc<()>,
    /// Where navigation ends, and the parts of that which are loaded and which are not.
    pub(crate) bounds: Arc<Space>,
    space: Arc<Space>,
    missing: Arc<Space>,
    /// The level's triangles, which tell the two sides of a wall apart.
    geometry: Option<Arc<Triangles>>,
    chunk_tree: Arc<ChunkTree>,
    chunks: Pages<Chunk>,
    districts: Districts,
    /// The numbers of all cells are below this.
    cell_count: usize,
}

/// A tile, or a cube of open space, with its links to the chunks round it.
#[derive(Clone)]
struct Chunk {
    tile: Arc<Tile>,
    /// The tile as it was baked, without props. None where that was open space.
    base: Option<Arc<Tile>>,
    is_open: bool,
    /// A cell's corner lies at `origin + corner * unit`.
    origin: IVec3,
    unit: IVec3,
    numbers: Numbers,
    links: Arc<Links>,
}

#[derive(Clone, Default)]
struct Links {
    /// For each cell, its neighbours in other chunks.
    outer: Lists<Address>,
    regions: Regions,
}

impl Default for Chunk {
    /// Open space of no size, as in a slot that is free.
    fn default() -> Self {
        let (tile, base, origin, unit, numbers, links) = Default::default();
        Self { tile, base, is_open: true, origin, unit, numbers, links }
    }
}

/// A point in open space, in voxels.
#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    cell: Address,
    point: DVec3,
}

impl Chunk {
    fn space(&self) -> VoxelBox {
        VoxelBox {
            min: self.origin,
            max: self.origin + if self.is_open { self.unit } else { IVec3::splat(TILE) },
        }
    }

    #[inline(always)]
    fn cell(&self, index: usize) -> VoxelBox {
        let Cell { min, max } = self.tile.cells[index];
        let place = |corner: [u8; 3]| self.origin + IVec3::from(corner.map(i32::from)) * self.unit;
        VoxelBox { min: place(min), max: place(max) }
    }
}

impl NavVolume {
    /// The tiles that are loaded, as they were baked, in an order that follows from their keys.
    pub(crate) fn base_tiles(&self) -> Vec<&Tile> {
        let mut tiles = Vec::new();
        self.chunk_tree
            .visit(self.chunk_tree.root_cube(), &mut |slot| tiles.extend(self.chunks[slot].base.as_deref()));
        tiles
    }

    /// A volume that is loaded in part counts as having some.
    #[cfg(feature = "bake")]
    pub(crate) fn has_room(&self) -> bool {
        !self.missing.boxes.is_empty() || self.districts.traits().iter().any(|traits| !traits.buried)
    }

    /// Lets go of the level's triangles.
    pub(crate) fn forget_triangles(&mut self) {
        self.geometry = None;
    }

    pub(crate) fn has_geometry(&self) -> bool {
        self.geometry.is_some()
    }

    /// Takes another's place, and stays kin to its own snapshots.
    #[cfg(feature = "bake")]
    pub(crate) fn become_like(&mut self, other: Self) {
        *self = Self { lineage: self.lineage.clone(), ..other };
    }

    /// The boxes in which a flier may find things otherwise than in another volume.
    pub(crate) fn changed_since(&self, before: &Self) -> Vec<Bounds> {
        if !self.is_kin(before) || !Arc::ptr_eq(&self.space, &before.space) {
            return vec![Bounds::new(Vec3::MIN, Vec3::MAX)];
        }
        let is_same = |old: &Chunk, new: &Chunk| {
            old.space() == new.space() && (Arc::ptr_eq(&old.tile, &new.tile) || (old.is_open && new.is_open))
        };
        let pairs = self
            .chunks
            .unshared(&before.chunks)
            .map(|slot| [before, self].map(|volume| volume.chunks.get(slot)));
        let changed = pairs.filter(|[old, new]| !old.zip(*new).is_some_and(|(old, new)| is_same(old, new)));
        let spaces = changed.flatten().flatten().filter(|chunk| !chunk.is_open).map(Chunk::space);
        spaces
            .map(|space| {
                Bounds::around([space.min - 1, space.max + 1].map(|corner| self.to_metres(corner.as_dvec3())))
            })
            .collect()
    }

    /// Whether the two come from one volume by changes.
    pub(crate) fn is_kin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lineage, &other.lineage)
    }

    #[inline(always)]
    fn cell(&self, cell: Address) -> VoxelBox {
        self.chunks[cell.tile as usize].cell(cell.index as usize)
    }

    #[inline(always)]
    fn mark_of(&self, cell: Address) -> Mark {
        self.chunks[cell.tile as usize].tile.mark_of(cell.index as usize)
    }

    #[inline(always)]
    fn region(&self, cell: Address) -> Address {
        Address { index: self.chunks[cell.tile as usize].tile.regions[cell.index as usize].into(), ..cell }
    }

    /// Visits each cell that shares a voxel with `space`, in a fixed order.
    #[inline]
    fn visit_cells(&self, space: VoxelBox, mut visitor: impl FnMut(Address, VoxelBox)) {
        self.chunk_tree.visit(space, &mut |slot| {
            let chunk = &self.chunks[slot];
            let cells =
                (0..chunk.tile.cells.len()).map(|index| (Address::new(slot, index), chunk.cell(index)));
            cells
                .filter(|(_, cell)| !cell.intersection(space).is_empty())
                .for_each(|(address, cell)| visitor(address, cell));
        });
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
