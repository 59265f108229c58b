//! A path: the answer to a query. It is complete, or it says why not.

use crate::handle::Address;
use crate::math::Vec3;

/// How a query for a path ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The path runs from the start to the goal.
    Complete,
    /// Both ends are fine, but nothing connects them.
    #[default]
    Unreachable,
    /// There is no ground near the start, or it lies beyond the air's bounds.
    StartOutside,
    /// There is no ground near the goal, or it lies beyond the air's bounds.
    GoalOutside,
    /// The start is deep in a solid.
    StartBlocked,
    /// The goal is deep in a solid.
    GoalBlocked,
}

impl Status {
    /// Its name in files and tools, such as `start_outside`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Unreachable => "unreachable",
            Self::StartOutside => "start_outside",
            Self::GoalOutside => "goal_outside",
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
        }
    }
}

/// How a leg of a path is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// On the ground.
    Walk,
    /// Through the air.
    Fly,
}

impl Mode {
    /// Its name in files and tools: `walk` or `fly`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Fly => "fly",
        }
    }
}

/// A part of a path that is travelled in one way. It starts where the leg before it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg<'a> {
    /// How it is travelled.
    pub mode: Mode,
    /// Its corners, with both ends.
    pub points: &'a [[f32; 3]],
}

/// A way from a start to a goal, or the reason why there is none.
///
/// Its ends are the nearest places to the start and the goal where the body can be. Hand the same
/// path to query after query, and its memory is reused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    status: Status,
    pub(crate) points: Vec<[f32; 3]>,
    /// Each leg's mode and the index of its last point.
    legs: Vec<(Mode, usize)>,
    /// The polygons that the walk crosses, in order.
    pub(crate) corridor: Vec<Crossing>,
    length: f32,
    pace: Pace,
}

/// One polygon of a walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    pub(crate) polygon: Address,
    /// The side of the polygon by which the walk enters. Unused for the first.
    pub(crate) entry: u32,
    /// The walk enters on its way from the point with this index to the next.
    pub(crate) segment: u32,
}

/// What turns metres into seconds, and seconds into cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub(crate) speed: f32,
    pub(crate) weight: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1.0, weight: 1.0 }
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

    /// The corners of all legs, with both ends. Empty if there is no path.
    pub fn points(&self) -> &[[f32; 3]] {
        &self.points
    }

    /// The legs, in order.
    pub fn legs(&self) -> impl Iterator<Item = Leg<'_>> {
        self.legs.iter().scan(0, |first, &(mode, last)| {
            Some(Leg { mode, points: &self.points[std::mem::replace(first, last)..=last] })
        })
    }

    /// Metres along its points.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// How long it takes at the speed that the query asked for.
    pub fn seconds(&self) -> f32 {
        self.length / self.pace.speed
    }

    /// Its seconds, each times its weight. This is what a search makes least.
    pub fn cost(&self) -> f32 {
        self.seconds() * self.pace.weight
    }

    /// Empties the path and gives the reason.
    pub(crate) fn reset(&mut self, status: Status) {
        self.status = status;
        self.points.clear();
        self.legs.clear();
        self.corridor.clear();
        (self.length, self.pace) = (0.0, Pace::default());
    }

    /// Makes one leg of the points that a search has left in the path.
    pub(crate) fn finish(&mut self, mode: Mode, pace: Pace) {
        self.status = Status::Complete;
        self.pace = pace;
        self.legs.push((mode, 0));
        self.measure();
    }

    /// Brings the figures up to date with the points.
    pub(crate) fn measure(&mut self) {
        let steps =
            self.points.windows(2).map(|pair| f64::from(Vec3::from(pair[0]).distance(pair[1].into())));
        self.length = steps.sum::<f64>() as f32;
        if let Some((_, last)) = self.legs.last_mut() {
            *last = self.points.len() - 1;
        }
    }
}
