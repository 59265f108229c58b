//! Following a route: which corner to head for, and at what velocity.
//!
//! A route is only its corners. An agent takes the next once it can see it, and asks for a repair when it
//! has been pushed to where it cannot see its own.

use crate::crowd::record::{Need, Route};
use crate::crowd::{AgentState, Record};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, floor, turn};
use crate::mesh::{Ground, Spot, Visited};

/// Seconds between two looks ahead, and between two while it is about to pass a corner or is held up.
pub(crate) const LOOK_EVERY: f32 = 0.5;
pub(crate) const GLANCE_EVERY: f32 = 0.1;

/// Seconds ahead that walls shape its velocity.
pub(crate) const WALL_HORIZON: f32 = 0.15;

impl Record {
    /// The metres from its goal at which it is there.
    #[inline(always)]
    pub(crate) fn tolerance(&self) -> f32 {
        self.build.radius / 8.0
    }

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

    /// Whether it is at a waypoint. It then asks for the route to the next, and goes on as it is until that comes.
    #[inline(always)]
    pub(crate) fn pass_waypoint(&mut self) -> bool {
        let is_there = self.order.goes_on()
            && self.need != Need::Route
            && self.next_link().is_none()
            && !self.has_pad_ahead()
            && self.metres_left() < (2.0 * self.build.radius).greater(self.turning_room()) + self.range();
        if is_there {
            self.order.take_next_waypoint();
            self.route.corners[0] = self.position + self.effort() * LOOK_EVERY;
            self.route.corners.truncate(1);
            (self.route.aim, self.route.beyond, self.need) = (self.route.corners[0].xz(), 0.0, Need::Route);
        }
        is_there
    }

    /// The metres by which a flier at its speed may miss a point that it only passes.
    fn turning_room(&self) -> f32 {
        if self.is_aloft() { 0.15 * self.effort().length() } else { 0.0 }
    }

    /// The speed at which it still stops where it must.
    #[inline(always)]
    pub(crate) fn pace(&self, seconds: f32) -> f32 {
        // It plans to brake more gently than it can, so that it does not overshoot.
        let stopping = |metres: f32| (1.2 * self.build.acceleration * metres).sqrt().lesser(metres / seconds);
        let mut speed = self.top_speed();
        if self.next_link().is_some() || self.has_pad_ahead() {
            // It runs into a link or a take-off, unless it must wait for its turn.
            let left = (self.metres_to_link() - self.route.waits_at).greater(0.0);
            let must_stop = self.route.waits_at > 0.0 || self.is_aloft();
            speed = speed.lesser(if must_stop { stopping(left) } else { left / seconds })
                * f32::from(!self.is_queuing());
        }
        if !self.order.goes_on() && self.need != Need::Route && !(self.is_aloft() && self.has_pad_ahead()) {
            let left =
                (self.metres_left() - if self.route.is_partial { 0.0 } else { self.range() }).greater(0.0);
            if self.temper.gathering > 0.0 && self.temper.goal_speed == 0.0 {
                // A group that came on at full speed would sweep its head far past the goal.
                speed *= (left / (2.0 * self.temper.gathering)).within(0.35, 1.0);
            }
            speed = speed.lesser(stopping(left) + self.temper.goal_speed);
        }
        speed
    }

    /// One that is a little off its post drifts back, and one that is farther finds its way.
    #[inline(always)]
    pub(crate) fn way_to_post(&mut self) -> Vec3 {
        let Some(post) = self.post else { return Vec3::ZERO };
        let offset = self.span(self.position, post.at);
        let is_on_storey =
            self.is_aloft() || (post.at.y - self.position.y).abs() < self.build.height + post.leeway;
        let distance = offset.length();
        if distance <= post.leeway && is_on_storey {
            return Vec3::ZERO;
        } else if (distance > post.leeway + 2.0 * self.build.radius
            || !is_on_storey
            || self.temper.stalled > 1.0)
            && self.temper.yielding <= 0.0
        {
            self.ask_for(Need::Route);
        }
        let left = distance - post.leeway / 2.0;
        offset
            * ((self.build.acceleration * left.greater(0.0)).sqrt().lesser(self.top_speed() / 2.0)
                / distance.greater(1e-6))
    }

    /// Asks for a new route once the goal has moved far from that of the old.
    pub(crate) fn keep_up(&mut self, seconds: f32) {
        /// Seconds without news after which a goal is taken to have stopped.
        const SILENCE: f32 = 0.3;
        self.temper.goal_age += seconds;
        if self.temper.goal_age > SILENCE + seconds {
            self.temper.goal_speed = 0.0;
        }
        let (moved, radius) = (self.route.goal.distance(self.order.goal), self.build.radius);
        let has_left = |post: &mut crate::crowd::record::Post| {
            moved > radius.greater(self.order.tether.unwrap_or(0.0))
                && (post.is_short || self.position.distance(self.order.goal) > post.leeway)
        };
        if self.post.take_if(has_left).is_some() {
            self.state = AgentState::Moving;
            self.temper.stalled = 0.0;
        }
        self.temper.plan_age += seconds;
        let is_due = match (self.order.interval, self.order.tether) {
            (None, None) => moved > 0.15 * (self.metres_left() - self.range()),
            (interval, tether) => {
                interval.is_none_or(|interval| self.temper.plan_age >= interval)
                    && tether.is_none_or(|tether| moved > tether)
            }
        };
        if self.post.is_none() && is_due && moved > radius / 2.0 {
            self.ask_for(Need::Route);
        }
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
