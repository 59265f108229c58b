//! Cuts a tile's polygons along prisms, and marks or removes those inside them.
//!
//! This needs no triangles, so it works on any mesh, and its edges are exact.

use super::height_fit::HeightFit;
use super::pieces::Pieces;
use crate::area::Mark;
use crate::geometry::{Bounds, Line, Prism};
use crate::math::{Vec3, Vec3Swizzles, edges};
use crate::mesh::seams::Tolerance;
use crate::mesh::tile::{Corner, Tile};

/// What becomes of the ground inside a prism.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Marked(Mark),
    Removed,
}

impl Tile {
    /// Where prisms overlap, the later one wins.
    pub(crate) fn mark_prisms(&mut self, prisms: &[(Prism, Mark)], tolerance: Tolerance) {
        if prisms.is_empty() {
            return;
        }
        let (bounds, mut pieces) = (self.bounds(), None);
        let reach = bounds.grown(Vec3::splat(Pieces::snap_within(bounds, tolerance)));
        for (prism, mark) in prisms.iter().filter(|(prism, _)| prism.bounds().touches(&reach)) {
            pieces.get_or_insert_with(|| Pieces::of(self, tolerance)).mark_prism(prism, *mark);
        }
        if let Some((tile, _)) = pieces.and_then(Pieces::into_tile) {
            *self = tile;
        }
    }
}

impl Pieces<'_> {
    pub(super) fn mark_prism(&mut self, prism: &Prism, mark: Mark) {
        let reach = prism.bounds().grown(Vec3::new(0.0, self.snap, 0.0));
        let sides: Vec<Line> =
            edges(&prism.outline).map(|(from, to)| (*from, (*to - *from).normalize_or_zero())).collect();
        self.settle(&sides, &reach, Fate::Marked(mark));
    }

    /// Gives a fate to the ground that is left of all the sides, and between the heights of the box round them.
    pub(super) fn settle(&mut self, sides: &[Line], reach: &Bounds, fate: Fate) {
        for polygon in 0..self.faces.len() {
            if Fate::Marked(self.faces[polygon].mark) != fate
                && self.lies_over(polygon, reach)
                && let (lowest, highest) = self.height_limits(polygon)
                && (reach.min[1] <= highest && lowest <= reach.max[1])
                && let Some(under) = self.cut_to_sides(polygon, sides)
            {
                self.settle_between_heights(under, reach, fate, 0);
            }
        }
    }

    fn seal(&mut self, polygon: usize, fate: Fate) {
        match fate {
            Fate::Marked(mark) => self.faces[polygon].mark = mark,
            Fate::Removed => self.removed[polygon] = true,
        }
    }

    /// Whether a polygon is still there, and its box overlaps another seen from above.
    pub(super) fn lies_over(&self, polygon: usize, bounds: &Bounds) -> bool {
        !self.removed[polygon]
            && self.corner_box(polygon).touches(&bounds.grown(Vec3::new(0.0, f32::INFINITY, 0.0)))
    }

    fn corner_box(&self, polygon: usize) -> Bounds {
        Bounds::around(self.outlines[polygon].iter().map(|corner| corner.point))
    }

    /// Heights that the ground of a polygon never leaves.
    fn height_limits(&self, polygon: usize) -> (f32, f32) {
        let Bounds { min, max } = self.corner_box(polygon);
        self.surface(polygon).map_or((min[1], max[1]), |surface| surface.range())
    }

    /// The part of an outline that is left of all the sides, without cutting anything.
    pub(super) fn within(&self, outline: &[Corner], sides: &[Line]) -> Option<Vec<Corner>> {
        sides.iter().try_fold(outline.to_vec(), |rest, &side| self.left_of(rest, side))
    }

    /// Cuts away what is outside a prism's sides, unless the prism misses the polygon.
    pub(super) fn cut_to_sides(&mut self, mut polygon: usize, sides: &[Line]) -> Option<usize> {
        let core = self.within(&self.outlines[polygon], sides)?;
        for &(from, along) in sides {
            // A side that misses the part inside would only cut the part outside for nothing.
            if core.iter().any(|corner| along.perp_dot(corner.point.xz() - from) <= 2.0 * self.snap) {
                polygon = self.cut(polygon, (from, along)).0?;
            }
        }
        Some(polygon)
    }

    /// Settles the ground that is between the heights of `reach`. Where it crosses them it is cut along
    /// the contours of a plane, and first halved until a plane fits.
    fn settle_between_heights(&mut self, polygon: usize, reach: &Bounds, fate: Fate, halvings: u32) {
        /// Metres that the ground may stray from a plane. The ground's own heights are hardly finer.
        const FIT: f32 = 0.05;
        /// Leaves parts an eighth of the polygon across, which bounds their number on rough ground.
        const MOST_HALVINGS: u32 = 6;

        let ((bottom, top), (lowest, highest)) = ((reach.min[1], reach.max[1]), self.height_limits(polygon));
        if bottom <= lowest && highest <= top {
            return self.seal(polygon, fate);
        }
        let fit = HeightFit::of(&self.outlines[polygon], self.surface(polygon));
        if fit.highest < bottom || top < fit.lowest {
            return;
        }
        let crossed =
            [(fit.lowest < bottom).then_some((bottom, 1.0)), (top < fit.highest).then_some((top, -1.0))];
        if crossed != [None; 2] && fit.misfit > FIT && halvings < MOST_HALVINGS {
            let (left, right) = self.cut(polygon, fit.halving_line());
            return left
                .into_iter()
                .chain(right)
                .for_each(|half| self.settle_between_heights(half, reach, fate, halvings + 1));
        }
        let keep_inside = |rest: usize, (height, inward): (f32, f32)| match fit.contour(height) {
            Some((from, along)) => self.cut(rest, (from, along * inward)).0,
            None => ((fit.middle.y - height) * inward >= 0.0).then_some(rest),
        };
        if let Some(inside) = crossed.into_iter().flatten().try_fold(polygon, keep_inside) {
            self.seal(inside, fate);
        }
    }
}
