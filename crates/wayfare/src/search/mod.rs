//! What every search needs: the request, the open list, and a table of what has been reached.
//!
//! The last two keep their memory between searches, and clearing them takes constant time.

mod districts;
mod guides;
mod prices;
mod regions;
mod tuning;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use districts::{DistrictWalk, Districts};
pub(crate) use guides::Guides;
pub(crate) use prices::{Gate, Prices};
pub(crate) use regions::{Region, Regions, Traits};
pub use tuning::SearchTuning;

use crate::area::{Filter, Tags};
use crate::error::{Error, ErrorKind, Result};
use crate::math::Vec3;

/// Which search finds a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// Quick, and nearly the shortest. On ground of one cost it is never more than 5% too long.
    #[default]
    Fast,
    /// On ground of one cost, the true shortest path seen from above. Elsewhere it tries harder
    /// than [`Fast`](Self::Fast), and takes longer.
    Shortest,
    /// A* over the octree's nodes, from centre to centre. Its path is not shortened afterwards.
    ///
    /// This and the two below take a [`SearchTuning`], and search the air only. They are an error
    /// for a profile that does not fly, and one that also walks has [`Fast`](Self::Fast) on the ground.
    AStar,
    /// Theta*: like [`AStar`](Self::AStar), but it leaves out each centre that it can see past.
    Theta,
    /// Lazy Theta*: nearly the path of [`Theta`](Self::Theta), for far fewer lines of sight.
    LazyTheta,
}

impl Search {
    /// Whether it runs over the octree's nodes.
    pub(crate) fn is_classic(self) -> bool {
        matches!(self, Self::AStar | Self::Theta | Self::LazyTheta)
    }

    /// Refuses a search of the air for one who does not fly.
    pub(crate) fn check(self, flies: bool) -> Result<()> {
        let name = match self {
            Self::AStar if !flies => "A*",
            Self::Theta if !flies => "Theta*",
            Self::LazyTheta if !flies => "Lazy Theta*",
            _ => return Ok(()),
        };
        let message = format!(
            "search is {name}, which is for the air, but this profile only walks; use the fast or the shortest search"
        );
        Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["search", "moves"]))
    }
}

/// A checked query, with every default worked out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) from: Vec3,
    pub(crate) goals: Vec<Vec3>,
    pub(crate) search: Search,
    pub(crate) tuning: SearchTuning,
    pub(crate) partial: bool,
    pub(crate) max_cost: f32,
    pub(crate) points: bool,
    /// How far the caller's points lie above those of the data.
    pub(crate) lift: f32,
    /// How far from the ends to look for room.
    pub(crate) extents: Option<Vec3>,
    pub(crate) filter: Filter,
    pub(crate) tags: Tags,
    /// See [`Gate::shut`].
    pub(crate) shut: Option<(Vec3, f32)>,
    pub(crate) speed: f32,
    pub(crate) fly_speed: f32,
    pub(crate) fly_weight: f32,
}

impl Request {
    /// Becomes a request for one leg of another, with no goal yet.
    pub(crate) fn for_leg_of(&mut self, other: &Self) {
        let (mut goals, mut filter) = (std::mem::take(&mut self.goals), std::mem::take(&mut self.filter));
        goals.clear();
        filter.copy_from(&other.filter);
        *self = Self { goals, filter, partial: false, max_cost: f32::INFINITY, ..*other };
    }

    /// How many metres at a weight of 1 the greatest cost buys, with a little to spare for rounding.
    pub(crate) fn priced_metres(&self, speed: f32) -> f32 {
        self.max_cost * speed * 1.001 + 0.001
    }
}

/// Nodes waiting to be expanded, least priority first. Among equals the newest comes first, which
/// keeps a search on one of several equally good ways.
#[derive(Clone, Debug)]
pub(crate) struct OpenList {
    /// The priority's bits above the node's: priorities are never negative, so they sort as integers.
    heap: BinaryHeap<Reverse<u64>>,
    /// The least that was pushed since the last pop. It is often the next, and then skips the heap.
    newest: u64,
}

const EMPTY: u64 = u64::MAX;

impl Default for OpenList {
    fn default() -> Self {
        Self { heap: BinaryHeap::new(), newest: EMPTY }
    }
}

impl OpenList {
    /// The least priority, or infinity if it is empty.
    #[inline(always)]
    pub(crate) fn least(&self) -> f32 {
        let key = self.heap.peek().map_or(EMPTY, |top| top.0).min(self.newest);
        if key == EMPTY { f32::INFINITY } else { f32::from_bits((key >> 32) as u32) }
    }

    /// The node that would be popped.
    pub(crate) fn next(&self) -> Option<usize> {
        let key = self.heap.peek().map_or(EMPTY, |top| top.0).min(self.newest);
        (key != EMPTY).then_some(!(key as u32) as usize)
    }

    pub(crate) fn clear(&mut self) {
        self.heap.clear();
        self.newest = EMPTY;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, priority: f32, node: u32) {
        let key = u64::from(priority.abs().to_bits()) << 32 | u64::from(!node);
        let later = key.max(self.newest);
        self.newest = key.min(self.newest);
        if later != EMPTY {
            self.heap.push(Reverse(later));
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(f32, u32)> {
        let mut key = std::mem::replace(&mut self.newest, EMPTY);
        if key == EMPTY {
            key = self.heap.pop()?.0;
        } else if let Some(mut top) = self.heap.peek_mut().filter(|top| top.0 < key) {
            std::mem::swap(&mut top.0, &mut key);
        }
        Some((f32::from_bits((key >> 32) as u32), !(key as u32)))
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
            // The room to spare is for changes, which add places.
            *self = Self { entries: vec![0; count + count / 2], floor: 0, highest: 0 };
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

/// A node that a search expands, for drawing: the step to it from its parent, and on the ground its polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expansion {
    pub(crate) step: [Vec3; 2],
    pub(crate) polygon: Option<crate::handle::Address>,
}
