//! Keeping to one side of a stream that comes the other way.
//!
//! Dodging one by one does not part two dense streams: they meet as two walls. So one who walks in company
//! looks farther ahead now and then, and what it sees there is passed back through its stream, whose
//! agents all bear to the same side.

use crate::crowd::Record;
use crate::crowd::step::Body;
use crate::crowd::walking::avoid::{Scene, Sighting};
use crate::math::{Compare, Vec2};

/// How much of its sense of an oncoming stream an agent loses in a second, and how much of another's it takes over.
const FADING: f32 = 0.5;
const HEARSAY: f32 = 0.99;

/// How hard one of a stream bears to its side, where 1 is a swerve from one who is about to hit it.
pub(crate) const DRIFT: f32 = 4.0;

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

impl Body {
    #[inline(always)]
    fn opposes(&self, way: Vec2) -> bool {
        let against = -self.wanted.dot(way);
        !self.has_arrived && against > 0.0 && against * against > 0.6 * self.wanted.length_squared()
    }
}
