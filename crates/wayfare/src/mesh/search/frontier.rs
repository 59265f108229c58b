//! A search of the ground that takes new starts as it goes, for routes that leave the ground and come back.
//!
//! It finds no path. It tells a [`Watcher`] what it reaches and at what cost, in metres at a price of 1: exactly, by
//! cones, if all ground has one price, and otherwise over portals.

use super::cones::{Aim, Cone, Cones, is_between};
use super::goals::distance_to;
use super::portals::{Entry, Portals, Quest, Spacing, Terms};
use super::{effort, most_nodes};
use crate::handle::Address;
use crate::math::{Compare, DVec2, Vec2};
use crate::mesh::{NavMesh, Side, Spot};
use crate::search::Expansion;
use crate::search::{Guides, Prices, Reached, Request};

/// Hears what a [`GroundFrontier`] reaches.
pub(crate) trait Watcher {
    fn guides(&self) -> &Guides;

    /// The search pauses before a node of a higher priority.
    fn horizon(&self) -> f32;

    fn look_in(&mut self, polygon: Address, view: GroundView);
}

/// A point that has been reached, from which some or all of a polygon can be walked to in a straight line.
#[derive(Clone, Copy)]
pub(crate) struct GroundView {
    /// Which start it comes from.
    pub(crate) origin: u32,
    pub(crate) eye: Vec2,
    pub(crate) cost: f32,
    pub(crate) price: f32,
    rays: Option<[DVec2; 2]>,
}

impl GroundView {
    /// What it costs to get to a point well inside the polygon this way, if that is in view.
    #[inline]
    pub(crate) fn cost_at(&self, point: Vec2) -> Option<f32> {
        let is_seen = self.rays.is_none_or(|rays| is_between(self.eye, rays, point));
        is_seen.then(|| self.cost + self.price * self.eye.distance(point))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GroundFrontier {
    pub(crate) prices: Prices,
    /// None while it goes by cones.
    spacing: Option<Spacing>,
    cones: Cones,
    portals: Portals,
    vertices: Vertices,
}

impl GroundFrontier {
    pub(crate) fn set_prices(&mut self, mesh: &NavMesh, request: &Request) {
        self.prices.set_for(mesh.marks(), request);
    }

    /// `metres` is about how long the route will be, or with `is_bounded` the most that it may be. Points can then lie
    /// as close as that calls for, however long a side is. A rough search goes over portals in any case. It must
    /// have its [prices](Self::set_prices).
    pub(crate) fn begin(
        &mut self,
        mesh: &NavMesh,
        request: &Request,
        (metres, is_bounded): (f32, bool),
        is_rough: bool,
    ) {
        const MOST_GAPS: i32 = 64;
        let effort = effort(request);
        let most_gaps = if is_bounded { MOST_GAPS } else { effort.most_gaps };
        // The work grows with the square of the points within reach.
        let share = if is_bounded { effort.spacing.greater(1.0 / 24.0) } else { effort.spacing };
        self.spacing =
            (is_rough || !self.prices.is_flat()).then_some(Spacing { metres: metres * share, most_gaps });
        match self.spacing {
            Some(_) => self.portals.reset(mesh),
            None => self.cones.reset(mesh, self.prices.gate),
        }
        self.vertices.places.reset(mesh.number_count);
        self.vertices.metres.clear();
    }

    /// How greedy a request's searches are.
    pub(crate) fn greed(request: &Request) -> f32 {
        effort(request).greed
    }

    /// Whether its costs are those of taut ways, and not of zigzags.
    pub(crate) fn is_exact(&self) -> bool {
        self.spacing.is_none()
    }

    pub(crate) fn add_start(
        &mut self,
        mesh: &NavMesh,
        start: Spot,
        cost: f32,
        origin: u32,
        watcher: &mut impl Watcher,
    ) {
        match self.spacing {
            Some(_) => self.portals.add_start(start, cost, origin),
            None => {
                let mut lookout = Lookout { watcher, prices: &self.prices, vertices: &mut self.vertices };
                self.cones.add_start(mesh, start, cost / self.prices.least, origin, &mut lookout);
            }
        }
    }

    /// That of its next node, or infinity if it has none. Cones on a sound mesh stay far below their limit.
    pub(crate) fn least_priority(&self, mesh: &NavMesh) -> f32 {
        match self.spacing {
            Some(_) => self.portals.least_priority(),
            None if self.cones.size() > 16 * most_nodes(mesh) => f32::INFINITY,
            None => self.cones.least_priority(),
        }
    }

    /// Goes on up to the watcher's horizon, or until `budget` is spent.
    pub(crate) fn advance(&mut self, mesh: &NavMesh, watcher: &mut impl Watcher, budget: &mut usize) {
        let (limit, allowed) =
            (watcher.guides().limit * (1.0 + watcher.guides().greed), (*budget).min(most_nodes(mesh)));
        let (mut lookout, mut left) =
            (Lookout { watcher, prices: &self.prices, vertices: &mut self.vertices }, allowed);
        match self.spacing {
            Some(spacing) => self.portals.advance(
                &Terms { mesh, prices: &self.prices, spacing, limit },
                &mut lookout,
                &mut left,
            ),
            None => self.cones.advance(mesh, &mut left, &mut lookout),
        };
        *budget -= allowed - left;
    }

    pub(crate) fn next_expansion(&self, mesh: &NavMesh) -> Option<Expansion> {
        if self.spacing.is_some() {
            self.portals.next_expansion(mesh)
        } else {
            self.cones.next_expansion(mesh)
        }
    }
}

/// The least metres at which each vertex has been seen.
#[derive(Clone, Debug, Default)]
struct Vertices {
    places: Reached,
    metres: Vec<f32>,
}

impl Vertices {
    /// Whether another way gets to a vertex in clearly fewer metres.
    #[inline(always)]
    fn beat(&self, vertex: &Side, metres: f32) -> bool {
        self.places
            .get(vertex.vertex)
            .is_some_and(|place| self.metres[place as usize] * 1.0001 + 0.001 < metres)
    }
}

struct Lookout<'a, W> {
    watcher: &'a mut W,
    prices: &'a Prices,
    vertices: &'a mut Vertices,
}

impl<W> Lookout<'_, W> {
    /// Whether a way by one of the side's ends is shorter to all that a cone sees. Without this, every start
    /// would flood all that it can see (Xin and Wang, "Improving Chen and Han's Algorithm on the Discrete
    /// Geodesic Problem", 2009). A filter may cut the ground at a vertex, and then it does not hold.
    #[inline(always)]
    fn is_beaten(&self, distance: f32, cone: &Cone, (first, last): (f32, f32)) -> bool {
        let (from, along) = (cone.side.at - cone.eye, cone.end.at - cone.side.at);
        let (length, to) = (along.length(), |share: f32| distance + (from + along * share).length());
        self.prices.gate.is_open
            && (self.vertices.beat(cone.side, to(last) - last * length)
                || self.vertices.beat(cone.end, to(first) - (1.0 - first) * length))
    }
}

impl<W: Watcher> Aim for Lookout<'_, W> {
    const KEEPS_WAY: bool = false;

    #[inline(always)]
    fn rate_cone(&mut self, _: &NavMesh, distance: f32, cone: &Cone) -> Option<f32> {
        let (guides, price, shares) = (self.watcher.guides(), self.prices.least, cone.shares());
        if self.is_beaten(distance, cone, shares) {
            return None;
        }
        // As far as the side it is on foot, and from there on at the guides' rate.
        let walked = price * distance + (price - guides.rate) * distance_to(cone);
        let (rest, left) = guides.left_by(cone.eye, |point| cone.through(shares, point));
        guides.priority(walked + rest, left)
    }

    #[inline]
    fn rate_turn(&mut self, distance: f32, _: Address, vertex: &Side) -> Option<f32> {
        let is_beaten = self.prices.gate.is_open && self.vertices.beat(vertex, distance);
        self.watcher.guides().rate(self.prices.least * distance, vertex.at).filter(|_| !is_beaten)
    }

    #[inline(always)]
    fn see(&mut self, distance: f32, offset: Vec2, vertex: &Side) {
        let (Vertices { places, metres }, seen) = (&mut *self.vertices, distance + offset.length());
        match places.get(vertex.vertex) {
            Some(place) => metres[place as usize] = metres[place as usize].lesser(seen),
            None => {
                places.set(vertex.vertex, metres.len() as u32);
                metres.push(seen);
            }
        }
    }

    #[inline(always)]
    fn look_in(&mut self, polygon: Address, origin: u32, distance: f32, eye: Vec2, rays: Option<[DVec2; 2]>) {
        let price = self.prices.least;
        self.watcher.look_in(polygon, GroundView { origin, eye, cost: price * distance, price, rays });
    }

    #[inline(always)]
    fn horizon(&self) -> f32 {
        self.watcher.horizon()
    }
}

impl<W: Watcher> Quest for Lookout<'_, W> {
    fn left(&self, _: &Terms, _: Address, at: Vec2, _: [(&Side, f32); 2]) -> f32 {
        self.watcher.guides().left(at) * (1.0 + self.watcher.guides().greed)
    }

    fn enter(&mut self, entry: &Entry, price: f32) {
        self.watcher.look_in(
            entry.polygon,
            GroundView { origin: entry.origin, eye: entry.at, cost: entry.cost, price, rays: None },
        );
    }

    fn horizon(&self) -> f32 {
        self.watcher.horizon()
    }
}
