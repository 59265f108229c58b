//! The default search in the air: A* from cell to cell, whose path is then pulled tight.
//!
//! A cell is entered at the point of the shared face that best serves the way to the goal, so costs
//! are lengths of real flights, however large or small the cells are.

use super::nearest::Misplaced;
use super::{NavVolume, Spot, VoxelBox};
use crate::handle::Address;
use crate::math::{DVec3, Vec3};
use crate::path::{Mode, Pace, Path, Status};
use crate::search::{OpenList, Reached};

const NONE: u32 = u32::MAX;

/// The distance to the goal counts this many times. Ways through cells zigzag by about as much, and
/// without it the search would try every other way before it accepted one.
const GREED: f64 = 1.15;

/// The scratch memory of a search in the air.
#[derive(Clone, Debug, Default)]
pub(crate) struct AirSearch {
    open: OpenList,
    nodes: Vec<Node>,
    reached: Reached,
    goal: Spot,
    points: Vec<DVec3>,
    spare: Vec<DVec3>,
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
    /// Fills `path` with a short way between two points.
    pub(crate) fn find(&mut self, volume: &NavVolume, from: Vec3, to: Vec3, pace: Pace, path: &mut Path) {
        let (start, goal) = match (volume.nearest_spot(from), volume.nearest_spot(to)) {
            (Ok(start), Ok(goal)) => (start, goal),
            (Err(Misplaced::Outside), _) => return path.reset(Status::StartOutside),
            (Err(Misplaced::Blocked), _) => return path.reset(Status::StartBlocked),
            (_, Err(Misplaced::Outside)) => return path.reset(Status::GoalOutside),
            (_, Err(Misplaced::Blocked)) => return path.reset(Status::GoalBlocked),
        };
        path.reset(Status::Unreachable);
        if volume.component(start.cell) != volume.component(goal.cell) {
            return;
        }
        self.points.clear();
        if volume.sees(start.point, goal.point) {
            self.points.extend([start.point, goal.point]);
        } else {
            let Some(last) = self.search(volume, start, goal) else { return };
            let nodes = std::iter::successors(self.nodes.get(last as usize), |node| {
                self.nodes.get(node.parent as usize)
            });
            self.points.push(goal.point);
            self.points.extend(nodes.map(|node| node.point));
            self.points.reverse();
            volume.tighten(&mut self.points, &mut self.spare);
        }
        path.points.extend(self.points.iter().map(|&point| volume.to_metres(point).to_array()));
        path.finish(Mode::Fly, pace);
    }

    /// Returns the node of the goal's cell.
    fn search(&mut self, volume: &NavVolume, start: Spot, goal: Spot) -> Option<u32> {
        self.goal = goal;
        self.open.clear();
        self.nodes.clear();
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
        while let Some((_, index)) = self.open.pop() {
            let node = &mut self.nodes[index as usize];
            if node.cell == goal.cell {
                return Some(index);
            }
            if std::mem::replace(&mut node.closed, true) {
                continue;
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
        None
    }

    #[inline(always)]
    fn enter(&mut self, volume: &NavVolume, parent: u32, from: VoxelBox, cell: Address) {
        let chunk = &volume.chunks[cell.tile as usize];
        let known = self.reached.get(chunk.first_cell + cell.index);
        if known.is_some_and(|node| self.nodes[node as usize].closed) {
            return;
        }
        let before = &self.nodes[parent as usize];
        let point =
            crossing(from.intersection(chunk.cell(cell.index as usize)), before.point, self.goal.point);
        let distance = before.distance + before.point.distance(point);
        let priority = (distance + GREED * point.distance(self.goal.point)) as f32;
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
