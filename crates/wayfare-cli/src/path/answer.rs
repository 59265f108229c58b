//! Answering queries, and printing the answers.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;
use wayfare::{Names, Path, PathOptions, Router, Searcher, UpAxis};

use crate::console::{point, timed, with_bar};
use crate::failure::{Failure, Result, with_options};
use crate::links::LinkLabel;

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
        found.map_err(refusal)?;
        self.smooth
            .map_or(Ok(()), |spacing| self.router.smooth(path, spacing, self.options))
            .map_err(refusal)?;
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
    pub(super) fn ask_all(&self, trips: &[[[f32; 3]; 2]], threads: usize) -> Result<Vec<Answer>> {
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

/// A profile's own settings were checked when it was made, so one that a query objects to has been typed.
fn refusal(error: wayfare::Error) -> Failure {
    match error.settings() {
        [] => error.into(),
        ["spacing"] => Failure::Usage(with_options(error, &["smooth"])),
        _ => Failure::from(error).into_usage(),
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
