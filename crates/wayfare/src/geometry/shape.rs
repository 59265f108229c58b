//! The shapes that a level takes, and how each becomes triangles.

use super::bounds::BOX_TRIANGLES;
use super::hull::convex_hull;
use super::{Bounds, Transform};
use crate::area::Mark;
use crate::error::{Error, Result, require, require_positive};
use crate::math::{Vec3, sine_and_cosine};

/// A piece of geometry. It is checked when it is added to a [`Level`](super::Level).
///
/// ```
/// use wayfare::{Level, Shape, Transform};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]))?;
/// level.add_shape(Shape::sphere([0.0; 3], 2.0).transformed(Transform::IDENTITY.moved([4.0, 1.0, 0.0])))?;
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    form: Form,
    transform: Transform,
    /// None, one for all triangles, or one for each.
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Triangles(Triangles),
    HeightField { columns: usize, spacing: f32, heights: Vec<f32> },
    Cuboid(Bounds),
    Capsule { ends: [Vec3; 2], radius: f32 },
    Convex(Vec<Vec3>),
}

/// Indexed triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Triangles {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) indices: Vec<[u32; 3]>,
}

impl Shape {
    /// Triangles, as three indices into `vertices` each. One can be walked on from the side where
    /// its corners run counter-clockwise, and blocks from both. They need not be watertight.
    pub fn triangles(
        vertices: impl IntoIterator<Item = impl Into<[f32; 3]>>,
        indices: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        Self::of(Form::Triangles(Triangles {
            vertices: points(vertices),
            indices: indices.into_iter().collect(),
        }))
    }

    /// Terrain: rows of `columns` heights, `spacing` apart. It starts at the origin; a row runs
    /// along x, and rows follow each other along z.
    pub fn height_field(columns: usize, spacing: f32, heights: impl IntoIterator<Item = f32>) -> Self {
        Self::of(Form::HeightField { columns, spacing, heights: heights.into_iter().collect() })
    }

    /// A solid box between two corners.
    pub fn cuboid(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self::of(Form::Cuboid(Bounds::new(min, max)))
    }

    /// A solid ball. Its triangles enclose it, and stand out by at most 2% of the radius.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        let center = center.into();
        Self::capsule(center, center, radius)
    }

    /// All that lies within `radius` of the line between two points, enclosed like a sphere.
    pub fn capsule(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self::of(Form::Capsule { ends: [from.into().into(), to.into().into()], radius })
    }

    /// The least convex solid that holds the points. They must not all lie in one plane.
    pub fn convex(corners: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self::of(Form::Convex(points(corners)))
    }

    /// The same shape, put elsewhere. Faces keep their outside under a mirror.
    pub fn transformed(self, transform: Transform) -> Self {
        Self { transform: self.transform.then(transform), ..self }
    }

    /// Gives the ground on this shape an area and flags.
    pub fn with_mark(self, mark: impl Into<Mark>) -> Self {
        self.with_marks([mark.into()])
    }

    /// Gives each triangle a mark of its own. A height field has two triangles a square, row by row.
    pub fn with_marks(self, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { marks: marks.into_iter().collect(), ..self }
    }

    /// Whether its triangles could form a closed shell.
    pub(super) fn may_be_closed(&self) -> bool {
        !matches!(self.form, Form::HeightField { .. })
    }

    fn of(form: Form) -> Self {
        Self { form, transform: Transform::IDENTITY, marks: Vec::new() }
    }

    /// The shape's triangles in place, with finite vertices and valid indices.
    pub(crate) fn into_triangles(self) -> Result<Triangles> {
        let mut triangles = match self.form {
            Form::Triangles(triangles) => triangles,
            Form::HeightField { columns, spacing, heights } => height_field(columns, spacing, &heights)?,
            Form::Cuboid(bounds) => cuboid(bounds)?,
            Form::Capsule { ends, radius } => capsule(ends, radius)?,
            Form::Convex(vertices) => {
                check_finite(&vertices)?;
                Triangles { indices: convex_hull(&vertices)?, vertices }
            }
        };
        triangles.check()?;
        if self.transform != Transform::IDENTITY {
            triangles.vertices.iter_mut().for_each(|vertex| *vertex = self.transform.apply(*vertex).into());
            if !triangles.vertices.iter().all(|vertex| vertex.is_finite()) {
                return Err(Error::geometry(
                    "a transform gives points that are not finite; check its numbers",
                ));
            }
            if self.transform.mirrors() {
                triangles.indices.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        Ok(triangles)
    }
}

impl Triangles {
    pub(crate) fn check(&self) -> Result<()> {
        check_finite(&self.vertices)?;
        let count = self.vertices.len();
        match self.indices.as_flattened().iter().enumerate().find(|(_, index)| **index as usize >= count) {
            Some((place, index)) => Err(Error::geometry(format!(
                "triangle {} uses vertex {index}, but there are only {count} vertices, counted from 0",
                place / 3
            ))),
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        let [a, b, c] = self.indices[triangle];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }
}

fn points(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Vec<Vec3> {
    points.into_iter().map(|point| point.into().into()).collect()
}

fn check_finite(vertices: &[Vec3]) -> Result<()> {
    match vertices.iter().position(|vertex| !vertex.is_finite()) {
        Some(index) => Err(Error::geometry(format!(
            "vertex {index} is {}, but coordinates must be finite numbers; mend or remove it",
            vertices[index]
        ))),
        None => Ok(()),
    }
}

fn cuboid(bounds: Bounds) -> Result<Triangles> {
    if bounds.low().cmpgt(bounds.high()).any() {
        let Bounds { min, max } = bounds;
        return Err(Error::geometry(format!(
            "a box runs from {min:?} to {max:?}; give its least corner first"
        )));
    }
    Ok(Triangles { vertices: bounds.corners().into(), indices: BOX_TRIANGLES.into() })
}

fn height_field(columns: usize, spacing: f32, heights: &[f32]) -> Result<Triangles> {
    require_positive("spacing", spacing)?;
    if columns < 2 || !heights.len().is_multiple_of(columns) || heights.len() / columns < 2 {
        return Err(Error::geometry(format!(
            "a height field has {} heights in rows of {columns}; it needs at least two whole rows of at least two",
            heights.len()
        )));
    }
    let vertex = |(index, &height): (usize, &f32)| {
        Vec3::new((index % columns) as f32 * spacing, height, (index / columns) as f32 * spacing)
    };
    let next_row = columns as u32;
    let squares = (0..(heights.len() - columns) as u32).filter(|index| index % next_row != next_row - 1);
    Ok(Triangles {
        vertices: heights.iter().enumerate().map(vertex).collect(),
        indices: squares
            .flat_map(|at| [[at, at + next_row, at + 1], [at + 1, at + next_row, at + next_row + 1]])
            .collect(),
    })
}

fn capsule(ends: [Vec3; 2], radius: f32) -> Result<Triangles> {
    /// Steps round the axis. Rings are as far apart.
    const STEPS: u32 = 24;
    /// Pushes the facets out until their middles clear the true surface: 1 / cos²(180° / STEPS).
    const ENCLOSE: f32 = 1.0174;

    require("radius", radius, radius > 0.0, "above 0 for a sphere or a capsule")?;
    check_finite(&ends)?;
    let axis = (ends[1] - ends[0]).try_normalize().unwrap_or(Vec3::Y);
    let across = axis.cross(if axis.x.abs() < 0.5 { Vec3::X } else { Vec3::Y }).normalize();
    let angle = |step: u32| {
        let (sine, cosine) = sine_and_cosine(f64::from(step * 360 / STEPS));
        (sine as f32, cosine as f32)
    };
    // The equator comes twice, once for each end. At the poles a ring shrinks to a point.
    let rings = (0..=STEPS / 4)
        .map(|step| (ends[0], step))
        .chain((STEPS / 4..=STEPS / 2).map(|step| (ends[1], step)));
    let mut triangles = Triangles::default();
    for (center, (width, depth)) in rings.map(|(center, step)| (center, angle(step))) {
        for (sine, cosine) in (0..STEPS).map(angle) {
            let outward = (across * cosine + axis.cross(across) * sine) * width - axis * depth;
            triangles.vertices.push(center + outward * (radius * ENCLOSE));
        }
    }
    for at in 0..triangles.vertices.len() as u32 - STEPS {
        let next = at - at % STEPS + (at + 1) % STEPS;
        for triangle in [[at, next, next + STEPS], [at, next + STEPS, at + STEPS]] {
            let [a, b, c] = triangle.map(|index| triangles.vertices[index as usize]);
            if a != b && b != c && c != a {
                triangles.indices.push(triangle);
            }
        }
    }
    Ok(triangles)
}
