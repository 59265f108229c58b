//! A move that slides along walls.
//!
//! It takes turns at heading straight for the target and at following the wall in the way. Each turn
//! must end on a vertex nearer to the target than the last, so it ends without a cap.

use super::boundary::SideAddress;
use super::{Ground, GroundPoint, GroundStart, is_same_place};
use crate::error::Result;
use crate::math::{DVec2, Vec2, Vec3Swizzles};
use crate::mesh::Spot;
use crate::mesh::nearest::foot_on;

/// In metres. From a target farther off, not even doubles tell which of two corners is nearer.
const LONGEST_MOVE: f64 = 1e9;

/// As far as one wall leads toward a target.
struct WallRun {
    wall: SideAddress,
    end: DVec2,
    /// Whether that is an end of the wall, from which the move may go on.
    at_corner: bool,
}

impl Ground<'_> {
    /// Moves toward `to`, whose height is ignored, and slides along the walls in the way for as long
    /// as that brings it nearer. It never travels farther than `to` is away, and allocates nothing.
    pub fn slide(
        &self,
        from: impl Into<GroundStart>,
        to: impl Into<[f32; 3]>,
    ) -> Result<Option<GroundPoint>> {
        let (from, to) = (self.locate("the start", from.into())?, self.mesh.origin.point_in("the goal", to)?);
        Ok(from.map(|from| self.mesh.ground_point(self.slide_from(from, to.xz()))))
    }

    /// `from` is on a usable polygon.
    pub(crate) fn slide_from(&self, from: Spot, to: Vec2) -> Spot {
        let (mut polygon, mut at) = (from.polygon, from.point.xz());
        let target = toward(at, to.as_dvec2(), LONGEST_MOVE);
        let (mut allowance, mut nearest) = (target.distance(at.as_dvec2()), f64::INFINITY);
        loop {
            let ray = self.cast(polygon, at, toward(at, target, allowance).as_vec2());
            allowance -= at.as_dvec2().distance(ray.at.as_dvec2());
            (polygon, at) = (ray.polygon, ray.at);
            let Some(wall) = ray.wall.filter(|_| allowance > 0.0) else { break };

            let WallRun { wall, end, at_corner } = self.run_along(wall, at, target);
            let (length, gap) = (end.distance(at.as_dvec2()), end.distance(target));
            (polygon, at) = (wall.polygon, toward(at, end, allowance).as_vec2());
            if !at_corner || length >= allowance || gap >= nearest {
                break;
            }
            (allowance, nearest) = (allowance - length, gap);
        }
        Spot { polygon, point: self.mesh.lift(polygon, at) }
    }

    /// Follows the wall that `at` is on. If `at` is already at its end, it follows the next one.
    fn run_along(&self, first: SideAddress, at: Vec2, target: DVec2) -> WallRun {
        let (mut wall, mut heading) = (first, None);
        loop {
            let (end, share) = foot_on(self.ends(wall), target);
            let (at_corner, forward) = (share == 0.0 || share == 1.0, share == 1.0);
            if !at_corner || !is_same_place(end.as_vec2(), at) {
                return WallRun { wall, end, at_corner };
            }
            let onward = match forward {
                true => self.wall_leaving(self.side_after(wall), |_| {}),
                false => self.wall_arriving(wall, |_| {}),
            };
            // Two walls that each lead to the other make a corner that holds the move.
            let is_held = *heading.get_or_insert(forward) != forward;
            match onward.filter(|&onward| !is_held && onward != first) {
                Some(onward) => wall = onward,
                None => return WallRun { wall, end, at_corner: false },
            }
        }
    }
}

/// `to`, or the point on the way there that is `metres` from `from`.
fn toward(from: Vec2, to: DVec2, metres: f64) -> DVec2 {
    let (from, gap) = (from.as_dvec2(), to.distance(from.as_dvec2()));
    if gap <= metres { to } else { from + (to - from) * (metres / gap) }
}
