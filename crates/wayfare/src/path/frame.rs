//! The frame that a path's points are in: the game's origin, and the lift for their anchor.

use super::Path;
use crate::geometry::Origin;
use crate::math::Vec3;

impl Path {
    /// Moves it along with a world whose [origin is shifted](crate::World::shift_origin): its points lose
    /// `by`. A shift that is not finite, which a world refuses, changes nothing here either.
    ///
    /// A path that is not moved stays in its old frame. Moved or not, it can still be checked, smoothed
    /// and made to hug the ground, and the results are in its own frame.
    pub fn shift_origin(&mut self, by: impl Into<[f32; 3]>) {
        let by = Vec3::from(by.into());
        if by.is_finite() {
            self.set_origin(self.origin.shifted(by));
        }
    }

    pub(crate) fn origin(&self) -> Origin {
        self.origin
    }

    /// Puts its points into another frame. They may be edited or measured only in the level's.
    #[inline]
    pub(crate) fn set_origin(&mut self, origin: Origin) {
        if self.origin.is_shifted() {
            self.points.clear();
            self.points.append(&mut self.unshifted);
        }
        if origin.is_shifted() {
            self.unshifted.extend_from_slice(&self.points);
            self.points.iter_mut().for_each(|point| *point = origin.point_out(*point));
        }
        self.origin = origin;
        self.passages.iter_mut().for_each(|passage| passage.origin = origin);
    }

    /// Its points in the level's frame, still with their lift.
    pub(crate) fn level_points(&self) -> &[[f32; 3]] {
        if self.origin.is_shifted() { &self.unshifted } else { &self.points }
    }

    /// Moves all its points up.
    pub(crate) fn raise(&mut self, metres: f32) {
        if metres != 0.0 {
            self.points.iter_mut().for_each(|point| point[1] += metres);
            self.lift += metres;
            self.passages.iter_mut().for_each(|passage| passage.lift += metres);
        }
    }
}
