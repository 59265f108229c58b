//! A path: the answer to a query. It is complete, or it says why not.

mod along;
mod curve;
mod frame;
mod legs;
mod log;
mod passage;
mod status;

pub(crate) use curve::{Medium, curve_through};
pub use log::{PathLog, PathStyle};
pub(crate) use passage::Course;
pub use passage::Passage;
pub use status::Status;

use crate::area::Mark;
use crate::geometry::Origin;
use crate::handle::PolygonId;
use crate::math::{Compare, Vec3};

/// How a leg of a path is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// On the ground.
    Walk,
    /// Through the air.
    Fly,
    /// Over a link.
    Link,
}

impl Mode {
    /// Its name in files and tools: `walk`, `fly` or `link`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Fly => "fly",
            Self::Link => "link",
        }
    }
}

/// A part of a path that is travelled in one way. It starts where the leg before it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg<'a> {
    /// How it is travelled.
    pub mode: Mode,
    /// Its corners, with both ends. Those of a link trace its arc or its curve.
    pub points: &'a [[f32; 3]],
    /// The way over its link, if it is one.
    pub link: Option<&'a Passage>,
}

/// A part of a leg that has one area and one set of flags. It starts where the stretch before it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch<'a> {
    /// How it is travelled.
    pub mode: Mode,
    /// Its area and flags.
    pub mark: Mark,
    /// Its corners, with both ends.
    pub points: &'a [[f32; 3]],
}

/// Where a path is first blocked. See [`Router::check_path`](crate::Router::check_path).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstruction {
    /// The last place that can be got to, or the path's start if that is itself blocked. It is in the
    /// same frame as the path's points: see [`Path::shift_origin`].
    pub point: [f32; 3],
    /// It is on the way from the path's point with this index to the next.
    pub segment: usize,
    /// Metres along the path.
    pub distance: f32,
}

/// A way from a start to a goal, or the reason why there is none.
///
/// Its ends are the nearest places to the start and the goal where the body can be. Hand the same
/// path to query after query, and its memory is reused.
#[derive(Debug, Default, PartialEq)]
pub struct Path {
    pub(crate) status: Status,
    pub(crate) points: Vec<[f32; 3]>,
    pub(crate) parts: Vec<Part>,
    /// The polygons that the walk crosses, in order.
    pub(crate) corridor: Vec<Crossing>,
    /// One for each part that is a link.
    pub(crate) passages: Vec<Passage>,
    /// How far its points lie above those of the data, for their anchor.
    pub(crate) lift: f32,
    /// The frame of its points. With the lift, that is their whole offset from the data's.
    origin: Origin,
    /// Its points in the level's frame, if the origin is shifted. Converting them back would round them
    /// into the walls that they graze.
    unshifted: Vec<[f32; 3]>,
    pub(crate) figures: Figures,
}

/// A stretch as it is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) mode: Mode,
    pub(crate) mark: Mark,
    pub(crate) speed: f32,
    /// What each of its seconds costs.
    pub(crate) weight: f32,
    /// The index of its last point.
    pub(crate) last: usize,
}

/// One polygon of a walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    pub(crate) polygon: PolygonId,
    /// The side of the polygon by which the walk enters. Unused for the first.
    pub(crate) entry: u16,
    /// The walk enters on its way from the point with this index to the next.
    pub(crate) segment: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Figures {
    pub(crate) goal: Option<usize>,
    pub(crate) length: f32,
    pub(crate) seconds: f32,
    pub(crate) cost: f32,
}

impl Clone for Path {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.take_figures(source);
        self.points.extend_from_slice(&source.points);
        self.parts.extend_from_slice(&source.parts);
        self.corridor.extend_from_slice(&source.corridor);
        self.unshifted.extend_from_slice(&source.unshifted);
        self.passages.extend_from_slice(&source.passages);
    }
}

impl Path {
    /// An empty path, for a query to fill.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the query ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it reaches the goal.
    pub fn is_complete(&self) -> bool {
        self.status == Status::Complete
    }

    /// Which of the query's goals it leads to, counted from 0, if there is a path.
    pub fn goal_index(&self) -> Option<usize> {
        self.figures.goal
    }

    /// Both ends, every corner, and each place where the area or the flags change. Empty if there is no path.
    pub fn points(&self) -> &[[f32; 3]] {
        &self.points
    }

    /// The legs, in order.
    pub fn legs(&self) -> impl Iterator<Item = Leg<'_>> {
        let (legs, mut links) =
            (self.parts_by_leg().map(|parts| &parts[parts.len() - 1]), self.passages.iter());
        self.cut_after(legs).map(move |(part, points)| Leg {
            mode: part.mode,
            points,
            link: (part.mode == Mode::Link).then(|| links.next()).flatten(),
        })
    }

    /// The links that it takes, in order.
    pub fn links(&self) -> &[Passage] {
        &self.passages
    }

    /// The first link that does not end before so many metres along it.
    pub fn next_link(&self, distance: f32) -> Option<&Passage> {
        self.link_after(distance).map(|(_, link)| link)
    }

    /// The metres along it at which that link starts.
    pub fn next_link_distance(&self, distance: f32) -> Option<f32> {
        self.link_after(distance).map(|(start, _)| start)
    }

    fn link_after(&self, distance: f32) -> Option<(f32, &Passage)> {
        let mut start = 0.0;
        self.legs().find_map(|leg| {
            let length: f32 =
                leg.points.windows(2).map(|pair| Vec3::from(pair[0]).distance(pair[1].into())).sum();
            let found = leg.link.filter(|_| start + length >= distance).map(|link| (start, link));
            start += length;
            found
        })
    }

    /// The stretches of all legs, in order.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.cut_after(self.parts.iter()).map(|(part, points)| Stretch {
            mode: part.mode,
            mark: part.mark,
            points,
        })
    }

    /// The polygons that it walks over, in order. Within a leg, each shares an edge with the one before.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = PolygonId> {
        self.corridor.iter().map(|crossing| crossing.polygon)
    }

    /// Metres along its points.
    pub fn length(&self) -> f32 {
        self.figures.length
    }

    /// How long it takes at the speeds that the query asked for.
    pub fn seconds(&self) -> f32 {
        self.figures.seconds
    }

    /// Its seconds, each times its area's cost and the weight of a link or of flying. This is what a search makes least.
    pub fn cost(&self) -> f32 {
        self.figures.cost
    }

    fn cut_after<'a>(
        &'a self,
        parts: impl Iterator<Item = &'a Part>,
    ) -> impl Iterator<Item = (&'a Part, &'a [[f32; 3]])> {
        parts.scan(0, |first, part| {
            Some((part, &self.points[std::mem::replace(first, part.last)..=part.last]))
        })
    }

    /// Empties the path and gives the reason.
    pub(crate) fn reset(&mut self, status: Status) {
        (self.status, self.lift, self.figures) = (status, 0.0, Figures::default());
        self.origin = Origin::default();
        self.points.clear();
        self.unshifted.clear();
        self.parts.clear();
        self.corridor.clear();
        self.passages.clear();
    }

    /// Becomes another path without its points.
    pub(crate) fn take_figures(&mut self, source: &Self) {
        self.reset(source.status);
        (self.lift, self.origin, self.figures) = (source.lift, source.origin, source.figures);
    }

    pub(crate) fn refuse_over(&mut self, max_cost: f32) {
        if self.cost() > max_cost {
            self.reset(Status::TooCostly);
        }
    }

    pub(crate) fn greatest_weight(&self) -> f32 {
        self.parts.iter().fold(0.0, |most, part| part.weight.greater(most))
    }

    /// Brings the figures up to date with the points.
    pub(crate) fn measure(&mut self, goal: Option<usize>) {
        let (mut length, mut seconds, mut cost, mut links) = (0.0, 0.0, 0.0, self.passages.iter());
        for (part, points) in self.cut_after(self.parts.iter()) {
            let metres: f64 =
                points.windows(2).map(|pair| f64::from(Vec3::from(pair[0]).distance(pair[1].into()))).sum();
            let link = (part.mode == Mode::Link).then(|| links.next()).flatten();
            let time = link.map_or(metres / f64::from(part.speed), |link| link.seconds.into());
            (length, seconds, cost) = (length + metres, seconds + time, cost + time * f64::from(part.weight));
        }
        self.figures = Figures { goal, length: length as f32, seconds: seconds as f32, cost: cost as f32 };
    }
}
