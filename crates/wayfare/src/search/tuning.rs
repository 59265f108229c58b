//! The settings that steer the classic searches in the air. They never change what a path is said to cost.

use crate::error::{Result, require};

/// Steers [`AStar`](crate::Search::AStar), [`Theta`](crate::Search::Theta) and
/// [`LazyTheta`](crate::Search::LazyTheta); the other searches ignore it. It changes which path is
/// found and how soon, never the cost that is reported for a path.
///
/// ```
/// use wayfare::{PathOptions, Profile, Search, SearchTuning};
///
/// let hasty = SearchTuning::new().with_heuristic_scale(1.5);
/// let crow = Profile::flier(0.2).with_search(Search::LazyTheta).with_tuning(hasty);
/// let in_the_open = PathOptions::new().with_tuning(crow.tuning.with_size_compensation(true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchTuning {
    /// A node's priority is the cost so far plus this many times the distance to the goal, at the
    /// price of the cheapest area. By default 1. More is quicker and gives longer paths, and 0
    /// searches evenly in all directions.
    pub heuristic_scale: f32,
    /// Whether entering a node costs as much as a flight of one voxel in its area, whatever its
    /// size. That favours open space, where nodes are large. By default not.
    pub unit_cost: bool,
    /// Whether a node's cost is multiplied by a factor that falls from 1 for a voxel to 0.2 for the
    /// volume's largest open node, by equal steps for each level of the octree. By default not.
    pub size_compensation: bool,
}

impl Default for SearchTuning {
    fn default() -> Self {
        Self::new()
    }
}

impl SearchTuning {
    /// The searches as their papers have them.
    pub const fn new() -> Self {
        Self { heuristic_scale: 1.0, unit_cost: false, size_compensation: false }
    }

    /// Sets [`heuristic_scale`](Self::heuristic_scale).
    pub const fn with_heuristic_scale(self, heuristic_scale: f32) -> Self {
        Self { heuristic_scale, ..self }
    }

    /// Sets [`unit_cost`](Self::unit_cost).
    pub const fn with_unit_cost(self, unit_cost: bool) -> Self {
        Self { unit_cost, ..self }
    }

    /// Sets [`size_compensation`](Self::size_compensation).
    pub const fn with_size_compensation(self, size_compensation: bool) -> Self {
        Self { size_compensation, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let scale = self.heuristic_scale;
        require("heuristic_scale", scale, scale >= 0.0, "a finite number, 0 or above")
    }
}
