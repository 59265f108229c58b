//! Shapes to draw: plain coloured triangles and lines that any renderer can show.

use crate::geometry::{Content, Level, Origin};
use crate::handle::Address;
use crate::math::{Compare, Vec2, Vec3, ceil, edges};
use crate::mesh::NavMesh;
use crate::path::{Mode, Passage, Path};
use crate::world::World;

/// Red, green, blue and opacity, in sRGB.
pub type Color = [u8; 4];

/// A filled triangle. Its front is the side from which its corners run counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// Its corners.
    pub corners: [[f32; 3]; 3],
    /// Its colour.
    pub color: Color,
}

/// A straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its ends.
    pub ends: [[f32; 3]; 2],
    /// Its colour.
    pub color: Color,
    /// Its width in pixels.
    pub width: f32,
}

/// A list of shapes to draw.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Solid geometry, to be lit.
    pub solids: Vec<Triangle>,
    /// Translucent surfaces that lie on or near the solids, such as a navmesh.
    pub overlays: Vec<Triangle>,
    /// Lines that lie on or near the solids and are hidden behind them, such as polygon edges.
    pub lines: Vec<Line>,
    /// Lines that should be seen even behind solids, such as paths. One of no length is a dot.
    pub highlights: Vec<Line>,
}

const LEVEL: Color = [196, 192, 184, 255];
const OBSTACLE: Color = [205, 95, 80, 255];
const GROUND: Color = [30, 170, 170, 110];
const PORTAL: Color = [10, 90, 100, 70];
const WALL: Color = [5, 60, 70, 220];
const WALK: Color = [235, 90, 30, 255];
const FLIGHT: Color = [150, 70, 240, 255];

const LINK: Color = [20, 110, 235, 255];
const JUMP: Color = [60, 160, 60, 255];
const TAKEN_LINK: Color = [240, 190, 20, 255];

/// Marks on the ground are drawn this many metres above it, so that it does not hide them.
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

/// The metres of an arrow's head.
const ARROW: f32 = 0.4;

/// Uneven ground is drawn in pieces about this many cells long.
const PIECE: f32 = 2.0;

impl Triangle {
    /// A triangle of one colour.
    pub fn new(corners: [[f32; 3]; 3], color: Color) -> Self {
        Self { corners, color }
    }
}

impl Line {
    /// A line of one colour, `width` pixels wide.
    pub fn new(ends: [[f32; 3]; 2], color: Color, width: f32) -> Self {
        Self { ends, color, width }
    }
}

impl Drawing {
    /// An empty drawing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a level's triangles and voxels, in the level's own frame.
    pub fn add_level(&mut self, level: &Level) {
        self.add_solids(level, Origin::default());
    }

    /// Adds a world's level and its props, the obstacles in red, where the game has them, which differs once the
    /// [origin is shifted](World::shift_origin).
    pub fn add_level_of(&mut self, world: &World) {
        self.add_solids(world.level(), world.origin);
        for (_, prop) in world.layout.props.iter() {
            match prop.placed() {
                Content::Geometry(level) => self.add_solids(level, world.origin),
                Content::Obstacle(solid) => {
                    let in_game = |corners: [Vec3; 3]| corners.map(|corner| world.origin.point_out(corner));
                    self.solids
                        .extend(solid.triangles().map(|corners| Triangle::new(in_game(corners), OBSTACLE)));
                }
                Content::Zone(..) => {}
            }
        }
    }

    fn add_solids(&mut self, level: &Level, origin: Origin) {
        let triangles = level.triangles().chain(level.block_triangles());
        self.solids.extend(
            triangles.map(|corners| Triangle::new(corners.map(|corner| origin.point_out(corner)), LEVEL)),
        );
    }

    /// Adds a mesh's polygons, with darker edges at walls and ledges.
    pub fn add_mesh(&mut self, mesh: &NavMesh) {
        for polygon in mesh.addresses() {
            let sides = mesh.sides(polygon);
            let ground = Ground { mesh, polygon };
            for pair in sides[1..].windows(2) {
                ground.triangles([sides[0].at, pair[0].at, pair[1].at], &mut self.overlays);
            }
            for (from, to) in edges(sides).filter(|(from, _)| from.beyond > polygon) {
                let (color, width) = if from.beyond.is_none() { (WALL, 1.5) } else { (PORTAL, 1.0) };
                let pieces = ground.pieces(from.at.distance(to.at));
                let point =
                    |step: i32| ground.point(from.at + (to.at - from.at) * (step as f32 / pieces as f32));
                self.lines
                    .extend((0..pieces).map(|step| Line::new([point(step), point(step + 1)], color, width)));
            }
        }
    }

    /// Adds ways over links, such as those of [`Router::links`](crate::Router::links), each with an arrow at its
    /// landing. Links that were placed are blue, and generated ones green.
    pub fn add_links<'a>(&mut self, passages: impl IntoIterator<Item = &'a Passage>) {
        for passage in passages {
            let (color, width) = if passage.link_id().is_generated() { (JUMP, 1.5) } else { (LINK, 2.5) };
            let points: Vec<_> = passage.points().map(|point| Vec3::from(point) + LIFT).collect();
            let (tip, back) = (
                points[points.len() - 1],
                (points[points.len() - 2] - points[points.len() - 1]).normalize_or_zero(),
            );
            let (size, aside) =
                (ARROW.lesser(tip.distance(points[0]) / 3.0), back.cross(Vec3::Y).normalize_or(Vec3::X));
            let barbs = [-0.5, 0.5].map(|side| [tip, tip + (back + aside * side) * size]);
            let pieces = points.windows(2).map(|pair| [pair[0], pair[1]]).chain(barbs);
            self.lines.extend(pieces.map(|ends| Line::new(ends.map(Into::into), color, width)));
        }
    }

    /// Adds a path, orange where it walks, yellow on links and violet where it flies, with a dot at each end of a leg.
    pub fn add_path(&mut self, path: &Path) {
        for leg in path.legs() {
            let (color, lift) = match leg.mode {
                Mode::Walk => (WALK, 2.0 * LIFT),
                Mode::Link => (TAKEN_LINK, 2.0 * LIFT),
                Mode::Fly => (FLIGHT, Vec3::ZERO),
            };
            let line = |ends: [[f32; 3]; 2], width| {
                Line::new(ends.map(|end| (Vec3::from(end) + lift).into()), color, width)
            };
            self.highlights.extend(leg.points.windows(2).map(|pair| line([pair[0], pair[1]], 3.0)));
            self.highlights.extend(
                [leg.points.first(), leg.points.last()]
                    .into_iter()
                    .flatten()
                    .map(|&end| line([end; 2], 11.0)),
            );
        }
    }
}

/// One polygon, to be drawn along its surface.
struct Ground<'a> {
    mesh: &'a NavMesh,
    polygon: Address,
}

impl Ground<'_> {
    fn point(&self, at: Vec2) -> [f32; 3] {
        self.mesh.origin.point_out(self.mesh.lift(self.polygon, at) + LIFT)
    }

    fn pieces(&self, length: f32) -> i32 {
        self.mesh
            .surface(self.polygon)
            .map_or(1, |_| ceil(length / (PIECE * self.mesh.body.cell)).clamp(1, 64))
    }

    /// Halves a triangle's longest side until the pieces are small.
    fn triangles(&self, corners: [Vec2; 3], out: &mut Vec<Triangle>) {
        let mut pending = vec![(corners, 0)];
        while let Some((mut corners, depth)) = pending.pop() {
            let length = |side: &usize| corners[*side].distance(corners[(side + 1) % 3]);
            let longest = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
            corners.rotate_left(longest);
            let [a, b, c] = corners;
            if depth < 12 && self.pieces(a.distance(b)) > 1 {
                pending.extend([([a, (a + b) / 2.0, c], depth + 1), ([(a + b) / 2.0, b, c], depth + 1)]);
            } else {
                // Left, seen in (x, z), is clockwise from above.
                out.push(Triangle::new([a, c, b].map(|corner| self.point(corner)), GROUND));
            }
        }
    }
}
