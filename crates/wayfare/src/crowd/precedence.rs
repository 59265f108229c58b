//! Who gives way to whom.
//!
//! All agents are in one order of claims, so of any two that block each other one moves, and the first of
//! all always gets on. Those who walk together take over the best claim among them, so a whole stream
//! passes a one-lane passage before the other starts. One who gives way passes the claim on to those
//! behind it, and gets out of the way along the route of the one that it began with.

use super::step::{Body, Showing};
use super::walking::sightings::Sighting;
use super::{AgentSettings, Presence, Record};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, nearest_along};
use crate::steer::{Cylinder, NearWalls};

/// A claim is a priority, a class, a ticket and a count of hands that it may still pass through, from the
/// highest bits down. That count runs out, so no claim goes round a ring of agents for ever.
const HANDS: u64 = 40;

/// Seconds for which one still gives way after it was last in the way, so that it does not turn back at once.
pub(crate) const COURTESY: f32 = 0.4;

/// Corners of a leader's route that one who gives way looks at.
const GUIDING_CORNERS: usize = 8;

impl Record {
    /// Its claim to the way, by itself.
    #[inline(always)]
    fn own_claim(&self) -> u64 {
        let is_going = (!self.route.corners.is_empty() && self.top_speed() > 0.0 && !self.is_queuing())
            || self.order.velocity().is_some_and(|velocity| self.span(Vec3::ZERO, velocity) != Vec3::ZERO);
        // One who only returns to its post comes after those with new orders.
        let class = u64::from(is_going) * (1 + u64::from(self.post.is_none()));
        u64::from(self.settings.priority) << 48
            | class << 40
            | ((u64::from(!self.temper.ticket) << 8 | HANDS) * u64::from(is_going))
    }

    /// Its claim with what it has taken over, unless it has that only from one that it gives way to.
    #[inline(always)]
    pub(crate) fn standing_claim(&self) -> u64 {
        if self.temper.yielding > 0.0 {
            self.own_claim()
        } else {
            self.own_claim().max(self.temper.shared_claim)
        }
    }

    #[inline(always)]
    pub(crate) fn show(&self, slot: u32, wanted: Vec2) -> (Cylinder, Body, f32) {
        let (build, temper, claim) = (&self.build, &self.temper, self.own_claim());
        let (is_going, is_yielding) = (claim & HANDS != 0, temper.yielding > 0.0);
        let body = Body {
            velocity: self.velocity.xz(),
            wanted,
            claim: claim.max(temper.shared_claim),
            slot,
            groups: self.settings.groups,
            avoided_groups: self.settings.avoided_groups,
            leader: if is_yielding { temper.leader } else { slot },
            way: if is_yielding {
                temper.retreat
            } else if is_going {
                wanted.normalize_or_zero()
            } else {
                Vec2::ZERO
            },
            presses: is_yielding || temper.impatience > 0.3,
            oncoming: temper.oncoming,
            is_resting: !is_going && !is_yielding,
            has_arrived: self.post.is_some(),
            priority: self.settings.priority,
        };
        let cylinder = Cylinder {
            at: self.at(),
            radius: build.radius,
            bottom: self.position.y,
            top: self.position.y + build.height,
        };
        (cylinder, body, self.reach.greater(2.0 * build.radius))
    }

    /// One who is about to land has its place there already, so that those who stand on it make room.
    pub(crate) fn show_landing(&self, slot: u32) -> Showing {
        const WARNING: f32 = 0.5;
        let by_link = self.transit().filter(|transit| transit.passage.seconds - transit.seconds < WARNING);
        let from_air = self.wings.as_ref().and_then(|wings| wings.hop).filter(|&(_, lands)| lands);
        let to = by_link.map(|transit| transit.passage.course.to).or(from_air.map(|(pad, _)| pad));
        let to = to.filter(|_| self.presence == Presence::Active)?;
        let (cylinder, body, reach) = self.show(slot, Vec2::ZERO);
        let fixed = Body {
            slot,
            leader: slot,
            groups: body.groups,
            priority: AgentSettings::UNPUSHABLE,
            is_resting: true,
            ..Body::default()
        };
        Some((
            Cylinder { at: to.xz(), bottom: to.y, top: to.y + self.build.height, ..cylinder },
            fixed,
            reach,
        ))
    }

    /// The direction of its route where that is nearest to a point, and how far to the left of it the point is.
    fn route_at(&self, point: Vec2, height: f32) -> (Vec2, f32) {
        let (mut from, mut best) =
            (self.position, (f32::INFINITY, self.heading, self.heading.perp_dot(point - self.at())));
        for &to in self.route.corners.iter().rev().take(GUIDING_CORNERS) {
            let foot = from + (to - from) * nearest_along(from.xz(), to.xz(), point);
            let gap = foot.xz().distance(point) + ((foot.y - height).abs() - self.build.height).greater(0.0);
            // Round a corner two legs are as near, and the later leads out.
            if let Some(along) = (to - from).xz().try_normalize().filter(|_| gap < best.0 + 0.01) {
                best = (gap, along, along.perp_dot(point - foot.xz()));
            }
            from = to;
        }
        (best.1, best.2)
    }

    /// The direction in which it gets out of a leader's way, when it is `offset` from one who needs room
    /// along `way`: to the side, and as far as there is no room there, on ahead.
    pub(crate) fn way_out(&self, leader: &Record, walls: &NearWalls, offset: Vec2, way: Vec2) -> Vec2 {
        let width = self.build.radius + leader.build.radius;
        let (mut ahead, mut left) = leader.route_at(self.at(), self.position.y);
        if left.abs() > width {
            (ahead, left) = (way, way.perp_dot(offset));
        }
        let [on_left, on_right] = [1.0, -1.0].map(|side| walls.room(ahead.perp() * side, width));
        let is_plain = left.abs() > width / 2.0 || on_left + left == on_right - left;
        let goes_left = if is_plain { left >= 0.0 } else { on_left + left > on_right - left };
        let (side, room) = if goes_left { (1.0, on_left) } else { (-1.0, on_right) };

        // In the open it mostly steps aside, or a stream would carry it far along.
        let onward = if room < width { 0.6 } else { 0.2 };
        walls.slow((ahead * onward + ahead.perp() * side) * self.build.speed, 0.1).normalize_or(ahead)
    }
}

impl Body {
    #[inline(always)]
    pub(crate) fn is_unpushable(&self) -> bool {
        self.priority == AgentSettings::UNPUSHABLE
    }

    #[inline(always)]
    pub(crate) fn is_yielding(&self) -> bool {
        self.leader != self.slot
    }

    /// Its claim as another gets it, or 0 if it may go no further.
    #[inline(always)]
    pub(crate) fn passed_claim(&self) -> u64 {
        self.claim.wrapping_sub(1) * u64::from(self.claim & 0xff != 0)
    }
}

impl Sighting<'_> {
    /// How urgently, from 0 to 1, it needs the one who sees it to get out of its way. One who already gives
    /// way keeps farther off.
    #[inline(always)]
    pub(crate) fn need_for_room(&self, already: bool) -> f32 {
        let Self { offset, distance, touching, body } = *self;
        let (along, aside) = (-body.way.dot(offset), body.way.perp_dot(offset).abs());
        let pace = body.velocity.dot(body.way).greater(0.0);
        let (length, width) = match (body.is_yielding(), already) {
            (true, _) => (0.3 * touching + 0.2 * pace, 0.9),
            (false, true) => (2.0 * touching + 0.5 * pace, 1.1),
            (false, false) => (touching + 0.3 * pace, 1.0),
        };
        let is_in_way = (along > 0.0) & (aside < width * touching);
        (1.0 - (distance - touching) / length).within(0.0, 1.0) * f32::from(is_in_way)
    }
}
