//! A constrained Delaunay triangulation of an outline with holes.
//!
//! Corners are small integers, so every test is exact. Points are inserted with Lawson's flips, and
//! the outline's edges are then flipped into place, as in Sloan, "A fast algorithm for generating
//! constrained Delaunay triangulations", 1993.

use std::collections::VecDeque;

use super::TILE;
use super::outline::OutlineCorner;
use crate::math::{IVec2, Lists};

pub(super) const NONE: u32 = u32::MAX;

/// The corners of a triangle round the whole tile come first among the points.
const FRAME: [IVec2; 3] = [
    IVec2::splat(-(TILE as i32)),
    IVec2::new(4 * TILE as i32, -(TILE as i32)),
    IVec2::new(-(TILE as i32), 4 * TILE as i32),
];

/// One side of a triangle, with the triangle on its left. Triangle `t` has edges `3t` to `3t + 2`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) twin: u32,
}

#[derive(Default)]
pub(super) struct Triangulation {
    pub(super) points: Vec<OutlineCorner>,
    pub(super) edges: Vec<Edge>,
    /// Which triangles are inside the outline.
    pub(super) inside: Vec<bool>,
    /// For each point, the next one along the outline once the edge to it is in place.
    following: Vec<u32>,
    /// For each point, an edge that starts there.
    leaving: Vec<u32>,
    stack: Vec<u32>,
    crossing: VecDeque<(u32, u32)>,
}

#[inline(always)]
pub(super) fn after(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

#[inline(always)]
pub(super) fn before(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Triangulation {
    /// Returns `None` if the loops cross, touch or are nested wrongly.
    pub(super) fn build(&mut self, loops: &Lists<OutlineCorner>) -> Option<()> {
        self.stack.clear();
        self.points.clear();
        self.points.extend(FRAME.map(|at| OutlineCorner { at, is_wall: true }));
        self.points.extend(loops.items());
        self.edges.clear();
        self.edges.extend((0..3).map(|from| Edge { from, twin: NONE }));
        self.following.clear();
        self.following.resize(self.points.len(), NONE);
        self.leaving.clear();
        self.leaving.extend(0..self.points.len() as u32);

        (3..self.points.len() as u32).for_each(|point| self.insert(point));
        let mut first = 3;
        for count in loops.iter().map(|corners| corners.len() as u32) {
            (0..count).try_for_each(|corner| self.enforce(first + corner, first + (corner + 1) % count))?;
            first += count;
        }
        // Enforcing edges leaves thin triangles beside them. They are still on the stack.
        while let Some(edge) = self.stack.pop() {
            if self.needs_flip(edge) {
                let twin = self.flip(edge);
                self.stack.extend([edge, after(edge), twin, after(twin)]);
            }
        }
        self.mark_inside()
    }

    /// Whether an edge is part of the outline, and has the inside on its left.
    #[inline(always)]
    pub(super) fn is_outline(&self, edge: u32) -> bool {
        self.following[self.start(edge) as usize] == self.start(after(edge))
    }

    #[inline(always)]
    pub(super) fn start(&self, edge: u32) -> u32 {
        self.edges[edge as usize].from
    }

    #[inline(always)]
    pub(super) fn twin(&self, edge: u32) -> u32 {
        self.edges[edge as usize].twin
    }

    /// Positive if `c` is left of the line from `a` to `b`.
    #[inline(always)]
    pub(super) fn turn(&self, a: u32, b: u32, c: u32) -> i32 {
        let [a, b, c] = [self.points[a as usize].at, self.points[b as usize].at, self.points[c as usize].at];
        (b - a).perp_dot(c - a)
    }

    fn insert(&mut self, point: u32) {
        let mut edge = self.leaving[point as usize - 1];
        while let Some(exit) = [edge, after(edge), before(edge)]
            .into_iter()
            .find(|&side| self.turn(self.start(side), self.start(after(side)), point) < 0)
        {
            edge = self.twin(exit);
        }
        // A point on an edge leaves a flat triangle, which the first flip removes.
        let first = edge - edge % 3;
        let [ab, bc, ca] = [0, 1, 2].map(|side| self.edges[(first + side) as usize]);
        let (second, third) = (self.edges.len() as u32, self.edges.len() as u32 + 3);
        self.edges.extend([ab; 6]);
        for (triangle, outer, end, next) in
            [(first, ab, bc.from, second), (second, bc, ca.from, third), (third, ca, ab.from, first)]
        {
            self.set(triangle, outer.from, outer.twin);
            self.set(triangle + 1, end, next + 2);
            self.set(next + 2, point, triangle + 1);
        }
        self.stack.extend([first, second, third]);
        while let Some(edge) = self.stack.pop() {
            if self.needs_flip(edge) {
                let twin = self.flip(edge);
                self.stack.extend([edge, after(twin)]);
            }
        }
    }

    #[inline(always)]
    fn set(&mut self, edge: u32, from: u32, twin: u32) {
        self.edges[edge as usize] = Edge { from, twin };
        self.leaving[from as usize] = edge;
        if twin != NONE {
            self.edges[twin as usize].twin = edge;
        }
    }

    /// Whether the corner opposite an edge lies within the circle round the triangle beyond it.
    #[inline(always)]
    fn needs_flip(&self, edge: u32) -> bool {
        let twin = self.twin(edge);
        if twin == NONE || self.is_outline(edge) || self.is_outline(twin) {
            return false;
        }
        let at = |edge: u32| self.points[self.start(edge) as usize].at;
        let apex = at(before(edge));
        let [a, b, c] = [at(twin) - apex, at(edge) - apex, at(before(twin)) - apex];
        let term =
            |lifted: IVec2, u: IVec2, v: IVec2| i64::from(lifted.length_squared()) * i64::from(u.perp_dot(v));
        term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
    }

    /// Turns the diagonal between triangles (a, b, p) and (b, a, q) into (q, b, p) and (p, a, q).
    /// `edge` was a to b and becomes q to b. Its twin, which is returned, becomes p to a.
    #[inline(always)]
    fn flip(&mut self, edge: u32) -> u32 {
        let twin = self.twin(edge);
        let (p_to_a, q_to_b) = (self.edges[before(edge) as usize], self.edges[before(twin) as usize]);
        self.set(edge, q_to_b.from, q_to_b.twin);
        self.set(twin, p_to_a.from, p_to_a.twin);
        self.set(before(edge), p_to_a.from, before(twin));
        self.set(before(twin), q_to_b.from, before(edge));
        for kept in [after(edge), after(twin)] {
            self.leaving[self.edges[kept as usize].from as usize] = kept;
        }
        twin
    }

    /// The edges that start at a point of the outline.
    fn around(&self, point: u32) -> impl Iterator<Item = u32> {
        let first = self.leaving[point as usize];
        std::iter::successors(Some(first), move |&edge| {
            Some(self.twin(before(edge))).filter(|&next| next != first)
        })
    }

    fn edge_between(&self, from: u32, to: u32) -> Option<u32> {
        // The frame's corners have no closed fan, so look from the other end.
        match from < 3 {
            true => self.edge_between(to, from).map(|edge| self.twin(edge)),
            false => self.around(from).find(|&edge| self.start(after(edge)) == to),
        }
    }

    fn enforce(&mut self, from: u32, to: u32) -> Option<()> {
        if from == to || self.following[to as usize] == from {
            return None;
        }
        if self.edge_between(from, to).is_none() {
            self.find_crossing(from, to)?;
            while let Some((a, b)) = self.crossing.pop_front() {
                let edge = self.edge_between(a, b)?;
                let (p, q) = (self.start(before(edge)), self.start(before(self.twin(edge))));
                if self.turn(p, q, a) >= 0 || self.turn(p, q, b) <= 0 {
                    self.crossing.push_back((a, b));
                    continue;
                }
                let twin = self.flip(edge);
                self.stack.extend([edge, after(edge), before(edge), twin, after(twin)]);
                if self.turn(from, to, p).signum() * self.turn(from, to, q).signum() < 0 {
                    self.crossing.push_back((p, q));
                }
            }
        }
        self.following[from as usize] = to;
        Some(())
    }

    /// Lists the edges in the way. Fails if a point or the outline is in the way.
    fn find_crossing(&mut self, from: u32, to: u32) -> Option<()> {
        self.crossing.clear();
        let side = |edge: u32| self.turn(from, to, self.start(edge));
        let mut edge =
            after(self.around(from).find(|&edge| side(after(edge)) < 0 && side(before(edge)) > 0)?);
        loop {
            let twin = self.twin(edge);
            if self.is_outline(edge) || self.is_outline(twin) {
                return None;
            }
            self.crossing.push_back((self.start(edge), self.start(twin)));
            let apex = self.start(before(twin));
            edge = match self.turn(from, to, apex) {
                0 => return (apex == to).then_some(()),
                1.. => after(twin),
                _ => before(twin),
            };
        }
    }

    fn mark_inside(&mut self) -> Option<()> {
        self.inside.clear();
        self.inside.resize(self.edges.len() / 3, false);
        let mut stack = std::mem::take(&mut self.stack);
        stack.extend((0..self.edges.len() as u32).filter(|&edge| self.is_outline(edge)));
        while let Some(edge) = stack.pop() {
            if std::mem::replace(&mut self.inside[edge as usize / 3], true) {
                continue;
            }
            for side in [edge, after(edge), before(edge)].into_iter().filter(|&side| !self.is_outline(side)) {
                stack.push(Some(self.twin(side)).filter(|&twin| twin != NONE && !self.is_outline(twin))?);
            }
        }
        self.stack = stack;
        Some(())
    }
}
