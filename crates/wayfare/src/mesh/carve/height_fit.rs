//! The heights over a part of a polygon, summed up as their range and the plane that fits them best.

use crate::geometry::Bounds;
use crate::math::{Compare, DVec3, Vec2, Vec3, Vec3Swizzles, between, edges};
use crate::mesh::surface::{Surface, fan, height_among};
use crate::mesh::tile::Corner;

/// Samples along each edge, and along each line from there to the middle.
const SAMPLES: u8 = 6;

pub(super) struct HeightFit {
    pub(super) lowest: f32,
    pub(super) highest: f32,
    /// A point of the plane.
    pub(super) middle: Vec3,
    /// How far the heights stray from the plane.
    pub(super) misfit: f32,
    /// Its rise for each metre along x and z.
    slope: Vec2,
    bounds: Bounds,
}

impl HeightFit {
    pub(super) fn of(outline: &[Corner], surface: Option<&Surface>) -> Self {
        let points = samples(outline, surface);
        let mean = points.iter().map(|point| point.as_dvec3()).sum::<DVec3>() / points.len() as f64;
        // Least squares: the sums of each coordinate times x, and times z.
        let offsets = points.iter().map(|point| point.as_dvec3() - mean);
        let (by_x, by_z) =
            offsets.fold((DVec3::ZERO, DVec3::ZERO), |(by_x, by_z), at| (by_x + at * at.x, by_z + at * at.z));
        let normal = by_z.cross(by_x);
        let slope =
            Some((-normal.xz() / normal.y).as_vec2()).filter(|slope| slope.is_finite()).unwrap_or_default();

        let (middle, bounds) = (mean.as_vec3(), Bounds::around(points.iter().copied()));
        let strays =
            points.iter().map(|&point| (point.y - middle.y - slope.dot((point - middle).xz())).abs());
        Self {
            lowest: bounds.min[1],
            highest: bounds.max[1],
            middle,
            misfit: strays.fold(0.0, f32::greater),
            slope,
            bounds,
        }
    }

    /// A point and the direction of the line where the plane has this height, if that is near the
    /// outline. Higher ground is on its left.
    pub(super) fn contour(&self, height: f32) -> Option<(Vec2, Vec2)> {
        let uphill = self.slope.try_normalize()?;
        let metres = (height - self.middle.y) / self.slope.length();
        (metres.abs() <= self.bounds.size().xz().length())
            .then(|| (self.middle.xz() + uphill * metres, -uphill.perp()))
    }

    /// The line across the longer side of the outline's box.
    pub(super) fn halving_line(&self) -> (Vec2, Vec2) {
        let size = self.bounds.size();
        ((self.bounds.low() + size / 2.0).xz(), if size.x > size.z { Vec2::Y } else { Vec2::X })
    }
}

fn samples(outline: &[Corner], surface: Option<&Surface>) -> Vec<Vec3> {
    let corners: Vec<_> = outline.iter().map(|corner| corner.point).collect();
    let middle =
        corners[0] + corners.iter().map(|&corner| corner - corners[0]).sum::<Vec3>() / corners.len() as f32;
    let shares = || (0..SAMPLES).map(|step| f32::from(step) / f32::from(SAMPLES));
    let rim = edges(&corners).flat_map(|(from, to)| shares().map(|share| between(*from, *to, share)));
    let lifted = |point: Vec3| match surface {
        Some(surface) => point.with_y(surface.height(point.xz())),
        None => point.with_y(height_among(fan(&corners), point.xz()).unwrap_or(point.y)),
    };
    rim.flat_map(|start| shares().map(move |share| between(start, middle, share)))
        .chain([middle])
        .map(lifted)
        .collect()
}
