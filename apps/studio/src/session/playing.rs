//! The clock of a session: playing, pausing and going to a tick.

use std::time::{Duration, Instant};

use super::{DataState, Notice, Session};

/// Steps may take this long in a frame. A run that needs more plays slowly, and the window stays alive.
const FRAME_BUDGET: Duration = Duration::from_millis(30);

impl Session {
    pub(crate) fn tick(&self) -> u32 {
        self.tick
    }

    pub(crate) fn can_run(&self) -> bool {
        self.player.is_some() && self.data_state() == DataState::Built
    }

    /// Whether the run is being played up to the user's tick.
    pub(crate) fn is_seeking(&self) -> bool {
        self.can_run() && self.simulation().is_some_and(|simulation| simulation.tick() < self.tick)
    }

    /// What the latest steps took, the oldest first.
    pub(crate) fn step_milliseconds(&self) -> Vec<f32> {
        self.player.iter().flat_map(|player| &player.step_milliseconds).copied().collect()
    }

    /// Playing bakes first if it must.
    pub(crate) fn toggle_playing(&mut self) {
        self.is_playing = !self.is_playing;
        if !self.is_playing {
            self.come_to_rest();
        } else if self.data_state() != DataState::Built && self.progress().is_none() {
            self.start_bake();
        }
    }

    pub(crate) fn seek(&mut self, tick: u32) {
        self.tick = tick;
        self.revision += 1;
        if let Err(error) = self.follow(&self.scene.clone()) {
            self.fail(error);
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        if !self.can_run() {
            return;
        }
        let (start, was_seeking) = (Instant::now(), self.is_seeking());
        if self.is_playing && !was_seeking {
            self.owed_ticks += seconds * self.speed * self.scene.sim.rate;
        }
        while let Some(player) = &mut self.player
            && (player.simulation.tick() < self.tick || self.is_playing && self.owed_ticks >= 1.0)
            && start.elapsed() < FRAME_BUDGET
        {
            let stepped = player.step();
            (self.tick, self.owed_ticks) =
                (self.tick.max(player.simulation.tick()), (self.owed_ticks - 1.0).max(0.0));
            match stepped {
                Ok(has_changed) => self.revision += u64::from(has_changed),
                Err(error) => self.fail(error),
            }
        }
        self.owed_ticks = self.owed_ticks.fract();
        if was_seeking && !self.is_seeking() {
            self.come_to_rest();
        }
    }

    /// Stops the run where it is.
    pub(super) fn fail(&mut self, error: wayfare_formats::Error) {
        (self.is_playing, self.tick) = (false, self.simulation().map_or(0, |simulation| simulation.tick()));
        self.notice = Some(Notice::Error(format!("The scene cannot be played: {error}")));
    }

    fn come_to_rest(&mut self) {
        self.revision += u64::from(self.player.as_mut().is_some_and(|player| player.show_edits()));
    }
}
