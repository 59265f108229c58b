//! Cuts a tile's polygons along prisms and marks those inside them.
//!
//! This needs no triangles, so it works on any mesh, and its edges are exact.

use super::halves::{Line, Pieces};
use super::relief::Relief;
use super::seams::Tolerance;
use super::tile::Tile;
use crate::area::Mark;
use crate::geometry::{Bounds, Prism};
use crate::math::{Vec3, Vec3Swizzles, edges};

impl Tile {
    /// Where prisms overlap, the later one wins.
    pub(crate) fn mark_prisms(&mut self, prisms: &[(Prism, Mark)], tolerance: Tolerance) {
        if prisms.is_empty() {
            return;
        }
        let bounds =
            (0..self.faces.len()).fold(Bounds::EMPTY, |all, polygon| all.union(self.polygon_box(polygon)));
        let snap = 4.0 * tolerance.sideways_at(bounds.low().xz().abs().max(bounds.high().xz().abs()));
        let mut pieces = None;
        for (prism, mark) in
            prisms.iter().filter(|(prism, _)| prism.bounds().touches(&bounds.grown(Vec3::splat(snap))))
        {
            pieces.get_or_insert_with(|| Pieces::of(self, snap)).mark_prism(prism, *mark);
        }
        if let Some(Pieces { outlines, faces, .. }) = pieces {
            self.faces = faces;
            self.outlines.clear();
            outlines.into_iter().for_each(|outline| self.outlines.push(outline));
        }
    }
}

impl Pieces<'_> {
    fn mark_prism(&mut self, prism: &Prism, mark: Mark) {
        let reach = prism.bounds().grown(Vec3::new(0.0, self.snap, 0.0));
        let sides: Vec<Line> =
            edges(&prism.outline).map(|(from, to)| (*from, (*to - *from).normalize_or_zero())).collect();
        for polygon in 0..self.faces.len() {
            let column = reach.grown(Vec3::new(0.0, f32::INFINITY, 0.0));
            if self.faces[polygon].mark != mark
                && self.corner_box(polygon).touches(&column)
                && let Some(under) = self.cut_to_sides(polygon, &sides, &reach)
            {
                self.mark_between_heights(under, &reach, mark, 0);
            }
        }
    }

    fn corner_box(&self, polygon: usize) -> Bounds {
        Bounds::around(self.outlines[polygon].iter().map(|corner| corner.point))
    }

    /// Heights that the ground of a polygon never leaves.
    fn height_limits(&self, polygon: usize) -> (f32, f32) {
        let Bounds { min, max } = self.corner_box(polygon);
        self.surface(polygon).map_or((min[1], max[1]), |surface| surface.range())
    }

    /// Cuts away what is outside a prism's sides, unless the prism misses the polygon.
    fn cut_to_sides(&mut self, mut polygon: usize, sides: &[Line], reach: &Bounds) -> Option<usize> {
        let (lowest, highest) = self.height_limits(polygon);
        if highest < reach.min[1] || reach.max[1] < lowest {
            return None;
        }
        let core =
            sides.iter().try_fold(self.outlines[polygon].clone(), |rest, &side| self.left_of(rest, side))?;
        for &(from, along) in sides {
            // A side that misses the part inside would only cut the part outside for nothing.
            if core.iter().any(|corner| along.perp_dot(corner.point.xz() - from) <= 2.0 * self.snap) {
                polygon = self.cut(polygon, (from, along)).0?;
            }
        }
        Some(polygon)
    }

    /// Marks the ground that is between the heights of `reach`. Where it crosses them it is cut along
    /// the contours of a plane, and first halved until a plane fits.
    fn mark_between_heights(&mut self, polygon: usize, reach: &Bounds, mark: Mark, halvings: u32) {
        /// Metres that the ground may stray from a plane. The ground's own heights are hardly finer.
        const FIT: f32 = 0.05;
        /// Leaves parts an eighth of the polygon across, which bounds their number on rough ground.
        const MOST_HALVINGS: u32 = 6;

        let ((bottom, top), (lowest, highest)) = ((reach.min[1], reach.max[1]), self.height_limits(polygon));
        if bottom <= lowest && highest <= top {
            self.faces[polygon].mark = mark;
            return;
        }
        let relief = Relief::of(&self.outlines[polygon], self.surface(polygon));
        if relief.highest < bottom || top < relief.lowest {
            return;
        }
        let crossed = [
            (relief.lowest < bottom).then_some((bottom, 1.0)),
            (top < relief.highest).then_some((top, -1.0)),
        ];
        if crossed != [None; 2] && relief.misfit > FIT && halvings < MOST_HALVINGS {
            let (left, right) = self.cut(polygon, relief.halving_line());
            return left
                .into_iter()
                .chain(right)
                .for_each(|half| self.mark_between_heights(half, reach, mark, halvings + 1));
        }
        let keep_inside = |rest: usize, (height, inward): (f32, f32)| match relief.contour(height) {
            Some((from, along)) => self.cut(rest, (from, along * inward)).0,
            None => ((relief.middle.y - height) * inward >= 0.0).then_some(rest),
        };
        if let Some(inside) = crossed.into_iter().flatten().try_fold(polygon, keep_inside) {
            self.faces[inside].mark = mark;
        }
    }
}
