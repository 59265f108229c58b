//! `wayfare sim`: runs a scene tick by tick, and reports what that took.

mod events;
mod recorder;
mod report;
mod run;

use std::path::PathBuf;

use clap::Args;
use wayfare::Workers;
use wayfare_formats::{Scene, Simulation};

use crate::bake::require_extension;
use crate::console::Console;
use crate::failure::Result;
use crate::input::{Character, Input};
use crate::trails::Trails;
use recorder::Recorder;
pub(crate) use run::Run;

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
        let mut recorder = self.record.map(|file| Recorder::create(&file, self.every)).transpose()?;

        run.play(|simulation| recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(simulation)))?;
        recorder.map_or(Ok(()), Recorder::finish)?;
        console.print(&run.report())
    }
}

/// Runs a scene, and gives it at the end and where its agents have been.
pub(crate) fn trace(scene: &Scene, character: &Character, workers: &Workers) -> Result<(Simulation, Trails)> {
    let mut run = Run::start(scene, character, workers)?;
    let mut trails = Trails::new(&run.simulation);
    run.play(|simulation| {
        trails.extend(simulation);
        Ok(())
    })?;
    Ok((run.simulation, trails))
}
