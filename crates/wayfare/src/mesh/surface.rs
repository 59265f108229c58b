//! The heights of a polygon that is not flat.
//!
//! A bake gives a grid of samples, because it has such a grid already and a lookup takes constant
//! time. Smooth ground keeps only every second, fourth or eighth sample. Other tools give triangles.

use crate::geometry::Bounds;
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, turn};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Surface {
    Grid(Grid),
    Triangles(Patch),
}

impl Surface {
    #[inline]
    pub(crate) fn height(&self, point: Vec2) -> f32 {
        match self {
            Self::Grid(grid) => grid.height(point),
            Self::Triangles(patch) => {
                height_among(patch.triangles.iter().copied(), point).unwrap_or(patch.triangles[0][0].y)
            }
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.is_sound(),
            Self::Triangles(Patch { triangles }) => {
                let is_near = |corner: &Vec3| corner.abs().max_element() < super::Tile::FARTHEST;
                !triangles.is_empty() && triangles.as_flattened().iter().all(is_near)
            }
        }
    }

    /// The least and the greatest height.
    pub(crate) fn range(&self) -> (f32, f32) {
        match self {
            Self::Grid(grid) => grid.range(),
            Self::Triangles(patch) => {
                let Bounds { min, max } = Bounds::around(patch.triangles.as_flattened().iter().copied());
                (min[1], max[1])
            }
        }
    }

    /// Whether its heights in and round a box, seen from above, span any of the box's own.
    pub(super) fn reaches(&self, bounds: &Bounds) -> bool {
        let around = match self {
            Self::Grid(grid) => grid.around(bounds),
            Self::Triangles(patch) => {
                let column = bounds.grown(Vec3::new(0.0, f32::INFINITY, 0.0));
                let boxes = patch.triangles.iter().map(|&corners| Bounds::around(corners));
                boxes.filter(|one| one.touches(&column)).fold(Bounds::EMPTY, |all, one| all.union(one))
            }
        };
        around.min[1] <= bounds.max[1] && around.max[1] >= bounds.min[1]
    }

    /// Whether it is one plane that holds these corners too, and so tells nothing that they do not.
    pub(super) fn is_plane_through(&self, corners: impl Iterator<Item = Vec3>) -> bool {
        /// A difference in height, in metres, that nobody sees.
        const UNSEEN: f32 = 0.001;
        let Self::Triangles(Patch { triangles }) = self else { return false };
        let [a, b, c] = triangles[0];
        let normal = (b - a).cross(c - a);
        let mut points = triangles.as_flattened().iter().copied().chain(corners);
        points.all(|point| normal.dot(point - a).abs() <= UNSEEN * normal.y.abs())
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Grid(grid) => grid.memory(),
                Self::Triangles(patch) => size_of_val(&patch.triangles[..]),
            }
    }
}

/// Triangles that cover a polygon. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    pub(crate) triangles: Vec<[Vec3; 3]>,
}

impl Patch {
    /// Keeps the triangles that have area seen from above, if there are any.
    pub(super) fn new(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let has_area = |[a, b, c]: &[Vec3; 3]| turn(a.xz(), b.xz(), c.xz()) != 0.0;
        let triangles: Vec<_> = triangles.iter().copied().filter(has_area).collect();
        (!triangles.is_empty()).then_some(Self { triangles })
    }
}

/// The triangles round the first corner of a convex outline.
pub(super) fn fan(outline: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    outline[1..].windows(2).map(|pair| [outline[0], pair[0], pair[1]])
}

/// The height of the triangle that a point is in, or else of the one that it is least outside.
pub(super) fn height_among(triangles: impl Iterator<Item = [Vec3; 3]>, point: Vec2) -> Option<f32> {
    let mut best = (f32::NEG_INFINITY, None);
    for [a, b, c] in triangles {
        let whole = turn(a.xz(), b.xz(), c.xz());
        let (of_b, of_c) = (turn(a.xz(), point, c.xz()) / whole, turn(a.xz(), b.xz(), point) / whole);
        let shares = Vec3::new(1.0 - of_b - of_c, of_b, of_c);
        if shares.is_finite() && shares.min_element() > best.0 {
            // Shares held to the triangle keep a steep sliver from throwing the height far off.
            let held = shares.max(Vec3::ZERO);
            let rise = ((b.y - a.y) * held.y + (c.y - a.y) * held.z) / (held.x + held.y + held.z);
            best = (shares.min_element(), Some(a.y + rise));
            if best.0 >= 0.0 {
                break;
            }
        }
    }
    best.1
}

/// Heights at even spacing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Grid {
    /// Where the first sample is, as (x, z).
    pub(crate) origin: Vec2,
    /// Metres between samples, along x and z.
    pub(crate) spacing: Vec2,
    /// Samples in a row. There are at least two, and at least two rows.
    pub(crate) columns: u32,
    /// The height of a sample of 0.
    pub(crate) base: f32,
    /// The height that a sample's 1 adds.
    pub(crate) unit: f32,
    pub(crate) samples: Vec<u16>,
}

impl Grid {
    fn height(&self, point: Vec2) -> f32 {
        let columns = self.columns as usize;
        let place = (point - self.origin) / self.spacing;
        let split = |place: f32, count: usize| {
            let whole = (place as usize).min(count - 2);
            (whole, (place - whole as f32).within(0.0, 1.0))
        };
        let ((column, across), (row, down)) =
            (split(place.x, columns), split(place.y, self.samples.len() / columns));
        let [near, far] = [row, row + 1].map(|row| {
            let [left, right] = [0, 1].map(|step| f32::from(self.samples[row * columns + column + step]));
            left + (right - left) * across
        });
        self.base + (near + (far - near) * down) * self.unit
    }

    /// A box with the heights of the samples that lie round another.
    fn around(&self, bounds: &Bounds) -> Bounds {
        let [low, high] =
            [bounds.low(), bounds.high()].map(|corner| (corner.xz() - self.origin) / self.spacing);
        let span = |low: f32, high: f32, count: usize| {
            (low as usize).min(count - 2)..(high as usize).min(count - 2) + 2
        };
        let columns = self.columns as usize;
        let rows = span(low.y, high.y, self.samples.len() / columns);
        let samples = rows.flat_map(|row| &self.samples[row * columns..][span(low.x, high.x, columns)]);
        Bounds::around(samples.map(|&sample| Vec3::splat(self.base + f32::from(sample) * self.unit)))
    }

    fn is_sound(&self) -> bool {
        let columns = self.columns as usize;
        let whole_rows =
            columns >= 2 && self.samples.len().is_multiple_of(columns) && self.samples.len() / columns >= 2;
        whole_rows && self.spacing.min_element() > 0.0 && self.unit >= 0.0 && self.range().1.is_finite()
    }

    /// The least and the greatest height.
    fn range(&self) -> (f32, f32) {
        (
            self.base,
            self.base + f32::from(self.samples.iter().fold(0, |top, &sample| sample.max(top))) * self.unit,
        )
    }

    fn memory(&self) -> usize {
        size_of_val(&self.samples[..])
    }
}
