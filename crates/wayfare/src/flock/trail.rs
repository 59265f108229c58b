//! How a member that cannot see its target finds its way.
//!
//! It heads for the newest point of the leader's trail that it can see. If there is none, it takes over a neighbour's
//! way, or is given a path, which then serves its neighbours too.

use std::collections::VecDeque;

use super::Flock;
use super::medium::{Medium, Place, spot};
use crate::crowd::Footing;
use crate::math::Vec3;
use crate::route::Means;

/// The points that are kept of the trail, and of paths.
const MOST_POINTS: usize = 2048;

/// The nodes that searches may take in a step, and what one costs before its first.
const BUDGET: u64 = 5000;
const LEAST_NODES: u64 = 100;

/// Seconds after which one who has found no way tries again.
const RETRY_AFTER: f32 = 3.0;

/// What a member heads for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Guide {
    Target,
    /// Whoever is there can see every target.
    Anchor,
    /// The point with this number.
    Trail(u32),
    Path(u32),
    /// With the seconds until it may ask for a path.
    Lost(f32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trail {
    pub(crate) crumbs: Chain,
    pub(crate) paths: Chain,
    /// The nodes by which searches have gone over their budget.
    pub(crate) owed: u64,
}

/// Numbered points, of which the oldest are forgotten. Each tells whether the next one leads on from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chain {
    pub(crate) first: u32,
    pub(crate) points: VecDeque<(Vec3, bool)>,
}

/// How a member looks for its way.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// The metres within which it is at a point, and at the end of a path, where all must have room.
    pub(super) near: f32,
    pub(super) around: f32,
    /// Whether it looks over the whole trail even if it has a way.
    pub(super) thorough: bool,
}

impl Default for Guide {
    /// It looks round before it asks.
    fn default() -> Self {
        Self::Lost(0.3)
    }
}

impl Chain {
    #[inline(always)]
    fn get(&self, number: u32) -> Option<(Vec3, bool)> {
        self.points.get(number.wrapping_sub(self.first) as usize).copied()
    }

    /// The number that the next point gets.
    fn end(&self) -> u32 {
        self.first.wrapping_add(self.points.len() as u32)
    }

    fn push(&mut self, point: Vec3, goes_on: bool) {
        self.points.reserve(MOST_POINTS.saturating_sub(self.points.len()));
        if self.points.len() >= MOST_POINTS {
            (_, self.first) = (self.points.pop_front(), self.first.wrapping_add(1));
        }
        self.points.push_back((point, goes_on));
    }

    /// The farthest point from one on that a few tries show to be in sight.
    fn advance(&self, mut number: u32, sees: impl Fn(Vec3) -> bool) -> u32 {
        for stride in [1, 1, 2, 4] {
            let leads_on = (0..stride)
                .all(|step| self.get(number.wrapping_add(step)).is_some_and(|(_, goes_on)| goes_on));
            if !(leads_on && self.get(number.wrapping_add(stride)).is_some_and(|(point, _)| sees(point))) {
                break;
            }
            number = number.wrapping_add(stride);
        }
        number
    }
}

impl Trail {
    /// Leaves a point behind a leader that has moved on, so that each can be seen from the one before.
    pub(super) fn follow(&mut self, medium: Medium, before: Option<Vec3>, now: Place, stride: f32) {
        let last = self.crumbs.points.back().map(|&(point, _)| point);
        let is_due = last.is_none_or(|last| last.distance(now.0) > stride || !medium.sees(now, last));
        if let Some(before) = before.filter(|&before| is_due && Some(before) != last) {
            self.crumbs.push(before, true);
        }
    }

    #[inline(always)]
    pub(super) fn point_of(&self, guide: Guide) -> Option<Vec3> {
        match guide {
            Guide::Trail(number) => self.crumbs.get(number),
            Guide::Path(number) => self.paths.get(number),
            _ => None,
        }
        .map(|(point, _)| point)
    }

    /// Forgets the trail up to one of its points, if that no longer leads to the next.
    fn check(&mut self, medium: Medium, number: u32) {
        let Some(((from, _), (to, _))) = self.crumbs.get(number).zip(self.crumbs.get(number.wrapping_add(1)))
        else {
            return;
        };
        if !medium.snap(from).is_some_and(|from| medium.sees(from, to)) {
            self.crumbs.points.drain(..=number.wrapping_sub(self.crumbs.first) as usize);
            self.crumbs.first = number.wrapping_add(1);
        }
    }

    /// What one at a place should head for, who sees neither its target nor the anchor.
    pub(super) fn guide(
        &self,
        medium: Medium,
        at: Place,
        old: Guide,
        Look { near, around, thorough }: Look,
        others: impl Iterator<Item = Guide>,
    ) -> Guide {
        let sees = |point: Vec3| medium.sees(at, point);
        // A path's corners graze solids.
        let leads = |guide: &Guide| {
            self.point_of(*guide).is_some_and(|point| sees(point) || sees(at.0 + (point - at.0) * 0.98))
        };
        let own = Some(old).filter(leads);
        let newer = if let Some(Guide::Trail(number)) = own {
            self.crumbs.end().wrapping_sub(number)
        } else {
            u32::MAX
        };
        let ages = std::iter::successors(Some(1_u32), |age| Some(age + age.div_ceil(2)))
            .take_while(|&age| age < newer && age as usize <= self.crumbs.points.len());
        let may_scan = own.is_none() || (thorough && newer != u32::MAX);
        // One who is lost has tried the trail, and may have found it cut.
        let is_lost = matches!(old, Guide::Lost(_));
        let mut on_trail = ages
            .take_while(|_| may_scan && (thorough || !is_lost))
            .map(|age| Guide::Trail(self.crumbs.end().wrapping_sub(age)));
        let of_others = || others.filter(|guide| self.point_of(*guide).is_some()).take(3).find(leads);
        let is_at = |guide: Guide| self.point_of(guide).is_some_and(|point| point.distance(at.0) < near);
        let lost = if is_lost { old } else { Guide::Lost(0.0) };
        let by_trail = on_trail.find(|&guide| self.point_of(guide).is_some_and(sees));
        match by_trail.or(own).or_else(of_others) {
            Some(Guide::Trail(number)) => Some(Guide::Trail(self.crumbs.advance(number, sees)))
                .filter(|&guide| !is_at(guide))
                .unwrap_or(lost),
            Some(Guide::Path(number)) => match self.paths.advance(number, sees) {
                number
                    if self
                        .paths
                        .get(number)
                        .is_some_and(|(end, goes_on)| !goes_on && end.distance(at.0) < around) =>
                {
                    lost
                }
                number if !is_at(Guide::Path(number)) => Guide::Path(number),
                number => Guide::Path(number.wrapping_add(1)),
            },
            _ => lost,
        }
    }
}

impl Flock {
    /// Makes sure that the trail leads on where a few are following it, and finds paths to the anchor for some who are lost.
    pub(super) fn rescue(&mut self, anchor: Vec3) {
        /// The members whose turn it is in one step.
        const WATCHED: usize = 32;
        let watched = self
            .boids
            .chunks(WATCHED)
            .nth(self.count as usize % self.boids.len().div_ceil(WATCHED).max(1))
            .unwrap_or_default();
        let mut numbers = watched
            .iter()
            .filter_map(|boid| if let Guide::Trail(number) = boid.guide { Some(number) } else { None });
        numbers
            .next()
            .into_iter()
            .chain(numbers.next_back())
            .for_each(|number| self.trail.check(Medium::of(&self.router), number));

        let room = 2.0 * self.build().radius * self.rules().spacing;
        let (around, profile, journey) = (self.radius(), self.router.profile(), &mut self.scratch.journey);
        let is_due = |boid: &&mut super::Boid| {
            boid.guide == Guide::Lost(0.0) && matches!(boid.footing, Footing::On(_) | Footing::Air)
        };
        for boid in self.boids.iter_mut().filter(is_due) {
            if self.trail.owed >= BUDGET {
                break;
            }
            let (request, mut left) = (&mut journey.request, usize::MAX);
            (request.from, request.partial, request.max_cost) = (boid.position, true, f32::INFINITY);
            (request.speed, request.fly_speed, request.fly_weight) = (1.0, 1.0, 1.0);
            request.filter.copy_from(&profile.filter);
            request.goals.clear();
            request.goals.push(anchor);
            let means = if profile.moves.flies() { Means::Wings } else { Means::Feet };
            journey.begin(&self.router, spot((boid.position, boid.footing)), means);
            journey.advance(&self.router, &mut left);
            self.trail.owed += LEAST_NODES + (usize::MAX - left) as u64;

            let points = journey.best.points().get(1..).unwrap_or_default();
            let points = &points[..points.len().min(MOST_POINTS / 8)];
            let leads_on = journey.best.is_complete() && !points.is_empty()
                || points.last().is_some_and(|&end| boid.position.distance(end.into()) > around);
            boid.guide =
                if leads_on { Guide::Path(self.trail.paths.end()) } else { Guide::Lost(RETRY_AFTER) };
            let (medium, mut before) = (Medium::of(&self.router), boid.position);
            for (index, &point) in points.iter().enumerate().filter(|_| leads_on) {
                let after = points.get(index + 1).map(|&after| Vec3::from(after));
                before = after.map_or(point.into(), |after| medium.ease([before, point.into(), after], room));
                self.trail.paths.push(before, after.is_some());
            }
        }
        self.trail.owed = self.trail.owed.saturating_sub(BUDGET);
    }
}
