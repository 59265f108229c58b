//! The origin of a game that recentres its world.
//!
//! What is stored stays in the level's frame, so a shift takes no time. Public functions convert their
//! points to and from the game's frame, and everything behind them works in the level's.

use super::Bounds;
use crate::error::{Result, finite_point};
use crate::math::{DVec3, Vec3};

/// Where the game's origin lies in the level: level = game + origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Origin(pub(crate) DVec3);

impl Origin {
    pub(crate) fn position(self) -> DVec3 {
        self.0
    }

    #[inline]
    pub(crate) fn is_shifted(self) -> bool {
        self.0 != DVec3::ZERO
    }

    /// The origin once it has moved to the game's point `by`.
    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self(self.0 + by.as_dvec3())
    }

    #[inline]
    pub(crate) fn to_level(self, point: Vec3) -> Vec3 {
        // Adding zero would clear the sign of a zero.
        if self.is_shifted() { narrowed(point.as_dvec3() + self.0) } else { point }
    }

    #[inline]
    pub(crate) fn to_game(self, point: Vec3) -> Vec3 {
        if self.is_shifted() { narrowed(point.as_dvec3() - self.0) } else { point }
    }

    pub(crate) fn bounds_to_level(self, bounds: Bounds) -> Bounds {
        Bounds::new(self.to_level(bounds.low()), self.to_level(bounds.high()))
    }

    pub(crate) fn bounds_to_game(self, bounds: Bounds) -> Bounds {
        Bounds::new(self.to_game(bounds.low()), self.to_game(bounds.high()))
    }

    /// Checks a caller's point and gives it in the level's frame. `role` is its name in an error.
    #[inline]
    pub(crate) fn point_in(self, role: &str, point: impl Into<[f32; 3]>) -> Result<Vec3> {
        finite_point(role, point).map(|point| self.to_level(point))
    }

    /// A point of the level as the caller gets it.
    #[inline]
    pub(crate) fn point_out(self, point: impl Into<Vec3>) -> [f32; 3] {
        self.to_game(point.into()).into()
    }

    /// The metres by which a point may have moved on its way out to the game, where it is `point`.
    #[inline]
    pub(crate) fn rounding(self, point: [f32; 3]) -> f32 {
        if self.is_shifted() { f32::EPSILON * Vec3::from(point).abs().max_element() } else { 0.0 }
    }
}

/// Stays finite, since points are checked for that before they are converted.
#[inline]
fn narrowed(point: DVec3) -> Vec3 {
    point.as_vec3().max(Vec3::MIN).min(Vec3::MAX)
}
