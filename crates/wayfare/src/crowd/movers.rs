//! Moving obstacles, such as cars and players, that agents steer round without any rebuild.

use super::flying::step::Flier;
use super::walking::avoid::Choice;
use super::{Crowd, Record};
use crate::error::{Result, finite_point, require};
use crate::handle::{Arena, InCrowd, Key, MoverId, stale};
use crate::math::{Compare, Vec2, Vec3, Vec3Swizzles, sine_and_cosine};
use crate::steer::{Limit, right_of};

/// An obstacle that agents steer round, and that changes no navigation data. It goes on at its velocity
/// until it is [set](Crowd::set_mover) again, and nobody can push it.
///
/// ```
/// use wayfare::Mover;
///
/// let player = Mover::cylinder([3.0, 0.0, 4.0], 0.4, 1.8).with_velocity([2.0, 0.0, 0.0]);
/// let car = Mover::rotated_cuboid([9.0, 0.75, 0.0], [1.8, 1.5, 4.5], 30.0).with_velocity([4.0, 0.0, 7.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    /// A box with rounded corners: the middle of its base, half its sides, and the direction of the first.
    pub(crate) base: Vec3,
    pub(crate) half: Vec2,
    pub(crate) axis: Vec2,
    pub(crate) rounding: f32,
    pub(crate) height: f32,
    pub(crate) velocity: Vec3,
}

/// The two nearest to an agent, each with its distance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NearMovers([Option<(f32, Key)>; 2]);

impl Mover {
    /// An upright cylinder that stands on `base`.
    pub fn cylinder(base: impl Into<[f32; 3]>, radius: f32, height: f32) -> Self {
        Self { rounding: radius, ..Self::standing(base, [0.0, height, 0.0], 0.0) }
    }

    /// A box between two corners.
    pub fn cuboid(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        let (min, max) = (Vec3::from(min.into()), Vec3::from(max.into()));
        Self::standing(min.midpoint(max).with_y(min.y), max - min, 0.0)
    }

    /// A box of a `size`, turned about the upright axis through its middle, counter-clockwise seen from above.
    pub fn rotated_cuboid(center: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>, degrees: f32) -> Self {
        let size = size.into();
        Self::standing(Vec3::from(center.into()) - Vec3::Y * (size[1] / 2.0), size, degrees)
    }

    fn standing(base: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>, degrees: f32) -> Self {
        let (size, (sine, cosine)) = (Vec3::from(size.into()), sine_and_cosine(degrees.into()));
        let (base, axis) = (base.into().into(), Vec2::new(cosine as f32, -sine as f32));
        Self { base, half: size.xz() / 2.0, axis, rounding: 0.0, height: size.y, velocity: Vec3::ZERO }
    }

    /// Sets its metres a second. By default it stands still.
    pub fn with_velocity(self, velocity: impl Into<[f32; 3]>) -> Self {
        Self { velocity: velocity.into().into(), ..self }
    }

    /// The middle of its base.
    pub fn position(&self) -> [f32; 3] {
        self.base.into()
    }

    /// Its metres a second.
    pub fn velocity(&self) -> [f32; 3] {
        self.velocity.into()
    }

    pub(crate) fn check(&self) -> Result<()> {
        finite_point("a mover's place", self.base)?;
        require("degrees", self.axis.x, true, "finite")?;
        let sizes = [self.half.x, self.half.y, self.rounding, self.height];
        sizes.into_iter().try_for_each(|metres| {
            require("a mover's size", metres, (0.0..=1e6).contains(&metres), "from 0 to 1000000 m")
        })?;
        let speed = self.velocity.length();
        require("a mover's speed", speed, speed <= 1e6, "finite, and at most 1000000 m a second")
    }

    fn in_own_frame(&self, offset: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(offset), self.axis.perp_dot(offset))
    }

    /// The direction out of it toward a point, and how far outside that is.
    fn clearance(&self, point: Vec2) -> (Vec2, f32) {
        let own = self.in_own_frame(point - self.base.xz());
        let (beyond, signs) = (own.abs() - self.half, Vec2::ONE.copysign(own));
        let (outward, gap) = match beyond.max(Vec2::ZERO).try_normalize() {
            Some(outward) => (outward, outward.dot(beyond)),
            None if beyond.x > beyond.y => (Vec2::X, beyond.x),
            None => (Vec2::Y, beyond.y),
        };
        (self.axis.rotate(outward * signs), gap - self.rounding)
    }

    /// Turns the velocity that a flier wants over it, and returns what keeps that flier out of it, if it is near.
    pub(crate) fn fly_round(&self, flier: &Flier, horizon: f32, wanted: &mut Vec3) -> Option<Limit<Vec3>> {
        let ((outward, beside), above) =
            (self.clearance(flier.middle.xz()), flier.middle.y - self.base.y - self.height / 2.0);
        let (outward, over) = (outward.extend(0.0).xzy(), above.abs() - self.height / 2.0);
        let upward = Vec3::Y * 1_f32.copysign(above);
        let offset = outward * beside.greater(0.0) + upward * over.greater(0.0);
        let normal = offset.normalize_or(if beside > over { outward } else { upward });
        let gap = offset.length() + beside.greater(over).lesser(0.0) - flier.radius;
        let closing = normal.dot(self.velocity - *wanted).greater(normal.dot(self.velocity - flier.velocity));
        if gap > closing.greater(0.0) * horizon + flier.radius {
            return None;
        } else if closing > 0.0 && beside > over {
            // It goes over one that is low, and otherwise round to the side that it is nearer to.
            let rise = self.base.y + self.height - flier.middle.y;
            let right = right_of(outward) * 1_f32.copysign(right_of(outward).dot(*wanted) + 1e-3);
            *wanted +=
                closing * if rise < 2.0 * (self.half.length() + self.rounding) { Vec3::Y } else { right };
        }
        let allowed = if gap < 0.0 { gap * 8.0 } else { gap / horizon.lesser(0.4) };
        Some(Limit { normal, least: normal.dot(self.velocity) - allowed })
    }

    /// Turns the velocity that a walker wants past it, and returns what keeps that agent out of it.
    pub(crate) fn steer_round(
        &self,
        record: &Record,
        horizon: f32,
        wanted: &mut Vec2,
        choice: &mut Choice,
    ) -> Limit {
        let (radius, speed, at) = (record.build.radius, record.build.speed, record.at());
        let ((outward, gap), velocity) = (self.clearance(at), self.velocity.xz());
        choice.meets_fixture |=
            gap < 1.5 * radius && velocity == Vec2::ZERO && self.clearance(record.order.goal.xz()).1 < radius;
        let closing = *wanted - velocity;
        let ahead = if record.route.corners.is_empty() {
            f32::MAX
        } else {
            at.distance(record.route.aim) + velocity.length() * horizon
        };
        if let Some(course) = closing.try_normalize().filter(|course| {
            course.dot(outward) < 0.0
                && gap < ahead.lesser(closing.length() * horizon.greater(1.0) + 2.0 * radius)
        }) {
            // Its corners, grown by the agent, as far to each side of the course as they reach.
            let grown = self.half + self.rounding + 1.3 * radius;
            let corners = [Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::NEG_ONE, Vec2::new(-1.0, 1.0)]
                .map(|signs| self.base.xz() + self.axis.rotate(grown * signs) - at);
            let outermost = |side: f32| {
                let on_side = corners.into_iter().filter(|corner| side * outward.perp_dot(*corner) < 0.0);
                on_side
                    .max_by(|a, b| {
                        outward.dot(a.normalize_or_zero()).total_cmp(&outward.dot(b.normalize_or_zero()))
                    })
                    .unwrap_or(course)
            };
            let [left, right] = [1.0, -1.0].map(outermost);
            let is_in_way = course.perp_dot(left) > 0.3 * radius && course.perp_dot(right) < -0.3 * radius;
            if is_in_way {
                let by = if course.perp_dot(left) < -course.perp_dot(right) { left } else { right };
                let past = velocity + by.normalize_or_zero() * closing.length();
                *wanted = if velocity == Vec2::ZERO {
                    past
                } else {
                    (*wanted + (past - *wanted) * 2.0).clamp_length_max(speed)
                };
            }
        }
        if gap < radius {
            return Limit { normal: outward, least: outward.dot(velocity) + (radius - gap) * 8.0 };
        }
        Limit { normal: outward, least: outward.dot(velocity) - (gap - radius) / horizon.lesser(0.4) }
    }
}

impl NearMovers {
    pub(crate) fn iter<'a>(&self, movers: &'a Arena<Mover>) -> impl Iterator<Item = &'a Mover> + use<'a> {
        self.0.into_iter().rev().flatten().filter_map(|(_, key)| movers.get(key))
    }

    fn offer(&mut self, gap: f32, key: Key) {
        if let Some(place) = self.0.iter().position(|held| held.is_none_or(|(other, _)| gap < other)) {
            self.0[1] = self.0[0];
            self.0[place] = Some((gap, key));
        }
    }
}

impl Crowd {
    /// Adds a moving obstacle.
    pub fn add_mover(&mut self, mover: Mover) -> Result<MoverId> {
        let key = self.movers.add(self.mover_in_level(mover)?);
        let id = self.next_id(key.index as usize, "movers").inspect_err(|_| _ = self.movers.remove(key))?;
        Ok(MoverId(Key { index: id.0, ..key }))
    }

    /// A moving obstacle, where it has got to.
    pub fn mover(&self, id: MoverId) -> Result<Mover> {
        let mover = self.movers.get(self.key_of(id)).ok_or_else(stale_mover)?;
        Ok(Mover { base: self.origin.to_game(mover.base), ..*mover })
    }

    /// Gives a moving obstacle another shape, place or velocity.
    pub fn set_mover(&mut self, id: MoverId, mover: Mover) -> Result<()> {
        let mover = self.mover_in_level(mover)?;
        self.movers.get_mut(self.key_of(id)).map(|old| *old = mover).ok_or_else(stale_mover)
    }

    /// Takes a moving obstacle away. Its id is stale from then on.
    pub fn remove_mover(&mut self, id: MoverId) -> Result<()> {
        self.movers.remove(self.key_of(id)).map(drop).ok_or_else(stale_mover)
    }

    /// Another crowd's id gives a key that is out of range.
    fn key_of(&self, MoverId(key): MoverId) -> Key {
        Key { index: key.index ^ InCrowd::new(self.number, 0).0, ..key }
    }

    fn mover_in_level(&self, mover: Mover) -> Result<Mover> {
        mover.check().map(|()| Mover { base: self.origin.to_level(mover.base), ..mover })
    }

    pub(crate) fn find_near_movers(&mut self) {
        /// Seconds ahead, and metres besides, at which agents notice one.
        const WARNING: (f32, f32) = (2.0, 6.0);
        let (grid, near) = (&self.scratch.grid, &mut self.scratch.near_movers);
        near.clear();
        for (key, mover) in self.movers.iter() {
            near.resize(grid.cylinders.len(), NearMovers::default());
            let range = mover.velocity.length() * WARNING.0 + WARNING.1 + 4.0 * grid.widest;
            grid.visit(mover.base.xz(), mover.half.length() + mover.rounding + range, |run| {
                for (near, body) in near[run.clone()].iter_mut().zip(&grid.cylinders[run]) {
                    let (outward, gap) = mover.clearance(body.at);
                    if gap < range && body.bottom < mover.base.y + mover.height && mover.base.y < body.top {
                        near.offer(gap - outward.dot(mover.velocity.xz()).greater(0.0), key);
                    }
                }
            });
        }
    }

    pub(crate) fn move_movers(&mut self, seconds: f32) {
        self.movers.for_each_mut(|mover| mover.base += mover.velocity * seconds);
    }
}

fn stale_mover() -> crate::error::Error {
    stale("mover id", "use one that this crowd gave out, and that has not been removed")
}
