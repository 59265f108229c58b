//! The agents of a run, numbered in the scene's order. Scenes have none yet.

use serde::Serialize;
use wayfare::World;
use wayfare_formats::Scene;

use crate::failure::Result;

pub(super) struct Agents;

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
    pub(super) fn place(_scene: &Scene, _world: &mut World) -> Result<Self> {
        Ok(Self)
    }

    /// What has happened to them in the world's last step.
    pub(super) fn take_events(&mut self, _world: &World) -> Vec<AgentEvent> {
        Vec::new()
    }

    /// Each one's, in order.
    pub(super) fn states(&self, _world: &World) -> Vec<AgentState> {
        Vec::new()
    }
}
