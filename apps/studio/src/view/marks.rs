//! Shapes that the tools add to a drawing.

use glam::Vec3;
use wayfare::{Color, Drawing, Line};

/// What is selected, or can be dragged.
pub(crate) const SELECTED: Color = [255, 200, 0, 255];
pub(crate) const INK: Color = [35, 35, 42, 255];
pub(crate) const WHITE: Color = [255; 4];

pub(crate) fn through(drawing: &mut Drawing, points: &[Vec3], color: Color, width: f32) {
    let lines = points.windows(2).map(|pair| Line::new([pair[0], pair[1]], color, width));
    drawing.highlights.extend(lines);
}

/// A dot with a dark rim.
pub(crate) fn handle(drawing: &mut Drawing, point: Vec3, color: Color, width: f32) {
    through(drawing, &[point; 2], INK, width + 3.0);
    through(drawing, &[point; 2], color, width);
}

/// A level circle.
pub(crate) fn ring(drawing: &mut Drawing, center: Vec3, radius: f32, color: Color) {
    const SIDES: usize = 12;
    let corners: [_; SIDES + 1] = std::array::from_fn(|corner| {
        let (sine, cosine) = (corner as f32 * std::f32::consts::TAU / SIDES as f32).sin_cos();
        center + Vec3::new(cosine, 0.0, sine) * radius
    });
    through(drawing, &corners, color, 2.5);
}
