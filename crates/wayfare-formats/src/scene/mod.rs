//! Scene files: a level, the profiles that move through it and how it changes, in TOML.
//!
//! Each table's reader lists its keys first, so that a misspelt key is never silently ignored.

mod agents;
mod areas;
mod changes;
mod flocks;
mod links;
mod profiles;
mod sim;
mod table;

use std::path::{Path, PathBuf};

use wayfare::{Bounds, Cleanup, FlockSettings, Level, Names, Profile, Transform};

use crate::agents::Group;
use crate::change::{Change, Design};
use crate::error::{Result, refuse};
use crate::flocks::Troop;
use crate::level::{LevelFile, LevelSource, check_bounds, check_scale, check_verts_per_poly, parse_up_axis};
use crate::marking::listed_names;
use crate::text::{decode, path_beside, read_file};
use profiles::profiles;
pub use sim::SimSettings;
use table::{Table, Value};

/// The keys that go with a `file` of a part or a prop.
const PLACING_KEYS: [&str; 5] = ["position", "rotation", "scale", "up", "exclude"];

/// What a scene file describes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The level, not yet read. Its paths are ready to open.
    pub level: LevelSource,
    /// The profiles with their names, in the file's order. There may be none.
    pub profiles: Vec<Profile>,
    /// How it is run.
    pub sim: SimSettings,
    /// In the file's order.
    pub(crate) agents: Vec<Group>,
    pub(crate) flocks: Vec<Troop>,
    pub(crate) flock_settings: Vec<(String, FlockSettings)>,
    /// In the order in which they apply.
    pub(crate) changes: Vec<Change<Design>>,
    /// For errors to name.
    pub(crate) path: PathBuf,
}

impl Scene {
    /// A scene of a level alone, with no profiles and no changes.
    pub fn new(level: LevelSource) -> Self {
        Self {
            level,
            profiles: Vec::new(),
            agents: Vec::new(),
            flocks: Vec::new(),
            flock_settings: Vec::new(),
            sim: SimSettings::default(),
            changes: Vec::new(),
            path: PathBuf::new(),
        }
    }
}

/// Reads a scene and checks its settings. It opens no other file.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("castle.toml");
/// wayfare_formats::write_file(&path, "[level]\nfile = 'castle.glb'\n[profile.guard]\nradius = 0.4\n")?;
///
/// let scene = wayfare_formats::read_scene(&path)?;
/// assert!(scene.level.files[0].path.ends_with("castle.glb"));
/// assert_eq!((scene.profiles[0].name.as_str(), scene.profiles[0].radius), ("guard", 0.4));
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn read_scene(path: impl AsRef<Path>) -> Result<Scene> {
    let path = path.as_ref();
    read_file(path, |bytes| table::parse(&decode(bytes)?, |root| scene(&root, path)))
}

fn scene(root: &Table, path: &Path) -> Result<Scene> {
    root.allow(&[
        "level",
        "area",
        "link",
        "link_group",
        "profile",
        "agent",
        "flock",
        "flock_settings",
        "change",
        "sim",
    ])?;
    let Some(level_table) = root.optional("level", Value::table)? else {
        refuse!("the scene has no level; add [level] with a line such as file = \"castle.glb\"");
    };
    let mut level = level(&level_table, path)?;
    let mut names = listed_names(&level).map_err(|error| level_table.locate(error))?;
    for area in root.optional("area", |areas| Ok(areas.items()))?.unwrap_or_default() {
        let markings = areas::markings(&area.table()?, &level, &mut names)?;
        level.markings.extend(markings);
    }
    let marked = names.clone();
    add_links(root, &mut level, &mut names)?;
    let mut reader = changes::Reader { scene: path, level: &level, names: &mut names };
    let changes = root.optional("change", |list| reader.changes(list))?.unwrap_or_default();
    let profiles = profiles(&named(root, "profile")?, &level, &mut names)?;
    let sim = root.optional("sim", sim::sim)?.unwrap_or_default();
    let agents =
        root.optional("agent", |list| agents::groups(list, &profiles, &mut names))?.unwrap_or_default();
    let flock_settings =
        named(root, "flock_settings")?.into_iter().map(flocks::named_settings).collect::<Result<Vec<_>>>()?;
    let count = agents.last().map_or(0, |group| group.numbers.end);
    let flocks = root
        .optional("flock", |list| flocks::troops(list, &profiles, &flock_settings, count))?
        .unwrap_or_default();
    keep_names(&mut level, &names, &marked);
    Ok(Scene { level, profiles, agents, flocks, flock_settings, sim, changes, path: path.to_owned() })
}

/// The tables that are written as `[key.NAME]`.
fn named<'a>(root: &Table<'a>, key: &str) -> Result<Vec<Value<'a>>> {
    Ok(root.optional(key, Value::table)?.map_or(Vec::new(), |tables| tables.values()))
}

fn add_links(root: &Table, level: &mut LevelSource, names: &mut Names) -> Result<()> {
    for group in named(root, "link_group")? {
        level.link_groups.push(links::group(group, names)?);
    }
    for link in root.get("link").map(Value::items).unwrap_or_default() {
        level.links.push(links::link(&link.table()?, level, names)?);
    }
    Ok(())
}

/// The level must know the names that its markings do not give it, for filters and answers to use them.
fn keep_names(level: &mut LevelSource, names: &Names, marked: &Names) {
    if !names.areas().eq(marked.areas()) || !names.flags().eq(marked.flags()) {
        level.areas = names.areas().map(|(name, _)| name.to_owned()).collect();
        level.flags = names.flags().map(|(name, _)| name.to_owned()).collect();
    }
    level.tags = names.tags().map(|(name, _)| name.to_owned()).collect();
}

fn level(table: &Table, path: &Path) -> Result<LevelSource> {
    table.allow(&[
        "file",
        "up",
        "scale",
        "bounds",
        "exclude",
        "as_navmesh",
        "verts_per_poly",
        "areas",
        "flags",
        "seeds",
        "min_island",
        "closed_solids",
        "part",
    ])?;
    let mut files = Vec::from_iter(table.optional("file", |value| file(value, path))?.map(LevelFile::new));
    for value in table.optional("part", |parts| Ok(parts.items()))?.unwrap_or_default() {
        files.push(part(&value.table()?, path)?);
    }
    if files.is_empty() {
        return Err(table.lacks("file"));
    }
    let defaults = LevelSource::from_files(files);
    Ok(LevelSource {
        up: table.optional("up", |up| parse_up_axis(up.text()?))?.unwrap_or(defaults.up),
        scale: table.optional("scale", scale)?.unwrap_or(defaults.scale),
        bounds: table
            .optional("bounds", |boxes| boxes.items().into_iter().map(bounds).collect())?
            .unwrap_or_default(),
        exclude: table.optional("exclude", Value::texts)?.unwrap_or_default(),
        as_navmesh: table.optional("as_navmesh", Value::boolean)?.unwrap_or_default(),
        verts_per_poly: table.optional("verts_per_poly", verts_per_poly)?,
        areas: table.optional("areas", Value::texts)?.unwrap_or_default(),
        flags: table.optional("flags", Value::texts)?.unwrap_or_default(),
        cleanup: cleanup(table)?,
        ..defaults
    })
}

fn cleanup(table: &Table) -> Result<Cleanup> {
    let mut cleanup = Cleanup::new();
    cleanup.seeds = table.optional("seeds", Value::triples)?.unwrap_or_default();
    cleanup.min_island = table.optional("min_island", Value::number)?.unwrap_or(cleanup.min_island);
    cleanup.closed_solids = table.optional("closed_solids", Value::boolean)?.unwrap_or(cleanup.closed_solids);
    Level::new().set_cleanup(cleanup.clone()).map_err(|error| table.locate(error.into()))?;
    Ok(cleanup)
}

fn part(table: &Table, path: &Path) -> Result<LevelFile> {
    table.allow(&[&["file"][..], &PLACING_KEYS].concat())?;
    placed_file(table, path)
}

fn placed_file(table: &Table, path: &Path) -> Result<LevelFile> {
    let [about_x, about_y, about_z] = table.optional("rotation", Value::triple)?.unwrap_or_default();
    let transform = Transform::IDENTITY
        .rotated([1.0, 0.0, 0.0], about_x)
        .rotated([0.0, 1.0, 0.0], about_y)
        .rotated([0.0, 0.0, 1.0], about_z)
        .moved(table.optional("position", Value::triple)?.unwrap_or_default());
    Ok(LevelFile {
        path: table.required("file", |value| file(value, path))?,
        up: table.optional("up", |up| parse_up_axis(up.text()?))?,
        scale: table.optional("scale", scale)?,
        transform,
        exclude: table.optional("exclude", Value::texts)?.unwrap_or_default(),
    })
}

fn verts_per_poly(value: Value) -> Result<u32> {
    let count = value.number()?;
    if count.fract() != 0.0 || count < 0.0 {
        refuse!("verts_per_poly is {count}, but it must be a whole number, such as 6");
    }
    check_verts_per_poly(count as u32).map(|()| count as u32)
}

fn file(value: Value, scene: &Path) -> Result<PathBuf> {
    let written = value.text()?;
    if written.trim().is_empty() {
        refuse!("file is empty, but it must be the path of a level file");
    }
    // Within double quotes, "maps\town.obj" is valid TOML that holds a tab.
    if written.contains(char::is_control) {
        refuse!("file holds an escape such as \\t or \\n; {}", table::BACKSLASH_FIX);
    }
    Ok(path_beside(scene, written))
}

fn scale(value: Value) -> Result<f32> {
    let scale = value.number()?;
    check_scale(scale).map(|()| scale)
}

fn bounds(value: Value) -> Result<Bounds> {
    let table = value.table()?;
    table.allow(&["min", "max"])?;
    let bounds = Bounds::new(table.required("min", Value::triple)?, table.required("max", Value::triple)?);
    check_bounds(bounds).map(|()| bounds)
}
