//! Finds the tiles near a place.
//!
//! A tree of boxes rather than the tiles' own grid, because the polygons of an imported mesh may
//! reach far beyond their tile, and a query's box may cover any number of empty squares.

use crate::geometry::Bounds;

/// Children of a node. Their boxes are tested in one loop without branches.
const WIDTH: usize = 8;

#[derive(Debug)]
pub(super) struct TileIndex {
    /// The tiles, along a curve that keeps neighbours together.
    order: Vec<u32>,
    /// The tiles' boxes in that order, then those of each `WIDTH` of them, and so on up.
    levels: Vec<Vec<Bounds>>,
}

impl TileIndex {
    /// Takes each tile's place on the grid and its box.
    pub(super) fn new(tiles: &[(crate::math::IVec2, Bounds)]) -> Self {
        let mut order: Vec<u32> = (0..tiles.len() as u32).collect();
        order.sort_by_cached_key(|&tile| {
            let key = tiles[tile as usize].0;
            spread_bits(key.x) | spread_bits(key.y) << 1
        });
        let mut levels = vec![order.iter().map(|&tile| tiles[tile as usize].1).collect::<Vec<_>>()];
        while let Some(below) = levels.last().filter(|boxes| boxes.len() > WIDTH) {
            let around = |boxes: &[Bounds]| boxes.iter().fold(Bounds::EMPTY, |all, one| all.union(*one));
            levels.push(below.chunks(WIDTH).map(around).collect());
        }
        Self { order, levels }
    }

    /// Visits each tile whose box touches `bounds`, in a fixed order.
    #[inline]
    pub(super) fn visit(&self, bounds: &Bounds, visitor: &mut impl FnMut(usize)) {
        self.descend(self.levels.len() - 1, 0, bounds, visitor);
    }

    fn descend(&self, level: usize, first: usize, bounds: &Bounds, visitor: &mut impl FnMut(usize)) {
        let boxes = self.levels[level][first..].iter().take(WIDTH).enumerate();
        let touched = boxes.fold(0, |bits, (child, other)| bits | u64::from(other.touches(bounds)) << child);
        for child in crate::math::set_bits(touched) {
            match level {
                0 => visitor(self.order[first + child] as usize),
                _ => self.descend(level - 1, (first + child) * WIDTH, bounds, visitor),
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.order[..]) + self.levels.iter().map(|boxes| size_of_val(&boxes[..])).sum::<usize>()
    }
}

/// Moves bit n to bit 2n, keeping the order of signed numbers.
fn spread_bits(value: i32) -> u64 {
    let masks = [
        0x0000_ffff_0000_ffff,
        0x00ff_00ff_00ff_00ff,
        0x0f0f_0f0f_0f0f_0f0f,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    let unsigned = u64::from(value.cast_unsigned() ^ 1 << 31);
    masks.iter().zip([16, 8, 4, 2, 1]).fold(unsigned, |bits, (mask, shift)| (bits | bits << shift) & mask)
}
