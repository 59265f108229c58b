//! A kind of character: its body, which decides the bake, and its defaults for queries.

use crate::area::{Filter, Mark, Tags};
use crate::error::{Result, require, require_positive, require_rate};
use crate::math::Compare;
use crate::search::{Search, SearchTuning};
use crate::setters::setters;

/// How a character gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// On the ground, as an upright cylinder whose position is at its feet.
    Walk,
    /// In the air, as a sphere whose position is at its centre.
    Fly,
    /// Both, as an upright cylinder whose position is at its feet.
    WalkAndFly,
}

impl Moves {
    /// Whether this needs the ground.
    pub fn walks(self) -> bool {
        self != Self::Fly
    }

    /// Whether this needs the air.
    pub fn flies(self) -> bool {
        self != Self::Walk
    }
}

/// Which point of a body a position stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// Its lowest point.
    Feet,
    /// Its middle.
    Center,
}

/// How far a character can jump. A bake then finds its jumps, drops and climbs by itself.
///
/// ```
/// use wayfare::{Jump, Profile};
///
/// let athlete = Profile::walker(0.3, 1.8).with_jump(Jump::new(1.2, 4.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// The metres that it can get up.
    pub up: f32,
    /// The metres that it can drop.
    pub down: f32,
    /// The widest gap that it clears, from real edge to real edge.
    pub across: f32,
    /// In metres a second squared. The time of a jump follows from this and its arc. By default 9.81.
    pub gravity: f32,
    /// The area and the flags of its jumps, by which a filter prices or excludes them.
    pub mark: Mark,
}

impl Jump {
    /// So many metres up, down and across.
    pub fn new(up: f32, down: f32, across: f32) -> Self {
        Self { up, down, across, gravity: 9.81, mark: Mark::default() }
    }

    setters! {
        with_gravity sets gravity: f32,
        with_mark sets mark: impl Into<Mark>,
    }

    /// The time to find jumps grows with the square of their length, so that is limited by the body's size.
    pub(crate) fn check(&self, height: f32) -> Result<()> {
        for (setting, metres, heights) in
            [("up", self.up, 100.0), ("down", self.down, 1000.0), ("across", self.across, 20.0)]
        {
            let expected = format!(
                "from 0 to {} m, which is {heights} times the height; place links for more",
                heights * height
            );
            require(setting, metres, (0.0..=heights * height).contains(&metres), &expected)?;
        }
        require_rate("gravity", self.gravity)
    }
}

/// A kind of character. Lengths are metres, and a value left at `None` follows from the body.
///
/// ```
/// use wayfare::Profile;
///
/// let guard = Profile::walker(0.3, 1.8).with_name("guard").with_step_height(0.5);
/// let crow = Profile::flier(0.2).with_speed(9.0);
/// assert!(guard.moves.walks() && crow.moves.flies());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// What files and tools call it. It may be empty; other names are unique in a world.
    pub name: String,
    /// Whether it walks, flies or does both.
    pub moves: Moves,
    /// How far it keeps from walls and ledges. A flier's may be 0.
    pub radius: f32,
    /// The headroom that it needs to walk.
    pub height: f32,
    /// The highest step that it walks up or down. By default a quarter of the height.
    pub step_height: Option<f32>,
    /// The steepest slope that it walks on, in degrees. By default 45.
    pub max_slope: f32,
    /// The ground's resolution seen from above. By default half the radius.
    pub cell_size: Option<f32>,
    /// The ground's vertical resolution. By default a quarter of the step, and at least a
    /// fiftieth of the height.
    pub cell_height: Option<f32>,
    /// How far it jumps. By default it takes only the links that are placed.
    pub jump: Option<Jump>,
    /// The smallest cube in the air. By default the radius, or the cubes of a level made of voxels.
    pub voxel_size: Option<f32>,
    /// Metres a second. By default 3.5.
    pub speed: f32,
    /// Metres a second in the air. By default [`speed`](Self::speed).
    pub fly_speed: Option<f32>,
    /// The metres a second by which an agent's velocity may change in a second. By default 8.
    pub acceleration: f32,
    /// What a second in the air costs, where one on the ground costs 1. By default 1.
    pub fly_weight: f32,
    /// Where it may walk, and what each area costs it. By default anywhere, at a cost of 1.
    pub filter: Filter,
    /// What it can do or has, which decides the links that it may take. By default nothing.
    pub tags: Tags,
    /// Which search its queries use. By default [`Search::Fast`].
    pub search: Search,
    /// What steers the classic searches in the air.
    pub tuning: SearchTuning,
    /// Whether a goal that cannot be reached gets a path to the nearest point that can. By default not.
    pub partial: bool,
    /// Which point of the body its paths' ends and points are. By default the feet of one that
    /// walks, and otherwise the centre.
    pub anchor: Option<Anchor>,
    /// Whether solids in the air grow by the body. By default they do; if not, only its centre keeps out of them.
    pub grow_solids: bool,
    /// The least y at which it flies. Limits of height hold for the feet of one that walks, and
    /// otherwise for the centre.
    pub min_altitude: Option<f32>,
    /// The greatest y at which it flies.
    pub max_altitude: Option<f32>,
    /// How far it stays above whatever is under it.
    pub min_above_ground: Option<f32>,
    /// How far above that it may go. It then flies only where something is under it.
    pub max_above_ground: Option<f32>,
}

impl Profile {
    /// A character that walks.
    pub fn walker(radius: f32, height: f32) -> Self {
        Self {
            name: String::new(),
            moves: Moves::Walk,
            radius,
            height,
            step_height: None,
            max_slope: 45.0,
            cell_size: None,
            cell_height: None,
            voxel_size: None,
            jump: None,
            tags: Tags::NONE,
            speed: 3.5,
            fly_speed: None,
            acceleration: 8.0,
            fly_weight: 1.0,
            filter: Filter::new(),
            search: Search::Fast,
            tuning: SearchTuning::new(),
            partial: false,
            anchor: None,
            grow_solids: true,
            min_altitude: None,
            max_altitude: None,
            min_above_ground: None,
            max_above_ground: None,
        }
    }

    /// A character that flies.
    pub fn flier(radius: f32) -> Self {
        Self::walker(radius, 2.0 * radius).with_moves(Moves::Fly)
    }

    setters! {
        with_name sets name: impl Into<String>,
        with_moves sets moves: Moves,
        with_step_height sets step_height: f32,
        with_max_slope sets max_slope: f32,
        with_cell_size sets cell_size: f32,
        with_cell_height sets cell_height: f32,
        with_voxel_size sets voxel_size: f32,
        with_speed sets speed: f32,
        with_fly_speed sets fly_speed: f32,
        with_acceleration sets acceleration: f32,
        with_fly_weight sets fly_weight: f32,
        with_filter sets filter: Filter,
        with_search sets search: Search,
        with_tuning sets tuning: SearchTuning,
        with_partial sets partial: bool,
        with_anchor sets anchor: Anchor,
        with_grow_solids sets grow_solids: bool,
        with_min_altitude sets min_altitude: f32,
        with_max_altitude sets max_altitude: f32,
        with_min_above_ground sets min_above_ground: f32,
        with_max_above_ground sets max_above_ground: f32,
        with_jump sets jump: Jump,
        with_tags sets tags: Tags,
    }

    /// Checks every value. A bake does this too; call it to fail before reading a large level.
    pub fn check(&self) -> Result<()> {
        require("radius", self.radius, self.radius >= 0.0, "a finite number, 0 or above")?;
        if self.moves.walks() {
            require_positive("height", self.height)?;
            let sized = self.radius > 0.0 || self.cell_size.is_some();
            require("radius", self.radius, sized, "above 0 for a walker, unless the cell size is set")?;
        }
        if let Some(step) = self.step_height {
            let fits = step >= 0.0 && (step < self.height || !self.moves.walks());
            require("step", step, fits, &format!("0 or above, and below the height of {}", self.height))?;
        }
        require(
            "slope",
            self.max_slope,
            (0.0..90.0).contains(&self.max_slope),
            "from 0 to below 90 degrees",
        )?;
        let resolutions =
            [("cell", self.cell_size), ("cell_height", self.cell_height), ("voxel", self.voxel_size)];
        for (setting, value) in resolutions {
            value.map_or(Ok(()), |size| {
                require(
                    setting,
                    size,
                    (FINEST..=COARSEST).contains(&size),
                    "at least 0.001 m, and at most 1000 km",
                )
            })?;
        }
        check_range(("min_altitude", self.min_altitude), ("max_altitude", self.max_altitude), f32::MIN)?;
        check_range(
            ("min_above_ground", self.min_above_ground),
            ("max_above_ground", self.max_above_ground),
            0.0,
        )?;
        self.jump.filter(|_| self.moves.walks()).map_or(Ok(()), |jump| jump.check(self.height))?;
        self.filter.check()?;
        self.search.check(self.moves.flies())?;
        self.tuning.check()?;
        require_rate("speed", self.speed)?;
        require_rate("fly_speed", self.fly_speed.unwrap_or(self.speed))?;
        require_rate("acceleration", self.acceleration)?;
        require_rate("fly_weight", self.fly_weight)
    }

    /// How far above the point by which the data places the body another anchor lies.
    pub(crate) fn lift_to(&self, anchor: Option<Anchor>) -> f32 {
        match (anchor.or(self.anchor), self.moves.walks()) {
            (Some(Anchor::Center), true) => self.height / 2.0,
            (Some(Anchor::Feet), false) => -self.radius,
            _ => 0.0,
        }
    }

    /// All that a bake of the ground depends on.
    pub(crate) fn ground_body(&self) -> GroundBody {
        let step = self.step_height.unwrap_or(self.height / 4.0);
        GroundBody {
            radius: self.radius,
            height: self.height,
            step,
            slope: self.max_slope,
            cell: self.cell_size.unwrap_or((self.radius / 2.0).greater(FINEST)),
            cell_height: self.cell_height.unwrap_or((step / 4.0).greater(self.height / 50.0)),
        }
    }

    /// All that a bake of the air depends on. `level_voxel` is the size of the level's own cubes.
    pub(crate) fn air_body(&self, level_voxel: Option<f32>) -> AirBody {
        let from_radius = if self.radius > 0.0 { self.radius.greater(FINEST) } else { POINT_VOXEL };
        AirBody {
            radius: self.radius,
            upright_height: if self.moves.walks() { self.height } else { 0.0 },
            voxel: self.voxel_size.or(level_voxel).unwrap_or(from_radius),
            grows_solids: self.grow_solids,
            min_altitude: self.min_altitude,
            max_altitude: self.max_altitude,
            min_above_ground: self.min_above_ground,
            max_above_ground: self.max_above_ground,
        }
    }
}

fn check_range(
    low: (&'static str, Option<f32>),
    high: (&'static str, Option<f32>),
    least: f32,
) -> Result<()> {
    let expected = if least == 0.0 { "a finite number, 0 or above" } else { "a finite number" };
    [low, high].into_iter().try_for_each(|(setting, value)| {
        value.map_or(Ok(()), |value| require(setting, value, value >= least, expected))
    })?;
    low.1.zip(high.1).map_or(Ok(()), |(least, most)| {
        require(high.0, most, most > least, &format!("above the {} of {least}", low.0))
    })
}

/// The finest resolution in metres. An `f32` cannot tell smaller steps apart a few kilometres out.
const FINEST: f32 = 0.001;

/// The coarsest: enough for a game among planets.
const COARSEST: f32 = 1e6;

/// The voxel size for a flier of no size, in metres: fine enough for doors and windows.
const POINT_VOXEL: f32 = 0.25;

/// A walker's body and resolution, with every default worked out. Equal bodies share a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GroundBody {
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) step: f32,
    pub(crate) slope: f32,
    pub(crate) cell: f32,
    pub(crate) cell_height: f32,
}

/// A flier's body and resolution, with every default worked out. Equal bodies share a volume.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AirBody {
    pub(crate) radius: f32,
    /// The height of an upright cylinder, or 0 for a sphere.
    pub(crate) upright_height: f32,
    pub(crate) voxel: f32,
    pub(crate) grows_solids: bool,
    pub(crate) min_altitude: Option<f32>,
    pub(crate) max_altitude: Option<f32>,
    pub(crate) min_above_ground: Option<f32>,
    pub(crate) max_above_ground: Option<f32>,
}

impl AirBody {
    /// Metres from its middle to its farthest side.
    pub(crate) fn size(&self) -> f32 {
        self.radius.greater(self.upright_height / 2.0)
    }
}
