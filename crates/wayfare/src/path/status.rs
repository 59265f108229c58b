//! Whether a path is complete, and why not.

/// How a query for a path ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The path runs from the start to the goal.
    Complete,
    /// The goal cannot be reached, and the path leads as near to it as can be. Only on request.
    Partial,
    /// Both ends are fine, but nothing connects them.
    #[default]
    Unreachable,
    /// There is no ground near the start, or it lies beyond the air's bounds.
    StartOutside,
    /// There is no ground near the goal, or it lies beyond the air's bounds.
    GoalOutside,
    /// The start is deep in a solid.
    StartBlocked,
    /// The goal is deep in a solid.
    GoalBlocked,
    /// The goal can be reached, but this search found no way within the greatest cost that the query allowed.
    /// For one who both walks and flies, it is not known whether the goal can be reached.
    TooCostly,
    /// There is no navigation data to search.
    NotBuilt,
    /// An end lies in a region that is not loaded, or only a way through such a region could connect them.
    NotLoaded,
}

impl Status {
    /// Its name in files and tools, such as `start_outside`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Unreachable => "unreachable",
            Self::StartOutside => "start_outside",
            Self::GoalOutside => "goal_outside",
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::TooCostly => "too_costly",
            Self::NotBuilt => "not_built",
            Self::NotLoaded => "not_loaded",
        }
    }
}
