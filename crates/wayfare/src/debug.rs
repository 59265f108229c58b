//! Shapes to draw: plain coloured triangles and lines that any renderer can show.

use crate::geometry::Level;

/// Red, green, blue and opacity, in sRGB.
pub type Color = [u8; 4];

/// A filled triangle. Its front is the side from which its corners run counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// Its corners.
    pub corners: [[f32; 3]; 3],
    /// Its colour.
    pub color: Color,
}

/// A straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its ends.
    pub ends: [[f32; 3]; 2],
    /// Its colour.
    pub color: Color,
    /// Its width in pixels.
    pub width: f32,
}

/// A list of shapes to draw.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Solid geometry, to be lit.
    pub solids: Vec<Triangle>,
    /// Translucent surfaces that lie on or near the solids, such as a navmesh.
    pub overlays: Vec<Triangle>,
    /// Lines that lie on or near the solids and are hidden behind them, such as polygon edges.
    pub lines: Vec<Line>,
    /// Lines that should be seen even behind solids, such as paths. One of no length is a dot.
    pub highlights: Vec<Line>,
}

const LEVEL: Color = [196, 192, 184, 255];

impl Triangle {
    /// A triangle of one colour.
    pub fn new(corners: [[f32; 3]; 3], color: Color) -> Self {
        Self { corners, color }
    }
}

impl Line {
    /// A line of one colour, `width` pixels wide.
    pub fn new(ends: [[f32; 3]; 2], color: Color, width: f32) -> Self {
        Self { ends, color, width }
    }
}

impl Drawing {
    /// An empty drawing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a level's triangles and voxels.
    pub fn add_level(&mut self, level: &Level) {
        let triangles = level.triangles().chain(level.block_triangles());
        self.solids.extend(triangles.map(|corners| Triangle::new(corners, LEVEL)));
    }
}
