//! What one query does differently from its profile.

use crate::area::{Filter, Tags};
use crate::error::{Result, require, require_rate};
use crate::profile::{Anchor, Profile};
use crate::search::{Search, SearchTuning};
use crate::setters::setters;

/// What one query does differently from its profile. A value left at `None` is the profile's.
///
/// ```
/// use wayfare::{PathOptions, Search};
///
/// let careful = PathOptions::new().with_search(Search::Shortest).with_partial(true).with_max_cost(60.0);
/// assert!(careful.points);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathOptions {
    /// Which search to use.
    pub search: Option<Search>,
    /// What steers the classic searches in the air. It replaces all of the profile's.
    pub tuning: Option<SearchTuning>,
    /// Where it may walk, and what each area costs.
    pub filter: Option<Filter>,
    /// Which links it may take.
    pub tags: Option<Tags>,
    /// Metres a second on the ground.
    pub speed: Option<f32>,
    /// Metres a second in the air.
    pub fly_speed: Option<f32>,
    /// What a second in the air costs, where one on the ground costs 1.
    pub fly_weight: Option<f32>,
    /// How far from the start and the goal to look for ground, each way along each axis. By default
    /// the body's height to the side, and twice that up and down. In the air it looks as far as
    /// the greatest of the three, and by default about twice the body's size and three voxels.
    pub extents: Option<[f32; 3]>,
    /// Whether a goal that cannot be reached gets a path to the nearest point that can.
    pub partial: Option<bool>,
    /// A path that would cost more is [`TooCostly`](crate::Status::TooCostly), and the search looks no further.
    pub max_cost: Option<f32>,
    /// Which point of the body the start, the goal and the path's points are.
    pub anchor: Option<Anchor>,
    /// Whether the path keeps its points. Without them it still has its status, length, seconds and cost.
    pub points: bool,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self {
            search: None,
            tuning: None,
            filter: None,
            tags: None,
            speed: None,
            fly_speed: None,
            fly_weight: None,
            extents: None,
            partial: None,
            max_cost: None,
            anchor: None,
            points: true,
        }
    }
}

impl PathOptions {
    /// Everything as the profile has it.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        with_search sets search: Search,
        with_tuning sets tuning: SearchTuning,
        with_filter sets filter: Filter,
        with_speed sets speed: f32,
        with_fly_speed sets fly_speed: f32,
        with_fly_weight sets fly_weight: f32,
        with_partial sets partial: bool,
        with_max_cost sets max_cost: f32,
        with_anchor sets anchor: Anchor,
        with_points sets points: bool,
        with_tags sets tags: Tags,
    }

    /// Sets [`extents`](Self::extents).
    pub fn with_extents(self, extents: impl Into<[f32; 3]>) -> Self {
        Self { extents: Some(extents.into()), ..self }
    }

    pub(crate) fn check_for(&self, profile: &Profile) -> Result<()> {
        self.check()?;
        self.search.unwrap_or(profile.search).check(profile.moves.flies())
    }

    pub(super) fn check(&self) -> Result<()> {
        self.filter.as_ref().map_or(Ok(()), Filter::check)?;
        self.tuning.as_ref().map_or(Ok(()), SearchTuning::check)?;
        self.speed.map_or(Ok(()), |speed| require_rate("speed", speed))?;
        self.fly_speed.map_or(Ok(()), |speed| require_rate("fly_speed", speed))?;
        self.fly_weight.map_or(Ok(()), |weight| require_rate("fly_weight", weight))?;
        self.max_cost.map_or(Ok(()), check_max_cost)?;
        let mut extents = self.extents.into_iter().flatten();
        extents.try_for_each(|extent| {
            require("extents", extent, extent >= 0.0, "finite and 0 or above along each axis")
        })
    }
}

pub(super) fn check_max_cost(cost: f32) -> Result<()> {
    require("max_cost", cost, cost >= 0.0, "a finite number, 0 or above")
}
