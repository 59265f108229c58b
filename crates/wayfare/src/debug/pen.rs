//! Arrows, circles, boxes and bodies, as lines and triangles.

use super::{Color, Drawing, Label, Line, Triangle};
use crate::geometry::{BOX_TRIANGLES, Bounds, Origin};
use crate::math::{Compare, Vec2, Vec3, edges, sine_and_cosine};

/// Marks on the ground are drawn this many metres above it, so that it does not hide them.
pub(super) const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

/// The most metres of an arrow's head.
const ARROW: f32 = 0.4;

/// Draws points of the level's frame where the game has them.
pub(super) struct Pen<'a> {
    drawing: &'a mut Drawing,
    origin: Origin,
    color: Color,
    width: f32,
    is_highlight: bool,
}

impl Drawing {
    /// One for thin lines that solids hide.
    pub(super) fn pen(&mut self, origin: Origin, color: Color) -> Pen<'_> {
        Pen { drawing: self, origin, color, width: 1.0, is_highlight: false }
    }
}

impl Pen<'_> {
    pub(super) fn wide(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub(super) fn on_top(self) -> Self {
        Self { is_highlight: true, ..self }
    }

    pub(super) fn line(&mut self, from: Vec3, to: Vec3) {
        let lines = if self.is_highlight { &mut self.drawing.highlights } else { &mut self.drawing.lines };
        lines.push(Line::new([from, to].map(|end| self.origin.point_out(end)), self.color, self.width));
    }

    pub(super) fn through(&mut self, points: impl IntoIterator<Item = Vec3>) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to);
            to
        });
    }

    pub(super) fn arrow(&mut self, from: Vec3, to: Vec3) {
        if from != to {
            self.line(from, to);
            self.arrow_head(to, from - to, from.distance(to));
        }
    }

    /// At the tip of a line of so many metres, which leads back from there.
    pub(super) fn arrow_head(&mut self, tip: Vec3, back: Vec3, length: f32) {
        let (back, size) = (back.normalize_or_zero(), ARROW.lesser(length / 3.0));
        let aside = back.cross(Vec3::Y).normalize_or(Vec3::X);
        [-0.5, 0.5].into_iter().for_each(|side| self.line(tip, tip + (back + aside * side) * size));
    }

    /// A level circle, and for a sphere two upright ones as well.
    pub(super) fn circles(&mut self, center: Vec3, radius: f32, is_sphere: bool) {
        let planes = [[Vec3::X, Vec3::Z], [Vec3::X, Vec3::Y], [Vec3::Y, Vec3::Z]];
        for [first, second] in planes.into_iter().take(if is_sphere { 3 } else { 1 }) {
            let ring = ring(32).chain([Vec2::X]);
            self.through(ring.map(|way| center + (first * way.x + second * way.y) * radius));
        }
    }

    pub(super) fn wire_box(&mut self, bounds: Bounds) {
        box_edges(bounds).for_each(|[from, to]| self.line(from, to));
    }

    pub(super) fn solid(&mut self, corners: [Vec3; 3]) {
        self.drawing
            .solids
            .push(Triangle::new(corners.map(|corner| self.origin.point_out(corner)), self.color));
    }

    pub(super) fn overlay(&mut self, corners: [Vec3; 3]) {
        self.drawing
            .overlays
            .push(Triangle::new(corners.map(|corner| self.origin.point_out(corner)), self.color));
    }

    pub(super) fn solid_box(&mut self, bounds: Bounds) {
        let corners = bounds.corners();
        BOX_TRIANGLES.iter().for_each(|triangle| self.solid(triangle.map(|corner| corners[corner as usize])));
    }

    /// The sides and the top of a convex outline that has its inside on the left.
    pub(super) fn solid_prism(&mut self, outline: &[Vec2], bottom: f32, top: f32) {
        let at = |corner: &Vec2, height: f32| Vec3::new(corner.x, height, corner.y);
        for (from, to) in edges(outline) {
            self.solid([at(from, bottom), at(from, top), at(to, top)]);
            self.solid([at(from, bottom), at(to, top), at(to, bottom)]);
        }
        for pair in outline[1..].windows(2) {
            self.solid([at(&outline[0], top), at(&pair[1], top), at(&pair[0], top)]);
        }
    }

    /// An eight-sided body from its tips along three axes, which are right-handed: for each the positive, then the negative.
    pub(super) fn solid_diamond(&mut self, tips: [[Vec3; 2]; 3]) {
        for face in 0..8_usize {
            let [x, y, z] = [0, 1, 2].map(|axis| tips[axis][face >> axis & 1]);
            self.solid(if face.count_ones() % 2 == 0 { [x, y, z] } else { [x, z, y] });
        }
    }

    /// A body with wings and a nose, about as wide as a sphere. The rotation is for a model that faces +Z.
    pub(super) fn solid_dart(&mut self, center: Vec3, radius: f32, rotation: [f32; 4]) {
        const TIPS: [[[f32; 3]; 2]; 3] = [
            [[1.0, 0.0, -0.8], [-1.0, 0.0, -0.8]],
            [[0.0, 0.5, -0.3], [0.0, -0.4, -0.3]],
            [[0.0, 0.0, 1.4], [0.0, 0.0, -0.55]],
        ];
        let rotation = glam::Quat::from_array(rotation);
        self.solid_diamond(TIPS.map(|pair| pair.map(|tip| center + rotation * Vec3::from(tip) * radius)));
    }

    pub(super) fn label(&mut self, position: Vec3, text: &str) {
        self.drawing.labels.push(Label::new(self.origin.point_out(position), text, self.color));
    }
}

/// Directions at even steps round a circle, from +X on, with the inside on the left.
pub(super) fn ring(count: u8) -> impl Iterator<Item = Vec2> + Clone {
    let turns = (0..count).map(move |step| sine_and_cosine(360.0 * f64::from(step) / f64::from(count)));
    turns.map(|(sine, cosine)| Vec2::new(cosine as f32, sine as f32))
}

/// Each from its lesser end.
pub(super) fn box_edges(bounds: Bounds) -> impl Iterator<Item = [Vec3; 2]> {
    let corners = bounds.corners();
    let pairs = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, corner | bit)));
    pairs.filter(|(from, to)| from != to).map(move |(from, to)| [corners[from], corners[to]])
}
