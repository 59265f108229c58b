//! Finds where the body can stand: the tops of spans, linked to their neighbours and shrunk by the radius.
//!
//! A floor that is kept has a link in all four directions, and so have the floors beside it.

use std::ops::Range;

use super::columns::{Columns, Span};
use super::{Place, ROOM, Rules, SLACK, TILE};
use crate::math::{Compare, Vec2, Vec3};

/// Floor 0 is no floor. Missing links lead to it, so the passes over links need no branches.
pub(super) const NO_FLOOR: u32 = 0;

/// Indices into a floor's links, each a quarter turn to the left of the one before.
pub(super) const EAST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const SOUTH: usize = 3;

/// The step along x and z in each direction.
pub(super) const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The top of a span that can be stood on.
#[derive(Clone, Copy, Debug, Default)]
struct Floor {
    /// The greatest height within its cell, and that in the middle.
    high: f32,
    middle: f32,
    /// The lowest neighbour that the body can step up from, and the highest that it has headroom for.
    lowest: f32,
    highest: f32,
}

#[derive(Default)]
pub(super) struct Floors {
    width: usize,
    border: usize,
    /// Where each column's floors begin. They go row by row, and upward within a column.
    starts: Vec<u32>,
    floors: Vec<Floor>,
    pub(super) links: Vec<[u32; 4]>,
    /// Cells along x to the nearest wall or ledge.
    gaps: Vec<u8>,
    /// How many rows from here on are too near a wall. A floor with 0 is kept.
    spoiled: Vec<u8>,
}

impl Floors {
    pub(super) fn find(&mut self, columns: &mut Columns, rules: &Rules, place: Place) {
        (self.width, self.border) = (rules.width(), rules.border);
        self.collect(columns, rules);
        self.link();
        self.mark_ledges(columns, rules);
        self.shrink(rules);
        self.cut_to_bounds(rules, place);
    }

    pub(super) fn len(&self) -> usize {
        self.floors.len()
    }

    #[inline(always)]
    pub(super) fn is_kept(&self, floor: u32) -> bool {
        self.spoiled[floor as usize] == 0
    }

    /// A floor's height in the middle of its cell.
    #[inline(always)]
    pub(super) fn height(&self, floor: u32) -> f32 {
        self.floors[floor as usize].middle
    }

    /// Its greatest height within its cell.
    pub(super) fn top(&self, floor: u32) -> f32 {
        self.floors[floor as usize].high
    }

    /// The floors over a cell of the tile itself.
    #[inline(always)]
    pub(super) fn over(&self, x: usize, z: usize) -> Range<u32> {
        let column = (z + self.border) * self.width + x + self.border;
        self.starts[column]..self.starts[column + 1]
    }

    #[inline(always)]
    fn column(&self, column: usize) -> Range<usize> {
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    fn collect(&mut self, columns: &mut Columns, rules: &Rules) {
        let (step, height) = (rules.body.step + SLACK, rules.body.height - SLACK);
        let mut floors = std::mem::take(&mut self.floors);
        floors.clear();
        floors.reserve(ROOM * self.width * self.width);
        floors.push(Floor::default());
        self.starts.resize(self.width * self.width + 1, 1);
        for (column, end) in self.starts[1..].iter_mut().enumerate() {
            columns.visit(column, |span, ceiling| floors.extend(floor_on(span, ceiling - height, step)));
            *end = floors.len() as u32;
        }
        self.floors = floors;
    }

    fn link(&mut self) {
        self.links.clear();
        self.links.reserve(self.floors.capacity());
        self.links.resize(self.floors.len(), [NO_FLOOR; 4]);
        let (floors, links) = (&self.floors[..], &mut self.links[..self.floors.len()]);
        let row = |z: usize| &self.starts[z * self.width..=(z + 1) * self.width];
        for z in (0..self.width).filter(|&z| row(z)[0] < row(z)[self.width]) {
            link_rows::<WEST, EAST>(floors, links, &row(z)[1..], row(z));
            if z > 0 {
                link_rows::<SOUTH, NORTH>(floors, links, row(z), row(z - 1));
            }
        }
    }

    /// A floor at a ledge may cover only a corner of its cell, so it counts as a wall.
    fn mark_ledges(&mut self, columns: &Columns, rules: &Rules) {
        self.gaps.clear();
        self.gaps.resize(self.floors.len(), u8::MAX);
        self.gaps[NO_FLOOR as usize] = 0;
        let width = self.width;
        for z in 1..width - 1 {
            let mut column = z * width + 1;
            for floor in self.starts[column] as usize..self.starts[column + width - 2] as usize {
                let links = self.links[floor];
                if links.iter().fold(true, |all, &link| all & (link != NO_FLOOR)) {
                    continue;
                }
                while self.starts[column + 1] as usize <= floor {
                    column += 1;
                }
                let feet = self.floors[floor].high;

                let beside = [column + 1, column + width, column - 1, column - width];
                let drops = |side: usize| {
                    links[side] == NO_FLOOR
                        && !columns.is_solid(beside[side], feet + SLACK, feet + rules.body.height)
                };
                if (0..4).any(drops) {
                    self.gaps[floor] = 0;
                }
            }
        }
    }

    /// Removes what is within the radius of a wall. As in a distance transform, a pass each way
    /// along x and along z is exact, and takes as long for any radius.
    fn shrink(&mut self, rules: &Rules) {
        let count = self.floors.len();
        self.spoiled.clear();
        self.spoiled.resize(count, rules.spoiled_rows[0]);
        let (links, gaps, spoiled) =
            (&self.links[..count], &mut self.gaps[..count], &mut self.spoiled[..count]);
        for floor in 1..count {
            gaps[floor] = gaps[floor].min(gaps[links[floor][WEST] as usize].saturating_add(1));
        }
        for floor in (1..count).rev() {
            gaps[floor] = gaps[floor].min(gaps[links[floor][EAST] as usize].saturating_add(1));
            let from_north = spoiled[links[floor][NORTH] as usize].saturating_sub(1);
            spoiled[floor] = rules.spoiled_rows[usize::from(gaps[floor])].max(from_north);
        }
        for floor in 1..count {
            spoiled[floor] = spoiled[floor].max(spoiled[links[floor][SOUTH] as usize].saturating_sub(1));
        }
    }

    /// Bounds are no wall: the body's middle may go right up to them.
    fn cut_to_bounds(&mut self, rules: &Rules, place: Place) {
        let Some(bounds) = rules.bounds else { return };
        // A whole cell must be within the bounds, but only its middle in one of their boxes, so
        // that boxes which touch leave no gap.
        let half_cell = rules.body.cell / 2.0 - SLACK.lesser(rules.body.cell / 4.0);
        let whole = bounds.grown(Vec3::new(-half_cell, SLACK, -half_cell));
        for z in self.border - 1..=self.border + TILE {
            for x in self.border - 1..=self.border + TILE {
                let middle = place.metres(Vec2::new(x as f32, z as f32) - self.border as f32 + 0.5);
                for floor in self.column(z * self.width + x) {
                    let point = Vec3::new(middle.x, self.floors[floor].middle, middle.y);
                    if !(whole.contains(point)
                        && rules.boxes.iter().any(|part| part.grown(Vec3::splat(SLACK)).contains(point)))
                    {
                        self.spoiled[floor] = 1;
                    }
                }
            }
        }
    }
}

/// Links each column of one row with its partner in another. Both are given by where their columns start.
#[inline(never)]
fn link_rows<const FORTH: usize, const BACK: usize>(
    floors: &[Floor],
    links: &mut [[u32; 4]],
    here: &[u32],
    there: &[u32],
) {
    let links = &mut links[..floors.len()];
    for (here, there) in here.windows(2).zip(there.windows(2)) {
        let (mut from, mut to) = (here[0], there[0]);
        // Goes up both columns at once, always leaving the floor with the lower ceiling behind.
        while from < here[1] && to < there[1] {
            let (a, b) = (&floors[from as usize], &floors[to as usize]);
            if (a.lowest..=a.highest).contains(&b.high) && (b.lowest..=b.highest).contains(&a.high) {
                (links[from as usize][FORTH], links[to as usize][BACK]) = (to, from);
                (from, to) = (from + 1, to + 1);
            } else if a.highest < b.highest {
                from += 1;
            } else {
                to += 1;
            }
        }
    }
}

/// The floor on top of a span, unless that is too steep.
#[inline(always)]
fn floor_on(span: Span, highest: f32, step: f32) -> Option<Floor> {
    // Adding 0 makes a negative zero plain.
    let (high, middle) = (span.top() + 0.0, span.walkable_middle() + 0.0);
    let clutter = high - span.walkable_top();
    if clutter <= SLACK {
        // A slope falls as far below its middle as it rises above it.
        return Some(Floor { high, middle, lowest: 2.0 * middle - high - step, highest });
    }
    // Something steep stands on the floor. It is stepped on if it is low enough.
    (clutter <= step).then_some(Floor { high, middle: high, lowest: high - step, highest })
}
