//! The agents and members of a run, in the order that recordings have.

use super::Simulation;
use super::agents::Actor;

/// An agent or a member of a flock, in the engine's axes.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Where it is.
    pub position: [f32; 3],
    /// Where the scene has put it, before it was moved to the nearest ground or air.
    pub written: [f32; 3],
    /// Whether it is in the world.
    pub is_placed: bool,
}

/// The agents by their numbers, and then each flock's members as they were added.
pub fn bodies(simulation: &Simulation) -> impl Iterator<Item = Body> {
    let Simulation { world, stage, .. } = simulation;
    let agents = stage.agents.iter().map(|&Actor { id, at, .. }| {
        let agent = id.and_then(|id| world.agent(id).ok());
        let position = agent.map_or(at, |agent| agent.position());
        Body { position, written: at, is_placed: agent.is_some() }
    });
    let members = stage.flocks.iter().flatten().flat_map(|placed| {
        let flock = world.flock(placed.id).ok();
        placed.members.iter().filter_map(move |&id| {
            let position = flock?.member(id).ok()?.position();
            Some(Body { position, written: position, is_placed: true })
        })
    });
    agents.chain(members)
}
