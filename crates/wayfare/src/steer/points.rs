//! Points in the order of their cells, laid out so that many are tested at once.

use std::ops::Range;

use crate::math::Vec4;

/// Points are tested so many at a time. Most runs are shorter, so the loop over one is seldom mispredicted.
const LANES: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Points<const AXES: usize> {
    /// Each has `LANES` to spare.
    axes: [Vec<f32>; AXES],
}

impl<const AXES: usize> Default for Points<AXES> {
    fn default() -> Self {
        Self { axes: [const { Vec::new() }; AXES] }
    }
}

impl<const AXES: usize> Points<AXES> {
    pub(super) fn resize(&mut self, count: usize) {
        self.axes.iter_mut().for_each(|axis| axis.resize(count + LANES, 0.0));
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> [f32; AXES] {
        std::array::from_fn(|axis| self.axes[axis][place])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, point: [f32; AXES]) {
        (0..AXES).for_each(|axis| self.axes[axis][place] = point[axis]);
    }

    /// Adds the places in a run that are within `reach` of a point, but for its own, after the first `count` of `found`.
    /// That list is scratch beyond those.
    #[inline(always)]
    pub(super) fn keep_near(
        &self,
        run: Range<usize>,
        (own, at): (usize, [f32; AXES]),
        reach: f32,
        (found, count): (&mut Vec<u32>, &mut usize),
    ) {
        if found.len() < *count + run.len() + LANES {
            found.resize(2 * (*count + run.len()) + 256, 0);
        }
        for first in run.clone().step_by(LANES) {
            let mut squares = [Vec4::ZERO; LANES / 4];
            for (axis, at) in self.axes.iter().zip(at) {
                for (square, four) in squares.iter_mut().zip(axis[first..][..LANES].chunks_exact(4)) {
                    let apart = Vec4::from_slice(four) - at;
                    *square += apart * apart;
                }
            }
            let mut near = 0_u32;
            for (four, square) in squares.iter().enumerate() {
                near |= square.cmplt(Vec4::splat(reach * reach)).bitmask() << (4 * four);
            }
            near &= (1 << (run.end - first).min(LANES)) - 1;
            near &= !(1 << own.wrapping_sub(first).min(LANES));
            // Writing all and keeping some has no branch to mispredict.
            for byte in 0..LANES / 8 {
                let (lanes, kept) = &SET_LANES[usize::from((near >> (8 * byte)) as u8)];
                for (place, lane) in found[*count..][..8].iter_mut().zip(*lanes) {
                    *place = (first + 8 * byte) as u32 + lane;
                }
                *count += kept;
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        AXES * size_of_val(&self.axes[0][..])
    }
}

/// For each byte, which of its bits are set, and how many.
const SET_LANES: [([u32; 8], usize); 256] = {
    let (mut table, mut entry) = ([([0; 8], 0); 256], 0);
    while entry < 256 * 8 {
        let (byte, lane) = (entry / 8, entry % 8);
        if byte >> lane & 1 == 1 {
            table[byte].0[table[byte].1] = lane as u32;
            table[byte].1 += 1;
        }
        entry += 1;
    }
    table
};
