//! The text of a new scene round a file that is none.

use std::path::Path;

use toml_edit::{DocumentMut, Value};
use wayfare::{UpAxis, World};

use super::tables::{set, table_mut};
use super::values::number;

/// Long enough for an agent to cross most levels.
const SECONDS: i64 = 60;

/// For a level or a Detour file, with one profile that has the defaults.
pub(crate) fn level(file: &Path) -> String {
    let mut root = around(file);
    table_mut(root.as_table_mut(), &["profile", "default"]);
    root.to_string()
}

/// For a baked file, with the names that its world has. Only the studio can play it.
pub(crate) fn baked(file: &Path, world: &World) -> String {
    let (mut root, names) = (around(file), world.level().names());
    let level = table_mut(root.as_table_mut(), &["level"]);
    set(level, "up", (world.level().up_axis() == UpAxis::Z).then(|| "z".into()).as_ref());
    // The names must keep their numbers. Without any, new ones are welcome.
    let areas: Value = names.areas().map(|(name, _)| name).collect();
    set(level, "areas", Some(&areas).filter(|_| names.areas().count() > 1));
    let flags: Value = names.flags().map(|(name, _)| name).collect();
    set(level, "flags", Some(&flags).filter(|_| names.flags().count() > 0));
    for profile in world.profiles().filter_map(|id| world.profile(id).ok()).filter(|own| !own.name.is_empty())
    {
        let table = table_mut(root.as_table_mut(), &["profile", &profile.name]);
        set(table, "moves", Some(&moves_name(profile.moves).into()));
        set(table, "radius", Some(&number(profile.radius.into())));
        set(table, "height", Some(&number(profile.height.into())).filter(|_| profile.moves.walks()));
        set(table, "speed", Some(&number(profile.speed.into())));
    }
    root.to_string()
}

/// As a scene file writes it.
pub(crate) fn moves_name(moves: wayfare::Moves) -> &'static str {
    match (moves.walks(), moves.flies()) {
        (true, true) => "walk,fly",
        (true, false) => "walk",
        (false, _) => "fly",
    }
}

fn around(file: &Path) -> DocumentMut {
    let (mut root, name) = (DocumentMut::new(), file.file_name().unwrap_or_default().to_string_lossy());
    set(table_mut(root.as_table_mut(), &["level"]), "file", Some(&name.as_ref().into()));
    set(table_mut(root.as_table_mut(), &["sim"]), "seconds", Some(&SECONDS.into()));
    root
}
