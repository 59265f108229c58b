//! How an agent avoids others.

use super::Vector;
use crate::error::{Result, require};

/// How agents avoid each other. A crowd starts with the four presets, and takes any number more.
///
/// ```
/// use wayfare::{Avoidance, Crowd};
///
/// let mut crowd = Crowd::new();
/// let british = crowd.add_avoidance(Avoidance::good().with_side_bias(-0.5))?;
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Avoidance {
    /// How many seconds ahead it looks for collisions.
    pub time_horizon: f32,
    /// The pull of the velocity that it wants. Only its ratio to the next counts.
    pub wanted_pull: f32,
    /// The pull of the velocity that it has. More is smoother, and slower to react.
    pub current_pull: f32,
    /// From -1 to 1: how much it prefers to pass others by going left, or by going right.
    pub side_bias: f32,
    /// From 0 to 10: how hard it swerves from a collision that is coming.
    pub fear: f32,
    /// About how many neighbours it heeds, from 1 to 16. It always heeds those that it could touch.
    pub effort: u8,
}

impl Default for Avoidance {
    fn default() -> Self {
        Self::good()
    }
}

impl Avoidance {
    /// For hordes: it reacts late, and to few.
    pub fn cheap() -> Self {
        Self { time_horizon: 0.6, effort: 2, ..Self::good() }
    }

    /// For the background of a scene.
    pub fn quick() -> Self {
        Self { time_horizon: 1.0, effort: 4, ..Self::good() }
    }

    /// The default.
    pub fn good() -> Self {
        Self { time_horizon: 1.5, wanted_pull: 1.0, current_pull: 0.5, side_bias: 0.5, fear: 1.0, effort: 6 }
    }

    /// For those whom the player watches: it reacts early, and to many.
    pub fn careful() -> Self {
        Self { time_horizon: 2.5, fear: 1.3, effort: 12, ..Self::good() }
    }

    /// Sets [`time_horizon`](Self::time_horizon).
    pub fn with_time_horizon(self, seconds: f32) -> Self {
        Self { time_horizon: seconds, ..self }
    }

    /// Sets [`wanted_pull`](Self::wanted_pull).
    pub fn with_wanted_pull(self, wanted_pull: f32) -> Self {
        Self { wanted_pull, ..self }
    }

    /// Sets [`current_pull`](Self::current_pull).
    pub fn with_current_pull(self, current_pull: f32) -> Self {
        Self { current_pull, ..self }
    }

    /// Sets [`side_bias`](Self::side_bias).
    pub fn with_side_bias(self, side_bias: f32) -> Self {
        Self { side_bias, ..self }
    }

    /// Sets [`fear`](Self::fear).
    pub fn with_fear(self, fear: f32) -> Self {
        Self { fear, ..self }
    }

    /// Sets [`effort`](Self::effort).
    pub fn with_effort(self, neighbours: u8) -> Self {
        Self { effort: neighbours, ..self }
    }

    /// The velocity between the one that a body has and the one that it wants.
    #[inline(always)]
    pub(crate) fn pull<V: Vector>(&self, current: V, wanted: V, seconds: f32) -> V {
        // The pulls are for a step of a thirtieth of a second.
        let pull = self.wanted_pull * seconds;
        let velocity = current + (wanted - current) * (pull / (pull + self.current_pull / 30.0));
        let (squared, most) = (velocity.dot(velocity), wanted.dot(wanted));
        if most < current.dot(current) && squared > most {
            velocity * (most / squared).sqrt()
        } else {
            velocity
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let within = |setting, value: f32, least: f32, most: f32| {
            let holds = (least..=most).contains(&value);
            if holds { Ok(()) } else { require(setting, value, holds, &format!("from {least} to {most}")) }
        };
        within("time_horizon", self.time_horizon, 0.05, 60.0)?;
        within("wanted_pull", self.wanted_pull, 0.001, 1000.0)?;
        within("current_pull", self.current_pull, 0.0, 1000.0)?;
        within("side_bias", self.side_bias, -1.0, 1.0)?;
        within("fear", self.fear, 0.0, 10.0)?;
        within("effort", self.effort.into(), 1.0, 16.0)
    }
}
