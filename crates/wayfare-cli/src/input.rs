//! The input that every command takes, with the options that say how to read and bake it.

use std::path::PathBuf;

use clap::Args;
use wayfare::{BakeOptions, Bounds, Moves, Profile, ProfileId, Tags, UpAxis, Workers, World};
use wayfare_formats::{
    Contents, LevelSource, ProfileSettings, Scene, is_detour_file, parse_moves, parse_up_axis,
};

use crate::console::{timed, warn, with_bar, with_spinner};
use crate::failure::{Failure, Result, with_options};
use crate::region::Share;
use crate::values;

#[derive(Args)]
pub(crate) struct Input {
    /// A level (.obj, .gltf, .glb, .3dmap), a scene (.toml), a baked file (.nav) or a Detour navmesh
    #[arg(value_name = "INPUT")]
    file: PathBuf,

    #[command(flatten)]
    level: LevelOptions,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Level")]
struct LevelOptions {
    /// Which way is up in the file: y or z [default: y]
    #[arg(long, value_name = "AXIS", value_parser = parse_up_axis)]
    up: Option<UpAxis>,

    /// Metres for each of the file's units, such as 0.01 for centimetres [default: 1]
    #[arg(long, value_parser = values::positive, allow_negative_numbers = true)]
    scale: Option<f32>,

    /// Where navigation ends; may be repeated for several boxes [default: the level's box, with room above and around it for fliers]
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::bounds, allow_hyphen_values = true)]
    bounds: Vec<Bounds>,

    /// Leave out the nodes, objects or groups of this name, where * stands for any text; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,

    /// Take the faces as the walkable polygons, without baking or shrinking
    #[arg(long)]
    as_navmesh: bool,

    /// The most corners of a polygon, for Detour files that do not store it [default: 6]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(3..=255))]
    verts_per_poly: Option<u32>,

    /// Ignore ground that cannot be reached from this point; may be repeated
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    seeds: Vec<[f32; 3]>,

    /// Ignore islands of fewer square metres, unless a seed is on them [default: 0]
    #[arg(long, value_name = "SIZE", value_parser = island_size, allow_negative_numbers = true)]
    min_island: Option<f32>,

    /// Whether to ignore what is inside closed solids [default: true]
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    closed_solids: Option<bool>,
}

fn island_size(text: &str) -> std::result::Result<f32, &'static str> {
    let size = text.trim().parse().ok().filter(|size: &f32| size.is_finite() && *size >= 0.0);
    size.ok_or("expected square metres, 0 or above")
}

impl LevelOptions {
    fn apply_to(&self, source: &mut LevelSource) {
        source.up = self.up.unwrap_or(source.up);
        source.scale = self.scale.unwrap_or(source.scale);
        if !self.bounds.is_empty() {
            source.bounds.clone_from(&self.bounds);
        }
        source.exclude.extend(self.exclude.iter().cloned());
        source.as_navmesh |= self.as_navmesh;
        source.verts_per_poly = self.verts_per_poly.or(source.verts_per_poly);
        let cleanup = &mut source.cleanup;
        cleanup.seeds.extend(&self.seeds);
        cleanup.min_island = self.min_island.unwrap_or(cleanup.min_island);
        cleanup.closed_solids = self.closed_solids.unwrap_or(cleanup.closed_solids);
    }
}

/// These override a scene's profiles.
#[derive(Args)]
#[command(next_help_heading = "Character")]
pub(crate) struct Character {
    /// Use only this profile of a scene or a baked file
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,

    #[command(flatten)]
    body: Body,

    /// Metres a second [default: 3.5]
    #[arg(long, value_parser = values::positive, allow_negative_numbers = true)]
    pub(crate) speed: Option<f32>,

    /// Metres a second in the air [default: the speed]
    #[arg(long, value_name = "SPEED", value_parser = values::positive, allow_negative_numbers = true)]
    pub(crate) fly_speed: Option<f32>,

    /// What it can do or has: it takes only links all of whose tags are among these [default: none]
    #[arg(long, value_name = "TAG,...", value_delimiter = ',')]
    tags: Option<Vec<String>>,

    /// Refuse a bake that is estimated to need more megabytes than this [default: 2048]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
}

/// What a bake depends on, and a baked file has settled.
#[derive(Args, Default, PartialEq)]
struct Body {
    /// walk, fly or walk,fly [default: walk; fly for a .3dmap]
    #[arg(long, value_parser = parse_moves)]
    moves: Option<Moves>,

    /// How far it keeps from walls [default: 0.3; 0 in a .3dmap]
    #[arg(long, allow_negative_numbers = true)]
    radius: Option<f32>,

    /// The headroom that it needs to walk [default: 1.8]
    #[arg(long, allow_negative_numbers = true)]
    height: Option<f32>,

    /// The highest step that it takes [default: a quarter of the height]
    #[arg(long, allow_negative_numbers = true)]
    step: Option<f32>,

    /// The steepest slope that it walks on, in degrees [default: 45]
    #[arg(long, allow_negative_numbers = true)]
    slope: Option<f32>,

    /// The ground's resolution seen from above [default: half the radius]
    #[arg(long, allow_negative_numbers = true)]
    cell: Option<f32>,

    /// The ground's vertical resolution [default: a quarter of the step]
    #[arg(long, value_name = "CELL", allow_negative_numbers = true)]
    cell_height: Option<f32>,

    /// The smallest cube in the air [default: the radius; 1 in a .3dmap]
    #[arg(long, allow_negative_numbers = true)]
    voxel: Option<f32>,

    /// Find the jumps of so many metres up, down and across [default: no jumps]
    #[arg(long, value_name = "UP,DOWN,ACROSS", value_parser = values::jump, allow_hyphen_values = true)]
    jump: Option<[f32; 3]>,

    /// What a second in the air costs, where one on the ground costs 1 [default: 1]
    #[arg(long, value_name = "WEIGHT", allow_negative_numbers = true)]
    fly_weight: Option<f32>,

    /// The metres a second by which its velocity may change in a second [default: 8]
    #[arg(long, allow_negative_numbers = true)]
    acceleration: Option<f32>,

    /// Whether solids in the air grow by the body [default: true]
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    grow_solids: Option<bool>,

    /// The least height at which it flies
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    min_altitude: Option<f32>,

    /// The greatest height at which it flies
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    max_altitude: Option<f32>,

    /// How far it flies above whatever is under it, at least
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    min_above_ground: Option<f32>,

    /// How far it flies above whatever is under it, at most
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    max_above_ground: Option<f32>,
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
}

/// An input that has been opened, but whose level has not been read.
pub(crate) enum Opened {
    Baked(Box<World>),
    /// A level file counts as a scene of nothing else.
    Scene(Box<Scene>),
}

/// A world that is ready for queries.
pub(crate) struct Ready {
    pub(crate) world: World,
    pub(crate) profiles: Vec<ProfileId>,
    pub(crate) read_ms: f64,
    pub(crate) bake_ms: f64,
    pub(crate) warnings: Vec<String>,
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
            Opened::Baked(_) if character.body != Body::default() => return Err(self.already_baked("body")),
            Opened::Baked(_) if share.is_some() => return Err(self.already_baked("region")),
            Opened::Baked(mut world) => {
                world.set_workers(workers.clone());
                let named = world.profiles().map(|id| Ok((world.router(id)?.profile().name.clone(), id)));
                let profiles = character.choose(named.collect::<Result<_>>()?, wanted)?;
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
        let mut timeline = scene.read_timeline()?;
        let mut ready = character.bake(&scene, wanted, None, workers)?;
        with_spinner("Changing", || timeline.apply_until(&mut ready.world, time))?;
        Ok(ready)
    }
}

pub(crate) fn read(source: &LevelSource) -> Result<Contents> {
    Ok(with_spinner("Reading", || source.read_contents())?)
}

impl Ready {
    pub(crate) fn bake(
        contents: Contents,
        profiles: Vec<Profile>,
        share: Option<Share>,
        options: &BakeOptions,
    ) -> Result<Self> {
        let region = share.map(|share| share.bounds(&contents.level)).transpose()?;
        let bake = || match region {
            Some(region) => contents.into_world_for_region(region, profiles, options),
            None => contents.into_world(profiles, options),
        };
        let steps = || (options.progress.done(), options.progress.total());
        let (baked, bake_ms) = with_bar("Baking", steps, || timed(bake));
        let (world, warnings) = baked?;
        let warnings = warnings.iter().map(|warning| with_options(warning, warning.settings()));
        let warnings: Vec<_> = warnings.chain(share.and_then(|share| share.warning(world.level()))).collect();
        warnings.iter().for_each(|warning| warn(warning));
        Ok(Self { profiles: world.profiles().collect(), world, read_ms: 0.0, bake_ms, warnings })
    }
}

impl Character {
    /// Reads a scene's level, and bakes it for the profiles that are wanted.
    pub(crate) fn bake(
        &self,
        scene: &Scene,
        wanted: Wanted,
        share: Option<Share>,
        workers: &Workers,
    ) -> Result<Ready> {
        let mut profiles = self.profiles(scene, wanted)?;
        let (contents, read_ms) = timed(|| read(&scene.level));
        let mut contents = contents?;
        let names = contents.level.names_mut();
        // A game may add links with other tags later, so a new one is no error.
        let tag = |name: &str| {
            if names.tag(name).is_none() {
                warn(&format!("nothing in the level has the tag {name:?} (see --tags)"));
            }
            names.add_tag(name).map_err(|error| Failure::from(error).into_usage())
        };
        if let Some(tags) = self.tags(tag)? {
            profiles.iter_mut().for_each(|profile| profile.tags = tags);
        }
        let mut options = BakeOptions::new().with_workers(workers.clone());
        options.memory_limit =
            self.memory_limit.map_or(options.memory_limit, |megabytes| u64::from(megabytes) << 20);
        Ok(Ready { read_ms, ..Ready::bake(contents, profiles, share, &options)? })
    }

    /// Those of `--tags`, if that is given, where `tag` looks up a name.
    pub(crate) fn tags(&self, mut tag: impl FnMut(&str) -> Result<Tags>) -> Result<Option<Tags>> {
        let Some(names) = &self.tags else { return Ok(None) };
        let mut names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        names.try_fold(Tags::NONE, |all, name| Ok(all | tag(name)?)).map(Some)
    }

    fn profiles(&self, scene: &Scene, wanted: Wanted) -> Result<Vec<Profile>> {
        let (settings, mut profiles) = (self.settings(), scene.profiles.clone());
        if profiles.is_empty() {
            profiles.push(settings.to_profile(scene.level.has_voxels()).with_name("default"));
        }
        let named = profiles.into_iter().map(|profile| (profile.name.clone(), settings.apply_to(profile)));
        let profiles = self.choose(named.collect(), wanted)?;
        profiles.iter().try_for_each(Profile::check).map_err(|error| match error.settings() {
            ["up" | "down" | "across"] => Failure::Usage(with_options(error, &["jump"])),
            _ => Failure::from(error).into_usage(),
        })?;
        Ok(profiles)
    }

    fn settings(&self) -> ProfileSettings {
        let mut settings = ProfileSettings::new();
        Body {
            moves: settings.moves,
            radius: settings.radius,
            height: settings.height,
            step: settings.step,
            slope: settings.slope,
            cell: settings.cell,
            cell_height: settings.cell_height,
            voxel: settings.voxel,
            jump: settings.jump,
            fly_weight: settings.fly_weight,
            acceleration: settings.acceleration,
            grow_solids: settings.grow_solids,
            min_altitude: settings.min_altitude,
            max_altitude: settings.max_altitude,
            min_above_ground: settings.min_above_ground,
            max_above_ground: settings.max_above_ground,
        } = self.body;
        (settings.speed, settings.fly_speed) = (self.speed, self.fly_speed);
        settings
    }

    fn choose<T>(&self, mut named: Vec<(String, T)>, wanted: Wanted) -> Result<Vec<T>> {
        if let Some(name) = &self.profile {
            let names: Vec<_> = named.iter().map(|(name, _)| format!("{name:?}")).collect();
            named.retain(|(other, _)| other == name);
            if named.is_empty() {
                return Err(Failure::Usage(format!(
                    "there is no profile called {name:?}; choose one of {}",
                    names.join(", ")
                )));
            }
        }
        if named.is_empty() && wanted == Wanted::First {
            return Err(Failure::Data("the file has no profiles; bake the level again with one".into()));
        }
        let count = if wanted == Wanted::First { 1 } else { named.len() };
        Ok(named.into_iter().take(count).map(|(_, item)| item).collect())
    }
}
