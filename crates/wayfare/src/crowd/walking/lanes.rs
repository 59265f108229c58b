//! Keeping to one side of a stream that comes the other way, or across.
//!
//! Dodging one by one does not part two dense streams: they meet as two walls. So one who walks in company
//! looks farther ahead now and then, and what it sees there is passed back through its stream, whose
//! agents all bear to the same side. Two streams that cross then slide along each other, and do not push each other away.

use crate::crowd::Record;
use crate::crowd::progress::WAITING_AFTER;
use crate::crowd::step::Body;
use crate::crowd::walking::avoid::{Choice, Scene, Sighting};
use crate::math::{Compare, Vec2};

/// How much of its sense of an oncoming stream an agent loses in a second, and how much of another's it takes over.
const FADING: f32 = 0.5;
const HEARSAY: f32 = 0.99;

/// How hard one of a stream bears to its side, where 1 is a swerve from one who is about to hit it.
pub(crate) const DRIFT: f32 = 4.0;

/// The cosine of the least angle, about 66 degrees, at which another's way counts as crossing one's own.
const CROSSING: f32 = 0.4;

/// One of a stream looks far ahead in one of so many steps.
const LOOK_EVERY: u32 = 4;

impl Scene<'_> {
    /// From 0 to 1: how much a stream is in the way of an agent's own.
    #[inline(always)]
    pub(crate) fn oncoming(&self, place: usize, record: &Record, sightings: &[Sighting]) -> f32 {
        let (own, way) = (&self.bodies[place], self.bodies[place].wanted.normalize_or_zero());
        let (mut company, mut heard, mut met) = (0, 0.0, false);
        for Sighting { seen, body } in sightings {
            let (alike, ahead) = (body.wanted.dot(way), seen.offset.dot(way));
            if alike > 0.0 && alike * alike > 0.7 * body.wanted.length_squared() {
                company += 1;
                heard = if ahead > 0.0 { body.oncoming.greater(heard) } else { heard };
            } else {
                met |= body.opposes(way)
                    && !body.is_yielding()
                    && ahead > 0.0
                    && way.perp_dot(seen.offset).abs() < seen.touching;
            }
        }
        let fading = own.oncoming - self.seconds * FADING;
        match company >= 2 {
            true if met
                || ((own.slot ^ self.count).is_multiple_of(LOOK_EVERY)
                    && self.sees_stream(place, record, way)) =>
            {
                1.0
            }
            true => fading.greater(heard * HEARSAY).greater(0.0),
            false => fading.greater(0.0),
        }
    }

    fn sees_stream(&self, place: usize, record: &Record, way: Vec2) -> bool {
        let (own, range) =
            (&self.grid.cylinders[place], record.build.neighbour_range.lesser(record.metres_left()));
        let (middle, mut count) = (own.at + way * (0.7 * range), 0);
        self.grid.visit(middle, 0.3 * range, |run| {
            for (its, body) in self.grid.cylinders[run.clone()].iter().zip(&self.bodies[run]) {
                let offset = its.at - middle;
                let is_in_lane = way.dot(offset).abs() < 0.3 * range
                    && way.perp_dot(offset).abs() < 1.5 * (own.radius + its.radius);
                count += u32::from(
                    is_in_lane && its.bottom < own.top && own.bottom < its.top && body.opposes(way),
                );
            }
        });
        count >= 2
    }
}

impl Record {
    /// Whether it is working its way along another stream in the open. It then gives way to no equal, since a throng
    /// that backs off is carried along by the other, and hardly gets on. Once it is stuck, claims decide again.
    #[inline(always)]
    pub(crate) fn is_weaving(&self, choice: &Choice, way: Vec2) -> bool {
        let room = 1.6 * self.build.radius;
        choice.oncoming > 0.5
            && self.temper.stalled < WAITING_AFTER
            && [way.perp(), -way.perp()].into_iter().all(|side| choice.walls.room(side, room) >= room)
    }
}

impl Body {
    #[inline(always)]
    fn opposes(&self, way: Vec2) -> bool {
        let alike = self.wanted.dot(way);
        !self.has_arrived && alike * alike.abs() < CROSSING * CROSSING * self.wanted.length_squared()
    }
}
