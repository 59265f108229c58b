//! `wayfare render`: a picture of the level, its navmesh and paths.

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use wayfare::{Bounds, Drawing, Path, Searcher, Workers};
use wayfare_render::{Picture, View, render_png};

use crate::bake::require_extension;
use crate::console::{Console, size, with_spinner};
use crate::failure::Result;
use crate::input::{Character, Input, Moment, Wanted};
use crate::path::{Answer, Asker, Query, Trip};
use crate::values;

#[derive(Args)]
pub(crate) struct Render {
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    #[command(flatten)]
    trip: Trip,

    #[command(flatten)]
    query: Query,

    /// Width and height in pixels [default: 1600x1000]
    #[arg(long, value_name = "WxH", value_parser = values::pixels)]
    size: Option<(u32, u32)>,

    /// Look straight down
    #[arg(long, conflicts_with_all = ["azimuth", "elevation"])]
    top: bool,

    /// Where the camera stands, in degrees round the level [default: 30]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    azimuth: Option<f32>,

    /// How steeply it looks down, in degrees [default: 35]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    elevation: Option<f32>,

    /// Cut away all that is above this height, such as roofs
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    cut: Option<f32>,

    /// Frame this box [default: everything]
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::bounds, allow_hyphen_values = true)]
    focus: Option<Bounds>,

    #[command(flatten)]
    moment: Moment,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

#[derive(Serialize)]
struct Rendered<'a> {
    #[serde(skip)]
    output: &'a std::path::Path,
    bytes: usize,
    paths: Vec<DrawnPath<'a>>,
}

#[derive(Serialize)]
struct DrawnPath<'a> {
    profile: &'a str,
    #[serde(flatten)]
    answer: Answer,
}

impl Render {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        require_extension(&self.output, "png")?;
        let ready = self.moment.prepare(&self.input, &self.character, Wanted::All, workers)?;
        let (world, up) = (&ready.world, ready.world.level().up_axis());
        let routers =
            ready.profiles.iter().map(|&id| world.router(id)).collect::<wayfare::Result<Vec<_>>>()?;

        let mut drawing = Drawing::new();
        drawing.add_level_of(world);
        if let Some(mesh) = routers.iter().find_map(|router| router.mesh()) {
            drawing.add_mesh(mesh);
        }
        let (names, mut paths) = (world.level().names(), Vec::new());
        for (router, trip) in routers.into_iter().zip(self.trip.ends().into_iter().cycle()) {
            let (options, mut path) = (&self.query.options(&self.character, router, names)?, Path::new());
            let answer = Asker { router, options, up, names, hug_ground: true, smooth: None }.ask(
                &mut Searcher::new(),
                trip,
                &mut path,
            )?;
            paths.push(DrawnPath { profile: &router.profile().name, answer });
            drawing.add_path(&path);
        }

        let mut picture = self.picture();
        picture.focus = self.focus.map(|focus| up.transform().apply_to_bounds(focus));
        let png = with_spinner("Drawing", || render_png(&drawing, &picture))?;
        wayfare_formats::write_file(&self.output, &png)?;
        console.print(&Rendered { output: &self.output, bytes: png.len(), paths })
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::new().with_view(if self.top { View::Top } else { View::Perspective });
        (picture.width, picture.height) = self.size.unwrap_or((picture.width, picture.height));
        picture.azimuth = self.azimuth.unwrap_or(picture.azimuth);
        picture.elevation = self.elevation.unwrap_or(picture.elevation);
        picture.cut_height = self.cut;
        picture
    }
}

impl fmt::Display for Rendered<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for DrawnPath { profile, answer } in &self.paths {
            writeln!(out, "{}: {}", profile.escape_debug(), answer.headline())?;
        }
        write!(out, "Wrote {} ({}).", self.output.display(), size(self.bytes))
    }
}
