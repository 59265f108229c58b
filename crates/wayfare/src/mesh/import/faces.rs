//! The faces while they are being mended, and the first steps: welding, and making them convex.

use super::MeshBuilder;
use super::places::Places;
use super::repair::{RepairKind, Repairs};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, convex_pieces, is_convex, signed_area};
use crate::math::{Compare, Lists, Vec2, Vec3, Vec3Swizzles, edges};
use crate::mesh::surface::height_among;
use crate::mesh::{Tile, Tolerance};

/// A face's corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pin {
    pub(super) place: u32,
    pub(super) height: f32,
}

#[derive(Default)]
pub(super) struct Faces {
    pub(super) outlines: Lists<Pin>,
    /// For each, the builder's face that it is, or is a piece of.
    pub(super) sources: Vec<u32>,
}

impl Faces {
    pub(super) fn push(&mut self, source: u32, outline: impl IntoIterator<Item = Pin>) {
        self.outlines.push(outline);
        self.sources.push(source);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &[Pin])> {
        self.sources.iter().copied().zip(self.outlines.iter())
    }
}

pub(super) struct Draft<'a> {
    pub(super) builder: &'a MeshBuilder,
    pub(super) places: Places,
    pub(super) faces: Faces,
    pub(super) repairs: Repairs,
}

impl<'a> Draft<'a> {
    pub(super) fn weld(builder: &'a MeshBuilder, distance: f32, tolerance: Tolerance) -> Self {
        let corners = builder.outlines.items();
        let farthest = corners.iter().map(|corner| corner.xz().abs().max_element()).fold(0.0, f32::greater);
        let (mut places, mut faces) =
            (Places::new(distance, tolerance, farthest, corners.len() / 2), Faces::default());
        for (source, outline) in (0..).zip(builder.outlines.iter()) {
            faces.push(
                source,
                outline.iter().map(|corner| Pin { place: places.weld(corner.xz()), height: corner.y }),
            );
        }
        Self { builder, places, faces, repairs: Repairs::default() }
    }

    #[inline]
    pub(super) fn point(&self, pin: Pin) -> Vec3 {
        let at = self.places.at(pin.place);
        Vec3::new(at.x, pin.height, at.y)
    }

    pub(super) fn middle(&self, outline: &[Pin]) -> Vec3 {
        let first = self.point(outline[0]);
        first + outline.iter().map(|&pin| self.point(pin) - first).sum::<Vec3>() / outline.len() as f32
    }

    /// The height of a face's detail at a point, if it has detail.
    pub(super) fn detail_height(&self, face: usize, point: Vec2) -> Option<f32> {
        height_among(self.builder.details.get(self.faces.sources[face] as usize).iter().copied(), point)
    }

    /// Leaves only convex faces that have area and their inside on the left. Faults are reported if
    /// the faces are `as_given`, and not when they are crumbs of our own cuts.
    pub(super) fn split_concave(&mut self, as_given: bool) -> Result<()> {
        let old = std::mem::take(&mut self.faces);
        let (mut pins, mut outline) = (Vec::new(), Vec::new());
        for (source, given) in old.iter() {
            without_spikes(given, &mut pins);
            outline.clear();
            outline.extend(pins.iter().map(|pin| self.places.at(pin.place)));
            if signed_area(&outline) < 0.0 {
                pins.reverse();
                outline.reverse();
            }
            let before = self.faces.sources.len();
            if self.has_width(&outline) {
                if outline.len() <= Tile::MOST_CORNERS / 2 && is_convex(&outline, rounding(&outline)) {
                    self.faces.push(source, pins.iter().copied());
                    continue;
                }
                self.add_pieces(source, &pins, &outline, as_given)?;
            }
            if as_given && self.faces.sources.len() == before {
                self.repairs.note(self.fault_of(source), self.middle(given));
            }
        }
        Ok(())
    }

    fn add_pieces(&mut self, source: u32, pins: &[Pin], outline: &[Vec2], as_given: bool) -> Result<()> {
        let mut covered = 0.0;
        // Half the limit leaves room for the corners that zones add.
        for piece in convex_pieces(outline, Tile::MOST_CORNERS / 2) {
            let corners: Vec<_> = piece.iter().map(|&corner| outline[corner]).collect();
            covered += signed_area(&corners);
            if self.has_width(&corners) && is_convex(&corners, rounding(&corners)) {
                self.faces.push(source, piece.iter().map(|&corner| pins[corner]));
            }
        }
        let perimeter: f32 = edges(outline).map(|(from, to)| from.distance(*to)).sum();
        let slack = f64::from(2.0 * perimeter * self.places.weld_at(outline[0]));
        if as_given && (covered - signed_area(outline)).abs() > slack {
            return Err(Error::geometry(format!(
                "the face with a corner at {} crosses itself, seen from above; list its corners in order round it, or cut it into triangles",
                self.point(pins[0])
            )));
        }
        Ok(())
    }

    /// Whether an outline is wide enough that seams on its two sides are not taken for one.
    fn has_width(&self, outline: &[Vec2]) -> bool {
        outline.len() >= 3 && is_wider_than(outline, 2.0 * self.places.tolerance.sideways_at(outline[0]))
    }

    /// Why a face has no area seen from above.
    fn fault_of(&self, source: u32) -> RepairKind {
        let corners = self.builder.outlines.get(source as usize);
        let normal: Vec3 =
            corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
        let span = Bounds::around(corners.iter().copied()).size().length();
        let upright = normal.xz().length() > 2.0 * span * self.places.weld_at(corners[0].xz());
        if upright { RepairKind::Vertical } else { RepairKind::Degenerate }
    }
}

/// Measured across the line between two corners that are far apart.
pub(super) fn is_wider_than(outline: &[Vec2], metres: f32) -> bool {
    let farthest_from = |from: Vec2| {
        let farther = |best: Vec2, &at: &Vec2| {
            if at.distance_squared(from) > best.distance_squared(from) { at } else { best }
        };
        outline.iter().fold(from, farther)
    };
    let start = farthest_from(outline[0]);
    let along = farthest_from(start) - start;
    let (right, left) = (outline.iter().map(|&at| along.perp_dot(at - start)))
        .fold((0.0, 0.0), |(right, left): (f32, f32), aside| (right.lesser(aside), left.greater(aside)));
    left - right > metres * along.length()
}

/// How far rounding alone can move a corner off the line between its neighbours.
fn rounding(outline: &[Vec2]) -> f32 {
    2.0 * f32::EPSILON * outline.iter().map(|at| at.abs().max_element()).fold(1.0, f32::greater)
}

/// Copies an outline without edges of no length, and without those that are at once walked back.
fn without_spikes(outline: &[Pin], kept: &mut Vec<Pin>) {
    kept.clear();
    for &pin in outline {
        match kept[..] {
            [.., last] if last.place == pin.place => {}
            [.., before, _] if before.place == pin.place => drop(kept.pop()),
            _ => kept.push(pin),
        }
    }
    loop {
        match kept[..] {
            [first, .., last] if first.place == last.place => drop(kept.pop()),
            [first, .., before, _] if first.place == before.place => drop(kept.pop()),
            [_, second, .., last] if second.place == last.place => drop(kept.remove(0)),
            _ => return,
        }
    }
}
