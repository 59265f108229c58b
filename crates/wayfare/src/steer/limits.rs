//! Which velocities keep clear of a neighbour.
//!
//! Each neighbour rules out half of the plane of velocities, as in van den Berg, Guy, Lin and Manocha,
//! "Reciprocal n-body Collision Avoidance", 2011. A velocity is projected onto one after another in place
//! of their linear program, which is quicker and still gives a fair answer where no velocity is free.

use crate::math::{Compare, Vec2};

/// With the greatest bias, two who would miss each other by this share of touching still change sides.
const LEANING: f32 = 0.4;

/// A velocity must have at least `least` along `normal`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limit {
    pub(crate) normal: Vec2,
    pub(crate) least: f32,
}

impl Limit {
    /// The nearest velocity that it allows.
    #[inline(always)]
    pub(crate) fn apply(&self, velocity: Vec2) -> Vec2 {
        velocity + self.normal * (self.least - self.normal.dot(velocity)).greater(0.0)
    }
}

/// Another body, as one sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encounter {
    /// From one's own middle to its, which is never zero, and how long that is.
    pub(crate) offset: Vec2,
    pub(crate) distance: f32,
    /// The distance at which the two touch.
    pub(crate) touching: f32,
    pub(crate) velocity: Vec2,
}

impl Encounter {
    /// What keeps a body with this velocity clear for `horizon` seconds, if it makes its `share` of the effort.
    /// `bias` is as for [`swerve`](Self::swerve).
    #[inline(always)]
    pub(crate) fn limit(&self, own: Vec2, horizon: f32, share: f32, bias: f32) -> Limit {
        let Self { offset, distance, touching, .. } = *self;
        let closing = own - self.velocity;
        let from_cap = closing - offset / horizon;
        let (along, squared) = (from_cap.dot(offset), from_cap.length_squared());
        let (normal, shortfall) = if distance <= touching {
            // Contacts part them, so it is enough not to press on.
            let normal = -offset / distance;
            (normal, -normal.dot(closing))
        } else if along < 0.0 && along * along > touching * touching * squared {
            let length = squared.sqrt();
            (from_cap / length, touching / horizon - length)
        } else {
            let side = offset.perp_dot(from_cap) + LEANING * bias * touching * along.greater(0.0) / distance;
            let leg = (distance * distance - touching * touching).sqrt().copysign(side);
            let normal = (offset.perp() * leg - offset * touching) / (distance * distance);
            (normal, -normal.dot(closing))
        };
        Limit { normal, least: normal.dot(own) + share * shortfall }
    }

    /// How urgently, from 0 to 1, a body that goes at `wanted` should swerve, and to which side: toward
    /// `wanted.perp()` if positive. `bias` settles near ties in favour of that side.
    #[inline(always)]
    pub(crate) fn swerve(&self, wanted: Vec2, horizon: f32, bias: f32) -> f32 {
        let closing = wanted - self.velocity;
        let (ahead, squared) = (closing.dot(self.offset), closing.length_squared());
        // Those who go the same way are followed or overtaken, but not dodged.
        if ahead <= 0.0 || ahead >= horizon * squared || 2.0 * closing.dot(wanted) < wanted.length_squared() {
            return 0.0;
        }
        let miss = closing.perp_dot(self.offset) / (squared.sqrt() * self.touching);
        let urgency = (1.0 - ahead / (horizon * squared)) * (1.2 - miss.abs()).within(0.0, 1.0);
        if miss < LEANING * bias { urgency } else { -urgency }
    }
}
