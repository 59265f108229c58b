//! Adding many members at once, in the free space round the leader.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Flock;
use super::medium::{Medium, Place};
use crate::error::{Error, ErrorKind, Result};
use crate::handle::FlockMemberId;
use crate::math::{IVec3, Vec3, floor};

impl Flock {
    /// Adds members in the free space nearest to the leader, on its side of any wall. After an error none has been added.
    pub fn add_members(&mut self, count: usize) -> Result<Vec<FlockMemberId>> {
        self.require_room(count)?;
        let refusal = |message: String| Error::new(ErrorKind::NowhereToGo, message);
        let leader = self.lead.leader.filter(|_| self.leader_position().is_some());
        let leader = leader.ok_or_else(|| {
            let message = "members are added round the leader, and this flock does not know where that is; set it first, an agent with `World::lead_flock`";
            Error::new(ErrorKind::InvalidValue, message)
        })?;
        let start = self.medium().snap_leader(leader.position);
        let start = start.ok_or_else(|| {
            refusal("nowhere near the leader is there room for a member; move the leader".into())
        })?;
        let width = 2.0 * self.build().radius;
        let mut found = [width * self.rules().spacing, 1.02 * width]
            .into_iter()
            .map(|gap| (gap, self.free_places(start, gap, count)));
        let Some((gap, places)) = found.find(|(_, places)| places.len() == count) else {
            let room = self.free_places(start, 1.02 * width, count).len();
            return Err(refusal(format!(
                "there is room for {room} members round the leader, and not for {count}; add fewer"
            )));
        };
        let mut add = |place: Place| {
            let jitter = Vec3::from([(); 3].map(|()| self.random.fraction() - 0.5)) * (0.6 * (gap - width));
            let place = self.medium().go(place, place.0 + self.build().along(jitter)).unwrap_or(place);
            self.seat(place)
        };
        Ok(places.into_iter().map(&mut add).collect())
    }

    /// Up to `count` points of a grid that nobody is at, by a flood from the nearest on.
    fn free_places(&self, start: Place, gap: f32, count: usize) -> Vec<Place> {
        let (medium, build): (Medium, _) = (self.medium(), self.build());
        let cell_of = |point: Vec3| (build.along(point - start.0) / gap + 0.5).to_array().map(floor);
        let taken: FxHashSet<_> = self.boids.iter().map(|boid| cell_of(boid.position)).collect();
        let leader = self.lead.leader.unwrap_or_default();
        let steps = IVec3::AXES
            .into_iter()
            .filter(|step| step.y == 0 || build.walks.is_none())
            .flat_map(|step| [step, -step]);
        let (mut reached, mut open) =
            (FxHashMap::from_iter([([0; 3], start)]), BinaryHeap::from([Reverse((0_i64, [0; 3]))]));
        let (mut places, mut budget) = (Vec::new(), 4 * (count + taken.len()) + 1_000_000);
        while places.len() < count
            && budget > 0
            && let Some(Reverse((_, cell))) = open.pop()
        {
            let place = reached[&cell];
            let is_free =
                !taken.contains(&cell) && place.0.distance(leader.position) >= leader.radius + gap / 2.0;
            places.extend(is_free.then_some(place));
            budget -= 1;
            for next in steps.clone().map(|step| IVec3::from(cell) + step) {
                let to = start.0 + next.as_vec3() * gap;
                if !reached.contains_key(&next.to_array())
                    && let Some(end) = medium.go(place, to)
                {
                    reached.insert(next.to_array(), end);
                    open.push(Reverse((
                        next.to_array().map(|part| i64::from(part).pow(2)).iter().sum(),
                        next.to_array(),
                    )));
                }
            }
        }
        places
    }
}
