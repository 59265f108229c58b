//! Chooses the legs of a route: which links it takes, and where it takes off and lands.
//!
//! This is one A* over the ground, the links and the air. The ground and the air each have a search of their own
//! that takes new starts, and whichever has the best node goes on. Between them lie *stops*: the places where a
//! way leaves one or comes into one. Costs are metres of walking at a price of 1.

use rustc_hash::FxHashMap;

use super::Router;
use super::legs::Leg;
use crate::geometry::Bounds;
use crate::handle::Address;
use crate::link::{Hop, Network, Traveller};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, ceil, edges};
use crate::mesh::{NavMesh, Spot, Spread, View, Watcher, nearest_in};
use crate::search::{Guides, OpenList, Reached, Request, Search};
use crate::volume::{Glide, NavVolume, Vista};

/// With more goals than this, bounds take longer than they save.
const MOST_GUIDES: usize = 12;

/// A zigzag over portals or through cells may cost this many times what it does once it is taut.
const ZIGZAG: f32 = 1.5;

/// Where links bring the least cost of a metre under this share of walking's, a search floods much of the
/// level. A fast one then goes over portals, of which there are far fewer than cones.
const WEAK_BOUND: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub(super) struct Scout {
    ground: Spread,
    air: Glide,
    log: Log,
    flies: bool,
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

/// What has been reached.
#[derive(Clone, Debug, Default)]
struct Log {
    ends: Ends,
    guides: Guides,
    open: OpenList,
    stops: Vec<Stop>,
    /// The cheapest stop so far at each place, which is a polygon and a number within it.
    best: FxHashMap<(Address, u32), u32>,
    /// For each polygon, the way into it that is cheapest so far.
    polygons: Reached,
    entries: Vec<(Vec2, f32)>,
    /// The priority of the air's best node.
    air_priority: f32,
}

#[derive(Clone, Copy, Debug)]
struct Stop {
    kind: Kind,
    cost: f32,
    /// The stop that its way comes from. A start's is its own.
    origin: u32,
    is_open: bool,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// On the ground: the start, or a landing.
    Ground(Spot),
    Hop(Hop),
    /// In the air: the start, or a take-off from a spot.
    Air(Vec3, Option<Spot>),
    Goal(u32, Spot),
    GoalAloft(u32, Vec3),
}

/// Numbers for places within a polygon. Hops come first.
const TAKEOFFS: u32 = 1 << 30;
const LANDING: u32 = u32::MAX;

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
        flies: bool,
        most: f32,
    ) -> bool {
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
        volume.into_iter().for_each(|volume| self.air.begin(volume, request));
        let price = self.ground.tariff.least;
        guides.points.clear();
        if ends.goals.len().max(ends.goals_aloft.len()) <= MOST_GUIDES {
            guides.points.extend(goals.map(|goal| (goal.xz(), 0.0)));
        }
        guides.rate = if flies { price.lesser(self.air.least_price()) } else { price };
        let is_rough = request.search != Search::Shortest
            && router.network().is_some_and(|network| network.rate(&traveller(request)) < WEAK_BOUND * price);
        self.ground.begin(mesh, request, nearest, is_rough);
        (guides.greed, guides.limit) =
            (Spread::greed(request), most * if self.ground.is_exact() && !flies { 1.0 } else { ZIGZAG });
        if let Some(network) = router.network() {
            let start = ends.start.unwrap_or(Spot { point: request.from, ..Spot::default() });
            let least = network.guide(guides, &traveller(request), price, start, &ends.goals, flies);
            if least >= most {
                return false;
            }
        } else if price >= self.air.least_price() && most.is_finite() && self.air.is_flat() {
            // Walking gains nothing on the flight that is known.
            return false;
        }
        let starts = [ends.start.map(Kind::Ground), ends.start_aloft.map(|point| Kind::Air(point, None))];
        self.log.reset(mesh);
        self.flies = flies;
        for kind in starts.into_iter().flatten() {
            self.log.open.push(0.0, self.log.stops.len() as u32);
            self.log.stops.push(Stop { kind, cost: 0.0, origin: self.log.stops.len() as u32, is_open: true });
        }
        true
    }

    /// Searches on until `budget` is spent, and then returns None. Once it has ended, it fills `legs` and
    /// gives the number of the goal that they lead to, if it has found one.
    pub(super) fn advance(
        &mut self,
        router: &Router,
        mesh: &NavMesh,
        request: &Request,
        budget: &mut usize,
        legs: &mut Vec<Leg>,
    ) -> Option<Option<u32>> {
        let volume = router.volume().filter(|_| self.flies);
        loop {
            self.log.air_priority = volume.map_or(f32::INFINITY, |_| self.air.least_priority());
            let (on_ground, at_stop, in_air) =
                (self.ground.least_priority(mesh), self.log.open.least(), self.log.air_priority);
            let mut survey = Survey {
                log: &mut self.log,
                mesh,
                network: router.network(),
                volume,
                traveller: traveller(request),
                shut: request.shut,
            };
            if on_ground.lesser(at_stop).lesser(in_air) == f32::INFINITY {
                return Some(None);
            } else if *budget == 0 {
                return None;
            } else if on_ground <= at_stop.lesser(in_air) {
                self.ground.advance(mesh, &mut survey, budget);
                continue;
            }
            *budget -= 1;
            if let Some(volume) = volume.filter(|_| in_air < at_stop) {
                let goal = request.goals[0];
                self.air
                    .advance(volume, goal, &survey.log.guides)
                    .into_iter()
                    .for_each(|vista| survey.look_from_air(&vista, volume, request));
                continue;
            }
            let index = survey.log.open.pop()?.1;
            let Stop { kind, cost, is_open, .. } = survey.log.stops[index as usize];
            survey.log.stops[index as usize].is_open = false;
            let price = |spot: Spot| self.ground.tariff.price(mesh.mark_of(spot.polygon));
            match kind {
                _ if !is_open => {}
                Kind::Goal(number, _) | Kind::GoalAloft(number, _) => {
                    self.log.write_legs(index, legs);
                    return Some(Some(number));
                }
                Kind::Ground(spot) if !survey.log.is_beaten(mesh, spot, cost, price(spot)) => {
                    self.ground.add_start(mesh, spot, cost, index, &mut survey)
                }
                Kind::Hop(hop) if !survey.log.is_beaten(mesh, hop.end(), cost, price(hop.end())) => {
                    self.ground.add_start(mesh, hop.end(), cost, index, &mut survey)
                }
                Kind::Air(point, pad) => volume.into_iter().for_each(|volume| {
                    self.air.add_start(
                        volume,
                        request,
                        (point, pad.map(|_| volume.takeoff_reach())),
                        cost,
                        index,
                        &survey.log.guides,
                    );
                }),
                _ => {}
            }
        }
    }
}

pub(super) fn traveller(request: &Request) -> Traveller<'_> {
    Traveller { filter: &request.filter, tags: request.tags, speed: request.speed }
}

impl Log {
    fn reset(&mut self, mesh: &NavMesh) {
        self.open.clear();
        self.stops.clear();
        self.best.clear();
        self.polygons.reset(mesh.number_count);
        self.entries.clear();
    }

    /// Notes a way to a place, if it is the best so far. `at` is where that way then is.
    #[inline]
    fn offer(
        &mut self,
        place: (Address, u32),
        cost: f32,
        origin: u32,
        at: Vec2,
        kind: impl FnOnce() -> Kind,
    ) {
        let known = self.best.get(&place).copied();
        // One that has been gone on from is taken up again only for a gain that the search's greed does not cover.
        let margin = |stop: &Stop| if stop.is_open { 1.0 } else { 1.0001 + self.guides.greed };
        if known.map(|known| &self.stops[known as usize]).is_some_and(|stop| stop.cost <= cost * margin(stop))
        {
            return;
        }
        if let Some(priority) = self.guides.rate(cost, at) {
            known.into_iter().for_each(|known| self.stops[known as usize].is_open = false);
            self.best.insert(place, self.stops.len() as u32);
            self.open.push(priority, self.stops.len() as u32);
            self.stops.push(Stop { kind: kind(), cost, origin, is_open: true });
        }
    }

    /// Whether a spot is got to as cheaply on foot from an earlier start in its polygon. If not, it is noted as one.
    fn is_beaten(&mut self, mesh: &NavMesh, spot: Spot, cost: f32, price: f32) -> bool {
        let (number, at) = (mesh.polygon_number(spot.polygon) as u32, spot.point.xz());
        let known = self.polygons.get(number).map(|place| self.entries[place as usize]);
        let is_beaten = known.is_some_and(|(eye, before)| before + price * eye.distance(at) <= cost);
        if !is_beaten {
            self.polygons.set(number, self.entries.len() as u32);
            self.entries.push((at, cost));
        }
        is_beaten
    }

    fn write_legs(&self, last: u32, legs: &mut Vec<Leg>) {
        legs.clear();
        let mut index = last;
        while let stop = self.stops[index as usize]
            && stop.origin != index
        {
            let (spot, point) = match stop.kind {
                Kind::Ground(spot) | Kind::Goal(_, spot) => (spot, spot.point),
                Kind::Hop(hop) => (hop.start(), hop.course.from),
                Kind::Air(point, pad) => (pad.unwrap_or_default(), point),
                Kind::GoalAloft(_, point) => (Spot::default(), point),
            };
            legs.extend(if let Kind::Hop(hop) = stop.kind { Some(Leg::Link(hop)) } else { None });
            legs.extend(match self.stops[stop.origin as usize].kind {
                Kind::Ground(from) => Some(Leg::walk(from, spot)),
                Kind::Hop(hop) => Some(Leg::walk(hop.end(), spot)),
                Kind::Air(from, _) => Some(Leg::flight(from, point)),
                Kind::Goal(..) | Kind::GoalAloft(..) => None,
            });
            index = stop.origin;
        }
        legs.reverse();
    }
}

/// Turns what the two searches see into stops.
struct Survey<'a> {
    log: &'a mut Log,
    mesh: &'a NavMesh,
    network: Option<&'a Network>,
    volume: Option<&'a NavVolume>,
    traveller: Traveller<'a>,
    /// See [`Request::shut`].
    shut: Option<(Vec3, f32)>,
}

impl Watcher for Survey<'_> {
    #[inline(always)]
    fn guides(&self) -> &Guides {
        &self.log.guides
    }

    #[inline(always)]
    fn horizon(&self) -> f32 {
        self.log.open.least().lesser(self.log.air_priority)
    }

    #[inline]
    fn look_in(&mut self, polygon: Address, view: View) {
        let first = self.log.ends.goals.partition_point(|(_, goal)| goal.polygon < polygon);
        for place in first..self.log.ends.goals.len() {
            let (number, goal) = self.log.ends.goals[place];
            if goal.polygon != polygon {
                break;
            } else if let Some(cost) = view.cost_at(self.mesh.well_inside(goal)) {
                self.log.offer((Address::NONE, number), cost, view.origin, goal.point.xz(), || {
                    Kind::Goal(number, goal)
                });
            }
        }
        if let Some(network) = self.network {
            for (number, hop) in (0..).zip(network.hops_from(polygon)) {
                let is_open = |_: &f32| {
                    network.allows(&hop, &self.traveller)
                        && self.shut.is_none_or(|(middle, radius)| middle.distance(hop.course.from) > radius)
                };
                if let Some(cost) = view.cost_at(hop.inside).filter(is_open) {
                    self.log.offer(
                        (polygon, number),
                        cost + hop.cost_for(&self.traveller),
                        view.origin,
                        hop.course.to.xz(),
                        || Kind::Hop(hop),
                    );
                }
            }
        }
        if self.volume.is_some() {
            self.offer_takeoffs(polygon, view);
        }
    }
}

impl Survey<'_> {
    /// A flight starts where walking ends or gets dearer, or under a goal in the air. Sliding finds the best place near that.
    fn offer_takeoffs(&mut self, polygon: Address, view: View) {
        const MOST_POINTS: i32 = 16;
        let (mesh, sides) = (self.mesh, self.mesh.sides(polygon));
        let middle = sides.iter().map(|side| side.at).sum::<Vec2>() / sides.len() as f32;
        let offer = |log: &mut Log, number: u32, at: Vec2| {
            let at = at + (middle - at).clamp_length_max(mesh.body.cell / 4.0);
            if let Some(cost) = view.cost_at(at) {
                log.offer((polygon, TAKEOFFS + number), cost, view.origin, at, || {
                    let pad = Spot { polygon, point: mesh.lift(polygon, at) };
                    Kind::Air(pad.point, Some(pad))
                });
            }
        };
        for (index, (side, end)) in (1..).zip(edges(sides)) {
            if side.beyond.is_none() || mesh.mark_of(side.beyond) != mesh.mark_of(polygon) {
                let count = ceil(side.at.distance(end.at) / (1.5 * mesh.body.height)).clamp(1, MOST_POINTS);
                for point in 0..count {
                    offer(
                        self.log,
                        (index * MOST_POINTS + point) as u32,
                        side.at + (end.at - side.at) * ((point as f32 + 0.5) / count as f32),
                    );
                }
            }
        }
        for place in 0..self.log.ends.goals_aloft.len().min(MOST_POINTS as usize) {
            let under = self.log.ends.goals_aloft[place].1.xz();
            if nearest_in(sides, under) == under {
                offer(self.log, place as u32, under);
            }
        }
    }

    /// Notes the goals in a cell of the air, and a landing on each polygon just under it.
    fn look_from_air(&mut self, vista: &Vista, volume: &NavVolume, request: &Request) {
        let (mesh, bounds, voxel) = (self.mesh, vista.bounds, volume.body.voxel);
        let cost_at = |point: Vec3| vista.cost + vista.price * vista.eye.distance(point);
        for place in 0..self.log.ends.goals_aloft.len() {
            let (number, goal) = self.log.ends.goals_aloft[place];
            if bounds.grown(Vec3::splat(voxel / 16.0)).contains(goal) {
                self.log.offer((Address::NONE, number), cost_at(goal), vista.origin, goal.xz(), || {
                    Kind::GoalAloft(number, goal)
                });
            }
        }
        let under = Bounds::new(bounds.low() - Vec3::Y * (volume.takeoff_reach() - voxel), bounds.high());
        mesh.visit_polygons(&under, |polygon| {
            let sides = mesh.sides(polygon);
            let within = nearest_in(sides, vista.eye.xz()).max(bounds.low().xz()).min(bounds.high().xz());
            let point = mesh.lift(polygon, nearest_in(sides, within));
            if under.grown(Vec3::splat(voxel / 2.0)).contains(point)
                && mesh.is_usable(polygon, &request.filter)
            {
                self.log.offer((polygon, LANDING), cost_at(point), vista.origin, point.xz(), || {
                    Kind::Ground(Spot { polygon, point })
                });
            }
        });
    }
}
