//! Paths in the air: placing both ends, running one of the searches, and making a path of its way.

mod cells;
mod classic;
mod frontier;
mod nodes;
mod tighten;
mod tuned_costs;

use cells::Cells;
use classic::Classic;
pub(crate) use frontier::{AirFrontier, AirView};
pub(super) use nodes::level_of;
use tighten::Tightener;

use super::nearest::Misplaced;
use super::{NavVolume, Spot};
use crate::area::Mark;
use crate::math::DVec3;
use crate::path::{Mode, Part, Path, Status};
use crate::search::Expansion;
use crate::search::{DistrictWalk, Prices, Request, Search};

/// One search from cell to cell.
#[derive(Clone, Copy)]
struct Attempt {
    /// The distance to the goal counts this many times. Ways through cells zigzag, and without
    /// greed a search would try every other way before it accepted one.
    greed: f64,
    /// Rounds of pulling its way tight.
    rounds: usize,
}

const FAST: &[Attempt] = &[Attempt { greed: 1.15, rounds: 3 }];

/// Which way round an obstacle is best shows only once the way is tight, so several are tried. The
/// first is the fast search's.
const SHORTEST: &[Attempt] = &[
    Attempt { greed: 1.15, rounds: 6 },
    Attempt { greed: 1.0, rounds: 6 },
    Attempt { greed: 1.5, rounds: 6 },
];

/// Where prices differ, a sliver of an area is priced as what lies round it, so more rounds may give
/// a path that is said to cost a little more. The fast search's own path is then among those tried.
const CHEAPEST: &[Attempt] = &[FAST[0], SHORTEST[0], SHORTEST[1], SHORTEST[2]];

/// A way that a search finds may cost this many times what it does once it is pulled tight.
const ZIGZAG: f64 = 2.0;

/// How a stretch of searching ended.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Paused,
    Exhausted,
    /// The goal with this place in the request is reached.
    Found(usize),
}

/// What a search works with. Lengths are voxels, and costs voxels at a price of 1.
struct Terms<'a> {
    volume: &'a NavVolume,
    prices: &'a Prices,
    /// At least one, each with its place in the request. All can be reached.
    goals: &'a [(usize, Spot)],
    /// Ways that cost more are dropped.
    limit: f64,
}

impl Terms<'_> {
    #[inline(always)]
    fn nearest_goal(&self, point: DVec3) -> &(usize, Spot) {
        let gap = |goal: &(usize, Spot)| goal.1.point.distance_squared(point);
        self.goals[1..]
            .iter()
            .fold(&self.goals[0], |best, goal| if gap(goal) < gap(best) { goal } else { best })
    }

    /// At least what is left to pay from a point.
    #[inline(always)]
    fn least_left(&self, point: DVec3) -> f64 {
        self.nearest_goal(point).1.point.distance(point) * f64::from(self.prices.least)
    }
}

/// The state and scratch memory of a search in the air.
#[derive(Clone, Debug, Default)]
pub(crate) struct AirSearch {
    /// Which attempt is under way. None once the answer is known.
    attempt: Option<usize>,
    prices: Prices,
    start: Spot,
    goals: Vec<(usize, Spot)>,
    /// What a path to the goals is: partial if they stand in for the real ones.
    success: Status,
    limit: f64,
    cells: Cells,
    classic: Classic,
    districts: DistrictWalk,
    points: Vec<DVec3>,
    spare: Vec<DVec3>,
    /// The best path so far, or why there is none.
    pub(crate) best: Path,
    rival: Path,
}

impl AirSearch {
    pub(crate) fn begin(&mut self, volume: &NavVolume, request: &Request) {
        let (filter, reach) = (&request.filter, request.extents.map(|extents| extents.max_element()));
        self.attempt = None;
        if volume.is_missing(volume.to_voxels(request.from)) {
            return self.best.reset(Status::NotLoaded);
        }
        self.start = match volume.nearest_spot(volume.to_voxels(request.from), reach, filter) {
            Ok(start) => start,
            Err(Misplaced::Outside) => return self.best.reset(Status::StartOutside),
            Err(Misplaced::Blocked) => return self.best.reset(Status::StartBlocked),
        };
        self.choose_goals(volume, request, reach);
        if self.goals.is_empty() {
            return;
        }
        self.best.reset(Status::TooCostly);
        self.prices.set(volume.districts.marks(), filter);
        let affordable =
            f64::from(request.priced_metres(request.fly_speed) / request.fly_weight / volume.body.voxel);
        self.limit = ZIGZAG * affordable;
        let terms = Terms { volume, prices: &self.prices, goals: &self.goals, limit: self.limit };
        let (&(number, goal), least) =
            (terms.nearest_goal(self.start.point), terms.least_left(self.start.point));
        if least > affordable {
            return;
        }
        let straight = volume.line_cost(self.start.point, goal.point, &self.prices);
        let is_unbeatable = straight.is_some_and(|cost| cost <= least * (1.0 + 1e-9));
        // A classic search gives its own path. A line that nothing can beat is what the any-angle two aim at.
        let takes_line = match request.search {
            Search::AStar => false,
            Search::Theta | Search::LazyTheta => is_unbeatable,
            Search::Fast | Search::Shortest => straight.is_some(),
        };
        if takes_line {
            self.points.clear();
            self.points.extend([self.start.point, goal.point]);
            self.offer(volume, request, number);
        }
        if !(takes_line && is_unbeatable) {
            self.begin_attempt(volume, request, 0);
        }
    }

    /// Keeps the goals that can be reached. If there are none, `best` says why.
    fn choose_goals(&mut self, volume: &NavVolume, request: &Request, reach: Option<f32>) {
        let filter = &request.filter;
        let reachable =
            volume.districts.reachable_from(volume.region(self.start.cell), filter, &mut self.districts);
        let reachable = |cell| reachable(volume.region(cell));
        let goals = request.goals.iter().map(|&goal| volume.to_voxels(goal)).enumerate();
        self.goals.clear();
        self.best.reset(Status::GoalOutside);
        for (number, goal) in goals.clone() {
            let place = (!volume.is_missing(goal)).then(|| volume.nearest_spot(goal, reach, filter));
            match place.transpose() {
                Ok(Some(goal)) if reachable(goal.cell) => self.goals.push((number, goal)),
                Ok(_) if self.best.status == Status::NotLoaded => {}
                Ok(goal) => {
                    let ends = goal.iter().map(|goal| volume.region(goal.cell));
                    let may_connect =
                        volume.districts.may_connect(volume.region(self.start.cell), ends, goal.is_none());
                    self.best.status = if may_connect { Status::NotLoaded } else { Status::Unreachable };
                }
                Err(Misplaced::Blocked) if self.best.status == Status::GoalOutside => {
                    self.best.status = Status::GoalBlocked
                }
                Err(_) => {}
            }
        }
        self.success = if self.goals.is_empty() { Status::Partial } else { Status::Complete };
        if self.goals.is_empty() && request.partial {
            let stand_ins =
                goals.map(|(number, goal)| (number, volume.nearest_reachable(goal, self.start, reachable)));
            let gap = |(number, spot): &(usize, Spot)| {
                spot.point.distance_squared(volume.to_voxels(request.goals[*number]))
            };
            self.goals.extend(stand_ins.min_by(|a, b| gap(a).total_cmp(&gap(b))));
        }
    }

    fn begin_attempt(&mut self, volume: &NavVolume, request: &Request, number: usize) {
        if request.search.is_classic() {
            self.attempt = (number == 0).then(|| {
                let terms = Terms { volume, prices: &self.prices, goals: &self.goals, limit: self.limit };
                self.classic.begin(&terms, self.start.point, request.search, request.tuning);
                number
            });
            return;
        }
        self.attempt = attempts(request, &self.prices).get(number).map(|attempt| {
            self.cells.begin(volume, self.start, attempt.greed);
            number
        });
    }

    /// Searches on until `budget` is spent. Returns whether [`best`](Self::best) is the answer.
    pub(crate) fn advance(&mut self, volume: &NavVolume, request: &Request, budget: &mut usize) -> bool {
        while let Some(number) = self.attempt {
            let terms = Terms { volume, prices: &self.prices, goals: &self.goals, limit: self.limit };
            let is_classic = request.search.is_classic();
            let outcome = if is_classic {
                self.classic.advance(&terms, budget)
            } else {
                self.cells.advance(&terms, budget)
            };
            match outcome {
                Outcome::Paused => return false,
                Outcome::Exhausted => {}
                Outcome::Found(goal) if is_classic => {
                    self.classic.way(&mut self.points);
                    self.offer(volume, request, goal);
                }
                Outcome::Found(goal) => {
                    self.cells.way(volume, &mut self.points);
                    Tightener { volume, prices: &self.prices }.tighten(
                        &mut self.points,
                        &mut self.spare,
                        attempts(request, &self.prices)[number].rounds,
                    );
                    self.offer(volume, request, goal);
                }
            }
            self.begin_attempt(volume, request, number + 1);
        }
        self.best.refuse_over(request.max_cost);
        true
    }

    /// Makes a path of `points`, and keeps it if it is the cheapest so far.
    fn offer(&mut self, volume: &NavVolume, request: &Request, goal: usize) {
        self.rival.reset(self.success);
        let part = |mark| Part {
            mode: Mode::Fly,
            mark,
            speed: request.fly_speed,
            weight: request.fly_weight * self.prices.price(mark),
            last: 0,
        };
        volume.write_flight(&self.points, part, &mut self.rival);
        self.rival.measure(Some(goal));
        if self.best.points.is_empty() || self.rival.cost() < self.best.cost() {
            self.best.clone_from(&self.rival);
        }
    }

    pub(crate) fn next_expansion(&self, volume: &NavVolume, request: &Request) -> Option<Expansion> {
        self.attempt?;
        let step =
            if request.search.is_classic() { self.classic.next_step() } else { self.cells.next_step() }?;
        Some(Expansion { step: step.map(|point| volume.to_metres(point)), polygon: None })
    }
}

fn attempts(request: &Request, prices: &Prices) -> &'static [Attempt] {
    match request.search {
        Search::Shortest if prices.is_flat() => SHORTEST,
        Search::Shortest => CHEAPEST,
        _ => FAST,
    }
}

impl NavVolume {
    /// Fills an empty path with a flight through `corners`, cut into stretches where the mark changes.
    pub(super) fn write_flight(&self, corners: &[DVec3], part: impl Fn(Mark) -> Part, path: &mut Path) {
        /// Less of an area than this many voxels is only touched, and makes no stretch.
        const TOUCH: f64 = 1.0 / 64.0;
        let mut current =
            self.node_at(super::space::voxel_at(corners[0])).map_or(Mark::default(), |(_, mark)| mark);
        path.points.push(self.to_metres(corners[0]).into());
        for pair in corners.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let mut settle = |(mark, entered): (Mark, f64), left: f64| {
                if mark != current && (left - entered) * from.distance(to) > TOUCH {
                    if entered * from.distance(to) > TOUCH {
                        path.points.push(self.to_metres(from + (to - from) * entered).into());
                    }
                    if path.points.len() - 1 > path.parts.last().map_or(0, |part| part.last) {
                        path.parts.push(Part { last: path.points.len() - 1, ..part(current) });
                    }
                    current = mark;
                }
            };
            if self.districts.marks().len() > 1 {
                let mut piece = None;
                // The line is known to be clear. If it grazes a solid, the rest keeps the last mark.
                _ = self.trace(from, to, |mark, share| {
                    if piece.is_none_or(|(before, _)| before != mark) {
                        piece.replace((mark, share)).into_iter().for_each(|before| settle(before, share));
                    }
                    true
                });
                piece.into_iter().for_each(|last| settle(last, 1.0));
            }
            path.points.push(self.to_metres(to).into());
        }
        path.parts.push(Part { last: path.points.len() - 1, ..part(current) });
    }
}
