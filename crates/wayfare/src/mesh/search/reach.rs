//! All the ground that can be reached within a cost.

use super::cones::{Aim, Cone};
use super::goals::distance_to;
use super::portals::{Spacing, Terms};
use super::{GroundSearch, most_nodes};
use crate::area::Filter;
use crate::handle::{Address, PolygonId};
use crate::mesh::{NavMesh, Side, Spot};
use crate::search::Reached;

/// A polygon that can be reached, at least in part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Which one.
    pub polygon: PolygonId,
    /// What it costs to get to its cheapest point, seen from above.
    pub cost: f32,
}

/// Notes the least cost of each polygon, in metres at a price of 1.
struct Tally<'a> {
    mesh: &'a NavMesh,
    price: f32,
    limit: f32,
    places: &'a mut Reached,
    found: &'a mut Vec<Reach>,
}

impl Tally<'_> {
    fn note(&mut self, cost: f32, polygon: Address) {
        let number = self.mesh.polygon_number(polygon) as u32;
        match self.places.get(number).map(|place| &mut self.found[place as usize]) {
            Some(known) if cost < known.cost => known.cost = cost,
            Some(_) => {}
            None => {
                self.places.set(number, self.found.len() as u32);
                self.found.push(Reach { polygon: self.mesh.id_of(polygon), cost });
            }
        }
    }
}

impl Aim for Tally<'_> {
    fn rate_cone(&mut self, _: &NavMesh, distance: f32, cone: &Cone) -> Option<f32> {
        let cost = (distance + distance_to(cone)) * self.price;
        (cost <= self.limit).then(|| self.note(cost, cone.side.beyond)).map(|()| distance)
    }

    fn rate_turn(&mut self, distance: f32, _: Address, _: &Side) -> Option<f32> {
        (distance * self.price <= self.limit).then_some(distance)
    }

    fn touch(&mut self, distance: f32, polygon: Address) {
        self.note(distance * self.price, polygon);
    }
}

impl GroundSearch {
    /// Adds to `found`, cheapest first, what costs at most `max_cost` from `start` at this speed.
    pub(crate) fn reach(
        &mut self,
        mesh: &NavMesh,
        start: Spot,
        filter: &Filter,
        speed: f32,
        max_cost: f32,
        found: &mut Vec<Reach>,
    ) {
        self.prices.set(mesh.marks(), filter);
        self.places.reset(mesh.number_count);
        let (price, limit) = (self.prices.least, max_cost * speed);
        let mut tally = Tally { mesh, price, limit, places: &mut self.places, found };
        let exact = self.prices.is_flat() && {
            self.cones.begin(mesh, self.prices.gate, start, &mut tally);
            self.cones.advance(mesh, &mut most_nodes(mesh), &mut tally) == super::Outcome::Exhausted
        };
        if !exact {
            self.goals.set(mesh, std::iter::empty());
            let spacing = Spacing { metres: limit / self.prices.most / 32.0, most_gaps: 32 };
            let terms = Terms { mesh, prices: &self.prices, spacing, limit };
            self.portals.begin(mesh, start);
            self.portals.advance(&terms, &mut self.goals, &mut { usize::MAX });
            self.portals.reached().for_each(|entry| tally.note(entry.cost, entry.polygon));
        }
        found.iter_mut().for_each(|reach| reach.cost /= speed);
        found.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.polygon.cmp(&b.polygon)));
    }
}
