//! Putting a scene's flocks into a world.

use wayfare::{FlockId, FlockSettings, World};

use crate::agents::PlacedAgent;
use crate::error::{Error, Result};
use crate::scene::Scene;

/// One `[[flock]]` table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Troop {
    pub(crate) line: usize,
    pub(crate) profile: Option<String>,
    pub(crate) leader: usize,
    pub(crate) count: usize,
    pub(crate) settings: FlockSettings,
}

impl Scene {
    /// Adds the scene's flocks to a world, with their members round their leaders, and gives them in the file's
    /// order. `agents` is what [`place_agents`](Self::place_agents) has given. After an error none has been added.
    pub fn place_flocks(&self, world: &mut World, agents: &[PlacedAgent]) -> Result<Vec<FlockId>> {
        let mut placed = Vec::new();
        for (number, troop) in (0..).zip(&self.flocks) {
            if let Err(error) = troop.place(world, agents, self.sim.seed.wrapping_add(number), &mut placed) {
                placed.into_iter().try_for_each(|flock| world.remove_flock(flock))?;
                return Err(error.without_settings().on_line(troop.line).in_file(&self.path));
            }
        }
        Ok(placed)
    }

    /// The settings of a `[flock_settings.NAME]` table.
    pub fn flock_settings(&self, name: &str) -> Option<&FlockSettings> {
        self.flock_settings.iter().find(|(other, _)| other == name).map(|(_, settings)| settings)
    }
}

impl Troop {
    fn place(
        &self,
        world: &mut World,
        agents: &[PlacedAgent],
        seed: u64,
        placed: &mut Vec<FlockId>,
    ) -> Result<()> {
        let profile = self.profile.as_ref().map_or(world.profiles().next(), |name| world.profile_named(name));
        let profile = profile.ok_or_else(|| {
            Error::new("this flock's profile is not baked; bake all of the scene's profiles")
        })?;
        let leader = agents.get(self.leader).and_then(|agent| agent.id.as_ref().ok().copied());
        let leader = leader.ok_or_else(|| {
            Error::new(format!(
                "this flock's leader, agent {}, cannot be placed; move that to where it has room",
                self.leader
            ))
        })?;
        let id = world.add_flock(profile)?;
        placed.push(id);
        world.lead_flock(id, leader)?;
        let flock = world.flock_mut(id)?;
        flock.set_seed(seed);
        flock.set_settings(&self.settings)?;
        Ok(flock.add_members(self.count).map(drop)?)
    }
}
