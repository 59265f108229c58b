//! The recording of a run, which goes to disk line by line and takes its name when it is whole.

use std::path::Path;

use serde::Serialize;
use wayfare_formats::Simulation;
use wayfare_formats::tools::FileWriter;

use super::events::{AgentEvent, agent_events};
use crate::failure::{Failure, Result};

pub(super) struct Recorder {
    file: FileWriter,
    every: u32,
    /// Those since the last line.
    events: Vec<AgentEvent>,
}

#[derive(Serialize)]
struct Line {
    tick: u32,
    positions: Vec<[f32; 3]>,
    events: Vec<AgentEvent>,
}

impl Recorder {
    pub(super) fn create(path: &Path, every: u32) -> Result<Self> {
        Ok(Self { file: FileWriter::create(path)?, every, events: Vec::new() })
    }

    /// Takes every tick, and writes a line for those that are wanted.
    pub(super) fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let tick = simulation.tick();
        self.events.extend(agent_events(simulation.world()));
        if !tick.is_multiple_of(self.every) && !simulation.is_finished() {
            return Ok(());
        }
        let line = Line { tick, positions: simulation.positions(), events: std::mem::take(&mut self.events) };
        let text = serde_json::to_string(&line)
            .map_err(|error| Failure::Data(format!("cannot record tick {tick}: {error}")))?;
        Ok(self.file.write(text + "\n")?)
    }

    pub(super) fn finish(self) -> Result<()> {
        Ok(self.file.finish()?)
    }
}
