//! The states of an agent.

/// What an agent is doing. Each change of it is also an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no order, and gives way to all.
    Idle,
    /// It waits for its route.
    Planning,
    /// It is under way.
    Moving,
    /// It is on a link.
    Crossing,
    /// It is near the goal of its formation, and is taking its place.
    Forming,
    /// It is at its goal, or as near as those who share that leave room for. It returns when it is pushed.
    Arrived,
    /// Its goal cannot be reached, and it is as near as it can get. It goes on if a way opens.
    Nearest,
    /// It has a route, but others have held it up for some seconds, or it queues for a link.
    Waiting,
    /// It has been held up for longer, and has found no other way. It keeps trying.
    Blocked,
    /// No way leads to its goal. It goes on if one opens.
    Unreachable,
    /// It has no ground or air. Under an obstacle it moves out, and otherwise it waits for some to come.
    Stranded,
}

impl AgentState {
    /// Whether it is still trying to get somewhere. If not, it has arrived, has no order, or has no way on for now.
    pub fn is_under_way(self) -> bool {
        !matches!(self, Self::Idle | Self::Arrived | Self::Nearest | Self::Unreachable | Self::Stranded)
    }

    /// Its name in files and tools, such as `unreachable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::Crossing => "crossing",
            Self::Forming => "forming",
            Self::Arrived => "arrived",
            Self::Nearest => "nearest",
            Self::Waiting => "waiting",
            Self::Blocked => "blocked",
            Self::Unreachable => "unreachable",
            Self::Stranded => "stranded",
        }
    }
}
