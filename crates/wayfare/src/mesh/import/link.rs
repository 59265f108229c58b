//! Pairs edges that have the same ends, and sorts the faces into tiles.

use rustc_hash::FxHashSet;

use super::faces::{Draft, Pin};
use super::repair::RepairKind;
use crate::geometry::Bounds;
use crate::math::{Compare, IVec2, Lists, Vec2, Vec3, Vec3Swizzles, edges, floor, nearest_along};
use crate::mesh::{Beyond, Corner, Face, Tile, Tolerance};

/// What a tile holds on average. Queries scan a tile's boxes one by one, and each border costs seams.
const POLYGONS_PER_TILE: f32 = 72.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) face: u32,
    /// The number of its first corner, among those of all faces.
    pub(super) corner: u32,
    pub(super) ends: [Pin; 2],
}

impl Draft<'_> {
    /// Every edge, in the order of the corners.
    pub(super) fn edges(&self) -> Vec<Edge> {
        let mut all = Vec::with_capacity(self.faces.outlines.items().len());
        for (face, outline) in (0..).zip(self.faces.outlines.iter()) {
            edges(outline)
                .for_each(|(from, to)| all.push(Edge { face, corner: all.len() as u32, ends: [*from, *to] }));
        }
        all
    }

    /// For each edge, the one that it connects with. `crowded_out` hears of those that could have
    /// connected, had another not been the better match.
    pub(super) fn find_twins(&self, edges: &[Edge], crowded_out: &mut dyn FnMut(&Edge)) -> Vec<Option<u32>> {
        let leaving = Lists::from_pairs(
            self.places.len(),
            edges.iter().map(|edge| (edge.ends[0].place, (edge.ends[1].place, edge.corner))),
        );
        let (mut twins, mut pairs, mut rivals) =
            (vec![None; edges.len()], Vec::new(), vec![0_u32; edges.len()]);
        for edge in edges.iter().filter(|edge| edge.ends[0].place < edge.ends[1].place) {
            let [from, to] = edge.ends.map(|pin| pin.place);
            for &(_, other) in leaving.get(to as usize).iter().filter(|(end, _)| *end == from) {
                let (stretch, twin) = ([from, to].map(|place| self.places.at(place)), &edges[other as usize]);
                if let Some(rise) = self.rise(edge, twin, stretch).filter(|_| twin.face != edge.face) {
                    pairs.push((rise, [edge.corner, other]));
                    [edge.corner, other].into_iter().for_each(|corner| rivals[corner as usize] += 1);
                }
            }
        }
        let (mut contested, plain): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|(_, pair)| pair.iter().any(|&corner| rivals[corner as usize] > 1));
        // Where a ramp rises from a floor, the floor under it has no headroom, so the ramp wins.
        let height = |pair: &[u32; 2]| {
            pair.iter()
                .map(|&corner| self.middle(self.faces.outlines.get(edges[corner as usize].face as usize)).y)
                .sum::<f32>()
        };
        contested.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| height(&b.1).total_cmp(&height(&a.1))));
        for &(_, [first, second]) in plain.iter().chain(&contested) {
            if twins[first as usize].is_none() && twins[second as usize].is_none() {
                (twins[first as usize], twins[second as usize]) = (Some(second), Some(first));
            }
        }
        let lost = |edge: &&Edge| rivals[edge.corner as usize] > 0 && twins[edge.corner as usize].is_none();
        edges.iter().filter(lost).for_each(crowded_out);
        twins
    }

    /// The height of the straight line between an edge's ends.
    pub(super) fn edge_height(&self, edge: &Edge, at: Vec2) -> f32 {
        let [from, to] = edge.ends;
        if from.height == to.height {
            return from.height;
        }
        from.height
            + (to.height - from.height)
                * nearest_along(self.places.at(from.place), self.places.at(to.place), at)
    }

    /// How far two edges differ in height along a stretch, if that is within a step. Either their
    /// corners or their detail may agree: corners are coarse where there is detail.
    pub(super) fn rise(&self, first: &Edge, second: &Edge, stretch: [Vec2; 2]) -> Option<f32> {
        let [start, end] =
            stretch.map(|at| (self.edge_height(first, at) - self.edge_height(second, at)).abs());
        let within_step = |rise: &f32| *rise <= self.places.tolerance.height;
        Some(start.greater(end))
            .filter(within_step)
            .or_else(|| Some(self.detail_rise(first, second, stretch)).filter(within_step))
    }

    fn detail_rise(&self, first: &Edge, second: &Edge, [start, end]: [Vec2; 2]) -> f32 {
        let height = |edge: &Edge, at| {
            self.detail_height(edge.face as usize, at).unwrap_or_else(|| self.edge_height(edge, at))
        };
        let points = [start, (start + end) / 2.0, end];
        points.into_iter().map(|at| (height(first, at) - height(second, at)).abs()).fold(0.0, f32::greater)
    }

    /// The tiles, the side of their grid, and a tolerance under which joining them finds every pair of edges again.
    pub(super) fn link_into_tiles(&mut self) -> (Vec<Tile>, f32, Tolerance) {
        let (edges, mut branches) = (self.edges(), Vec::new());
        let twins = self.find_twins(&edges, &mut |edge| branches.push(self.middle(&edge.ends)));
        branches.into_iter().for_each(|place| self.repairs.note(RepairKind::Branch, place));

        let (mut tiles, size, homes) = self.empty_tiles();
        let (mut tolerance, mut edges_left) = (self.places.tolerance, edges.iter());
        let has_detail = !self.builder.details.items().is_empty();
        for ((source, outline), &(slot, _)) in self.faces.iter().zip(&homes) {
            let tile = &mut tiles[slot as usize];
            tile.outlines.push(edges_left.by_ref().take(outline.len()).map(|edge| {
                let twin = twins[edge.corner as usize].map(|twin| &edges[twin as usize]);
                if let Some(twin) = twin.filter(|_| has_detail) {
                    let rise = self.detail_rise(edge, twin, edge.ends.map(|pin| self.places.at(pin.place)));
                    tolerance.height = tolerance.height.greater(rise + self.places.tolerance.height / 2.0);
                }
                let beyond = match twin.map(|twin| homes[twin.face as usize]) {
                    Some((other, index)) if other == slot => Beyond::Polygon(index),
                    Some(_) => Beyond::Seam,
                    None => Beyond::Wall,
                };
                Corner { point: self.point(edge.ends[0]), beyond }
            }));
            let corners = outline.iter().map(|&pin| self.point(pin));
            let surface =
                self.builder.surface(source).filter(|surface| !surface.is_plane_through(corners)).map(
                    |surface| {
                        tile.surfaces.push(surface);
                        tile.surfaces.len() as u32 - 1
                    },
                );
            tile.faces.push(Face { surface, mark: self.builder.marks[source as usize], buried: false });
        }
        (tiles, size, tolerance)
    }

    /// The tiles in the order of their keys, the side of their grid, and for each face its tile and its number there.
    fn empty_tiles(&self) -> (Vec<Tile>, f32, Vec<(u32, u32)>) {
        let middles: Vec<_> = self.faces.outlines.iter().map(|outline| self.middle(outline)).collect();
        let size = tile_size(&middles);
        let mut order: Vec<_> = middles.iter().map(|&middle| key_of(middle, size)).zip(0_u32..).collect();
        order.sort_unstable();
        let (mut tiles, mut homes) = (Vec::new(), vec![(0, 0); middles.len()]);
        for members in order.chunk_by(|a, b| a.0 == b.0) {
            (0..)
                .zip(members)
                .for_each(|(index, &(_, face))| homes[face as usize] = (tiles.len() as u32, index));
            tiles.push(Tile { key: IVec2::from(members[0].0), ..Tile::default() });
        }
        (tiles, size, homes)
    }
}

fn key_of(middle: Vec3, size: f32) -> [i32; 2] {
    (middle.xz() / size).to_array().map(floor)
}

/// Starts as if the faces filled their box evenly, and corrects that by the tiles that they do fill.
fn tile_size(middles: &[Vec3]) -> f32 {
    /// Enough to close in from a box that a stray face has made a million times too wide.
    const CORRECTIONS: usize = 12;
    /// Keeps the keys of the farthest faces within 32 bits.
    const LEAST: f32 = 0.01;
    let wanted = (middles.len() as f32 / POLYGONS_PER_TILE).greater(1.0);
    let span = Bounds::around(middles.iter().copied()).size().xz().max_element();
    let mut size = (span / wanted.sqrt()).greater(LEAST);
    for _ in 0..CORRECTIONS {
        let filled = middles.iter().map(|&middle| key_of(middle, size)).collect::<FxHashSet<_>>().len();
        let excess = filled as f32 / wanted;
        if (0.8..1.25).contains(&excess) {
            break;
        }
        size = (size * excess.sqrt()).greater(LEAST);
    }
    size
}
