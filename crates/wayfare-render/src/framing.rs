//! Choosing what a picture shows, and fitting the camera tightly around it.

use crate::camera::Camera;
use crate::canvas::SAMPLES;
use crate::scene::Scene;
use crate::{Picture, View};
use glam::{DVec3, Vec3};

/// The eye's distance, in radii of what is framed. A long lens keeps far storeys as readable as near ones.
const EYE_DISTANCE: f64 = 4.0;
/// The share of the picture's width or height that is filled. The rest is a margin.
const FILL: f64 = 0.94;
/// At most one shape in this many, at each end of each axis, can be a stray.
const SHAPES_PER_STRAY: usize = 100;
/// A shape is a stray if the gap between it and the rest is this many times as long as the rest.
const STRAY_GAP: f64 = 2.0;
/// Each round of gathering shapes reads them all. Real levels need two or three.
const MOST_ROUNDS: usize = 16;

/// A box along the axes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    pub(crate) low: DVec3,
    pub(crate) high: DVec3,
}

impl Extent {
    pub(crate) const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    #[inline]
    pub(crate) fn with(self, point: DVec3) -> Self {
        Self { low: self.low.min(point), high: self.high.max(point) }
    }

    #[inline]
    fn with_all(self, points: &[DVec3]) -> Self {
        points.iter().copied().fold(self, Self::with)
    }

    /// Whether a shape is close enough to this box to be no stray.
    #[inline]
    fn reaches(self, points: &[DVec3]) -> bool {
        let shape = Self::EMPTY.with_all(points);
        let gap = (shape.low - self.high).max(self.low - shape.high).max_element();
        gap <= STRAY_GAP * (self.high - self.low).max_element()
    }

    fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            DVec3::from([0, 1, 2].map(|axis| if index >> axis & 1 == 0 { self.low } else { self.high }[axis]))
        })
    }
}

pub(crate) fn frame(scene: &Scene, picture: &Picture) -> Camera {
    let focus = picture.focus.map(|focus| Extent {
        low: Vec3::from(focus.min).as_dvec3(),
        high: Vec3::from(focus.max).as_dvec3(),
    });
    let subject = focus.unwrap_or_else(|| without_strays(scene));
    let camera = aim(picture, subject);
    let mut outline = if focus.is_some() { Extent::EMPTY } else { outline(scene, subject, &camera) };
    if outline == Extent::EMPTY {
        outline =
            outline.with_all(&subject.corners().map(|at| camera.view_to_screen(camera.world_to_view(at))));
    }
    camera.fit(outline.low.truncate(), outline.high.truncate(), FILL)
}

fn aim(picture: &Picture, subject: Extent) -> Camera {
    let size = [picture.width, picture.height].map(|pixels| pixels as usize * SAMPLES);
    let middle = subject.low.midpoint(subject.high);
    let radius = Some(middle.distance(subject.high)).filter(|&radius| radius > 0.0).unwrap_or(1.0);
    match picture.view {
        View::Perspective => {
            Camera::new(size, middle, radius, picture.azimuth.into(), picture.elevation.into())
                .with_distance(EYE_DISTANCE)
        }
        View::Top => Camera::new(size, middle, radius, 0.0, 90.0),
    }
}

/// The screen box of the shapes in `subject` that will be drawn.
fn outline(scene: &Scene, subject: Extent, camera: &Camera) -> Extent {
    let mut outline = Extent::EMPTY;
    let mut add = |points: &[DVec3]| {
        for &point in points.iter().filter(|&&point| subject.with(point) == subject) {
            outline = outline.with(camera.view_to_screen(camera.world_to_view(point)));
        }
    };
    scene.each_solid(|corners, _| {
        if camera.front_normal(corners.map(|corner| camera.world_to_view(corner))).is_some() {
            add(&corners);
        }
    });
    each_mark(scene, add);
    outline
}

/// Starts from the bulk of the shapes and gathers all that are near. Highlights are never strays.
fn without_strays(scene: &Scene) -> Extent {
    let Some(mut subject) = bulk(scene) else {
        return Extent::EMPTY.with(DVec3::ZERO);
    };
    for _ in 0..MOST_ROUNDS {
        let (before, mut has_strays) = (subject, false);
        each_shape(scene, |points| {
            if subject.reaches(points) {
                subject = subject.with_all(points);
            } else {
                has_strays = true;
            }
        });
        if !has_strays || subject == before {
            break;
        }
    }
    scene.highlights().fold(subject, |subject, stroke| subject.with_all(&stroke.ends))
}

/// The box of the shapes' middles, without the outermost few on each axis.
fn bulk(scene: &Scene) -> Option<Extent> {
    let mut middles = Vec::new();
    each_shape(scene, |points| middles.push((points.iter().sum::<DVec3>() / points.len() as f64).as_vec3()));
    let last = middles.len().checked_sub(1)?;
    // With fewer than three shapes there is no majority to stray from.
    let strays = middles.len().div_ceil(SHAPES_PER_STRAY).min(last / 2);
    let [low, high] = [strays, last - strays].map(|rank| {
        DVec3::from([0, 1, 2].map(|axis| {
            f64::from(
                middles.select_nth_unstable_by(rank, |one, other| one[axis].total_cmp(&other[axis])).1[axis],
            )
        }))
    });
    Some(Extent { low, high })
}

fn each_shape(scene: &Scene, mut visit: impl FnMut(&[DVec3])) {
    scene.each_solid(|corners, _| visit(&corners));
    each_mark(scene, visit);
}

fn each_mark(scene: &Scene, mut visit: impl FnMut(&[DVec3])) {
    scene.each_overlay(|corners, _| visit(&corners));
    scene.lines().chain(scene.highlights()).for_each(|stroke| visit(&stroke.ends));
    scene.labels().for_each(|(position, _)| visit(&[position]));
}
