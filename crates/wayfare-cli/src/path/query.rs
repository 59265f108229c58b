//! The options that say how to search.

use clap::{Args, ValueEnum};
use wayfare::{Area, Flags, Names, PathOptions, Router, SearchTuning};

use crate::failure::{Failure, Result};
use crate::input::Character;
use crate::values;

/// How to search.
#[derive(Args)]
pub(crate) struct Query {
    /// Which search to use [default: the profile's, or fast]
    #[arg(long, value_enum)]
    search: Option<Search>,

    /// For astar, theta and lazy-theta: how many times the distance to the goal counts. More is quicker,
    /// and gives longer paths [default: the profile's, or 1]
    #[arg(long, value_name = "SCALE", value_parser = scale, allow_negative_numbers = true)]
    heuristic_scale: Option<f32>,

    /// For astar, theta and lazy-theta: every node costs the same whatever its size, which favours open space
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    unit_cost: Option<bool>,

    /// For astar, theta and lazy-theta: larger nodes cost less, down to a fifth for the largest
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    size_compensation: Option<bool>,

    /// Which point of the body the ends and the path's points are [default: the profile's, or the feet of
    /// one that walks and the center of one that only flies]
    #[arg(long, value_enum)]
    anchor: Option<Anchor>,

    /// If the goal cannot be reached, lead as near to it as can be
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    partial: Option<bool>,

    /// Give up on a path that would cost more than this
    #[arg(long, value_name = "COST", value_parser = values::positive, allow_negative_numbers = true)]
    max_cost: Option<f32>,

    /// What a second in an area costs, by the area's name or number; may be repeated
    #[arg(long, visible_alias = "cost", value_name = "AREA=COST", value_parser = values::cost)]
    costs: Vec<(String, f32)>,

    /// Use only ground that has one of these flags, by name or bit number
    #[arg(long, value_name = "FLAG,...", value_delimiter = ',')]
    include_flags: Vec<String>,

    /// Use no ground that has one of these flags
    #[arg(long, value_name = "FLAG,...", value_delimiter = ',')]
    exclude_flags: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Search {
    /// Quick, and nearly the shortest
    Fast,
    /// The shortest
    Shortest,
    /// A* over the octree's nodes, in the air only
    Astar,
    /// Theta*, which cuts the corners of A*, in the air only
    Theta,
    /// Lazy Theta*: nearly the same path as Theta*, sooner
    LazyTheta,
}

#[derive(Clone, Copy, ValueEnum)]
enum Anchor {
    /// The body's lowest point
    Feet,
    /// Its middle
    Center,
}

impl Query {
    pub(crate) fn options(
        &self,
        character: &Character,
        router: &Router,
        names: &Names,
    ) -> Result<PathOptions> {
        let mut filter = router.profile().filter.clone();
        for (name, cost) in &self.costs {
            let area = names.area(name).or_else(|| Area::new(name.parse().ok()?));
            filter.set_cost(area.ok_or_else(|| unknown("area", name, names.areas()))?, *cost);
        }
        let flag = |name: &String| {
            let numbered = || 1_u32.checked_shl(name.parse().ok()?).map(Flags::from_bits);
            names.flag(name).or_else(numbered).ok_or_else(|| unknown("flag", name, names.flags()))
        };
        for (given, flags) in [
            (&self.include_flags, &mut filter.include_flags),
            (&self.exclude_flags, &mut filter.exclude_flags),
        ] {
            if !given.is_empty() {
                *flags = given.iter().try_fold(Flags::NONE, |all, name| flag(name).map(|one| all | one))?;
            }
        }
        let mut options =
            PathOptions::new().with_filter(filter).with_tuning(self.tuning(router.profile().tuning));
        options.search = self.search.map(|search| match search {
            Search::Fast => wayfare::Search::Fast,
            Search::Shortest => wayfare::Search::Shortest,
            Search::Astar => wayfare::Search::AStar,
            Search::Theta => wayfare::Search::Theta,
            Search::LazyTheta => wayfare::Search::LazyTheta,
        });
        options.anchor = self.anchor.map(|anchor| match anchor {
            Anchor::Feet => wayfare::Anchor::Feet,
            Anchor::Center => wayfare::Anchor::Center,
        });
        options.tags = character.tags(|name| names.tag(name).ok_or_else(|| unknown_tag(name, names)))?;
        (options.speed, options.fly_speed) = (character.speed, character.fly_speed);
        options.fly_weight = character.fly_weight;
        (options.partial, options.max_cost) = (self.partial, self.max_cost);
        Ok(options)
    }

    fn tuning(&self, default: SearchTuning) -> SearchTuning {
        default
            .with_heuristic_scale(self.heuristic_scale.unwrap_or(default.heuristic_scale))
            .with_unit_cost(self.unit_cost.unwrap_or(default.unit_cost))
            .with_size_compensation(self.size_compensation.unwrap_or(default.size_compensation))
    }
}

fn scale(text: &str) -> std::result::Result<f32, &'static str> {
    let scale = text.trim().parse().ok().filter(|scale: &f32| scale.is_finite() && *scale >= 0.0);
    scale.ok_or("it must be a finite number, 0 or above")
}

fn unknown<'a, T>(kind: &str, name: &str, known: impl Iterator<Item = (&'a str, T)>) -> Failure {
    let known: String = known.map(|(name, _)| format!("{name:?}, ")).collect();
    Failure::Usage(format!("there is no {kind} called {name:?}; give one of {known}or a number"))
}

fn unknown_tag(name: &str, names: &Names) -> Failure {
    let known: Vec<_> = names.tags().map(|(name, _)| format!("{name:?}")).collect();
    let fix = if known.is_empty() {
        "the file has none".into()
    } else {
        format!("give any of {}", known.join(", "))
    };
    Failure::Usage(format!("there is no tag called {name:?}; {fix}"))
}
