//! How a body lies in the air: its heading, its pitch and its bank. This is only for drawing it.

use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles};

/// Metres a second squared. A turn that pulls as hard sideways is flown at a bank of 45 degrees.
const GRAVITY: f32 = 9.81;

/// The tangent of the steepest bank, and the seconds in which pitch and bank settle.
const MOST_LEAN: f32 = 1.7;
const SETTLING: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attitude {
    /// Seen from above, with a length of 1.
    pub(crate) heading: Vec2,
    /// The tangents of its pitch and of its bank.
    pub(crate) climb: f32,
    pub(crate) lean: f32,
}

impl Default for Attitude {
    fn default() -> Self {
        Self { heading: Vec2::Y, climb: 0.0, lean: 0.0 }
    }
}

impl Attitude {
    /// Follows a velocity that has just changed so. One that drifts or hovers keeps its heading and levels out.
    #[inline(always)]
    pub(crate) fn follow(&mut self, velocity: Vec3, change: Vec3, top_speed: f32, turn: Turn, seconds: f32) {
        let (level, drifting) = (velocity.xz().length(), (0.1 * top_speed).greater(1e-6));
        if level > drifting {
            self.heading = turn.in_plane(self.heading, velocity.xz() / level);
        }
        let climb = velocity.y / level.greater(3.0 * drifting);
        let pull = self.heading.perp_dot(change.xz()) / (GRAVITY * seconds);
        let lean = pull.within(-MOST_LEAN, MOST_LEAN) * (level / (3.0 * drifting)).lesser(1.0);
        let share = (seconds / SETTLING).lesser(1.0);
        // Rounding to zero keeps one at rest from computing with ever smaller numbers, which is slow.
        let eased =
            |old: f32, new: f32| if (new - old).abs() < 1e-6 { new } else { old + (new - old) * share };
        (self.climb, self.lean) = (eased(self.climb, climb), eased(self.lean, lean));
    }

    /// Degrees by which its nose is up.
    pub(crate) fn pitch(&self) -> f32 {
        libm::atanf(self.climb).to_degrees()
    }

    /// Degrees by which its right side is down.
    pub(crate) fn bank(&self) -> f32 {
        libm::atanf(self.lean).to_degrees()
    }

    /// The quaternion that takes +Z to its nose and +Y to its back.
    pub(crate) fn rotation(&self) -> [f32; 4] {
        let half = |tangent: f32| Vec2::new(tangent, 1.0 + (1.0 + tangent * tangent).sqrt()).normalize();
        let yaw = Vec2::new(self.heading.x, 1.0 + self.heading.y).normalize_or(Vec2::X);
        let (pitch, bank) = (half(-self.climb), half(self.lean));
        // Each holds a sine and a cosine. This is the product of turns about Y, X and Z.
        let [x, y, z, w] = [yaw.y * pitch.x, yaw.x * pitch.y, -yaw.x * pitch.x, yaw.y * pitch.y];
        [x * bank.y + y * bank.x, y * bank.y - x * bank.x, z * bank.y + w * bank.x, w * bank.y - z * bank.x]
            .map(|part| part + 0.0)
    }
}

/// The most that a direction may turn in one step.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    cosine: f32,
    sine: f32,
}

impl Turn {
    #[inline(always)]
    pub(crate) fn new(degrees: f32) -> Self {
        // The tangent of half the angle gives its sine and cosine with no call. It is a hair small for a wide turn.
        let half = degrees * (std::f32::consts::PI / 360.0);
        match half > 1.5 {
            true => Self { cosine: -2.0, sine: 0.0 },
            false => Self {
                cosine: (1.0 - half * half) / (1.0 + half * half),
                sine: 2.0 * half / (1.0 + half * half),
            },
        }
    }

    /// Both directions have a length of 1, and so has the result.
    #[inline(always)]
    pub(crate) fn in_plane(self, from: Vec2, toward: Vec2) -> Vec2 {
        if from.dot(toward) >= self.cosine {
            return toward;
        }
        (from * self.cosine + from.perp() * self.sine.copysign(from.perp_dot(toward) + 0.0))
            .normalize_or(toward)
    }

    /// Likewise. One that must turn right round does that level.
    pub(crate) fn in_space(self, from: Vec3, toward: Vec3) -> Vec3 {
        if from.dot(toward) >= self.cosine {
            return toward;
        }
        let aside = (toward - from * from.dot(toward) + super::right_of(from) * 1e-3).normalize_or_zero();
        (from * self.cosine + aside * self.sine).normalize_or(toward)
    }
}
