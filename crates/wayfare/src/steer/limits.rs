//! Which velocities keep clear of a neighbour.
//!
//! Each neighbour rules out half of the plane of velocities, as in van den Berg, Guy, Lin and Manocha,
//! "Reciprocal n-body Collision Avoidance", 2011. A velocity is projected onto one after another in place
//! of their linear program, which is quicker and still gives a fair answer where no velocity is free.

use super::{Vector, right_of};
use crate::math::{Compare, Vec2, Vec3};

/// With the greatest bias, two who would miss each other by this share of touching still change sides.
const LEANING: f32 = 0.4;

/// A velocity must have at least `least` along `normal`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limit<V = Vec2> {
    pub(crate) normal: V,
    pub(crate) least: f32,
}

impl<V: Vector> Limit<V> {
    /// The nearest velocity that it allows.
    #[inline(always)]
    pub(crate) fn apply(&self, velocity: V) -> V {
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

/// An encounter in the air, in the plane in which the two close.
pub(crate) struct Flyby {
    /// Toward the other, and to the side on which it is to be passed.
    axes: [Vec3; 2],
    seen: Encounter,
    own: Vec2,
    bias: f32,
}

impl Flyby {
    /// `offset` leads to the other, and is not zero. The velocities are one's own and then the other's.
    #[inline(always)]
    pub(crate) fn new(offset: Vec3, touching: f32, [own, other]: [Vec3; 2], bias: f32) -> Self {
        let (distance, closing) = (offset.length(), own - other);
        let (ahead, right) = (offset / distance, right_of(offset) * 1_f32.copysign(bias));
        let leaning = LEANING * (bias.abs() + 0.01) * touching * closing.dot(ahead).greater(0.0) / distance;
        let axes = [ahead, (closing - ahead * closing.dot(ahead) + right * leaning).normalize_or(right)];
        let [own, velocity] = [own, other].map(|velocity| Vec2::from(axes.map(|axis| axis.dot(velocity))));
        Self {
            axes,
            seen: Encounter { offset: Vec2::X * distance, distance, touching, velocity },
            own,
            bias: bias.abs(),
        }
    }

    /// See [`Encounter::limit`].
    #[inline(always)]
    pub(crate) fn limit(&self, horizon: f32, share: f32) -> Limit<Vec3> {
        let Limit { normal, least } = self.seen.limit(self.own, horizon, share, self.bias);
        Limit { normal: self.in_space(normal), least }
    }

    /// What to add to a wanted velocity for the [swerve](Encounter::swerve) that it should make.
    #[inline(always)]
    pub(crate) fn swerve(&self, wanted: Vec3, horizon: f32) -> Vec3 {
        let wanted = Vec2::from(self.axes.map(|axis| axis.dot(wanted)));
        self.in_space(wanted.perp() * self.seen.swerve(wanted, horizon, self.bias))
    }

    #[inline(always)]
    fn in_space(&self, flat: Vec2) -> Vec3 {
        self.axes[0] * flat.x + self.axes[1] * flat.y
    }
}
