//! `wayfare check`: finds the mistakes in a scene, for a game's own tests.

mod agents;
mod baked;
mod links;
mod places;
mod play;
mod report;

use std::path::PathBuf;

use clap::Args;
use wayfare::{BakeOptions, Workers};

use crate::console::{Console, with_bar, with_spinner};
use crate::failure::{Failure, Result};
use report::{Finding, Report};

#[derive(Args)]
pub(crate) struct Check {
    /// The scene. It fails if its places cannot reach each other, an agent starts off the mesh, a link attaches to
    /// nothing, or its baked file is missing or out of date
    #[arg(value_name = "SCENE.toml")]
    scene: PathBuf,
}

impl Check {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        let report = self.examine(workers)?;
        let printed = console.print(&report).and_then(|()| console.finish());
        // The verdict stands even if nobody has read the report.
        match report.passed {
            true => printed,
            false => Err(Failure::Data(format!("{} has failed the check", self.scene.display()))),
        }
    }

    fn examine(&self, workers: &Workers) -> Result<Report> {
        if !self.scene.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let file = self.scene.display();
            let message =
                format!("check needs a scene, but {file} is none; give a .toml file that names the level");
            return Err(Failure::Usage(message));
        }
        let scene = wayfare_formats::read_scene(&self.scene)?;
        scene.check_changes()?;
        let options = BakeOptions::new().with_workers(workers.clone());
        let steps = || (options.progress.done(), options.progress.total());
        let (world, warnings) = with_bar("Baking", steps, || scene.to_world(&options))?;

        with_spinner("Checking", || {
            let mut report = Report::new(scene.places.len());
            // The bake also warns of loose links, which get findings of their own.
            let of_links = crate::links::warnings(&world)?;
            for warning in warnings.iter().map(ToString::to_string).filter(|text| !of_links.contains(text)) {
                report.warn(Finding::new("bake", warning));
            }
            baked::check(&scene, &self.scene, &world, &mut report);
            let start = play::check(&scene, world, &mut report)?;
            places::check(&scene.places, &start, &mut report)?;
            Ok(report)
        })
    }
}
