//! A kind of character: its body, which decides the bake, and its defaults for queries.

mod body;
mod check;
mod jump;

pub(crate) use body::{AirBody, GroundBody};
pub use jump::Jump;

use crate::area::{Filter, Tags};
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

    /// How far above the point by which the data places the body another anchor lies.
    pub(crate) fn lift_to(&self, anchor: Option<Anchor>) -> f32 {
        match (anchor.or(self.anchor), self.moves.walks()) {
            (Some(Anchor::Center), true) => self.height / 2.0,
            (Some(Anchor::Feet), false) => -self.radius,
            _ => 0.0,
        }
    }
}
