//! A run that can go back: it keeps a few earlier states, and plays on from the nearest.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use wayfare::{Event, World};
use wayfare_formats::{Result, Scene, Simulation};

/// With more than this, every other one goes, so a long run takes no more memory than a short one.
const MOST_CHECKPOINTS: usize = 32;

/// The ticks between checkpoints until then.
const FIRST_INTERVAL: u32 = 16;

/// How many steps' times are kept for the plot.
const TIMED_STEPS: usize = 240;

pub(super) struct Player {
    pub(super) simulation: Simulation,
    /// The same with the changes of the next tick applied, so that an edit shows while the run is paused.
    preview: Option<Simulation>,
    baked: World,
    /// Some may be of an older text. That is found out when they are wanted.
    checkpoints: BTreeMap<u32, Simulation>,
    interval: u32,
    pub(super) step_milliseconds: VecDeque<f32>,
}

impl Player {
    pub(super) fn new(scene: &Scene, baked: World) -> Result<Self> {
        Ok(Self {
            simulation: Simulation::new(scene, baked.clone())?,
            preview: None,
            baked,
            checkpoints: BTreeMap::new(),
            interval: FIRST_INTERVAL,
            step_milliseconds: VecDeque::new(),
        })
    }

    pub(super) fn shown(&self) -> &Simulation {
        self.preview.as_ref().unwrap_or(&self.simulation)
    }

    /// Takes the latest known state of a scene's run that is not after a tick. After an error nothing has changed.
    pub(super) fn go_towards(&mut self, tick: u32, scene: &Scene) -> Result<()> {
        let simulation = self.latest(tick, scene)?;
        self.preview = if simulation.tick() == tick { preview_of(&simulation)? } else { None };
        self.simulation = simulation;
        Ok(())
    }

    /// Tells whether anything that does not move has changed.
    pub(super) fn step(&mut self) -> Result<bool> {
        let (changes, start) = (self.simulation.change_times().len(), Instant::now());
        self.preview = None;
        self.simulation.step()?;
        self.step_milliseconds.push_back(start.elapsed().as_secs_f32() * 1000.0);
        self.step_milliseconds.drain(..self.step_milliseconds.len().saturating_sub(TIMED_STEPS));
        self.keep_checkpoint();
        let has_rebuilt =
            self.simulation.world().events().iter().any(|event| matches!(event, Event::Changed { .. }));
        Ok(has_rebuilt || self.simulation.change_times().len() != changes)
    }

    /// For when the run comes to rest. Tells whether that shows anything new.
    pub(super) fn show_edits(&mut self) -> bool {
        // The next step will tell of an error.
        self.preview = preview_of(&self.simulation).ok().flatten();
        self.preview.is_some()
    }

    fn latest(&self, tick: u32, scene: &Scene) -> Result<Simulation> {
        let mut known: Vec<_> = self.checkpoints.values().chain([&self.simulation]).collect();
        known.sort_by_key(|state| state.tick());
        for state in known.into_iter().rev().filter(|state| (1..=tick).contains(&state.tick())) {
            let mut state = state.clone();
            if state.adopt(scene)? {
                return Ok(state);
            }
        }
        scene.check_changes()?;
        Simulation::new(scene, self.baked.clone())
    }

    fn keep_checkpoint(&mut self) {
        if self.simulation.tick().is_multiple_of(self.interval) {
            self.checkpoints.insert(self.simulation.tick(), self.simulation.clone());
        }
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.interval *= 2;
            self.checkpoints.retain(|tick, _| tick.is_multiple_of(self.interval));
        }
    }
}

/// At the start there is none, since changes at time 0 have been applied.
fn preview_of(simulation: &Simulation) -> Result<Option<Simulation>> {
    let next = simulation.next_seconds();
    if simulation.tick() == 0 || simulation.change_times().next().is_none_or(|time| time > next) {
        return Ok(None);
    }
    let mut preview = simulation.clone();
    preview.apply_changes(next).map(|()| Some(preview))
}
