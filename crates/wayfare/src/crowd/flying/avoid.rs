//! Choosing a flier's velocity among its neighbours.
//!
//! Two bodies and the way in which they close lie in one plane, so each pair avoids as walkers do.

use crate::crowd::flying::step::Flier;
use crate::crowd::precedence::COURTESY;
use crate::crowd::step::Body;
use crate::crowd::terrain::Terrain;
use crate::crowd::walking::avoid::SHOVE;
use crate::crowd::{Mover, Record};
use crate::handle::Arena;
use crate::math::{Compare, Vec3, Vec3Swizzles};
use crate::steer::{Avoidance, Contact, Contacts, Flyby, Grid, Lattice, Limit, right_of};

/// The most bodies that shape one velocity.
const MOST_LIMITS: usize = 48;

/// What every flier sees while it chooses.
pub(crate) struct Sky<'a> {
    pub(crate) lattice: &'a Lattice,
    pub(crate) fliers: &'a [Flier],
    pub(crate) widest: f32,
    pub(crate) walkers: (&'a Grid, &'a [Body]),
    pub(crate) records: &'a [Record],
    pub(crate) terrain: Terrain<'a>,
    pub(crate) avoidances: &'a [Avoidance],
    pub(crate) movers: &'a Arena<Mover>,
    pub(crate) seconds: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dodge {
    pub(crate) velocity: Vec3,
    pub(crate) longest_move: f32,
    pub(crate) reach: f32,
    /// Whose way it is getting out of, with what claim, and in which direction.
    pub(crate) retreat: Option<(u32, u64, Vec3)>,
    /// As in a walker's [`Choice`](crate::crowd::walking::avoid::Choice).
    pub(crate) meets_company: bool,
    pub(crate) meets_fixture: bool,
    pub(crate) contacts: Contacts<12>,
}

/// What rules velocities out for one flier.
struct Limits {
    list: [Limit<Vec3>; MOST_LIMITS],
    count: usize,
}

impl Limits {
    fn add(&mut self, limit: Limit<Vec3>) {
        self.list[self.count.min(MOST_LIMITS - 1)] = limit;
        self.count = (self.count + 1).min(MOST_LIMITS);
    }
}

impl Sky<'_> {
    pub(crate) fn choose(&self, place: usize, room: &mut Vec<u32>) -> Dodge {
        let own = &self.fliers[place];
        let record = &self.records[own.body.slot as usize];
        let (avoidance, stride) = (&self.avoidances[record.settings.avoidance.0.place()], record.effort());
        let (speed, acceleration) = (record.build.fly_speed, record.build.acceleration);
        let mut dodge =
            Dodge { longest_move: SHOVE * speed.greater(own.radius) * self.seconds, ..Dodge::default() };
        let Some(air) = self.terrain.air(record).filter(|_| record.is_flying()) else {
            return Dodge { velocity: stride, ..dodge };
        };
        let others = self.look_round(place, record, avoidance, &mut dodge, room);
        let mut wanted = self.settle_precedence(place, record, others, &mut dodge);
        let mut limits = Limits { list: [Limit::default(); MOST_LIMITS], count: 0 };
        let horizon = avoidance.time_horizon * (1.0 - 0.8 * record.temper.impatience);
        for (_, mover) in self.movers.iter() {
            mover.fly_round(own, horizon, &mut wanted).into_iter().for_each(|limit| limits.add(limit));
        }
        wanted = self.heed_walkers(own, record, horizon, wanted, &mut limits);
        if record.settings.avoids && (wanted != Vec3::ZERO || stride != Vec3::ZERO) {
            wanted = self.heed_fliers(place, others, (avoidance, horizon), wanted, &mut limits);
        }
        let velocity = avoidance.pull(stride, wanted, self.seconds);
        let limits = limits.list[..limits.count].iter();
        let velocity = limits.clone().chain(limits).fold(velocity, |velocity, limit| limit.apply(velocity));
        let velocity = air.slow(record.position, velocity.clamp_length_max(speed), acceleration);
        Dodge { velocity: record.steer_toward(velocity, self.seconds), ..dodge }
    }

    /// Finds whom it may heed, and notes whom it may touch.
    fn look_round<'a>(
        &self,
        place: usize,
        record: &Record,
        avoidance: &Avoidance,
        dodge: &mut Dodge,
        room: &'a mut Vec<u32>,
    ) -> &'a [u32] {
        let (own, near) = (&self.fliers[place], 2.0 * dodge.longest_move);
        let is_still = own.body.is_resting && own.wanted == Vec3::ZERO;
        let most = if is_still { 5.0 * own.radius } else { record.build.neighbour_range };
        let reach = record.reach.lesser(most).greater(own.radius + near.greater(own.radius));
        let others = self.lattice.find(place, reach + self.widest, room);
        // So that next time there are about twice as many as on the ground, where half as many fit round it.
        dodge.reach = reach
            * ((2.0 * f32::from(avoidance.effort) + 1.0) / (others.len() as f32 + 1.0)).sqrt().sqrt().sqrt();
        let gap = |other: usize| {
            self.lattice.between(place, other).length() - own.radius - self.fliers[other].radius
        };
        for &other in others {
            let body = &self.fliers[other as usize].body;
            if own.body.avoids(body) && gap(other as usize) < near {
                dodge.contacts.add(Contact { other, share: own.body.share_of_contact(body) }, gap);
            }
        }
        others
    }

    /// Gives way to one with a better claim who is held up by it. Returns the velocity that it then wants.
    fn settle_precedence(&self, place: usize, record: &Record, others: &[u32], dodge: &mut Dodge) -> Vec3 {
        let (own, standing) = (&self.fliers[place], record.standing_claim());
        let mut presser = None::<(&Flier, Vec3)>;
        for &other in others {
            let (flier, offset) = (&self.fliers[other as usize], self.lattice.between(other as usize, place));
            let (body, touching, distance) = (&flier.body, own.radius + flier.radius, offset.length());
            if distance > 3.0 * touching || !own.body.avoids(body) {
                continue;
            }
            let is_beside = distance < 1.6 * touching;
            let goal = || self.records[body.slot as usize].order.goal;
            dodge.meets_company |=
                is_beside && body.has_arrived && goal().distance(record.order.goal) < 0.9 * touching;
            dodge.meets_fixture |= is_beside && body.is_resting && body.priority > own.body.priority;
            let (along, is_going_too) =
                (offset.dot(flier.way), !body.is_yielding() && own.wanted.dot(flier.way) > 0.0);
            let is_in_way = along > 0.0 && (offset - flier.way * along).length() < 1.1 * touching;
            let is_pressed = (body.presses || own.body.is_yielding())
                && is_in_way
                && !is_going_too
                && body.avoids(&own.body);
            let is_best = body.claim > presser.map_or(standing, |(other, _)| other.body.claim)
                && body.leader != own.body.slot;
            if is_pressed
                && is_best
                && !record.stands_firm(own.body.slot, &self.records[body.leader as usize], flier.way)
            {
                presser = Some((flier, offset));
            }
        }
        match presser.filter(|_| !own.body.is_unpushable()) {
            Some((flier, offset)) => {
                let aside = (offset - flier.way * offset.dot(flier.way)).normalize_or(right_of(flier.way));
                let way = (flier.way + aside).normalize_or_zero();
                dodge.retreat = Some((flier.body.leader, flier.body.passed_claim(), flier.way));
                way * (record.build.fly_speed / 2.0)
            }
            None if record.temper.yielding > COURTESY / 4.0 => Vec3::ZERO,
            None => own.wanted,
        }
    }

    /// Adds a limit for each, and turns the velocity that it wants away from coming collisions and from those who are close.
    fn heed_fliers(
        &self,
        place: usize,
        others: &[u32],
        (avoidance, horizon): (&Avoidance, f32),
        wanted: Vec3,
        limits: &mut Limits,
    ) -> Vec3 {
        let (own, speed) = (&self.fliers[place], wanted.length());
        let record = &self.records[own.body.slot as usize];
        let left =
            if record.order.has_goal() && !record.order.goes_on() { record.metres_left() } else { f32::MAX };
        // Nothing beyond its goal is in its way.
        let horizon = horizon.lesser((left / speed.greater(1e-3)).greater(0.1));
        let (mut aside, mut apart) = (Vec3::ZERO, Vec3::ZERO);
        for &other in others.iter().filter(|&&other| own.body.avoids(&self.fliers[other as usize].body)) {
            let (flier, offset) = (&self.fliers[other as usize], self.lattice.between(place, other as usize));
            let (body, touching, distance) = (&flier.body, own.radius + flier.radius, offset.length());
            let flyby = Flyby::new(offset, touching, [record.effort(), flier.velocity], avoidance.side_bias);
            let is_close_run = body.is_yielding()
                || own.body.is_yielding()
                || (own.body.presses && body.claim < own.body.claim);
            let share = if body.is_resting || !body.avoids(&own.body) { 1.0 } else { 0.5 };
            limits.add(flyby.limit(if is_close_run { horizon.lesser(0.25) } else { horizon }, share));
            aside += flyby.swerve(wanted, horizon);
            apart -= offset * ((1.5 - distance / touching).within(0.0, 0.5) / distance);
        }
        let weight = if record.settings.separates { record.settings.separation_weight } else { 0.0 };
        let fade = if own.body.is_resting { 0.0 } else { (left / (4.0 * own.radius) - 0.5).within(0.0, 1.0) };
        let aside = aside.clamp_length_max(speed) * (0.5 * avoidance.fear);
        (wanted + (aside + apart * (0.4 * weight * speed)) * fade).normalize_or_zero() * speed
    }

    /// Walkers take no notice of fliers, so it keeps clear of them by itself. Returns the velocity that it then wants.
    fn heed_walkers(
        &self,
        own: &Flier,
        record: &Record,
        horizon: f32,
        wanted: Vec3,
        limits: &mut Limits,
    ) -> Vec3 {
        let ((grid, bodies), stride, mut aside) = (self.walkers, record.effort(), Vec3::ZERO);
        let reach = record.build.neighbour_range.lesser(4.0 * own.radius + 0.5 * record.build.fly_speed)
            + grid.widest;
        if bodies.is_empty() {
            return wanted;
        }
        grid.visit(own.middle.xz(), reach, |run| {
            for (cylinder, body) in grid.cylinders[run.clone()].iter().zip(&bodies[run]) {
                let height = own
                    .middle
                    .y
                    .within(cylinder.bottom + cylinder.radius, cylinder.top - cylinder.radius / 2.0);
                let offset = cylinder.at.extend(height).xzy() - own.middle;
                let (touching, distance) = (own.radius + cylinder.radius, offset.length());
                // One who is about to land must get near those who stand there.
                let is_landing = record.has_pad_ahead() && record.metres_to_link() < reach;
                if (1e-4..reach).contains(&distance) && own.body.avoids(body) && !is_landing {
                    let velocity = body.velocity.extend(0.0).xzy();
                    let flyby = Flyby::new(offset, touching, [stride, velocity], 0.5);
                    let mut limit = flyby.limit(horizon.lesser(0.5), 1.0);
                    aside += flyby.swerve(wanted, horizon);
                    limit.least += 8.0 * (touching - distance).greater(0.0);
                    limits.add(limit);
                }
            }
        });
        (wanted + aside / 2.0).clamp_length_max(wanted.length())
    }
}
