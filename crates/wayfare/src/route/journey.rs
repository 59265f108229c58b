//! The search for a whole route, stage by stage. Each stage looks only for what is cheaper than the best so far.
//!
//! A plain walk comes first, so a profile with no links and no air pays for nothing else.

use super::Router;
use super::legs::{LegSearch, Searches};
use super::scout::{Flights, Scout, traveller};
use crate::math::{Compare, Vec3};
use crate::mesh::{GroundSearch, NavMesh, Spot};
use crate::path::{Path, Status};
use crate::search::Expansion;
use crate::search::{Request, Search};
use crate::volume::{AirSearch, NavVolume};

/// A fast search keeps a plain walk or flight that costs up to this many times what a mixed route does. To
/// show that no route is a hair cheaper takes many times as long as to find the walk.
const LEAST_GAIN: f32 = 1.03;

#[derive(Clone, Debug, Default)]
pub(crate) struct Journey {
    pub(crate) request: Request,
    stage: Stage,
    means: Means,
    /// It is `None` until the plain flight has been searched for.
    flights: Flights,
    /// The request as it is for the air.
    flight: Request,
    pub(super) ground: GroundSearch,
    air: AirSearch,
    scout: Scout,
    leg_search: LegSearch,
    /// The best route so far, or why there is none. It is in the level's frame.
    pub(crate) best: Path,
}

/// What a route may use, as far as the profile has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Means {
    Feet,
    FeetAndLinks,
    Wings,
    #[default]
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Done,
    Walking,
    Flying,
    /// With what the route will be once it is found, and then also its goal's number.
    Scouting(Status),
    Laying(Status, u32),
}

impl Journey {
    /// Starts on its [`request`](Self::request). `start` is the usable spot that that starts on, if it is known.
    pub(crate) fn begin(&mut self, router: &Router, start: Option<Spot>, means: Means) {
        (self.stage, self.means, self.flights) = (Stage::Walking, means, Flights::None);
        let request = &self.request;
        let Some(mesh) = self.mesh(router) else { return self.ground.best.reset(Status::NotBuilt) };
        // One who can fly to a point in the air does not settle for the ground under it.
        let mut ends = request.goals.iter().chain([&request.from]);
        let can_hover = self
            .volume(router)
            .is_some_and(|volume| ends.all(|&end| volume.nearest_open(end, &request.filter).is_some()));
        let extents = request.extents.unwrap_or(if can_hover {
            mesh.standing_extents()
        } else {
            mesh.default_extents()
        });
        match router.network().filter(|_| means != Means::Feet) {
            Some(network) => {
                let bridges =
                    |district, onward: &mut Vec<u32>| network.bridges(district, &traveller(request), onward);
                self.ground.begin(mesh, request, start, extents, Some(&bridges));
            }
            None => self.ground.begin(mesh, request, start, extents, None),
        }
    }

    /// Searches on until `budget` is spent. Returns whether [`best`](Self::best) is the answer.
    pub(crate) fn advance(&mut self, router: &Router, budget: &mut usize) -> bool {
        loop {
            self.stage = match (self.stage, self.mesh(router), self.volume(router)) {
                (Stage::Walking, mesh, _) => {
                    if mesh.is_some_and(|mesh| !self.ground.advance(mesh, &self.request, budget)) {
                        return false;
                    }
                    std::mem::swap(&mut self.best, &mut self.ground.best);
                    mesh.and_then(|mesh| self.scout_links(router, mesh))
                        .unwrap_or_else(|| self.take_flight(router))
                }
                (Stage::Flying, mesh, Some(volume)) => {
                    if !self.air.advance(volume, &self.flight, budget) {
                        return false;
                    }
                    self.flights = if self.air.best.is_complete() { Flights::Best } else { Flights::Unknown };
                    let is_as_good = self.best.is_complete() && self.best.cost() == self.air.best.cost();
                    if self.rank(&self.air.best) <= self.rank(&self.best) && !is_as_good {
                        self.best.clone_from(&self.air.best);
                    }
                    mesh.and_then(|mesh| self.scout_flights(router, mesh, volume)).unwrap_or(Stage::Done)
                }
                (Stage::Scouting(status), Some(mesh), _) => {
                    match self.scout.advance(router, mesh, &self.request, budget, &mut self.leg_search.legs) {
                        None => return false,
                        Some(None) => self.take_flight(router),
                        Some(Some(goal)) => {
                            self.leg_search.begin(&self.request);
                            Stage::Laying(status, goal)
                        }
                    }
                }
                (Stage::Laying(status, goal), Some(mesh), _) => {
                    if !self.leg_search.advance(
                        router,
                        mesh,
                        Searches { ground: &mut self.ground, air: &mut self.air },
                        budget,
                    ) {
                        return false;
                    }
                    let goes_again = self.take_route(status, goal)
                        && !self.best.links().is_empty()
                        && self.scout.was_too_rough_for(self.cost_to_beat(status));
                    let again = goes_again.then(|| self.begin_scouting(router, mesh, status)).flatten();
                    again.unwrap_or_else(|| self.take_flight(router))
                }
                _ => return true,
            };
        }
    }

    fn volume<'a>(&self, router: &'a Router) -> Option<&'a NavVolume> {
        router.volume().filter(|_| matches!(self.means, Means::All | Means::Wings))
    }

    fn mesh<'a>(&self, router: &'a Router) -> Option<&'a NavMesh> {
        router.mesh().filter(|_| self.means != Means::Wings)
    }

    /// The cost, in metres of walking, that a route to the same goals must be under to be of use.
    fn cost_to_beat(&self, status: Status) -> f32 {
        let gain = if self.request.search == Search::Shortest { 1.0 } else { LEAST_GAIN };
        let known = if self.best.status() == status {
            self.best.cost() * self.request.speed / gain
        } else {
            f32::INFINITY
        };
        known.lesser(self.request.priced_metres(self.request.speed))
    }

    fn scout_links(&mut self, router: &Router, mesh: &NavMesh) -> Option<Stage> {
        router.network().filter(|_| self.means != Means::Feet)?;
        let (ends, status) = (self.scout.ends(), self.ground.success);
        (ends.start, ends.start_aloft) = (Some(self.ground.start), None);
        ends.goals.clone_from(&self.ground.spots);
        ends.goals_aloft.clear();
        self.begin_scouting(router, mesh, status)
    }

    /// Between the scout's ends. It flies too, once the plain flight has been searched for.
    fn begin_scouting(&mut self, router: &Router, mesh: &NavMesh, status: Status) -> Option<Stage> {
        self.scout
            .begin(router, mesh, &self.request, self.flights, self.cost_to_beat(status))
            .then_some(Stage::Scouting(status))
    }

    /// The stage after those on the ground.
    fn take_flight(&mut self, router: &Router) -> Stage {
        let Some(volume) = self.volume(router).filter(|_| self.flights == Flights::None) else {
            return Stage::Done;
        };
        self.flight.for_leg_of(&self.request);
        self.flight.goals.extend(&self.request.goals);
        // A flight is of use only if it is cheaper than the walk.
        (self.flight.max_cost, self.flight.partial) = match self.best.is_complete() {
            true => (self.best.cost(), false),
            false => (self.request.max_cost, self.request.partial),
        };
        self.air.begin(volume, &self.flight);
        Stage::Flying
    }

    fn scout_flights(&mut self, router: &Router, mesh: &NavMesh, volume: &NavVolume) -> Option<Stage> {
        let (ends, request) = (self.scout.ends(), &self.request);
        let aloft = |point: Vec3| {
            volume.open_near(point, request.extents.map(|extents| extents.max_element()), request)
        };
        let on_ground = |point: Vec3| {
            let usual = if aloft(point).is_some() { mesh.standing_extents() } else { mesh.default_extents() };
            mesh.place(point, request.extents.unwrap_or(usual), &request.filter)
        };
        (ends.start, ends.start_aloft) = (on_ground(request.from), aloft(request.from));
        ends.goals.clear();
        ends.goals
            .extend((0..).zip(&request.goals).filter_map(|(number, &goal)| Some((number, on_ground(goal)?))));
        ends.goals_aloft.clear();
        ends.goals_aloft
            .extend((0..).zip(&request.goals).filter_map(|(number, &goal)| Some((number, aloft(goal)?))));
        // The classic searches give their own flight, and nothing else.
        if request.search.is_classic() {
            return None;
        }
        // Each plain search may have missed an end that the other has.
        let has_ends = (ends.start.is_some() || ends.start_aloft.is_some())
            && !(ends.goals.is_empty() && ends.goals_aloft.is_empty());
        use Status::{GoalBlocked, GoalOutside, StartBlocked, StartOutside, TooCostly, Unreachable};
        if has_ends
            && matches!(
                self.best.status(),
                Unreachable | StartOutside | StartBlocked | GoalOutside | GoalBlocked
            )
        {
            // Only a search without a limit shows that no mix of walks and flights leads there.
            self.best.reset(if request.max_cost.is_finite() { TooCostly } else { Unreachable });
        }
        self.begin_scouting(router, mesh, Status::Complete)
    }

    /// Returns whether it is the best so far.
    fn take_route(&mut self, status: Status, goal: u32) -> bool {
        let route = &mut self.leg_search.best;
        route.status = status;
        route.measure(Some(goal as usize));
        // Rounding alone must not turn a plain walk or flight into something else.
        let is_better = self.best.status() != status || route.cost() < self.best.cost() * (1.0 - 1e-5);
        let is_taken = !route.points.is_empty() && route.cost() <= self.request.max_cost && is_better;
        if is_taken {
            std::mem::swap(&mut self.best, route);
        }
        is_taken
    }

    /// Less is better.
    fn rank(&self, path: &Path) -> (u8, f32) {
        let end = path.points().last().zip(path.goal_index());
        match path.status() {
            Status::Complete => (0, path.cost()),
            Status::Partial => {
                (2, end.map_or(0.0, |(&end, goal)| self.request.goals[goal].distance(end.into())))
            }
            Status::TooCostly => (1, 0.0),
            Status::NotLoaded => (3, 0.0),
            Status::Unreachable => (4, 0.0),
            // A search that objects to the goal has found the start good.
            Status::StartOutside | Status::StartBlocked => (6, 0.0),
            Status::NotBuilt => (7, 0.0),
            _ => (5, 0.0),
        }
    }

    /// The node that is next, if the search is at one. Laying a route's legs is left out.
    pub(super) fn next_expansion(&mut self, router: &Router) -> Option<Expansion> {
        match self.stage {
            Stage::Walking => self.ground.next_expansion(self.mesh(router)?),
            Stage::Flying => self.air.next_expansion(self.volume(router)?, &self.flight),
            Stage::Scouting(_) => self.scout.next_expansion(router, self.mesh(router)?),
            Stage::Laying(..) | Stage::Done => None,
        }
    }
}
