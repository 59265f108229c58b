//! Choosing an agent's velocity among its neighbours.

use crate::crowd::movers::{Mover, NearMovers};
use crate::crowd::precedence::COURTESY;
use crate::crowd::step::Body;
use crate::crowd::walking::route::WALL_HORIZON;
use crate::crowd::walking::sightings::{MOST_NEIGHBOURS, Sighting, Sightings};
use crate::crowd::walking::streams::DRIFT;
use crate::crowd::{Aim, Record};
use crate::handle::Arena;
use crate::math::lanes::{Four, Four2, Lanes, Mask, each};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, Vec4};
use crate::steer::{Avoidance, Contacts, Encounters, Grid, Limits, NearWalls};

/// Contacts may make a move this many times as long as the agent's top speed allows.
pub(crate) const SHOVE: f32 = 1.15;

/// What every agent sees while it chooses.
pub(crate) struct Scene<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) bodies: &'a [Body],
    pub(crate) records: &'a [Record],
    pub(crate) avoidances: &'a [Avoidance],
    pub(crate) movers: &'a Arena<Mover>,
    /// Empty if there are no movers.
    pub(crate) near_movers: &'a [NearMovers],
    pub(crate) seconds: f32,
    pub(crate) count: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub(crate) velocity: Vec2,
    /// What its order asked for.
    pub(crate) wanted: Vec2,
    pub(crate) longest_move: f32,
    pub(crate) reach: f32,
    pub(crate) shared_claim: u64,
    pub(crate) oncoming: f32,
    /// Whose route it is making room for, and in which direction.
    pub(crate) retreat: Option<(u32, Vec2)>,
    /// Whether it is beside one who has arrived at its own goal, and whether beside something that will not move.
    pub(crate) meets_company: bool,
    pub(crate) meets_fixture: bool,
    pub(crate) walls: NearWalls,
    pub(crate) contacts: Contacts<7>,
}

/// Lists that one agent after another fills, so that none has to clear them.
pub(crate) struct Desk<'a> {
    room: &'a mut Vec<u32>,
    sightings: [Sightings<'a>; MOST_NEIGHBOURS / 4],
    limits: Limits<Four2>,
}

impl Scene<'_> {
    pub(crate) fn desk<'a>(&'a self, room: &'a mut Vec<u32>) -> Desk<'a> {
        let nobody =
            Sightings { seen: Encounters::default(), bodies: [&self.bodies[0]; 4], is_real: Mask::FALSE };
        Desk { room, sightings: [nobody; _], limits: Limits::default() }
    }

    #[inline(always)]
    pub(crate) fn choose<'a>(&'a self, place: usize, choice: &mut Choice, desk: &mut Desk<'a>) {
        let Desk { room, sightings, limits } = desk;
        let own = &self.bodies[place];
        let record = &self.records[own.slot as usize];
        let avoidance = &self.avoidances[record.settings.avoidance.0.place()];
        (choice.wanted, choice.longest_move) =
            (own.wanted, SHOVE * record.build.speed.greater(record.build.radius) * self.seconds);
        choice.walls = record.walls.near(record.at(), record.wall_reach());

        let sightings = self.look_round(place, (record, avoidance), choice, room, sightings);
        choice.oncoming = if own.wanted != Vec2::ZERO && record.settings.avoids {
            self.oncoming(place, record, sightings)
        } else {
            0.0
        };
        let mut wanted = self.settle_precedence(own, record, sightings, choice);
        let is_still = wanted == Vec2::ZERO && record.stride == Vec2::ZERO;

        limits.clear();
        let horizon = avoidance.time_horizon * (1.0 - 0.8 * record.temper.impatience);
        if let Some(near) = self.near_movers.get(place) {
            for mover in near.iter(self.movers) {
                limits.add_one(mover.steer_round(record, horizon, &mut wanted, choice));
            }
        }
        if record.settings.avoids && !is_still {
            wanted = self.swerve(own, record, avoidance, sightings, wanted, choice);
            for Sightings { seen, bodies, is_real } in sightings {
                let (horizons, shares) = own.terms_with(*bodies, horizon);
                limits.add(
                    seen.limits(Four2::splat(record.stride), horizons, shares, avoidance.side_bias)
                        .only(*is_real),
                );
            }
        }
        let pulled = avoidance.pull(record.stride, wanted, self.seconds);
        let heed = |velocity| choice.walls.slow(limits.apply(velocity), WALL_HORIZON);
        let mut velocity = heed(pulled);
        if velocity != pulled {
            velocity = heed(velocity);
        }
        let change = (velocity.clamp_length_max(record.build.speed) - record.stride)
            .clamp_length_max(record.build.acceleration * self.seconds);
        choice.velocity = record.stride + change;
    }

    /// Takes over the claims of those that it walks with, and gives way to a better one. Returns the velocity that it then wants.
    #[inline(always)]
    fn settle_precedence(
        &self,
        own: &Body,
        record: &Record,
        sightings: &[Sightings],
        choice: &mut Choice,
    ) -> Vec2 {
        let (way, standing, already) =
            (own.wanted.normalize_or_zero(), record.standing_claim(), own.is_yielding());
        let is_going = standing & 0xff != 0;
        let is_near_goal = is_going
            && record.metres_left() < record.temper.gathering + record.range() + 6.0 * record.build.radius;
        let is_weaving = is_going && record.is_weaving(choice, way);
        let walks_with = |body: &Body| is_going & !body.is_yielding() & (body.way.dot(way) > 0.5);
        let (mut shared, mut presser) = (0, None::<(Sighting, f32)>);
        (choice.meets_company, choice.meets_fixture) = (false, false);
        for four in sightings {
            for body in four.bodies {
                let is_companion = walks_with(body) & (body.priority == own.priority);
                shared = shared.max(body.passed_claim() * u64::from(is_companion));
            }
            let beside = four.seen.distance.cmplt(1.35 * four.seen.touching).bitmask();
            for Sighting { touching, body, .. } in
                four.pick(beside & four.lanes_where(|body| body.has_arrived | body.is_resting))
            {
                if body.has_arrived && (is_near_goal || record.temper.stalled > 1.0) {
                    let goal = self.records[body.slot as usize].order.goal;
                    choice.meets_company |= goal.distance(record.order.goal) < 0.9 * touching;
                }
                choice.meets_fixture |=
                    body.is_resting && (body.is_unpushable() || body.priority > own.priority);
            }
            for sighting in
                four.pick(four.lanes_where(|body| (body.presses | already) & (body.claim > standing)))
            {
                let (body, urgency) = (sighting.body, sighting.need_for_room(already));
                let is_no_rival = (walks_with(body) && body.priority <= own.priority)
                    || (is_weaving && body.priority == own.priority);
                if urgency > 0.0
                    && !(body.is_resting || is_no_rival)
                    && presser.is_none_or(|(other, _)| body.claim > other.body.claim)
                    && body.leader != own.slot
                    && body.avoids(own)
                    && !record.stands_firm(
                        own.slot,
                        &self.records[body.leader as usize],
                        body.way.extend(0.0).xzy(),
                    )
                {
                    presser = Some((sighting, urgency));
                }
            }
        }
        match presser.filter(|_| !own.is_unpushable()) {
            Some((Sighting { offset, body, .. }, urgency)) => {
                let way_out =
                    record.way_out(&self.records[body.leader as usize], &choice.walls, -offset, body.way);
                (choice.retreat, choice.shared_claim) = (Some((body.leader, way_out)), body.passed_claim());
                way_out * (record.build.speed * (1.3 * urgency).lesser(1.0))
            }
            None => {
                (choice.retreat, choice.shared_claim) = (None, if already { 0 } else { shared });
                if record.temper.yielding > COURTESY / 4.0 {
                    Vec2::ZERO
                } else {
                    own.wanted * record.readiness(way)
                }
            }
        }
    }

    /// Turns the velocity that it wants away from coming collisions, and from those who are close.
    #[inline(always)]
    fn swerve(
        &self,
        own: &Body,
        record: &Record,
        avoidance: &Avoidance,
        sightings: &[Sightings],
        wanted: Vec2,
        choice: &Choice,
    ) -> Vec2 {
        if own.is_resting || choice.retreat.is_some() {
            return wanted;
        }
        let (speed, left) = (
            wanted.length(),
            if record.order.has_goal() && !record.order.goes_on() { record.metres_left() } else { f32::MAX },
        );
        // Nothing beyond its goal is in its way.
        let horizon = avoidance.time_horizon.lesser(left / speed.greater(1e-3));
        let (mut aside, mut apart) = (Vec4::ZERO, Four2::default());
        for Sightings { seen, is_real, .. } in sightings {
            aside += seen.swerve(Four2::splat(wanted), horizon, avoidance.side_bias).only(*is_real);
            apart += seen.offset * seen.closeness().only(*is_real);
        }
        let (mut aside, apart) = (aside.total(), -apart.total());
        // One who is held up is slower to leave its queue.
        let drift = DRIFT * avoidance.side_bias * (1.0 - 0.2 * record.temper.impatience);
        aside += (drift - aside) * choice.oncoming;
        if choice.meets_fixture || record.temper.stalled > 2.0 {
            // It feels its way along what will not move, and tries the other side on its next turn.
            aside += record.temper.stalled.lesser(2.0)
                * if record.temper.ticket.is_multiple_of(2) { 1.5 } else { -1.5 };
        }
        let weight = if record.settings.separates { record.settings.separation_weight } else { 0.0 };
        let fade = (left / (4.0 * record.build.radius) - 0.5).within(0.0, 1.0);
        let turned =
            wanted + (wanted.perp() * (0.5 * avoidance.fear * aside) + apart * (0.4 * weight * speed)) * fade;
        turned.normalize_or_zero() * speed
    }
}

impl Body {
    #[inline(always)]
    pub(crate) fn avoids(&self, other: &Self) -> bool {
        self.avoided_groups & other.groups != 0
    }

    /// For how many seconds it keeps clear of each of four, and its share of the effort.
    #[inline(always)]
    pub(crate) fn terms_with(&self, others: [&Self; 4], horizon: f32) -> (Vec4, Vec4) {
        // Those who must move, or who walk with it, are only not run into.
        let is_close_run = |other: &Self| {
            other.is_yielding() | self.is_yielding() | (self.presses & (other.claim < self.claim))
        };
        let is_left_to_it = |other: &Self| other.is_resting | !other.avoids(self);
        (
            Vec4::select(
                each(others, is_close_run).into(),
                Vec4::splat(horizon.lesser(0.25)),
                Vec4::splat(horizon),
            ),
            Vec4::select(each(others, is_left_to_it).into(), Vec4::ONE, Vec4::splat(0.5)),
        )
    }

    /// How much of an overlap with another it gives up.
    #[inline(always)]
    pub(crate) fn share_of_contact(&self, other: &Self) -> f32 {
        match (self.is_unpushable(), other.is_unpushable() || !other.avoids(self)) {
            // Even so, one that cannot be pushed does not walk into another that cannot.
            (true, true) => {
                if self.is_resting {
                    0.0
                } else if other.is_resting {
                    1.0
                } else {
                    0.5
                }
            }
            (true, false) => 0.0,
            (false, true) => 1.0,
            _ if self.priority != other.priority => {
                if self.priority > other.priority {
                    0.2
                } else {
                    0.8
                }
            }
            // Or the tail of a gathering would push its head past the goal.
            _ if self.has_arrived != other.has_arrived => {
                if self.has_arrived {
                    0.2
                } else {
                    0.8
                }
            }
            _ => 0.5,
        }
    }
}

impl Record {
    /// In a gathering, it makes room for one who joins that only toward the middle, or all would be pushed past it.
    /// Nor does it make room for its own follower, who would drive it on for ever.
    pub(crate) fn stands_firm(&self, slot: u32, leader: &Record, way: Vec3) -> bool {
        if matches!(leader.order.aim, Aim::Agent(target) if target.slot() == slot as usize) {
            return true;
        }
        let inward = self.order.goal - self.position;
        self.post.is_some()
            && leader.order.goal == self.order.goal
            && inward.dot(way) < 0.3 * self.temper.gathering
    }

    /// From 0 to 1, how much of its speed it has while it still turns to face a direction.
    #[inline(always)]
    fn readiness(&self, way: Vec2) -> f32 {
        if self.route.corners.is_empty() && self.post.is_some() {
            1.0
        } else {
            (0.3 + self.heading.dot(way)).within(0.0, 1.0)
        }
    }
}
