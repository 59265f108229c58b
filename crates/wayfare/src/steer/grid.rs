//! Finds who is near whom.
//!
//! Bodies are sorted into the squares of a grid that wraps round, so its size follows their number and
//! not their spread. Those from far off that share a square are told apart by their distance.

use super::cells::Cells;
use crate::math::lanes::{Four, Four2, each};
use crate::math::{Vec2, Vec4, floor};

/// What a search for neighbours needs of a body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cylinder {
    pub(crate) at: Vec2,
    pub(crate) radius: f32,
    pub(crate) bottom: f32,
    pub(crate) top: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    /// Squares a metre.
    scale: f32,
    /// Squares along a side. It is a power of two.
    side: i32,
    squares: Cells<2>,
    /// In the order of their squares. A body's *place* is its index here.
    pub(crate) cylinders: Vec<Cylinder>,
    pub(crate) widest: f32,
}

impl Grid {
    /// Sorts the numbers of some points into squares of so many metres, and so gives each a place in `numbers`.
    /// Those in one square keep their order. The [`cylinders`](Self::cylinders) are the caller's to fill in.
    pub(crate) fn sort(
        &mut self,
        points: impl Iterator<Item = (u32, Vec2)> + Clone,
        count: usize,
        metres: f32,
        numbers: &mut Vec<u32>,
    ) {
        let (scale, side) = (1.0 / metres, (2 * count).isqrt().next_power_of_two() as i32);
        let wrap = |metres: f32| floor(metres * scale) & (side - 1);
        let points = points.map(|(number, at)| (number, at.into()));
        self.squares.sort(points, (side * side) as usize, |[x, y]| wrap(y) * side + wrap(x), numbers);
        self.cylinders.resize(count, Cylinder::default());
        (self.scale, self.side) = (scale, side);
    }

    pub(crate) fn memory(&self) -> usize {
        self.squares.memory() + size_of_val(&self.cylinders[..])
    }

    /// Visits runs of places that hold every body whose middle is within `reach` of a point, and none twice.
    #[inline(always)]
    pub(crate) fn visit(&self, at: Vec2, reach: f32, mut visitor: impl FnMut(std::ops::Range<usize>)) {
        let span = |middle: f32| {
            let (first, last) = (floor((middle - reach) * self.scale), floor((middle + reach) * self.scale));
            (first & (self.side - 1), last.saturating_sub(first).saturating_add(1).max(0).min(self.side))
        };
        let ((column, columns), (first_row, rows)) = (span(at.x), span(at.y));
        for row in first_row..first_row + rows {
            self.squares.visit_row(row & (self.side - 1), self.side, column..column + columns, &mut visitor);
        }
    }

    /// The way from the body in one place to that in another, which is never zero, and the distance at which they touch.
    #[inline(always)]
    pub(crate) fn between(&self, own: usize, other: usize) -> (Vec2, f32) {
        let (first, second) = (&self.cylinders[own], &self.cylinders[other]);
        let offset = second.at - first.at;
        let offset =
            if offset.length_squared() < 1e-10 { parting(own as u32, other as u32) * 1e-4 } else { offset };
        (offset, first.radius + second.radius)
    }

    /// The same to four others.
    #[inline(always)]
    pub(crate) fn between_four(&self, own: usize, others: [usize; 4]) -> (Four2, Vec4) {
        let (first, four) = (&self.cylinders[own], each(others, |other| &self.cylinders[other]));
        let mut offset = Four2::gather(each(four, |other| other.at)) - Four2::splat(first.at);
        if offset.dot(offset).cmplt(Vec4::splat(1e-10)).any() {
            offset = Four2::gather(each(others, |other| self.between(own, other).0));
        }
        (offset, first.radius + Vec4::from(each(four, |other| other.radius)))
    }

    /// Finds the places of the others on a body's own storey whose edge is within `reach` of its middle, and keeps
    /// those that `counts`. They are the first of `room`, and this returns how many.
    #[inline(always)]
    pub(crate) fn find(
        &self,
        place: usize,
        reach: f32,
        room: &mut Vec<u32>,
        counts: impl Fn(usize) -> bool,
    ) -> usize {
        let (own, mut near, mut count) = (self.cylinders[place], 0, 0);
        self.visit(
            own.at,
            reach + self.widest,
            #[inline(always)]
            |run| {
                self.squares.points.keep_near(
                    run,
                    (place, own.at.into()),
                    reach + self.widest,
                    (room, &mut near),
                )
            },
        );
        let room = &mut room[..near];
        for index in 0..near {
            let other = room[index];
            let body = &self.cylinders[other as usize];
            let apart = reach + body.radius;
            let is_kept = (body.at.distance_squared(own.at) < apart * apart)
                & (body.bottom < own.top)
                & (own.bottom < body.top)
                & counts(other as usize);
            // Writing each and keeping some has no branch to mispredict.
            room[count] = other;
            count += usize::from(is_kept);
        }
        count
    }
}

/// The direction from one to another on the very same spot. It is the opposite for the other.
#[cold]
pub(super) fn parting(own: u32, other: u32) -> Vec2 {
    let hash = (own.min(other) ^ own.max(other).rotate_left(16)).wrapping_mul(0x9e37_79b1);
    let way =
        Vec2::new(f32::from(hash as u16) - 32767.5, f32::from((hash >> 16) as u16) - 32767.5).normalize();
    if own < other { way } else { -way }
}
