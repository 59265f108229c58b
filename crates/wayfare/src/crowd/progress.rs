//! Judging how a walker or a flier is getting on: whether it is held up, and whether it is there.

use super::{AgentState, Need, Post, Record};
use crate::math::{Compare, Vec3};

/// Seconds without progress after which it says that it is waiting, and after which it tries another way.
pub(crate) const WAITING_AFTER: f32 = 2.0;
const DETOUR_AFTER: f32 = 5.0;

/// What an agent has meant to do in a step, and whom it has met.
pub(crate) struct Outcome {
    /// The velocities that its order has asked for, and that it has chosen among its neighbours.
    pub(crate) wanted: Vec3,
    pub(crate) chosen: Vec3,
    /// See `Choice::meets_company`.
    pub(crate) meets_company: bool,
    pub(crate) meets_fixture: bool,
}

impl Record {
    /// Notes whether it gets on, and whether it is there.
    #[inline(always)]
    pub(crate) fn judge(&mut self, outcome: &Outcome, seconds: f32) {
        if self.top_speed() == 0.0 {
            // It is rooted, which is not being stuck.
        } else if self.is_queuing() {
            (self.temper.nearest, self.temper.stalled, self.state) =
                (self.metres_left(), 0.0, AgentState::Waiting);
        } else if !self.route.corners.is_empty() {
            self.note_progress(seconds);
            self.arrive_if_there(outcome);
        } else if !(self.route.is_partial || outcome.meets_fixture)
            && self.post.take_if(|post| post.is_short).is_some()
        {
            // What kept it from its goal has gone.
            self.start_afresh();
        } else if outcome.wanted == Vec3::ZERO
            || self.velocity.dot(outcome.wanted) > 0.2 * outcome.wanted.length_squared()
        {
            self.temper.stalled = 0.0;
        } else if self.post.is_some() {
            self.temper.stalled += seconds;
        }
    }

    /// One who is merely speeding up or turning is not held up.
    #[inline(always)]
    pub(crate) fn note_hold_ups(&mut self, Outcome { wanted, chosen, .. }: &Outcome, seconds: f32) {
        let (temper, possible) = (&mut self.temper, wanted.length_squared());
        let (made, gained) = (self.velocity.dot(*wanted), (chosen - self.velocity).dot(*wanted));
        let is_speeding_up =
            gained > 0.5 * self.build.acceleration * seconds * possible.sqrt() && temper.stalled < 1.0;
        let is_held_up = made < 0.55 * possible && !is_speeding_up;
        temper.impatience = (temper.impatience
            + seconds * if is_held_up && temper.yielding == 0.0 { 1.5 } else { -0.7 })
        .within(0.0, 1.0);
    }

    #[inline(always)]
    fn note_progress(&mut self, seconds: f32) {
        let (left, was) = (self.metres_left(), self.temper.stalled);
        // Giving way or turning is not being stuck, and what it loses by that need not be won back first.
        if left < self.temper.nearest - self.build.radius.lesser(self.top_speed() / 2.0) / 2.0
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
    fn arrive_if_there(&mut self, outcome: &Outcome) {
        let (left, radius, temper) = (self.metres_left(), self.build.radius, &self.temper);
        let range = if self.route.is_partial { 0.0 } else { self.range() };
        // In a gathering nobody needs the very point, and one who has been swept past it does not turn back.
        let is_there = left <= range + if temper.gathering > 0.0 { radius } else { self.tolerance() }
            || (left <= temper.gathering && self.effort().dot(outcome.wanted) < 0.0);
        let is_gathered = outcome.meets_company
            && ((left <= range + temper.gathering && temper.impatience > 0.2) || temper.stalled > 1.5);
        let is_kept_out = outcome.meets_fixture && left < range + 4.0 * radius && temper.stalled > 1.5;
        let goes_on = self.next_link().is_some() || self.has_pad_ahead();
        let is_short_of_link = goes_on && (left > range || range == 0.0 || self.is_aloft());
        if !(is_there || is_gathered || is_kept_out)
            || is_short_of_link
            || self.order.goes_on()
            || self.need == Need::Route
            || temper.goal_speed > 0.1 * self.top_speed()
        {
            return;
        }
        let (at, room) =
            (if goes_on { self.position } else { self.route.corners[0] }, temper.gathering + range);
        let leeway = if is_there && room == 0.0 {
            2.0 * self.tolerance()
        } else {
            room.greater(self.span(at, self.position).length()) + 2.0 * radius
        };
        self.post = Some(Post { at, leeway, is_short: self.route.is_partial || is_kept_out });
        self.forget_route();
        (self.temper.stalled, self.need, self.state) = (0.0, Need::Nothing, self.state_at_ease());
    }
}
