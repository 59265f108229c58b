//! A drawing, laid out as the graphics card reads it.

use bytemuck::{Pod, Zeroable};
use wayfare::{Color, Drawing, Line, Triangle};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    position: [f32; 3],
    color: Color,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stroke {
    ends: [[f32; 3]; 2],
    color: Color,
    width: f32,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) solids: Vec<Corner>,
    pub(super) overlays: Vec<Corner>,
    pub(super) lines: Vec<Stroke>,
    pub(super) highlights: Vec<Stroke>,
}

impl Batch {
    pub(super) fn of(drawing: &Drawing) -> Self {
        Self {
            solids: corners(&drawing.solids),
            overlays: corners(&drawing.overlays),
            lines: strokes(&drawing.lines),
            highlights: strokes(&drawing.highlights),
        }
    }
}

fn corners(triangles: &[Triangle]) -> Vec<Corner> {
    let mut corners = Vec::with_capacity(3 * triangles.len());
    for &Triangle { corners: [first, second, third], color, .. } in triangles {
        corners.extend_from_slice(&[
            Corner { position: first, color },
            Corner { position: second, color },
            Corner { position: third, color },
        ]);
    }
    corners
}

fn strokes(lines: &[Line]) -> Vec<Stroke> {
    lines.iter().map(|line| Stroke { ends: line.ends, color: line.color, width: line.width }).collect()
}
