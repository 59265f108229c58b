//! Shapes a tile: marks its zones, takes out the ground that obstacles block, and makes its edits.
//!
//! This needs no triangles of the level, so it works on any mesh.

mod height_fit;
mod pieces;
mod prisms;

use height_fit::HeightFit;
use pieces::Pieces;
use prisms::Fate;

use super::edit::{Edit, Place};
use super::surface::{fan, height_among};
use super::{Tile, Tolerance};
use crate::area::Mark;
use crate::geometry::{Bounds, Line, Overlay, Prism, Solid, grown_hull};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, edges};
use crate::profile::GroundBody;

/// An obstacle may reach this many metres into a body's height from above or below. So one that fills
/// a storey leaves the floor of the next alone.
const GRAZE: f32 = 0.01;

impl Tile {
    /// The shaped tile, and for each of its polygons the one of this that it is part of. None if it is this.
    pub(super) fn shaped(
        &self,
        overlay: &Overlay,
        edits: &[Edit],
        body: GroundBody,
        tolerance: Tolerance,
    ) -> Option<(Self, Vec<u32>)> {
        if (overlay.is_blank() && edits.is_empty()) || self.faces.is_empty() {
            return None;
        }
        let mut pieces = Pieces::of(self, tolerance);
        // A wall of no thickness needs some to part the ground.
        let body = GroundBody { radius: body.radius.greater(4.0 * pieces.snap), ..body };
        overlay.zones.iter().for_each(|&(prism, mark)| pieces.mark_prism(prism, mark));
        for solid in &overlay.obstacles {
            solid.prisms.iter().for_each(|prism| pieces.carve_prism(prism, body));
            pieces.carve_mesh(solid, body);
        }
        for Edit { place, mark } in edits {
            match place {
                Place::Zone(prism) => pieces.mark_prism(prism, *mark),
                Place::Polygon(corners) => pieces.mark_polygon(corners, *mark, body),
            }
        }
        pieces.into_tile()
    }
}

impl Pieces<'_> {
    fn carve_prism(&mut self, prism: &Prism, body: GroundBody) {
        let graze = GRAZE.lesser((prism.top - prism.bottom) / 2.0);
        let Bounds { mut min, mut max } = prism.bounds().grown(Vec3::splat(body.radius));
        (min[1], max[1]) =
            (prism.bottom - body.height + GRAZE, prism.top - graze + self.snap.lesser(graze / 2.0));
        self.settle(
            &grown_hull(prism.outline.iter().copied(), body.radius),
            &Bounds { min, max },
            Fate::Removed,
        );
    }

    fn carve_mesh(&mut self, solid: &Solid, body: GroundBody) {
        if solid.parts.len() == 0 {
            return;
        }
        let boxes: Vec<_> =
            (0..self.tile.faces.len()).map(|polygon| self.tile.polygon_box(polygon)).collect();
        for part in solid.parts.iter() {
            let bounds = solid.part_bounds(part);
            let reach = bounds.grown(Vec3::splat(body.radius).with_y(body.height));
            let graze = GRAZE.lesser(bounds.size().y / 2.0);
            for parent in (0..boxes.len()).filter(|&parent| boxes[parent].touches(&reach)) {
                let Some((lowest, highest)) = self.heights_under(parent, &boxes[parent], &reach) else {
                    continue;
                };
                let in_the_way = solid.slice(part, lowest + graze, highest + body.height - GRAZE);
                let sides = grown_hull(in_the_way.map(|point| point.xz()), body.radius);
                for piece in (0..self.faces.len()).filter(|_| !sides.is_empty()) {
                    if self.parents[piece] as usize == parent
                        && self.lies_over(piece, &reach)
                        && let Some(under) = self.cut_to_sides(piece, &sides)
                    {
                        self.removed[under] = true;
                    }
                }
            }
        }
        // No piece that is left crosses a triangle, so one point tells whether it is enclosed.
        let points: Vec<_> =
            (0..self.faces.len()).map(|piece| self.middle(piece) + Vec3::Y * (2.0 * GRAZE)).collect();
        self.removed.iter_mut().zip(solid.buries(&points)).for_each(|(removed, buried)| *removed |= buried);
    }

    /// The lowest and the highest ground that a polygon of the uncut tile has over or under a box.
    fn heights_under(&self, parent: usize, own: &Bounds, bounds: &Bounds) -> Option<(f32, f32)> {
        if own.min[1] == own.max[1] {
            return Some((own.min[1], own.max[1]));
        }
        let (low, high) = (bounds.low().xz(), bounds.high().xz());
        let sides = [(low, Vec2::X), (high, Vec2::Y), (high, -Vec2::X), (low, -Vec2::Y)];
        let part = self.within(self.tile.outlines.get(parent), &sides)?;
        let fit = HeightFit::of(&part, self.tile.surface(parent));
        Some((fit.lowest, fit.highest))
    }

    /// Marks what was one polygon, or the ground of the same storey within its outline.
    fn mark_polygon(&mut self, corners: &[Vec3], mark: Mark, body: GroundBody) {
        let is_it = |&piece: &usize| self.outlines[piece].iter().map(|corner| &corner.point).eq(corners);
        if let Some(piece) = (0..self.faces.len()).find(is_it) {
            self.faces[piece].mark = mark;
            return;
        }
        let side = |(from, to): (&Vec3, &Vec3)| Some((from.xz(), (to - from).xz().try_normalize()?));
        let sides: Vec<Line> = edges(corners).filter_map(side).collect();
        let reach = Bounds::around(corners.iter().copied());
        for piece in 0..self.faces.len() {
            let shared = self.lies_over(piece, &reach).then(|| self.within(&self.outlines[piece], &sides));
            let Some(shared) = shared.flatten() else { continue };
            let middle = shared.iter().map(|corner| corner.point).sum::<Vec3>() / shared.len() as f32;
            let is_same_storey = height_among(fan(corners), middle.xz())
                .is_some_and(|height| (height - middle.y).abs() <= body.height / 2.0);
            if is_same_storey && let Some(under) = self.cut_to_sides(piece, &sides) {
                self.faces[under].mark = mark;
            }
        }
    }
}
