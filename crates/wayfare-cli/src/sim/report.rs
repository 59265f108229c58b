//! What is printed at the end of a run.

use std::fmt;

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) ticks: u32,
    pub(super) agents: usize,
    pub(super) arrived: usize,
    /// Of flocks.
    pub(super) members: usize,
    pub(super) changes: usize,
    pub(super) step_ms: Spread,
    pub(super) change_ms: Spread,
    pub(super) hash: String,
}

/// The milliseconds that each of many steps or changes took.
#[derive(Default)]
pub(super) struct Times(Vec<f64>);

/// All are 0 if nothing was timed.
#[derive(Default, Serialize)]
pub(super) struct Spread {
    mean: f64,
    p99: f64,
    max: f64,
}

impl Times {
    pub(super) fn add(&mut self, milliseconds: f64) {
        self.0.push(milliseconds);
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn spread(self) -> Spread {
        let Self(mut times) = self;
        times.sort_by(f64::total_cmp);
        let Some(&max) = times.last() else { return Spread::default() };
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        Spread { mean, p99: times[(times.len() * 99).div_ceil(100) - 1], max }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, agents, arrived, members, changes, step_ms, change_ms, hash } = self;
        writeln!(out, "Ticks: {ticks}; {step_ms}")?;
        if *changes > 0 {
            writeln!(out, "Changes: {changes}; {change_ms}")?;
        }
        if *members > 0 {
            writeln!(out, "Members of flocks: {members}")?;
        }
        write!(out, "Agents: {agents}, of which {arrived} arrived\nHash: {hash}")
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean, p99, max } = self;
        write!(out, "{mean:.3} ms on average, 99% within {p99:.3} ms, at most {max:.3} ms")
    }
}
