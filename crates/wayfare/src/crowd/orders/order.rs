//! What an agent can be told to do.

use crate::error::{Error, ErrorKind, Result, finite_point, require};
use crate::geometry::Origin;
use crate::handle::AgentId;
use crate::math::{Vec2, Vec3};
use crate::path::Path;

/// What an agent is to do. It is checked when it is given.
///
/// ```
/// use wayfare::Order;
///
/// let approach = Order::go_to([40.0, 0.0, 7.0]).within(5.0).with_partial(true);
/// let patrol = Order::waypoints([[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [9.0, 0.0, 9.0]]).with_repeat(true);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub(crate) aim: Aim,
    /// Where it is heading now. For waypoints it is the next one, and for a target where that last was.
    pub(crate) goal: Vec3,
    pub(crate) range: f32,
    pub(crate) partial: bool,
    /// For a follower, the seconds between two searches, and those that it has for each link of its target.
    pub(crate) interval: Option<f32>,
    pub(crate) link_timeout: f32,
    /// The metres by which its target may move before it searches again.
    pub(crate) tether: Option<f32>,
    /// The level direction that it turns to once it has arrived, or zero.
    pub(crate) facing: Vec2,
    /// In a formation, the metres left at which it is taking its place.
    pub(crate) forming: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Nothing,
    Here,
    Point,
    Waypoints {
        points: Vec<Vec3>,
        next: u32,
        repeats: bool,
    },
    Velocity(Vec3),
    Agent(AgentId),
    MovingPoint,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            aim: Aim::Nothing,
            goal: Vec3::ZERO,
            range: 0.0,
            partial: false,
            interval: None,
            link_timeout: 10.0,
            tether: None,
            facing: Vec2::ZERO,
            forming: 0.0,
        }
    }
}

impl Order {
    /// Go to a point, and hold that place. Those who are sent to one point gather round it.
    pub fn go_to(goal: impl Into<[f32; 3]>) -> Self {
        Self { aim: Aim::Point, goal: goal.into().into(), ..Self::default() }
    }

    /// Pass through some points in order, finding the way between them, and hold the last.
    pub fn waypoints(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        let points = points.into_iter().map(|point| point.into().into()).collect();
        Self { aim: Aim::Waypoints { points, next: 0, repeats: false }, ..Self::default() }
    }

    /// Follow a path that you have, from its second point on.
    pub fn along(path: &Path) -> Self {
        // Of a link only the landing counts, since no route leads to the middle of an arc.
        let points = path
            .legs()
            .flat_map(|leg| &leg.points[if leg.link.is_some() { leg.points.len() - 1 } else { 1 }..]);
        Self::waypoints(points.copied())
    }

    /// Move at a velocity, up to the agent's top speed, along walls and round others.
    pub fn move_at(velocity: impl Into<[f32; 3]>) -> Self {
        Self { aim: Aim::Velocity(velocity.into().into()), ..Self::default() }
    }

    /// Keep up with another agent of the same crowd, as near as can be reached. If that is removed, this one is idle.
    pub fn follow(agent: AgentId) -> Self {
        Self { aim: Aim::Agent(agent), partial: true, ..Self::default() }
    }

    /// Keep up with a point that moves, such as the player. Give this again whenever it has moved: that
    /// is cheap, and the agent goes on as it was.
    pub fn follow_point(point: impl Into<[f32; 3]>) -> Self {
        Self { aim: Aim::MovingPoint, partial: true, ..Self::go_to(point) }
    }

    /// Come to rest, and return there when pushed.
    pub fn hold() -> Self {
        Self { aim: Aim::Here, ..Self::default() }
    }

    /// Come to rest with no order. An idle agent gives way, and stays where that leaves it.
    pub fn stop() -> Self {
        Self::default()
    }

    /// Arrive once no more than so many metres of the way are left.
    pub fn within(self, metres: f32) -> Self {
        Self { range: metres, ..self }
    }

    /// Whether it goes as near as it can to a goal that it cannot reach, rather than wait for a way. A follower does
    /// so by default.
    pub fn with_partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Has it turn to face along a direction, seen from above, once it has arrived. It is also the way that a
    /// [`Formation`](crate::Formation) faces, which is otherwise that from the group's middle to the goal.
    pub fn with_facing(self, direction: impl Into<[f32; 3]>) -> Self {
        let [x, _, z] = direction.into();
        // One that has no level part is refused when the order is given.
        Self { facing: Vec2::new(x, z).try_normalize().unwrap_or(Vec2::NAN), ..self }
    }

    /// Has a follower look for its route again every so many seconds. By default it does so when its target has
    /// moved by a share of the way that is left.
    pub fn with_interval(self, seconds: f32) -> Self {
        Self { interval: Some(seconds), ..self }
    }

    /// Has a follower keep its route until its target is so many metres from where that leads. A flier that can see
    /// its target heads straight for it all the same.
    pub fn with_tether(self, metres: f32) -> Self {
        Self { tether: Some(metres), ..self }
    }

    /// A follower takes the links that its target has taken, in order and as far as it may. This sets the seconds
    /// that it has to get to each, 10 by default. With 0 it always takes its own cheapest route.
    pub fn with_link_timeout(self, seconds: f32) -> Self {
        Self { link_timeout: seconds, ..self }
    }

    /// Whether it starts again with the first waypoint after the last.
    pub fn with_repeat(mut self, repeat: bool) -> Self {
        if let Aim::Waypoints { repeats, .. } = &mut self.aim {
            *repeats = repeat;
        }
        self
    }

    /// Checks it, and puts it into the level's frame.
    pub(crate) fn in_level(mut self, origin: Origin) -> Result<Self> {
        for (setting, metres) in [("range", self.range), ("tether", self.tether.unwrap_or(0.0))] {
            require(setting, metres, metres >= 0.0, "a finite number, 0 or above")?;
        }
        for (setting, seconds) in
            [("interval", self.interval.unwrap_or(0.0)), ("link_timeout", self.link_timeout)]
        {
            require(setting, seconds, seconds >= 0.0, "a finite number of seconds, 0 or above")?;
        }
        require("facing", self.facing.x, true, "a finite direction that does not point straight up or down")?;
        self.goal = origin.point_in("the goal", self.goal)?;
        match &mut self.aim {
            Aim::Velocity(velocity) => _ = finite_point("the velocity", *velocity)?,
            Aim::Waypoints { points, repeats, .. } => {
                points.iter_mut().try_for_each(|point| {
                    origin.point_in("a waypoint", *point).map(|moved| *point = moved)
                })?;
                let none = || {
                    Error::new(
                        ErrorKind::InvalidValue,
                        "the list of waypoints is empty; give at least one, or a path that was found",
                    )
                };
                self.goal = *points.first().ok_or_else(none)?;
                *repeats &= points.len() > 1;
            }
            _ => {}
        }
        Ok(self)
    }

    /// What is left of it, with its points in another frame.
    pub(crate) fn rest(&self, convert: impl Fn(Vec3) -> Vec3) -> Self {
        let aim = match &self.aim {
            Aim::Waypoints { points, next, repeats } => {
                let (passed, coming) = points.split_at(*next as usize);
                let points = coming.iter().chain(passed.iter().filter(|_| *repeats));
                Aim::Waypoints {
                    points: points.map(|&point| convert(point)).collect(),
                    next: 0,
                    repeats: *repeats,
                }
            }
            aim => aim.clone(),
        };
        Self { aim, goal: convert(self.goal), ..*self }
    }

    /// All but its aim.
    pub(crate) fn terms(&self) -> (f32, bool, [Option<f32>; 2], f32, Vec2) {
        (self.range, self.partial, [self.interval, self.tether], self.link_timeout, self.facing)
    }

    pub(crate) fn has_goal(&self) -> bool {
        !matches!(self.aim, Aim::Nothing | Aim::Velocity(_))
    }

    pub(crate) fn follows(&self) -> bool {
        matches!(self.aim, Aim::Agent(_) | Aim::MovingPoint)
    }

    pub(crate) fn velocity(&self) -> Option<Vec3> {
        if let Aim::Velocity(velocity) = self.aim { Some(velocity) } else { None }
    }

    /// The waypoints after the present goal, for one round.
    pub(crate) fn later_waypoints(&self) -> &[Vec3] {
        if let Aim::Waypoints { points, next, .. } = &self.aim { &points[*next as usize + 1..] } else { &[] }
    }

    /// Whether the present goal is only passed through.
    pub(crate) fn goes_on(&self) -> bool {
        matches!(self.aim, Aim::Waypoints { repeats: true, .. }) || !self.later_waypoints().is_empty()
    }

    pub(crate) fn take_next_waypoint(&mut self) {
        if let Aim::Waypoints { points, next, .. } = &mut self.aim {
            *next = (*next + 1) % points.len() as u32;
            self.goal = points[*next as usize];
        }
    }
}
