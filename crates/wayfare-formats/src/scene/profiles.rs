//! A scene's `[profile.NAME]` tables.

use wayfare::{Anchor, Jump, Names, Profile, Search};

use super::table::{Table, Value};
use super::{areas, links};
use crate::error::Result;
use crate::level::LevelSource;
use crate::profile::{ProfileSettings, parse_moves};

const BODY_KEYS: [&str; 12] = [
    "moves",
    "radius",
    "height",
    "step",
    "slope",
    "cell",
    "cell_height",
    "voxel",
    "speed",
    "fly_speed",
    "acceleration",
    "fly_weight",
];
const AIR_KEYS: [&str; 5] =
    ["grow_solids", "min_altitude", "max_altitude", "min_above_ground", "max_above_ground"];
const QUERY_KEYS: [&str; 9] = [
    "include_flags",
    "exclude_flags",
    "costs",
    "search",
    "partial",
    "anchor",
    "heuristic_scale",
    "unit_cost",
    "size_compensation",
];

pub(super) const SEARCHES: [(&str, Search); 5] = [
    ("fast", Search::Fast),
    ("shortest", Search::Shortest),
    ("astar", Search::AStar),
    ("theta", Search::Theta),
    ("lazy-theta", Search::LazyTheta),
];

/// Jumps are read first, so that any profile's filter can name the areas and flags that they bring.
pub(super) fn profiles(named: &[Value], level: &LevelSource, names: &mut Names) -> Result<Vec<Profile>> {
    let tables = named.iter().copied().map(table).collect::<Result<Vec<_>>>()?;
    let jumps = tables.iter().map(|table| table.optional("jump", |jump| links::jump(jump, level, names)));
    let jumps = jumps.collect::<Result<Vec<_>>>()?;
    tables.iter().zip(jumps).map(|(table, jump)| profile(table, jump, level.has_voxels(), names)).collect()
}

fn table(named: Value) -> Result<Table> {
    let hint = |_| named.error("each profile needs a name and a table of its own, such as [profile.guard]");
    let table = named.table().map_err(hint)?;
    table.allow(&[&BODY_KEYS[..], &AIR_KEYS, &QUERY_KEYS, &["tags", "jump"]].concat())?;
    Ok(table)
}

fn profile(table: &Table, jump: Option<Jump>, voxel_level: bool, names: &mut Names) -> Result<Profile> {
    let mut profile = body(table)?
        .to_profile(voxel_level)
        .with_name(table.key())
        .with_tags(links::tags(table, names)?.unwrap_or_default())
        .with_filter(areas::filter(table, names)?);
    query_defaults(table, &mut profile)?;
    profile.check().map_err(|error| table.locate(error.into()))?;
    if let Some(value) = table.get("jump") {
        profile.jump = jump;
        let jump_table = value.table()?;
        profile.check().map_err(|error| links::refusal(&jump_table, error).within("jump"))?;
    }
    Ok(profile)
}

fn body(table: &Table) -> Result<ProfileSettings> {
    let number = |key| table.optional(key, Value::number);
    Ok(ProfileSettings {
        moves: table.optional("moves", |moves| parse_moves(&moves.texts()?.join(",")))?,
        radius: number("radius")?,
        height: number("height")?,
        step: number("step")?,
        slope: number("slope")?,
        cell: number("cell")?,
        cell_height: number("cell_height")?,
        voxel: number("voxel")?,
        jump: None,
        speed: number("speed")?,
        fly_speed: number("fly_speed")?,
        acceleration: number("acceleration")?,
        fly_weight: number("fly_weight")?,
        grow_solids: table.optional("grow_solids", Value::boolean)?,
        min_altitude: number("min_altitude")?,
        max_altitude: number("max_altitude")?,
        min_above_ground: number("min_above_ground")?,
        max_above_ground: number("max_above_ground")?,
    })
}

fn query_defaults(table: &Table, profile: &mut Profile) -> Result<()> {
    profile.search = table.optional("search", |value| value.choice(&SEARCHES))?.unwrap_or(profile.search);
    profile.partial = table.optional("partial", Value::boolean)?.unwrap_or(profile.partial);
    profile.anchor = table
        .optional("anchor", |value| value.choice(&[("feet", Anchor::Feet), ("center", Anchor::Center)]))?;
    let tuning = &mut profile.tuning;
    tuning.heuristic_scale =
        table.optional("heuristic_scale", Value::number)?.unwrap_or(tuning.heuristic_scale);
    tuning.unit_cost = table.optional("unit_cost", Value::boolean)?.unwrap_or(tuning.unit_cost);
    tuning.size_compensation =
        table.optional("size_compensation", Value::boolean)?.unwrap_or(tuning.size_compensation);
    Ok(())
}
