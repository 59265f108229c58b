//! Adding many members at once, in the free space round the leader.

use rustc_hash::FxHashSet;

use super::Flock;
use super::medium::Place;
use crate::error::{Error, ErrorKind, Result};
use crate::handle::FlockMemberId;
use crate::math::Vec3;
use crate::steer::{Seating, seat_loosely_or_tightly};

impl Flock {
    /// Adds members in the free space nearest to the leader, on its side of any wall. After an error none has been added.
    pub fn add_members(&mut self, count: usize) -> Result<Vec<FlockMemberId>> {
        let leader = self.lead.leader.filter(|_| self.leader_position().is_some()).ok_or_else(|| {
            let message = "members are added round the leader, and this flock does not know where that is; set it first, an agent with `World::lead_flock`, or use `add_members_near`";
            Error::new(ErrorKind::InvalidValue, message)
        })?;
        self.add_members_round(leader.position, "the leader", count)
    }

    /// The same round any point.
    pub fn add_members_near(
        &mut self,
        near: impl Into<[f32; 3]>,
        count: usize,
    ) -> Result<Vec<FlockMemberId>> {
        self.add_members_round(self.origin.point_in("the place", near)? - self.lift(), "that point", count)
    }

    fn add_members_round(&mut self, middle: Vec3, role: &str, count: usize) -> Result<Vec<FlockMemberId>> {
        self.require_room(count)?;
        let refusal = |message: String| Error::new(ErrorKind::NowhereToGo, message);
        let start = self.medium().snap_leader(middle);
        let start = start
            .ok_or_else(|| refusal(format!("nowhere near {role} is there room for a member; move {role}")))?;
        let width = 2.0 * self.build().radius;
        let gaps = [width * self.rules().spacing, 1.02 * width];
        let (gap, places) = seat_loosely_or_tightly(gaps, count, |gap| self.free_places(start, gap, count))
            .map_err(|room| {
            refusal(format!("there is room for {room} members round {role}, and not for {count}; add fewer"))
        })?;
        let mut add = |place: Place| {
            let jitter = Vec3::from([(); 3].map(|()| self.random.fraction() - 0.5)) * (0.6 * (gap - width));
            let place = self.medium().go(place, place.0 + self.build().along(jitter)).unwrap_or(place);
            self.seat(place)
        };
        Ok(places.into_iter().map(&mut add).collect())
    }

    /// Up to `count` points of a grid that nobody is at, by a flood from the nearest on.
    fn free_places(&self, start: Place, gap: f32, count: usize) -> Vec<Place> {
        let seating = Seating { middle: start.0, gap, is_level: self.build().walks.is_some() };
        let taken: FxHashSet<_> = self.boids.iter().map(|boid| seating.cell_of(boid.position)).collect();
        let (medium, leader) = (self.medium(), self.lead.leader);
        let is_free = |cell, at: Vec3| {
            !taken.contains(&cell)
                && leader.is_none_or(|leader| at.distance(leader.position) >= leader.radius + gap / 2.0)
        };
        seating.fill(start, count, taken.len(), |from, to| medium.go(from, to), is_free)
    }
}
