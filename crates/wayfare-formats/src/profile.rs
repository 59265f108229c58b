//! A profile's settings as scenes and command lines give them: each one optional.

use wayfare::{Jump, Moves, Profile};

use crate::error::{Error, Result, quoted};

/// A person's size in metres, which most levels are built for.
const DEFAULT_RADIUS: f32 = 0.3;
const DEFAULT_HEIGHT: f32 = 1.8;

/// The keys and options that may be written more briefly, each before its full name.
pub(crate) const SHORT_FORMS: [(&str, &str); 4] =
    [("step", "step_height"), ("slope", "max_slope"), ("cell", "cell_size"), ("voxel", "voxel_size")];

/// The full name of a setting.
pub fn long_form(key: &str) -> &str {
    SHORT_FORMS.iter().find(|(short, _)| *short == key).map_or(key, |(_, long)| long)
}

/// The keys of a scene's `[profile.NAME]`. Lengths are metres, and `None` means "not given".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProfileSettings {
    /// Whether it walks, flies or does both.
    pub moves: Option<Moves>,
    /// How far it keeps from walls and ledges.
    pub radius: Option<f32>,
    /// The headroom that it needs to walk.
    pub height: Option<f32>,
    /// The highest step that it walks up or down.
    pub step_height: Option<f32>,
    /// The steepest slope that it walks on, in degrees.
    pub max_slope: Option<f32>,
    /// The ground's resolution seen from above.
    pub cell_size: Option<f32>,
    /// The ground's vertical resolution.
    pub cell_height: Option<f32>,
    /// The smallest cube in the air.
    pub voxel_size: Option<f32>,
    /// How far it jumps up, down and across. A profile that jumps already keeps its gravity and its mark.
    pub jump: Option<[f32; 3]>,
    /// Metres a second.
    pub speed: Option<f32>,
    /// Metres a second in the air.
    pub fly_speed: Option<f32>,
    /// The metres a second by which its velocity may change in a second.
    pub acceleration: Option<f32>,
    /// What a second in the air costs, where one on the ground costs 1.
    pub fly_weight: Option<f32>,
    /// Whether solids in the air grow by the body.
    pub grow_solids: Option<bool>,
    /// The least height at which it flies.
    pub min_altitude: Option<f32>,
    /// The greatest.
    pub max_altitude: Option<f32>,
    /// How far it stays above whatever is under it.
    pub min_above_ground: Option<f32>,
    /// How far above that it may go.
    pub max_above_ground: Option<f32>,
}

impl ProfileSettings {
    /// A profile with these settings. The rest are those of a walker of radius 0.3 and height 1.8.
    ///
    /// In a `voxel_level` (see [`LevelSource::has_voxels`](crate::LevelSource::has_voxels)) it flies
    /// unless told otherwise, and one that only flies has radius 0.
    pub fn to_profile(&self, voxel_level: bool) -> Profile {
        let moves = self.moves.unwrap_or(if voxel_level { Moves::Fly } else { Moves::Walk });
        let radius = if voxel_level && !moves.walks() { 0.0 } else { DEFAULT_RADIUS };
        self.apply_to(Profile::walker(radius, DEFAULT_HEIGHT).with_moves(moves))
    }

    /// `profile` with the settings that are given here in place of its own.
    pub fn apply_to(&self, mut profile: Profile) -> Profile {
        profile.moves = self.moves.unwrap_or(profile.moves);
        profile.radius = self.radius.unwrap_or(profile.radius);
        profile.height = self.height.unwrap_or(profile.height);
        profile.step_height = self.step_height.or(profile.step_height);
        profile.max_slope = self.max_slope.unwrap_or(profile.max_slope);
        profile.cell_size = self.cell_size.or(profile.cell_size);
        profile.cell_height = self.cell_height.or(profile.cell_height);
        profile.voxel_size = self.voxel_size.or(profile.voxel_size);
        if let Some([up, down, across]) = self.jump {
            let jump = profile.jump.get_or_insert(Jump::new(up, down, across));
            (jump.up, jump.down, jump.across) = (up, down, across);
        }
        profile.grow_solids = self.grow_solids.unwrap_or(profile.grow_solids);
        profile.min_altitude = self.min_altitude.or(profile.min_altitude);
        profile.max_altitude = self.max_altitude.or(profile.max_altitude);
        profile.min_above_ground = self.min_above_ground.or(profile.min_above_ground);
        profile.max_above_ground = self.max_above_ground.or(profile.max_above_ground);
        profile.speed = self.speed.unwrap_or(profile.speed);
        profile.fly_speed = self.fly_speed.or(profile.fly_speed);
        profile.acceleration = self.acceleration.unwrap_or(profile.acceleration);
        profile.fly_weight = self.fly_weight.unwrap_or(profile.fly_weight);
        profile
    }
}

/// Reads `walk`, `fly` or `walk,fly`, in any order and letter case.
pub fn parse_moves(text: &str) -> Result<Moves> {
    let lower_case = text.to_ascii_lowercase();
    let mut words: Vec<_> = lower_case.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.dedup();
    match words[..] {
        ["walk"] => Ok(Moves::Walk),
        ["fly"] => Ok(Moves::Fly),
        ["fly", "walk"] => Ok(Moves::WalkAndFly),
        _ => {
            let message = format!("moves is {}, but it must be walk, fly or walk,fly", quoted(text));
            Err(Error::new(message).fixed_by("moves"))
        }
    }
}
