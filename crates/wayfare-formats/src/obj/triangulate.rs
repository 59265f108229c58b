//! Cutting a face into triangles that keep its winding, whether or not it is convex or flat.
//!
//! A face of n corners gives at most n - 2 triangles, and no new vertices.

use earcut::Earcut;
use glam::{DVec2, DVec3, Vec3};

/// Buffers that are reused from face to face.
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    outline: Vec<DVec2>,
    ears: Vec<u32>,
}

impl Triangulator {
    pub(super) fn new() -> Self {
        Self { earcut: Earcut::new(), outline: Vec::new(), ears: Vec::new() }
    }

    /// Appends the triangles of the face whose `corners` index `vertices`.
    pub(super) fn cut(&mut self, vertices: &[[f32; 3]], corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
        self.ears.clear();
        if corners.len() > 3 {
            self.flatten(vertices, corners);
            if !self.fans_out() {
                self.clip_ears();
            }
        }
        // A face with no area gives no ears. It may still block from the side, so it stays as a fan.
        if self.ears.is_empty() {
            triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
        } else {
            triangles
                .extend(self.ears.as_chunks::<3>().0.iter().map(|ear| ear.map(|at| corners[at as usize])));
        }
    }

    /// Views the face along the axis nearest its normal, from the side where it runs counter-clockwise.
    fn flatten(&mut self, vertices: &[[f32; 3]], corners: &[u32]) {
        let point = |corner: u32| Vec3::from(vertices[corner as usize]).as_dvec3();
        let offset = |corner: u32| point(corner) - point(corners[0]);
        let normal: DVec3 = corners.windows(2).map(|edge| offset(edge[0]).cross(offset(edge[1]))).sum();
        let axis = normal.abs().max_position();
        let (right, up) = ((axis + 1) % 3, (axis + 2) % 3);
        let flat = |offset: DVec3| DVec2::new(offset[right], offset[up] * normal[axis].signum());
        self.outline.clear();
        self.outline.extend(corners.iter().map(|&corner| flat(offset(corner))));
    }

    /// Whether the first corner, which is the outline's origin, sees every edge from the front. Such a
    /// fan is what renderers draw, which matters where a quad is not flat.
    fn fans_out(&self) -> bool {
        self.outline[1..].windows(2).all(|edge| edge[0].perp_dot(edge[1]) > 0.0)
    }

    fn clip_ears(&mut self) {
        self.earcut.earcut(self.outline.iter().map(DVec2::to_array), &[], &mut self.ears);
        for ear in self.ears.as_chunks_mut::<3>().0 {
            let [a, b, c] = ear.map(|at| self.outline[at as usize]);
            if (b - a).perp_dot(c - a) < 0.0 {
                ear.swap(1, 2);
            }
        }
    }
}
