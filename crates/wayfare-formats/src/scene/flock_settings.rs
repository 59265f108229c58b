//! A scene's `[flock_settings.NAME]` tables, which may also stand in a flock's own.

use std::ops::RangeInclusive;

use wayfare::{FlockSettings, QueueCurve, QueueSwaps};

use super::table::{Table, Value};
use crate::error::{Result, quoted, refuse};

type Preset = fn() -> FlockSettings;

const PRESETS: [(&str, Preset); 5] = [
    ("birds", FlockSettings::birds),
    ("fish", FlockSettings::fish),
    ("swarm", FlockSettings::swarm),
    ("escort", FlockSettings::escort),
    ("herd", FlockSettings::herd),
];
const KEYS: [&str; 20] = [
    "preset",
    "spacing",
    "pursuit_weight",
    "slow_down_radius",
    "distance_behind",
    "distance_above",
    "braking",
    "alignment_weight",
    "alignment_radius",
    "cohesion_weight",
    "cohesion_radius",
    "separation_weight",
    "separation_radius",
    "max_neighbours",
    "wander_weight",
    "circling",
    "queue",
    "linear_queue",
    "swaps",
    "transition_time",
];

pub(super) fn flock_settings(table: &Table) -> Result<FlockSettings> {
    table.allow(&KEYS)?;
    if table.get("queue").is_some() {
        table.one_of(&["queue", "linear_queue"], "a flock's queue", "remove the other")?;
    }
    let mut settings =
        table.optional("preset", |name| name.choice(&PRESETS))?.unwrap_or(FlockSettings::new)();
    for value in table.values() {
        set(&mut settings, value)?;
        settings.check().map_err(|error| value.locate(error.into()))?;
    }
    Ok(settings)
}

/// A table of settings, or the name of one. The scene's own come before a preset of the same name.
pub(super) fn chosen_settings(value: Value, named: &[(String, FlockSettings)]) -> Result<FlockSettings> {
    if let Ok(table) = value.table() {
        return flock_settings(&table);
    }
    let name = value.text()?;
    let own = named.iter().find(|(other, _)| other == name).map(|(_, settings)| settings.clone());
    let Some(settings) = own.or_else(|| value.choice(&PRESETS).ok().map(|preset| preset())) else {
        let names: Vec<_> =
            named.iter().map(|(name, _)| quoted(name)).chain(PRESETS.map(|(name, _)| quoted(name))).collect();
        refuse!(
            "settings is {}, but it must be one of {}; or add a [flock_settings.NAME] for it",
            quoted(name),
            names.join(", ")
        );
    };
    Ok(settings)
}

fn set(settings: &mut FlockSettings, value: Value) -> Result<()> {
    match value.key() {
        "spacing" => settings.spacing = value.number()?,
        "pursuit_weight" => settings.pursuit_weight = value.number()?,
        "slow_down_radius" => settings.slow_down_radius = value.or_default(Value::number)?,
        "distance_behind" => settings.distance_behind = value.or_default(Value::number)?,
        "distance_above" => settings.distance_above = value.number()?,
        "braking" => settings.braking = value.number()?,
        "alignment_weight" => settings.alignment_weight = value.number()?,
        "alignment_radius" => settings.alignment_radius = value.or_default(Value::number)?,
        "cohesion_weight" => settings.cohesion_weight = value.number()?,
        "cohesion_radius" => settings.cohesion_radius = value.or_default(Value::number)?,
        "separation_weight" => settings.separation_weight = value.number()?,
        "separation_radius" => settings.separation_radius = value.or_default(Value::number)?,
        "wander_weight" => settings.wander_weight = value.number()?,
        "circling" => settings.circling = value.number()?,
        "transition_time" => settings.transition_time = value.number()?,
        "max_neighbours" => settings.max_neighbours = value.or_default(Value::small)?,
        "queue" => settings.queue = value.or_default(keys)?.map(QueueCurve::stepped).unwrap_or_default(),
        "linear_queue" => {
            settings.queue = value.or_default(keys)?.map(QueueCurve::linear).unwrap_or_default()
        }
        "swaps" => settings.swaps = value.or_default(|table| swaps(&table.table()?))?,
        _ => {}
    }
    Ok(())
}

fn keys(list: Value) -> Result<Vec<(u32, f32)>> {
    let key = |item: Value| match item.items()[..] {
        [place, multiple] => Ok((place.small()?, multiple.number()?)),
        _ => Err(item.error(format!(
            "{} must be a list of places with their multiples, as [[0, 0], [4, 1.5]]",
            list.key()
        ))),
    };
    list.items().into_iter().map(key).collect()
}

fn swaps(table: &Table) -> Result<QueueSwaps> {
    table.allow(&["delay", "distance", "count"])?;
    Ok(QueueSwaps::new(
        table.required("delay", |value| range(value, Value::number))?,
        table.required("distance", |value| range(value, Value::small))?,
        table.required("count", |value| range(value, Value::small))?,
    ))
}

fn range<'a, T>(value: Value<'a>, read: impl Fn(Value<'a>) -> Result<T>) -> Result<RangeInclusive<T>> {
    match value.items()[..] {
        [only] => Ok(read(only)?..=read(only)?),
        [least, most] => Ok(read(least)?..=read(most)?),
        _ => refuse!("{} must be one number, or the least and the most, as [1, 3]", value.key()),
    }
}
