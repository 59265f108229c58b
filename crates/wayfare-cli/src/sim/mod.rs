//! `wayfare sim`: runs a scene tick by tick, and reports what that took.

mod agents;
mod recorder;
mod report;
mod run;

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use wayfare::Workers;

use crate::bake::require_extension;
use crate::console::{Console, with_bar};
use crate::failure::Result;
use crate::input::{Character, Input};
use recorder::Recorder;
use run::Run;

#[derive(Args)]
#[command(mut_arg("file", |file| file.value_name("SCENE.toml").help("The scene to run")))]
pub(crate) struct Simulate {
    /// Write positions and events to this file, one JSON object a line
    #[arg(long, value_name = "FILE.jsonl")]
    record: Option<PathBuf>,

    /// Record every Nth tick, besides the first and the last
    #[arg(long, value_name = "N", default_value_t = 1, requires = "record", value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

impl Simulate {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        self.record.iter().try_for_each(|file| require_extension(file, "jsonl"))?;
        let scene = self.input.open_scene("sim")?;
        let mut run = Run::start(&scene, &self.character, workers)?;
        let ticks = scene.sim.ticks();
        let mut recorder = self.record.map(|file| Recorder::create(&file, self.every, ticks)).transpose()?;

        let done = AtomicU64::new(0);
        let play = |tick: u32| -> Result<()> {
            done.store(tick.into(), Relaxed);
            let events = run.tick(tick)?;
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(tick, &run, events))
        };
        with_bar("Running", || (done.load(Relaxed), ticks.into()), || (0..=ticks).try_for_each(play))?;

        recorder.map_or(Ok(()), Recorder::finish)?;
        console.print(&run.report())
    }
}
