//! The benchmark. It prints Markdown tables, with Recast and Detour beside Wayfare where `g++` and
//! Debian's `librecast-dev` are installed.
//!
//! `cargo bench -- [SECTION…] [LEVEL FILE…]` runs the named sections, or all, on our own levels and
//! on the files. A new section is a module with a line in `SECTIONS`.

mod air;
mod air_maze;
mod air_searches;
mod changes;
mod crowds;
mod flocks;
mod ground_bake;
mod ground_paths;
mod jams;
mod links;
mod measure;
mod mixed;
mod recast;
mod subjects;
mod table;

use std::process::ExitCode;

use recast::Recast;
use subjects::Subject;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = fn(&[Subject], Option<&Recast>) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("ground-bake", ground_bake::run),
    ("ground-paths", ground_paths::run),
    ("air", air::run),
    ("air-maze", air_maze::run),
    ("air-searches", air_searches::run),
    ("changes", changes::run),
    ("crowds", crowds::run),
    ("jams", jams::run),
    ("links", links::run),
    ("mixed", mixed::run),
    ("flocks", flocks::run),
];

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let (chosen, files): (Vec<_>, Vec<_>) = arguments
        .into_iter()
        .filter(|argument| argument != "--bench")
        .partition(|argument| SECTIONS.iter().any(|(name, _)| name == argument));
    let subjects = subjects::gather(&files)?;
    let recast = Recast::build().inspect_err(|error| eprintln!("Running without Recast: {error}")).ok();
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            section(&subjects, recast.as_ref())?;
        }
    }
    Ok(())
}
