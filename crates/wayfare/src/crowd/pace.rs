//! What walkers and fliers do alike along a route: braking, passing waypoints, returning to a post and keeping up.

use super::{AgentState, Need, Post, Record};
use crate::math::{Compare, Vec3, Vec3Swizzles};

/// Seconds between two looks ahead, and between two while it is about to pass a corner or is held up.
pub(crate) const LOOK_EVERY: f32 = 0.5;
pub(crate) const GLANCE_EVERY: f32 = 0.1;

impl Record {
    /// The metres from its goal at which it is there.
    #[inline(always)]
    pub(crate) fn tolerance(&self) -> f32 {
        self.build.radius / 8.0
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
        let has_left = |post: &mut Post| {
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
}
