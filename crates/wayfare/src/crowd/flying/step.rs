//! The step of those who are in the air. It has the same phases as that on the ground.

use std::sync::Mutex;

use crate::crowd::flying::avoid::{Dodge, Sky};
use crate::crowd::progress::Outcome;
use crate::crowd::step::Body;
use crate::crowd::terrain::Terrain;
use crate::crowd::{AgentSettings, Crowd, Drive, Record, precedence::COURTESY};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};
use crate::steer::{CONTACT_ROUNDS, Lattice, Limits, Turn};
use crate::volume::Air;
use crate::work::{BATCH, locked, share_batches};

/// What others see of a flier in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flier {
    /// Its standing among the others. The directions in there do not count.
    pub(crate) body: Body,
    pub(crate) middle: Vec3,
    pub(crate) radius: f32,
    pub(crate) velocity: Vec3,
    pub(crate) wanted: Vec3,
    /// The direction in which it needs room, or zero.
    pub(crate) way: Vec3,
    pub(crate) reach: f32,
}

/// Scratch.
#[derive(Debug, Default)]
pub(crate) struct Airspace {
    /// Of all who are active and can fly.
    pub(crate) slots: Vec<u32>,
    /// By slot.
    showings: Vec<Option<Flier>>,
    places: Vec<u32>,
    /// Those who are in the air, in the order of their slots.
    aloft: Vec<u32>,
    middles: Vec<Vec3>,
    /// By place in the lattice.
    lattice: Lattice,
    fliers: Vec<Flier>,
    dodges: Vec<Dodge>,
    moves: [Vec<Vec3>; 2],
    rooms: Mutex<Vec<Vec<u32>>>,
}

impl Airspace {
    pub(crate) fn memory(&self) -> usize {
        let by_slot = size_of_val(&self.showings[..]) + size_of_val(&self.places[..]);
        let each = size_of::<(Flier, Dodge, [Vec3; 3], [u32; 2])>();
        by_slot + self.fliers.len() * each + self.lattice.memory()
    }
}

impl Crowd {
    /// The walkers must have their places, since fliers keep clear of them too.
    pub(crate) fn fly(&mut self, seconds: f32) {
        if !self.has_wings {
            return;
        }
        self.follow_flights(seconds);
        self.find_places_aloft();
        self.choose_flights(seconds);
        self.part_fliers();
        self.move_through_air(seconds);
    }

    fn follow_flights(&mut self, seconds: f32) {
        let (Airspace { slots, showings, .. }, records) = (&mut self.scratch.airspace, &mut self.records);
        let terrain = Terrain { routers: &self.routers, filters: &self.filters };
        showings.resize(records.len(), None);
        let batches = records.chunks_mut(BATCH).zip(showings.chunks_mut(BATCH)).enumerate();
        share_batches(&self.workers, slots.len(), batches, |(batch, (records, showings))| {
            for slot in within_batch(slots, batch) {
                let record = &mut records[slot % BATCH];
                showings[slot % BATCH] = terrain.air(record).filter(|_| record.is_aloft()).map(|air| {
                    let wanted =
                        if record.is_flying() { record.wanted_flight(air, seconds) } else { Vec3::ZERO };
                    record.show_aloft(slot as u32, wanted, terrain.mesh(record).is_some())
                });
            }
        });
    }

    fn find_places_aloft(&mut self) {
        let Airspace { slots, showings, places, aloft, middles, lattice, fliers, .. } =
            &mut self.scratch.airspace;
        let shown = || slots.iter().filter_map(|&slot| showings[slot as usize].as_ref());
        aloft.clear();
        aloft.extend(shown().map(|flier| flier.body.slot));
        middles.clear();
        middles.extend(shown().map(|flier| flier.middle));
        lattice.fill(
            middles,
            (shown().map(|flier| flier.reach).sum::<f32>() / aloft.len() as f32).greater(0.01),
        );
        fliers.clear();
        fliers.extend(lattice.numbers.iter().filter_map(|&number| showings[aloft[number as usize] as usize]));
        places.resize(showings.len(), 0);
        (0..).zip(fliers).for_each(|(place, flier)| places[flier.body.slot as usize] = place);
    }

    fn choose_flights(&mut self, seconds: f32) {
        let Airspace { lattice, fliers, dodges, moves: [moves, _], rooms, .. } = &mut self.scratch.airspace;
        dodges.resize(fliers.len(), Dodge::default());
        moves.resize(fliers.len(), Vec3::ZERO);
        let sky = Sky {
            lattice,
            fliers,
            widest: fliers.iter().fold(0.0, |widest, flier| flier.radius.greater(widest)),
            walkers: (&self.scratch.grid, &self.scratch.bodies),
            records: &self.records,
            terrain: Terrain { routers: &self.routers, filters: &self.filters },
            avoidances: &self.avoidances,
            movers: &self.movers,
            seconds,
        };
        let batches = dodges.chunks_mut(BATCH).zip(moves.chunks_mut(BATCH)).enumerate();
        share_batches(&self.workers, fliers.len(), batches, |(batch, (dodges, moves))| {
            let (mut room, mut limits) = (locked(rooms).pop().unwrap_or_default(), Limits::default());
            for ((place, dodge), shift) in (batch * BATCH..).zip(dodges).zip(moves) {
                Record::fetch_ahead(sky.fliers, place, |flier| &sky.records[flier.body.slot as usize]);
                *dodge = sky.choose(place, &mut room, &mut limits);
                *shift = dodge.velocity * seconds;
            }
            locked(rooms).push(room);
        });
    }

    fn part_fliers(&mut self) {
        let Airspace { lattice, fliers, dodges, moves: [moves, better], .. } = &mut self.scratch.airspace;
        let (terrain, records) = (Terrain { routers: &self.routers, filters: &self.filters }, &self.records);
        better.resize(moves.len(), Vec3::ZERO);
        for _ in 0..CONTACT_ROUNDS {
            let batches = better.chunks_mut(4 * BATCH).zip(dodges.chunks(4 * BATCH)).enumerate();
            share_batches(&self.workers, fliers.len(), batches, |(batch, (better, dodges))| {
                for ((place, shift), dodge) in (batch * 4 * BATCH..).zip(better).zip(dodges) {
                    let between = |other: usize| {
                        (lattice.between(place, other), fliers[place].radius + fliers[other].radius)
                    };
                    *shift = dodge.contacts.correct(place, moves, between).map_or(moves[place], |shift| {
                        let (record, shift) = (
                            &records[fliers[place].body.slot as usize],
                            shift.clamp_length_max(dodge.longest_move),
                        );
                        terrain
                            .air(record)
                            .map_or(shift, |air| air.shift(record.position, shift) - record.position)
                    });
                }
            });
            std::mem::swap(moves, better);
        }
    }

    fn move_through_air(&mut self, seconds: f32) {
        let Airspace { aloft, places, fliers, dodges, moves: [moves, _], .. } = &self.scratch.airspace;
        let (terrain, drive) = (Terrain { routers: &self.routers, filters: &self.filters }, self.drive);
        let batches = self.records.chunks_mut(BATCH).enumerate();
        share_batches(&self.workers, aloft.len(), batches, |(batch, records)| {
            for slot in within_batch(aloft, batch) {
                let (record, place) = (&mut records[slot % BATCH], places[slot] as usize);
                let (has_body, before) =
                    (record.settings.drive.unwrap_or(drive) == Drive::Body, record.effort());
                match terrain.air(record).filter(|_| record.is_flying()) {
                    Some(air) => {
                        record.make_flight(air, &dodges[place], moves[place], has_body, seconds);
                        record.judge_flight(&dodges[place], fliers[place].wanted, seconds);
                    }
                    None => record.hop(has_body, seconds),
                }
                record.lean(before, seconds);
            }
        });
    }
}

/// Those of some sorted slots that are in a batch.
fn within_batch(slots: &[u32], batch: usize) -> impl Iterator<Item = usize> {
    let rest = &slots[slots.partition_point(|&slot| (slot as usize) < batch * BATCH)..];
    rest.iter().map(|&slot| slot as usize).take_while(move |slot| slot / BATCH == batch)
}

impl Record {
    /// To others an upright body is the sphere that is as tall.
    fn show_aloft(&self, slot: u32, wanted: Vec3, is_upright: bool) -> Flier {
        let (_, mut body, reach) = self.show(slot, wanted.xz());
        let half = if is_upright { self.build.height / 2.0 } else { 0.0 };
        if !self.is_flying() {
            (body.priority, body.is_resting) = (AgentSettings::UNPUSHABLE, true);
        }
        let way = match &self.wings {
            Some(wings) if body.is_yielding() => wings.retreat,
            _ => wanted.normalize_or_zero() * f32::from(!body.is_resting),
        };
        let (middle, radius) = (self.position + Vec3::Y * half, self.build.radius.greater(half));
        Flier { body, middle, radius, velocity: self.velocity, wanted, way, reach }
    }

    /// `shift` is its move once contacts have had their say. A physics body makes that itself.
    fn make_flight(&mut self, air: Air, dodge: &Dodge, shift: Vec3, has_body: bool, seconds: f32) {
        let (end, Some(wings)) = (air.shift(self.position, shift), &mut self.wings) else { return };
        let velocity = (end - self.position) / seconds;
        wings.stride = match end == self.position + dodge.velocity * seconds {
            true => dodge.velocity,
            false => velocity.clamp_length_max(self.build.fly_speed),
        };
        if !has_body {
            (self.position, self.velocity) = (end, velocity);
        }
    }

    fn judge_flight(&mut self, dodge: &Dodge, wanted: Vec3, seconds: f32) {
        let (temper, Some(wings)) = (&mut self.temper, &mut self.wings) else { return };
        (self.reach, temper.yielding) = (dodge.reach, (temper.yielding - seconds).greater(0.0));
        (temper.shared_claim, wings.retreat) = (0, Vec3::ZERO);
        if let Some((leader, claim, way)) = dodge.retreat {
            (temper.leader, temper.shared_claim, temper.yielding, wings.retreat) =
                (leader, claim, COURTESY, way);
        }
        let Dodge { velocity: chosen, meets_company, meets_fixture, .. } = *dodge;
        let outcome = Outcome { wanted, chosen, meets_company, meets_fixture };
        self.note_hold_ups(&outcome, seconds);
        self.judge(&outcome, seconds);
    }

    fn lean(&mut self, before: Vec3, seconds: f32) {
        let (mut attitude, Some(wings)) = (self.attitude(), &mut self.wings) else { return };
        let turn = Turn::new(self.settings.turn_rate * seconds);
        let is_hovering = self.post.is_some() && wings.stride.length() < 0.05 * self.build.fly_speed;
        if is_hovering && self.order.facing != Vec2::ZERO {
            attitude.heading = turn.in_plane(attitude.heading, self.order.facing);
        }
        attitude.follow(wings.stride, wings.stride - before, self.build.fly_speed, turn, seconds);
        (wings.attitude, self.heading) = (attitude, attitude.heading);
    }
}
