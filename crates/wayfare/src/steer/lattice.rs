//! Finds who is near whom in three dimensions.
//!
//! As the [`Grid`](super::Grid) does, it wraps round, so its size follows the number of bodies and not their spread.

use std::ops::Range;

use super::cells::Cells;
use crate::math::lanes::{Four, Four3, each};
use crate::math::{Compare, Vec3, Vec4, floor};

/// Cells are this many times as short along x as along the other axes. That costs nothing, since a
/// row of cells is one run, and it leaves fewer bodies to test.
const FINENESS: Vec3 = Vec3::new(4.0, 1.0, 1.0);

#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    corner: Vec3,
    /// Cells a metre.
    scale: Vec3,
    /// Cells along each axis. Each is a power of two.
    sides: [i32; 3],
    cells: Cells<3>,
    /// For each place, the body's number.
    pub(crate) numbers: Vec<u32>,
}

impl Lattice {
    /// Sorts points for searches that reach about so many metres. Those in one cell keep their order.
    pub(crate) fn fill(&mut self, points: &[Vec3], metres: f32) {
        let ends = |(low, high): (Vec3, Vec3), &point: &Vec3| (low.min(point), high.max(point));
        let (low, high) = points.iter().fold((Vec3::MAX, Vec3::MIN), ends);
        (self.corner, self.scale, self.sides) = (low + 0.0, FINENESS / metres, [1; 3]);
        let mut wanted = (high - low) * self.scale + 1.0;
        for _ in 0..(8 * points.len() + 1).ilog2() {
            let longest = wanted.max_position();
            if wanted[longest] > 1.0 {
                (wanted[longest], self.sides[longest]) = (wanted[longest] / 2.0, 2 * self.sides[longest]);
            }
        }
        let (scale, sides) = (self.scale, self.sides);
        let cell_of = |point: [f32; 3]| {
            let cells = (Vec3::from(point) - low) * scale;
            let [x, y, z] = [0, 1, 2].map(|axis| cells[axis] as i32 & (sides[axis] - 1));
            (z * sides[1] + y) * sides[0] + x
        };
        self.cells.reserve(8 * points.len() + 1);
        let points = (0..).zip(points.iter().map(Vec3::to_array));
        self.cells.sort(points, sides.iter().product::<i32>() as usize, cell_of, &mut self.numbers);
    }

    #[inline(always)]
    pub(crate) fn point(&self, place: usize) -> Vec3 {
        self.cells.points.get(place).into()
    }

    /// The way from the body in one place to that in another, which is never zero. Two on one spot part level.
    #[inline(always)]
    pub(crate) fn between(&self, own: usize, other: usize) -> Vec3 {
        let offset = self.point(other) - self.point(own);
        if offset.length_squared() >= 1e-10 {
            return offset;
        }
        let way = super::grid::parting(own as u32, other as u32) * 1e-4;
        Vec3::new(way.x, 0.0, way.y)
    }

    /// The same to four others, who are at these points.
    #[inline(always)]
    pub(crate) fn between_four(&self, own: usize, others: [usize; 4], points: [Vec3; 4]) -> Four3 {
        let offset = Four3::gather(points) - Four3::splat(self.point(own));
        if offset.dot(offset).cmpge(Vec4::splat(1e-10)).all() {
            return offset;
        }
        Four3::gather(each(others, |other| self.between(own, other)))
    }

    /// Finds the places of all the others within `reach` of a body. `room` is scratch.
    #[inline(always)]
    pub(crate) fn find<'a>(&self, place: usize, reach: f32, room: &'a mut Vec<u32>) -> &'a [u32] {
        let (at, mut count) = (self.point(place), 0);
        self.visit(
            at,
            reach,
            #[inline(always)]
            |run| self.cells.points.keep_near(run, (place, at.into()), reach, (room, &mut count)),
        );
        &room[..count]
    }

    pub(crate) fn memory(&self) -> usize {
        self.cells.memory() + size_of_val(&self.numbers[..])
    }

    /// Visits runs of places that hold every body within `reach` of a point, and none twice.
    #[inline(always)]
    fn visit(&self, at: Vec3, reach: f32, mut visitor: impl FnMut(Range<usize>)) {
        let [low, high] = [at - reach, at + reach].map(|end| (end - self.corner) * self.scale);
        let span = |axis: usize| {
            let first = floor(low[axis].within(0.0, 1e9));
            let count = (high[axis] as i32).saturating_sub(first).saturating_add(1);
            (first & (self.sides[axis] - 1), count.max(0).min(self.sides[axis]))
        };
        let ([columns, rows, layers], [(column, width), (row, height), (layer, depth)]) =
            (self.sides, [0, 1, 2].map(span));
        for layer in layer..layer + depth {
            for row in row..row + height {
                let row = (layer & (layers - 1)) * rows + (row & (rows - 1));
                self.cells.visit_row(row, columns, column..column + width, &mut visitor);
            }
        }
    }
}
