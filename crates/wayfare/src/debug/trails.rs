//! Where agents and members have been.
//!
//! Trails are thinned while they grow, so their memory does not depend on how long a run is.

use rustc_hash::FxHashMap;

use super::colors::{self, GREY};
use super::pen::LIFT;
use super::{Color, Drawing, agents, flocks};
use crate::geometry::{Bounds, Origin};
use crate::handle::{AgentId, FlockId, FlockMemberId};
use crate::math::{Compare, Vec3, Vec3Swizzles};
use crate::world::World;

/// The points that all trails share, and the least and the most that one of them gets.
const ALL_POINTS: usize = 1_000_000;
const LEAST_POINTS: usize = 16;
const MOST_POINTS: usize = 512;

/// The metres by which a trail may be off until it first runs out of points.
const FIRST_TOLERANCE: f32 = 0.01;

/// Round the compass from +X towards +Z. Opposite ones differ for the colour-blind too.
const COMPASS: [Color; 4] =
    [[230, 95, 10, 255], [200, 30, 150, 255], [20, 100, 225, 255], [40, 150, 50, 255]];

/// The ways that a world's agents and members have gone, for [`Drawing::add_trails`].
#[derive(Clone, Debug, Default)]
pub struct Trails {
    all: Vec<Trail>,
    places: FxHashMap<Whose, usize>,
    /// The world's, when it was last recorded.
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Whose {
    Agent(AgentId),
    Member(FlockId, FlockMemberId),
}

/// In the level's frame.
#[derive(Clone, Debug)]
struct Trail {
    /// Never empty.
    points: Vec<Vec3>,
    tolerance: f32,
    end: Vec3,
    color: Color,
}

impl Trails {
    /// No trails yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leads each trail on to where its owner is now. Call it after every step, or every few.
    pub fn record(&mut self, world: &World) {
        self.origin = world.origin;
        for agent in world.agents() {
            self.lead(Whose::Agent(agent.id()), agent.position(), agents::color_of(agent));
        }
        for (id, flock) in world.flocks().filter_map(|id| Some((id, world.flock(id).ok()?))) {
            for member in flock.members() {
                self.lead(Whose::Member(id, member.id()), member.position(), flocks::color_of(flock));
            }
        }
    }

    /// The box round all of them, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let bounds = Bounds::around(self.all.iter().flat_map(Trail::course));
        (!self.all.is_empty()).then(|| self.origin.bounds_to_game(bounds))
    }

    fn lead(&mut self, whose: Whose, position: [f32; 3], color: Color) {
        let (point, count) = (self.origin.to_level(position.into()), self.all.len());
        let place = *self.places.entry(whose).or_insert(count);
        match self.all.get_mut(place) {
            Some(trail) => trail.add(point, (ALL_POINTS / count).clamp(LEAST_POINTS, MOST_POINTS)),
            None => {
                self.all.push(Trail { points: vec![point], tolerance: FIRST_TOLERANCE, end: point, color })
            }
        }
    }
}

impl Drawing {
    /// Adds trails in the colours of their profiles. If all are of one, the colours tell which way each has gone.
    pub fn add_trails(&mut self, trails: &Trails) {
        // The more there are, the finer they are drawn.
        let width = match trails.all.len() {
            0..=200 => 1.6,
            201..=5000 => 1.0,
            _ => 0.6,
        };
        let are_alike = trails.all.iter().all(|trail| trail.color == trails.all[0].color);
        // Later lines cover earlier ones, so in their own order one stream would hide the other.
        let mut shuffled: Vec<_> = trails.all.iter().zip(0_u32..).collect();
        shuffled.sort_by_key(|(_, number)| number.reverse_bits());
        for (trail, _) in shuffled {
            let color = if are_alike { trail.compass_color() } else { trail.color };
            let points = thinned(&trail.course().collect::<Vec<_>>(), trail.tolerance);
            self.pen(trails.origin, color)
                .wide(width)
                .on_top()
                .through(points.into_iter().map(|point| point + 2.0 * LIFT));
        }
    }
}

impl Trail {
    fn add(&mut self, point: Vec3, room: usize) {
        self.end = point;
        if self.points[self.points.len() - 1].distance(point) > self.tolerance {
            self.points.push(point);
        }
        if self.points.len() >= room {
            self.points = thinned(&self.points, self.tolerance);
            while self.points.len() > room * 3 / 4 {
                self.tolerance *= 2.0;
                self.points = thinned(&self.points, self.tolerance);
            }
        }
    }

    fn course(&self) -> impl Iterator<Item = Vec3> {
        self.points.iter().copied().chain([self.end])
    }

    fn compass_color(&self) -> Color {
        let Some(way) = (self.end - self.points[0]).xz().try_normalize() else { return GREY };
        let quarters = libm::atan2f(way.y, way.x) / std::f32::consts::FRAC_PI_2 + 4.0;
        let [from, to] = [0, 1].map(|step| COMPASS[(quarters as usize + step) % COMPASS.len()]);
        colors::mixed(from, to, quarters.fract())
    }
}

/// Both ends, and the points without which the line would be off by more than `tolerance` (Douglas and Peucker).
fn thinned(points: &[Vec3], tolerance: f32) -> Vec<Vec3> {
    let (mut kept, mut first, mut pending) = (vec![points[0]], 0, vec![points.len() - 1]);
    while let Some(&last) = pending.last() {
        let gaps = (first + 1..last).map(|index| (gap(points[index], points[first], points[last]), index));
        match gaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gap, _)| gap > tolerance) {
            Some((_, farthest)) => pending.push(farthest),
            None => {
                kept.push(points[last]);
                first = last;
                pending.pop();
            }
        }
    }
    kept
}

/// The distance from a point to the stretch between two others.
fn gap(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let (along, offset) = (to - from, point - from);
    let share = (offset.dot(along) / along.length_squared().greater(f32::MIN_POSITIVE)).within(0.0, 1.0);
    offset.distance(along * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trail_keeps_its_corner_in_little_room() {
        let mut trail =
            Trail { points: vec![Vec3::ZERO], tolerance: FIRST_TOLERANCE, end: Vec3::ZERO, color: GREY };
        for step in 0..=2000 {
            let (metres, sway) = (step as f32 / 10.0, (step % 2) as f32 / 20.0);
            trail.add(Vec3::new(metres.lesser(100.0), sway, (metres - 100.0).greater(0.0)), LEAST_POINTS);
            assert!(trail.points.len() < LEAST_POINTS);
        }
        assert!(trail.course().any(|point| point.distance(Vec3::X * 100.0) < 0.3));
        assert_eq!((trail.points[0], trail.end), (Vec3::ZERO, Vec3::new(100.0, 0.0, 100.0)));
    }
}
