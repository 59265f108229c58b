//! The default search in the air: A* from cell to cell, whose path is then pulled tight.
//!
//! A cell is entered at the point of the shared face that best serves the way to the goal, so costs
//! are lengths of real flights, however large or small the cells are.

use super::nearest::Misplaced;
use super::{NavVolume, Spot, VoxelBox};
use crate::area::Mark;
use crate::handle::Address;
use crate::math::DVec3;
use crate::path::{Mode, Part, Path, Status};
use crate::search::{OpenList, Reached, Request, Search};

const NONE: u32 = u32::MAX;

/// The distance to the goal counts this many times in a fast search. Ways through cells zigzag by
/// about as much, and without it the search would try every other way before it accepted one.
const GREED: f64 = 1.15;

/// A way through cells may be this many times as long as it is once it is pulled tight.
const ZIGZAG: f64 = 2.0;

/// The state and scratch memory of a search in the air.
#[derive(Clone, Debug, Default)]
pub(crate) struct AirSearch {
    open: OpenList,
    nodes: Vec<Node>,
    reached: Reached,
    /// Those that can be reached, each with its place in the request.
    goals: Vec<(usize, Spot)>,
    /// What a path to them is: partial if they stand in for the real ones.
    success: Status,
    greed: f64,
    /// Ways of more voxels are dropped.
    limit: f64,
    points: Vec<DVec3>,
    spare: Vec<DVec3>,
    /// The path, or why there is none.
    pub(crate) best: Path,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Address,
    /// Where the cell is entered.
    point: DVec3,
    /// Voxels from the start.
    distance: f64,
    priority: f32,
    parent: u32,
    closed: bool,
}

impl AirSearch {
    pub(crate) fn begin(&mut self, volume: &NavVolume, request: &Request) {
        self.open.clear();
        self.nodes.clear();
        let start = match volume.nearest_spot(request.from) {
            Ok(start) => start,
            Err(Misplaced::Outside) => return self.best.reset(Status::StartOutside),
            Err(Misplaced::Blocked) => return self.best.reset(Status::StartBlocked),
        };
        self.choose_goals(volume, request, start);
        if self.goals.is_empty() {
            return;
        }
        self.best.reset(Status::TooCostly);
        self.greed = if request.search == Search::Fast { GREED } else { 1.0 };
        let affordable =
            f64::from(request.priced_metres(request.fly_speed) / request.fly_weight / volume.body.voxel);
        self.limit = ZIGZAG * affordable;
        let (number, goal) = self.nearest_goal(start.point);
        if start.point.distance(goal.point) > affordable {
            return;
        }
        if volume.sees(start.point, goal.point) {
            self.points.clear();
            self.points.extend([start.point, goal.point]);
            return self.write_path(volume, request, number);
        }
        self.reached.reset(volume.cell_count);
        self.nodes.push(Node {
            cell: start.cell,
            point: start.point,
            distance: 0.0,
            priority: 0.0,
            parent: NONE,
            closed: false,
        });
        self.reached.set(volume.chunks[start.cell.tile as usize].first_cell + start.cell.index, 0);
        self.open.push(0.0, 0);
    }

    /// Keeps the goals that can be reached. If there are none, `best` says why.
    fn choose_goals(&mut self, volume: &NavVolume, request: &Request, start: Spot) {
        self.goals.clear();
        self.best.reset(Status::GoalOutside);
        for (number, &goal) in request.goals.iter().enumerate() {
            match volume.nearest_spot(goal) {
                Ok(goal) if volume.component(goal.cell) == volume.component(start.cell) => {
                    self.goals.push((number, goal))
                }
                Ok(_) => self.best.status = Status::Unreachable,
                Err(Misplaced::Blocked) if self.best.status == Status::GoalOutside => {
                    self.best.status = Status::GoalBlocked
                }
                Err(_) => {}
            }
        }
        self.success = if self.goals.is_empty() { Status::Partial } else { Status::Complete };
        if self.goals.is_empty() && request.partial {
            let stand_ins =
                request.goals.iter().map(|&goal| volume.nearest_reachable(goal, start)).enumerate();
            let gap = |(number, spot): &(usize, Spot)| {
                spot.point.distance_squared(volume.to_voxels(request.goals[*number]))
            };
            self.goals.extend(stand_ins.min_by(|a, b| gap(a).total_cmp(&gap(b))));
        }
    }

    #[inline(always)]
    fn nearest_goal(&self, point: DVec3) -> (usize, Spot) {
        let nearer = |best: (usize, Spot), goal: &(usize, Spot)| {
            if goal.1.point.distance_squared(point) < best.1.point.distance_squared(point) {
                *goal
            } else {
                best
            }
        };
        self.goals[1..].iter().fold(self.goals[0], nearer)
    }

    /// Searches on until `budget` is spent. Returns whether [`best`](Self::best) is the answer.
    pub(crate) fn advance(&mut self, volume: &NavVolume, request: &Request, budget: &mut usize) -> bool {
        while let Some((priority, index)) = self.open.pop() {
            let node = self.nodes[index as usize];
            if node.cell.is_none() {
                self.open.clear();
                let nodes = std::iter::successors(Some(&node), |node| self.nodes.get(node.parent as usize));
                self.points.clear();
                self.points.extend(nodes.map(|node| node.point));
                self.points.reverse();
                volume.tighten(&mut self.points, &mut self.spare);
                self.write_path(volume, request, node.cell.index as usize);
            } else if *budget == 0 {
                self.open.push(priority, index);
                return false;
            } else if !node.closed {
                *budget -= 1;
                self.expand(volume, index);
            }
        }
        true
    }

    fn expand(&mut self, volume: &NavVolume, index: u32) {
        self.nodes[index as usize].closed = true;
        let node = self.nodes[index as usize];
        // A goal's node has no tile, and the goal's number as its index.
        for &(number, goal) in self.goals.iter().filter(|(_, goal)| goal.cell == node.cell) {
            let (cell, distance) = (
                Address { index: number as u32, ..Address::NONE },
                node.distance + node.point.distance(goal.point),
            );
            self.open.push(distance as f32, self.nodes.len() as u32);
            self.nodes.push(Node { cell, point: goal.point, distance, parent: index, ..node });
        }
        let (slot, cell) = (node.cell.tile as usize, node.cell.index as usize);
        let chunk = &volume.chunks[slot];
        let space = chunk.cell(cell);
        for &neighbour in chunk.tile.neighbours.get(cell) {
            self.enter(volume, index, space, Address::new(slot, neighbour.into()));
        }
        for &neighbour in chunk.outer.get(cell) {
            self.enter(volume, index, space, neighbour);
        }
    }

    fn write_path(&mut self, volume: &NavVolume, request: &Request, goal: usize) {
        let path = &mut self.best;
        path.reset(self.success);
        path.points.extend(self.points.iter().map(|&point| volume.to_metres(point).to_array()));
        let (speed, weight, last) = (request.fly_speed, request.fly_weight, path.points.len() - 1);
        path.parts.push(Part { mode: Mode::Fly, mark: Mark::default(), speed, weight, last });
        path.measure(Some(goal));
        path.refuse_over(request.max_cost);
    }

    #[inline(always)]
    fn enter(&mut self, volume: &NavVolume, parent: u32, from: VoxelBox, cell: Address) {
        let chunk = &volume.chunks[cell.tile as usize];
        let known = self.reached.get(chunk.first_cell + cell.index);
        if known.is_some_and(|node| self.nodes[node as usize].closed) {
            return;
        }
        let before = &self.nodes[parent as usize];
        let point = crossing(
            from.intersection(chunk.cell(cell.index as usize)),
            before.point,
            self.nearest_goal(before.point).1.point,
        );
        let distance = before.distance + before.point.distance(point);
        let left = point.distance(self.nearest_goal(point).1.point);
        if distance + left > self.limit {
            return;
        }
        let priority = (distance + self.greed * left) as f32;
        let node = Node { cell, point, distance, priority, parent, closed: false };
        let index = known.unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(index as usize) {
            Some(old) if old.distance + old.point.distance(point) <= distance || old.priority <= priority => {
                return;
            }
            Some(old) => *old = node,
            None => {
                self.nodes.push(node);
                self.reached.set(chunk.first_cell + cell.index, index);
            }
        }
        self.open.push(priority, index);
    }
}

/// About the point of a face through which the way from `from` to `to` is shortest.
#[inline(always)]
fn crossing(face: VoxelBox, from: DVec3, to: DVec3) -> DVec3 {
    let (before, after) = (face.nearest(from).distance(from), face.nearest(to).distance(to));
    face.nearest(from + (to - from) * (before / (before + after + 1e-9)))
}
