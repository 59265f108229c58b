//! The shapes of a drawing that count: those that are finite, less what the cut takes away.
//!
//! Points are widened to `f64` here, so that no product of finite inputs overflows later.

use crate::clip;
use glam::{DVec3, Vec3};
use wayfare::{Color, Drawing, Label, Line, Triangle};

/// Cut walls are hollow, and have no area at all from above, so a dark line marks where they were cut.
const SECTION_COLOR: Color = [58, 56, 60, 255];
/// In pixels: bolder than an outline, and finer than a path.
const SECTION_WIDTH: f32 = 1.5;

/// A line, ready to draw.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub(crate) ends: [DVec3; 2],
    pub(crate) color: Color,
    /// In pixels.
    pub(crate) width: f32,
}

pub(crate) struct Scene<'a> {
    drawing: &'a Drawing,
    cut_height: Option<f32>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(drawing: &'a Drawing, cut_height: Option<f32>) -> Self {
        Self { drawing, cut_height }
    }

    pub(crate) fn each_solid(&self, visit: impl FnMut([DVec3; 3], Color)) {
        self.each_triangle(&self.drawing.solids, visit);
    }

    pub(crate) fn each_overlay(&self, visit: impl FnMut([DVec3; 3], Color)) {
        self.each_triangle(&self.drawing.overlays, visit);
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Stroke> {
        strokes(&self.drawing.lines)
            .filter_map(|stroke| Some(Stroke { ends: clip::line(stroke.ends, self.above_cut())?, ..stroke }))
    }

    pub(crate) fn highlights(&self) -> impl Iterator<Item = Stroke> {
        strokes(&self.drawing.highlights)
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = (DVec3, &Label)> {
        let placed =
            self.drawing.labels.iter().filter_map(|label| Some((finite([label.position])?[0], label)));
        placed.filter(|&(position, _)| self.above_cut()(position) <= 0.0)
    }

    /// The lines along which the solids are cut.
    pub(crate) fn sections(&self) -> impl Iterator<Item = Stroke> {
        let solids = if self.cut_height.is_some() { &self.drawing.solids[..] } else { &[] };
        solids
            .iter()
            .filter_map(|solid| clip::section(finite(solid.corners)?, self.above_cut()))
            .map(|ends| Stroke { ends, color: SECTION_COLOR, width: SECTION_WIDTH })
    }

    fn each_triangle(&self, triangles: &[Triangle], mut visit: impl FnMut([DVec3; 3], Color)) {
        for triangle in triangles {
            if let Some(corners) = finite(triangle.corners) {
                clip::triangle(corners, self.above_cut(), |corners| visit(corners, triangle.color));
            }
        }
    }

    fn above_cut(&self) -> impl Fn(DVec3) -> f64 {
        let height = self.cut_height.map_or(f64::INFINITY, f64::from);
        move |point| point.y - height
    }
}

fn strokes(lines: &[Line]) -> impl Iterator<Item = Stroke> {
    lines
        .iter()
        .filter(|line| line.width.is_finite() && line.width > 0.0)
        .filter_map(|line| Some(Stroke { ends: finite(line.ends)?, color: line.color, width: line.width }))
}

#[inline]
fn finite<const COUNT: usize>(points: [[f32; 3]; COUNT]) -> Option<[DVec3; COUNT]> {
    let is_finite = points.as_flattened().iter().all(|value| value.is_finite());
    is_finite.then(|| points.map(|point| Vec3::from(point).as_dvec3()))
}
