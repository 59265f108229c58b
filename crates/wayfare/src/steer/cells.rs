//! A counting sort of bodies into cells, whose rows wrap round. The grid and the lattice share it.

use std::ops::Range;

use super::points::Points;

#[derive(Clone, Debug, Default)]
pub(super) struct Cells<const AXES: usize> {
    /// Where each cell's bodies begin, row by row, and then how many there are.
    starts: Vec<u32>,
    /// Each body's cell, in the order that they came in.
    keys: Vec<u32>,
    /// In the order of their cells. A body's *place* is its index here.
    pub(super) points: Points<AXES>,
}

impl<const AXES: usize> Cells<AXES> {
    /// Sorts numbered points into so many cells, and leaves each place's number in `numbers`. Those in one cell keep
    /// their order.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        points: impl Iterator<Item = (u32, [f32; AXES])> + Clone,
        cells: usize,
        cell_of: impl Fn([f32; AXES]) -> i32,
        numbers: &mut Vec<u32>,
    ) {
        self.keys.clear();
        self.keys.extend(points.clone().map(|(_, point)| cell_of(point) as u32));
        self.starts.clear();
        self.starts.resize(cells + 2, 0);
        self.keys.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        self.starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        self.points.resize(self.keys.len());
        numbers.resize(self.keys.len(), 0);
        for (&cell, (number, point)) in self.keys.iter().zip(points) {
            let next = &mut self.starts[cell as usize + 1];
            let place = std::mem::replace(next, *next + 1) as usize;
            numbers[place] = number;
            self.points.set(place, point);
        }
    }

    /// So that later sorts into up to so many cells allocate no more for those.
    pub(super) fn reserve(&mut self, cells: usize) {
        self.starts.clear();
        self.starts.reserve(cells + 2);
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
        4 * (self.starts.len() + self.keys.len()) + self.points.memory()
    }
}
