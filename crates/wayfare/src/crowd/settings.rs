//! What one agent does differently from its profile.

use super::Drive;
use crate::area::Tags;
use crate::error::{Result, require, require_rate};
use crate::handle::{AvoidanceId, FilterId};
use crate::math::Compare;
use crate::mesh::checked_extents;
use crate::profile::Profile;
use crate::search::{Search, SearchTuning};
use crate::setters::{point_setters, setters};

/// An agent's own settings. A value left at `None` is its profile's, or follows from its size and speed.
///
/// ```
/// use wayfare::AgentSettings;
///
/// let captain = AgentSettings::new().with_speed(4.5).with_priority(10).with_user_data(7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSettings {
    /// The metres that it keeps from others. It may not be more than its ground was baked for.
    pub radius: Option<f32>,
    /// Likewise. It does not notice those who are wholly above or below it.
    pub height: Option<f32>,
    /// Its top speed in metres a second. At 0 it is rooted, and keeps its order.
    pub speed: Option<f32>,
    /// The same in the air. By default its profile's, or else its `speed`. That comes first if it only flies.
    pub fly_speed: Option<f32>,
    /// What a second in the air costs it, where one on the ground costs 1.
    pub fly_weight: Option<f32>,
    /// Which search finds its routes.
    pub search: Option<Search>,
    /// What steers that, if it is a classic search of the air.
    pub tuning: Option<SearchTuning>,
    /// The metres a second by which its velocity may change in a second.
    pub acceleration: Option<f32>,
    /// The degrees that its heading turns in a second, and in the air its course. It slows down while it faces away from its route. By default 720.
    pub turn_rate: f32,
    /// How many metres it looks for neighbours. By default four radii and 1.5 seconds at its speed.
    pub neighbour_range: Option<f32>,
    /// How many metres it looks for short cuts. By default thirty radii.
    pub short_cut_range: Option<f32>,
    /// From 0 to 10: how hard it keeps a little room round itself while it moves. By default 1.
    pub separation_weight: f32,
    /// Who gives way to whom. By default 0, and at most [`UNPUSHABLE`](Self::UNPUSHABLE).
    pub priority: u8,
    /// A bit for each group that it is in. By default the first.
    pub groups: u32,
    /// A bit for each group that it avoids. It walks through those who are in none of them. By default all.
    pub avoided_groups: u32,
    /// Where it may walk, and what each area costs it.
    pub filter: Option<FilterId>,
    /// Which links it may take.
    pub tags: Option<Tags>,
    /// How many metres from the start of a link it takes that. By default its radius.
    pub link_range: Option<f32>,
    /// How many metres from the end of a link it has landed, if the game has [taken that over](super::Crowd::take_over_link).
    /// By default its radius. Otherwise it lands on the very spot.
    pub landing_distance: Option<f32>,
    /// How it avoids others. By default [`AvoidanceId::GOOD`].
    pub avoidance: AvoidanceId,
    /// How far from its start and its goals it looks for ground, as in [`PathOptions`](crate::PathOptions::extents).
    pub extents: Option<[f32; 3]>,
    /// How its character is moved. By default as its crowd's are.
    pub drive: Option<Drive>,
    /// The game's own number for it.
    pub user_data: u64,
    /// Whether it swings wide of a corner and starts to turn before it. All switches are on by default.
    pub anticipates_turns: bool,
    /// Whether it steers round others. Without this it still bumps into them.
    pub avoids: bool,
    /// Whether it keeps a little room round itself.
    pub separates: bool,
    /// Whether it leaves out a corner of its route when it can see the next.
    pub takes_short_cuts: bool,
    /// Whether it looks for a better way round the next few corners when it is pushed off its route.
    /// Without this it goes back to the corner that it was heading for.
    pub replans: bool,
}

/// An agent's settings with every default worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Build {
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) speed: f32,
    pub(crate) fly_speed: f32,
    pub(crate) acceleration: f32,
    pub(crate) neighbour_range: f32,
    pub(crate) short_cut_range: f32,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            radius: None,
            height: None,
            speed: None,
            fly_speed: None,
            fly_weight: None,
            search: None,
            tuning: None,
            acceleration: None,
            turn_rate: 720.0,
            neighbour_range: None,
            short_cut_range: None,
            separation_weight: 1.0,
            priority: 0,
            groups: 1,
            avoided_groups: u32::MAX,
            filter: None,
            tags: None,
            link_range: None,
            landing_distance: None,
            avoidance: AvoidanceId::GOOD,
            extents: None,
            drive: None,
            user_data: 0,
            anticipates_turns: true,
            avoids: true,
            separates: true,
            takes_short_cuts: true,
            replans: true,
        }
    }
}

impl AgentSettings {
    /// The priority of an agent that nobody can push, and that gives way to nobody.
    pub const UNPUSHABLE: u8 = u8::MAX;

    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_radius sets radius: f32,
        with_height sets height: f32,
        with_speed sets speed: f32,
        with_fly_speed sets fly_speed: f32,
        with_fly_weight sets fly_weight: f32,
        with_search sets search: Search,
        with_tuning sets tuning: SearchTuning,
        with_acceleration sets acceleration: f32,
        with_turn_rate sets turn_rate: f32,
        with_neighbour_range sets neighbour_range: f32,
        with_short_cut_range sets short_cut_range: f32,
        with_separation_weight sets separation_weight: f32,
        with_priority sets priority: u8,
        with_groups sets groups: u32,
        with_avoided_groups sets avoided_groups: u32,
        with_filter sets filter: FilterId,
        with_tags sets tags: Tags,
        with_link_range sets link_range: f32,
        with_landing_distance sets landing_distance: f32,
        with_avoidance sets avoidance: AvoidanceId,
        with_drive sets drive: Drive,
        with_user_data sets user_data: u64,
        with_anticipates_turns sets anticipates_turns: bool,
        with_avoids sets avoids: bool,
        with_separates sets separates: bool,
        with_takes_short_cuts sets takes_short_cuts: bool,
        with_replans sets replans: bool,
    }
    point_setters! { with_extents sets extents }

    /// Those that decide which route it finds.
    pub(super) fn route_terms(&self) -> impl PartialEq + use<> {
        (self.filter, self.extents, self.tags, self.fly_weight, self.search, self.tuning)
    }

    /// Checks them, and works out their defaults for an agent of a profile.
    pub(crate) fn build(&self, profile: &Profile) -> Result<Build> {
        /// The radius of an agent whose profile has none. Two points could not tell how to pass each other.
        const LEAST_RADIUS: f32 = 0.01;
        const FARTHEST: f32 = 1e6;

        let (radius, height) = (self.radius.unwrap_or(profile.radius), self.height.unwrap_or(profile.height));
        let (speed, acceleration) =
            (self.speed.unwrap_or(profile.speed), self.acceleration.unwrap_or(profile.acceleration));
        let own = self.fly_speed.or(self.speed.filter(|_| !profile.moves.walks()));
        let fly_speed = own.or(profile.fly_speed).unwrap_or(speed);
        let fastest = if profile.moves.flies() { speed.greater(fly_speed) } else { speed };
        let neighbour_range = self.neighbour_range.unwrap_or((4.0 * radius + 1.5 * fastest).lesser(FARTHEST));
        let short_cut_range = self.short_cut_range.unwrap_or((30.0 * radius).lesser(FARTHEST));
        let rates = [
            ("height", if profile.moves.walks() { height } else { self.height.unwrap_or(1.0) }),
            ("speed", if speed == 0.0 { 1.0 } else { speed }),
            ("fly_speed", if fly_speed == 0.0 { 1.0 } else { fly_speed }),
            ("fly_weight", self.fly_weight.unwrap_or(1.0)),
            ("acceleration", acceleration),
            ("turn_rate", self.turn_rate),
        ];
        rates.into_iter().try_for_each(|(setting, value)| require_rate(setting, value))?;
        let lengths = [
            ("radius", radius),
            ("neighbour_range", neighbour_range),
            ("short_cut_range", short_cut_range),
            ("link_range", self.link_range.unwrap_or(0.0)),
            ("landing_distance", self.landing_distance.unwrap_or(0.0)),
        ];
        for (setting, metres) in lengths {
            require(setting, metres, (0.0..=FARTHEST).contains(&metres), "from 0 to 1000000 m")?;
        }
        require(
            "separation_weight",
            self.separation_weight,
            (0.0..=10.0).contains(&self.separation_weight),
            "from 0 to 10",
        )?;
        self.search.map_or(Ok(()), |search| search.check(profile.moves.flies()))?;
        self.tuning.map_or(Ok(()), |tuning| tuning.check())?;
        self.extents.map(checked_extents).transpose()?;
        Ok(Build {
            radius: radius.greater(LEAST_RADIUS),
            height,
            speed,
            fly_speed,
            acceleration,
            neighbour_range,
            short_cut_range,
        })
    }
}
