//! The options that choose and change profiles, and baking a scene for those.

use clap::Args;
use wayfare::{BakeOptions, Moves, Profile, ProfileId, Tags, Workers, World};
use wayfare_formats::Scene;
use wayfare_formats::tools::{ProfileSettings, parse_moves};

use super::{Ready, Wanted, read};
use crate::console::{timed, warn};
use crate::failure::{Failure, Result, with_options};
use crate::region::Share;
use crate::values;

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

    /// What a second in the air costs, where one on the ground costs 1 [default: 1]
    #[arg(long, value_name = "WEIGHT", value_parser = values::positive, allow_negative_numbers = true)]
    pub(crate) fly_weight: Option<f32>,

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
    #[arg(long, visible_alias = "step", value_name = "HEIGHT", allow_negative_numbers = true)]
    step_height: Option<f32>,

    /// The steepest slope that it walks on, in degrees [default: 45]
    #[arg(long, visible_alias = "slope", value_name = "DEGREES", allow_negative_numbers = true)]
    max_slope: Option<f32>,

    /// The ground's resolution seen from above [default: half the radius]
    #[arg(long, visible_alias = "cell", value_name = "SIZE", allow_negative_numbers = true)]
    cell_size: Option<f32>,

    /// The ground's vertical resolution [default: a quarter of the step]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    cell_height: Option<f32>,

    /// The smallest cube in the air [default: the radius; 1 in a .3dmap]
    #[arg(long, visible_alias = "voxel", value_name = "SIZE", allow_negative_numbers = true)]
    voxel_size: Option<f32>,

    /// Find the jumps of so many metres up, down and across [default: no jumps]
    #[arg(long, value_name = "UP,DOWN,ACROSS", value_parser = values::jump, allow_hyphen_values = true)]
    jump: Option<[f32; 3]>,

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
        let memory_limit = self.memory_limit.map(|megabytes| u64::from(megabytes) << 20);
        options.memory_limit = memory_limit.or(scene.memory_limit).unwrap_or(options.memory_limit);
        Ok(Ready { read_ms, ..Ready::bake(contents, profiles, share, &options)? })
    }

    /// Those of `--tags`, if that is given, where `tag` looks up a name.
    pub(crate) fn tags(&self, mut tag: impl FnMut(&str) -> Result<Tags>) -> Result<Option<Tags>> {
        let Some(names) = &self.tags else { return Ok(None) };
        let mut names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        names.try_fold(Tags::NONE, |all, name| Ok(all | tag(name)?)).map(Some)
    }

    /// Whether any option is given that a baked file has settled.
    pub(super) fn has_body(&self) -> bool {
        self.body != Body::default()
    }

    /// Whether any option is given that a baked file takes only for a query.
    pub(super) fn has_query_settings(&self) -> bool {
        self.speed.or(self.fly_speed).or(self.fly_weight).is_some() || self.tags.is_some()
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
        let mut settings = ProfileSettings::default();
        Body {
            moves: settings.moves,
            radius: settings.radius,
            height: settings.height,
            step_height: settings.step_height,
            max_slope: settings.max_slope,
            cell_size: settings.cell_size,
            cell_height: settings.cell_height,
            voxel_size: settings.voxel_size,
            jump: settings.jump,
            acceleration: settings.acceleration,
            grow_solids: settings.grow_solids,
            min_altitude: settings.min_altitude,
            max_altitude: settings.max_altitude,
            min_above_ground: settings.min_above_ground,
            max_above_ground: settings.max_above_ground,
        } = self.body;
        (settings.speed, settings.fly_speed) = (self.speed, self.fly_speed);
        settings.fly_weight = self.fly_weight;
        settings
    }

    /// Those of a world's profiles that are wanted.
    pub(crate) fn choose_in(&self, world: &World, wanted: Wanted) -> Result<Vec<ProfileId>> {
        let named = world.profiles().map(|id| Ok((world.profile(id)?.name.clone(), id)));
        self.choose(named.collect::<Result<_>>()?, wanted)
    }

    fn choose<T>(&self, mut named: Vec<(String, T)>, wanted: Wanted) -> Result<Vec<T>> {
        if let Some(name) = &self.profile {
            let names: Vec<_> = named.iter().map(|(name, _)| format!("{name:?}")).collect();
            named.retain(|(other, _)| other == name || wanted == Wanted::Every);
            if !named.iter().any(|(other, _)| other == name) {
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
