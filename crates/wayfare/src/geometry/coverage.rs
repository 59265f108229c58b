//! Which part of the world is loaded, seen from above.
//!
//! A tile is loaded if its middle is, and a box includes its least edges but not its greatest. So boxes
//! that meet share out the tiles of every grid, whatever its size.

use std::sync::Arc;

use super::Bounds;
use crate::error::{Error, ErrorKind, Result};
use crate::math::{Compare, IVec2, distinct};

/// Lines along both axes cut the plane into fields, each loaded or not. No line is needless, so equal
/// coverages are equal values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Coverage {
    /// The x of each line along z, and the z of each line along x, in order.
    pub(crate) lines: [Arc<[f32]>; 2],
    /// Row by row.
    pub(crate) fields: Arc<[bool]>,
}

impl Default for Coverage {
    fn default() -> Self {
        Self::uniform(true)
    }
}

impl Coverage {
    /// Everything, or nothing.
    pub(crate) fn uniform(loaded: bool) -> Self {
        Self { lines: Default::default(), fields: [loaded].into() }
    }

    /// What is over or under a caller's box, whose sides may be endless.
    pub(crate) fn of_region(bounds: Bounds) -> Result<Self> {
        let ranges = [0, 2].map(|axis| [bounds.min[axis], bounds.max[axis]]);
        if !ranges.iter().all(|[least, most]| least < most) {
            let [[x0, x1], [z0, z1]] = ranges;
            let message = format!(
                "a region runs from x = {x0} to {x1} and from z = {z0} to {z1}, but each minimum must be below its maximum"
            );
            return Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&["region"]));
        }
        let lines = ranges.map(|range| range.into_iter().filter(|line| line.is_finite()).collect());
        Ok(Self::new(lines, |corner| {
            (0..2).all(|axis| (ranges[axis][0]..ranges[axis][1]).contains(&corner[axis]))
        }))
    }

    /// What `keep` makes of the two at each place.
    pub(crate) fn combined(&self, other: &Self, keep: impl Fn(bool, bool) -> bool) -> Self {
        let lines = [0, 1].map(|axis| {
            let mut lines = [&self.lines[axis][..], &other.lines[axis][..]].concat();
            lines.sort_by(f32::total_cmp);
            lines
        });
        let covers = |coverage: &Self, corner: [f32; 2]| coverage.field(|axis, line| line <= corner[axis]);
        Self::new(lines, |corner| keep(covers(self, corner), covers(other, corner)))
    }

    pub(crate) fn inverted(&self) -> Self {
        Self { lines: self.lines.clone(), fields: self.fields.iter().map(|loaded| !loaded).collect() }
    }

    /// Keeps those of the sorted lines at which something changes. `covers` is given a field's least corner.
    fn new(lines: [Vec<f32>; 2], covers: impl Fn([f32; 2]) -> bool) -> Self {
        let starts = |lines: &[f32]| [&[f32::NEG_INFINITY], lines].concat();
        let all = [0, 1].map(|axis| starts(&lines[axis]));
        let lines = [0, 1].map(|axis| {
            let at =
                |along: f32, across: f32| covers(if axis == 0 { [along, across] } else { [across, along] });
            let matters = |pair: &&[f32]| {
                all[1 - axis].iter().any(|&across| at(pair[0], across) != at(pair[1], across))
            };
            all[axis].windows(2).filter(matters).map(|pair| pair[1] + 0.0).collect::<Arc<[f32]>>()
        });
        let [xs, zs] = [0, 1].map(|axis| starts(&lines[axis]));
        let fields = zs.iter().flat_map(|&z| xs.iter().map(move |&x| [x, z])).map(covers).collect();
        Self { lines, fields }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.lines.iter().all(|lines| lines.is_sorted_by(|a, b| a < b))
            && self.fields.len() as u64 == self.lines.iter().map(|lines| lines.len() as u64 + 1).product()
    }

    pub(crate) fn is_whole(&self) -> bool {
        *self.fields == [true]
    }

    /// Whether a tile is loaded, on a grid whose tiles have sides of so many metres.
    pub(crate) fn covers(&self, key: IVec2, side: f64) -> bool {
        self.field(|axis, line| first_tile_past(line, side) <= key[axis])
    }

    fn field(&self, is_past: impl Fn(usize, f32) -> bool) -> bool {
        let [column, row] = [0, 1].map(|axis| self.lines[axis].partition_point(|&line| is_past(axis, line)));
        self.fields[row * (self.lines[0].len() + 1) + column]
    }

    /// Boxes of endless height that make up what is loaded.
    pub(crate) fn boxes(&self) -> Vec<Bounds> {
        let edge = |axis: usize, field: usize| match field.checked_sub(1) {
            None => f32::NEG_INFINITY,
            Some(line) => self.lines[axis].get(line).copied().unwrap_or(f32::INFINITY),
        };
        let mut boxes = Vec::new();
        for (row, fields) in self.fields.chunks(self.lines[0].len() + 1).enumerate() {
            let mut end = 0;
            for run in fields.chunk_by(|a, b| a == b) {
                end += run.len();
                let (min, max) = (
                    [edge(0, end - run.len()), f32::NEG_INFINITY, edge(1, row)],
                    [edge(0, end), f32::INFINITY, edge(1, row + 1)],
                );
                boxes.extend(run[0].then_some(Bounds { min, max }));
            }
        }
        boxes
    }

    /// The least box round all that.
    #[cfg(feature = "bake")]
    pub(crate) fn hull(&self) -> Bounds {
        Bounds::around_boxes(self.boxes())
    }

    /// The boxes as each one's first tile and the one just past its last.
    pub(crate) fn tiles(&self, side: f64) -> Vec<[IVec2; 2]> {
        let key = |corner: [f32; 3]| [corner[0], corner[2]].map(|line| first_tile_past(line, side));
        let ranges = distinct(self.boxes().into_iter().map(|part| [key(part.min), key(part.max)]));
        ranges
            .into_iter()
            .map(|range| range.map(IVec2::from))
            .filter(|[first, end]| first.cmplt(*end).all())
            .collect()
    }
}

/// The first tile whose middle is on a line or past it. Far lines are moved in, to where no tile is.
fn first_tile_past(line: f32, side: f64) -> i32 {
    const FARTHEST: f64 = (1 << 30) as f64;
    libm::ceil(f64::from(line) / side - 0.5).within(-FARTHEST, FARTHEST) as i32
}
