//! The one error type, and the checks that guard the engine's boundary.
//!
//! A message names the value, the limit and the fix.

use std::fmt;

/// The result of anything in the engine that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. Its text names the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    settings: Vec<&'static str>,
}

/// The kinds of [`Error`], for programs that react to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or an argument is out of its range.
    InvalidValue,
    /// A shape or a level cannot be used.
    InvalidGeometry,
    /// A bake found no place for the body.
    NowhereToGo,
    /// The job exceeds a limit of size or memory.
    TooLarge,
    /// The job was cancelled.
    Cancelled,
    /// An id names nothing in this world.
    StaleId,
    /// Saved data is damaged, or is not Wayfare's.
    Damaged,
    /// Saved data needs a newer Wayfare.
    NewerVersion,
    /// A file cannot be read, such as by the function that was given to a [`NavFile`](crate::NavFile).
    Unreadable,
    /// A region was baked from another level, or with other settings.
    Mismatch,
    /// A file cannot be written. The engine itself writes none.
    Unwritable,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), settings: Vec::new() }
    }

    pub(crate) fn geometry(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidGeometry, message)
    }

    pub(crate) fn fixed_by(mut self, settings: &[&'static str]) -> Self {
        for setting in settings {
            if !self.settings.contains(setting) {
                self.settings.push(setting);
            }
        }
        self
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The settings that can mend it, by their keys in a scene file, such as `radius` or `up`.
    /// A tool can point at its own controls with these.
    pub fn settings(&self) -> &[&'static str] {
        &self.settings
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a setting unless it is finite and `holds`. `expected` completes "it must be …".
pub(crate) fn require(setting: &'static str, value: f32, holds: bool, expected: &str) -> Result<()> {
    if value.is_finite() && holds {
        return Ok(());
    }
    let message = format!("{setting} is {value}, but it must be {expected}");
    Err(Error::new(ErrorKind::InvalidValue, message).fixed_by(&[setting]))
}

/// Refuses a setting unless it is finite and above zero.
pub(crate) fn require_positive(setting: &'static str, value: f32) -> Result<()> {
    require(setting, value, value > 0.0, "a finite number above 0")
}

/// Refuses a speed or a weight unless times and costs made with it stay finite.
pub(crate) fn require_rate(setting: &'static str, value: f32) -> Result<()> {
    require(setting, value, (1e-6..=1e9).contains(&value), "positive, from 0.000001 to 1000000000")
}

/// Refuses a point that is not finite. `role` is its name in the message, such as "the start".
pub(crate) fn finite_point(role: &str, point: impl Into<[f32; 3]>) -> Result<crate::math::Vec3> {
    let point = point.into();
    if point.iter().all(|value| value.is_finite()) {
        return Ok(point.into());
    }
    Err(Error::new(
        ErrorKind::InvalidValue,
        format!("{role} is {point:?}, but its coordinates must be finite"),
    ))
}
