//! `wayfare bake`: from a level or a scene to a `.nav` file.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use wayfare::Workers;

use crate::console::{Console, size};
use crate::failure::Result;
use crate::info::Summary;
use crate::input::{Character, Input, Wanted};
use crate::output::extension_of;
use crate::region::ShareOptions;

#[derive(Args)]
pub(crate) struct Bake {
    /// The .nav file to write
    #[arg(short, long, value_name = "OUT.nav")]
    output: PathBuf,

    /// Leave the level's triangles out of the file: it is smaller, but cannot be baked further
    #[arg(long)]
    no_geometry: bool,

    #[command(flatten)]
    share: ShareOptions,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

#[derive(Serialize)]
struct Baked<'a> {
    #[serde(skip)]
    output: &'a Path,
    read_ms: f64,
    bake_ms: f64,
    bytes: usize,
    warnings: Vec<String>,
    #[serde(flatten)]
    summary: Summary,
}

impl Bake {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        extension_of(&self.output, &["nav"])?;
        self.input.check_saving(&self.character)?;
        let mut ready = self.input.prepare(&self.character, Wanted::All, self.share.share(), workers)?;
        let summary = Summary::of_world(&ready.world)?;
        if self.no_geometry {
            ready.world.drop_geometry();
        }
        let bytes = ready.world.to_bytes();
        crate::output::write(&self.output, &bytes)?;
        let (read_ms, bake_ms, warnings) = (ready.read_ms, ready.bake_ms, ready.warnings);
        console.print(&Baked {
            output: &self.output,
            read_ms,
            bake_ms,
            bytes: bytes.len(),
            warnings,
            summary,
        })
    }
}

impl fmt::Display for Baked<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { output, read_ms, bake_ms, bytes, summary, .. } = self;
        write!(
            out,
            "{summary}\nRead in {read_ms:.1} ms, baked in {bake_ms:.1} ms. Wrote {} ({}).",
            output.display(),
            size(*bytes)
        )
    }
}
