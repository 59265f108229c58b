//! Which columns of a grid a triangle touches, and from what height to what height in each.
//!
//! By the separating axis theorem, the heights in a column are those that the triangle's plane and
//! both of its side views allow. Each of these is linear, so a column costs a few additions and no
//! clipping. Moving each bound outward grows the triangle by a body. The ground, the air and the
//! sorting of triangles into tiles all use this.

use std::ops::Range;

use crate::math::{Compare, DVec3, Vec3, ceil, floor};

/// A triangle must reach this share of a cell into it. So geometry that lies on the grid's lines
/// stays out of the cells beside it, however it was rounded.
pub(super) const GRAZE: f32 = 1.0 / 1024.0;

/// A wall on a line of the grid goes to one of the two cells. Heights are taken this share of a cell
/// beyond a column, so that either has all of it.
const OVERLAP: f32 = 3.0 * GRAZE;

/// Steeper bounds lose more to rounding than they gain. Any slope gives a valid bound.
const STEEPEST: f32 = 1024.0;

/// The body that a triangle is grown by: a sphere, an upright cylinder, or nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Growth {
    pub(super) sphere: f32,
    pub(super) cylinder: f32,
    pub(super) half_height: f32,
}

impl Growth {
    /// How far it reaches along each axis.
    #[inline(always)]
    pub(super) fn reach(self) -> Vec3 {
        Vec3::new(self.cylinder, self.half_height, self.cylinder) + self.sphere
    }

    /// How far it raises a surface of this slope.
    #[inline(always)]
    fn rise(self, slope: f32) -> f32 {
        self.sphere * (1.0 + slope * slope).sqrt() + self.cylinder * slope.abs() + self.half_height
    }
}

/// Takes points into a grid's own units, in `f64` so that a tile far out is as exact as any.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// Cells a metre.
    pub(super) scale: DVec3,
    /// The grid's corner, in cells.
    pub(super) origin: DVec3,
}

impl Frame {
    #[inline(always)]
    pub(super) fn place(&self, point: Vec3) -> Vec3 {
        (point.as_dvec3() * self.scale - self.origin).as_vec3()
    }
}

/// A triangle seen along one axis: for each strip along u, the range of v that it covers.
///
/// The first three lanes are its edges, and the fourth is its box. Two more bevel a grown corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct View<const LANES: usize> {
    slopes: [f32; LANES],
    lows: [f32; LANES],
    highs: [f32; LANES],
}

impl<const LANES: usize> View<LANES> {
    /// Rows along z, and the range of x in each. It leaves out what only grazes a row, except where
    /// an edge runs so nearly along the row that a whole cell of a wall could go missing.
    #[inline(always)]
    pub(super) fn from_above([a, b, c]: &[Vec3; 3], growth: impl Fn(f32) -> f32) -> Self {
        Self::new(
            [a.z, b.z, c.z],
            [a.x, b.x, c.x],
            |slope| if slope.abs() < 64.0 { GRAZE } else { -OVERLAP },
            growth,
        )
    }

    /// For a bound of some slope, `inset` narrows the strip and `growth` moves the bound outward.
    #[inline(always)]
    fn new(u: [f32; 3], v: [f32; 3], inset: impl Fn(f32) -> f32, growth: impl Fn(f32) -> f32) -> Self {
        let runs = [u[1] - u[0], u[2] - u[1], u[0] - u[2], 1.0, 1.0, 1.0];
        let rises = [v[1] - v[0], v[2] - v[1], v[0] - v[2], 0.0, 1.0, -1.0];
        let mut view = Self { slopes: [0.0; LANES], lows: [0.0; LANES], highs: [0.0; LANES] };
        for lane in 0..LANES {
            let slope = (rises[lane] / runs[lane]).within(-STEEPEST, STEEPEST);
            let [a, b, c] = [v[0] - slope * u[0], v[1] - slope * u[1], v[2] - slope * u[2]];
            let (entering, leaving, growth) =
                (slope * inset(slope), slope * (1.0 - inset(slope)), growth(slope));
            view.slopes[lane] = slope;
            view.lows[lane] = a.lesser(b).lesser(c) + entering.lesser(leaving) - growth;
            view.highs[lane] = a.greater(b).greater(c) + entering.greater(leaving) + growth;
        }
        view
    }

    #[inline(always)]
    pub(super) fn range(&self, strip: i32) -> (f32, f32) {
        let (mut low, mut high) = (f32::NEG_INFINITY, f32::INFINITY);
        for lane in 0..LANES {
            let shift = self.slopes[lane] * strip as f32;
            (low, high) = (low.greater(self.lows[lane] + shift), high.lesser(self.highs[lane] + shift));
        }
        (low, high)
    }
}

/// A triangle's plane as heights over the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) along_x: f32,
    along_z: f32,
    at_origin: f32,
    /// How far it lies above and below its height at a column's middle. Infinite for a wall.
    pub(super) spread: f32,
}

impl Plane {
    #[inline(always)]
    fn new(corners: &[Vec3; 3], growth: impl Fn(f32) -> f32) -> Self {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let (along_x, along_z) = (-normal.x / normal.y, -normal.z / normal.y);
        let steepness = along_x.abs() + along_z.abs();
        if steepness <= STEEPEST {
            let at_origin = corners[0].y + along_x * (0.5 - corners[0].x) + along_z * (0.5 - corners[0].z);
            let spread = steepness * (0.5 + OVERLAP) + growth((along_x * along_x + along_z * along_z).sqrt());
            Self { along_x, along_z, at_origin, spread }
        } else {
            Self { along_x: 0.0, along_z: 0.0, at_origin: corners[0].y, spread: f32::INFINITY }
        }
    }

    /// Its height in the middle of the column at x = 0 in row `z`.
    #[inline(always)]
    pub(super) fn row_start(&self, z: i32) -> f32 {
        self.at_origin + self.along_z * z as f32
    }
}

/// All that is needed to walk over a triangle's columns.
pub(super) struct Footprint<const LANES: usize> {
    /// For each row, the range of x.
    pub(super) from_above: View<LANES>,
    /// For each row, the range of heights.
    pub(super) rows: View<LANES>,
    /// For each x, the range of heights.
    pub(super) columns: View<LANES>,
    pub(super) plane: Plane,
}

impl<const LANES: usize> Footprint<LANES> {
    #[inline(always)]
    pub(super) fn new(corners: &[Vec3; 3], growth: Option<Growth>) -> Self {
        let [a, b, c] = *corners;
        let (x, y, z) = ([a.x, b.x, c.x], [a.y, b.y, c.y], [a.z, b.z, c.z]);
        let rise = |slope: f32| growth.map_or(0.0, |growth| growth.rise(slope));
        let widen = |slope: f32| growth.map_or(0.0, |growth| growth.reach().x * (1.0 + slope * slope).sqrt());
        Self {
            from_above: View::from_above(corners, widen),
            rows: View::new(z, y, |_| -OVERLAP, rise),
            columns: View::new(x, y, |_| -OVERLAP, rise),
            plane: Plane::new(corners, rise),
        }
    }

    /// The heights in one column. Loops over many columns work these parts out once instead.
    pub(super) fn heights(&self, x: i32, z: i32) -> (f32, f32) {
        let (row, column) = (self.rows.range(z), self.columns.range(x));
        let middle = self.plane.row_start(z) + self.plane.along_x * x as f32;
        (
            row.0.greater(column.0).greater(middle - self.plane.spread),
            row.1.lesser(column.1).lesser(middle + self.plane.spread),
        )
    }
}

/// The cells within `limits` that the stretch from `low` to `high` reaches into.
#[inline(always)]
pub(super) fn cells_between((low, high): (f32, f32), limits: &Range<i32>) -> Range<i32> {
    floor(low + GRAZE).max(limits.start)..ceil(high - GRAZE).min(limits.end)
}

/// The corners of a triangle's box.
#[inline(always)]
pub(super) fn extremes(corners: &[Vec3; 3]) -> (Vec3, Vec3) {
    (corners[0].min(corners[1]).min(corners[2]), corners[0].max(corners[1]).max(corners[2]))
}
