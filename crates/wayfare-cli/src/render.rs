//! `wayfare render`: a picture of the level, its navmesh, links, paths and agents.

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use wayfare::{Bounds, Drawing, Path, ProfileId, Searcher, Workers, World};
use wayfare_formats::{SimSettings, Simulation};
use wayfare_render::{Picture, View, render_png};

use crate::bake::require_extension;
use crate::console::{Console, size, warn, with_spinner};
use crate::failure::{Failure, Result};
use crate::input::{Character, Input, Moment, Wanted};
use crate::path::{Answer, Asker, Query, Trip};
use crate::sim::{Run, trace};
use crate::trails::Trails;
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

    /// Run the scene, to its end or to --time, and draw where its agents went, by default from above
    #[arg(long)]
    trails: bool,

    /// Leave out the links and the jumps
    #[arg(long)]
    no_links: bool,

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

    /// Frame this box [default: everything, or the trails]
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::bounds, allow_hyphen_values = true)]
    focus: Option<Bounds>,

    #[command(flatten)]
    moment: Moment,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

/// What a picture is of.
struct Subject {
    world: World,
    profiles: Vec<ProfileId>,
    trails: Trails,
    agents: usize,
    /// How many steps the world has made.
    ticks: u32,
}

#[derive(Serialize)]
struct Rendered<'a> {
    #[serde(skip)]
    output: &'a std::path::Path,
    bytes: usize,
    agents: usize,
    /// Of flocks.
    members: usize,
    ticks: u32,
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
        let Subject { ref world, profiles, trails, agents, ticks } = self.subject(workers)?;
        let up = world.level().up_axis();
        let routers = profiles.iter().map(|&id| world.router(id)).collect::<wayfare::Result<Vec<_>>>()?;

        let mut drawing = Drawing::of(
            world,
            &wayfare::DrawOptions::only([wayfare::Layer::Level, wayfare::Layer::Obstacles]),
        )?;
        // A navmesh's tint and edges would compete with trails, so they get it only for want of a floor.
        if self.trails && !drawing.solids.is_empty() {
            trails.shade_walls(&mut drawing);
        } else if let Some(mesh) = routers.iter().find_map(|router| router.mesh()) {
            drawing.add_mesh(mesh, &wayfare::DrawOptions::new())?;
        }
        let (names, mut paths) = (world.level().names(), Vec::new());
        if let Some(walker) = routers.iter().find(|router| router.mesh().is_some() && !self.no_links) {
            drawing.add_router(
                walker,
                &wayfare::DrawOptions::only([wayfare::Layer::Links, wayfare::Layer::Jumps]),
            )?;
        }
        trails.draw(&mut drawing);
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
        if picture.focus.is_none() && self.trails && paths.is_empty() {
            picture.focus = trails.focus(&drawing);
        }
        let flocks = world.flocks().filter_map(|id| world.flock(id).ok());
        let members = flocks.map(|flock| flock.members().len()).sum();
        let png = with_spinner("Drawing", || render_png(&drawing, &picture))?;
        wayfare_formats::write_file(&self.output, &png)?;
        console.print(&Rendered { output: &self.output, bytes: png.len(), agents, members, ticks, paths })
    }

    fn subject(&self, workers: &Workers) -> Result<Subject> {
        if self.trails {
            self.after_run(workers)
        } else if self.input.is_scene() {
            self.with_starts(workers)
        } else {
            let ready = self.moment.prepare(&self.input, &self.character, Wanted::All, workers)?;
            Ok(Subject {
                world: ready.world,
                profiles: ready.profiles,
                trails: Trails::default(),
                agents: 0,
                ticks: 0,
            })
        }
    }

    /// The agents are placed before any change, as in a run.
    fn with_starts(&self, workers: &Workers) -> Result<Subject> {
        let scene = self.input.open_scene("render")?;
        let mut run = Run::start(&scene, &self.character, workers)?;
        self.moment.time.map_or(Ok(()), |time| with_spinner("Changing", || run.apply_changes(time)))?;
        let trails = Trails::new(&run.simulation);
        Ok(Subject::of(run.simulation, trails))
    }

    fn after_run(&self, workers: &Workers) -> Result<Subject> {
        let mut scene = self.input.open_scene("--trails")?;
        scene.sim.seconds = self.moment.time.unwrap_or(scene.sim.seconds);
        let (ticks, limit) = (scene.sim.ticks(), SimSettings::MAX_TICKS);
        if ticks > limit {
            return Err(Failure::Usage(format!("the run would have more than {limit} ticks; lower --time")));
        }
        let (simulation, trails) = trace(&scene, &self.character, workers)?;
        if trails.count() == 0 {
            warn("the scene has no agents, so there are no trails; add an [[agent]]");
        }
        Ok(Subject::of(simulation, trails))
    }

    fn picture(&self) -> Picture {
        let is_top = self.top || (self.trails && self.azimuth.or(self.elevation).is_none());
        let mut picture = Picture::new().with_view(if is_top { View::Top } else { View::Perspective });
        (picture.width, picture.height) = self.size.unwrap_or((picture.width, picture.height));
        picture.azimuth = self.azimuth.unwrap_or(picture.azimuth);
        picture.elevation = self.elevation.unwrap_or(picture.elevation);
        picture.cut_height = self.cut;
        picture
    }
}

impl Subject {
    fn of(simulation: Simulation, trails: Trails) -> Self {
        let (agents, ticks, world) = (simulation.agent_count(), simulation.tick(), simulation.into_world());
        let profiles = world.profiles().collect();
        Self { world, profiles, trails, agents, ticks }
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
