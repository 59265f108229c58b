//! A scene's `[sim]` table.

use wayfare::{Level, Schedule, World};

use super::table::{Table, Value};
use crate::change::SAME_TIME;
use crate::error::{Error, Result, refuse};

/// Those that a change can set too.
pub(super) const RUNNING_KEYS: [&str; 4] = ["lockstep", "delay", "budget", "parallel_crowds"];

/// How a scene is run: its `[sim]`. Tick 0 is the start, and each later tick is one step of the world.
///
/// ```
/// let sim = wayfare_formats::SimSettings::default();
/// assert_eq!((sim.ticks(), sim.time_of(45)), (300, 1.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimSettings {
    /// How long it runs. By default 10.
    pub seconds: f64,
    /// Ticks a second, from 1 to 1000. By default 30.
    pub rate: f64,
    /// Where its random numbers start. By default 0.
    pub seed: u64,
    /// When the world's work in the background takes effect.
    pub schedule: Schedule,
    /// Whether small crowds are stepped side by side. The results are the same. By default they are not.
    pub parallel_crowds: bool,
}

impl Default for SimSettings {
    fn default() -> Self {
        Self { seconds: 10.0, rate: 30.0, seed: 0, schedule: Schedule::new(), parallel_crowds: false }
    }
}

impl SimSettings {
    /// The most ticks that a scene may ask for, which is over 90 hours at the default rate.
    pub const MAX_TICKS: u32 = 10_000_000;

    /// The number of the last tick: the first whose time is at least [`seconds`](Self::seconds).
    pub fn ticks(&self) -> u32 {
        ((self.seconds - SAME_TIME) * self.rate).ceil() as u32
    }

    /// The seconds from the start to a tick.
    pub fn time_of(&self, tick: u32) -> f64 {
        f64::from(tick) / self.rate
    }
}

pub(super) fn sim(value: Value) -> Result<SimSettings> {
    let (table, defaults) = (value.table()?, SimSettings::default());
    table.allow(&[&["seconds", "rate", "seed"][..], &RUNNING_KEYS].concat())?;
    let settings = SimSettings {
        rate: table.optional("rate", rate)?.unwrap_or(defaults.rate),
        seed: table.optional("seed", Value::whole)?.unwrap_or(defaults.seed),
        ..running(&table, defaults)?
    };
    Ok(table.optional("seconds", |seconds| lasting(seconds, settings))?.unwrap_or(settings))
}

fn rate(value: Value) -> Result<f64> {
    let rate = value.precise_number()?;
    if !(1.0..=1000.0).contains(&rate) {
        refuse!("rate is {rate}, but it must be from 1 to 1000 ticks a second");
    }
    Ok(rate)
}

fn lasting(seconds: Value, settings: SimSettings) -> Result<SimSettings> {
    let settings = SimSettings { seconds: seconds.precise_number()?, ..settings };
    let (SimSettings { seconds, rate, .. }, limit) = (settings, SimSettings::MAX_TICKS);
    if seconds < 0.0 {
        refuse!("seconds is {seconds}, but it must be 0 or above");
    } else if settings.ticks() > limit {
        refuse!("{seconds} seconds at a rate of {rate} are more than {limit} ticks; lower seconds or rate");
    }
    Ok(settings)
}

/// The settings with what a table's [`RUNNING_KEYS`] say in place of their own.
pub(super) fn running(table: &Table, mut settings: SimSettings) -> Result<SimSettings> {
    table.update("lockstep", &mut settings.schedule.lockstep, Value::boolean)?;
    table.update("delay", &mut settings.schedule.delay, delay)?;
    table.update("budget", &mut settings.schedule.budget, Value::number)?;
    table.update("parallel_crowds", &mut settings.parallel_crowds, Value::boolean)?;
    let checked = World::new(Level::new()).set_schedule(settings.schedule);
    checked.map_err(|error| table.locate(Error::from(error)).without_settings())?;
    Ok(settings)
}

fn delay(value: Value) -> Result<u32> {
    let (ticks, limit) = (value.whole()?, Schedule::MAX_DELAY);
    if ticks > limit.into() {
        refuse!("delay is {ticks}, but it must be at most {limit} ticks");
    }
    Ok(ticks as u32)
}
