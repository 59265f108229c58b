//! Cuts a tile's polygons along a prism and marks those inside it.
//!
//! This needs no triangles, so it works on any mesh, and its edges are exact. Cut edges become seams,
//! which joining then matches with whatever lies along them.

use super::seams::Tolerance;
use super::tile::{Beyond, Corner, Face, Tile};
use crate::area::Mark;
use crate::geometry::{Bounds, Prism};
use crate::math::{Lists, Vec2, Vec3, Vec3Swizzles, between, edges};

impl Tile {
    /// Where prisms overlap, the later one wins.
    pub(crate) fn mark_prisms(&mut self, prisms: &[(Prism, Mark)], tolerance: Tolerance) {
        if prisms.is_empty() {
            return;
        }
        let bounds =
            (0..self.faces.len()).fold(Bounds::EMPTY, |all, polygon| all.union(self.polygon_box(polygon)));
        let snap = 4.0 * tolerance.sideways_at(bounds.low().xz().abs().max(bounds.high().xz().abs()));
        for (prism, mark) in
            prisms.iter().filter(|(prism, _)| prism.bounds().touches(&bounds.grown(Vec3::splat(snap))))
        {
            self.mark_prism(prism, *mark, snap);
        }
    }

    /// Corners within `snap` metres of a side of the prism count as on it, so that no slivers are cut.
    fn mark_prism(&mut self, prism: &Prism, mark: Mark, snap: f32) {
        let reach = prism.bounds().grown(Vec3::new(0.0, snap, 0.0));
        let mut outlines: Vec<Vec<Corner>> = Vec::new();
        let mut was_cut = vec![false; self.faces.len()];
        for (index, was_cut) in was_cut.iter_mut().enumerate() {
            let face = self.faces[index];
            if face.mark == mark || !self.polygon_box(index).touches(&reach) {
                continue;
            }
            let Some((inside, outside)) = self.split_by(index, prism, snap) else { continue };
            let middle = inside.iter().map(|corner| corner.point - inside[0].point).sum::<Vec3>()
                / inside.len() as f32
                + inside[0].point;
            let middle =
                middle.with_y(self.surface(index).map_or(middle.y, |surface| surface.height(middle.xz())));
            if !(reach.min[1]..=reach.max[1]).contains(&middle.y) {
                continue;
            }
            self.faces[index] = Face { mark, ..face };
            if !outside.is_empty() {
                if outlines.is_empty() {
                    outlines.extend(self.outlines.iter().map(<[Corner]>::to_vec));
                }
                (outlines[index], *was_cut) = (inside, true);
                self.faces.extend(outside.iter().map(|_| face));
                outlines.extend(outside);
            }
        }
        if outlines.is_empty() {
            return;
        }
        self.outlines = Lists::default();
        let is_whole = |index: usize| was_cut.get(index) == Some(&false);
        for (index, outline) in outlines.into_iter().enumerate() {
            self.outlines.push(outline.into_iter().map(|corner| match corner.beyond {
                Beyond::Polygon(other) if !(is_whole(index) && is_whole(other as usize)) => {
                    Corner { beyond: Beyond::Seam, ..corner }
                }
                _ => corner,
            }));
        }
    }

    /// The part of a polygon inside a prism's outline, and the convex parts outside it.
    fn split_by(&self, polygon: usize, prism: &Prism, snap: f32) -> Option<(Vec<Corner>, Vec<Vec<Corner>>)> {
        let (mut inside, mut outside) = (self.outlines.get(polygon).to_vec(), Vec::new());
        let sides: Vec<_> =
            edges(&prism.outline).map(|(from, to)| (*from, (*to - *from).normalize_or_zero())).collect();
        // A side that misses the polygon's part inside would only cut the part outside for nothing.
        let core =
            sides.iter().try_fold(inside.clone(), |rest, &side| self.halves(polygon, rest, side, snap).0)?;
        for &(from, along) in &sides {
            if core.iter().any(|corner| along.perp_dot(corner.point.xz() - from) <= 2.0 * snap) {
                let (left, right) = self.halves(polygon, inside, (from, along), snap);
                inside = left?;
                outside.extend(right);
            }
        }
        (inside.len() <= Self::MOST_CORNERS).then_some((inside, outside))
    }

    /// What lies left and right of a line.
    fn halves(
        &self,
        polygon: usize,
        outline: Vec<Corner>,
        (from, along): (Vec2, Vec2),
        snap: f32,
    ) -> (Option<Vec<Corner>>, Option<Vec<Corner>>) {
        let depth = |corner: &Corner| {
            Some(along.perp_dot(corner.point.xz() - from)).filter(|depth| depth.abs() > snap).unwrap_or(0.0)
        };
        let depths: Vec<_> = outline.iter().map(depth).collect();
        match (depths.iter().any(|&depth| depth > 0.0), depths.iter().any(|&depth| depth < 0.0)) {
            (_, false) => return (Some(outline), None),
            (false, true) => return (None, Some(outline)),
            (true, true) => {}
        }
        // The outline with a corner wherever it crosses the line.
        let mut ring = Vec::new();
        for ((start, end), (&before, &after)) in edges(&outline).zip(edges(&depths)) {
            ring.push((*start, before));
            if before * after < 0.0 {
                let point = between(start.point, end.point, before / (before - after));
                let point =
                    self.surface(polygon).map_or(point, |surface| point.with_y(surface.height(point.xz())));
                ring.push((Corner { point, ..*start }, 0.0));
            }
        }
        // Cut between the two corners on the line that are next to the part on the right.
        let deepest = (0..ring.len()).min_by(|&a, &b| ring[a].1.total_cmp(&ring[b].1)).unwrap_or(0);
        ring.rotate_left(deepest);
        let on_line = |(_, depth): &(Corner, f32)| *depth == 0.0;
        let (first, last) =
            (ring.iter().position(on_line).unwrap_or(0), ring.iter().rposition(on_line).unwrap_or(0));
        let half = |corners: Vec<(Corner, f32)>| {
            let mut corners: Vec<_> = corners.into_iter().map(|(corner, _)| corner).collect();
            corners.last_mut()?.beyond = Beyond::Seam;
            Some(corners)
        };
        (half(ring[first..=last].to_vec()), half([&ring[last..], &ring[..=first]].concat()))
    }
}
