//! Chooses the legs of a route: which links it takes, and where it takes off and lands.
//!
//! This is one A* over the ground, the links and the air. The ground and the air each have a search of their own
//! that takes new starts, and whichever has the best node goes on. Between them lie *stops*: the places where a
//! way leaves one or comes into one. Costs are metres of walking at a price of 1.

mod floors;
mod lookout;
mod stops;

use floors::Floors;
use lookout::Lookout;
use stops::{Kind, Log, Stop};

use super::Router;
use super::legs::PlannedLeg;
use crate::link::{Shortcuts, Traveller};
use crate::math::{Compare, Vec3, Vec3Swizzles};
use crate::mesh::{GroundFrontier, NavMesh, Spot};
use crate::search::Expansion;
use crate::search::{Request, Search};
use crate::volume::AirFrontier;

/// With more goals than this, bounds take longer than they save.
const MOST_GUIDES: usize = 12;

/// A zigzag over portals or through cells may cost this many times what it does once it is taut.
const ZIGZAG: f32 = 1.5;

/// Where links bring the least cost of a metre under this share of walking's, a search floods much of the
/// level. A fast one then goes over portals, of which there are far fewer than cones.
const WEAK_BOUND: f32 = 0.8;

/// Where flying is no dearer than walking, a walk gains only by passing where no flight can. A fast search looks for
/// that if the flight is more than this many times the straight line.
const FAIR_FLIGHT: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Scout {
    ground: GroundFrontier,
    air: AirFrontier,
    log: Log,
    floors: Floors,
    shortcuts: Shortcuts,
    flies: bool,
    /// The cost that its points on the ground are spaced for, if prices differ there, and otherwise 0.
    grain: f32,
}

/// Whether the scout takes flights, and whether the route to beat is one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flights {
    #[default]
    None,
    Unknown,
    Best,
}

/// Where a route may start and end.
#[derive(Clone, Debug, Default)]
pub(super) struct Ends {
    pub(super) start: Option<Spot>,
    pub(super) start_aloft: Option<Vec3>,
    /// Each with its place in the request.
    pub(super) goals: Vec<(u32, Spot)>,
    pub(super) goals_aloft: Vec<(u32, Vec3)>,
}

impl Scout {
    pub(super) fn ends(&mut self) -> &mut Ends {
        &mut self.log.ends
    }

    /// Starts on its [`ends`](Self::ends). Returns false if no route that costs less than `most` can be found.
    pub(super) fn begin(
        &mut self,
        router: &Router,
        mesh: &NavMesh,
        request: &Request,
        flights: Flights,
        most: f32,
    ) -> bool {
        let flies = flights != Flights::None;
        let (Log { ends, guides, .. }, volume) = (&mut self.log, router.volume().filter(|_| flies));
        ends.goals.sort_unstable_by_key(|(number, goal)| (goal.polygon, *number));
        let goals = ends
            .goals
            .iter()
            .map(|(_, goal)| goal.point)
            .chain(ends.goals_aloft.iter().map(|(_, goal)| *goal));
        let Some(nearest) = goals.clone().map(|goal| goal.distance(request.from)).reduce(f32::lesser) else {
            return false;
        };
        self.ground.set_prices(mesh, request);
        if let Some(volume) = volume {
            self.air.begin(volume, request);
            self.floors.clear();
        }
        let price = self.ground.prices.least;
        guides.points.clear();
        if ends.goals.len().max(ends.goals_aloft.len()) <= MOST_GUIDES {
            guides.points.extend(goals.map(|goal| (goal.xz(), 0.0)));
        }
        guides.rate = if flies { price.lesser(self.air.least_price()) } else { price };
        self.begin_on_ground(router, mesh, request, nearest, most);
        let Log { ends, guides, .. } = &mut self.log;
        (guides.greed, guides.limit) = (
            GroundFrontier::greed(request),
            most * if self.ground.is_exact() && !flies { 1.0 } else { ZIGZAG },
        );
        if let Some(network) = router.network() {
            let start = ends.start.unwrap_or(Spot { point: request.from, ..Spot::default() });
            let least = network.guide(
                (guides, &mut self.shortcuts),
                &traveller(request),
                price,
                start,
                &ends.goals,
                flies,
            );
            if least >= most {
                return false;
            }
        } else {
            let is_fair = flights == Flights::Best
                && request.search != Search::Shortest
                && price >= self.air.least_price()
                && self.air.is_flat();
            if most <= guides.rate * nearest * if is_fair { FAIR_FLIGHT } else { 1.0 } {
                return false;
            }
        }
        self.log.begin(mesh);
        self.flies = flies;
        true
    }

    /// Begins the search of the ground, as finely as suits a route that costs under `most` to a goal `nearest` metres off.
    fn begin_on_ground(
        &mut self,
        router: &Router,
        mesh: &NavMesh,
        request: &Request,
        nearest: f32,
        most: f32,
    ) {
        let prices = &self.ground.prices;
        // What a metre mostly costs. Some far cheaper area may lie anywhere.
        let underfoot = self.log.ends.start.map_or(1.0, |start| prices.price(mesh.mark_of(start.polygon)));
        let usual = underfoot.lesser(1.0).greater(prices.least);
        // The walks of a route that links or flights cut short are lost between points that are spaced for the whole way.
        let is_short = is_far_below(most, usual * nearest);
        let is_rough = request.search != Search::Shortest
            && !is_short
            && router
                .network()
                .is_some_and(|network| network.rate(&traveller(request)) < WEAK_BOUND * prices.least);
        let metres = if is_short { most / usual } else { nearest };
        self.grain = if prices.is_flat() { 0.0 } else { usual * metres };
        self.ground.begin(mesh, request, (metres, is_short), is_rough);
    }

    /// Whether it has chosen by lengths that are too rough for a route of this cost.
    pub(super) fn was_too_rough_for(&self, cost: f32) -> bool {
        is_far_below(cost, self.grain)
    }

    /// Searches on until `budget` is spent, and then returns None. Once it has ended, it fills `legs` and
    /// gives the number of the goal that they lead to, if it has found one.
    pub(super) fn advance(
        &mut self,
        router: &Router,
        mesh: &NavMesh,
        request: &Request,
        budget: &mut usize,
        legs: &mut Vec<PlannedLeg>,
    ) -> Option<Option<u32>> {
        let volume = router.volume().filter(|_| self.flies);
        loop {
            self.log.air_priority = volume.map_or(f32::INFINITY, |_| self.air.least_priority());
            let (on_ground, at_stop, in_air) =
                (self.ground.least_priority(mesh), self.log.open.least(), self.log.air_priority);
            let mut lookout = Lookout {
                log: &mut self.log,
                mesh,
                network: router.network(),
                volume,
                air_price: self.air.least_price(),
                traveller: traveller(request),
                shut: request.shut,
            };
            if on_ground.lesser(at_stop).lesser(in_air) == f32::INFINITY {
                return Some(None);
            } else if *budget == 0 {
                return None;
            } else if on_ground <= at_stop.lesser(in_air) {
                self.ground.advance(mesh, &mut lookout, budget);
                continue;
            }
            *budget -= 1;
            if let Some(volume) = volume.filter(|_| in_air < at_stop) {
                let goal = request.goals[0];
                self.air
                    .advance(volume, goal, &lookout.log.guides)
                    .into_iter()
                    .for_each(|view| lookout.look_from_air(&view, &mut self.floors, volume, request));
                continue;
            }
            let index = lookout.log.open.pop()?.1;
            if let Some(goal) = go_on_from(index, &mut self.ground, &mut self.air, &mut lookout, request) {
                self.log.write_legs(index, legs);
                return Some(Some(goal));
            }
        }
    }

    pub(super) fn next_expansion(&mut self, router: &Router, mesh: &NavMesh) -> Option<Expansion> {
        let on_ground = self.ground.least_priority(mesh);
        match router.volume().filter(|_| self.flies && self.air.least_priority() < on_ground) {
            Some(volume) => self.air.next_expansion(volume),
            None => self.ground.next_expansion(mesh),
        }
    }
}

/// Closes a stop, and makes it a start on the ground or in the air. If it is a goal, gives that one's number.
#[inline]
fn go_on_from(
    index: u32,
    ground: &mut GroundFrontier,
    air: &mut AirFrontier,
    lookout: &mut Lookout,
    request: &Request,
) -> Option<u32> {
    let Stop { kind, cost, is_open, .. } = lookout.log.stops[index as usize];
    lookout.log.stops[index as usize].is_open = false;
    let spot = match kind {
        _ if !is_open => return None,
        Kind::Goal(number, _) | Kind::GoalAloft(number, _) => return Some(number),
        Kind::Air(point, pad) => {
            let volume = lookout.volume?;
            let start = (point, pad.map(|_| volume.takeoff_reach()));
            air.add_start(volume, request, start, cost, index, &lookout.log.guides);
            return None;
        }
        Kind::Ground(spot) => spot,
        Kind::Hop(hop) => hop.end(),
    };
    let mesh = lookout.mesh;
    if !lookout.log.is_beaten(mesh, spot, cost, ground.prices.price(mesh.mark_of(spot.polygon))) {
        ground.add_start(mesh, spot, cost, index, lookout);
    }
    None
}

fn is_far_below(cost: f32, other: f32) -> bool {
    2.0 * cost < other
}

pub(super) fn traveller(request: &Request) -> Traveller<'_> {
    Traveller { filter: &request.filter, tags: request.tags, speed: request.speed }
}
