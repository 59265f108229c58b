//! The `wayfare` program: bakes levels, finds paths, runs scenes and draws them.

mod bake;
mod check;
mod completions;
mod console;
mod draw;
mod export;
mod failure;
mod info;
mod input;
mod interrupt;
mod links;
mod merge;
mod output;
mod path;
mod raycast;
mod region;
mod render;
mod sim;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use console::Console;

/// Navigation for games and simulations: bakes levels, finds walking and flying paths, and draws them.
///
/// Lengths are metres and angles degrees. Points go in and come out in the level file's own axes.
#[derive(Parser)]
#[command(name = "wayfare", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true, help_heading = "Every command")]
    json: bool,

    /// Threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = "Every command")]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Bake a level or a scene into a .nav file
    Bake(bake::Bake),
    /// Join .nav files that were baked for regions of one level
    Merge(merge::Merge),
    /// Find paths
    Path(path::FindPaths),
    /// Cast a ray through the air or along the ground
    Raycast(raycast::Raycast),
    /// Run a scene with its agents and changes, and time it
    Sim(sim::Simulate),
    /// Describe a level, a scene or a .nav file, without baking
    Info(info::Info),
    /// Draw a level, its navigation, paths and agents as a PNG, or a scene as an animated GIF
    Render(render::Render),
    /// Write the same shapes as a 3D file, for Blender
    Export(export::Export),
    /// Find the mistakes in a scene, and fail if there are any
    Check(check::Check),
    /// Print the script with which a shell completes commands and options
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    interrupt::survive_size_limit();
    let Arguments { command, json, threads } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => return exit_code(help.print().map_err(console::output_failure)),
    };
    let workers = wayfare::Workers::new(threads.map_or(0, usize::from));
    let console = &mut Console::new(json);
    let result = match command {
        Command::Bake(bake) => bake.run(console, &workers),
        Command::Merge(merge) => merge.run(console, &workers),
        Command::Path(path) => path.run(console, &workers),
        Command::Raycast(raycast) => raycast.run(console, &workers),
        Command::Sim(sim) => sim.run(console, &workers),
        Command::Info(info) => info.run(console),
        Command::Render(render) => render.run(console, &workers),
        Command::Export(export) => export.run(console, &workers),
        Command::Check(check) => check.run(console, &workers),
        Command::Completions(completions) => completions.run(console, Arguments::command()),
    };
    exit_code(result.and_then(|()| console.finish()))
}

fn exit_code(result: failure::Result<()>) -> ExitCode {
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
