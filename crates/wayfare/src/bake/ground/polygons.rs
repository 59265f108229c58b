//! Turns a layer into convex polygons: triangulates its outline, then removes every diagonal that
//! can go, longest first (Hertel and Mehlhorn, 1983).

use super::heights::Heights;
use super::layers::Layer;
use super::outline::{Outline, OutlineCorner};
use super::triangulate::{NONE, Triangulation, after, before};
use super::{Place, Rules};
use crate::area::Mark;
use crate::math::{IVec2, Vec3, edges};
use crate::mesh::{Beyond, Corner, Face, Tile};

#[derive(Default)]
pub(super) struct Polygons {
    outline: Outline,
    triangles: Triangulation,
    /// For each edge that is left, the ones before and after it in its polygon.
    neighbours: Vec<[u32; 2]>,
    diagonals: Vec<u32>,
    /// Each edge's polygon in the tile.
    polygon_of: Vec<u32>,
    first_edges: Vec<u32>,
    corners: Vec<(IVec2, Beyond)>,
    heights: Heights,
}

impl Polygons {
    pub(super) fn add_layer(
        &mut self,
        layer: &Layer,
        mark: Mark,
        rules: &Rules,
        place: Place,
        tile: &mut Tile,
    ) {
        self.outline.trace(layer);
        self.outline.straighten(layer, true);
        if self.outline.loops.len() == 1 && is_convex(self.outline.loops.get(0)) {
            self.corners.clear();
            self.corners
                .extend(self.outline.loops.get(0).iter().map(|corner| (corner.at, beyond_outline(corner))));
            return self.add_polygon(layer, mark, rules, place, tile);
        }
        let built = self.triangles.build(&self.outline.loops).or_else(|| {
            self.outline.straighten(layer, false);
            self.triangles.build(&self.outline.loops)
        });
        debug_assert!(built.is_some(), "a strict outline is always simple");
        if built.is_some() {
            self.remove_diagonals();
            self.number_polygons(tile.faces.len() as u32);
            for index in 0..self.first_edges.len() {
                self.list_corners(self.first_edges[index]);
                self.add_polygon(layer, mark, rules, place, tile);
            }
        }
    }

    fn remove_diagonals(&mut self) {
        let (triangles, neighbours) = (&self.triangles, &mut self.neighbours);
        let all = 0..triangles.edges.len() as u32;
        let inside = |edge: u32| triangles.inside[edge as usize / 3];
        neighbours.clear();
        neighbours.extend(
            all.clone().map(|edge| if inside(edge) { [before(edge), after(edge)] } else { [NONE; 2] }),
        );
        self.diagonals.clear();
        self.diagonals.extend(
            all.filter(|&edge| inside(edge) && edge < triangles.twin(edge) && !triangles.is_outline(edge)),
        );
        let at = |edge: u32| triangles.points[triangles.start(edge) as usize].at;
        self.diagonals.sort_unstable_by_key(|&edge| (-at(edge).distance_squared(at(after(edge))), edge));

        for &edge in &self.diagonals {
            let twin = triangles.twin(edge);
            let ([into_edge, from_edge], [into_twin, from_twin]) =
                (neighbours[edge as usize], neighbours[twin as usize]);
            let joints = [(into_edge, from_twin), (into_twin, from_edge)];
            let convex = |(into, from)| {
                triangles.turn(triangles.start(into), triangles.start(from), triangles.start(after(from)))
                    >= 0
            };
            if joints.into_iter().all(convex) {
                for (into, from) in joints {
                    (neighbours[into as usize][1], neighbours[from as usize][0]) = (from, into);
                }
                (neighbours[edge as usize], neighbours[twin as usize]) = ([NONE; 2], [NONE; 2]);
            }
        }
    }

    fn number_polygons(&mut self, first_number: u32) {
        self.first_edges.clear();
        self.polygon_of.clear();
        self.polygon_of.resize(self.neighbours.len(), NONE);
        for first in 0..self.neighbours.len() as u32 {
            if self.neighbours[first as usize][1] != NONE && self.polygon_of[first as usize] == NONE {
                ring(&self.neighbours, first).for_each(|edge| {
                    self.polygon_of[edge as usize] = first_number + self.first_edges.len() as u32
                });
                self.first_edges.push(first);
            }
        }
    }

    fn list_corners(&mut self, first: u32) {
        self.corners.clear();
        self.corners.extend(ring(&self.neighbours, first).map(|edge| {
            let corner = &self.triangles.points[self.triangles.start(edge) as usize];
            match self.triangles.is_outline(edge) {
                true => (corner.at, beyond_outline(corner)),
                false => (corner.at, Beyond::Polygon(self.polygon_of[self.triangles.twin(edge) as usize])),
            }
        }));
    }

    /// Adds the polygon in `corners`.
    fn add_polygon(&mut self, layer: &Layer, mark: Mark, rules: &Rules, place: Place, tile: &mut Tile) {
        let corners = self.corners.iter().map(|&(at, _)| at);
        let surface = layer
            .level
            .is_none()
            .then(|| self.heights.surface_of(layer, corners, rules.body.cell_height, place))
            .flatten();
        tile.outlines.push(self.corners.iter().map(|&(at, beyond)| {
            let flat = place.metres(at.as_vec2());
            let height = layer.level.unwrap_or_else(|| self.heights.at_corner(at));
            Corner { point: Vec3::new(flat.x, height, flat.y), beyond }
        }));
        tile.faces.push(Face {
            surface: surface.is_some().then_some(tile.surfaces.len() as u32),
            mark,
            buried: false,
        });
        tile.surfaces.extend(surface);
    }
}

fn ring(neighbours: &[[u32; 2]], first: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(first), move |&edge| {
        Some(neighbours[edge as usize][1]).filter(|&next| next != first)
    })
}

fn beyond_outline(corner: &OutlineCorner) -> Beyond {
    if corner.is_wall { Beyond::Wall } else { Beyond::Seam }
}

fn is_convex(corners: &[OutlineCorner]) -> bool {
    let sides = edges(corners).map(|(from, to)| to.at - from.at);
    let mut turns = sides.clone().zip(sides.cycle().skip(1));
    corners.len() >= 3
        && turns.all(|(first, second)| {
            first.perp_dot(second) > 0 || (first.perp_dot(second) == 0 && first.dot(second) > 0)
        })
}
