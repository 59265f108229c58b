//! Places on a path, by the distance from its start.

use super::Path;
use crate::math::{Compare, DVec3, Vec3};

impl Path {
    /// The point that many metres along it, or `None` if it has no points. A distance beyond an end
    /// gives that end, and NaN the start. The time taken grows with the number of points.
    ///
    /// ```
    /// # use wayfare::{Level, Profile, Shape, World};
    /// # let mut level = Level::new();
    /// # level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
    /// # let mut world = World::new(level);
    /// # let guard = world.add_profile(Profile::walker(0.3, 1.8))?;
    /// let path = world.path(guard, [2.0, 0.0, 2.0], [10.0, 0.0, 2.0])?;
    /// assert_eq!(path.position_at(2.0), Some([4.0, 0.0, 2.0]));
    /// assert_eq!(path.position_at(99.0), Some([10.0, 0.0, 2.0]));
    /// assert_eq!(path.direction_at(2.0), Some([1.0, 0.0, 0.0]));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn position_at(&self, distance: f32) -> Option<[f32; 3]> {
        // The length is rounded, and walking all of it must still give the very end.
        match self.segment_at(distance).filter(|_| distance < self.length() || distance.is_nan()) {
            Some((from, to, share)) => Some(from.lerp(to, share).as_vec3().into()),
            None => self.points.last().copied(),
        }
    }

    /// The unit vector in which it heads that many metres along, or `None` if it has no length. At a
    /// corner that is the way on. Distances are clamped as by [`position_at`](Self::position_at).
    pub fn direction_at(&self, distance: f32) -> Option<[f32; 3]> {
        self.segment_at(distance).map(|(from, to, _)| (to - from).normalize().as_vec3().into())
    }

    /// The ends of a segment that has a length, and a share of it.
    fn segment_at(&self, distance: f32) -> Option<(DVec3, DVec3, f64)> {
        let (mut left, mut found) = (f64::from(distance).greater(0.0), None);
        for pair in self.points.windows(2).filter(|pair| pair[0] != pair[1]) {
            let [from, to] = [pair[0], pair[1]].map(|point| Vec3::from(point).as_dvec3());
            let length = from.distance(to);
            found = Some((from, to, (left / length).lesser(1.0)));
            if left < length {
                break;
            }
            left -= length;
        }
        found
    }
}
