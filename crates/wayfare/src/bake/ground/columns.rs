//! Rasterises triangles into solid spans in a grid of columns.
//!
//! Solids with less than a body's height between them are one span, since nobody stands there.
//! Merging is a maximum in each of four lanes: one vector instruction, whose result does not depend
//! on the order of the triangles.

use std::ops::Range;

use super::{ROOM, Rules, SLACK};
use crate::bake::bins::Bin;
use crate::geometry::Level;
use crate::geometry::footprint::{Footprint, Frame, cells_touched, extremes, normal_of};
use crate::math::{Compare, Vec3, Vec4, Vec4Swizzles};

const NONE: u32 = u32::MAX;
const NOTHING: f32 = f32::NEG_INFINITY;

/// A solid stretch of a column. Its lanes are minus its bottom, its top, the top of what is
/// walkable in it, and the height of that in the column's middle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span(Vec4);

impl Span {
    const EMPTY: Self = Self(Vec4::NEG_INFINITY);

    #[inline(always)]
    pub(super) fn bottom(self) -> f32 {
        -self.0.x
    }

    #[inline(always)]
    pub(super) fn top(self) -> f32 {
        self.0.y
    }

    #[inline(always)]
    pub(super) fn walkable_top(self) -> f32 {
        self.0.z
    }

    #[inline(always)]
    pub(super) fn walkable_middle(self) -> f32 {
        self.0.w
    }

    /// Whether there is no room between the two. An empty span joins any.
    #[inline(always)]
    fn joins(self, other: Self, headroom: f32) -> bool {
        let overlaps = self.0 + other.0.yxyx();
        (overlaps.cmple(Vec4::splat(-headroom)) & overlaps.cmpgt(Vec4::NEG_INFINITY)).bitmask() & 3 == 0
    }

    #[inline(always)]
    fn merged(self, other: Self) -> Self {
        Self(self.0.max(other.0))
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
    across: Vec<Vec4>,
    sorted: Vec<Span>,
}

impl Columns {
    pub(super) fn fill(&mut self, level: &Level, bin: &Bin, frame: &Frame, rules: &Rules) {
        self.width = rules.width();
        self.headroom = (rules.body.height - SLACK).greater(rules.body.height / 2.0);
        self.recent.clear();
        self.recent.resize(self.width * self.width, Span::EMPTY);
        self.first_other.clear();
        self.first_other.resize(self.width * self.width, NONE);
        self.others.clear();
        self.others.reserve(ROOM * self.recent.len());
        self.across.resize(self.width, Vec4::ZERO);
        for triangle in bin.items() {
            self.add_triangle(level.triangle(triangle), frame, rules);
        }
    }

    #[inline(always)]
    fn add_triangle(&mut self, corners: [Vec3; 3], frame: &Frame, rules: &Rules) {
        let normal = normal_of(&corners);
        let walkable = rules.can_walk_on(normal);
        let corners = frame.place_triangle(corners);
        let (low, high) = extremes(&corners);
        let (all_xs, all_zs) = (cells_of((low.x, high.x), normal.x), cells_of((low.z, high.z), normal.z));
        let width = self.width as i32;
        let (xs, zs) =
            (all_xs.start.max(0)..all_xs.end.min(width), all_zs.start.max(0)..all_zs.end.min(width));
        if xs.is_empty() || zs.is_empty() || normal == Vec3::ZERO {
            return;
        }
        let kept_lanes =
            if walkable { Vec4::INFINITY } else { Vec4::new(f32::INFINITY, f32::INFINITY, NOTHING, NOTHING) };
        if all_xs.len() == 1 && all_zs.len() == 1 && !walkable {
            return self.add_row(zs.start, xs, |_, _| Span(Vec4::new(-low.y, high.y, NOTHING, NOTHING)));
        }
        let footprint = Footprint::<1>::new(&corners, None);
        for x in xs.clone() {
            self.across[x as usize] = footprint.across(x).min(kept_lanes);
        }
        for z in zs {
            let row = footprint.row(z);
            // Never empty before the grid cuts it, or a thin wall would have gaps.
            let cells = cells_of(row.reach(), normal.x);
            let cells =
                cells.start.min(all_xs.end - 1).max(xs.start)..cells.end.max(all_xs.start + 1).min(xs.end);
            self.add_row(z, cells, |x, across| Span(row.heights(x, across)));
        }
    }

    #[inline(always)]
    fn add_row(&mut self, z: i32, xs: Range<i32>, span_at: impl Fn(f32, Vec4) -> Span) {
        let (first, count) = (z as usize * self.width + xs.start as usize, xs.len());
        if count == 0 {
            return;
        }
        let (recent, across) =
            (&mut self.recent[first..first + count], &self.across[xs.start as usize..][..count]);
        let (mut x, headroom) = (xs.start as f32, self.headroom);
        for offset in 0..count {
            let (span, mut old) = (span_at(x, across[offset]), recent[offset]);
            if !old.joins(span, headroom) {
                old = swap_in(old, span, &mut self.first_other[first + offset], &mut self.others, headroom);
            }
            recent[offset] = old.merged(span);
            x += 1.0;
        }
    }

    /// Whether any solid in a column reaches in between two heights.
    pub(super) fn is_solid(&self, column: usize, from: f32, to: f32) -> bool {
        let mut spans =
            std::iter::successors(Some((self.recent[column], self.first_other[column])), |&(_, next)| {
                self.others.get(next as usize).copied()
            });
        spans.any(|(span, _)| span.top() > from && span.bottom() < to)
    }

    /// Visits each span of a column from the bottom up, with the height of the ceiling above it.
    /// An empty column has one span with nothing walkable.
    #[inline(always)]
    pub(super) fn visit(&mut self, column: usize, mut visitor: impl FnMut(Span, f32)) {
        let (mut open, other) = (self.recent[column], self.first_other[column]);
        if let Some(&(second, next)) = self.others.get(other as usize) {
            let (lower, upper) =
                if open.bottom() <= second.bottom() { (open, second) } else { (second, open) };
            let pair = [lower, upper];
            let sorted =
                if next == NONE { &pair } else { sort_spans(pair, next, &self.others, &mut self.sorted) };
            open = sorted[0];
            for &span in &sorted[1..] {
                if open.joins(span, self.headroom) {
                    open = open.merged(span);
                } else {
                    visitor(std::mem::replace(&mut open, span), span.bottom());
                }
            }
        }
        visitor(open, f32::INFINITY);
    }
}

/// Inserts the rest of a column's spans among two that are in order.
#[inline(always)]
fn sort_spans<'a>(
    pair: [Span; 2],
    mut next: u32,
    others: &[(Span, u32)],
    sorted: &'a mut Vec<Span>,
) -> &'a [Span] {
    sorted.clear();
    sorted.extend_from_slice(&pair);
    while let Some(&(span, after)) = others.get(next as usize) {
        let mut place = sorted.len();
        sorted.push(span);
        while place > 0 && sorted[place - 1].bottom() > span.bottom() {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        (sorted[place], next) = (span, after);
    }
    sorted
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
fn cells_of(stretch: (f32, f32), normal: f32) -> Range<i32> {
    match cells_touched(stretch) {
        cells if cells.start < cells.end => cells,
        cells if normal > 0.0 => cells.end - 1..cells.end,
        cells => cells.start..cells.start + 1,
    }
}
