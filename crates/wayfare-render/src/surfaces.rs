//! The depth buffer: which solid face each sample shows, and how near it is.

use crate::camera::Camera;
use crate::grid::{Cell, Grid};
use crate::raster;
use crate::scene::Scene;
use glam::Vec3;
use wayfare::Color;

#[derive(Clone, Copy)]
struct Sample {
    nearness: f32,
    /// An index into `faces`, or past their end for the background.
    face: u32,
}

/// A point on a solid, in view space.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) color: Color,
}

impl Spot {
    /// How far a point is in front of this spot's plane.
    #[inline]
    pub(crate) fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.position)
    }
}

#[derive(Clone)]
pub(crate) struct Surfaces {
    pub(crate) camera: Camera,
    samples: Grid<Sample>,
    /// The normal and the colour of every face that covered a sample.
    faces: Vec<(Vec3, Color)>,
}

impl Surfaces {
    pub(crate) fn new(scene: &Scene, camera: &Camera) -> Self {
        let samples = Grid::new(camera.size, Sample { nearness: f32::NEG_INFINITY, face: u32::MAX });
        let mut surfaces = Self { camera: camera.clone(), samples, faces: Vec::new() };
        surfaces.add(scene, |_| {});
        surfaces
    }

    /// Adds more solids, and tells of each sample that they take.
    pub(crate) fn add(&mut self, scene: &Scene, mut taken: impl FnMut(Cell)) {
        let Self { camera, samples, faces } = self;
        scene.each_solid(|corners, color| {
            let corners = corners.map(|corner| camera.world_to_view(corner));
            let Some(normal) = camera.front_normal(corners) else { return };
            let (face, mut is_seen) = (faces.len() as u32, false);
            camera.project_triangle(corners, |corners| {
                raster::triangle(corners, camera.size, |span| {
                    let row = samples.span_mut(span.row, span.columns.clone());
                    for ((sample, nearness), column) in
                        row.iter_mut().zip(span.nearness()).zip(span.columns.clone())
                    {
                        if nearness > sample.nearness {
                            *sample = Sample { nearness, face };
                            is_seen = true;
                            taken([column, span.row]);
                        }
                    }
                });
            });
            if is_seen {
                faces.push((normal.normalize_or_zero().as_vec3(), color));
            }
        });
    }

    /// A number that two samples share if they show the same face, or both the background.
    #[inline]
    pub(crate) fn face(&self, sample: Cell) -> Option<u32> {
        self.samples.get(sample).map(|sample| sample.face)
    }

    /// The point that a sample shows, unless that is the background or off the screen.
    #[inline]
    pub(crate) fn spot(&self, sample: Cell) -> Option<Spot> {
        let Sample { nearness, face } = self.samples.get(sample)?;
        let &(normal, color) = self.faces.get(face as usize)?;
        Some(Spot { position: self.camera.sample_to_view(sample, nearness), normal, color })
    }
}
