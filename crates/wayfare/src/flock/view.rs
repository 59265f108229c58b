//! What a member of a flock shows of itself.

use super::{Boid, Flock, FlockForces, Guide};
use crate::handle::FlockMemberId;
use crate::math::Vec3;

/// A look at one member of a [`Flock`].
#[derive(Clone, Copy)]
pub struct FlockMember<'a> {
    pub(super) flock: &'a Flock,
    pub(super) index: usize,
}

impl FlockMember<'_> {
    /// Its id.
    pub fn id(&self) -> FlockMemberId {
        self.flock.id_of(self.boid().seat)
    }

    /// Its place in the list, from 0 on.
    pub fn place(&self) -> usize {
        self.flock.seats[self.boid().seat as usize].place as usize
    }

    /// Where it is, by its profile's anchor.
    pub fn position(&self) -> [f32; 3] {
        self.point(self.boid().position)
    }

    /// How it has moved in the last step, in metres a second.
    pub fn velocity(&self) -> [f32; 3] {
        self.boid().velocity.into()
    }

    /// The level direction that it faces, with a length of 1.
    pub fn heading(&self) -> [f32; 3] {
        let heading = self.boid().attitude.heading;
        [heading.x, 0.0, heading.y]
    }

    /// See [`Agent::pitch`](crate::Agent::pitch).
    pub fn pitch(&self) -> f32 {
        self.boid().attitude.pitch()
    }

    /// See [`Agent::bank`](crate::Agent::bank).
    pub fn bank(&self) -> f32 {
        self.boid().attitude.bank()
    }

    /// See [`Agent::rotation`](crate::Agent::rotation).
    pub fn rotation(&self) -> [f32; 4] {
        self.boid().attitude.rotation()
    }

    /// Whether it could see its place behind the leader when it last looked. If not, it is finding its way there.
    pub fn sees_target(&self) -> bool {
        self.boid().guide == Guide::Target
    }

    /// What has pulled at it in the last step. Before its first, and after a restore, that is nothing.
    pub fn forces(&self) -> FlockForces {
        let forces =
            self.flock.scratch.forces.get(self.index).filter(|forces| **forces != FlockForces::default());
        let target = self.point(forces.map_or(self.boid().position, |forces| forces.target.into()));
        FlockForces { target, ..forces.copied().unwrap_or_default() }
    }

    fn boid(&self) -> &Boid {
        &self.flock.boids[self.index]
    }

    fn point(&self, point: Vec3) -> [f32; 3] {
        self.flock.origin.point_out(point + self.flock.lift())
    }
}

impl std::fmt::Debug for FlockMember<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("FlockMember")
            .field("place", &self.place())
            .field("position", &self.position())
            .finish()
    }
}
