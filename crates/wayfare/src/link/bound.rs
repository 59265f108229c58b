//! A lower bound on what is left of a route that may take links.
//!
//! Most links are about as quick as walking, and only lower the least that a metre costs. Those that are
//! quicker, such as teleporters, would leave little of such a bound, so the swiftest are each followed by themselves.

use super::{Network, Traveller};
use crate::math::{Compare, Vec3Swizzles};
use crate::mesh::{Jumps, Spot};
use crate::search::Guides;

/// Landmarks bound the walks between up to so many hops. For more, that takes longer than it saves.
const FEW_HOPS: usize = 12;

/// Where links leave less than this share of a bound, a search is quicker with none.
const FAINT_BOUND: f32 = 0.125;

/// The scratch memory of [`Network::guide`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortcuts(Vec<Shortcut>);

/// A swift hop, with the least that is left from its start so far.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    place: usize,
    end: Spot,
    cost: f32,
    left: f32,
}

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
        (guides, Shortcuts(open)): (&mut Guides, &mut Shortcuts),
        traveller: &Traveller,
        price: f32,
        start: Spot,
        goals: &[(u32, Spot)],
        flies: bool,
    ) -> f32 {
        let (index, rate) = (self.index(), guides.rate.lesser(self.rate(traveller)));
        if rate < FAINT_BOUND * guides.rate {
            guides.points.clear();
        }
        guides.rate = rate;
        if guides.points.is_empty() {
            return 0.0;
        }
        // If these are all the links that there are, the ways between them are walks, which landmarks bound better.
        let are_all = index.all().len() <= FEW_HOPS && self.jumps_for(traveller).is_none() && !flies;
        let between = |from: Spot, to: Spot| match are_all {
            true => price * self.mesh.least_metres(from, to),
            false => rate * from.point.xz().distance(to.point.xz()),
        };
        let to_goal = |from: Spot| match are_all {
            true => goals.iter().map(|&(_, goal)| between(from, goal)).fold(f32::INFINITY, f32::lesser),
            false => guides.left(from.point.xz()),
        };
        open.clear();
        open.extend(index.swift.iter().enumerate().filter_map(|(place, hop)| {
            let (cost, end) = (hop.cost_for(traveller), hop.end());
            ((are_all || cost < between(hop.start(), end)) && self.allows(hop, traveller)).then(|| Shortcut {
                place,
                end,
                cost,
                left: cost + to_goal(end),
            })
        }));
        // Dijkstra's algorithm, backward. A hop that is far from the start counts too, since another may lead there.
        let mut least = if are_all { f32::INFINITY } else { 0.0 };
        while let Some(next) = (0..open.len()).min_by_key(|&next| open[next].left.to_bits())
            && let Shortcut { place, left, .. } = open.swap_remove(next)
            && left <= guides.limit
        {
            let hop = &index.swift[place];
            if left < guides.left(hop.inside) {
                guides.points.push((hop.inside, left));
            } else if !are_all {
                continue;
            }
            if are_all {
                least = least.lesser(between(start, hop.start()) + left);
            }
            for other in &mut *open {
                other.left = other.left.lesser(other.cost + between(other.end, hop.start()) + left);
            }
        }
        least
    }
}
