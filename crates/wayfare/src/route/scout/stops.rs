//! The stops that the scout has reached, and the way back through them.

use rustc_hash::FxHashMap;

use super::Ends;
use crate::handle::Address;
use crate::link::Hop;
use crate::math::{Vec2, Vec3, Vec3Swizzles};
use crate::mesh::{NavMesh, Spot};
use crate::route::legs::PlannedLeg;
use crate::search::{Guides, OpenList, Reached};

/// What has been reached.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub(super) ends: Ends,
    pub(super) guides: Guides,
    pub(super) open: OpenList,
    pub(super) stops: Vec<Stop>,
    /// The cheapest stop so far at each place, which is a polygon and a number within it.
    best: FxHashMap<(Address, u32), u32>,
    /// For each polygon, the way into it that is cheapest so far.
    polygons: Reached,
    entries: Vec<(Vec2, f32)>,
    /// The priority of the air's best node.
    pub(super) air_priority: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) kind: Kind,
    pub(super) cost: f32,
    /// The stop that its way comes from. A start's is its own.
    pub(super) origin: u32,
    pub(super) is_open: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// On the ground: the start, or a landing.
    Ground(Spot),
    Hop(Hop),
    /// In the air: the start, or a take-off from a spot.
    Air(Vec3, Option<Spot>),
    Goal(u32, Spot),
    GoalAloft(u32, Vec3),
}

impl Log {
    /// Forgets all but its ends and its guides, and opens a stop at each start.
    pub(super) fn begin(&mut self, mesh: &NavMesh) {
        self.open.clear();
        self.stops.clear();
        self.best.clear();
        self.polygons.reset(mesh.number_count);
        self.entries.clear();
        let starts =
            [self.ends.start.map(Kind::Ground), self.ends.start_aloft.map(|point| Kind::Air(point, None))];
        for kind in starts.into_iter().flatten() {
            let origin = self.stops.len() as u32;
            self.open.push(0.0, origin);
            self.stops.push(Stop { kind, cost: 0.0, origin, is_open: true });
        }
    }

    /// Whether a way to a place is known that one of this cost would not better.
    #[inline]
    pub(super) fn is_known(&self, place: (Address, u32), cost: f32) -> bool {
        // One that has been gone on from is taken up again only for a gain that the search's greed does not cover.
        let margin = |stop: &Stop| if stop.is_open { 1.0 } else { 1.0001 + self.guides.greed };
        let known = self.best.get(&place).map(|&known| &self.stops[known as usize]);
        known.is_some_and(|stop| stop.cost <= cost * margin(stop))
    }

    /// Notes a way to a place, if it is the best so far and `kind` gives one. `at` is where that way then is.
    #[inline]
    pub(super) fn offer(
        &mut self,
        place: (Address, u32),
        cost: f32,
        origin: u32,
        at: Vec2,
        kind: impl FnOnce() -> Option<Kind>,
    ) {
        if !self.is_known(place, cost)
            && let Some(priority) = self.guides.rate(cost, at)
            && let Some(kind) = kind()
        {
            if let Some(known) = self.best.insert(place, self.stops.len() as u32) {
                self.stops[known as usize].is_open = false;
            }
            self.open.push(priority, self.stops.len() as u32);
            self.stops.push(Stop { kind, cost, origin, is_open: true });
        }
    }

    /// Whether a spot is got to as cheaply on foot from an earlier start in its polygon. If not, it is noted as one.
    pub(super) fn is_beaten(&mut self, mesh: &NavMesh, spot: Spot, cost: f32, price: f32) -> bool {
        let (number, at) = (mesh.polygon_number(spot.polygon) as u32, spot.point.xz());
        let known = self.polygons.get(number).map(|place| self.entries[place as usize]);
        let is_beaten = known.is_some_and(|(eye, before)| before + price * eye.distance(at) <= cost);
        if !is_beaten {
            self.polygons.set(number, self.entries.len() as u32);
            self.entries.push((at, cost));
        }
        is_beaten
    }

    pub(super) fn write_legs(&self, last: u32, legs: &mut Vec<PlannedLeg>) {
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
            legs.extend(if let Kind::Hop(hop) = stop.kind { Some(PlannedLeg::Link(hop)) } else { None });
            legs.extend(match self.stops[stop.origin as usize].kind {
                Kind::Ground(from) => Some(PlannedLeg::walk(from, spot)),
                Kind::Hop(hop) => Some(PlannedLeg::walk(hop.end(), spot)),
                Kind::Air(from, _) => Some(PlannedLeg::flight(from, point)),
                Kind::Goal(..) | Kind::GoalAloft(..) => None,
            });
            index = stop.origin;
        }
        legs.reverse();
    }
}
