//! Cuts a tile's polygons in two along lines.
//!
//! A corner that is added to an edge is added to the polygon beyond it too, so what connects within
//! the tile stays exact however thin the pieces get. Seams are only divided, and none is made.

use crate::geometry::{Bounds, Line};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, between, edges, nearest_along, next};
use crate::mesh::seams::Tolerance;
use crate::mesh::surface::{fan, height_among};
use crate::mesh::tile::{Beyond, Corner, Face, Tile};

/// A tile whose outlines can grow.
pub(super) struct Pieces<'a> {
    pub(super) tile: &'a Tile,
    pub(super) outlines: Vec<Vec<Corner>>,
    pub(super) faces: Vec<Face>,
    /// For each piece, the tile's polygon that it is part of, and whether it is to go.
    pub(super) parents: Vec<u32>,
    pub(super) removed: Vec<bool>,
    /// Corners within this many metres of a line count as on it, so that no seam gets too short to join.
    pub(super) snap: f32,
}

enum Halves {
    Left,
    Right,
    Both {
        left: Vec<Corner>,
        right: Vec<Corner>,
        /// Each new corner, with the ends of the edge that it is on.
        added: Vec<(Corner, [Vec2; 2])>,
    },
}

impl<'a> Pieces<'a> {
    pub(super) fn of(tile: &'a Tile, tolerance: Tolerance) -> Self {
        Self {
            tile,
            outlines: tile.outlines.iter().map(<[Corner]>::to_vec).collect(),
            faces: tile.faces.clone(),
            parents: (0..tile.faces.len() as u32).collect(),
            removed: vec![false; tile.faces.len()],
            snap: Self::snap_within(tile.bounds(), tolerance),
        }
    }

    pub(super) fn snap_within(bounds: Bounds, tolerance: Tolerance) -> f32 {
        4.0 * tolerance.sideways_at(bounds.low().xz().abs().max(bounds.high().xz().abs()))
    }

    /// The pieces that are left, with their parents. None if they are the tile as it was.
    pub(super) fn into_tile(self) -> Option<(Tile, Vec<u32>)> {
        if self.faces == self.tile.faces && !self.removed.contains(&true) {
            return None;
        }
        let mut numbers = (0..).map(Beyond::Polygon);
        let rename = |&removed: &bool| if removed { None } else { numbers.next() }.unwrap_or(Beyond::Wall);
        let renamed: Vec<_> = self.removed.iter().map(rename).collect();
        let (key, surfaces) = (self.tile.key, self.tile.surfaces.clone());
        let (mut tile, mut parents) = (Tile { key, surfaces, ..Tile::default() }, Vec::new());
        for piece in (0..self.faces.len()).filter(|&piece| !self.removed[piece]) {
            tile.outlines.push(self.outlines[piece].iter().map(|&corner| match corner.beyond {
                Beyond::Polygon(other) => Corner { beyond: renamed[other as usize], ..corner },
                _ => corner,
            }));
            tile.faces.push(self.faces[piece]);
            parents.push(self.parents[piece]);
        }
        Some((tile, parents))
    }

    /// A point well inside a piece, on the ground.
    pub(super) fn middle(&self, polygon: usize) -> Vec3 {
        let corners: Vec<_> = self.outlines[polygon].iter().map(|corner| corner.point).collect();
        let mean = corners[0]
            + corners.iter().map(|corner| corner - corners[0]).sum::<Vec3>() / corners.len() as f32;
        self.lift(polygon, mean.with_y(height_among(fan(&corners), mean.xz()).unwrap_or(mean.y)))
    }

    pub(super) fn surface(&self, polygon: usize) -> Option<&'a crate::mesh::Surface> {
        self.faces[polygon].surface.map(|index| &self.tile.surfaces[index as usize])
    }

    /// What is left of a line, without cutting anything.
    pub(super) fn left_of(&self, outline: Vec<Corner>, line: Line) -> Option<Vec<Corner>> {
        match halves(&outline, line, self.snap, |point| point) {
            Halves::Left => Some(outline),
            Halves::Right => None,
            Halves::Both { left, .. } => Some(left),
        }
    }

    /// Cuts a polygon, and returns its parts to the left and to the right of the line.
    pub(super) fn cut(&mut self, polygon: usize, line: Line) -> (Option<usize>, Option<usize>) {
        let (mut left, mut right, added) =
            match halves(&self.outlines[polygon], line, self.snap, |point| self.lift(polygon, point)) {
                Halves::Left => return (Some(polygon), None),
                Halves::Right => return (None, Some(polygon)),
                Halves::Both { left, right, added } => (left, right, added),
            };
        for (corner, ends) in added {
            if !self.share_corner(polygon, corner, ends) {
                for own in left.iter_mut().chain(&mut right) {
                    if [ends[0], corner.point.xz()].contains(&own.point.xz()) {
                        own.beyond = Beyond::Seam;
                    }
                }
            }
        }
        let (old, new) = (Beyond::Polygon(polygon as u32), Beyond::Polygon(self.outlines.len() as u32));
        for pair in right.windows(2) {
            if let Some((other, twin)) = self.twin(polygon, pair[0].beyond, pair[1].point.xz()) {
                self.outlines[other][twin].beyond = new;
            }
        }
        for (half, beyond) in [(&mut left, new), (&mut right, old)] {
            half.last_mut().into_iter().for_each(|corner| corner.beyond = beyond);
        }
        self.outlines[polygon] = left;
        self.outlines.push(right);
        self.faces.push(self.faces[polygon]);
        self.parents.push(self.parents[polygon]);
        self.removed.push(false);
        (Some(polygon), Some(self.outlines.len() - 1))
    }

    /// The polygon beyond an edge that ends at `end`, and which of its edges that is.
    fn twin(&self, polygon: usize, beyond: Beyond, end: Vec2) -> Option<(usize, usize)> {
        let Beyond::Polygon(other) = beyond else { return None };
        let is_twin =
            |corner: &Corner| corner.beyond == Beyond::Polygon(polygon as u32) && corner.point.xz() == end;
        Some((other as usize, self.outlines[other as usize].iter().position(is_twin)?))
    }

    /// Gives the polygon beyond an edge its new corner. If that one has no room for more, the edge
    /// becomes a seam there, and this returns false.
    fn share_corner(&mut self, polygon: usize, corner: Corner, [_, end]: [Vec2; 2]) -> bool {
        let Some((other, twin)) = self.twin(polygon, corner.beyond, end) else { return true };
        let (outline, at) = (&self.outlines[other], corner.point.xz());
        if outline.len() >= Tile::MOST_CORNERS * 3 / 4 {
            self.outlines[other][twin].beyond = Beyond::Seam;
            return false;
        }
        let (from, to) = (outline[twin].point, outline[next(twin, outline.len())].point);
        let point =
            self.lift(other, corner.point.with_y(between(from, to, nearest_along(from.xz(), to.xz(), at)).y));
        self.outlines[other].insert(twin + 1, Corner { point, beyond: Beyond::Polygon(polygon as u32) });
        true
    }

    fn lift(&self, polygon: usize, point: Vec3) -> Vec3 {
        self.surface(polygon).map_or(point, |surface| point.with_y(surface.height(point.xz())))
    }
}

/// In each half, the edge along the line is the last.
fn halves(outline: &[Corner], (from, along): Line, snap: f32, lift: impl Fn(Vec3) -> Vec3) -> Halves {
    let depth = |corner: &Corner| {
        let depth = along.as_dvec2().perp_dot(corner.point.xz().as_dvec2() - from.as_dvec2()) as f32;
        if depth.abs() > snap { depth } else { 0.0 }
    };
    let (least, most) = outline
        .iter()
        .map(depth)
        .fold((0.0, 0.0), |(least, most): (f32, f32), depth| (least.lesser(depth), most.greater(depth)));
    let whole = if most >= -least { Halves::Left } else { Halves::Right };
    if least == 0.0 || most == 0.0 || outline.len() >= Tile::MOST_CORNERS {
        return whole;
    }
    // The outline with a corner wherever it crosses the line.
    let (mut ring, mut added) = (Vec::new(), Vec::new());
    for (start, end) in edges(outline) {
        let (before, after) = (depth(start), depth(end));
        ring.push((*start, before));
        if before * after < 0.0 {
            let (from, to) = (start.point.as_dvec3(), end.point.as_dvec3());
            let point = lift((from + (to - from) * f64::from(before / (before - after))).as_vec3());
            ring.push((Corner { point, ..*start }, 0.0));
            added.push((Corner { point, ..*start }, [start.point.xz(), end.point.xz()]));
        }
    }
    // Cut between the two corners on the line that are next to the part on the right.
    let deepest = ring.iter().position(|&(_, depth)| depth == least).unwrap_or(0);
    ring.rotate_left(deepest);
    let on_line = |&(_, depth): &(Corner, f32)| depth == 0.0;
    let (first, last) =
        (ring.iter().position(on_line).unwrap_or(0), ring.iter().rposition(on_line).unwrap_or(0));
    let corners: Vec<_> = ring.into_iter().map(|(corner, _)| corner).collect();
    let (left, right) = (corners[first..=last].to_vec(), [&corners[last..], &corners[..=first]].concat());
    if has_width(&left) && has_width(&right) { Halves::Both { left, right, added } } else { whole }
}

/// Whether a half is more than rounding, both along its last edge and away from it.
fn has_width(half: &[Corner]) -> bool {
    let (from, to) = (half[half.len() - 1].point.xz(), half[0].point.xz());
    let (rounding, length) = (2.0 * f32::EPSILON * from.abs().max_element().greater(1.0), from.distance(to));
    length > rounding
        && half.iter().any(|corner| (to - from).perp_dot(corner.point.xz() - from) > rounding * length)
}
