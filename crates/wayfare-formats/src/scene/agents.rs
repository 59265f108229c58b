//! A scene's `[[agent]]` tables.

use wayfare::{Profile, UpAxis};

use super::table::{Table, Value};
use crate::error::{Result, refuse};

/// An agent of a scene. Its points are in the engine's axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneAgent {
    /// Its profile's name. By default it has the scene's first.
    pub profile: Option<String>,
    /// Where it starts.
    pub at: [f32; 3],
    /// Where it goes.
    pub goal: Option<[f32; 3]>,
}

pub(super) fn agent(table: &Table, profiles: &[Profile], up: UpAxis) -> Result<SceneAgent> {
    table.allow(&["profile", "at", "goal"])?;
    let profile = |value: Value| {
        let name = value.text()?;
        if !profiles.iter().any(|profile| profile.name == name) {
            refuse!(
                "the scene has no profile called {name:?}; add [profile.{name}], or name one that it has"
            );
        }
        Ok(name.to_owned())
    };
    let point = |value: Value| Ok(up.to_engine(value.triple()?));
    Ok(SceneAgent {
        profile: table.optional("profile", profile)?,
        at: table.required("at", point)?,
        goal: table.optional("goal", point)?,
    })
}
