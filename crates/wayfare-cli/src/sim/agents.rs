//! The agents of a run, numbered in the scene's order.

use serde::Serialize;
use wayfare::{AgentId, AgentSettings, CrowdId, Event, World};
use wayfare_formats::Scene;

use crate::console::warn;
use crate::failure::Result;

/// Each one, or where it was put if it could not be placed.
pub(super) struct Agents(Vec<std::result::Result<AgentId, [f32; 3]>>);

/// In the engine's axes.
pub(super) struct AgentState {
    pub(super) position: [f32; 3],
    pub(super) velocity: [f32; 3],
    pub(super) has_arrived: bool,
}

#[derive(Serialize)]
pub(super) struct AgentEvent {
    agent: usize,
    kind: &'static str,
}

impl Agents {
    pub(super) fn place(scene: &Scene, world: &mut World) -> Result<Self> {
        let mut all = Vec::new();
        for (number, agent) in scene.agents.iter().enumerate() {
            let profile =
                agent.profile.as_ref().map_or(world.profiles().next(), |name| world.profile_named(name));
            let (crowd, settings) =
                (world.crowd_mut(CrowdId::MAIN)?, AgentSettings::new().with_user_data(number as u64));
            let placed = profile.ok_or("its profile is not baked".into()).and_then(|profile| {
                crowd.add_agent(profile, agent.at, &settings).map_err(|error| error.to_string())
            });
            match (&placed, agent.goal) {
                (Ok(id), Some(goal)) => world.go_to(*id, goal)?,
                (Ok(_), None) => {}
                (Err(cause), _) => warn(&format!("agent {number} stays where it was put: {cause}")),
            }
            all.push(placed.map_err(|_| agent.at));
        }
        Ok(Self(all))
    }

    /// What has happened to them in the world's last step.
    pub(super) fn take_events(&mut self, world: &World) -> Vec<AgentEvent> {
        let of_agent = |event: &Event| match *event {
            Event::Agent { user_data, state, .. } => {
                Some(AgentEvent { agent: user_data as usize, kind: state.name() })
            }
            _ => None,
        };
        world.events().iter().filter_map(of_agent).collect()
    }

    /// Each one's, in order.
    pub(super) fn states(&self, world: &World) -> Vec<AgentState> {
        let state = |placed: &std::result::Result<AgentId, [f32; 3]>| match placed.map(|id| world.agent(id)) {
            Ok(Ok(agent)) => AgentState {
                position: agent.position(),
                velocity: agent.velocity(),
                has_arrived: agent.state() == wayfare::AgentState::Arrived,
            },
            other => AgentState {
                position: other.err().unwrap_or_default(),
                velocity: [0.0; 3],
                has_arrived: false,
            },
        };
        self.0.iter().map(state).collect()
    }
}
