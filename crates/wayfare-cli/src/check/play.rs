//! Plays a scene until its last change, and checks what each change brings.

use std::collections::BTreeMap;

use wayfare::{AgentState, Link, LinkId, World};
use wayfare_formats::{Scene, Simulation};

use super::report::{Finding, Report};
use super::{agents, links};
use crate::failure::Result;

/// After the last change, agents get so many ticks to notice it, and at most so many to find their routes.
const LEAST_TICKS: u32 = 5;
const MOST_TICKS: u32 = 1000;

struct Player<'a> {
    simulation: Simulation,
    report: &'a mut Report,
    /// What has been looked at.
    warnings: usize,
    links: BTreeMap<LinkId, Link>,
}

/// Gives the world at tick 0, which has the changes at time 0.
pub(super) fn check(scene: &Scene, baked: World, report: &mut Report) -> Result<World> {
    let mut player = match Simulation::before_changes(scene, baked.clone()) {
        Ok(simulation) => Player { simulation, report, warnings: 0, links: BTreeMap::new() },
        Err(error) => {
            report.fail(Finding::new("cannot_play", error));
            return Ok(baked);
        }
    };
    player.look_at_agents()?;
    let can_play = player.apply_changes(0.0)?;
    player.look_at_links()?;
    let start = player.simulation.world().clone();
    if can_play && player.play_changes()? {
        player.let_agents_plan()?;
        agents::check_goals(&player.simulation, player.report);
    }
    Ok(start)
}

impl Player<'_> {
    /// Tells whether all could be applied.
    fn play_changes(&mut self) -> Result<bool> {
        let end = self.simulation.scene().sim.seconds;
        while self.simulation.change_times().next().is_some_and(|time| time <= end)
            && !self.simulation.is_finished()
        {
            let due = self.simulation.change_times().len();
            if !self.apply_changes(self.simulation.next_seconds())? {
                return Ok(false);
            } else if self.simulation.change_times().len() < due {
                self.look_at_links()?;
            }
            self.simulation.step_world()?;
        }
        Ok(true)
    }

    fn apply_changes(&mut self, seconds: f64) -> Result<bool> {
        loop {
            match self.simulation.apply_next_change(seconds) {
                Ok(true) => self.look_at_agents()?,
                Ok(false) => return Ok(true),
                Err(error) => {
                    self.report.fail(Finding::new("cannot_play", error));
                    return Ok(false);
                }
            }
        }
    }

    fn let_agents_plan(&mut self) -> Result<()> {
        for tick in 0..MOST_TICKS {
            if tick >= LEAST_TICKS
                && self.simulation.world().agents().all(|agent| agent.state() != AgentState::Planning)
            {
                break;
            }
            self.simulation.step_world()?;
        }
        Ok(())
    }

    fn look_at_agents(&mut self) -> Result<()> {
        let has_new_agents = self.simulation.agent_count() > self.report.agents;
        for warning in &self.simulation.warnings()[self.warnings..] {
            match has_new_agents {
                true => self.report.fail(Finding::new("agent_not_placed", warning)),
                false => self.report.warn(Finding::new("change", warning)),
            }
        }
        self.warnings = self.simulation.warnings().len();
        agents::check_new_starts(&self.simulation, self.report)
    }

    /// Those that are new, or are not as they were.
    fn look_at_links(&mut self) -> Result<()> {
        let (world, is_first) =
            (self.simulation.world(), self.simulation.tick() == 0 && self.links.is_empty());
        let all = world.links().map(|id| Ok((id, world.link(id)?))).collect::<Result<BTreeMap<_, _>>>()?;
        let is_new = |id: LinkId| all.get(&id).map_or(is_first, |link| self.links.get(&id) != Some(link));
        if is_first || all.keys().any(|&id| is_new(id)) {
            links::check(world, is_new, self.report)?;
        }
        self.report.links += all.keys().filter(|id| !self.links.contains_key(id)).count();
        self.links = all;
        Ok(())
    }
}
