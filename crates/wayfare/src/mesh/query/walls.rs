//! The walls near a point. They are found over the mesh, so those of another storey do not count.

use super::boundary::SideAddress;
use super::flood::Circle;
use super::{
    Clearance, Ground, GroundPoint, GroundStart, QueryScratch, WallPoint, check_radius, is_same_place,
};
use crate::error::Result;
use crate::math::{Vec2, Vec3, Vec3Swizzles, edges};
use crate::mesh::Spot;
use crate::mesh::nearest::foot_on;

/// A straight stretch of the ground's boundary. Seen from above, the ground is on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Its start.
    pub from: [f32; 3],
    /// Its end.
    pub to: [f32; 3],
    /// A level unit vector that points away from it, over the ground.
    pub normal: [f32; 3],
}

/// A wall while it is merged with those that go on from it. It runs the way that sides do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    ends: [Vec3; 2],
    vertices: [u32; 2],
    merged: bool,
}

impl WallPoint {
    pub(super) fn new(point: Vec3, normal: Vec2) -> Self {
        Self { point: point.into(), normal: level(normal) }
    }
}

impl Ground<'_> {
    /// The nearest wall within a radius, on the start's own storey.
    ///
    /// The mesh already keeps the body's radius from the level's walls, so this is room to spare.
    pub fn nearest_wall(
        &self,
        from: impl Into<GroundStart>,
        radius: f32,
        scratch: &mut QueryScratch,
    ) -> Result<Option<Clearance>> {
        check_radius(radius)?;
        let in_game = |wall: WallPoint| WallPoint { point: self.mesh.origin.point_out(wall.point), ..wall };
        Ok(self.locate("the start", from.into())?.map(|from| {
            let Clearance { distance, wall } = self.clearance(from, radius, scratch);
            Clearance { distance, wall: wall.map(in_game) }
        }))
    }

    /// Fills `walls` with those that can be reached from `center` without leaving the circle. They are
    /// not cut to the circle, and pieces that go on in a straight line come as one.
    ///
    /// Returns the ground nearest to the centre, or `None` if the circle holds none within the extents.
    pub fn walls_near(
        &self,
        center: impl Into<GroundStart>,
        radius: f32,
        scratch: &mut QueryScratch,
        walls: &mut Vec<Wall>,
    ) -> Result<Option<GroundPoint>> {
        walls.clear();
        let origin = self.mesh.origin;
        let in_game =
            |wall: Wall| Wall { from: origin.point_out(wall.from), to: origin.point_out(wall.to), ..wall };
        Ok(self.circle(center.into(), radius)?.map(|circle| {
            walls.extend(self.walls_in(&circle, scratch).map(in_game));
            self.mesh.ground_point(circle.start)
        }))
    }

    /// Looks at the nearest polygons first, so it never goes round a wall and up to another storey.
    pub(crate) fn clearance(&self, from: Spot, radius: f32, scratch: &mut QueryScratch) -> Clearance {
        let QueryScratch { visited, open, waiting, .. } = scratch;
        visited.clear();
        open.clear();
        waiting.clear();
        waiting.push(from.polygon);
        open.push(0.0, 0);
        let (center, mut least, mut nearest) = (from.point.xz().as_dvec2(), radius, None);
        while let Some((_, entry)) = open.pop().filter(|&(distance, _)| distance <= least) {
            let polygon = waiting[entry as usize];
            if !visited.insert(polygon) {
                continue;
            }
            for (index, (side, end)) in edges(self.mesh.sides(polygon)).enumerate() {
                let (foot, share) = foot_on((side.at, end.at), center);
                let distance = foot.distance(center) as f32;
                if distance <= least && self.is_open(side) {
                    open.push(distance, waiting.len() as u32);
                    waiting.push(side.beyond);
                } else if distance <= least && side.at != end.at {
                    (least, nearest) = (distance, Some((SideAddress { polygon, index }, foot, share)));
                }
            }
        }
        let wall = nearest.map(|(wall, foot, share)| {
            let off_corner =
                (share == 0.0 || share == 1.0) && !is_same_place(foot.as_vec2(), from.point.xz());
            let normal = if off_corner { (center - foot).normalize().as_vec2() } else { self.inward(wall) };
            WallPoint::new(self.mesh.lift(wall.polygon, foot.as_vec2()), normal)
        });
        Clearance { distance: least, wall }
    }

    pub(crate) fn walls_in<'s>(
        &self,
        circle: &Circle,
        scratch: &'s mut QueryScratch,
    ) -> impl Iterator<Item = Wall> + use<'s> {
        let QueryScratch { visited, pieces, .. } = scratch;
        pieces.clear();
        self.flood(circle, visited, |from, to| {
            if from.at != to.at {
                let (ends, vertices) = ([from.point(), to.point()], [from.vertex, to.vertex]);
                pieces.push(Piece { ends, vertices, merged: false });
            }
        });
        merge(pieces, self.mesh.body.step);
        pieces.iter().filter(|piece| !piece.merged).map(|&Piece { ends: [start, end], .. }| Wall {
            // Seen from above, the left of (x, z) is the right.
            from: end.into(),
            to: start.into(),
            normal: level((end - start).xz().perp().normalize_or_zero()),
        })
    }
}

/// Lengthens each piece by those that go on from it in a line, and within `step` metres of its slope.
fn merge(pieces: &mut [Piece], step: f32) {
    pieces.sort_unstable_by_key(|piece| piece.vertices);
    for index in 0..pieces.len() {
        while !pieces[index].merged {
            let Piece { ends: [start, joint], vertices: [_, vertex], .. } = pieces[index];
            let goes_on = |other: &Piece| {
                let end = other.ends[1];
                let (foot, share) = foot_on((start.xz(), end.xz()), joint.xz().as_dvec2());
                (share > 0.0 && share < 1.0)
                    && is_same_place(joint.xz(), foot.as_vec2())
                    && (start.y + (end.y - start.y) * share as f32 - joint.y).abs() <= step
            };
            // Where a filter leaves two corners touching, two walls start at one vertex.
            let first = pieces.partition_point(|other| other.vertices[0] < vertex);
            let mut starting = (first..pieces.len()).take_while(|&other| pieces[other].vertices[0] == vertex);
            let onward = starting.find(|&other| !pieces[other].merged && goes_on(&pieces[other]));
            let Some(onward) = onward else { break };
            pieces[onward].merged = true;
            (pieces[index].ends[1], pieces[index].vertices[1]) =
                (pieces[onward].ends[1], pieces[onward].vertices[1]);
        }
    }
}

/// Adding zero turns a negative zero, which would print as such, into a plain one.
fn level(direction: Vec2) -> [f32; 3] {
    [direction.x + 0.0, 0.0, direction.y + 0.0]
}
