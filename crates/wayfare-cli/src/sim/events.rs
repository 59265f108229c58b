//! What happens to a run's agents, as its recording tells it.

use serde::Serialize;
use wayfare::{Event, World};

use crate::links::LinkLabel;

#[derive(Serialize)]
pub(super) struct AgentEvent {
    agent: usize,
    kind: &'static str,
    #[serde(flatten)]
    link: Option<LinkLabel>,
}

/// Those of the world's last step.
pub(super) fn agent_events(world: &World) -> impl Iterator<Item = AgentEvent> {
    world.events().iter().filter_map(|event| {
        let (number, kind, link) = match event {
            Event::StateChanged { user_data, state, .. } => (user_data, state.name(), None),
            Event::LinkStarted { user_data, link, .. } => (user_data, "link_started", Some(link)),
            Event::LinkFinished { user_data, link, .. } => (user_data, "link_finished", Some(link)),
            Event::TookOff { user_data, .. } => (user_data, "took_off", None),
            Event::Landed { user_data, .. } => (user_data, "landed", None),
            _ => return None,
        };
        Some(AgentEvent { agent: *number as usize, kind, link: link.map(LinkLabel::of) })
    })
}
