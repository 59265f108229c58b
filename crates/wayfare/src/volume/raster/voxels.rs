//! Marks the voxels of a tile that the body cannot be in.
//!
//! A voxel is blocked if the body would overlap a triangle from anywhere in it. That needs no inside
//! or outside, so open meshes and walls of no thickness block like any other.

use std::ops::Range;

use super::Rules;
use crate::geometry::footprint::{Footprint, GRAZE, Growth, cells_between, cells_touched, extremes};
use crate::math::{Compare, IVec3, Vec3, Vec4};
use crate::volume::{TILE, VoxelBox};

pub(super) const SIDE: usize = TILE as usize;
const WHOLE: Range<i32> = 0..TILE;

/// Even a body of no size is grown by this many voxels, so that a wall between two voxels blocks.
pub(super) const LEAST_GROWTH: f32 = 8.0 * GRAZE;

/// Up to this radius in voxels, a round corner and a square one block the same voxels.
const BEVEL_FROM: f32 = 1.25;

/// A word for each upright column of a tile, by z and then x, with a bit for each voxel.
pub(crate) type Columns = [[u32; SIDE]; SIDE];

#[derive(Default)]
pub(crate) struct Voxels {
    pub(super) blocked: Columns,
    /// Those that are not too far above some ground, if there is such a limit.
    pub(super) low_enough: Columns,
    /// The current triangle's heights at each x.
    across: [Vec4; SIDE],
}

/// The bits of the voxels that the stretch from `low` to `high` reaches into.
#[inline(always)]
pub(super) fn bits_between(low: f32, high: f32) -> u32 {
    let cells = cells_touched((low.within(0.0, SIDE as f32), high.within(0.0, SIDE as f32)));
    (u64::MAX << cells.start & !(u64::MAX << cells.end)) as u32
}

/// Sets bits in the columns under a box.
pub(super) fn fill(columns: &mut Columns, low: Vec3, high: Vec3) {
    let bits = bits_between(low.y, high.y);
    for z in cells_between((low.z, high.z), &WHOLE) {
        cells_between((low.x, high.x), &WHOLE).for_each(|x| columns[z as usize][x as usize] |= bits);
    }
}

impl Voxels {
    pub(crate) fn clear(&mut self) {
        (self.blocked, self.low_enough) = ([[0; SIDE]; SIDE], [[0; SIDE]; SIDE]);
    }

    /// Blocks a triangle that is in the tile's own units, and that counts as no ground.
    #[inline(always)]
    pub(super) fn add_wall(&mut self, placed: &[Vec3; 3], rules: &Rules) {
        let mut growth = rules.growth;
        growth.sphere += (LEAST_GROWTH - growth.reach().min_element()).greater(0.0);
        let block = |blocked: &mut u32, _: &mut u32, low, high| *blocked |= bits_between(low, high);
        if growth.reach().x > BEVEL_FROM {
            self.sweep::<2>(placed, growth, block)
        } else {
            self.sweep::<1>(placed, growth, block)
        }
    }

    /// Hands `mark` the two words of each column that a grown triangle touches, and its heights there.
    #[inline(always)]
    pub(super) fn sweep<const SETS: usize>(
        &mut self,
        corners: &[Vec3; 3],
        growth: Growth,
        mark: impl Fn(&mut u32, &mut u32, f32, f32),
    ) {
        let (low, high) = extremes(corners);
        let (low, high) = (low - growth.reach(), high + growth.reach());
        let (xs, zs) = (cells_between((low.x, high.x), &WHOLE), cells_between((low.z, high.z), &WHOLE));
        if xs.is_empty() || zs.is_empty() {
            return;
        }
        let footprint = Footprint::<SETS>::new(corners, Some(growth));
        if SETS == 1 && corners[0].y == corners[1].y && corners[0].y == corners[2].y {
            // A floor or a ceiling sets the same bits everywhere, so whole rows take a few vector instructions.
            let (mut blocked, mut low_enough) = (0, 0);
            mark(&mut blocked, &mut low_enough, low.y, high.y);
            for z in zs {
                let cells = cells_between(footprint.row(z).reach(), &xs);
                for (columns, bits) in [(&mut self.blocked, blocked), (&mut self.low_enough, low_enough)]
                    .into_iter()
                    .filter(|(_, bits)| *bits != 0)
                {
                    columns[z as usize]
                        .iter_mut()
                        .skip(cells.start as usize)
                        .take(cells.len())
                        .for_each(|column| *column |= bits);
                }
            }
            return;
        }
        xs.clone().for_each(|x| self.across[x as usize] = footprint.across(x));
        for z in zs {
            let (row, blocked, low_enough) =
                (footprint.row(z), &mut self.blocked[z as usize], &mut self.low_enough[z as usize]);
            for x in cells_between(row.reach(), &xs) {
                let heights = row.heights(x as f32, self.across[x as usize]);
                mark(&mut blocked[x as usize], &mut low_enough[x as usize], -heights.x, heights.y);
            }
        }
    }

    pub(crate) fn block(&mut self, columns: &Columns) {
        self.blocked
            .as_flattened_mut()
            .iter_mut()
            .zip(columns.as_flattened())
            .for_each(|(old, new)| *old |= new);
    }

    /// Blocks what is outside the bounds or too high, for the tile with this corner.
    pub(crate) fn block_outside(&mut self, corner: IVec3, rules: &Rules) {
        if rules.most_above_ground.is_some() {
            self.block(&self.low_enough.map(|row| row.map(|column| !column)));
        }
        let (tile, mut inside) = (VoxelBox::cube(corner, TILE), [[0; SIDE]; SIDE]);
        for part in
            rules.space.boxes.iter().map(|part| part.intersection(tile)).filter(|part| !part.is_empty())
        {
            if part == tile {
                return;
            }
            fill(&mut inside, (part.min - corner).as_vec3(), (part.max - corner).as_vec3());
        }
        self.block(&inside.map(|row| row.map(|column| !column)));
    }
}
