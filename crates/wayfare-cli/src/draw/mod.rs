//! What `render` and `export` share: the options that say what to draw, and the world that is drawn.

mod look;
mod subject;
mod usual;

use std::fmt;
use std::path::Path;

use clap::Args;
use serde::Serialize;

use crate::console::size;
use crate::input::{Character, Input};
use crate::path::{Answer, Query, Trip};
use crate::values;
use look::Look;
pub(crate) use subject::{Subject, check_end};

#[derive(Args)]
#[command(next_help_heading = "What is drawn")]
pub(crate) struct Content {
    #[command(flatten)]
    look: Look,

    /// Cut away all that is above this height, such as roofs
    #[arg(long, visible_alias = "cut", value_name = "HEIGHT", value_parser = values::finite, allow_negative_numbers = true)]
    pub(crate) cut_height: Option<f32>,

    /// First play the scene up to this time [default: its start, or with --trails its end]
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    pub(crate) time: Option<f64>,

    /// Draw where the scene's agents and flocks have gone
    #[arg(long)]
    pub(crate) trails: bool,

    #[command(flatten)]
    #[command(next_help_heading = "Path")]
    trip: Trip,

    /// Draw the nodes that the path's search has visited
    #[arg(long, requires = "from")]
    visited: bool,

    #[command(flatten)]
    query: Query,

    #[command(flatten)]
    #[command(next_help_heading = None)]
    pub(crate) input: Input,

    #[command(flatten)]
    character: Character,
}

/// What either command prints.
#[derive(Serialize)]
pub(crate) struct Written<'a> {
    #[serde(skip)]
    output: &'a Path,
    bytes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) frames: Option<usize>,
    agents: usize,
    /// Of flocks.
    members: usize,
    ticks: u32,
    paths: Vec<ProfileAnswer>,
}

#[derive(Serialize)]
struct ProfileAnswer {
    profile: String,
    #[serde(flatten)]
    answer: Answer,
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ProfileAnswer { profile, answer } in &self.paths {
            writeln!(out, "{}: {}", profile.escape_debug(), answer.headline())?;
        }
        let frames = self.frames.map_or(String::new(), |frames| format!(", {frames} frames"));
        write!(out, "Wrote {} ({}{frames}).", self.output.display(), size(self.bytes))
    }
}
