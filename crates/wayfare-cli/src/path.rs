//! `wayfare path`: one query or a file of them.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::{ArgGroup, Args, ValueEnum};
use serde::Serialize;
use wayfare::{Area, Flags, Names, Path, PathOptions, Router, SearchTuning, Searcher, UpAxis, Workers};

use crate::console::{Console, point, timed, with_bar};
use crate::failure::{Failure, Result};
use crate::input::{Character, Input, Moment, Wanted};
use crate::links::LinkLabel;
use crate::values;

#[derive(Args)]
#[command(group(ArgGroup::new("queries").required(true).args(["from", "batch"])))]
pub(crate) struct FindPaths {
    #[command(flatten)]
    trip: Trip,

    /// A CSV file with the columns from_x, from_y, from_z, to_x, to_y and to_z
    #[arg(long, value_name = "FILE.csv", conflicts_with = "to")]
    batch: Option<PathBuf>,

    /// Add points so that walking legs follow the surface
    #[arg(long)]
    hug_ground: bool,

    /// Round the corners into a curve with a point at least every SPACING metres
    #[arg(long, value_name = "SPACING", value_parser = values::positive, allow_negative_numbers = true)]
    smooth: Option<f32>,

    #[command(flatten)]
    query: Query,

    #[command(flatten)]
    moment: Moment,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    character: Character,
}

#[derive(Args)]
pub(crate) struct Trip {
    /// The start; a walker's position is at its feet
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "to")]
    from: Option<[f32; 3]>,

    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "from")]
    to: Option<[f32; 3]>,
}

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
    #[arg(long)]
    partial: bool,

    /// Give up on a path that would cost more than this
    #[arg(long, value_name = "COST", value_parser = values::positive, allow_negative_numbers = true)]
    max_cost: Option<f32>,

    /// What a second in an area costs, by the area's name or number; may be repeated
    #[arg(long, value_name = "AREA=COST", value_parser = values::cost)]
    cost: Vec<(String, f32)>,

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

#[derive(Serialize)]
pub(crate) struct Answer {
    status: &'static str,
    length: f32,
    seconds: f32,
    cost: f32,
    micros: f64,
    legs: Vec<Leg>,
    stretches: Vec<Stretch>,
}

/// A part of the path with one area and one set of flags.
#[derive(Serialize)]
struct Stretch {
    area: String,
    flags: Vec<String>,
    from: [f32; 3],
    to: [f32; 3],
}

#[derive(Serialize)]
struct Leg {
    mode: &'static str,
    #[serde(flatten)]
    link: Option<LinkLabel>,
    points: Vec<[f32; 3]>,
}

/// Answers queries that are given in a file's own axes.
pub(crate) struct Asker<'a> {
    pub(crate) router: &'a Router,
    pub(crate) options: &'a PathOptions,
    pub(crate) up: UpAxis,
    pub(crate) names: &'a Names,
    pub(crate) hug_ground: bool,
    pub(crate) smooth: Option<f32>,
}

impl FindPaths {
    pub(crate) fn run(self, console: &mut Console, workers: &Workers) -> Result<()> {
        let trips = match &self.batch {
            Some(file) => wayfare_formats::read_queries(file)?,
            None => self.trip.ends().into_iter().collect(),
        };
        let ready = self.moment.prepare(&self.input, &self.character, Wanted::First, workers)?;
        let (router, up) = (ready.world.router(ready.profiles[0])?, ready.world.level().up_axis());
        let names = ready.world.level().names();
        let asker = Asker {
            router,
            options: &self.query.options(&self.character, router, names)?,
            up,
            names,
            hug_ground: self.hug_ground,
            smooth: self.smooth,
        };
        asker.ask_all(&trips, workers.threads())?.iter().try_for_each(|answer| console.print(answer))
    }
}

impl Trip {
    pub(crate) fn ends(&self) -> Option<[[f32; 3]; 2]> {
        Some([self.from?, self.to?])
    }
}

impl Query {
    pub(crate) fn options(
        &self,
        character: &Character,
        router: &Router,
        names: &Names,
    ) -> Result<PathOptions> {
        let mut filter = router.profile().filter.clone();
        for (name, cost) in &self.cost {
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
        (options.partial, options.max_cost) = (self.partial.then_some(true), self.max_cost);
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

impl Asker<'_> {
    /// Leaves the path in `path`, in the engine's axes.
    pub(crate) fn ask(
        &self,
        searcher: &mut Searcher,
        trip: [[f32; 3]; 2],
        path: &mut Path,
    ) -> Result<Answer> {
        let [from, to] = trip.map(|end| self.up.to_engine(end));
        let (found, milliseconds) = timed(|| searcher.find(self.router, from, to, self.options, path));
        found?;
        self.smooth.map_or(Ok(()), |spacing| self.router.smooth(path, spacing, self.options))?;
        if self.hug_ground {
            self.router.hug_ground(path)?;
        }
        let leg = |leg: wayfare::Leg| Leg {
            mode: leg.mode.name(),
            link: leg.link.map(LinkLabel::of),
            points: leg.points.iter().map(|&at| self.up.from_engine(at)).collect(),
        };
        Ok(Answer {
            status: path.status().name(),
            length: path.length(),
            seconds: path.seconds(),
            cost: path.cost(),
            micros: (milliseconds * 1e6).round() / 1e3,
            legs: path.legs().map(leg).collect(),
            stretches: path.stretches().map(|stretch| self.stretch(stretch)).collect(),
        })
    }

    fn stretch(&self, wayfare::Stretch { mark, points, .. }: wayfare::Stretch) -> Stretch {
        let flag_name =
            |bit: usize| self.names.flags().nth(bit).map_or(bit.to_string(), |(name, _)| name.into());
        Stretch {
            area: self.names.area_name(mark.area).map_or(mark.area.number().to_string(), String::from),
            flags: (0..32).filter(|bit| mark.flags.bits() >> bit & 1 == 1).map(flag_name).collect(),
            from: self.up.from_engine(points[0]),
            to: self.up.from_engine(points[points.len() - 1]),
        }
    }

    /// The engine's own batch has no clock, and each answer is timed.
    fn ask_all(&self, trips: &[[[f32; 3]; 2]], threads: usize) -> Result<Vec<Answer>> {
        let done = AtomicU64::new(0);
        let ask_share = |trips: &[[[f32; 3]; 2]]| {
            let (mut searcher, mut path) = (Searcher::new(), Path::new());
            let answers = trips.iter().map(|&trip| self.ask(&mut searcher, trip, &mut path));
            answers.inspect(|_| _ = done.fetch_add(1, Relaxed)).collect::<Vec<_>>()
        };
        let mut shares = trips.chunks(trips.len().div_ceil(threads).max(1));
        with_bar(
            "Searching",
            || (done.load(Relaxed), trips.len() as u64),
            || {
                std::thread::scope(|scope| {
                    let own = shares.next().unwrap_or_default();
                    let others: Vec<_> = shares.map(|share| scope.spawn(|| ask_share(share))).collect();
                    let others = others.into_iter().flat_map(|other| {
                        other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    });
                    ask_share(own).into_iter().chain(others).collect()
                })
            },
        )
    }
}

impl Answer {
    /// One line, without the points.
    pub(crate) fn headline(&self) -> String {
        let Self { status, length, seconds, cost, micros, .. } = self;
        match *status {
            _ if !self.legs.is_empty() => {
                format!("{status}: {length:.2} m, {seconds:.2} s, cost {cost:.2}, found in {micros:.0} µs")
            }
            "unreachable" => format!("{status}: nothing connects the start and the goal for this body"),
            "start_outside" | "goal_outside" => {
                format!("{status}: that point is far from the ground, or beyond the air's bounds")
            }
            "start_blocked" | "goal_blocked" => format!("{status}: that point is deep in a solid"),
            "not_loaded" => format!("{status}: the answer may lie in a region that the file does not hold"),
            "too_costly" => format!("{status}: no path is within the greatest cost"),
            _ => status.to_string(),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.headline())?;
        for Leg { mode, link, points } in &self.legs {
            write!(out, "\n  {mode}")?;
            link.iter().try_for_each(|link| write!(out, "{link}"))?;
            points.iter().try_for_each(|&at| write!(out, " {}", point(at)))?;
        }
        Ok(())
    }
}
