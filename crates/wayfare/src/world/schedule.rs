//! When work in the background takes effect.

use crate::error::{Result, require};
use crate::work::Task;

/// When the results of a [`World`](super::World)'s work in the background take effect.
///
/// ```
/// use wayfare::{Level, Schedule, World};
///
/// let mut world = World::new(Level::new());
/// // A game for one player has no need to wait for anything.
/// world.set_schedule(Schedule::new().with_lockstep(false))?;
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Schedule {
    /// Whether results take effect at a step that is the same on every machine, as they do by default.
    /// A step then waits for work that is late. Otherwise it takes what is ready, and never waits.
    pub lockstep: bool,
    /// In lockstep, how many steps after it starts work takes effect at the earliest. By default 2.
    pub delay: u32,
    /// The seconds of work that a step allows for, shared out among all that is under way. By default 0.004.
    ///
    /// Work is counted and not timed, in the seconds that it would take on a desktop's core. Without
    /// threads, a step does this much of it. In lockstep, a result is due once its work has been allowed for.
    pub budget: f32,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { lockstep: true, delay: 2, budget: 0.004 }
    }
}

impl Schedule {
    /// The longest [`delay`](Self::delay).
    pub const MAX_DELAY: u32 = 1000;

    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`lockstep`](Self::lockstep).
    pub fn with_lockstep(self, lockstep: bool) -> Self {
        Self { lockstep, ..self }
    }

    /// Sets [`delay`](Self::delay).
    pub fn with_delay(self, steps: u32) -> Self {
        Self { delay: steps, ..self }
    }

    /// Sets [`budget`](Self::budget).
    pub fn with_budget(self, seconds: f32) -> Self {
        Self { budget: seconds, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        let expected = format!("at most {} steps", Self::MAX_DELAY);
        require("delay", self.delay as f32, self.delay <= Self::MAX_DELAY, &expected)?;
        require("budget", self.budget, self.budget >= 1e-5, "a finite number of seconds, at least 0.00001")
    }

    /// What each of so many tasks is granted in a step.
    pub(super) fn share(&self, tasks: usize) -> u64 {
        ((f64::from(self.budget) * 1e6) as u64 / tasks.max(1) as u64).max(1)
    }

    /// A task's result, if it is to take effect now.
    pub(super) fn result<'a, T: Send + Sync + 'static>(&self, task: &'a Task<T>) -> Option<&'a T> {
        match self.lockstep {
            true => (task.age() >= self.delay).then(|| task.due()).flatten(),
            false => task.ready(),
        }
    }

    /// Up to how much spent work a task's partial results are to take effect now, if any are.
    pub(super) fn progress<T: Send + Sync + 'static>(&self, task: &Task<T>) -> Option<u64> {
        match self.lockstep {
            true => (task.age() >= self.delay).then(|| task.catch_up()),
            false => Some(u64::MAX),
        }
    }
}
