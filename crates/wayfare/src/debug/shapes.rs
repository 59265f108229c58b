//! What a drawing is made of.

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

/// A short text whose lower edge has its middle at a point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// That point.
    pub position: [f32; 3],
    /// What it says. It may be the name that a user gave to something.
    pub text: String,
    /// Its colour.
    pub color: Color,
}

impl Triangle {
    /// A triangle of one colour.
    pub fn new(corners: [impl Into<[f32; 3]>; 3], color: Color) -> Self {
        Self { corners: corners.map(Into::into), color }
    }
}

impl Line {
    /// A line of one colour, `width` pixels wide.
    pub fn new(ends: [impl Into<[f32; 3]>; 2], color: Color, width: f32) -> Self {
        Self { ends: ends.map(Into::into), color, width }
    }
}

impl Label {
    /// A text of one colour.
    pub fn new(position: impl Into<[f32; 3]>, text: impl Into<String>, color: Color) -> Self {
        Self { position: position.into(), text: text.into(), color }
    }
}
