//! Marks the voxels of a tile that the body cannot be in, and packs them into an octree.
//!
//! A voxel is blocked if the body would overlap a triangle from anywhere in it. That needs no inside
//! or outside, so open meshes and walls of no thickness block like any other.

use std::ops::Range;

use super::Rules;
use crate::bake::bins::Bin;
use crate::bake::footprint::{Footprint, Frame, GRAZE, Growth, cells_between, cells_touched, extremes};
use crate::geometry::{Bounds, Level};
use crate::math::{Compare, DVec3, IVec3, Vec3, Vec4};
use crate::volume::{Cube, FIRST_MIXED, LEAF, OPEN, Octree, SOLID, TILE, VoxelBox, octant_offset};

pub(super) const SIDE: usize = TILE as usize;
const WHOLE: Range<i32> = 0..TILE;

/// Even a body of no size is grown by this many voxels, so that a wall between two voxels blocks.
const LEAST_GROWTH: f32 = 8.0 * GRAZE;

/// Up to this radius in voxels, a round corner and a square one block the same voxels.
const BEVEL_FROM: f32 = 1.25;

/// A word for each upright column, by z and then x. A set bit is a blocked voxel.
#[derive(Default)]
pub(super) struct Voxels {
    pub(super) columns: [[u32; SIDE]; SIDE],
    /// The current triangle's heights at each x.
    across: [Vec4; SIDE],
}

/// The bits of the voxels that the stretch from `low` to `high` reaches into.
#[inline(always)]
fn bits_between(low: f32, high: f32) -> u32 {
    let cells = cells_touched((low.within(0.0, SIDE as f32), high.within(0.0, SIDE as f32)));
    (u64::MAX << cells.start & !(u64::MAX << cells.end)) as u32
}

impl Voxels {
    pub(super) fn fill(&mut self, level: &Level, bin: &Bin, rules: &Rules) {
        self.columns = [[0; SIDE]; SIDE];
        let frame =
            Frame { scale: DVec3::splat(1.0 / f64::from(rules.voxel)), origin: (bin.key * TILE).as_dvec3() };
        let mut growth = rules.growth;
        growth.sphere += (LEAST_GROWTH - growth.reach().min_element()).greater(0.0);
        let bevelled = growth.reach().x > BEVEL_FROM;
        for item in bin.items() {
            if let Some(block) = item.checked_sub(level.triangles.indices.len()) {
                self.add_block(level.blocks[block], &frame, rules.growth.reach());
            } else if bevelled {
                self.add_triangle::<2>(frame.place_triangle(level.triangles.corners(item)), growth);
            } else {
                self.add_triangle::<1>(frame.place_triangle(level.triangles.corners(item)), growth);
            }
        }
    }

    #[inline(always)]
    fn add_triangle<const SETS: usize>(&mut self, corners: [Vec3; 3], growth: Growth) {
        let (low, high) = extremes(&corners);
        let (low, high) = (low - growth.reach(), high + growth.reach());
        let (xs, zs) = (cells_between((low.x, high.x), &WHOLE), cells_between((low.z, high.z), &WHOLE));
        if xs.is_empty() || zs.is_empty() || bits_between(low.y, high.y) == 0 {
            return;
        }
        let footprint = Footprint::<SETS>::new(&corners, Some(growth));
        xs.clone().for_each(|x| self.across[x as usize] = footprint.across(x));
        for z in zs {
            let row = footprint.row(z);
            for x in cells_between(row.reach(), &xs) {
                let heights = row.heights(x as f32, self.across[x as usize]);
                self.columns[z as usize][x as usize] |= bits_between(-heights.x, heights.y);
            }
        }
    }

    fn add_block(&mut self, block: Bounds, frame: &Frame, reach: Vec3) {
        let (low, high) = (frame.place(block.low()) - reach, frame.place(block.high()) + reach);
        let bits = bits_between(low.y, high.y);
        for z in cells_between((low.z, high.z), &WHOLE) {
            cells_between((low.x, high.x), &WHOLE).for_each(|x| self.columns[z as usize][x as usize] |= bits);
        }
    }

    pub(super) fn are_all_open(&self) -> bool {
        self.columns.as_flattened().iter().fold(0, |any, column| any | column) == 0
    }

    pub(super) fn block_all_but(&mut self, inside: VoxelBox) {
        let bits = bits_between(inside.min.y as f32, inside.max.y as f32);
        for (z, row) in (0..).zip(&mut self.columns) {
            for (x, column) in (0..).zip(row) {
                let within =
                    (inside.min.x <= x) & (x < inside.max.x) & (inside.min.z <= z) & (z < inside.max.z);
                *column |= if within { !bits } else { u32::MAX };
            }
        }
    }

    /// For a stack of leaves: the voxels that are blocked in any of its columns, and in all of them.
    #[inline(always)]
    pub(super) fn stack(&self, x: usize, z: usize) -> (u32, u32) {
        let columns = self.columns[z..z + 4].iter().flat_map(|row| &row[x..x + 4]);
        columns.fold((0, u32::MAX), |(any, all), column| (any | column, all & column))
    }

    pub(super) fn octree(&self) -> Octree {
        let stacks: [[_; SIDE / 4]; SIDE / 4] =
            std::array::from_fn(|z| std::array::from_fn(|x| self.stack(4 * x, 4 * z)));
        let mut octree = Octree::default();
        octree.root = self.pack(&stacks, IVec3::ZERO, TILE, &mut octree);
        octree
    }

    fn pack(&self, stacks: &[[(u32, u32); SIDE / 4]], corner: IVec3, side: i32, octree: &mut Octree) -> Cube {
        let halves: [Cube; 8] = std::array::from_fn(|half| {
            let corner = corner + octant_offset(half) * (side / 2);
            if side / 2 > LEAF {
                return self.pack(stacks, corner, side / 2, octree);
            }
            let (x, z) = (corner.x as usize, corner.z as usize);
            match stacks[z / 4][x / 4] {
                (any, _) if any >> corner.y & 15 == 0 => OPEN,
                (_, all) if all >> corner.y & 15 == 15 => SOLID,
                _ => {
                    let nibble = |column: usize| {
                        u64::from(self.columns[z + column / 4][x + column % 4] >> corner.y & 15)
                            << (4 * column)
                    };
                    octree.leaves.push((0..16).map(nibble).sum());
                    FIRST_MIXED + (octree.leaves.len() - 1) as Cube
                }
            }
        });
        if halves == [OPEN; 8] || halves == [SOLID; 8] {
            return halves[0];
        }
        octree.nodes.push(halves);
        FIRST_MIXED + (octree.nodes.len() - 1) as Cube
    }
}
