//! A drawing, laid out as the graphics card reads it.

use bytemuck::{Pod, Zeroable};
use wayfare::{Color, Drawing, Line, Triangle};

/// Strokes are kept in a texture, with so many in each of its rows.
pub(super) const STROKES_IN_A_ROW: usize = 1024;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    position: [f32; 3],
    color: Color,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stroke {
    from: [f32; 3],
    color: u32,
    to: [f32; 3],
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

/// Unseen ones fill the last row up, unless it is the only one.
fn strokes(lines: &[Line]) -> Vec<Stroke> {
    let stroke = |&Line { ends: [from, to], color, width, .. }: &Line| Stroke {
        from,
        color: u32::from_le_bytes(color),
        to,
        width,
    };
    let mut strokes: Vec<_> = lines.iter().map(stroke).collect();
    if lines.len() > STROKES_IN_A_ROW {
        strokes.resize(lines.len().next_multiple_of(STROKES_IN_A_ROW), Stroke::zeroed());
    }
    strokes
}
