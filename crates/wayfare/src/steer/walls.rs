//! The walls round a body, kept from step to step.
//!
//! They only shape its velocity and its contacts. The move along the mesh has the last word.

use super::Limit;
use crate::math::{Compare, Vec2};

/// A wall with the ground on its left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) from: Vec2,
    pub(crate) along: Vec2,
    pub(crate) length: f32,
}

/// The walls that were nearest to a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Walls {
    pub(crate) anchor: Vec2,
    /// They serve within this many metres of it. 0 if they must be looked up again.
    pub(crate) leeway: f32,
    pub(crate) count: u8,
    pub(crate) list: [Stretch; Self::ROOM],
}

/// The walls that a body is beside now, each as its normal and minus the metres to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NearWalls {
    count: u8,
    list: [Limit; 3],
}

impl Walls {
    const ROOM: usize = 6;

    #[inline(always)]
    pub(crate) fn serve(&self, at: Vec2) -> bool {
        self.anchor.distance_squared(at) < self.leeway * self.leeway
    }

    pub(crate) fn reset(&mut self, anchor: Vec2, leeway: f32) {
        (self.anchor, self.leeway, self.count) = (anchor, leeway, 0);
    }

    /// Keeps the nearest if there are too many. They then serve for no more than `least_leeway`.
    pub(crate) fn add(&mut self, from: Vec2, to: Vec2, least_leeway: f32) {
        let length = from.distance(to);
        if length == 0.0 {
            return;
        }
        let (wall, anchor) = (Stretch { from, along: (to - from) / length, length }, self.anchor);
        if let Some(free) = self.list.get_mut(usize::from(self.count)) {
            (*free, self.count) = (wall, self.count + 1);
            return;
        }
        let gap = |wall: &Stretch| {
            (wall.from + wall.along * wall.along.dot(anchor - wall.from).within(0.0, wall.length))
                .distance_squared(anchor)
        };
        let farthest = self.list.iter_mut().max_by(|a, b| gap(a).total_cmp(&gap(b)));
        farthest
            .into_iter()
            .filter(|farthest| gap(&wall) < gap(farthest))
            .for_each(|farthest| *farthest = wall);
        self.leeway = least_leeway;
    }

    /// Those within `reach` of a point that it is squarely in front of. A corner that juts out is left
    /// to the mesh, since any plane through it would stand in the way of going round it.
    #[inline(always)]
    pub(crate) fn near(&self, at: Vec2, reach: f32) -> NearWalls {
        /// Metres by which rounding may put a point behind a wall, or past its end in a corner.
        const ROUNDING: f32 = 0.002;
        let mut near = NearWalls::default();
        for wall in &self.list[..self.count.into()] {
            let (along, gap) = (wall.along.dot(at - wall.from), wall.along.perp_dot(at - wall.from));
            if (ROUNDING..wall.length - ROUNDING).contains(&along) && (-ROUNDING..reach).contains(&gap) {
                let limit = Limit { normal: wall.along.perp(), least: -gap.greater(0.0) };
                let farthest = near.list.iter_mut().min_by(|a, b| a.least.total_cmp(&b.least));
                match farthest.filter(|_| near.count == 3) {
                    Some(farthest) => {
                        *farthest = if limit.least > farthest.least { limit } else { *farthest }
                    }
                    None => (near.list[usize::from(near.count)], near.count) = (limit, near.count + 1),
                }
            }
        }
        near
    }
}

impl NearWalls {
    /// The nearest move that stays in front of them.
    #[inline(always)]
    pub(crate) fn hold(&self, shift: Vec2) -> Vec2 {
        self.list[..self.count.into()].iter().fold(shift, |shift, wall| wall.apply(shift))
    }

    /// The nearest velocity that does so for some seconds. It may creep into one, or a body would never get there.
    #[inline(always)]
    pub(crate) fn slow(&self, velocity: Vec2, seconds: f32) -> Vec2 {
        const CREEP: f32 = 0.02;
        let for_velocity = |wall: &Limit| Limit { least: (wall.least - CREEP) / seconds, ..*wall };
        self.list[..self.count.into()]
            .iter()
            .fold(velocity, |velocity, wall| for_velocity(wall).apply(velocity))
    }

    /// The metres that one can go in a direction, up to `most`.
    pub(crate) fn room(&self, way: Vec2, most: f32) -> f32 {
        let facing = self.list[..self.count.into()].iter().filter(|wall| wall.normal.dot(way) < -0.5);
        facing.fold(most, |room, wall| room.lesser(wall.least / wall.normal.dot(way)))
    }
}
