//! What a search by cones tells its user, and asks of it.

use super::rays::{cross, ray};
use crate::handle::Address;
use crate::math::{Compare, DVec2, Vec2};
use crate::mesh::{NavMesh, Side};

/// What cones are cast for: it ranks them, and hears of what they see. Distances are from the start.
pub(in crate::mesh::search) trait Aim {
    /// Whether the way to a goal is wanted. If not, a cone's node is reused once it has been carried on.
    const KEEPS_WAY: bool = true;

    /// The priority of a cone whose root is this far, or none if it is of no use.
    fn rate_cone(&mut self, mesh: &NavMesh, distance: f32, cone: &Cone) -> Option<f32>;

    /// The same for a turn at the start of a side of a polygon.
    fn rate_turn(&mut self, distance: f32, polygon: Address, vertex: &Side) -> Option<f32>;

    /// The goals in a polygon, each with its number. They lie strictly inside it.
    #[inline(always)]
    fn goals_in(&self, _polygon: Address) -> impl Iterator<Item = (u32, Vec2)> {
        std::iter::empty()
    }

    /// A root this far sees the start of a side, which lies at `offset` from it.
    #[inline(always)]
    fn see(&mut self, _distance: f32, _offset: Vec2, _vertex: &Side) {}

    /// A root this far lies on a polygon.
    #[inline(always)]
    fn touch(&mut self, _distance: f32, _polygon: Address) {}

    /// A root this far, at `eye`, sees all of a polygon that lies between two rays, or with none all of it.
    /// `origin` tells the start that the root comes from.
    #[inline(always)]
    fn look_in(
        &mut self,
        _polygon: Address,
        _origin: u32,
        _distance: f32,
        _eye: Vec2,
        _rays: Option<[DVec2; 2]>,
    ) {
    }

    /// The search pauses before a node of a higher priority.
    #[inline(always)]
    fn horizon(&self) -> f32 {
        f32::INFINITY
    }
}

/// A cone as it passes through a side into the polygon beyond.
pub(in crate::mesh::search) struct Cone<'a> {
    pub(in crate::mesh::search) eye: Vec2,
    /// The polygon that it leaves.
    pub(in crate::mesh::search) polygon: Address,
    pub(in crate::mesh::search) side: &'a Side,
    /// The next side, which starts where this one ends.
    pub(in crate::mesh::search) end: &'a Side,
    pub(in crate::mesh::search) right: DVec2,
    pub(in crate::mesh::search) left: DVec2,
}

impl Cone<'_> {
    /// Where its right and its left ray meet the side, from 0 to 1.
    #[inline(always)]
    pub(in crate::mesh::search) fn shares(&self) -> (f32, f32) {
        // Along a wall that rounding has bent, a ray grazes the side, and in `f32` both products are noise.
        let (from, along) = (ray(self.eye, self.side.at), ray(self.side.at, self.end.at));
        let share = |ray: DVec2| cross(from, ray) as f32 / cross(ray, along) as f32;
        // If there is no answer, the whole side is the safe one.
        (share(self.right).within(0.0, 1.0), share(self.left).lesser(1.0).greater(0.0))
    }

    /// The metres of the straightest way from its root to a point that meets the side between two shares, and how
    /// many of them come after that.
    #[inline(always)]
    pub(in crate::mesh::search) fn through(&self, (first, last): (f32, f32), point: Vec2) -> (f32, f32) {
        /// Square metres that keep a sum of two areas from being 0.
        const IN_LINE: f32 = 1e-20;
        let (from, along) = (self.side.at - self.eye, self.end.at - self.side.at);
        let (target, squared) = (point - self.side.at, along.length_squared());
        // The straight way meets the side here, whether the point is beyond it or is mirrored to be.
        // If all three are in line, any place between the root and the point does.
        let (before, after) = (along.perp_dot(from).abs() + IN_LINE, along.perp_dot(target).abs());
        let share = ((target.dot(along) * before - from.dot(along) * after) / (squared * (before + after)))
            .within(first, last);
        let left = (target - along * share).length();
        ((from + along * share).length() + left, left)
    }
}
