//! A scene's `[profile.NAME]` tables.

use wayfare::{Anchor, Filter, Jump, Names, Profile, Search};

use super::table::{Table, Value};
use super::{areas, links};
use crate::error::{Result, quoted};
use crate::level::LevelSource;
use crate::profile::{ProfileSettings, SHORT_FORMS, long_form, parse_moves};

const BODY_KEYS: [&str; 12] = [
    "moves",
    "radius",
    "height",
    "step_height",
    "max_slope",
    "cell_size",
    "cell_height",
    "voxel_size",
    "speed",
    "fly_speed",
    "acceleration",
    "fly_weight",
];
const AIR_KEYS: [&str; 5] =
    ["grow_solids", "min_altitude", "max_altitude", "min_above_ground", "max_above_ground"];
const QUERY_KEYS: [&str; 6] =
    ["search", "partial", "anchor", "heuristic_scale", "unit_cost", "size_compensation"];

pub(super) const SEARCHES: [(&str, Search); 5] = [
    ("fast", Search::Fast),
    ("shortest", Search::Shortest),
    ("astar", Search::AStar),
    ("theta", Search::Theta),
    ("lazy-theta", Search::LazyTheta),
];

/// Jumps are read first, so that any profile's filter can name the areas and flags that they bring.
pub(super) fn profiles(tables: &[Table], level: &LevelSource, names: &mut Names) -> Result<Vec<Profile>> {
    let short_forms = SHORT_FORMS.map(|(short, _)| short);
    let keys = [&BODY_KEYS[..], &AIR_KEYS, &areas::FILTER_KEYS, &QUERY_KEYS, &["tags", "jump"], &short_forms]
        .concat();
    tables.iter().try_for_each(|table| table.allow(&keys))?;
    let jumps = tables.iter().map(|table| table.optional("jump", |jump| links::jump(jump, level, names)));
    let jumps = jumps.collect::<Result<Vec<_>>>()?;
    tables.iter().zip(jumps).map(|(table, jump)| profile(table, jump, level.has_voxels(), names)).collect()
}

fn profile(table: &Table, jump: Option<Jump>, voxel_level: bool, names: &mut Names) -> Result<Profile> {
    let mut profile = body(table)?
        .to_profile(voxel_level)
        .with_name(table.key())
        .with_tags(links::tags(table, names)?.unwrap_or_default())
        .with_filter(areas::edited_filter(Filter::new(), table, names)?);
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
    let number = |key| number(table, key);
    Ok(ProfileSettings {
        moves: table.optional("moves", |moves| parse_moves(&moves.texts()?.join(",")))?,
        radius: number("radius")?,
        height: number("height")?,
        step_height: number("step_height")?,
        max_slope: number("max_slope")?,
        cell_size: number("cell_size")?,
        cell_height: number("cell_height")?,
        voxel_size: number("voxel_size")?,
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

/// It may be written under its short form.
fn number(table: &Table, key: &str) -> Result<Option<f32>> {
    let given: Vec<_> = table.values().into_iter().filter(|value| long_form(value.key()) == key).collect();
    if let [first, second, ..] = given[..] {
        return Err(second.error(format!(
            "{} and {} are the same setting; remove one",
            first.key(),
            second.key()
        )));
    }
    given.first().map(|value| value.number()).transpose()
}

/// The name of one of the scene's profiles.
pub(super) fn profile_name(value: Value, profiles: &[Profile]) -> Result<String> {
    let name = value.text()?;
    if !profiles.iter().any(|profile| profile.name == name) {
        return Err(value.error(format!(
            "the scene has no profile called {}; add a [profile.NAME] for it, or name one that it has",
            quoted(name)
        )));
    }
    Ok(name.to_owned())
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
