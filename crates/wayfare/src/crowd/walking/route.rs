//! Following a route on the ground: which corner to head for, and at what velocity.
//!
//! A route is only its corners. An agent takes the next once it can see it, and asks for a repair when it
//! has been pushed to where it cannot see its own.

use crate::crowd::Record;
use crate::crowd::pace::{GLANCE_EVERY, LOOK_EVERY};
use crate::crowd::record::{Need, Route};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, floor, turn};
use crate::mesh::{Ground, Spot, Visited};

/// Seconds ahead that walls shape its velocity.
pub(crate) const WALL_HORIZON: f32 = 0.15;

impl Record {
    #[inline(always)]
    pub(crate) fn wall_reach(&self) -> f32 {
        self.build.radius + self.build.speed * WALL_HORIZON
    }

    #[inline(always)]
    pub(crate) fn look_for_walls(&mut self, ground: Ground, spot: Spot, flood: &mut Visited) {
        if !self.walls.serve(self.at()) {
            let (reach, walls) = (self.wall_reach(), &mut self.walls);
            walls.reset(spot.point.xz(), reach);
            ground.visit_walls(spot, 2.0 * reach, flood, |from, to| walls.add(from, to, reach / 3.0));
        }
    }

    /// What its order asks for, if there were nobody else.
    #[inline(always)]
    pub(crate) fn wanted_velocity(&mut self, ground: Ground, spot: Spot, seconds: f32) -> Vec2 {
        if let Some(velocity) = self.order.velocity() {
            return velocity.xz().clamp_length_max(self.build.speed);
        }
        if self.order.follows() {
            self.keep_up(seconds);
        }
        if self.route.corners.is_empty() {
            return self.way_to_post().xz();
        }
        self.look_ahead(ground, spot, seconds);
        if self.pass_waypoint() {
            return self.stride;
        }
        let (offset, speed) = (self.route.aim - self.at(), self.pace(seconds));
        let distance = offset.length();
        if distance > 0.0 { offset * (speed / distance) } else { Vec2::ZERO }
    }

    #[inline(always)]
    fn look_ahead(&mut self, ground: Ground, spot: Spot, seconds: f32) {
        let Route { ref corners, from, aim, .. } = self.route;
        self.route.next_look -= seconds;
        let is_due = self.route.next_look <= 0.0;
        if let [.., after, corner] = corners[..] {
            let (at, (corner, later)) = (self.at(), (corner.xz(), after.xz()));
            let is_round = turn(at, corner, later) * turn(from, corner, later) <= 0.0;
            let is_at = at.distance_squared(aim) < self.build.radius * self.build.radius
                || (aim - at).dot(corner - from) <= 0.0;
            let may_cut = self.settings.takes_short_cuts && ground.costs_are_equal();
            let is_in_range =
                at.distance_squared(later) < self.build.short_cut_range * self.build.short_cut_range;
            let glances = |seconds: f32| floor(seconds / GLANCE_EVERY);
            let may_glance = glances(self.route.next_look) != glances(self.route.next_look + seconds);
            if is_at || (may_cut && ((is_round && may_glance) || (is_due && is_in_range))) {
                if ground.sees(spot, after, if is_at { self.build.short_cut_range } else { f32::INFINITY }) {
                    self.route.corners.pop();
                    (self.route.from, self.route.beyond) =
                        (corner, (self.route.beyond - corner.distance(later)).greater(self.route.later));
                    return self.aim_at_corner(ground, spot);
                } else if at.distance_squared(aim) < (self.stride * seconds).length_squared() + 1e-6 {
                    // Something else hides the next corner from beside this one.
                    self.route.aim = corner;
                    self.ask_for(if aim == corner { Need::Repair } else { Need::Nothing });
                }
            }
        }
        if is_due || (self.temper.impatience > 0.5 && self.route.next_look <= LOOK_EVERY - 2.5 * GLANCE_EVERY)
        {
            self.route.next_look = LOOK_EVERY;
            let (next, range) = (
                self.route.corners[self.route.corners.len() - 1],
                2.0 * self.build.speed * LOOK_EVERY + self.build.radius,
            );
            if !ground.sees(spot, next.with_xz(self.route.aim), range) {
                self.route.aim = next.xz();
                if !ground.sees(spot, next, range) {
                    self.ask_for(Need::Repair);
                }
            }
        }
    }

    /// Picks a point a little outside the next corner, if there is room, so that it rounds that in a curve.
    pub(crate) fn aim_at_corner(&mut self, ground: Ground, spot: Spot) {
        let Some(&corner) = self.route.corners.last() else { return };
        (self.route.aim, self.route.next_look) = (corner.xz(), LOOK_EVERY);
        let [.., after, _] = self.route.corners[..] else { return };
        let towards = |other: Vec2| (other - corner.xz()).normalize_or_zero();
        let (back, onward) = (towards(spot.point.xz()), towards(after.xz()));
        if !self.settings.anticipates_turns || back.perp_dot(onward) == 0.0 {
            return;
        }
        let outward =
            (onward - back).perp().normalize_or_zero() * if back.perp_dot(onward) > 0.0 { 1.0 } else { -1.0 };
        let room = self
            .build
            .radius
            .lesser(corner.xz().distance(after.xz()))
            .lesser(corner.xz().distance(spot.point.xz()) / 2.0);
        let is_open = |metres: &f32| {
            let beside: Vec3 = corner.with_xz(corner.xz() + outward * (2.0 * metres));
            ground.sees(spot, beside, self.build.short_cut_range)
        };
        if let Some(metres) = [0.6 * room, 0.15 * room].into_iter().find(is_open) {
            self.route.aim += outward * metres;
        }
    }
}
