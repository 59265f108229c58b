//! The agents of a run, numbered in the scene's order, and after them the members of its flocks.

use serde::Serialize;
use wayfare::{Event, FlockId, FlockMemberId, World};
use wayfare_formats::{PlacedAgent, Scene};

use crate::console::warn;
use crate::failure::Result;
use crate::links::LinkLabel;

/// A block in the wrong place fails for each of its agents, and would bury every other message.
const MOST_WARNINGS: usize = 10;

pub(crate) struct Agents {
    placed: Vec<PlacedAgent>,
    /// Each with its members, in the order in which they were added.
    flocks: Vec<(FlockId, Vec<FlockMemberId>)>,
}

/// In the engine's axes.
pub(crate) struct AgentState {
    pub(crate) position: [f32; 3],
    pub(super) velocity: [f32; 3],
    pub(super) has_arrived: bool,
    pub(crate) radius: f32,
}

#[derive(Serialize)]
pub(super) struct AgentEvent {
    agent: usize,
    kind: &'static str,
    #[serde(flatten)]
    link: Option<LinkLabel>,
}

impl Agents {
    /// Warns of those that cannot be placed.
    pub(crate) fn place(scene: &Scene, world: &mut World) -> Result<Self> {
        let all = scene.place_agents(world)?;
        let mut warnings = all.iter().filter_map(|agent| agent.id.as_ref().err());
        warnings.by_ref().take(MOST_WARNINGS).for_each(|warning| warn(&warning.to_string()));
        if let more @ 1.. = warnings.count() {
            warn(&format!("{more} more of the {} agents cannot be placed either", all.len()));
        }
        let flocks = scene.place_flocks(world, &all)?;
        let with_members = |id| Ok((id, world.flock(id)?.members().map(|member| member.id()).collect()));
        Ok(Self { placed: all, flocks: flocks.into_iter().map(with_members).collect::<Result<_>>()? })
    }

    pub(crate) fn all(&self) -> &[PlacedAgent] {
        &self.placed
    }

    /// What has happened to them in the world's last step.
    pub(super) fn take_events(&mut self, world: &World) -> Vec<AgentEvent> {
        let of_agent = |event: &Event| {
            let (number, kind, link) = match event {
                Event::StateChanged { user_data, state, .. } => (user_data, state.name(), None),
                Event::LinkStarted { user_data, link, .. } => (user_data, "link_started", Some(link)),
                Event::LinkFinished { user_data, link, .. } => (user_data, "link_finished", Some(link)),
                Event::TookOff { user_data, .. } => (user_data, "took_off", None),
                Event::Landed { user_data, .. } => (user_data, "landed", None),
                _ => return None,
            };
            Some(AgentEvent { agent: *number as usize, kind, link: link.map(LinkLabel::of) })
        };
        world.events().iter().filter_map(of_agent).collect()
    }

    /// Each one's, in order. One that could not be placed is where it was put.
    pub(crate) fn states(&self, world: &World) -> Vec<AgentState> {
        let state = |placed: &PlacedAgent| match placed.id.as_ref().map(|&id| world.agent(id)) {
            Ok(Ok(agent)) => AgentState {
                position: agent.position(),
                velocity: agent.velocity(),
                has_arrived: agent.state() == wayfare::AgentState::Arrived,
                radius: placed.radius,
            },
            _ => AgentState {
                position: placed.at,
                velocity: [0.0; 3],
                has_arrived: false,
                radius: placed.radius,
            },
        };
        let members = self.flocks.iter().flat_map(|(flock, members)| {
            let flock = world.flock(*flock).ok();
            members.iter().filter_map(move |&id| {
                let (member, radius) = (flock?.member(id).ok()?, flock?.profile().radius);
                Some(AgentState {
                    position: member.position(),
                    velocity: member.velocity(),
                    has_arrived: false,
                    radius,
                })
            })
        });
        self.placed.iter().map(state).chain(members).collect()
    }
}
