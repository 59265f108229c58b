//! What a step has to tell.

#[cfg(feature = "bake")]
use crate::bake::BakeReport;
use crate::crowd::AgentState;
#[cfg(feature = "bake")]
use crate::error::Error;
use crate::geometry::Bounds;
#[cfg(feature = "bake")]
use crate::handle::ProfileId;
use crate::handle::{AgentId, PropId, RequestId};
use crate::path::Path;

/// Something that has happened in a [`World`](super::World). See [`World::events`](super::World::events).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Queries now see that a prop has come or gone, or that a region has been loaded or unloaded, or that a mesh has been edited.
    /// A prop that has moved gives one for each of its two places.
    #[non_exhaustive]
    Changed {
        /// The prop, if it is one. It may have been removed since.
        prop: Option<PropId>,
        /// The box of the prop, the region or the edited tiles. Navigation has changed up to a body's size beyond it.
        bounds: Bounds,
    },
    /// A bake in the background has finished, and queries now use its data.
    #[cfg(feature = "bake")]
    #[non_exhaustive]
    Baked {
        /// Whose.
        profile: ProfileId,
        /// What it has to say.
        report: BakeReport,
    },
    /// A bake in the background has been cancelled. The profile has the data that it had before.
    #[cfg(feature = "bake")]
    #[non_exhaustive]
    BakeCancelled {
        /// Whose.
        profile: ProfileId,
    },
    /// A bake in the background has failed. The profile has the data that it had before.
    #[cfg(feature = "bake")]
    #[non_exhaustive]
    BakeFailed {
        /// Whose.
        profile: ProfileId,
        /// Why.
        error: Error,
    },
    /// An agent has entered a state, such as [`Arrived`](AgentState::Arrived).
    #[non_exhaustive]
    Agent {
        /// Which.
        agent: AgentId,
        /// Its [`user_data`](crate::AgentSettings::user_data).
        user_data: u64,
        /// The state.
        state: AgentState,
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
