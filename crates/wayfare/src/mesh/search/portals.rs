//! The cheapest way where areas differ in cost: A* over points spaced along the polygons' sides.
//!
//! No quick method is exact for this. Its way zigzags from point to point, so it only chooses which
//! areas to cross and roughly where; `refine` makes a path of that.

use super::cones::Outcome;
use super::goals::Goals;
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3Swizzles, ceil, edges};
use crate::mesh::{NavMesh, Side, Spot};
use crate::search::Expansion;
use crate::search::{OpenList, Prices, Reached};

const NONE: u32 = u32::MAX;

/// Crossing a border multiplies the cost by this, so that a way does not touch other ground for nothing.
const TOLL: f32 = 1.000_01;

/// How closely points are spaced.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spacing {
    pub(super) metres: f32,
    /// The most gaps between points on one side.
    pub(super) most_gaps: i32,
}

/// What a search over portals looks for. Costs are metres at a price of 1.
pub(super) trait Quest {
    /// At least what is left from a point, which lies so far from each of two vertices of a polygon.
    fn left(&self, terms: &Terms, polygon: Address, at: Vec2, vertices: [(&Side, f32); 2]) -> f32;

    /// The goals in a polygon, each with its number.
    fn goals_in(&self, _polygon: Address) -> impl Iterator<Item = (u32, Vec2)> {
        std::iter::empty()
    }

    /// A way has entered a polygon of this price.
    fn enter(&mut self, _entry: &Entry, _price: f32) {}

    /// The search pauses before a node of a higher priority.
    fn horizon(&self) -> f32 {
        f32::INFINITY
    }
}

impl Quest for Goals {
    fn left(&self, terms: &Terms, polygon: Address, at: Vec2, vertices: [(&Side, f32); 2]) -> f32 {
        let metres = self.metres_left(&terms.mesh.landmarks, polygon, at, vertices);
        if metres.is_finite() { metres * terms.prices.least * (1.0 + self.greed) } else { 0.0 }
    }

    fn goals_in(&self, polygon: Address) -> impl Iterator<Item = (u32, Vec2)> {
        self.within(polygon).map(|(place, goal)| (place, goal.spot.point.xz()))
    }
}

/// What a search over portals works with.
pub(super) struct Terms<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) prices: &'a Prices,

    pub(super) spacing: Spacing,
    /// Ways that cost more metres at a price of 1 are dropped.
    pub(super) limit: f32,
}

/// A point where a way enters a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) polygon: Address,
    pub(super) side: u16,
    pub(super) at: Vec2,
    pub(super) cost: f32,
    /// Which start it comes from.
    pub(super) origin: u32,
    /// At least what is left to the goal.
    left: f32,
    parent: u32,
    /// Which goal it is, if it is one.
    goal: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Portals {
    open: OpenList,
    nodes: Vec<Entry>,
    /// For each side that has been crossed, the first of its points' nodes.
    sides: Reached,
    last: u32,
}

impl Portals {
    pub(super) fn begin(&mut self, mesh: &NavMesh, start: Spot) {
        self.reset(mesh);
        self.add_start(start, 0.0, 0);
    }

    pub(super) fn reset(&mut self, mesh: &NavMesh) {
        self.open.clear();
        self.nodes.clear();
        self.sides.reset(mesh.number_count);
    }

    /// Goes on from a spot that has been reached at a cost.
    pub(super) fn add_start(&mut self, start: Spot, cost: f32, origin: u32) {
        self.open.push(cost, self.nodes.len() as u32);
        self.nodes.push(Entry {
            polygon: start.polygon,
            side: u16::MAX,
            at: start.point.xz(),
            cost,
            origin,
            left: 0.0,
            parent: NONE,
            goal: NONE,
        });
    }

    pub(super) fn least_priority(&self) -> f32 {
        self.open.least()
    }

    pub(super) fn advance(&mut self, terms: &Terms, quest: &mut impl Quest, budget: &mut usize) -> Outcome {
        while let Some((priority, index)) = self.open.pop() {
            let node = self.nodes[index as usize];
            if node.goal != NONE {
                self.last = index;
                return Outcome::Found(node.goal);
            }
            if priority > node.cost + node.left {
                continue;
            }
            if *budget == 0 || priority > quest.horizon() {
                self.open.push(priority, index);
                return Outcome::Paused(priority);
            }
            *budget -= 1;
            self.expand(terms, quest, index, node);
        }
        Outcome::Exhausted
    }

    fn expand(&mut self, terms: &Terms, quest: &mut impl Quest, index: u32, node: Entry) {
        let Terms { mesh, prices, spacing, limit } = terms;
        let price = prices.price(mesh.mark_of(node.polygon));
        quest.enter(&node, price);
        for (goal, at) in quest.goals_in(node.polygon) {
            let cost = node.cost + price * node.at.distance(at);
            if cost <= *limit {
                self.open.push(cost, self.nodes.len() as u32);
                self.nodes.push(Entry { at, cost, left: 0.0, parent: index, goal, ..node });
            }
        }
        let first_side = mesh.first_side_number(node.polygon);
        for (place, (side, end)) in edges(mesh.sides(node.polygon)).enumerate() {
            // Going back is of use only after running along the border on its cheaper side.
            if !prices.gate.admits(mesh, side)
                || (place == usize::from(node.side) && prices.price(mesh.mark_of(side.beyond)) <= price)
            {
                continue;
            }
            let toll = if prices.price(mesh.mark_of(side.beyond)) == price { 1.0 } else { TOLL };
            let length = side.at.distance(end.at);
            let gaps = spacing.gaps(length);
            let first = self.sides.get(first_side + place as u32).unwrap_or_else(|| {
                self.sides.set(first_side + place as u32, self.nodes.len() as u32);
                self.add_points(terms, quest, node.polygon, [side, end], length, gaps)
            });
            for (number, next) in (first..).zip(&mut self.nodes[first as usize..][..=gaps as usize]) {
                let cost = (node.cost + price * node.at.distance(next.at)) * toll;
                if cost < next.cost && cost + next.left <= *limit {
                    (next.cost, next.parent, next.origin) = (cost, index, node.origin);
                    self.open.push(cost + next.left, number);
                }
            }
        }
    }

    fn add_points(
        &mut self,
        terms: &Terms,
        quest: &impl Quest,
        polygon: Address,
        [side, end]: [&Side; 2],
        length: f32,
        gaps: i32,
    ) -> u32 {
        let first = self.nodes.len() as u32;
        self.nodes.extend((0..=gaps).map(|step| {
            let share = if gaps == 0 { 0.5 } else { step as f32 / gaps as f32 };
            let at = if step == gaps && gaps > 0 { end.at } else { side.at + (end.at - side.at) * share };
            let left =
                quest.left(terms, polygon, at, [(side, share * length), (end, (1.0 - share) * length)]);
            Entry {
                polygon: side.beyond,
                side: side.twin,
                at,
                cost: f32::INFINITY,
                origin: 0,
                left,
                parent: NONE,
                goal: NONE,
            }
        }));
        first
    }

    /// Where the way that was found enters each polygon, from the goal's backward to the start's.
    pub(super) fn way_back(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.nodes.get(self.last as usize), |node| self.nodes.get(node.parent as usize))
            .skip(1)
    }

    /// Every point that has been reached.
    pub(super) fn reached(&self) -> impl Iterator<Item = &Entry> {
        self.nodes.iter().filter(|node| node.cost.is_finite())
    }

    pub(super) fn next_expansion(&self, mesh: &NavMesh) -> Option<Expansion> {
        let node = self.nodes.get(self.open.next()?)?;
        let parent = self.nodes.get(node.parent as usize).unwrap_or(node);
        Some(Expansion {
            step: [parent, node].map(|node| mesh.lift(node.polygon, node.at)),
            polygon: Some(node.polygon),
        })
    }
}

impl Spacing {
    /// A side much shorter than the spacing has no gap: it has one point, in its middle.
    #[inline(always)]
    fn gaps(&self, length: f32) -> i32 {
        ceil((length / self.metres - 0.125).lesser(self.most_gaps as f32)).max(0)
    }
}
