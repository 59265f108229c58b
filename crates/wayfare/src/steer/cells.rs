//! A counting sort of bodies into cells, whose rows wrap round. The grid and the lattice share it.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    /// Where each cell's bodies begin, row by row, and then how many there are.
    starts: Vec<u32>,
}

impl Cells {
    /// Makes room in each of so many cells for the bodies that are in it.
    #[inline(always)]
    pub(super) fn count(&mut self, cells: usize, cell_of_each: impl Iterator<Item = usize>) {
        self.starts.clear();
        self.starts.resize(cells + 2, 0);
        cell_of_each.for_each(|cell| self.starts[cell + 2] += 1);
        self.starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
    }

    /// So that later counts of up to so many cells allocate nothing.
    pub(super) fn reserve(&mut self, cells: usize) {
        self.starts.clear();
        self.starts.reserve(cells + 2);
    }

    /// The place of a cell's next body. Once all have taken theirs, rows can be visited.
    #[inline(always)]
    pub(super) fn take_place(&mut self, cell: usize) -> usize {
        let next = &mut self.starts[cell + 1];
        std::mem::replace(next, *next + 1) as usize
    }

    /// Visits the one or two runs of places in some columns of a row, which may pass its end.
    #[inline(always)]
    pub(super) fn visit_row(
        &self,
        row: i32,
        length: i32,
        columns: Range<i32>,
        visitor: &mut impl FnMut(Range<usize>),
    ) {
        let starts = &self.starts[(row * length) as usize..];
        visitor(starts[columns.start as usize] as usize..starts[columns.end.min(length) as usize] as usize);
        if columns.end > length {
            visitor(starts[0] as usize..starts[(columns.end - length) as usize] as usize);
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.starts[..])
    }
}
