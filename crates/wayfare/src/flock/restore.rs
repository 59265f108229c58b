//! Checking a flock that has been read from a saved state, so that no step trips over it.

use super::Flock;
use super::medium::Medium;
use crate::crowd::{Footing, expect};
use crate::error::Result;
use crate::math::distinct;

impl Flock {
    /// Checks every value and index. It must have its router.
    pub(crate) fn check_restored(&self) -> Result<()> {
        self.blend.to.check()?;
        self.lead.leader.map_or(Ok(()), |leader| leader.check())?;
        let seat = |number: u32| self.seats.get(number as usize);
        let is_seated = (0..).zip(&self.boids).all(|(index, boid)| {
            seat(boid.seat).is_some_and(|seat| {
                seat.index == index && self.list.get(seat.place as usize) == Some(&boid.seat)
            })
        });
        let all = distinct(self.list.iter().chain(&self.free_seats).copied());
        let is_whole = all.len() == self.list.len() + self.free_seats.len()
            && all.into_iter().eq(0..self.seats.len() as u32);
        let count = self.boids.len();
        expect(
            is_seated && is_whole && count == self.list.len() && count <= Self::MAX_MEMBERS,
            "a flock's list",
        )?;
        expect(self.trail.owed < 1 << 40, "a flock's searches")?;
        self.boids.iter().try_for_each(|boid| match (boid.footing, self.medium()) {
            (Footing::On(polygon), Medium::Ground(ground, _)) => ground.mesh().address_of(polygon).map(drop),
            (footing, _) => expect(!matches!(footing, Footing::On(_) | Footing::Link), "a member's footing"),
        })
    }
}
