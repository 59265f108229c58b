//! The classic searches over the octree's nodes.
//!
//! - A*: Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths".
//! - Theta*: Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids".
//! - Lazy Theta*: Nash, Koenig and Tovey, "Lazy Theta*: Any-Angle Path Planning and Path Length Analysis in 3D".
//!
//! A node stands for its centre, except that the start and the goals stand for themselves. The way
//! to a closed node is clear, and never changes.

use rustc_hash::FxHashMap;

use super::nodes::OpenNode;
use super::tuned_costs::{Charge, TunedCosts};
use super::{Outcome, Terms};
use crate::math::{DVec3, IVec3};
use crate::search::{OpenList, Search, SearchTuning};
use crate::volume::space::voxel_at;

const NONE: u32 = u32::MAX;

/// A line of sight wins over a step that seems cheaper by this factor, so that rounding adds no corners.
const ROUNDING: f64 = 1.0 + 1e-9;

#[derive(Clone, Debug, Default)]
pub(super) struct Classic {
    search: Search,
    heuristic_scale: f64,
    costs: TunedCosts,
    open: OpenList,
    visits: Vec<Visit>,
    /// Each node's visit, by its least corner. It is never iterated, so its order cannot show.
    reached: FxHashMap<IVec3, u32>,
    /// Those of the node that is being expanded.
    neighbours: Vec<OpenNode>,
    last: u32,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    node: OpenNode,
    point: DVec3,
    way: Way,
    state: State,
}

/// How a point is reached.
#[derive(Clone, Copy, Debug)]
struct Way {
    parent: u32,
    /// From the start.
    charge: Charge,
    /// A corner between the parent and the point.
    bend: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Open,
    /// Open, and only assumed to see its parent.
    Assumed,
    Closed,
    /// The end of a way to the goal with this place in the request.
    Goal(u32),
}

impl Classic {
    pub(super) fn begin(&mut self, terms: &Terms, start: DVec3, search: Search, tuning: SearchTuning) {
        (self.search, self.heuristic_scale) = (search, tuning.heuristic_scale.into());
        self.costs = TunedCosts::new(terms.volume, tuning);
        self.open.clear();
        self.visits.clear();
        self.reached.clear();
        let Some((space, mark)) = terms.volume.node_at(voxel_at(start)) else { return };
        let (node, way) =
            (OpenNode { space, mark }, Way { parent: NONE, charge: Charge::default(), bend: None });
        self.visits.push(Visit { node, point: start, way, state: State::Open });
        self.reached.insert(space.min, 0);
        self.open.push(0.0, 0);
        for (number, goal) in goals_in(terms, node) {
            let charge = self.costs.within(terms, node, start.distance(goal), false);
            self.offer_goal(terms, number, (node, goal), Way { parent: 0, charge, bend: None });
        }
    }

    /// Expands nodes until `budget` is spent.
    pub(super) fn advance(&mut self, terms: &Terms, budget: &mut usize) -> Outcome {
        while let Some((priority, index)) = self.open.pop() {
            match self.visits[index as usize].state {
                State::Closed => {}
                State::Goal(number) => {
                    self.last = index;
                    return Outcome::Found(number as usize);
                }
                _ if *budget == 0 => {
                    self.open.push(priority, index);
                    return Outcome::Paused;
                }
                _ => {
                    *budget -= 1;
                    self.expand(terms, index);
                }
            }
        }
        Outcome::Exhausted
    }

    fn expand(&mut self, terms: &Terms, index: u32) {
        let (visit, gate) = (self.visits[index as usize], terms.prices.gate);
        self.neighbours.clear();
        terms.volume.visit_neighbours(visit.node.space, &mut |node| {
            if gate.is_open || gate.passes(node.mark) {
                self.neighbours.push(node);
            }
        });
        if visit.state == State::Assumed {
            self.visits[index as usize].way = self.verified_way(terms, &visit);
        }
        self.visits[index as usize].state = State::Closed;
        for place in 0..self.neighbours.len() {
            let node = self.neighbours[place];
            // A goal is not reached by way of its node's centre, which in open space may be far off.
            for (number, goal) in goals_in(terms, node) {
                let (stepped, _) = self.way_by_step(terms, index, (node, goal));
                let way = self.way_by_sight(terms, index, goal, stepped);
                self.offer_goal(terms, number, (node, goal), way);
            }
            self.enter(terms, index, node);
        }
    }

    /// Offers a node the way through its neighbour `from`.
    fn enter(&mut self, terms: &Terms, from: u32, node: OpenNode) {
        let known = self.reached.get(&node.space.min).copied();
        let old = known.map(|index| &self.visits[index as usize]);
        if old.is_some_and(|old| old.state == State::Closed) {
            return;
        }
        let (point, tuned_to_beat) = (node.center(), old.map_or(f64::INFINITY, |old| old.way.charge.tuned));
        if self.least_toll(terms, from, point) >= tuned_to_beat {
            return;
        }
        let (stepped, length) = self.way_by_step(terms, from, (node, point));
        let (way, state) = match self.parent_of(from) {
            Some(_) if self.search == Search::LazyTheta => {
                (self.assumed_way(from, point, stepped, length), State::Assumed)
            }
            _ => (self.way_by_sight(terms, from, point, stepped), State::Open),
        };
        // The path may cross a node without going to its centre, and save up to a diagonal.
        let slack = node.diagonal() * f64::from(terms.prices.price(node.mark));
        let left = terms.least_left(point);
        if way.charge.tuned >= tuned_to_beat || way.charge.cost + left > terms.limit + slack {
            return;
        }
        let (visit, index) = (Visit { node, point, way, state }, known.unwrap_or(self.visits.len() as u32));
        match self.visits.get_mut(index as usize) {
            Some(old) => *old = visit,
            None => {
                self.visits.push(visit);
                self.reached.insert(node.space.min, index);
            }
        }
        self.open.push((way.charge.tuned + self.heuristic_scale * left) as f32, index);
    }

    fn offer_goal(&mut self, terms: &Terms, number: u32, (node, point): (OpenNode, DVec3), way: Way) {
        if way.charge.cost <= terms.limit {
            self.open.push(way.charge.tuned as f32, self.visits.len() as u32);
            self.visits.push(Visit { node, point, way, state: State::Goal(number) });
        }
    }

    fn parent_of(&self, index: u32) -> Option<&Visit> {
        self.visits.get(self.visits[index as usize].way.parent as usize)
    }

    /// No way to a point through `from` or its parent has a lower tuned cost. It saves most lines of sight.
    fn least_toll(&self, terms: &Terms, from: u32, point: DVec3) -> f64 {
        let parent = self.parent_of(from).filter(|_| self.search != Search::AStar);
        let origin = parent.unwrap_or(&self.visits[from as usize]);
        let price = if self.costs.are_untuned() { f64::from(terms.prices.least) } else { 0.0 };
        origin.way.charge.tuned + price * origin.point.distance(point)
    }

    /// The way through the neighbour `from`, and the length of its last step.
    fn way_by_step(&self, terms: &Terms, from: u32, to: (OpenNode, DVec3)) -> (Way, f64) {
        let before = &self.visits[from as usize];
        let step = self.costs.step(terms, (before.node, before.point), to);
        (Way { parent: from, charge: before.way.charge + step.charge, bend: step.bend }, step.length)
    }

    /// Theta*'s way straight from the parent of `from`, if that is clear and no dearer than `stepped`.
    fn way_by_sight(&self, terms: &Terms, from: u32, point: DVec3, stepped: Way) -> Way {
        if self.search == Search::AStar {
            return stepped;
        }
        let straight = self.straight_way(terms, self.visits[from as usize].way.parent, point);
        straight.filter(|way| way.charge.tuned <= stepped.charge.tuned * ROUNDING).unwrap_or(stepped)
    }

    fn straight_way(&self, terms: &Terms, parent: u32, point: DVec3) -> Option<Way> {
        let before = self.visits.get(parent as usize)?;
        let charge = before.way.charge + self.costs.line(terms, before.point, point)?;
        Some(Way { parent, charge, bend: None })
    }

    /// Lazy Theta*'s guess: the line from the parent of `from` is clear, and each voxel of it costs
    /// what one of the way through `from` does.
    fn assumed_way(&self, from: u32, point: DVec3, stepped: Way, step_length: f64) -> Way {
        let Visit { point: corner, way: Way { parent, bend, .. }, .. } = self.visits[from as usize];
        let Visit { point: origin, way: Way { charge: paid, .. }, .. } = self.visits[parent as usize];
        let bend = bend.unwrap_or(corner);
        let share = origin.distance(point) / (origin.distance(bend) + bend.distance(corner) + step_length);
        let line = Charge {
            cost: (stepped.charge.cost - paid.cost) * share,
            tuned: (stepped.charge.tuned - paid.tuned) * share,
        };
        Way { parent, charge: paid + line, bend: None }
    }

    /// Looks along the assumed line. If the guess was wrong, a step from a closed neighbour may be better.
    fn verified_way(&self, terms: &Terms, visit: &Visit) -> Way {
        let straight = self.straight_way(terms, visit.way.parent, visit.point);
        if let Some(way) = straight.filter(|way| way.charge.tuned <= visit.way.charge.tuned * ROUNDING) {
            return way;
        }
        let known = self.neighbours.iter().filter_map(|node| self.reached.get(&node.space.min).copied());
        let closed = known.filter(|&index| self.visits[index as usize].state == State::Closed);
        let stepped = closed.map(|from| self.way_by_step(terms, from, (visit.node, visit.point)).0);
        let cheapest =
            straight.into_iter().chain(stepped).min_by(|a, b| a.charge.tuned.total_cmp(&b.charge.tuned));
        cheapest.expect("a node is opened by a closed neighbour")
    }

    /// Fills `points` with the way that was found.
    pub(super) fn way(&self, points: &mut Vec<DVec3>) {
        points.clear();
        let parent = |visit: &&Visit| self.visits.get(visit.way.parent as usize);
        for visit in std::iter::successors(self.visits.get(self.last as usize), parent) {
            points.push(visit.point);
            points.extend(visit.way.bend);
        }
        points.reverse();
    }

    /// In voxels.
    pub(super) fn next_step(&self) -> Option<[DVec3; 2]> {
        let visit = self.visits.get(self.open.next()?)?;
        Some([self.visits.get(visit.way.parent as usize).unwrap_or(visit).point, visit.point])
    }
}

/// The goals that lie in a node, each with its place in the request.
fn goals_in(terms: &Terms, node: OpenNode) -> impl Iterator<Item = (u32, DVec3)> {
    let goals = terms.goals.iter().map(|&(number, goal)| (number as u32, goal.point));
    goals.filter(move |&(_, point)| node.space.contains(voxel_at(point)))
}
