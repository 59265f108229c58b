//! Joins tiles and the open space between them into a volume, or some changed ones into the rest.

use std::sync::Arc;

use super::chunk_tree::{Content, Renewal};
use super::octree::TILE;
use super::{Chunk, Links, NavVolume, Tile, VoxelBox};
use crate::handle::Address;
#[cfg(feature = "bake")]
use crate::math::Vec3;
use crate::math::{IVec3, Lists, distinct};
use crate::search::{Region, Regions, Traits};
use crate::work::Pace;

/// What a tile has become. Without a tile it is open space again.
pub(super) struct Renewed {
    pub(super) key: IVec3,
    pub(super) tile: Option<Arc<Tile>>,
    pub(super) base: Option<Arc<Tile>>,
}

impl NavVolume {
    /// `areas` are where the loaded space has changed. The tiles must touch that space.
    pub(super) async fn join(&mut self, tiles: Vec<Renewed>, areas: &[VoxelBox], pace: &Pace) {
        let contents = self.place(&tiles, areas);
        let is_all_new = self.chunks.len() == 0;
        self.chunks.grow_to(self.chunk_tree.chunk_count());
        let (open, mut changed) = (Arc::new(Tile::open()), Vec::new());
        let look_round = |space: VoxelBox, changed: &mut Vec<u32>| {
            for axis in IVec3::AXES.into_iter().filter(|_| !is_all_new && !space.is_empty()) {
                let wider = VoxelBox { min: space.min - axis, max: space.max + axis };
                self.chunk_tree.visit(wider, &mut |slot| changed.push(slot as u32));
            }
        };
        areas.iter().for_each(|&area| look_round(area, &mut changed));
        for (slot, content) in contents {
            // Which slots are free differs in a restored world, so they count for nothing.
            pace.spend(if matches!(content, Content::Nothing) { 0 } else { 3 }).await;
            let chunk = &mut self.chunks[slot];
            look_round(chunk.space(), &mut changed);
            (chunk.tile, chunk.base, chunk.is_open, chunk.origin, chunk.unit) = match content {
                Content::Tile(index) => {
                    let Renewed { key, tile, base } = &tiles[index];
                    (tile.clone().unwrap_or_default(), base.clone(), false, key * TILE, IVec3::ONE)
                }
                Content::Open(space) => (open.clone(), None, true, space.min, space.max - space.min),
                Content::Nothing => (Arc::default(), None, true, IVec3::ZERO, IVec3::ZERO),
            };
            chunk.numbers.fit(chunk.tile.cells.len(), &mut self.cell_count);
            look_round(chunk.space(), &mut changed);
            changed.push(slot as u32);
        }
        self.link(&distinct(changed), pace).await;
    }

    /// Makes room in the chunk_tree, and tells what to put in which slot, in order.
    fn place(&mut self, tiles: &[Renewed], areas: &[VoxelBox]) -> Vec<(usize, Content)> {
        let in_place = |(index, renewed): (usize, &Renewed)| {
            renewed.tile.as_ref().and(self.chunk_with(renewed.key))?;
            Some((self.chunk_tree.chunk_at(renewed.key * TILE)?.0, Content::Tile(index)))
        };
        if let Some(contents) =
            tiles.iter().enumerate().map(in_place).collect::<Option<_>>().filter(|_| areas.is_empty())
        {
            return contents;
        }
        let open_space = |slot: usize| self.chunks.get(slot).filter(|chunk| chunk.is_open).map(Chunk::space);
        let mut renewal =
            Renewal { space: &self.space, areas, open_space: &open_space, contents: Vec::new() };
        let keys = tiles
            .iter()
            .enumerate()
            .map(|(index, renewed)| (renewed.key, renewed.tile.is_some().then_some(index)));
        Arc::make_mut(&mut self.chunk_tree).renew(keys, &mut renewal);
        renewal.contents
    }

    /// Finds what some chunks touch, and repairs the districts.
    async fn link(&mut self, slots: &[u32], pace: &Pace) {
        let cost = |place: usize| 2 * self.chunks[slots[place] as usize].tile.cells.len().div_ceil(16);
        let link =
            |scratch: &mut Scratch, place: usize| Arc::new(self.links_of(slots[place] as usize, scratch));
        let linked = pace.map(slots.len(), cost, link).await;
        slots.iter().zip(linked).for_each(|(&slot, links)| self.chunks[slot as usize].links = links);
        let chunks = &self.chunks;
        self.districts.repair(slots, chunks.len(), |slot| &chunks[slot].links.regions, pace).await;
    }

    /// The chunk of the tile with this key, unless that is open space.
    pub(super) fn chunk_with(&self, key: IVec3) -> Option<&Chunk> {
        Some(&self.chunks[self.chunk_tree.chunk_at(key * TILE)?.0]).filter(|chunk| !chunk.is_open)
    }

    /// Labels the air inside closed solids, in a volume that has no props yet. `bury` tells which of some
    /// points are there, and since no flier passes through a triangle, one point tells for a whole component.
    #[cfg(feature = "bake")]
    pub(crate) async fn label_buried(&mut self, bury: impl FnOnce(&[Vec3]) -> Vec<bool>, pace: &Pace) {
        let (mut points, mut changed) = (vec![Vec3::ZERO; self.districts.traits().len()], Vec::new());
        for (slot, chunk) in self.chunks.iter().enumerate() {
            for (region, cell) in chunk.tile.first_cells().map(|cell| chunk.cell(cell)).enumerate() {
                points[self.districts.component(Address::new(slot, region))] =
                    ((cell.min + cell.max).as_dvec3() * f64::from(self.body.voxel / 2.0)).as_vec3();
            }
        }
        let buried = bury(&points);
        // Tiles keep the answer, so that loading needs no triangles.
        for slot in 0..self.chunks.len() {
            pace.spend(1).await;
            let is_buried = |region: usize| buried[self.districts.component(Address::new(slot, region))];
            if self.chunks[slot].is_open || !(0..self.chunks[slot].tile.buried.len()).any(is_buried) {
                continue;
            }
            let chunk = &mut self.chunks[slot];
            chunk.base = None;
            let (tile, links) = (Arc::make_mut(&mut chunk.tile), Arc::make_mut(&mut chunk.links));
            for (region, (label, listed)) in tile.buried.iter_mut().zip(&mut links.regions.list).enumerate() {
                (*label, listed.traits.buried) = (is_buried(region), is_buried(region));
            }
            chunk.base = Some(chunk.tile.clone());
            changed.push(slot as u32);
        }
        let chunks = &self.chunks;
        self.districts.repair(&changed, chunks.len(), |slot| &chunks[slot].links.regions, pace).await;
    }

    fn links_of(&self, slot: usize, Scratch { facing, links }: &mut Scratch) -> Links {
        let chunk = &self.chunks[slot];
        let (own, tile) = (chunk.space(), &*chunk.tile);
        let region = |(cell, &buried): (usize, &bool)| Region {
            mark: tile.mark_of(cell),
            traits: Traits { buried, ..Traits::default() },
            square_metres: 0.0,
        };
        let mut list: Vec<_> = tile.first_cells().zip(&tile.buried).map(region).collect();
        let mut borders = Vec::new();
        links.clear();
        for (face, cells) in tile.on_faces.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            let step = IVec3::AXES[face % 3] * if face < 3 { -1 } else { 1 };
            let pushed = |space: VoxelBox| VoxelBox { min: space.min + step, max: space.max + step };
            let mut slab = pushed(own);
            if face < 3 {
                slab.max[face] = own.min[face];
            } else {
                slab.min[face - 3] = own.max[face - 3];
            }
            facing.clear();
            self.chunk_tree.visit(slab, &mut |place| {
                let other = &self.chunks[place];
                let cells = other.tile.on_faces.get((face + 3) % 6).iter().map(|&index| usize::from(index));
                let face =
                    |index: usize| (other.cell(index), Address::new(place, index), other.tile.regions[index]);
                facing.extend(cells.filter(|_| place != slot).map(face));
            });
            for &index in cells {
                let (reach, region) = (pushed(chunk.cell(index.into())), tile.regions[usize::from(index)]);
                for &(_, cell, other) in
                    facing.iter().filter(|(other, ..)| !other.intersection(reach).is_empty())
                {
                    let border = (u32::from(region), Address { index: other.into(), ..cell });
                    links.push((u32::from(index), cell));
                    borders.extend((borders.last() != Some(&border)).then_some(border));
                }
                list[usize::from(region)].traits.loose |= !self.missing.hull_within(reach).is_empty();
            }
        }
        for cell in (0..tile.cells.len()).filter(|_| !tile.paints.is_empty()) {
            let others = tile.neighbours.get(cell).iter().map(|&other| tile.regions[usize::from(other)]);
            let others = others.filter(|&other| other != tile.regions[cell]);
            borders.extend(others.map(|other| (tile.regions[cell].into(), Address::new(slot, other.into()))));
        }
        let regions = Regions { list, borders: distinct(borders) };
        Links { outer: Lists::from_pairs(tile.cells.len(), links.iter().copied()), regions }
    }
}

#[derive(Default)]
struct Scratch {
    /// The cells beyond a face, each with its region.
    facing: Vec<(VoxelBox, Address, u16)>,
    links: Vec<(u32, Address)>,
}
