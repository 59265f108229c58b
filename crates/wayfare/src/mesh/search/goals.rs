//! A search's goals, and lower bounds on the way that is left to the nearest of them.

use super::cones::{Aim, Cone, well_inside};
use super::landmarks::{Bearings, Landmarks};
use crate::handle::Address;
use crate::math::{Compare, Vec2};
use crate::mesh::{NavMesh, Side, Spot};

/// With more goals than this, bounds take longer than they save, and the search spreads evenly.
const MOST_GUIDES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// Its place in the caller's list.
    pub(super) number: u32,
    pub(super) spot: Spot,
    inside: Vec2,
    bearings: Option<Bearings>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    /// In the order of their polygons.
    list: Vec<Goal>,
    /// The way that is left counts this share extra, and a path may be as much too long.
    pub(super) greed: f32,
    /// Ways of more metres are dropped.
    pub(super) limit: f32,
}

impl Goals {
    pub(super) fn set(&mut self, mesh: &NavMesh, spots: impl Iterator<Item = (u32, Spot)>) {
        self.list.clear();
        let goal = |(number, spot)| Goal {
            number,
            spot,
            inside: well_inside(mesh, spot),
            bearings: mesh.landmarks.bearings(mesh, spot),
        };
        self.list.extend(spots.map(goal));
        self.list.sort_unstable_by_key(|goal| (goal.spot.polygon, goal.number));
    }

    pub(super) fn all(&self) -> &[Goal] {
        &self.list
    }

    /// Those in a polygon, each with its place in [`all`](Self::all).
    #[inline(always)]
    pub(super) fn within(&self, polygon: Address) -> impl Iterator<Item = (u32, &Goal)> {
        let first = if self.list.len() == 1 {
            0
        } else {
            self.list.partition_point(|goal| goal.spot.polygon < polygon)
        };
        (first as u32..).zip(&self.list[first..]).take_while(move |(_, goal)| goal.spot.polygon == polygon)
    }

    /// At least how many metres are left from a point, which lies so far from each of two vertices of a polygon.
    #[inline(always)]
    pub(super) fn metres_left(
        &self,
        landmarks: &Landmarks,
        polygon: Address,
        at: Vec2,
        vertices: [(&Side, f32); 2],
    ) -> f32 {
        let left = |goal: &Goal| {
            let by_landmarks = |bearings| {
                let rows = landmarks.rows_of(polygon);
                let bound = |(vertex, apart): (&Side, f32)| Bearings::bound(bearings, rows, vertex) - apart;
                bound(vertices[0]).greater(bound(vertices[1]))
            };
            at.distance(goal.inside).greater(goal.bearings.as_ref().map_or(0.0, by_landmarks))
        };
        if self.list.len() > MOST_GUIDES {
            0.0
        } else {
            self.list.iter().map(left).fold(f32::INFINITY, f32::lesser)
        }
    }

    pub(super) fn aim<'a>(&'a self, mesh: &'a NavMesh) -> Toward<'a> {
        Toward { goals: self, landmarks: &mesh.landmarks }
    }
}

/// Casts cones toward the nearest goal.
pub(super) struct Toward<'a> {
    goals: &'a Goals,
    landmarks: &'a Landmarks,
}

impl Toward<'_> {
    /// At least how many metres it is from a cone's root through it to a goal, and about how many
    /// of them lie beyond the side.
    #[inline(always)]
    fn through(&self, cone: &Cone, (first, last): (f32, f32), goal: &Goal) -> (f32, f32) {
        let (from, along) = (cone.side.at - cone.eye, cone.end.at - cone.side.at);
        let (straight, left) = cone.through((first, last), goal.inside);
        let Some(bearings) = &goal.bearings else { return (straight, left) };

        // Each end's bound falls by a metre for each metre along the side. The way to the side grows
        // no faster, so the sum is least where the two bounds are equal.
        let length = along.length();
        let rows = self.landmarks.rows_of(cone.polygon);
        let (at_start, at_end) = (bearings.bound(rows, cone.side), bearings.bound(rows, cone.end));
        let share = (0.5 + 0.5 * (at_start - at_end) / length).within(first, last);
        let far = (at_start - share * length).greater(at_end - (1.0 - share) * length);
        (straight.greater((from + along * share).length() + far), left.greater(far))
    }

    #[inline(always)]
    fn priority(&self, total: f32, left: f32) -> Option<f32> {
        (total <= self.goals.limit).then_some(total + self.goals.greed * left)
    }
}

impl Aim for Toward<'_> {
    #[inline(always)]
    fn rate_cone(&mut self, mesh: &NavMesh, distance: f32, cone: &Cone) -> Option<f32> {
        if mesh.record(cone.side.beyond).portal_count == 1
            && self.goals.within(cone.side.beyond).next().is_none()
        {
            return None;
        }
        let shares = cone.shares();
        let (rest, left) = match &self.goals.list[..] {
            [goal] => self.through(cone, shares, goal),
            goals if goals.len() > MOST_GUIDES => (distance_to(cone), 0.0),
            goals => goals
                .iter()
                .map(|goal| self.through(cone, shares, goal))
                .fold((f32::INFINITY, f32::INFINITY), |a, b| (a.0.lesser(b.0), a.1.lesser(b.1))),
        };
        self.priority(distance + rest, left)
    }

    #[inline]
    fn rate_turn(&mut self, distance: f32, polygon: Address, vertex: &Side) -> Option<f32> {
        let left = self.goals.metres_left(self.landmarks, polygon, vertex.at, [(vertex, 0.0); 2]);
        self.priority(distance + left, left)
    }

    #[inline(always)]
    fn goals_in(&self, polygon: Address) -> impl Iterator<Item = (u32, Vec2)> {
        self.goals.within(polygon).map(|(place, goal)| (place, goal.inside))
    }
}

/// Metres from a cone's root to the nearest point where it meets its side.
pub(super) fn distance_to(cone: &Cone) -> f32 {
    let ((first, last), from, along) = (cone.shares(), cone.side.at - cone.eye, cone.end.at - cone.side.at);
    (from + along * (-from.dot(along) / along.length_squared()).within(first, last)).length()
}
