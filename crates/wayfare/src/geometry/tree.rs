//! Finds the boxes near a place.
//!
//! A tree of boxes rather than a grid, because what is in it may be of any size, and a query's box
//! may cover any number of empty squares.

use super::Bounds;
use crate::math::{Compare, IVec2, Vec3, Vec3Swizzles, curve_place, floor, set_bits};

/// Children of a node. Their boxes are tested in one loop without branches.
const WIDTH: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct BoxTree {
    /// The boxes' numbers, along a curve that keeps neighbours together.
    order: Vec<u32>,
    /// The boxes in that order, then those round each `WIDTH` of them, and so on up.
    levels: Vec<Vec<Bounds>>,
}

impl Default for BoxTree {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl BoxTree {
    /// Numbers the boxes as they come.
    pub(crate) fn new(boxes: &[Bounds]) -> Self {
        /// Squares along the side of all the boxes, by which they are sorted.
        const SQUARES: f32 = 1e6;
        let all = around(boxes);
        let scale = SQUARES / all.size().xz().max_element().greater(f32::MIN_POSITIVE);
        let mut order: Vec<u32> = (0..boxes.len() as u32).collect();
        order.sort_by_cached_key(|&number| {
            let place = ((boxes[number as usize].low() + boxes[number as usize].high()) / 2.0 - all.low())
                .xz()
                * scale;
            curve_place(IVec2::new(floor(place.x), floor(place.y)))
        });
        Self::in_order(order.into_iter().map(|number| (number, boxes[number as usize])))
    }

    /// Takes numbered boxes whose order keeps neighbours together already.
    pub(crate) fn in_order(boxes: impl Iterator<Item = (u32, Bounds)>) -> Self {
        let (order, leaves): (Vec<_>, Vec<_>) = boxes.unzip();
        let mut levels = vec![leaves];
        while let Some(below) = levels.last().filter(|boxes| boxes.len() > WIDTH) {
            levels.push(below.chunks(WIDTH).map(around).collect());
        }
        Self { order, levels }
    }

    /// The boxes' numbers in the tree's order.
    pub(crate) fn order(&self) -> &[u32] {
        &self.order
    }

    /// The box at a place in that order.
    pub(crate) fn box_at(&self, place: usize) -> Bounds {
        self.levels[0][place]
    }

    pub(crate) fn set_box_at(&mut self, mut place: usize, bounds: Bounds) {
        self.levels[0][place] = bounds;
        for level in 1..self.levels.len() {
            place /= WIDTH;
            let below = &self.levels[level - 1][place * WIDTH..];
            self.levels[level][place] = around(&below[..below.len().min(WIDTH)]);
        }
    }

    /// Visits the number of each box that touches `bounds`, in the tree's order.
    #[inline]
    pub(crate) fn visit(&self, bounds: &Bounds, visitor: &mut impl FnMut(usize)) {
        self.descend(self.levels.len() - 1, 0, bounds, visitor);
    }

    pub(crate) fn touches(&self, bounds: &Bounds) -> bool {
        let mut found = false;
        self.visit(bounds, &mut |_| found = true);
        found
    }

    pub(crate) fn holds(&self, point: Vec3) -> bool {
        self.touches(&Bounds::new(point, point))
    }

    fn descend(&self, level: usize, first: usize, bounds: &Bounds, visitor: &mut impl FnMut(usize)) {
        let boxes = self.levels[level][first..].iter().take(WIDTH).enumerate();
        let touched = boxes.fold(0, |bits, (child, other)| bits | u64::from(other.touches(bounds)) << child);
        for child in set_bits(touched) {
            match level {
                0 => visitor(self.order[first + child] as usize),
                _ => self.descend(level - 1, (first + child) * WIDTH, bounds, visitor),
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.order[..]) + self.levels.iter().map(|boxes| size_of_val(&boxes[..])).sum::<usize>()
    }
}

fn around(boxes: &[Bounds]) -> Bounds {
    Bounds::around_boxes(boxes.iter().copied())
}
