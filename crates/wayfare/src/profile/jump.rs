//! How far a character can jump.

use crate::area::Mark;
use crate::error::{Result, require, require_rate};
use crate::setters::setters;

/// How far a character can jump. A bake then finds its jumps, drops and climbs by itself.
///
/// ```
/// use wayfare::{Jump, Profile};
///
/// let athlete = Profile::walker(0.3, 1.8).with_jump(Jump::new(1.2, 4.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// The metres that it can get up.
    pub up: f32,
    /// The metres that it can drop.
    pub down: f32,
    /// The widest gap that it clears, from real edge to real edge.
    pub across: f32,
    /// In metres a second squared. The time of a jump follows from this and its arc. By default 9.81.
    pub gravity: f32,
    /// The area and the flags of its jumps, by which a filter prices or excludes them.
    pub mark: Mark,
}

impl Jump {
    /// So many metres up, down and across.
    pub fn new(up: f32, down: f32, across: f32) -> Self {
        Self { up, down, across, gravity: 9.81, mark: Mark::default() }
    }

    setters! {
        with_gravity sets gravity: f32,
        with_mark sets mark: impl Into<Mark>,
    }

    /// The time to find jumps grows with the square of their length, so that is limited by the body's size.
    pub(crate) fn check(&self, height: f32) -> Result<()> {
        for (setting, metres, heights) in
            [("up", self.up, 100.0), ("down", self.down, 1000.0), ("across", self.across, 20.0)]
        {
            let expected = format!(
                "from 0 to {} m, which is {heights} times the height; place links for more",
                heights * height
            );
            require(setting, metres, (0.0..=heights * height).contains(&metres), &expected)?;
        }
        require_rate("gravity", self.gravity)
    }
}
