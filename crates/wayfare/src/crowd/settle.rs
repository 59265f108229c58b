//! The end of an agent's step: making its move, turning, and judging how it is getting on.

use super::agent::{Footing, Need, Post};
use super::choose::Choice;
use super::precedence::COURTESY;
use super::terrain::Terrain;
use super::{AgentState, Member};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};

/// Seconds without progress after which it says that it is waiting, and after which it tries another way.
const WAITING_AFTER: f32 = 2.0;
const DETOUR_AFTER: f32 = 5.0;

impl Member {
    /// `shift` is its move once contacts have had their say. A physics body makes that itself.
    #[inline(always)]
    pub(super) fn make_move(
        &mut self,
        terrain: Terrain,
        choice: &Choice,
        shift: Vec2,
        has_body: bool,
        seconds: f32,
    ) {
        let Some((spot, ground)) = self.spot().zip(terrain.ground(self)) else { return };
        self.stride = if shift == choice.velocity * seconds {
            choice.velocity
        } else {
            (shift / seconds).clamp_length_max(self.build.speed)
        };
        if shift == Vec2::ZERO && !has_body {
            self.velocity = Vec3::ZERO;
        } else if !has_body {
            let (end, is_free) = ground.shift(spot, shift);
            (self.position, self.footing) = (end.point, Footing::On(ground.mesh().id_of(end.polygon)));
            self.velocity = (end.point - spot.point) / seconds;
            if !is_free {
                self.stride = self.velocity.xz().clamp_length_max(self.build.speed);
            }
        }
        self.reach = choice.reach;
        self.note_precedence(choice, seconds);
        self.turn(choice, seconds);
        if self.build.speed == 0.0 {
            // It is rooted, which is not being stuck.
        } else if self.is_queuing() {
            (self.temper.nearest, self.temper.stalled, self.state) =
                (self.metres_left(), 0.0, AgentState::Waiting);
        } else if !self.route.corners.is_empty() {
            self.note_progress(seconds);
            self.arrive_if_there(choice);
        } else if !(self.route.is_partial || choice.meets_fixture)
            && self.post.take_if(|post| post.is_short).is_some()
        {
            // What kept it from its goal has gone.
            self.start_afresh();
        } else if choice.wanted == Vec2::ZERO
            || self.velocity.xz().dot(choice.wanted) > 0.2 * choice.wanted.length_squared()
        {
            self.temper.stalled = 0.0;
        } else if self.post.is_some() {
            self.temper.stalled += seconds;
        }
    }

    #[inline(always)]
    fn note_precedence(&mut self, choice: &Choice, seconds: f32) {
        let temper = &mut self.temper;
        (temper.shared_claim, temper.retreat) = (choice.shared_claim, Vec2::ZERO);
        (temper.yielding, temper.oncoming) = ((temper.yielding - seconds).greater(0.0), choice.oncoming);
        if let Some(retreat) = choice.retreat {
            ((temper.leader, temper.retreat), temper.yielding) = (retreat, COURTESY);
        }
        // One who is merely speeding up or turning is not held up.
        let possible = choice.wanted.length_squared();
        let (made, gained) = (
            self.velocity.xz().dot(choice.wanted),
            (choice.velocity - self.velocity.xz()).dot(choice.wanted),
        );
        let is_speeding_up =
            gained > 0.5 * self.build.acceleration * seconds * possible.sqrt() && temper.stalled < 1.0;
        let is_held_up = made < 0.55 * possible && !is_speeding_up;
        temper.impatience = (temper.impatience
            + seconds * if is_held_up && temper.yielding == 0.0 { 1.5 } else { -0.7 })
        .within(0.0, 1.0);
    }

    /// It faces between where it is going and where it wants to. It backs away and drifts without turning.
    #[inline(always)]
    fn turn(&mut self, choice: &Choice, seconds: f32) {
        let is_going = !self.route.corners.is_empty() || self.order.velocity().is_some();
        let toward = match is_going && self.temper.yielding == 0.0 {
            true => choice.wanted * 0.25 + self.stride * f32::from(self.stride.dot(choice.wanted) > 0.0),
            false if 4.0 * self.stride.length_squared() > self.build.speed * self.build.speed => self.stride,
            false => return,
        };
        let Some(toward) = toward.try_normalize() else { return };
        // The tangent of half the angle gives its sine and cosine with no call. It is a hair small for a wide turn.
        let half = self.settings.turn_rate * seconds * (std::f32::consts::PI / 360.0);
        let (cosine, sine) = ((1.0 - half * half) / (1.0 + half * half), 2.0 * half / (1.0 + half * half));
        self.heading = match half > 1.5 || self.heading.dot(toward) >= cosine {
            true => toward,
            false => (self.heading * cosine
                + self.heading.perp() * if self.heading.perp_dot(toward) >= 0.0 { sine } else { -sine })
            .normalize(),
        };
    }

    #[inline(always)]
    fn note_progress(&mut self, seconds: f32) {
        let (left, was) = (self.metres_left(), self.temper.stalled);
        // Giving way or turning is not being stuck, and what it loses by that need not be won back first.
        if left < self.temper.nearest - self.build.radius.lesser(self.build.speed / 2.0) / 2.0
            || self.temper.goal_speed > 0.0
        {
            (self.temper.nearest, self.temper.stalled, self.temper.is_blocked) = (left, 0.0, false);
        } else if self.temper.yielding > 0.0 {
            (self.temper.nearest, self.temper.stalled) =
                (left, was.greater((was + seconds).lesser(WAITING_AFTER)));
        } else {
            self.temper.stalled += seconds;
        }
        if self.temper.stalled > DETOUR_AFTER {
            self.temper.stalled = WAITING_AFTER;
            self.ask_for(Need::Detour);
        }
        let is_waiting = self.temper.stalled >= WAITING_AFTER && self.post.is_none();
        self.state = match is_waiting {
            true if self.temper.is_blocked => AgentState::Blocked,
            true => AgentState::Waiting,
            false => self.state_at_ease(),
        };
    }

    #[inline(always)]
    fn arrive_if_there(&mut self, choice: &Choice) {
        let (left, radius, temper) = (self.metres_left(), self.build.radius, &self.temper);
        let range = if self.route.is_partial { 0.0 } else { self.range() };
        // In a gathering nobody needs the very point, and one who has been swept past it does not turn back.
        let is_there = left <= range + if temper.gathering > 0.0 { radius } else { self.tolerance() }
            || (left <= temper.gathering && self.stride.dot(choice.wanted) < 0.0);
        let is_gathered = choice.meets_company
            && ((left <= range + temper.gathering && temper.impatience > 0.2) || temper.stalled > 1.5);
        let is_kept_out = choice.meets_fixture && left < range + 4.0 * radius && temper.stalled > 1.5;
        let is_short_of_link = self.next_link().is_some() && left > range;
        if !(is_there || is_gathered || is_kept_out)
            || is_short_of_link
            || self.order.goes_on()
            || self.need == Need::Route
            || temper.goal_speed > 0.1 * self.build.speed
        {
            return;
        }
        let (at, room) = (
            if self.next_link().is_some() { self.position } else { self.route.corners[0] },
            temper.gathering + range,
        );
        let leeway = if is_there && room == 0.0 {
            2.0 * self.tolerance()
        } else {
            room.greater(at.xz().distance(self.at())) + 2.0 * radius
        };
        self.post = Some(Post { at, leeway, is_short: self.route.is_partial || is_kept_out });
        self.forget_route();
        (self.temper.stalled, self.need, self.state) = (0.0, Need::Nothing, self.state_at_ease());
    }

    /// The step of one who is not on the ground.
    pub(super) fn step_out(&mut self, terrain: Terrain, has_body: bool, seconds: f32) {
        let Footing::Leaving(exit) = self.footing else {
            if self.footing != Footing::Link {
                (self.velocity, self.stride) = (Vec3::ZERO, Vec2::ZERO);
            }
            return;
        };
        let velocity = ((exit - self.position) / seconds).clamp_length_max(self.build.speed);
        self.stride = velocity.xz();
        if !has_body {
            (self.position, self.velocity) = (self.position + velocity * seconds, velocity);
        }
        if self.at().distance(exit.xz()) <= if has_body { self.build.radius } else { self.tolerance() } {
            (self.position, self.footing) =
                terrain.stand(self, exit).unwrap_or((self.position, Footing::Lost));
            self.start_afresh();
        }
    }
}
