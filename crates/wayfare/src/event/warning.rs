//! What a bake says about a level that it could use, but that looks wrong.

use std::fmt;

/// What a bake has to say. The data's own `stats` tell what it made and how large that is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BakeReport {
    /// What looks like a mistake in the level or its settings.
    pub warnings: Vec<Warning>,
}

/// A likely mistake in a level or its settings. Its text names the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) kind: WarningKind,
    pub(crate) message: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The level seems to lie on its side.
    UpAxis,
    /// The level seems not to be in metres.
    Scale,
    /// The floors seem to face down.
    Winding,
    /// Some geometry lies very far from the rest.
    StrayGeometry,
    /// Much of the ground is inside closed solids.
    Buried,
    /// A seed point is not on the ground.
    Seed,
    /// An end of a link has no ground.
    Link,
}

impl Warning {
    /// What kind of warning this is.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The settings that can mend it, as in [`Error::settings`](crate::Error::settings).
    pub fn settings(&self) -> &'static [&'static str] {
        match self.kind {
            WarningKind::UpAxis => &["up"],
            WarningKind::Scale => &["scale"],
            WarningKind::Winding => &[],
            WarningKind::StrayGeometry => &["bounds"],
            WarningKind::Buried => &["closed_solids"],
            WarningKind::Seed => &["seeds"],
            WarningKind::Link => &["extents"],
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}
