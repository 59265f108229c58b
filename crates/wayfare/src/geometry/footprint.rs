//! Which columns of a grid a triangle touches, and from what height to what height in each.
//!
//! By the separating axis theorem, the heights in a column are those that the triangle's plane and
//! both of its side views allow. Each of these is linear, so a column costs a few additions and no
//! clipping. Moving each bound outward grows the triangle by a body. The ground, the air and the
//! sorting of triangles into tiles all use this.
//!
//! A range is kept as (minus its low end, its high end), so that narrowing both ends is one vector
//! minimum. No lane is ever NaN, and nothing depends on the sign of a zero, so every processor's
//! minimum gives the same result.

use std::ops::Range;

use glam::Mat4;

use crate::math::{Compare, DVec3, Vec3, Vec4, Vec4Swizzles};

/// A triangle must reach this share of a cell into it. So geometry that lies on the grid's lines
/// stays out of the cells beside it, however it was rounded.
pub(crate) const GRAZE: f32 = 1.0 / 1024.0;

/// Beyond this many cells from the origin, an `f32` cannot tell neighbouring ones apart.
pub(crate) const FARTHEST_CELL: f32 = (1 << 23) as f32;

/// A wall on a line of the grid goes to one of the two cells. Heights are taken this share of a cell
/// beyond a column, so that either has all of it.
const OVERLAP: f32 = 3.0 * GRAZE;

/// Steeper bounds lose more to rounding than they gain. Any slope gives a valid bound.
const STEEPEST: f32 = 1024.0;

/// The body that a triangle is grown by: a sphere, an upright cylinder, or nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Growth {
    pub(crate) sphere: f32,
    pub(crate) cylinder: f32,
    pub(crate) half_height: f32,
}

impl Growth {
    /// How far it reaches along each axis.
    #[inline(always)]
    pub(crate) fn reach(self) -> Vec3 {
        Vec3::new(self.cylinder, self.half_height, self.cylinder) + self.sphere
    }

    /// How far it raises surfaces of these slopes.
    #[inline(always)]
    fn rise(self, slopes: Vec4) -> Vec4 {
        self.sphere * secants(slopes) + self.cylinder * slopes.abs() + self.half_height
    }
}

#[inline(always)]
fn secants(slopes: Vec4) -> Vec4 {
    (slopes * slopes + 1.0).map(f32::sqrt)
}

/// Takes points into a grid's own units, in `f64` so that a tile far out is as exact as any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Cells a metre.
    pub(crate) scale: DVec3,
    /// The grid's corner, in cells.
    pub(crate) origin: DVec3,
}

impl Frame {
    #[inline(always)]
    pub(crate) fn place(&self, point: Vec3) -> Vec3 {
        (point.as_dvec3() * self.scale - self.origin).as_vec3()
    }

    #[inline(always)]
    pub(crate) fn place_triangle(&self, [a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
        [self.place(a), self.place(b), self.place(c)]
    }
}

/// Four pairs of parallel lines round a triangle that is seen along one axis, in the plane (u, v).
struct View {
    slopes: Vec4,
    /// Minus the least v and the greatest v that each pair allows in the strip from u = 0 to 1.
    below: Vec4,
    above: Vec4,
}

impl View {
    /// The slopes of the triangle's three edges, and 0 for its box.
    #[inline(always)]
    fn edge_slopes(u: Vec4, v: Vec4) -> Vec4 {
        let (runs, rises) = (u.yzxw() - u, v.yzxw() - v);
        let steepest = Vec4::new(STEEPEST, STEEPEST, STEEPEST, 0.0);
        Vec4::select(rises.abs().cmplt(runs.abs() * STEEPEST), rises / runs, steepest)
    }

    /// `inset` narrows the strip, and `growth` moves the lines outward.
    #[inline(always)]
    fn new(u: Vec4, v: Vec4, slopes: Vec4, inset: Vec4, growth: Vec4) -> Self {
        let (a, b, c) =
            (v.xxxx() - slopes * u.xxxx(), v.yyyy() - slopes * u.yyyy(), v.zzzz() - slopes * u.zzzz());
        let (middle, half) = (slopes * 0.5, slopes.abs() * (0.5 - inset) + growth);
        Self { slopes, below: half - middle - a.min(b).min(c), above: half + middle + a.max(b).max(c) }
    }
}

/// Four upper bounds on each lane of a vector, each linear in a strip's number.
#[derive(Clone, Copy)]
struct Limits {
    starts: Mat4,
    steps: Mat4,
}

impl Limits {
    #[inline(always)]
    fn new(starts: [Vec4; 4], steps: [Vec4; 4]) -> Self {
        let lanes = |[x, y, z, w]: [Vec4; 4]| Mat4::from_cols(x, y, z, w).transpose();
        Self { starts: lanes(starts), steps: lanes(steps) }
    }

    #[inline(always)]
    fn at(&self, strip: f32) -> Vec4 {
        let bound = |index: usize| self.starts.col(index) + self.steps.col(index) * strip;
        bound(0).min(bound(1)).min(bound(2).min(bound(3)))
    }
}

/// All that is needed to walk over a triangle's columns. With 2 `SETS` of limits, the second
/// bevels the corners that growing would leave square.
pub(crate) struct Footprint<const SETS: usize> {
    rows: [Limits; SETS],
    columns: [Limits; SETS],
    /// The plane's heights in column (0, 0), and what a step along x and along z adds.
    plane: [Vec4; 3],
}

/// One row of a footprint.
pub(crate) struct Row {
    /// Minus the least height, the greatest, minus the least x and the greatest.
    limits: Vec4,
    plane: Vec4,
    along_x: Vec4,
}

impl<const SETS: usize> Footprint<SETS> {
    #[inline(always)]
    pub(crate) fn new(corners: &[Vec3; 3], growth: Option<Growth>) -> Self {
        let [a, b, c] = *corners;
        let (x, y, z) =
            (Vec4::new(a.x, b.x, c.x, 0.0), Vec4::new(a.y, b.y, c.y, 0.0), Vec4::new(a.z, b.z, c.z, 0.0));
        let rise = |slopes| growth.map_or(Vec4::ZERO, |growth| growth.rise(slopes));
        let slopes =
            |set, u, v| if set == 0 { View::edge_slopes(u, v) } else { Vec4::new(1.0, -1.0, 0.5, -0.5) };
        let side_view =
            |set, u| View::new(u, y, slopes(set, u, y), Vec4::splat(-OVERLAP), rise(slopes(set, u, y)));
        let rows = |set| {
            // What only grazes a row is left out, except where an edge runs so nearly along the
            // row that a whole cell of a wall could go missing.
            let slopes = slopes(set, z, x);
            let inset = Vec4::select(
                slopes.abs().cmplt(Vec4::splat(64.0)),
                Vec4::splat(GRAZE),
                Vec4::splat(-OVERLAP),
            );
            let top = View::new(
                z,
                x,
                slopes,
                inset,
                growth.map_or(Vec4::ZERO, |growth| growth.reach().x * secants(slopes)),
            );
            let side = side_view(set, z);
            Limits::new(
                [side.below, side.above, top.below, top.above],
                [-side.slopes, side.slopes, -top.slopes, top.slopes],
            )
        };
        let columns = |set| {
            let View { slopes, below, above } = side_view(set, x);
            Limits::new([below, above, above, above], [-slopes, slopes, slopes, slopes])
        };
        let (mut all_rows, mut all_columns) = ([rows(0); SETS], [columns(0); SETS]);
        for set in 1..SETS {
            (all_rows[set], all_columns[set]) = (rows(set), columns(set));
        }
        Self {
            rows: all_rows,
            columns: all_columns,
            plane: plane(corners, |slope| rise(Vec4::splat(slope)).x),
        }
    }

    #[inline(always)]
    pub(crate) fn row(&self, z: i32) -> Row {
        Row {
            limits: tightest(&self.rows, z),
            plane: self.plane[0] + self.plane[2] * z as f32,
            along_x: self.plane[1],
        }
    }

    /// What all columns at one x share. It is worked out once and handed to [`Row::heights`].
    #[inline(always)]
    pub(crate) fn across(&self, x: i32) -> Vec4 {
        tightest(&self.columns, x)
    }
}

#[inline(always)]
fn tightest(sets: &[Limits], strip: i32) -> Vec4 {
    sets[1..].iter().fold(sets[0].at(strip as f32), |least, set| least.min(set.at(strip as f32)))
}

#[inline(always)]
fn plane(corners: &[Vec3; 3], rise: impl Fn(f32) -> f32) -> [Vec4; 3] {
    let (a, normal) = (corners[0], normal_of(corners));
    if normal.x.abs() + normal.z.abs() >= STEEPEST * normal.y.abs() {
        // A wall's side views say it all.
        return [Vec4::MAX, Vec4::ZERO, Vec4::ZERO];
    }
    let (along_x, along_z) = (-normal.x / normal.y, -normal.z / normal.y);
    let middle = a.y + along_x * (0.5 - a.x) + along_z * (0.5 - a.z);
    let spread = (along_x.abs() + along_z.abs()) * (0.5 + OVERLAP)
        + rise((along_x * along_x + along_z * along_z).sqrt());
    let signs = Vec4::new(-1.0, 1.0, 1.0, 1.0);
    [signs * middle + Vec4::new(spread, spread, spread, 0.0), signs * along_x, signs * along_z]
}

impl Row {
    /// The least and the greatest x.
    #[inline(always)]
    pub(crate) fn reach(&self) -> (f32, f32) {
        (-self.limits.z, self.limits.w)
    }

    /// For one column: minus the least height, the greatest twice, and that in the column's middle.
    #[inline(always)]
    pub(crate) fn heights(&self, x: f32, across: Vec4) -> Vec4 {
        (self.plane + self.along_x * x).min(self.limits.xyyy()).min(across)
    }
}

/// The cells that the stretch from `low` to `high` reaches into, uncut by any grid. It is empty if
/// the stretch lies on a line of the grid.
#[inline(always)]
pub(crate) fn cells_touched((low, high): (f32, f32)) -> Range<i32> {
    /// Adding this leaves a number's nearest integer in its low bits, far quicker than a cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    const LIMIT: f32 = (1 << 22) as f32;
    let round = |value: f32| {
        (value.within(-LIMIT, LIMIT) + ROUNDER).to_bits().cast_signed() - ROUNDER.to_bits().cast_signed()
    };
    round(low + (GRAZE - 0.5))..round(high + (0.5 - GRAZE))
}

/// Those of them that are within `limits`.
#[inline(always)]
pub(crate) fn cells_between(stretch: (f32, f32), limits: &Range<i32>) -> Range<i32> {
    let cells = cells_touched(stretch);
    cells.start.max(limits.start)..cells.end.min(limits.end)
}

/// The corners of a triangle's box.
#[inline(always)]
pub(crate) fn extremes(corners: &[Vec3; 3]) -> (Vec3, Vec3) {
    (corners[0].min(corners[1]).min(corners[2]), corners[0].max(corners[1]).max(corners[2]))
}

/// A triangle's normal, with twice its area as length.
#[inline(always)]
pub(crate) fn normal_of([a, b, c]: &[Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}
