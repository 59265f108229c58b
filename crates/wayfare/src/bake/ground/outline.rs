//! Traces a layer's outline along the grid and straightens it.
//!
//! A straightened edge passes between the middles of the cells inside and those outside. So it is
//! never more than half a cell nearer to a wall, and it cannot cross another edge. Where there is
//! room, a wall's edge may also give up a cell of ground, which saves many corners.

use super::TILE;
use super::floors::{EAST, STEPS};
use super::layers::Layer;
use crate::math::{IVec2, Lists, set_bits};

/// A corner of a straightened outline, in cells, and whether the edge from it is a wall.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OutlineCorner {
    pub(super) at: IVec2,
    pub(super) is_wall: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Across {
    Wall,
    /// The tile in this direction.
    Tile(usize),
    Layer(u32),
}

/// One cell's side, with the layer on its left.
#[derive(Clone, Copy, Debug)]
struct Step {
    from: IVec2,
    direction: IVec2,
    across: Across,
    /// Whether the layer is at least three cells deep behind it.
    roomy: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    /// The outer loop and those round the holes.
    traced: Lists<Step>,
    steps: Vec<Step>,
    corners: Vec<OutlineCorner>,
    pub(super) loops: Lists<OutlineCorner>,
}

impl Outline {
    pub(super) fn trace(&mut self, layer: &Layer) {
        self.traced.clear();
        let mut untraced: [u64; TILE] =
            std::array::from_fn(|z| layer.cells[z] & !if z > 0 { layer.cells[z - 1] } else { 0 });
        for z in 0..TILE {
            while let Some(x) = set_bits(untraced[z]).next() {
                self.trace_loop(layer, IVec2::new(x as i32, z as i32), &mut untraced);
            }
        }
    }

    /// Follows the outline from the south side of `first`.
    fn trace_loop(&mut self, layer: &Layer, first: IVec2, untraced: &mut [u64; TILE]) {
        /// Where the side that runs in each direction starts, from its cell's least corner.
        const STARTS: [(i32, i32); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
        let has = |cell: IVec2| layer.has(cell.x, cell.y);
        let (mut cell, mut heading) = (first, EAST);
        self.steps.clear();
        while self.steps.is_empty() || (cell, heading) != (first, EAST) {
            let outward = (heading + 3) % 4;
            let (direction, out) = (IVec2::from(STEPS[heading]), IVec2::from(STEPS[outward]));
            if heading == EAST {
                untraced[cell.y as usize] &= !(1 << cell.x);
            }
            let beyond = layer.floors.links[layer.floor_at(cell.x, cell.y) as usize][outward];
            let across = match layer.floors.is_kept(beyond) {
                true => layer.layer_of(beyond).map_or(Across::Tile(outward), Across::Layer),
                false => Across::Wall,
            };
            let roomy = across == Across::Wall && has(cell - out) && has(cell - 2 * out);
            self.steps.push(Step { from: cell + IVec2::from(STARTS[heading]), direction, across, roomy });
            (cell, heading) = match (has(cell + direction), has(cell + direction + out)) {
                (false, _) => (cell, (heading + 1) % 4),
                (true, false) => (cell + direction, heading),
                (true, true) => (cell + direction + out, outward),
            };
        }
        // Start where a corner is needed anyway. Two layers round the same loop choose the same one.
        let steps = &self.steps;
        let change = (0..steps.len())
            .find(|&at| steps[at].across != steps[crate::math::previous(at, steps.len())].across);
        let start = change
            .or_else(|| (0..steps.len()).min_by_key(|&at| (steps[at].from.y, steps[at].from.x)))
            .unwrap_or(0);
        self.traced.push(steps[start..].iter().chain(&steps[..start]).copied());
    }

    /// With `generous`, walls may give up ground, and on rare occasions edges then cross.
    pub(super) fn straighten(&mut self, layer: &Layer, generous: bool) {
        self.loops.clear();
        for traced in self.traced.iter() {
            self.corners.clear();
            for stretch in traced.chunk_by(|a, b| a.across == b.across) {
                let is_wall = stretch[0].across == Across::Wall;
                let first = self.corners.len();
                self.corners.push(OutlineCorner { at: stretch[0].from, is_wall });
                let add = |at| self.corners.push(OutlineCorner { at, is_wall });
                match stretch[0].across {
                    // The two layers must get the same corners, so both go the same way.
                    Across::Layer(other) if other < layer.number => {
                        self.steps.clear();
                        self.steps.extend(stretch.iter().rev().map(|step| Step {
                            from: step.to(),
                            direction: -step.direction,
                            ..*step
                        }));
                        inner_corners(&self.steps, false, add);
                        self.corners[first + 1..].reverse();
                    }
                    _ => inner_corners(stretch, generous, add),
                }
            }
            self.loops.push(self.corners.iter().copied());
        }
    }
}

impl Step {
    fn to(&self) -> IVec2 {
        self.from + self.direction
    }
}

/// Covers the steps with edges that are each as long as can be, and gives the corners between them.
fn inner_corners(mut steps: &[Step], generous: bool, mut add: impl FnMut(IVec2)) {
    loop {
        let anchor = steps[0].from;
        // The edge must pass right of `left` and left of `right`. Both are in quarters of a cell.
        let (mut left, mut right) = (steps[0].direction.perp(), -steps[0].direction.perp());
        let mut longest = 1;
        for (index, step) in steps.iter().enumerate() {
            let (middle, inward) = (4 * (step.from - anchor) + 2 * step.direction, step.direction.perp());
            let (inner, outer) =
                (middle + inward * if generous && step.roomy { 5 } else { 2 }, middle - 2 * inward);
            left = if inner.perp_dot(left) > 0 { inner } else { left };
            right = if right.perp_dot(outer) > 0 { outer } else { right };
            if right.perp_dot(left) <= 0 || step.direction == -steps[0].direction {
                break;
            }
            let edge = step.to() - anchor;
            let at_corner = steps.get(index + 1).is_none_or(|next| next.direction != step.direction);
            if at_corner && right.perp_dot(edge) > 0 && edge.perp_dot(left) > 0 {
                longest = index + 1;
            }
        }
        if longest == steps.len() {
            return;
        }
        steps = &steps[longest..];
        add(steps[0].from);
    }
}
