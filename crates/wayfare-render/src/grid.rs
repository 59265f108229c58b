//! A rectangle of values, stored row by row.

use std::ops::{Index, IndexMut, Range};

/// A column and a row, or a width and a height.
pub(crate) type Cell = [usize; 2];

#[derive(Clone)]
pub(crate) struct Grid<T> {
    size: Cell,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn new(size: Cell, value: T) -> Self {
        Self { size, values: vec![value; size[0] * size[1]] }
    }

    pub(crate) fn from_fn(size: Cell, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size[0] * size[1]);
        for row in 0..size[1] {
            values.extend((0..size[0]).map(|column| value([column, row])));
        }
        Self { size, values }
    }

    pub(crate) fn size(&self) -> Cell {
        self.size
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    /// The value in a cell, unless that is outside. A coordinate that wrapped below zero is outside.
    pub(crate) fn get(&self, cell: Cell) -> Option<T> {
        (cell[0] < self.size[0] && cell[1] < self.size[1]).then(|| self[cell])
    }

    pub(crate) fn span_mut(&mut self, row: usize, columns: Range<usize>) -> &mut [T] {
        &mut self.values[row * self.size[0]..][columns]
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, [column, row]: Cell) -> &T {
        &self.values[row * self.size[0] + column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, [column, row]: Cell) -> &mut T {
        &mut self.values[row * self.size[0] + column]
    }
}

/// Every cell of a grid of this size, row by row.
pub(crate) fn cells([width, height]: Cell) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| [column, row]))
}
