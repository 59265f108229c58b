//! What a step or a bake has to tell.

mod state;
mod warning;

pub use state::AgentState;
pub use warning::{BakeReport, Warning, WarningKind};

use crate::error::Error;
use crate::geometry::Bounds;
use crate::handle::{AgentId, ProfileId, PropId, RequestId};
use crate::path::{Passage, Path};

/// Something that has happened in a step. See [`World::events`](crate::World::events).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Queries now see that a prop has come or gone, or that a region has been loaded or unloaded, or that a
    /// mesh or a link has been edited. A prop that has moved gives one for each of its two places.
    #[non_exhaustive]
    Changed {
        /// The prop, if it is one. It may have been removed since.
        prop: Option<PropId>,
        /// The box of the prop, the region, the edited tiles or the link's ends. Navigation has changed up to a body's size beyond it.
        bounds: Bounds,
    },
    /// A bake in the background has finished, and queries now use its data.
    #[non_exhaustive]
    Baked {
        /// Whose.
        profile: ProfileId,
        /// What it has to say.
        report: BakeReport,
    },
    /// A bake in the background has been cancelled. The profile has the data that it had before.
    #[non_exhaustive]
    BakeCancelled {
        /// Whose.
        profile: ProfileId,
    },
    /// A bake in the background has failed. The profile has the data that it had before.
    #[non_exhaustive]
    BakeFailed {
        /// Whose.
        profile: ProfileId,
        /// Why.
        error: Error,
    },
    /// An agent has entered a state, such as [`Arrived`](AgentState::Arrived).
    #[non_exhaustive]
    StateChanged {
        /// Which.
        agent: AgentId,
        /// The agent's [`user_data`](crate::AgentSettings::user_data).
        user_data: u64,
        /// The state.
        state: AgentState,
    },
    /// An agent has started a link.
    #[non_exhaustive]
    LinkStarted {
        /// Which.
        agent: AgentId,
        /// The agent's [`user_data`](crate::AgentSettings::user_data).
        user_data: u64,
        /// Its way over the link, which has the animation's name.
        link: Passage,
    },
    /// An agent has come off a link.
    #[non_exhaustive]
    LinkFinished {
        /// Which.
        agent: AgentId,
        /// The agent's [`user_data`](crate::AgentSettings::user_data).
        user_data: u64,
        /// Its way over the link.
        link: Passage,
        /// Whether it has not got to the end.
        has_failed: bool,
    },
    /// An agent that walks and flies has left the ground.
    #[non_exhaustive]
    TookOff {
        /// Which.
        agent: AgentId,
        /// The agent's [`user_data`](crate::AgentSettings::user_data).
        user_data: u64,
    },
    /// It is on the ground again.
    #[non_exhaustive]
    Landed {
        /// Which.
        agent: AgentId,
        /// The agent's [`user_data`](crate::AgentSettings::user_data).
        user_data: u64,
    },
    /// A search in the background has ended.
    #[non_exhaustive]
    PathReady {
        /// What it answers.
        request: RequestId,
        /// The path, or the reason why there is none.
        path: Path,
    },
}
