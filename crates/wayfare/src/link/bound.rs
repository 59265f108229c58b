//! A lower bound on what is left of a route that may take links.
//!
//! Most links are about as quick as walking, and only lower the least that a metre costs. The few that are far
//! quicker, such as teleporters, would leave nothing of such a bound, so each of those is followed by itself.

use super::index::MOST_SWIFT;
use super::{Hop, Network, Traveller};
use crate::math::{Compare, Vec3Swizzles};
use crate::mesh::{Jumps, Spot};
use crate::search::Guides;

impl Network {
    /// The least that a metre costs, seen from above, on any link but the swift ones.
    pub(crate) fn rate(&self, traveller: &Traveller) -> f32 {
        let (index, filter) = (self.index(), traveller.filter);
        let least_cost = index.areas.iter().map(|&area| filter.cost(area)).fold(f32::INFINITY, f32::lesser);
        let of_jumps =
            self.jumps_for(traveller).map_or(f32::INFINITY, |jumps| filter.cost(jumps.jump.mark.area));
        ((index.pace * traveller.speed).lesser(index.least_weight) * least_cost).lesser(of_jumps)
    }

    fn jumps_for(&self, traveller: &Traveller) -> Option<&Jumps> {
        self.jumps()
            .filter(|jumps| jumps.summary().count > 0 && traveller.filter.passes(jumps.jump.mark.flags))
    }

    /// Adds to guides that lead straight to some goals, and lowers their rate. `price` is the least on the ground.
    ///
    /// Returns the least that a route from `start` costs that takes a link and does not fly.
    pub(crate) fn guide(
        &self,
        guides: &mut Guides,
        traveller: &Traveller,
        price: f32,
        start: Spot,
        goals: &[(u32, Spot)],
        flies: bool,
    ) -> f32 {
        let (index, jumps) = (self.index(), self.jumps_for(traveller));
        guides.rate = guides.rate.lesser(self.rate(traveller));
        if guides.points.is_empty() {
            return 0.0;
        }
        // If these are all the links that there are, the ways between them are walks, which landmarks bound better.
        let are_all = index.all().len() <= MOST_SWIFT && jumps.is_none() && !flies;
        let between = |from: Spot, to: Spot| match are_all {
            true => price * self.mesh.least_metres(from, to),
            false => guides.rate * from.point.xz().distance(to.point.xz()),
        };
        let to_goal = |from: Spot| match are_all {
            true => goals.iter().map(|&(_, goal)| between(from, goal)).fold(f32::INFINITY, f32::lesser),
            false => guides.left(from.point.xz()),
        };
        // Dijkstra's algorithm backward over the swift hops, each with the least that is left from its start.
        let mut hops = [None::<(&Hop, f32)>; MOST_SWIFT];
        for (place, hop) in hops.iter_mut().zip(index.swift.iter().filter(|hop| self.allows(hop, traveller)))
        {
            *place = Some((hop, hop.cost_for(traveller) + to_goal(hop.end())));
        }
        let left = |hop: &Option<(&Hop, f32)>| hop.map_or(f32::INFINITY, |(_, left)| left);
        for done in 0..MOST_SWIFT {
            hops[done..].sort_by(|a, b| left(a).total_cmp(&left(b)));
            let Some((next, beyond)) = hops[done] else { break };
            for (hop, left) in hops[done + 1..].iter_mut().flatten() {
                *left = left.lesser(hop.cost_for(traveller) + between(hop.end(), next.start()) + beyond);
            }
        }
        let totals =
            hops.map(|hop| hop.map_or(f32::INFINITY, |(hop, left)| between(start, hop.start()) + left));
        for ((hop, left), total) in
            hops.into_iter().zip(totals).filter_map(|(hop, total)| Some((hop?, total)))
        {
            if left < guides.left(hop.inside) && (total <= guides.limit || are_all) {
                guides.points.push((hop.inside, left));
            }
        }
        if are_all { totals.into_iter().fold(f32::INFINITY, f32::lesser) } else { 0.0 }
    }
}
