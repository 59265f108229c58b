//! From the world to a grid of samples, for the eye and for the sun.
//!
//! *View space* has its origin at the middle of what is framed, and that sphere's radius as its unit, so
//! lighting works alike at every scale. X is right, Y is up and Z points at the camera.
//! *Screen space* is a column, a row and a *nearness*, which grows towards the camera and is linear
//! across the screen on any plane.

use crate::clip;
use crate::grid::Cell;
use glam::{DMat3, DVec2, DVec3, Vec3};

/// Shapes are cut off at this share of the way from the eye to the middle, before they divide by zero.
const NEAR_PLANE: f64 = 0.05;

#[derive(Clone)]
pub(crate) struct Camera {
    /// The width and height of the screen, in samples.
    pub(crate) size: Cell,
    /// The origin of view space, in the world.
    pub(crate) middle: DVec3,
    /// The unit of view space, in metres.
    pub(crate) radius: f64,
    /// In degrees.
    pub(crate) azimuth: f64,
    /// Turns directions of the world into those of view space.
    pub(crate) rotation: DMat3,
    /// One over the eye's distance in view space, or zero without perspective.
    convergence: f64,
    /// Samples to a unit of view space, at the middle.
    zoom: f64,
    /// Where the middle is on the screen.
    shift: DVec2,
}

impl Camera {
    /// A camera without perspective that looks at a sphere, from angles in degrees. Until it is
    /// [fitted](Self::fit), its screen has the units of view space.
    pub(crate) fn new(size: Cell, middle: DVec3, radius: f64, azimuth: f64, elevation: f64) -> Self {
        let rotation =
            DMat3::from_rotation_x(elevation.to_radians()) * DMat3::from_rotation_y(-azimuth.to_radians());
        Self { size, middle, radius, azimuth, rotation, convergence: 0.0, zoom: 1.0, shift: DVec2::ZERO }
    }

    /// Puts the eye at this many radii from the middle.
    pub(crate) fn with_distance(self, distance: f64) -> Self {
        Self { convergence: distance.recip(), ..self }
    }

    /// Zooms and shifts so that a rectangle of the unfitted screen takes up `share` of the screen.
    pub(crate) fn fit(self, low: DVec2, high: DVec2, share: f64) -> Self {
        /// A point has no size to fit, so it is given this one.
        const LEAST_SIZE: f64 = 1e-3;
        let screen = DVec2::from(self.size.map(|samples| samples as f64));
        let zoom = share * (screen / (high - low).max(DVec2::splat(LEAST_SIZE))).min_element();
        Self { zoom, shift: (screen - (low + high) * zoom) / 2.0, ..self }
    }

    /// The side of a sample, in view space at the middle.
    pub(crate) fn sample_size(&self) -> f32 {
        self.zoom.recip() as f32
    }

    /// The world's up, in view space.
    pub(crate) fn up(&self) -> Vec3 {
        self.rotation.y_axis.as_vec3()
    }

    #[inline]
    pub(crate) fn world_to_view(&self, point: DVec3) -> DVec3 {
        self.rotation * (point - self.middle) * self.radius.recip()
    }

    #[inline]
    pub(crate) fn view_to_screen(&self, point: DVec3) -> DVec3 {
        let point = point * (1.0 - self.convergence * point.z).recip();
        (DVec2::new(point.x, -point.y) * self.zoom + self.shift).extend(point.z)
    }

    /// The point in view space that has this nearness at the middle of a sample.
    #[inline]
    pub(crate) fn sample_to_view(&self, [column, row]: Cell, nearness: f32) -> Vec3 {
        let across = (column as f32 + 0.5 - self.shift.x as f32) * self.sample_size();
        let upward = (self.shift.y as f32 - row as f32 - 0.5) * self.sample_size();
        Vec3::new(across, upward, nearness) * (1.0 + self.convergence as f32 * nearness).recip()
    }

    /// The normal of a triangle in view space, of any length, if the camera sees its front.
    #[inline]
    pub(crate) fn front_normal(&self, [first, second, third]: [DVec3; 3]) -> Option<DVec3> {
        let normal = (second - first).cross(third - first);
        (normal.dot(DVec3::Z - first * self.convergence) > 0.0).then_some(normal)
    }

    /// Calls `visit` with the screen triangles that show a triangle in view space.
    #[inline]
    pub(crate) fn project_triangle(&self, corners: [DVec3; 3], mut visit: impl FnMut([DVec3; 3])) {
        clip::triangle(corners, self.too_near(), |part| visit(part.map(|point| self.view_to_screen(point))));
    }

    /// The screen line that shows a line in view space.
    pub(crate) fn project_line(&self, ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
        Some(clip::line(ends, self.too_near())?.map(|end| self.view_to_screen(end)))
    }

    fn too_near(&self) -> impl Fn(DVec3) -> f64 {
        |point| self.convergence * point.z - (1.0 - NEAR_PLANE)
    }
}
