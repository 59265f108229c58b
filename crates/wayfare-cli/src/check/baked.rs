//! Whether a scene's baked file is what its sources give now.
//!
//! The same sources give the same bytes on every machine. So the file is compared with a fresh bake, which covers
//! every file that the scene reads, and needs no file's time: a checkout sets those at random.

use std::io::ErrorKind;
use std::path::Path;

use wayfare::{Profile, World};
use wayfare_formats::Scene;

use super::report::{Finding, Report};

pub(super) fn check(scene: &Scene, scene_file: &Path, fresh: &World, report: &mut Report) {
    let Some(file) = &scene.baked else { return };
    let (kind, cause) = match std::fs::metadata(file).map_err(|error| error.kind()) {
        Err(ErrorKind::NotFound) => ("baked_missing", format!("{} is missing", file.display())),
        _ => match wayfare_formats::read_world(file) {
            Err(error) => ("baked_unreadable", error.to_string()),
            Ok(_) if std::fs::read(file).is_ok_and(|bytes| is_bake_of(&bytes, fresh)) => return,
            Ok(old) => (
                "baked_out_of_date",
                format!("{} is out of date: {}", file.display(), difference(&old, fresh)),
            ),
        },
    };
    let fix = format!("run `wayfare bake {} -o {}`", scene_file.display(), file.display());
    report.fail(Finding::new(kind, format!("{cause}; {fix}")));
}

fn is_bake_of(bytes: &[u8], fresh: &World) -> bool {
    let without_geometry = || {
        let mut bare = fresh.clone();
        bare.drop_geometry();
        bare.to_bytes()
    };
    bytes == fresh.to_bytes() || bytes == without_geometry()
}

/// The first that can be named.
fn difference(old: &World, fresh: &World) -> String {
    let [had, has] = [old, fresh].map(profiles);
    let has_geometry = old.level().triangles().len() > 0;
    let links = |world: &World| world.links().map(|id| world.link(id).ok()).collect::<Vec<_>>();
    if !old.missing_regions().is_empty() {
        "it holds only part of the level".into()
    } else if has_geometry && !old.level().triangles().eq(fresh.level().triangles()) {
        "the level's geometry has changed".into()
    } else if let Some(profile) = has.iter().find(|profile| !had.contains(profile)) {
        let is_known = had.iter().any(|other| other.name == profile.name);
        format!("profile {:?} {}", profile.name, if is_known { "has changed" } else { "is not in it" })
    } else if had != has {
        "the list of profiles has changed".into()
    } else if links(old) != links(fresh) {
        "the links have changed".into()
    } else {
        "the level, its areas or its settings have changed, or another version of Wayfare has baked it".into()
    }
}

fn profiles(world: &World) -> Vec<&Profile> {
    world.profiles().filter_map(|id| world.profile(id).ok()).collect()
}
