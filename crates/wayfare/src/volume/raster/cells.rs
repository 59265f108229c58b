//! Cuts a tile's open space into boxes.
//!
//! Whole open leaves go first, so that wide space becomes a few fat boxes. Those then grow up to the
//! solids, and what is left in the nooks becomes small boxes.

use super::pack::stack;
use super::voxels::{Columns, SIDE};
use crate::volume::Cell;

/// A bit for each cube of a grid that no box has taken: a word for each column, by z and then x.
struct Untaken<const N: usize>([[u32; N]; N]);

/// Adds to `cells` boxes that cover the voxels whose bits are clear.
pub(super) fn cut_open_space(taken: &Columns, cells: &mut Vec<Cell>) {
    let open_leaves = |x: usize, z: usize| {
        let (any, _) = stack(taken, 4 * x, 4 * z);
        (0..SIDE / 4).map(|y| u32::from(any >> (4 * y) & 15 == 0) << y).sum()
    };
    let first = cells.len();
    Untaken::<{ SIDE / 4 }>(std::array::from_fn(|z| std::array::from_fn(|x| open_leaves(x, z))))
        .take_all(cells);

    let mut rest = Untaken(taken.map(|row| row.map(|column| !column)));
    for cell in &mut cells[first..] {
        *cell = Cell { min: cell.min.map(|leaf| 4 * leaf), max: cell.max.map(|leaf| 4 * leaf) };
        rest.take(cell);
    }
    cells[first..].iter_mut().for_each(|cell| rest.grow(cell));
    rest.take_all(cells);
}

impl<const N: usize> Untaken<N> {
    fn take_all(&mut self, cells: &mut Vec<Cell>) {
        for z in 0..N {
            for x in 0..N {
                while self.0[z][x] != 0 {
                    let min = [x as u8, self.0[z][x].trailing_zeros() as u8, z as u8];
                    let mut cell = Cell { min, max: min.map(|low| low + 1) };
                    self.take(&cell);
                    self.grow(&mut cell);
                    cells.push(cell);
                }
            }
        }
    }

    /// Grows a box that is taken, a slice on each side in turn, which keeps it as fat as it can be.
    fn grow(&mut self, cell: &mut Cell) {
        let room = |side: usize| if side < 3 { cell.max[side] < N as u8 } else { cell.min[side - 3] > 0 };
        let mut growing = (0..6).fold(0, |sides, side| sides | u8::from(room(side)) << side);
        while growing != 0 {
            self.grow_side::<0>(cell, &mut growing);
            self.grow_side::<1>(cell, &mut growing);
            self.grow_side::<2>(cell, &mut growing);
            self.grow_side::<3>(cell, &mut growing);
            self.grow_side::<4>(cell, &mut growing);
            self.grow_side::<5>(cell, &mut growing);
        }
    }

    /// Sides 0 to 2 are the high ones along x, y and z.
    #[inline(always)]
    fn grow_side<const FACE: usize>(&mut self, cell: &mut Cell, growing: &mut u8) {
        if *growing >> FACE & 1 == 0 {
            return;
        }
        let (axis, mut slice) = (FACE % 3, *cell);
        slice.min[axis] = if FACE < 3 { cell.max[axis] } else { cell.min[axis] - 1 };
        slice.max[axis] = slice.min[axis] + 1;
        let fits = self.has(&slice);
        if fits {
            self.take(&slice);
            (cell.min[axis], cell.max[axis]) =
                (cell.min[axis].min(slice.min[axis]), cell.max[axis].max(slice.max[axis]));
        }
        if !fits || slice.min[axis] == if FACE < 3 { N as u8 - 1 } else { 0 } {
            *growing &= !(1 << FACE);
        }
    }

    #[inline(always)]
    fn has(&self, cell: &Cell) -> bool {
        let (bits, rows) = (cell.bits(1), &self.0[cell.min[2].into()..cell.max[2].into()]);
        rows.iter().all(|row| {
            row[cell.min[0].into()..cell.max[0].into()].iter().fold(bits, |all, column| all & column) == bits
        })
    }

    #[inline(always)]
    fn take(&mut self, cell: &Cell) {
        let bits = cell.bits(1);
        for row in &mut self.0[cell.min[2].into()..cell.max[2].into()] {
            row[cell.min[0].into()..cell.max[0].into()].iter_mut().for_each(|column| *column &= !bits);
        }
    }
}
