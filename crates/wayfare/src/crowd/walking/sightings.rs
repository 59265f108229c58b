//! Whom a walker heeds.

use crate::crowd::Record;
use crate::crowd::step::Body;
use crate::crowd::walking::avoid::{Choice, Scene};
use crate::math::lanes::{Four, Four2, Mask, each, fours};
use crate::math::{Compare, Vec2, Vec4, set_bits};
use crate::steer::{Avoidance, Contact, Encounters};

/// More than can stand round one body without overlapping, unless sizes differ tenfold. Each has a bit in a word.
pub(crate) const MOST_NEIGHBOURS: usize = u32::BITS as usize;

/// Four neighbours. In the last four of an agent's, one may stand in several lanes.
#[derive(Clone, Copy)]
pub(crate) struct Sightings<'a> {
    pub(crate) seen: Encounters,
    pub(crate) bodies: [&'a Body; 4],
    /// One lane for each.
    pub(crate) is_real: Mask,
}

/// One neighbour, as in [`Encounters`].
#[derive(Clone, Copy)]
pub(crate) struct Sighting<'a> {
    pub(crate) offset: Vec2,
    pub(crate) distance: f32,
    pub(crate) touching: f32,
    pub(crate) body: &'a Body,
}

impl<'a> Sightings<'a> {
    /// Those in some lanes, given as bits.
    #[inline(always)]
    pub(crate) fn pick(&self, lanes: u32) -> impl Iterator<Item = Sighting<'a>> {
        set_bits((lanes & self.is_real.bitmask()).into()).map(|lane| Sighting {
            offset: self.seen.offset.lane(lane),
            distance: self.seen.distance.as_ref()[lane % 4],
            touching: self.seen.touching.as_ref()[lane % 4],
            body: self.bodies[lane % 4],
        })
    }

    /// A bit for each lane whose body passes a test.
    #[inline(always)]
    pub(crate) fn lanes_where(&self, test: impl Fn(&Body) -> bool) -> u32 {
        Mask::from(each(self.bodies, test)).bitmask()
    }
}

impl Scene<'_> {
    /// Finds whom it heeds, and notes whom it may touch. `room` is scratch.
    #[inline(always)]
    pub(super) fn look_round<'a, 'b>(
        &'a self,
        place: usize,
        (record, avoidance): (&Record, &Avoidance),
        choice: &mut Choice,
        room: &mut Vec<u32>,
        sightings: &'b mut [Sightings<'a>; MOST_NEIGHBOURS / 4],
    ) -> &'b [Sightings<'a>] {
        let (own, cylinder) = (&self.bodies[place], &self.grid.cylinders[place]);
        let near = 2.0 * choice.longest_move + 0.05 * cylinder.radius;
        // It must see those who may ask it to move, but one at rest need see no more.
        let least = (2.0 * cylinder.radius).greater(cylinder.radius + near);
        let most = if own.is_resting && own.wanted == Vec2::ZERO {
            5.0 * cylinder.radius
        } else {
            record.build.neighbour_range
        };
        let (mut reach, heeds) =
            (record.reach.lesser(most).greater(least), |other| own.avoids(&self.bodies[other]));
        let mut count = self.grid.find(place, reach, room, heeds);
        if count > MOST_NEIGHBOURS {
            reach = cylinder.radius + near;
            count = self.grid.find(place, reach, room, heeds).min(MOST_NEIGHBOURS);
        }
        // So that next time there are about as many as it has the effort for.
        choice.reach = reach * ((f32::from(avoidance.effort) + 1.0) / (count as f32 + 1.0)).sqrt().sqrt();

        let mut may_touch = 0;
        for (index, ((places, is_real), four)) in fours(&room[..count]).zip(&mut *sightings).enumerate() {
            let (offset, touching) = self.grid.between_four(place, places);
            let (bodies, distance) = (each(places, |other| &self.bodies[other]), offset.dot(offset).sqrt());
            let velocity = Four2::gather(each(bodies, |body| body.velocity));
            let seen = Encounters { offset, distance, per_distance: distance.recip(), touching, velocity };
            *four = Sightings { seen, bodies, is_real };
            may_touch |= (distance.cmplt(touching + Vec4::splat(near)) & is_real).bitmask() << (4 * index);
        }
        let gap = |other: usize| {
            let (offset, touching) = self.grid.between(place, other);
            offset.length() - touching
        };
        choice.contacts.clear();
        for other in set_bits(may_touch.into()).map(|index| room[index]) {
            choice
                .contacts
                .add(Contact { other, share: own.share_of_contact(&self.bodies[other as usize]) }, gap);
        }
        &sightings[..count.div_ceil(4)]
    }
}
