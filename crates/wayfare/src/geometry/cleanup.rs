//! Which ground to ignore.

use crate::error::{Result, finite_point, require};

/// Which ground queries ignore. Nothing is deleted, so this can be changed without a new bake.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cleanup {
    /// Whether to ignore the ground and the air inside closed solids. By default they are ignored.
    ///
    /// A closed solid is a part of one shape that has no holes and whose faces look outward.
    pub closed_solids: bool,
    /// If there are any, ground that cannot be reached from one of them is ignored.
    pub seeds: Vec<[f32; 3]>,
    /// An island of fewer square metres is ignored, unless a seed is on it. By default 0.
    pub min_island: f32,
}

impl Default for Cleanup {
    fn default() -> Self {
        Self { closed_solids: true, seeds: Vec::new(), min_island: 0.0 }
    }
}

impl Cleanup {
    /// Ignores what is inside closed solids, and nothing else.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`closed_solids`](Self::closed_solids).
    pub fn with_closed_solids(self, closed_solids: bool) -> Self {
        Self { closed_solids, ..self }
    }

    /// Sets [`seeds`](Self::seeds).
    pub fn with_seeds(self, seeds: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self { seeds: seeds.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`min_island`](Self::min_island).
    pub fn with_min_island(self, square_metres: f32) -> Self {
        Self { min_island: square_metres, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.seeds.iter().try_for_each(|&seed| finite_point("a seed", seed).map(drop))?;
        require("min_island", self.min_island, self.min_island >= 0.0, "a finite number, 0 or above")
    }
}
