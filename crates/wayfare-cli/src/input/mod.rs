//! The input that every command takes, and how it is opened.

mod character;
mod level;
mod ready;

use std::path::PathBuf;

use clap::Args;
use wayfare::{Workers, World};
use wayfare_formats::tools::is_detour_file;
use wayfare_formats::{LevelSource, Scene};

use crate::console::{timed, with_spinner};
use crate::failure::{Failure, Result};
use crate::region::Share;
use crate::values;
pub(crate) use character::Character;
use level::LevelOptions;
pub(crate) use ready::{Ready, read};

#[derive(Args)]
pub(crate) struct Input {
    /// A level (.obj, .gltf, .glb, .3dmap), a scene (.toml), a baked file (.nav) or a Detour navmesh
    #[arg(value_name = "INPUT")]
    file: PathBuf,

    #[command(flatten)]
    level: LevelOptions,
}

/// When in a scene a query is asked.
#[derive(Args)]
pub(crate) struct Moment {
    /// First apply the scene's changes up to and including this time [default: none of them]
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    pub(crate) time: Option<f64>,
}

/// Which profiles a command uses when none is named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    First,
    /// All, even when one is named.
    Every,
}

/// An input that has been opened, but whose level has not been read.
pub(crate) enum Opened {
    Baked(Box<World>),
    /// A level file counts as a scene of nothing else.
    Scene(Box<Scene>),
}

impl Input {
    pub(crate) fn open(&self) -> Result<Opened> {
        if !self.is_named("nav") {
            return Ok(Opened::Scene(self.as_scene()?.into()));
        } else if self.level != LevelOptions::default() {
            return Err(self.already_baked("level"));
        }
        Ok(Opened::Baked(with_spinner("Loading", || wayfare_formats::read_world(&self.file))?.into()))
    }

    /// How its level is read, unless it is baked.
    pub(crate) fn level_source(&self) -> Result<Option<LevelSource>> {
        if self.is_named("nav") { Ok(None) } else { self.as_scene().map(|scene| Some(scene.level)) }
    }

    pub(crate) fn is_scene(&self) -> bool {
        self.is_named("toml")
    }

    /// Refuses any other input. `user` is the command or the option that needs a scene.
    pub(crate) fn open_scene(&self, user: &str) -> Result<Scene> {
        if !self.is_scene() {
            return Err(Failure::Usage(format!(
                "{user} needs a scene, but {} is none; give a .toml file that names the level",
                self.file.display()
            )));
        }
        self.as_scene()
    }

    /// Refuses to save a baked file again with options that would not get into it.
    pub(crate) fn check_saving(&self, character: &Character) -> Result<()> {
        let is_lost = self.is_named("nav") && character.has_query_settings();
        if is_lost { Err(self.already_baked("character")) } else { Ok(()) }
    }

    /// Loads a baked file, or reads a level and bakes it, or a share of it.
    pub(crate) fn prepare(
        &self,
        character: &Character,
        wanted: Wanted,
        share: Option<Share>,
        workers: &Workers,
    ) -> Result<Ready> {
        let (opened, open_ms) = timed(|| self.open());
        let ready = match opened? {
            Opened::Scene(scene) => character.bake(&scene, wanted, share, workers)?,
            Opened::Baked(_) if character.has_body() => return Err(self.already_baked("body")),
            Opened::Baked(_) if share.is_some() => return Err(self.already_baked("region")),
            Opened::Baked(mut world) => {
                world.set_workers(workers.clone());
                let profiles = character.choose_in(&world, wanted)?;
                Ready { world: *world, profiles, read_ms: 0.0, bake_ms: 0.0, warnings: Vec::new() }
            }
        };
        Ok(Ready { read_ms: open_ms + ready.read_ms, ..ready })
    }

    fn as_scene(&self) -> Result<Scene> {
        let mut scene = match self.is_scene() {
            true => wayfare_formats::read_scene(&self.file)?,
            false => Scene::new(LevelSource::new(&self.file)),
        };
        self.level.apply_to(&mut scene.level);
        Ok(scene)
    }

    /// A Detour file is one whatever its name.
    fn is_named(&self, extension: &str) -> bool {
        self.file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
            && !is_detour_file(&self.file)
    }

    fn already_baked(&self, what: &str) -> Failure {
        Failure::Usage(format!(
            "{} is already baked, so options for the {what} cannot apply; leave them out, or give the level instead",
            self.file.display()
        ))
    }
}

impl Moment {
    /// The input's world as it is at this moment.
    pub(crate) fn prepare(
        &self,
        input: &Input,
        character: &Character,
        wanted: Wanted,
        workers: &Workers,
    ) -> Result<Ready> {
        let Some(time) = self.time else { return input.prepare(character, wanted, None, workers) };
        let scene = input.open_scene("--time")?;
        scene.check_changes()?;
        let mut ready = character.bake(&scene, wanted, None, workers)?;
        with_spinner("Changing", || scene.apply_level_changes(&mut ready.world, time))?;
        Ok(ready)
    }
}
