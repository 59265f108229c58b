//! A scene's `[level]` table and its parts.

use std::path::{Path, PathBuf};

use wayfare::{Bounds, Cleanup, Level, Transform};

use super::table::{self, Table, Value};
use crate::error::{Error, Result, refuse};
use crate::level::{LevelFile, LevelSource, check_bounds, check_scale, check_verts_per_poly, parse_up_axis};
use crate::text::path_beside;

/// The keys that go with a `file` of a part or a prop.
pub(super) const PLACING_KEYS: [&str; 5] = ["position", "rotation", "scale", "up", "exclude"];

/// All but its shapes, which need the names of areas.
pub(super) fn level(table: &Table, path: &Path) -> Result<LevelSource> {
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
        "shape",
        "baked",
        "memory_limit",
    ])?;
    let mut files = Vec::from_iter(table.optional("file", |value| file(value, path))?.map(LevelFile::new));
    for value in table.optional("part", |parts| Ok(parts.items()))?.unwrap_or_default() {
        files.push(part(&value.table()?, path)?);
    }
    if files.is_empty() && table.get("shape").is_none_or(|shapes| shapes.items().is_empty()) {
        return Err(table.locate(Error::new("level has no \"file\"; add that key, or a [[level.shape]]")));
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

/// A table's `rotation` and `position`.
pub(super) fn transform(table: &Table) -> Result<Transform> {
    let [about_x, about_y, about_z] = table.optional("rotation", Value::triple)?.unwrap_or_default();
    Ok(Transform::IDENTITY
        .rotated([1.0, 0.0, 0.0], about_x)
        .rotated([0.0, 1.0, 0.0], about_y)
        .rotated([0.0, 0.0, 1.0], about_z)
        .moved(table.optional("position", Value::triple)?.unwrap_or_default()))
}

pub(super) fn placed_file(table: &Table, path: &Path) -> Result<LevelFile> {
    Ok(LevelFile {
        path: table.required("file", |value| file(value, path))?,
        up: table.optional("up", |up| parse_up_axis(up.text()?))?,
        scale: table.optional("scale", scale)?,
        transform: transform(table)?,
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
        refuse!("{} is empty, but it must be the path of a file", value.key());
    }
    // Within double quotes, "maps\town.obj" is valid TOML that holds a tab.
    if written.contains(char::is_control) {
        refuse!("{} holds an escape such as \\t or \\n; {}", value.key(), table::BACKSLASH_FIX);
    }
    Ok(path_beside(scene, written))
}

pub(super) fn baked(value: Value, scene: &Path) -> Result<PathBuf> {
    let path = file(value, scene)?;
    if crate::level::extension(&path) != "nav" {
        refuse!("baked must name a file that ends in .nav, such as \"castle.nav\"");
    }
    Ok(path)
}

/// From megabytes to bytes.
pub(super) fn memory_limit(value: Value) -> Result<u64> {
    Ok(value.whole_in(1..=u32::MAX.into())? << 20)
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
