//! Off-mesh connections, as another tool baked them.

use super::check_point;
use crate::area::Mark;
use crate::error::{Error, Result};

/// A way between two points that leaves the ground, such as a jump or a ladder.
///
/// ```
/// use wayfare::{Connection, MeshBuilder};
///
/// let ladder = Connection::new([0.0, 0.0, 0.0], [0.0, 6.0, 1.0]).with_two_way(true).with_user_id(7);
/// MeshBuilder::new().add_connection(ladder)?;
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Connection {
    /// Where it starts.
    pub from: [f32; 3],
    /// Where it ends.
    pub to: [f32; 3],
    /// How far from each end the ground may be, in metres. By default 0.
    pub radius: f32,
    /// Whether it also leads back. By default it does not.
    pub two_way: bool,
    /// Its area and flags.
    pub mark: Mark,
    /// The number that the game knows it by. By default 0.
    pub user_id: u32,
}

impl Connection {
    /// A connection that leads one way.
    pub fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            radius: 0.0,
            two_way: false,
            mark: Mark::default(),
            user_id: 0,
        }
    }

    /// Sets [`radius`](Self::radius).
    pub fn with_radius(self, metres: f32) -> Self {
        Self { radius: metres, ..self }
    }

    /// Sets [`two_way`](Self::two_way).
    pub fn with_two_way(self, two_way: bool) -> Self {
        Self { two_way, ..self }
    }

    /// Sets [`mark`](Self::mark).
    pub fn with_mark(self, mark: impl Into<Mark>) -> Self {
        Self { mark: mark.into(), ..self }
    }

    /// Sets [`user_id`](Self::user_id).
    pub fn with_user_id(self, user_id: u32) -> Self {
        Self { user_id, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        [self.from, self.to].into_iter().try_for_each(|end| check_point("a connection", end.into()))?;
        if self.radius.is_finite() && self.radius >= 0.0 {
            return Ok(());
        }
        Err(Error::geometry(format!(
            "a connection has the radius {}, but it must be a finite number, 0 or above",
            self.radius
        )))
    }
}
