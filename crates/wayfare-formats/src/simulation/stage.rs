//! What the numbers of a scene stand for in one world.

use wayfare::{Drive, ProfileId, World};

use super::agents::Actor;
use super::crowds::{PlacedCrowd, PlacedMover};
use super::flocks::PlacedFlock;
use crate::cue::Cue;
use crate::error::{Error, Line, Result};
use crate::scene::Scene;

/// Reading the scene has made sure that a cue names only what has been added.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub(super) crowds: Vec<PlacedCrowd>,
    pub(super) agents: Vec<Actor>,
    pub(super) movers: Vec<Option<PlacedMover>>,
    pub(super) flocks: Vec<Option<PlacedFlock>>,
    pub(super) warnings: Vec<Error>,
    /// Whether any crowd or agent has ever been given the drive `body`.
    pub(super) needs_physics: bool,
}

impl Stage {
    pub(super) fn new(world: &World) -> Self {
        let crowds = world.crowds().take(1).map(|id| PlacedCrowd::new("main", id)).collect();
        Self {
            crowds,
            agents: Vec::new(),
            movers: Vec::new(),
            flocks: Vec::new(),
            warnings: Vec::new(),
            needs_physics: false,
        }
    }

    /// Its error and its warnings name the line.
    pub(super) fn play(&mut self, cue: &Cue, line: Line, scene: &Scene, world: &mut World) -> Result<()> {
        let blame = |error: Error| error.without_settings().on_line(line.0).in_file(&scene.path);
        let (earlier, played) = (self.warnings.len(), self.carry_out(cue, scene, world));
        let warnings = self.warnings.split_off(earlier);
        self.warnings.extend(warnings.into_iter().map(blame));
        played.map_err(blame)
    }

    fn carry_out(&mut self, cue: &Cue, scene: &Scene, world: &mut World) -> Result<()> {
        let up = scene.level.up;
        self.needs_physics |= cue.drive() == Some(Drive::Body);
        match cue {
            &Cue::Sim { schedule, parallel_crowds } => {
                world.set_parallel_crowds(parallel_crowds);
                Ok(world.set_schedule(schedule)?)
            }
            Cue::Crowd { number, name, planning_budget, drive } => {
                self.set_crowd(*number, name, *planning_budget, *drive, world)
            }
            Cue::Filter(number, filter) => self.set_filter(*number, filter, world),
            Cue::Avoidance(number, avoidance) => self.set_avoidance(*number, *avoidance, world),
            Cue::Mover(number, mover) => self.set_mover(*number, mover, up, world),
            Cue::RemoveMover(number) => self.remove_mover(*number, world),
            Cue::AddAgents(group) => self.add_agents(group, up, world),
            Cue::SetAgents(agents, edit) => self.set_agents(agents, edit, up, world),
            Cue::Order(agents, order) => self.order(agents, order, up, world),
            Cue::Teleport(agents, to) => self.teleport(agents, *to, up, world),
            Cue::RemoveAgents(agents) => self.remove_agents(agents, world),
            Cue::AddFlock(troop) => self.add_flock(troop, scene, world),
            Cue::SetFlock(number, edit) => self.set_flock(*number, edit, None, up, world),
            Cue::RemoveFlock(number) => self.remove_flock(*number, world),
        }
    }
}

/// The one with a name, or else the first. There is none if it has not been baked.
pub(super) fn profile_or_first(name: Option<&str>, world: &World) -> Option<ProfileId> {
    name.map_or(world.profiles().next(), |name| world.profile_named(name))
}
