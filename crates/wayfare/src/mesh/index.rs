//! Finds a mesh's tiles by their keys, and those near a place.

use crate::geometry::{Bounds, BoxTree};
use crate::math::{IVec2, curve_place};

/// Its order follows from the keys alone, so nothing that goes by it depends on when a tile came.
#[derive(Clone, Debug, Default)]
pub(super) struct TileIndex {
    /// Each tile's box, which holds all that the tile has ever held.
    pub(super) tree: BoxTree,
    /// In the tree's order, each tile's place on the curve.
    places: Vec<u64>,
}

impl TileIndex {
    /// A tile's slot and its box.
    pub(super) fn find(&self, key: IVec2) -> Option<(usize, Bounds)> {
        let rank = self.places.binary_search(&curve_place(key)).ok()?;
        Some((self.tree.order()[rank] as usize, self.tree.box_at(rank)))
    }

    /// Makes each tile's box hold another. Tiles that are new get the next slots, in the index's order.
    pub(super) fn enlarge(&mut self, tiles: &[(IVec2, Bounds)]) {
        let mut added = Vec::new();
        for &(key, bounds) in tiles {
            match self.places.binary_search(&curve_place(key)) {
                Ok(rank) => self.tree.set_box_at(rank, self.tree.box_at(rank).union(bounds)),
                Err(_) => added.push((curve_place(key), bounds)),
            }
        }
        if added.is_empty() {
            return;
        }
        added.sort_unstable_by_key(|(place, _)| *place);
        let old = self.places.iter().zip(self.tree.order()).enumerate();
        let mut all: Vec<_> =
            old.map(|(rank, (&place, &slot))| (place, slot, self.tree.box_at(rank))).collect();
        all.extend((all.len() as u32..).zip(added).map(|(slot, (place, bounds))| (place, slot, bounds)));
        *self = Self::of(all);
    }

    /// Of tiles that each have a place on the curve of their own, a slot and a box.
    pub(super) fn of(mut all: Vec<(u64, u32, Bounds)>) -> Self {
        all.sort_by_key(|(place, ..)| *place);
        let places = all.iter().map(|(place, ..)| *place).collect();
        Self { tree: BoxTree::in_order(all.into_iter().map(|(_, slot, bounds)| (slot, bounds))), places }
    }

    /// Visits the slot of each tile whose box touches `bounds`.
    #[inline]
    pub(super) fn visit(&self, bounds: &Bounds, visitor: &mut impl FnMut(usize)) {
        self.tree.visit(bounds, visitor);
    }

    /// Every slot, in order.
    pub(super) fn slots(&self) -> impl ExactSizeIterator<Item = usize> {
        self.tree.order().iter().map(|&slot| slot as usize)
    }

    pub(super) fn memory(&self) -> usize {
        self.tree.memory() + size_of_val(&self.places[..])
    }
}
