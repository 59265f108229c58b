//! Joins tiles and the open space between them into a volume, and labels its components.

use std::sync::Arc;

use super::canopy::{Canopy, Content};
use super::octree::TILE;
use super::{Chunk, NavVolume, Space, Tile, VoxelBox};
use crate::geometry::Triangles;
use crate::handle::Address;
use crate::math::{IVec3, Lists, Vec3};
use crate::profile::AirBody;
use crate::search::Districts;
use crate::work::Workers;

impl NavVolume {
    /// The tiles must have distinct keys, and touch the bounds.
    pub(crate) fn from_tiles(
        body: AirBody,
        space: Space,
        tiles: Vec<Tile>,
        geometry: Option<Arc<Triangles>>,
        workers: &Workers,
    ) -> Self {
        let (canopy, contents) = Canopy::new(&space, tiles.iter().map(|tile| tile.key));
        let tiles: Vec<_> = tiles.into_iter().map(Arc::new).collect();
        let open = Arc::new(Tile::open());
        let (mut cell_count, mut region_count) = (0, 0);
        let chunk = |content| {
            let (tile, is_open, origin, unit) = match content {
                Content::Tile(index) => (&tiles[index], false, tiles[index].key * TILE, IVec3::ONE),
                Content::Open(space) => (&open, true, space.min, space.max - space.min),
            };
            let (first_cell, first_region) = (cell_count as u32, region_count as u32);
            cell_count += tile.cells.len();
            region_count += tile.buried.len();
            Chunk {
                tile: tile.clone(),
                is_open,
                origin,
                unit,
                outer: Lists::default(),
                first_cell,
                first_region,
            }
        };
        let mut chunks: Vec<_> = contents.into_iter().map(chunk).collect();

        let linked = workers.map(chunks.len(), |scratch, slot| link_outward(&chunks, &canopy, slot, scratch));
        let mut touching = Vec::new();
        for (chunk, (outer, regions)) in chunks.iter_mut().zip(linked) {
            chunk.outer = outer;
            touching.extend(regions);
        }
        let marks =
            chunks.iter().flat_map(|chunk| chunk.tile.first_cells().map(|cell| chunk.tile.mark_of(cell)));
        let districts = Districts::new(marks.collect(), touching.into_iter());
        let mut buried = vec![false; districts.component_count];
        let regions = chunks.iter().flat_map(|chunk| &chunk.tile.buried);
        regions.zip(0..).for_each(|(&is_buried, region)| buried[districts.component(region)] |= is_buried);
        Self {
            body,
            origin: Default::default(),
            space,
            geometry,
            canopy: Arc::new(canopy),
            chunks: chunks.into_iter().map(Arc::new).collect(),
            districts: Arc::new(districts),
            buried: buried.into(),
            cell_count,
        }
    }
}

impl NavVolume {
    /// Labels the air inside closed solids. `bury` tells which of some points are there, and since no
    /// flier passes through a triangle, one point tells for a whole component.
    pub(crate) fn label_buried(&mut self, bury: impl FnOnce(&[Vec3]) -> Vec<bool>) {
        let mut points = vec![Vec3::ZERO; self.buried.len()];
        for chunk in self.chunks.iter() {
            for (cell, region) in
                chunk.tile.first_cells().map(|cell| chunk.cell(cell)).zip(chunk.first_region..)
            {
                points[self.districts.component(region)] =
                    ((cell.min + cell.max).as_dvec3() * f64::from(self.body.voxel / 2.0)).as_vec3();
            }
        }
        self.buried = bury(&points).into();
        // Tiles keep the answer, so that loading needs no triangles.
        for chunk in Arc::make_mut(&mut self.chunks).iter_mut().filter(|chunk| !chunk.is_open) {
            let chunk = Arc::make_mut(chunk);
            for (is_buried, region) in
                Arc::make_mut(&mut chunk.tile).buried.iter_mut().zip(chunk.first_region..)
            {
                *is_buried = self.buried[self.districts.component(region)];
            }
        }
    }
}

#[derive(Default)]
struct Scratch {
    facing: Vec<(VoxelBox, Address)>,
    links: Vec<(u32, Address)>,
}

/// Finds the neighbours of a chunk's cells in other chunks, and the pairs of regions that touch.
fn link_outward(
    chunks: &[Chunk],
    canopy: &Canopy,
    slot: usize,
    scratch: &mut Scratch,
) -> (Lists<Address>, Vec<(u32, u32)>) {
    let (chunk, Scratch { facing, links }) = (&chunks[slot], scratch);
    let own = VoxelBox {
        min: chunk.origin,
        max: chunk.origin + if chunk.is_open { chunk.unit } else { IVec3::splat(TILE) },
    };
    links.clear();
    for (face, cells) in chunk.tile.on_faces.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        let step = IVec3::AXES[face % 3] * if face < 3 { -1 } else { 1 };
        let pushed = |space: VoxelBox| VoxelBox { min: space.min + step, max: space.max + step };
        let mut slab = pushed(own);
        if face < 3 {
            slab.max[face] = own.min[face];
        } else {
            slab.min[face - 3] = own.max[face - 3];
        }
        facing.clear();
        canopy.visit(slab, &mut |other| {
            let cells =
                chunks[other].tile.on_faces.get((face + 3) % 6).iter().map(|&index| usize::from(index));
            facing.extend(
                cells
                    .filter(|_| other != slot)
                    .map(|index| (chunks[other].cell(index), Address::new(other, index))),
            );
        });
        for &index in cells {
            let reach = pushed(chunk.cell(index.into()));
            let touching = facing.iter().filter(|(other, _)| !other.intersection(reach).is_empty());
            links.extend(touching.map(|&(_, address)| (u32::from(index), address)));
        }
    }
    let region = |chunk: &Chunk, cell: u32| chunk.first_region + u32::from(chunk.tile.regions[cell as usize]);
    let earlier = links.iter().filter(|(_, other)| (other.tile as usize) < slot);
    let mut regions: Vec<_> = earlier
        .map(|&(cell, other)| (region(chunk, cell), region(&chunks[other.tile as usize], other.index)))
        .collect();
    for cell in (0..chunk.tile.cells.len()).filter(|_| !chunk.tile.paints.is_empty()) {
        let pairs = chunk
            .tile
            .neighbours
            .get(cell)
            .iter()
            .map(|&other| (region(chunk, cell as u32), region(chunk, other.into())));
        regions.extend(pairs.filter(|(own, other)| own < other));
    }
    regions.dedup();
    (Lists::from_pairs(chunk.tile.cells.len(), links.iter().copied()), regions)
}
