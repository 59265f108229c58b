//! Putting a scene's flocks into a world, and changing them.

use wayfare::{FlockId, FlockMemberId, Leader, UpAxis, World};

use super::stage::{Stage, profile_or_first};
use crate::cue::{FlockEdit, Troop, WrittenLeader};
use crate::error::{Result, refuse};
use crate::scene::Scene;

#[derive(Clone, Debug)]
pub(super) struct PlacedFlock {
    pub(super) name: String,
    pub(super) id: FlockId,
    /// In the order in which they were added.
    pub(super) members: Vec<FlockMemberId>,
    /// Where members were last added, in the engine's axes.
    home: Option<[f32; 3]>,
}

impl Stage {
    pub(super) fn add_flock(&mut self, troop: &Troop, scene: &Scene, world: &mut World) -> Result<()> {
        let Some(profile) = profile_or_first(troop.profile.as_deref(), world) else {
            refuse!("this flock's profile is not baked; bake all of the scene's profiles");
        };
        let (id, number, up) = (world.add_flock(profile)?, self.flocks.len(), scene.level.up);
        world.flock_mut(id)?.set_seed(scene.sim.seed.wrapping_add(number as u64));
        self.flocks.push(Some(PlacedFlock { name: troop.name.clone(), id, members: Vec::new(), home: None }));
        self.set_flock(number, &troop.edit, troop.at.map(|at| up.to_engine(at)), up, world)
    }

    /// New members start round `start` if there is one, which only a new flock may have.
    pub(super) fn set_flock(
        &mut self,
        number: usize,
        edit: &FlockEdit,
        start: Option<[f32; 3]>,
        up: UpAxis,
        world: &mut World,
    ) -> Result<()> {
        let leader = edit.leader.map(|leader| self.leader(leader, up)).transpose()?;
        let Some(placed) = &mut self.flocks[number] else { return Ok(()) };
        let id = placed.id;
        let lead = |world: &mut World| match leader {
            Some(Some(leader)) => world.lead_flock(id, leader),
            Some(None) => world.flock_mut(id)?.set_leader(None),
            None => Ok(()),
        };
        placed.home = start.or(world.flock(id)?.leader_position()).or(placed.home);
        if start.is_none() {
            lead(world)?;
        }
        let flock = world.flock_mut(id)?;
        edit.seed.into_iter().for_each(|seed| flock.set_seed(seed));
        edit.settings.iter().try_for_each(|settings| flock.set_settings(settings))?;
        edit.count.map_or(Ok(()), |count| placed.resize(count, world))?;
        Ok(if start.is_some() { lead(world) } else { Ok(()) }?)
    }

    pub(super) fn remove_flock(&mut self, number: usize, world: &mut World) -> Result<()> {
        Ok(self.flocks[number].take().map_or(Ok(()), |placed| world.remove_flock(placed.id))?)
    }

    fn leader(&self, written: WrittenLeader, up: UpAxis) -> Result<Option<Leader>> {
        let (leader, radius) = match written {
            WrittenLeader::Nobody => return Ok(None),
            WrittenLeader::Point { at, velocity, radius } => {
                (Leader::at(up.to_engine(at), up.to_engine(velocity)), radius)
            }
            WrittenLeader::Agent { number, radius } => match self.agents[number].id {
                Some(agent) => (Leader::agent(agent), radius),
                None => refuse!(
                    "this flock's leader, agent {number}, cannot be placed or has been removed; move that to where it has room, or name another"
                ),
            },
        };
        Ok(Some(radius.into_iter().fold(leader, Leader::with_radius)))
    }
}

impl PlacedFlock {
    /// The newest members leave first. With no leader, new ones join the oldest.
    fn resize(&mut self, count: usize, world: &mut World) -> Result<()> {
        let flock = world.flock_mut(self.id)?;
        if count <= self.members.len() {
            return Ok(flock.remove_members(&self.members.split_off(count))?);
        }
        let oldest = self.members.first().map(|&member| flock.member(member)).transpose()?;
        let stand_in = oldest
            .map(|member| member.position())
            .or(self.home)
            .filter(|_| flock.leader_position().is_none());
        let more = count - self.members.len();
        self.members.extend(match stand_in {
            Some(near) => flock.add_members_near(near, more)?,
            None => flock.add_members(more)?,
        });
        Ok(())
    }
}
