//! Cuts faces back where later ones cover them on the same storey.
//!
//! Two faces are on one storey if they are within a step of each other wherever they overlap. A ramp
//! over a floor is not, and both stay whole.

use super::faces::{Draft, Faces, Pin};
use super::repair::RepairKind;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Bounds, BoxTree};
use crate::math::{Lists, Vec2, Vec3, Vec3Swizzles, between, edges};
use crate::mesh::surface::{fan, height_among};

/// The most pieces that one face is cut into. Beyond it the faces are hardly a navmesh, and the time
/// would grow with the square.
const MOST_PIECES: usize = 4096;

impl Draft<'_> {
    /// Returns for each of the builder's faces whether it was cut back.
    pub(super) fn trim_overlaps(&mut self) -> Result<Vec<bool>> {
        let mut outlines = Lists::default();
        self.faces.outlines.iter().for_each(|pins| outlines.push(pins.iter().map(|&pin| self.point(pin))));
        let boxes: Vec<_> = outlines.iter().map(|outline| Bounds::around(outline.iter().copied())).collect();
        let (index, step) = (BoxTree::new(&boxes), self.places.tolerance.height);

        let (mut kept, mut covers, mut trimmed) =
            (Faces::default(), Vec::new(), vec![false; self.builder.marks.len()]);
        for (face, outline) in outlines.iter().enumerate() {
            let (source, weld) = (self.faces.sources[face], self.places.weld_at(outline[0].xz()));
            covers.clear();
            index.visit(&boxes[face].grown(Vec3::new(-weld / 2.0, step, -weld / 2.0)), &mut |other| {
                if self.faces.sources[other] > source && overlap(outline, outlines.get(other), weld) {
                    covers.push(other);
                }
            });
            covers.retain(|&other| are_one_storey(outline, outlines.get(other), step));
            if covers.is_empty() {
                kept.push(source, self.faces.outlines.get(face).iter().copied());
                continue;
            }
            covers.sort_unstable();
            let pieces = uncovered(outline, covers.iter().map(|&other| outlines.get(other)), weld)?;
            let kind = if pieces.is_empty() { RepairKind::Duplicate } else { RepairKind::Overlap };
            let shared = shared_part(outline, outlines.get(covers[0])).unwrap_or_else(|| outline.to_vec());
            self.repairs.note(kind, shared.iter().sum::<Vec3>() / shared.len() as f32);
            for piece in pieces {
                kept.push(
                    source,
                    piece.iter().map(|at| Pin { place: self.places.weld(at.xz()), height: at.y }),
                );
            }
            trimmed[source as usize] = true;
        }
        self.faces = kept;
        if trimmed.contains(&true) {
            self.split_concave(false)?;
        }
        Ok(trimmed)
    }
}

/// Whether two convex outlines reach into each other by more than `weld`, seen from above.
fn overlap(first: &[Vec3], second: &[Vec3], weld: f32) -> bool {
    let reaches_into = |inner: &[Vec3], outer: &[Vec3]| {
        edges(outer).all(|(from, to)| {
            let along = (*to - *from).xz();
            let least = weld * weld * along.length_squared();
            inner
                .iter()
                .map(|at| along.perp_dot((*at - *from).xz()))
                .any(|depth| depth > 0.0 && depth * depth > least)
        })
    };
    reaches_into(first, second) && reaches_into(second, first)
}

fn are_one_storey(face: &[Vec3], cover: &[Vec3], step: f32) -> bool {
    let is_level =
        |at: &Vec3| height_among(fan(cover), at.xz()).is_some_and(|height| (height - at.y).abs() <= step);
    shared_part(face, cover).is_some_and(|shared| shared.iter().all(is_level))
}

fn shared_part(face: &[Vec3], cover: &[Vec3]) -> Option<Vec<Vec3>> {
    edges(cover).try_fold(face.to_vec(), |rest, (from, to)| left_part(&rest, from.xz(), to.xz(), 0.0))
}

/// Convex pieces of a face that no cover lies over.
fn uncovered<'a>(
    face: &[Vec3],
    covers: impl Iterator<Item = &'a [Vec3]>,
    weld: f32,
) -> Result<Vec<Vec<Vec3>>> {
    let mut pieces = vec![face.to_vec()];
    for cover in covers {
        for mut piece in std::mem::take(&mut pieces) {
            if !overlap(&piece, cover, weld) {
                pieces.push(piece);
                continue;
            }
            for (from, to) in edges(cover) {
                let Some(outside) = left_part(&piece, to.xz(), from.xz(), weld) else { continue };
                pieces.push(outside);
                let Some(inside) = left_part(&piece, from.xz(), to.xz(), weld) else { break };
                piece = inside;
            }
        }
        if pieces.len() > MOST_PIECES {
            let message = format!(
                "the face with a corner at {} overlaps so many others that it falls into over {MOST_PIECES} pieces; remove it, or bake the level instead",
                face[0]
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
    }
    Ok(pieces)
}

/// The part of a convex outline to the left of a line. Corners within `weld` of it count as on it.
fn left_part(outline: &[Vec3], from: Vec2, to: Vec2, weld: f32) -> Option<Vec<Vec3>> {
    let along = (to.as_dvec2() - from.as_dvec2()).normalize_or_zero();
    let depth = |at: &Vec3| {
        let depth = along.perp_dot(at.xz().as_dvec2() - from.as_dvec2()) as f32;
        if depth.abs() > weld { depth } else { 0.0 }
    };
    outline.iter().any(|at| depth(at) > 0.0).then(|| {
        let mut part = Vec::new();
        for (start, end) in edges(outline) {
            let (before, after) = (depth(start), depth(end));
            if before >= 0.0 {
                part.push(*start);
            }
            if before * after < 0.0 {
                part.push(between(*start, *end, before / (before - after)));
            }
        }
        part
    })
}
