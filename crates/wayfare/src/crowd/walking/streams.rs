//! Keeping to one side of a stream that comes the other way, or across.
//!
//! Dodging one by one does not part two dense streams: they meet as two walls. So one who walks in company
//! looks farther ahead now and then, and what it sees there is passed back through its stream, whose
//! agents all bear to the same side. Two streams that cross then slide along each other, and do not push each other away.

use crate::crowd::Record;
use crate::crowd::progress::WAITING_AFTER;
use crate::crowd::step::Body;
use crate::crowd::walking::avoid::{Choice, Scene};
use crate::crowd::walking::sightings::{Sighting, Sightings};
use crate::math::lanes::{Four, Four2, Lanes, each};
use crate::math::{Compare, Vec2, Vec4};
use crate::steer::Encounters;

/// How much of its sense of an oncoming stream an agent loses in a second, and how much of another's it takes over.
const FADING: f32 = 0.5;
const HEARSAY: f32 = 0.99;

/// How hard one of a stream bears to its side, where 1 is a swerve from one who is about to hit it.
pub(crate) const DRIFT: f32 = 4.0;

/// The cosine of the least angle, about 66 degrees, at which another's way counts as crossing one's own.
const CROSSING: f32 = 0.4;

/// One of a stream looks far ahead in one of so many steps.
const LOOK_EVERY: u32 = 4;

/// Radii from a corner within which claims decide. That is about how deep a throng stands at a door.
const NEAR_CORNER: f32 = 10.0;

impl Scene<'_> {
    /// From 0 to 1: how much a stream is in the way of an agent's own.
    #[inline(always)]
    pub(crate) fn oncoming(&self, place: usize, record: &Record, sightings: &[Sightings]) -> f32 {
        let (own, way) = (&self.bodies[place], self.bodies[place].wanted.normalize_or_zero());
        let (mut company, mut heard, ways) = (Vec4::ZERO, Vec4::ZERO, Four2::splat(way));
        for Sightings { seen, bodies, is_real } in sightings {
            let wanted = Four2::gather(each(*bodies, |body| body.wanted));
            let alike = wanted.dot(ways);
            let is_company = (alike * alike.abs()).cmpgt(0.7 * wanted.dot(wanted)) & *is_real;
            let is_ahead = seen.offset.dot(ways).cmpgt(Vec4::ZERO);
            company += Vec4::ONE.only(is_company);
            heard =
                heard.at_least(Vec4::from(each(*bodies, |body| body.oncoming)).only(is_company & is_ahead));
        }
        let fading = (own.oncoming - self.seconds * FADING).greater(0.0);
        let meets = |four: &Sightings| {
            let Encounters { offset, touching, .. } = four.seen;
            let is_in_way = offset.dot(ways).cmpgt(Vec4::ZERO) & ways.perp_dot(offset).abs().cmplt(touching);
            four.pick(is_in_way.bitmask())
                .any(|Sighting { body, .. }| body.opposes(way) && !body.is_yielding())
        };
        let looks = (own.slot ^ self.count).is_multiple_of(LOOK_EVERY);
        if company.total() < 2.0 {
            fading
        } else if sightings.iter().any(meets) || (looks && self.sees_stream(place, record, way)) {
            1.0
        } else {
            fading.greater(heard.greatest() * HEARSAY)
        }
    }

    fn sees_stream(&self, place: usize, record: &Record, way: Vec2) -> bool {
        let (own, range) =
            (&self.grid.cylinders[place], record.build.neighbour_range.lesser(record.metres_left()));
        let (middle, mut count) = (own.at + way * (0.7 * range), 0);
        self.grid.visit(middle, 0.3 * range, |run| {
            for (its, body) in self.grid.cylinders[run.clone()].iter().zip(&self.bodies[run]) {
                let offset = its.at - middle;
                let is_in_way = (way.dot(offset).abs() < 0.3 * range)
                    & (way.perp_dot(offset).abs() < 1.5 * (own.radius + its.radius));
                count += u32::from(
                    is_in_way & (its.bottom < own.top) & (own.bottom < its.top) & body.opposes(way),
                );
            }
        });
        count >= 2
    }
}

impl Record {
    /// Whether it is working its way through others in the open. It then gives way to no equal, since those who back
    /// off are carried along by the other stream, and hardly get on. Once it is stuck, claims decide again. They also
    /// do near a corner, where those who press on would keep a door shut for those who come out of it.
    #[inline(always)]
    pub(crate) fn is_weaving(&self, choice: &Choice, way: Vec2) -> bool {
        let room = 1.6 * self.build.radius;
        let is_near_corner = self.route.corners.len() > 1
            && self.route.aim.distance(self.at()) < NEAR_CORNER * self.build.radius;
        !is_near_corner
            && self.temper.stalled < WAITING_AFTER
            && [way.perp(), -way.perp()].into_iter().all(|side| choice.walls.room(side, room) >= room)
    }
}

impl Body {
    #[inline(always)]
    fn opposes(&self, way: Vec2) -> bool {
        let alike = self.wanted.dot(way);
        !self.has_arrived & (alike * alike.abs() < CROSSING * CROSSING * self.wanted.length_squared())
    }
}
