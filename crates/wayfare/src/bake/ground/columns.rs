//! Rasterises triangles into solid spans in a grid of columns.
//!
//! Solids with less than a body's height between them are one span, since nobody stands there.
//! Merging is a maximum in each of four lanes: one vector instruction, whose result does not depend
//! on the order of the triangles.

use std::ops::Range;

use super::{Rules, SLACK};
use crate::bake::footprint::{Footprint, Frame, GRAZE, View, extremes};
use crate::math::{Compare, Vec3, ceil, floor};

const NONE: u32 = u32::MAX;
const NOTHING: f32 = f32::NEG_INFINITY;

/// A solid stretch of a column. Its lanes are minus its bottom, its top, the top of what is
/// walkable in it, and the height of that in the column's middle.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Span([f32; 4]);

impl Span {
    const EMPTY: Self = Self([NOTHING; 4]);

    #[inline(always)]
    fn new(bottom: f32, top: f32, middle: Option<f32>) -> Self {
        Self([
            -bottom,
            top,
            middle.map_or(NOTHING, |_| top),
            middle.map_or(NOTHING, |middle| middle.lesser(top)),
        ])
    }

    #[inline(always)]
    pub(super) fn bottom(self) -> f32 {
        -self.0[0]
    }

    #[inline(always)]
    pub(super) fn top(self) -> f32 {
        self.0[1]
    }

    #[inline(always)]
    pub(super) fn walkable_top(self) -> f32 {
        self.0[2]
    }

    #[inline(always)]
    pub(super) fn walkable_middle(self) -> f32 {
        self.0[3]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.top() == NOTHING
    }

    /// Whether there is no room between the two. An empty span joins any.
    #[inline(always)]
    fn joins(self, other: Self, headroom: f32) -> bool {
        (self.0[0] + other.0[1]).lesser(other.0[0] + self.0[1]) > -headroom || self.is_empty()
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].greater(other.0[lane])))
    }
}

#[derive(Default)]
pub(super) struct Columns {
    width: usize,
    headroom: f32,
    /// The span of each column that was touched last. The next triangle usually touches it again.
    recent: Vec<Span>,
    /// The first of each column's other spans.
    first_other: Vec<u32>,
    /// Those spans, each with the next of its column.
    others: Vec<(Span, u32)>,
    /// The current triangle's heights at each x.
    heights: Vec<(f32, f32)>,
    sorted: Vec<Span>,
}

impl Columns {
    pub(super) fn fill(&mut self, triangles: impl Iterator<Item = [Vec3; 3]>, frame: &Frame, rules: &Rules) {
        self.width = rules.width();
        self.headroom = (rules.body.height - SLACK).greater(rules.body.height / 2.0);
        self.recent.clear();
        self.recent.resize(self.width * self.width, Span::EMPTY);
        self.first_other.clear();
        self.first_other.resize(self.width * self.width, NONE);
        self.others.clear();
        self.heights.resize(self.width, (0.0, 0.0));
        triangles.for_each(|corners| self.add_triangle(corners, frame, rules.flatness));
    }

    #[inline(always)]
    fn add_triangle(&mut self, corners: [Vec3; 3], frame: &Frame, flatness: f32) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let walkable = normal.y > 0.0 && normal.y * normal.y >= flatness * normal.length_squared();
        let corners = [frame.place(corners[0]), frame.place(corners[1]), frame.place(corners[2])];
        let (low, high) = extremes(&corners);
        let (all_xs, all_zs) = (cells_of((low.x, high.x), normal.x), cells_of((low.z, high.z), normal.z));
        let on_grid = |cells: &Range<i32>, width: usize| cells.start.max(0)..cells.end.min(width as i32);
        let (xs, zs) = (on_grid(&all_xs, self.width), on_grid(&all_zs, self.width));
        if xs.is_empty() || zs.is_empty() || normal == Vec3::ZERO {
            return;
        }
        let width = self.width;
        let row_cells = |view: &View<4>, z| {
            // Never empty, or a thin wall would have gaps.
            let cells = cells_of(view.range(z), normal.x);
            on_grid(
                &(cells.start.max(all_xs.start).min(all_xs.end - 1)
                    ..cells.end.min(all_xs.end).max(all_xs.start + 1)),
                width,
            )
        };

        if low.y == high.y {
            let (view, span) =
                (View::from_above(&corners, |_| 0.0), Span::new(low.y, low.y, walkable.then_some(low.y)));
            return zs.for_each(|z| self.add_row(z, row_cells(&view, z), |_, _| span));
        }
        let footprint = Footprint::<4>::new(&corners, None);
        xs.for_each(|x| self.heights[x as usize] = footprint.columns.range(x));
        let plane = footprint.plane;
        for z in zs {
            let ((row_low, row_high), start) = (footprint.rows.range(z), plane.row_start(z));
            self.add_row(z, row_cells(&footprint.from_above, z), |x, (low, high)| {
                let middle = start + plane.along_x * x as f32;
                let bottom = low.greater(row_low).greater(middle - plane.spread);
                let top = high.lesser(row_high).lesser(middle + plane.spread);
                Span::new(bottom.lesser(top), top, walkable.then_some(middle))
            });
        }
    }

    #[inline(always)]
    fn add_row(&mut self, z: i32, xs: Range<i32>, span_at: impl Fn(i32, (f32, f32)) -> Span) {
        if xs.is_empty() {
            return;
        }
        let (first, count) = (z as usize * self.width + xs.start as usize, xs.len());
        let (recent, heights) =
            (&mut self.recent[first..][..count], &self.heights[xs.start as usize..][..count]);
        for offset in 0..count {
            let span = span_at(xs.start + offset as i32, heights[offset]);
            if !recent[offset].joins(span, self.headroom) {
                recent[offset] = swap_in(
                    recent[offset],
                    span,
                    &mut self.first_other[first + offset],
                    &mut self.others,
                    self.headroom,
                );
            }
            recent[offset] = recent[offset].merged(span);
        }
    }

    /// Visits each span of a column, from the bottom up.
    #[inline(always)]
    pub(super) fn visit(&mut self, column: usize, mut visitor: impl FnMut(Span)) {
        let (recent, mut other) = (self.recent[column], self.first_other[column]);
        if other == NONE {
            if !recent.is_empty() {
                visitor(recent);
            }
            return;
        }
        self.sorted.clear();
        self.sorted.push(recent);
        while other != NONE {
            let span;
            (span, other) = self.others[other as usize];
            let mut place = self.sorted.len();
            self.sorted.push(span);
            while place > 0 && self.sorted[place - 1].bottom() > span.bottom() {
                self.sorted[place] = self.sorted[place - 1];
                place -= 1;
            }
            self.sorted[place] = span;
        }
        let mut open = self.sorted[0];
        for &span in &self.sorted[1..] {
            if open.joins(span, self.headroom) {
                open = open.merged(span);
            } else {
                visitor(std::mem::replace(&mut open, span));
            }
        }
        visitor(open);
    }
}

/// Puts a column's recent span aside, and returns one of its others that `added` joins, if any.
#[inline(always)]
fn swap_in(recent: Span, added: Span, first: &mut u32, others: &mut Vec<(Span, u32)>, headroom: f32) -> Span {
    let mut other = *first;
    while other != NONE {
        let (span, next) = &mut others[other as usize];
        if span.joins(added, headroom) {
            return std::mem::replace(span, recent);
        }
        other = *next;
    }
    others.push((recent, std::mem::replace(first, others.len() as u32)));
    Span::EMPTY
}

/// The cells that a face covers along one axis. One that lies on a line of the grid goes to the cell
/// behind it.
#[inline(always)]
fn cells_of((low, high): (f32, f32), normal: f32) -> Range<i32> {
    let (first, end) = (floor(low + GRAZE), ceil(high - GRAZE));
    match first < end {
        true => first..end,
        false if normal > 0.0 => end.saturating_sub(1)..end,
        false => first..first.saturating_add(1),
    }
}
