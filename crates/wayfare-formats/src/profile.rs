//! A profile's settings as scenes and command lines give them: each one optional.

use wayfare::{Jump, Moves, Profile};

use crate::error::{Error, Result, quoted};

/// A person's size in metres, which most levels are built for.
const DEFAULT_RADIUS: f32 = 0.3;
const DEFAULT_HEIGHT: f32 = 1.8;

/// The keys of a scene's `[profile.NAME]`. Lengths are metres, and `None` means "not given".
///
/// ```
/// use wayfare_formats::ProfileSettings;
///
/// let guard = ProfileSettings::new().with_radius(0.4).to_profile(false);
/// let runner = ProfileSettings::new().with_speed(6.0).apply_to(guard);
/// assert_eq!((runner.radius, runner.height, runner.speed), (0.4, 1.8, 6.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ProfileSettings {
    /// Whether it walks, flies or does both.
    pub moves: Option<Moves>,
    /// How far it keeps from walls and ledges.
    pub radius: Option<f32>,
    /// The headroom that it needs to walk.
    pub height: Option<f32>,
    /// The highest step that it walks up or down.
    pub step: Option<f32>,
    /// The steepest slope that it walks on, in degrees.
    pub slope: Option<f32>,
    /// The ground's resolution seen from above.
    pub cell: Option<f32>,
    /// The ground's vertical resolution.
    pub cell_height: Option<f32>,
    /// The smallest cube in the air.
    pub voxel: Option<f32>,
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
    /// Settings with nothing given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`moves`](Self::moves).
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Sets [`radius`](Self::radius).
    pub fn with_radius(self, metres: f32) -> Self {
        Self { radius: Some(metres), ..self }
    }

    /// Sets [`height`](Self::height).
    pub fn with_height(self, metres: f32) -> Self {
        Self { height: Some(metres), ..self }
    }

    /// Sets [`step`](Self::step).
    pub fn with_step(self, metres: f32) -> Self {
        Self { step: Some(metres), ..self }
    }

    /// Sets [`slope`](Self::slope).
    pub fn with_slope(self, degrees: f32) -> Self {
        Self { slope: Some(degrees), ..self }
    }

    /// Sets [`cell`](Self::cell).
    pub fn with_cell(self, metres: f32) -> Self {
        Self { cell: Some(metres), ..self }
    }

    /// Sets [`cell_height`](Self::cell_height).
    pub fn with_cell_height(self, metres: f32) -> Self {
        Self { cell_height: Some(metres), ..self }
    }

    /// Sets [`voxel`](Self::voxel).
    pub fn with_voxel(self, metres: f32) -> Self {
        Self { voxel: Some(metres), ..self }
    }

    /// Sets [`jump`](Self::jump).
    pub fn with_jump(self, up: f32, down: f32, across: f32) -> Self {
        Self { jump: Some([up, down, across]), ..self }
    }

    /// Sets [`speed`](Self::speed).
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets [`fly_speed`](Self::fly_speed).
    pub fn with_fly_speed(self, speed: f32) -> Self {
        Self { fly_speed: Some(speed), ..self }
    }

    /// Sets [`acceleration`](Self::acceleration).
    pub fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration: Some(acceleration), ..self }
    }

    /// Sets [`fly_weight`](Self::fly_weight).
    pub fn with_fly_weight(self, weight: f32) -> Self {
        Self { fly_weight: Some(weight), ..self }
    }

    /// Sets [`grow_solids`](Self::grow_solids).
    pub fn with_grow_solids(self, grow: bool) -> Self {
        Self { grow_solids: Some(grow), ..self }
    }

    /// Sets [`min_altitude`](Self::min_altitude).
    pub fn with_min_altitude(self, metres: f32) -> Self {
        Self { min_altitude: Some(metres), ..self }
    }

    /// Sets [`max_altitude`](Self::max_altitude).
    pub fn with_max_altitude(self, metres: f32) -> Self {
        Self { max_altitude: Some(metres), ..self }
    }

    /// Sets [`min_above_ground`](Self::min_above_ground).
    pub fn with_min_above_ground(self, metres: f32) -> Self {
        Self { min_above_ground: Some(metres), ..self }
    }

    /// Sets [`max_above_ground`](Self::max_above_ground).
    pub fn with_max_above_ground(self, metres: f32) -> Self {
        Self { max_above_ground: Some(metres), ..self }
    }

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
        profile.step_height = self.step.or(profile.step_height);
        profile.max_slope = self.slope.unwrap_or(profile.max_slope);
        profile.cell_size = self.cell.or(profile.cell_size);
        profile.cell_height = self.cell_height.or(profile.cell_height);
        profile.voxel_size = self.voxel.or(profile.voxel_size);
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
///
/// ```
/// assert_eq!(wayfare_formats::parse_moves("fly, walk"), Ok(wayfare::Moves::WalkAndFly));
/// ```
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
