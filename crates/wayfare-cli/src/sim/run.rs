//! A simulation with a clock on it, and its warnings shown.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use wayfare::{AgentState, Workers};
use wayfare_formats::tools::bodies;
use wayfare_formats::{Scene, Simulation};

use super::report::{Report, Times};
use crate::console::{timed, warn, with_bar};
use crate::failure::Result;
use crate::input::{Character, Wanted};

/// A block in the wrong place fails for each of its agents, and would bury every other message.
const MOST_WARNINGS: usize = 10;

pub(crate) struct Run {
    pub(crate) simulation: Simulation,
    /// How many of its warnings have been shown or counted.
    told: usize,
    step_ms: Times,
    change_ms: Times,
}

impl Run {
    /// Reads every file, bakes the level and places the agents. No change is applied yet.
    pub(crate) fn start(
        scene: &Scene,
        character: &Character,
        wanted: Wanted,
        workers: &Workers,
    ) -> Result<Self> {
        scene.check_changes()?;
        let simulation =
            Simulation::before_changes(scene, character.bake(scene, wanted, None, workers)?.world)?;
        let mut run = Self { simulation, told: 0, step_ms: Times::default(), change_ms: Times::default() };
        run.tell_warnings("cannot be placed either");
        Ok(run)
    }

    /// Runs to the end, and shows `watch` every tick. Tick 0 is the start, so it has changes but no step.
    pub(super) fn play(&mut self, mut watch: impl FnMut(&Simulation) -> Result<()>) -> Result<()> {
        let (done, ticks) = (AtomicU64::new(0), self.simulation.scene().sim.ticks());
        let play = || {
            self.apply_changes(0.0)?;
            watch(&self.simulation)?;
            while !self.simulation.is_finished() {
                self.step()?;
                done.fetch_add(1, Relaxed);
                watch(&self.simulation)?;
            }
            Ok(())
        };
        with_bar("Running", || (done.load(Relaxed), ticks.into()), play)
    }

    pub(crate) fn apply_changes(&mut self, seconds: f64) -> Result<()> {
        loop {
            let (applied, milliseconds) = timed(|| self.simulation.apply_next_change(seconds));
            if !applied? {
                self.tell_warnings("have a warning too");
                return Ok(());
            }
            self.change_ms.add(milliseconds);
        }
    }

    pub(crate) fn step(&mut self) -> Result<()> {
        self.apply_changes(self.simulation.next_seconds())?;
        let (stepped, milliseconds) = timed(|| self.simulation.step_world());
        self.step_ms.add(milliseconds);
        Ok(stepped?)
    }

    pub(super) fn report(self) -> Report {
        self.warn_of_changes_left();
        let (simulation, agents) = (&self.simulation, self.simulation.agent_count());
        let present =
            (0..agents).filter_map(|number| simulation.world().agent(simulation.agent_id(number)?).ok());
        Report {
            ticks: simulation.tick(),
            agents,
            members: bodies(simulation).count() - agents,
            arrived: present.filter(|agent| agent.state() == AgentState::Arrived).count(),
            changes: self.change_ms.count(),
            step_ms: self.step_ms.spread(),
            change_ms: self.change_ms.spread(),
            hash: format!("{:016x}", simulation.hash()),
        }
    }

    /// Shows the new ones. `rest` is what it says of the agents that are only counted.
    fn tell_warnings(&mut self, rest: &str) {
        let mut warnings = self.simulation.warnings()[self.told..].iter();
        self.told += warnings.len();
        warnings.by_ref().take(MOST_WARNINGS).for_each(|warning| warn(&warning.to_string()));
        if let more @ 1.. = warnings.len() {
            warn(&format!("{more} more of the {} agents {rest}", self.simulation.agent_count()));
        }
    }

    fn warn_of_changes_left(&self) {
        if let Some(last) = self.simulation.change_times().next_back() {
            warn(&format!(
                "the run ends at {} s, before {} of the changes; set seconds in [sim] to {last} or more",
                self.simulation.scene().sim.seconds,
                self.simulation.change_times().len()
            ));
        }
    }
}
