//! The recording of a run, which goes to disk line by line and takes its name when it is whole.

use std::path::Path;

use serde::Serialize;
use wayfare_formats::FileWriter;

use super::agents::AgentEvent;
use super::run::Run;
use crate::failure::{Failure, Result};

pub(super) struct Recorder {
    file: FileWriter,
    every: u32,
    last_tick: u32,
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
    pub(super) fn create(path: &Path, every: u32, last_tick: u32) -> Result<Self> {
        Ok(Self { file: FileWriter::create(path)?, every, last_tick, events: Vec::new() })
    }

    /// Takes every tick, and writes a line for those that are wanted.
    pub(super) fn record(&mut self, tick: u32, run: &Run, events: Vec<AgentEvent>) -> Result<()> {
        self.events.extend(events);
        if !tick.is_multiple_of(self.every) && tick != self.last_tick {
            return Ok(());
        }
        let line = Line { tick, positions: run.positions(), events: std::mem::take(&mut self.events) };
        let text = serde_json::to_string(&line)
            .map_err(|error| Failure::Data(format!("cannot record tick {tick}: {error}")))?;
        Ok(self.file.write(text + "\n")?)
    }

    pub(super) fn finish(self) -> Result<()> {
        Ok(self.file.finish()?)
    }
}
