//! The answers that the ground and the air both give.

use super::GroundPoint;
use crate::math::{DVec3, Vec3};

/// How far a ray got. See [`Ground::raycast`](super::Ground::raycast) and [`Air::raycast`](crate::Air::raycast).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Raycast {
    /// Where the ray, or a sphere's centre, ended.
    pub end: [f32; 3],
    /// The same with the last polygon that it crossed. It is `None` in the air, and if the start has no ground in reach.
    pub on_ground: Option<GroundPoint>,
    /// Metres from its start to its end. On the ground they are seen from above.
    pub distance: f32,
    /// What stopped it, or `None` if it went all the way. If it cannot even start, the point is that start
    /// and the normal faces the ray, or up if the ray has no length.
    pub wall: Option<WallPoint>,
}

/// A point on a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallPoint {
    /// On the ground, at the foot of the wall. In the air, where it is touched.
    pub point: [f32; 3],
    /// A unit vector that points away from the wall. On the ground it is level.
    pub normal: [f32; 3],
}

/// The room round a point. See [`Ground::nearest_wall`](super::Ground::nearest_wall) and [`Air::nearest_wall`](crate::Air::nearest_wall).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clearance {
    /// Metres to the nearest wall, or the radius if there is none within that.
    pub distance: f32,
    /// The nearest point of that wall. At a corner, the normal points at the start.
    pub wall: Option<WallPoint>,
}

impl Raycast {
    /// A ray whose very start is blocked. `from` is in the game's frame.
    pub(crate) fn blocked_at_start(from: Vec3, direction: DVec3) -> Self {
        let wall = WallPoint::facing(from, (-direction).normalize_or(DVec3::Y));
        Self { end: from.into(), on_ground: None, distance: 0.0, wall: Some(wall) }
    }
}

impl WallPoint {
    pub(crate) fn facing(point: Vec3, normal: DVec3) -> Self {
        // Adding zero clears the sign of a zero.
        Self { point: point.into(), normal: (normal.as_vec3() + 0.0).into() }
    }
}
