//! What every search needs: the open list, and a table of what has been reached.
//!
//! Both keep their memory between searches, and clearing them takes constant time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Nodes waiting to be expanded, least priority first. Among equals the newest comes first, which
/// keeps a search on one of several equally good ways.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenList {
    /// The priority's bits above the node's: priorities are never negative, so they sort as integers.
    heap: BinaryHeap<Reverse<u64>>,
}

impl OpenList {
    pub(crate) fn clear(&mut self) {
        self.heap.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, priority: f32, node: u32) {
        self.heap.push(Reverse(u64::from(priority.to_bits()) << 32 | u64::from(!node)));
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(f32, u32)> {
        self.heap.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), !(key as u32)))
    }
}

/// For each place that a search has reached, the number of its node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reached {
    /// A node's number plus `floor`. Anything below `floor` is left from an earlier search.
    entries: Vec<u32>,
    floor: u32,
    highest: u32,
}

impl Reached {
    /// Forgets everything, and makes room for the places below `count`.
    pub(crate) fn reset(&mut self, count: usize) {
        if self.entries.len() < count || self.highest > u32::MAX / 2 {
            // Fresh zeros cost nothing until they are touched, however large the world is.
            *self = Self { entries: vec![0; count], floor: 0, highest: 0 };
        }
        self.floor = self.highest + 1;
    }

    #[inline]
    pub(crate) fn get(&self, place: u32) -> Option<u32> {
        self.entries[place as usize].checked_sub(self.floor)
    }

    #[inline]
    pub(crate) fn set(&mut self, place: u32, node: u32) {
        self.entries[place as usize] = self.floor + node;
        self.highest = self.highest.max(self.floor + node);
    }
}
