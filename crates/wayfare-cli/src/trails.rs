//! Where agents have been, and how that is drawn.
//!
//! Trails are thinned while they grow, so their memory does not depend on how long a run is.

use std::f32::consts::TAU;

use wayfare::{Bounds, Color, Drawing, Line};
use wayfare_formats::Simulation;
use wayfare_formats::tools::bodies;

type Point = [f32; 3];

/// The points that all trails share, and the least and the most that one of them gets.
const ALL_POINTS: usize = 1_000_000;
const LEAST_POINTS: usize = 16;
const MOST_POINTS: usize = 512;
/// The metres by which a trail may be off until it first runs out of points.
const FIRST_TOLERANCE: f32 = 0.01;
/// Metres above the ground. Rings lie over all trails.
const TRAIL_LIFT: f32 = 0.1;
const RING_LIFT: f32 = 0.3;
/// The metres of the level that are framed round the trails, besides a share of their size.
const MARGIN: f32 = 2.0;
const MARGIN_SHARE: f32 = 0.05;
/// Trails that span this share of their level are framed with all of it.
const LEAST_SHARE: f32 = 0.7;
/// What is so many metres above every trail keeps this share of its brightness.
const WALL_HEIGHT: f32 = 0.5;
const WALL_SHADE: f32 = 0.65;
/// Round the compass from +X towards +Z. Opposite ones differ for the colour-blind too, and all are dark
/// enough for a pale floor.
const COMPASS: [[f32; 3]; 4] =
    [[230.0, 95.0, 10.0], [200.0, 30.0, 150.0], [20.0, 100.0, 225.0], [40.0, 150.0, 50.0]];
const NO_DIRECTION: Color = [90, 90, 96, 255];
const NOT_PLACED: Color = [215, 20, 20, 255];

#[derive(Default)]
pub(crate) struct Trails(Vec<Trail>);

struct Trail {
    /// Never empty.
    points: Vec<Point>,
    tolerance: f32,
    end: Point,
    goal: Option<Point>,
    radius: f32,
    is_placed: bool,
}

impl Trails {
    /// Trails that start where the agents are now.
    pub(crate) fn new(simulation: &Simulation) -> Self {
        let trails = bodies(simulation).map(|body| Trail {
            points: vec![body.position],
            tolerance: FIRST_TOLERANCE,
            end: body.position,
            goal: body.goal,
            radius: body.radius,
            is_placed: body.is_placed,
        });
        Self(trails.collect())
    }

    /// Leads each on to where its agent is now.
    pub(crate) fn extend(&mut self, simulation: &Simulation) {
        let room = (ALL_POINTS / self.0.len().max(1)).clamp(LEAST_POINTS, MOST_POINTS);
        self.0.iter_mut().zip(bodies(simulation)).for_each(|(trail, state)| trail.add(state.position, room));
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The box to frame, if the trails take up too little of a drawing's level for all of that to be shown.
    pub(crate) fn focus(&self, drawing: &Drawing) -> Option<Bounds> {
        let Bounds { min, max } = self.bounds()?;
        let margin = MARGIN + MARGIN_SHARE * length(between(min, max));
        let focus = Bounds::new(min.map(|low| low - margin), max.map(|high| high + margin));
        let level = around(drawing.solids.iter().flat_map(|solid| solid.corners));
        let size = |bounds: Bounds| length(between(bounds.min, bounds.max));
        level.is_none_or(|level| size(focus) < LEAST_SHARE * size(level)).then_some(focus)
    }

    /// Darkens the faces that lie above all trails. From above, a wall's top would look just like the floor.
    pub(crate) fn shade_walls(&self, drawing: &mut Drawing) {
        let Some(top) = self.bounds().map(|bounds| bounds.max[1] + WALL_HEIGHT) else { return };
        for solid in
            drawing.solids.iter_mut().filter(|solid| solid.corners.iter().all(|corner| corner[1] > top))
        {
            solid.color[..3].iter_mut().for_each(|part| *part = (f32::from(*part) * WALL_SHADE) as u8);
        }
    }

    /// Of those who were placed.
    fn bounds(&self) -> Option<Bounds> {
        around(self.0.iter().filter(|trail| trail.is_placed).flat_map(Trail::course))
    }

    pub(crate) fn draw(&self, drawing: &mut Drawing) {
        // The more there are, the finer they are drawn, and the smaller a ring is in the picture.
        let (width, sides) = match self.0.len() {
            0..=200 => (1.6, 24),
            201..=5000 => (1.0, 12),
            _ => (0.6, 6),
        };
        // Later lines cover earlier ones, so in the scene's order one stream would hide the other.
        let mut shuffled: Vec<_> = self.0.iter().zip(0_u32..).collect();
        shuffled.sort_by_key(|(_, number)| number.reverse_bits());
        for (trail, _) in shuffled {
            trail.draw_course(width, &mut drawing.highlights);
            trail.draw_ring(1.5 * width, sides, &mut drawing.highlights);
        }
    }
}

impl Trail {
    fn add(&mut self, point: Point, room: usize) {
        self.end = point;
        if length(between(self.points[self.points.len() - 1], point)) > self.tolerance {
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

    fn course(&self) -> impl Iterator<Item = Point> {
        self.points.iter().copied().chain([self.end])
    }

    /// By the direction to its goal, or without one by that in which it has gone.
    fn color(&self) -> Color {
        let ways = self.goal.into_iter().chain([self.end]).map(|to| between(self.points[0], to));
        let Some([x, _, z]) = ways.into_iter().find(|[x, _, z]| x.hypot(*z) > self.radius) else {
            return NO_DIRECTION;
        };
        let turn = (z.atan2(x) / TAU).rem_euclid(1.0) * COMPASS.len() as f32;
        let [from, to] = [0, 1].map(|step| COMPASS[(turn as usize + step) % COMPASS.len()]);
        let [red, green, blue] =
            [0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * turn.fract()) as u8);
        [red, green, blue, u8::MAX]
    }

    fn draw_course(&self, width: f32, lines: &mut Vec<Line>) {
        let (color, points) = (self.color(), thinned(&self.course().collect::<Vec<_>>(), self.tolerance));
        let lifted = |[x, y, z]: Point| [x, y + TRAIL_LIFT, z];
        lines.extend(
            points.windows(2).map(|pair| Line::new([lifted(pair[0]), lifted(pair[1])], color, width)),
        );
    }

    /// It is darker than its trail, to stand out among those of its stream.
    fn draw_ring(&self, width: f32, sides: u8, lines: &mut Vec<Line>) {
        let ([red, green, blue, opacity], [x, y, z]) = (self.color(), self.end);
        let color = if self.is_placed { [red / 2, green / 2, blue / 2, opacity] } else { NOT_PLACED };
        let corner = |index: u8| {
            let (sine, cosine) = (TAU * f32::from(index) / f32::from(sides)).sin_cos();
            [x + self.radius * cosine, y + RING_LIFT, z + self.radius * sine]
        };
        lines.extend((0..sides).map(|side| Line::new([corner(side), corner(side + 1)], color, width)));
    }
}

/// Both ends, and the points without which the line would be off by more than `tolerance` (Douglas and Peucker).
fn thinned(points: &[Point], tolerance: f32) -> Vec<Point> {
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
fn gap(point: Point, from: Point, to: Point) -> f32 {
    let (along, offset) = (between(from, to), between(from, point));
    let share = (dot(offset, along) / dot(along, along).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    length(between(along.map(|part| part * share), offset))
}

fn around(points: impl Iterator<Item = Point>) -> Option<Bounds> {
    points.map(|point| Bounds::new(point, point)).reduce(|all, one| {
        let min = [0, 1, 2].map(|axis| all.min[axis].min(one.min[axis]));
        Bounds::new(min, [0, 1, 2].map(|axis| all.max[axis].max(one.max[axis])))
    })
}

fn between(from: Point, to: Point) -> Point {
    [0, 1, 2].map(|axis| to[axis] - from[axis])
}

fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn length(vector: Point) -> f32 {
    dot(vector, vector).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trail_keeps_its_corner_in_little_room() {
        let start = [0.0; 3];
        let mut trail = Trail {
            points: vec![start],
            tolerance: FIRST_TOLERANCE,
            end: start,
            goal: None,
            radius: 0.3,
            is_placed: true,
        };
        for step in 0..=2000 {
            let (metres, sway) = (step as f32 / 10.0, (step % 2) as f32 / 20.0);
            trail.add([metres.min(100.0), sway, (metres - 100.0).max(0.0)], LEAST_POINTS);
            assert!(trail.points.len() < LEAST_POINTS);
        }
        assert!(trail.course().any(|point| length(between(point, [100.0, 0.0, 0.0])) < 0.3));
        assert_eq!((trail.points[0], trail.end), (start, [100.0, 0.0, 100.0]));
    }
}
