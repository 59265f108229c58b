//! The default search in the air: A* from cell to cell.
//!
//! A cell is entered at the point of the shared face that best serves the way to the goal, so costs
//! are those of real flights, however large or small the cells are.

use super::{Outcome, Terms};
use crate::handle::Address;
use crate::math::DVec3;
use crate::search::{OpenList, Reached};
use crate::volume::{NavVolume, Spot, VoxelBox};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    open: OpenList,
    nodes: Vec<Node>,
    reached: Reached,
    /// The distance to the goal counts this many times.
    greed: f64,
    last: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// A goal's node has no tile, and the goal's number as its index.
    cell: Address,
    /// Where the cell is entered.
    point: DVec3,
    /// From the start, in voxels at a price of 1.
    cost: f64,
    priority: f32,
    parent: u32,
    closed: bool,
}

impl Cells {
    pub(super) fn begin(&mut self, volume: &NavVolume, start: Spot, greed: f64) {
        self.open.clear();
        self.nodes.clear();
        self.reached.reset(volume.cell_count);
        self.nodes.push(Node {
            cell: start.cell,
            point: start.point,
            cost: 0.0,
            priority: 0.0,
            parent: NONE,
            closed: false,
        });
        self.reached.set(volume.chunks[start.cell.tile as usize].numbers.first + start.cell.index, 0);
        self.open.push(0.0, 0);
        self.greed = greed;
    }

    /// Expands cells until `budget` is spent.
    pub(super) fn advance(&mut self, terms: &Terms, budget: &mut usize) -> Outcome {
        while let Some((priority, index)) = self.open.pop() {
            let Node { cell, closed, .. } = self.nodes[index as usize];
            if cell.is_none() {
                self.last = index;
                return Outcome::Found(cell.index as usize);
            }
            if *budget == 0 {
                self.open.push(priority, index);
                return Outcome::Paused;
            }
            if !closed {
                *budget -= 1;
                self.expand(terms, index);
            }
        }
        Outcome::Exhausted
    }

    fn expand(&mut self, terms: &Terms, index: u32) {
        self.nodes[index as usize].closed = true;
        let node = self.nodes[index as usize];
        let price = f64::from(terms.prices.price(terms.volume.mark_of(node.cell)));
        for &(number, goal) in terms.goals.iter().filter(|(_, goal)| goal.cell == node.cell) {
            let (cell, cost) = (
                Address { index: number as u32, ..Address::NONE },
                node.cost + price * node.point.distance(goal.point),
            );
            self.open.push(cost as f32, self.nodes.len() as u32);
            self.nodes.push(Node { cell, point: goal.point, cost, parent: index, ..node });
        }
        let (slot, cell) = (node.cell.tile as usize, node.cell.index as usize);
        let chunk = &terms.volume.chunks[slot];
        let (space, goal) = (chunk.cell(cell), terms.nearest_goal(node.point).1.point);
        let inner =
            chunk.tile.neighbours.get(cell).iter().map(|&neighbour| Address::new(slot, neighbour.into()));
        let neighbours = inner.chain(chunk.links.outer.get(cell).iter().copied());
        if !terms.prices.is_flat() {
            neighbours
                .clone()
                .for_each(|neighbour| self.offer_goals(terms, (index, space, price), neighbour));
        }
        neighbours.for_each(|neighbour| self.enter(terms, (index, space, price), goal, neighbour));
    }

    /// Offers each goal in a neighbour a way of its own. A cell keeps only the entry that looks best
    /// at the least price, and in a dear cell that may be the one with the longest way left.
    fn offer_goals(&mut self, terms: &Terms, (parent, from, price): (u32, VoxelBox, f64), cell: Address) {
        for &(number, goal) in terms.goals.iter().filter(|(_, goal)| goal.cell == cell) {
            let (before, beyond) =
                (self.nodes[parent as usize], f64::from(terms.prices.price(terms.volume.mark_of(cell))));
            let point = crossing(
                from.intersection(terms.volume.cell(cell)),
                before.point,
                goal.point,
                price / beyond,
            );
            let entry = Node {
                cell,
                point,
                cost: before.cost + price * before.point.distance(point),
                parent,
                ..before
            };
            let (cell, cost) = (
                Address { index: number as u32, ..Address::NONE },
                entry.cost + beyond * point.distance(goal.point),
            );
            let parent = self.nodes.len() as u32;
            self.nodes.extend([entry, Node { cell, point: goal.point, cost, parent, ..entry }]);
            self.open.push(cost as f32, parent + 1);
        }
    }

    #[inline(always)]
    fn enter(
        &mut self,
        terms: &Terms,
        (parent, from, price): (u32, VoxelBox, f64),
        goal: DVec3,
        cell: Address,
    ) {
        let (chunk, gate) = (&terms.volume.chunks[cell.tile as usize], &terms.prices.gate);
        let known = self.reached.get(chunk.numbers.first + cell.index);
        if known.is_some_and(|node| self.nodes[node as usize].closed)
            || !(gate.is_open || gate.passes(terms.volume.mark_of(cell)))
        {
            return;
        }
        let before = &self.nodes[parent as usize];
        let beyond = if terms.prices.is_flat() {
            price
        } else {
            terms.prices.price(terms.volume.mark_of(cell)).into()
        };
        let point =
            crossing(from.intersection(chunk.cell(cell.index as usize)), before.point, goal, price / beyond);
        let (cost, left) = (before.cost + price * before.point.distance(point), terms.least_left(point));
        let priority = (cost + self.greed * left) as f32;
        let node = Node { cell, point, cost, priority, parent, closed: false };
        let index = known.unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(index as usize) {
            _ if cost + left > terms.limit => return,
            Some(old)
                if old.priority <= priority || old.cost + beyond * old.point.distance(point) <= cost =>
            {
                return;
            }
            Some(old) => *old = node,
            None => {
                self.nodes.push(node);
                self.reached.set(chunk.numbers.first + cell.index, index);
            }
        }
        self.open.push(priority, index);
    }

    /// Fills `points` with the way that was found.
    pub(super) fn way(&self, volume: &NavVolume, points: &mut Vec<DVec3>) {
        points.clear();
        points.push(self.nodes[self.last as usize].point);
        let parent = |node: &&Node| self.nodes.get(node.parent as usize);
        for node in std::iter::successors(self.nodes.get(self.last as usize), parent).skip(1) {
            // A way in and out by one face would run along it, and so along whatever is beyond it.
            let middle = (node.point + points[points.len() - 1]) / 2.0;
            let inside = volume.cell(node.cell).nearest(middle);
            points.extend((inside != middle).then_some(inside));
            points.push(node.point);
        }
        points.reverse();
    }

    /// In voxels.
    pub(super) fn next_step(&self) -> Option<[DVec3; 2]> {
        let node = self.nodes.get(self.open.next()?)?;
        Some([self.nodes.get(node.parent as usize).unwrap_or(node).point, node.point])
    }
}

/// About the point of a face through which the way from `from` to `to` is cheapest, where the near
/// side costs `dearer` times as much as the far one. It bends as light does, to leave the dear side sooner.
#[inline(always)]
pub(super) fn crossing(face: VoxelBox, from: DVec3, to: DVec3, dearer: f64) -> DVec3 {
    let (before, after) = (face.nearest(from).distance(from), face.nearest(to).distance(to));
    face.nearest(from + (to - from) * (before / (before + dearer * after + 1e-9)))
}
