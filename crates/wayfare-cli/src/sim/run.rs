//! A scene that is running: its setup, and one tick.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use wayfare::{Workers, World};
use wayfare_formats::{Scene, SimSettings, Timeline};

use super::agents::{AgentEvent, Agents};
use super::report::{Report, Times, hash};
use crate::console::{timed, warn, with_bar};
use crate::failure::Result;
use crate::input::{Character, Wanted};

pub(super) struct Run {
    settings: SimSettings,
    pub(super) world: World,
    timeline: Timeline,
    pub(super) agents: Agents,
    step_ms: Times,
    change_ms: Times,
}

impl Run {
    /// Reads every file, bakes the level and places the agents.
    pub(super) fn start(scene: &Scene, character: &Character, workers: &Workers) -> Result<Self> {
        let (settings, timeline) = (scene.sim, scene.read_timeline()?);
        let mut world = character.bake(scene, Wanted::All, None, workers)?.world;
        world.set_schedule(settings.schedule)?;
        let agents = Agents::place(scene, &mut world)?;
        Ok(Self { settings, world, timeline, agents, step_ms: Times::default(), change_ms: Times::default() })
    }

    /// Runs to the end, and shows `watch` every tick with its events.
    pub(super) fn play(
        &mut self,
        mut watch: impl FnMut(u32, &Self, Vec<AgentEvent>) -> Result<()>,
    ) -> Result<()> {
        let (done, ticks) = (AtomicU64::new(0), self.settings.ticks());
        let play = |tick: u32| {
            done.store(tick.into(), Relaxed);
            let events = self.tick(tick)?;
            watch(tick, self, events)
        };
        with_bar("Running", || (done.load(Relaxed), ticks.into()), || (0..=ticks).try_for_each(play))
    }

    /// Brings the world to a tick's time. Tick 0 is the start, so it has changes but no step.
    fn tick(&mut self, tick: u32) -> Result<Vec<AgentEvent>> {
        self.apply_changes(self.settings.time_of(tick))?;
        if tick == 0 {
            return Ok(Vec::new());
        }
        self.step()?;
        Ok(self.agents.take_events(&self.world))
    }

    fn apply_changes(&mut self, time: f64) -> Result<()> {
        while self.timeline.is_due(time) {
            let (applied, milliseconds) = timed(|| self.timeline.apply_next(&mut self.world));
            applied?;
            self.change_ms.add(milliseconds);
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let seconds = self.settings.time_of(1) as f32;
        let (stepped, milliseconds) = timed(|| self.world.step(seconds));
        self.step_ms.add(milliseconds);
        Ok(stepped?)
    }

    /// In the level file's own axes.
    pub(super) fn positions(&self) -> Vec<[f32; 3]> {
        let up = self.world.level().up_axis();
        self.agents.states(&self.world).iter().map(|state| up.from_engine(state.position)).collect()
    }

    pub(super) fn report(self) -> Report {
        self.warn_of_changes_left();
        let states = self.agents.states(&self.world);
        Report {
            ticks: self.settings.ticks(),
            agents: self.agents.all().len(),
            members: states.len() - self.agents.all().len(),
            arrived: states.iter().filter(|state| state.has_arrived).count(),
            changes: self.change_ms.count(),
            step_ms: self.step_ms.spread(),
            change_ms: self.change_ms.spread(),
            hash: hash(&states),
        }
    }

    fn warn_of_changes_left(&self) {
        if let Some(last) = self.timeline.times().next_back() {
            warn(&format!(
                "the run ends at {} s, before {} of the changes; set seconds in [sim] to {last} or more",
                self.settings.seconds,
                self.timeline.times().len()
            ));
        }
    }
}
