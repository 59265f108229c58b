//! A scene's `[[flock]]` and `[flock_settings.NAME]` tables.

use std::ops::RangeInclusive;

use wayfare::{FlockSettings, Profile, QueueCurve, QueueSwaps};

use super::agents::{MAX_AGENTS, profile, whole_in};
use super::table::{Table, Value};
use crate::error::{Result, quoted, refuse};
use crate::flocks::Troop;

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

pub(super) fn named_settings(named: Value) -> Result<(String, FlockSettings)> {
    let hint =
        |_| named.error("flock settings need a name and a table of their own, such as [flock_settings.calm]");
    let table = named.table().map_err(hint)?;
    table.allow(&KEYS)?;
    if table.get("queue").is_some() {
        table.one_of(&["queue", "linear_queue"], "a flock's queue", "remove the other")?;
    }
    let preset = table.optional("preset", |name| name.choice(&PRESETS))?.unwrap_or(FlockSettings::new);
    let settings = table.values().into_iter().try_fold(preset(), |settings, value| {
        let changed = setting(settings, value)?;
        changed.check().map(|()| changed).map_err(|error| value.locate(error.into()))
    })?;
    Ok((named.key().to_owned(), settings))
}

/// `agents` is how many agents the scene has.
pub(super) fn troops(
    list: Value,
    profiles: &[Profile],
    named: &[(String, FlockSettings)],
    agents: usize,
) -> Result<Vec<Troop>> {
    let (mut troops, mut total) = (Vec::new(), agents);
    for (value, line) in list.items_with_lines() {
        let table = value.table()?;
        table.allow(&["profile", "leader", "count", "settings"])?;
        let count = table.required("count", |count| whole_in(count, 0..=MAX_AGENTS as u64))? as usize;
        total += count;
        if total > MAX_AGENTS {
            return Err(value.error(format!("this makes {total} agents and members, but a scene may have at most {MAX_AGENTS}; lower a count")));
        }
        troops.push(Troop {
            line,
            count,
            profile: table.optional("profile", |name| profile(name, profiles))?,
            leader: table.required("leader", |number| leader(number, agents))?,
            settings: table.optional("settings", |name| chosen_settings(name, named))?.unwrap_or_default(),
        });
    }
    Ok(troops)
}

fn leader(value: Value, agents: usize) -> Result<usize> {
    match (value.whole()?, agents) {
        (number, 0) => {
            refuse!("leader is {number}, but the scene has no agents; add an [[agent]] to lead the flock")
        }
        (number, _) if number < agents as u64 => Ok(number as usize),
        (number, _) => refuse!(
            "leader is {number}, but the scene's agents are numbered from 0 to {}; name one of those",
            agents - 1
        ),
    }
}

/// The scene's own come before a preset of the same name.
fn chosen_settings(value: Value, named: &[(String, FlockSettings)]) -> Result<FlockSettings> {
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

fn setting(settings: FlockSettings, value: Value) -> Result<FlockSettings> {
    Ok(match value.key() {
        "spacing" => settings.with_spacing(value.number()?),
        "pursuit_weight" => settings.with_pursuit_weight(value.number()?),
        "slow_down_radius" => settings.with_slow_down_radius(value.number()?),
        "distance_behind" => settings.with_distance_behind(value.number()?),
        "distance_above" => settings.with_distance_above(value.number()?),
        "braking" => settings.with_braking(value.number()?),
        "alignment_weight" => settings.with_alignment_weight(value.number()?),
        "alignment_radius" => settings.with_alignment_radius(value.number()?),
        "cohesion_weight" => settings.with_cohesion_weight(value.number()?),
        "cohesion_radius" => settings.with_cohesion_radius(value.number()?),
        "separation_weight" => settings.with_separation_weight(value.number()?),
        "separation_radius" => settings.with_separation_radius(value.number()?),
        "max_neighbours" => settings.with_max_neighbours(small(value)?),
        "wander_weight" => settings.with_wander_weight(value.number()?),
        "circling" => settings.with_circling(value.number()?),
        "queue" => settings.with_queue(QueueCurve::stepped(keys(value)?)),
        "linear_queue" => settings.with_queue(QueueCurve::linear(keys(value)?)),
        "swaps" => settings.with_swaps(swaps(&value.table()?)?),
        "transition_time" => settings.with_transition_time(value.number()?),
        _ => settings,
    })
}

fn keys(list: Value) -> Result<Vec<(u32, f32)>> {
    let key = |item: Value| match item.items()[..] {
        [place, multiple] => Ok((small(place)?, multiple.number()?)),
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
        table.required("distance", |value| range(value, small))?,
        table.required("count", |value| range(value, small))?,
    ))
}

fn range<'a, T>(value: Value<'a>, read: impl Fn(Value<'a>) -> Result<T>) -> Result<RangeInclusive<T>> {
    match value.items()[..] {
        [only] => Ok(read(only)?..=read(only)?),
        [least, most] => Ok(read(least)?..=read(most)?),
        _ => refuse!("{} must be one number, or the least and the most, as [1, 3]", value.key()),
    }
}

fn small(value: Value) -> Result<u32> {
    whole_in(value, 0..=u32::MAX.into()).map(|number| number as u32)
}
