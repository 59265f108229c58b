//! Draws a navmesh.

use super::colors::{self, PORTAL, TILE, WALL};
use super::pen::{LIFT, Pen};
use super::{Coloring, DrawOptions, Drawing, Layer};
use crate::error::Result;
use crate::handle::Address;
use crate::math::{Vec2, Vec3, ceil, edges};
use crate::mesh::NavMesh;

/// Uneven ground is drawn in pieces about this many cells long.
const PIECE: f32 = 2.0;

/// The level shows through the ground.
const OPACITY: u8 = 110;

impl Drawing {
    /// Adds a mesh by itself, as far as the options show it.
    pub fn add_mesh(&mut self, mesh: &NavMesh, options: &DrawOptions) -> Result<()> {
        options.check()?;
        if !options.shows_any([Layer::Polygons, Layer::Edges, Layer::Tiles]) {
            return Ok(());
        }
        for polygon in mesh.addresses() {
            let (sides, surface) = (mesh.sides(polygon), Surface { mesh, polygon });
            let color = match options.ground_coloring {
                Coloring::Component => colors::numbered(mesh.component(polygon)),
                Coloring::Area | Coloring::Depth => colors::of_mark(mesh.mark_of(polygon)),
            };
            for pair in sides[1..].windows(2).filter(|_| options.shows(Layer::Polygons)) {
                let mut pen = self.pen(mesh.origin, colors::faded(color, OPACITY));
                surface.fill(&mut pen, [sides[0].at, pair[0].at, pair[1].at], 0);
            }
            // Of the two polygons at an edge, the first draws it.
            for (from, to) in edges(sides).filter(|(from, _)| from.beyond > polygon) {
                let (color, width) = match from.beyond {
                    beyond
                        if !beyond.is_none()
                            && beyond.tile != polygon.tile
                            && options.shows(Layer::Tiles) =>
                    {
                        (TILE, 2.0)
                    }
                    _ if !options.shows(Layer::Edges) => continue,
                    beyond if beyond.is_none() => (WALL, 1.5),
                    _ => (PORTAL, 1.0),
                };
                let pieces = surface.pieces(from.at.distance(to.at));
                let points =
                    (0..=pieces).map(|step| surface.point(from.at.lerp(to.at, step as f32 / pieces as f32)));
                self.pen(mesh.origin, color).wide(width).through(points);
            }
        }
        Ok(())
    }
}

/// One polygon, to be drawn along its heights.
struct Surface<'a> {
    mesh: &'a NavMesh,
    polygon: Address,
}

impl Surface<'_> {
    fn point(&self, at: Vec2) -> Vec3 {
        self.mesh.lift(self.polygon, at) + LIFT
    }

    fn pieces(&self, length: f32) -> i32 {
        self.mesh
            .surface(self.polygon)
            .map_or(1, |_| ceil(length / (PIECE * self.mesh.body.cell)).clamp(1, 64))
    }

    /// Halves a triangle's longest side until the pieces are small.
    fn fill(&self, pen: &mut Pen, mut corners: [Vec2; 3], depth: u8) {
        let length = |side: &usize| corners[*side].distance(corners[(side + 1) % 3]);
        let longest = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
        corners.rotate_left(longest);
        let [a, b, c] = corners;
        if depth < 12 && self.pieces(a.distance(b)) > 1 {
            self.fill(pen, [a, (a + b) / 2.0, c], depth + 1);
            self.fill(pen, [(a + b) / 2.0, b, c], depth + 1);
        } else {
            // Left, seen in (x, z), is clockwise from above.
            pen.overlay([a, c, b].map(|corner| self.point(corner)));
        }
    }
}
