//! A scene's `[[agent]]` tables.

use std::ops::RangeInclusive;

use wayfare::{AgentSettings, AvoidanceId, Formation, Names, Profile, SearchTuning};

use super::links::tags;
use super::profiles::SEARCHES;
use super::table::{Table, Value};
use crate::agents::{Aim, Group};
use crate::error::{Result, quoted, refuse};

/// The most agents of one table, and of a scene. An agent takes about a kilobyte.
const MAX_COUNT: u64 = 100_000;
pub(super) const MAX_AGENTS: usize = 1_000_000;

/// The engine's limits, which it would only report once the level is baked.
const LENGTHS: RangeInclusive<f32> = 0.0..=1e6;
const TIMES: RangeInclusive<f32> = 0.0..=1e9;
const RATES: RangeInclusive<f32> = 1e-6..=1e9;
const SPACINGS: RangeInclusive<f32> = 1e-3..=1e6;

const ORDERS: [&str; 5] = ["goal", "follow", "waypoints", "velocity", "hold"];
/// The keys that qualify another, each with those that it can go with.
const QUALIFIERS: [(&str, &[&str]); 9] = [
    ("within", &["goal", "follow", "waypoints"]),
    ("partial", &["goal", "waypoints"]),
    ("tether", &["follow"]),
    ("interval", &["follow"]),
    ("link_timeout", &["follow"]),
    ("repeat", &["waypoints"]),
    ("formation", &["goal"]),
    ("formation", &["count"]),
    ("spacing", &["formation"]),
];
const KEYS: [&str; 42] = [
    "profile",
    "at",
    "count",
    "goal",
    "follow",
    "waypoints",
    "velocity",
    "hold",
    "within",
    "partial",
    "repeat",
    "interval",
    "tether",
    "link_timeout",
    "formation",
    "spacing",
    "radius",
    "height",
    "speed",
    "fly_speed",
    "fly_weight",
    "search",
    "heuristic_scale",
    "unit_cost",
    "size_compensation",
    "acceleration",
    "turn_rate",
    "neighbour_range",
    "short_cut_range",
    "separation_weight",
    "priority",
    "groups",
    "avoided_groups",
    "avoidance",
    "anticipates_turns",
    "avoids",
    "separates",
    "takes_short_cuts",
    "replans",
    "tags",
    "link_range",
    "landing_distance",
];

pub(super) fn groups(list: Value, profiles: &[Profile], names: &mut Names) -> Result<Vec<Group>> {
    let (tables, mut groups, mut total) = (list.items_with_lines(), Vec::new(), 0);
    for &(value, line) in &tables {
        let group = group(&value.table()?, profiles, names, total, line)?;
        total = group.numbers.end;
        if total > MAX_AGENTS {
            return Err(value.error(format!(
                "this makes {total} agents, but a scene may have at most {MAX_AGENTS}; lower a count"
            )));
        }
        groups.push(group);
    }
    // An agent may follow a later one, so this has to wait until all are counted.
    for ((value, _), group) in tables.into_iter().zip(&groups) {
        if let Some(Aim::Agent(leader)) = group.aim {
            value.table()?.required("follow", |_| check_leader(leader, group, total))?;
        }
    }
    Ok(groups)
}

fn group(table: &Table, profiles: &[Profile], names: &mut Names, first: usize, line: usize) -> Result<Group> {
    table.allow(&KEYS)?;
    let count = table.optional("count", |count| whole_in(count, 1..=MAX_COUNT))?.unwrap_or(1);
    let profile = table.optional("profile", |name| profile(name, profiles))?;
    let own = profiles.iter().find(|own| profile.as_ref().is_none_or(|name| *name == own.name));
    let group = Group {
        numbers: first..first + count as usize,
        line,
        profile,
        at: table.required("at", Value::triple)?,
        settings: settings(table, own.map(|own| own.tuning).unwrap_or_default(), names)?,
        aim: aim(table)?,
        within: table.optional("within", |metres| number_in(metres, LENGTHS))?.unwrap_or_default(),
        partial: table.optional("partial", Value::boolean)?.unwrap_or_default(),
        interval: table.optional("interval", |seconds| number_in(seconds, TIMES))?,
        tether: table.optional("tether", |metres| number_in(metres, LENGTHS))?,
        link_timeout: table.optional("link_timeout", |seconds| number_in(seconds, TIMES))?,
        formation: formation(table)?,
    };
    refuse_lone_qualifiers(table).map(|()| group)
}

pub(super) fn profile(value: Value, profiles: &[Profile]) -> Result<String> {
    let name = value.text()?;
    if !profiles.iter().any(|profile| profile.name == name) {
        refuse!(
            "the scene has no profile called {}; add a [profile.NAME] for it, or name one that it has",
            quoted(name)
        );
    }
    Ok(name.to_owned())
}

fn aim(table: &Table) -> Result<Option<Aim>> {
    let holds = table.optional("hold", Value::boolean)?.unwrap_or_default();
    let is_order = |value: &Value| ORDERS.contains(&value.key()) && (holds || value.key() != "hold");
    let mut orders = table.values().into_iter().filter(is_order);
    let Some(order) = orders.next() else { return Ok(None) };
    if let Some(second) = orders.next() {
        let (first, key) = (order.key(), second.key());
        return Err(second
            .error(format!("{first} and {key} are both orders, but an agent takes one; remove the other")));
    }
    Ok(Some(match order.key() {
        "goal" => Aim::Point(order.triple()?),
        "follow" => Aim::Agent(order.whole()?),
        "velocity" => Aim::Velocity(order.triple()?),
        "waypoints" => Aim::Waypoints {
            points: table.required("waypoints", waypoints)?,
            repeats: table.optional("repeat", Value::boolean)?.unwrap_or_default(),
        },
        _ => Aim::Hold,
    }))
}

fn waypoints(value: Value) -> Result<Vec<[f32; 3]>> {
    let points = value.triples()?;
    if points.is_empty() {
        refuse!("waypoints is empty; give at least one point, as [[x, y, z]]");
    }
    Ok(points)
}

fn check_leader(leader: u64, group: &Group, total: usize) -> Result<()> {
    if leader >= total as u64 {
        refuse!(
            "follow is {leader}, but the scene's agents are numbered from 0 to {}; name one of those",
            total - 1
        );
    } else if group.numbers.contains(&(leader as usize)) {
        refuse!("follow is {leader}, but that agent would follow itself; name one from another [[agent]]");
    }
    Ok(())
}

fn refuse_lone_qualifiers(table: &Table) -> Result<()> {
    for (key, partners) in QUALIFIERS {
        if let Some(value) = table.get(key)
            && partners.iter().all(|partner| table.get(partner).is_none())
        {
            let message =
                format!("{key} only goes with {}; add that, or remove {key}", partners.join(" or "));
            return Err(value.error(message));
        }
    }
    Ok(())
}

fn formation(table: &Table) -> Result<Option<Formation>> {
    let figures = [
        ("ring", Formation::ring as fn() -> Formation),
        ("line", Formation::line),
        ("column", Formation::column),
        ("wedge", Formation::wedge),
        ("grid", Formation::grid),
    ];
    let spacing = table.optional("spacing", |metres| number_in(metres, SPACINGS))?;
    let figure = table.optional("formation", |name| name.choice(&figures))?;
    Ok(figure.map(|figure| spacing.map_or_else(figure, |metres| figure().with_spacing(metres))))
}

/// `usual` is the tuning of the agent's profile.
fn settings(table: &Table, usual: SearchTuning, names: &mut Names) -> Result<AgentSettings> {
    const AVOIDANCES: [(&str, AvoidanceId); 4] = [
        ("cheap", AvoidanceId::CHEAP),
        ("quick", AvoidanceId::QUICK),
        ("good", AvoidanceId::GOOD),
        ("careful", AvoidanceId::CAREFUL),
    ];
    let bits = |value| whole_in(value, 0..=u32::MAX.into()).map(|bits| bits as u32);
    table.values().into_iter().try_fold(AgentSettings::new(), |settings, value| {
        let tuning = settings.tuning.unwrap_or(usual);
        Ok(match value.key() {
            "radius" => settings.with_radius(number_in(value, LENGTHS)?),
            "height" => settings.with_height(number_in(value, RATES)?),
            "speed" => settings.with_speed(number_in(value, RATES)?),
            "fly_speed" => settings.with_fly_speed(number_in(value, RATES)?),
            "fly_weight" => settings.with_fly_weight(number_in(value, RATES)?),
            "search" => settings.with_search(value.choice(&SEARCHES)?),
            "heuristic_scale" => settings.with_tuning(tuning.with_heuristic_scale(number_in(value, TIMES)?)),
            "unit_cost" => settings.with_tuning(tuning.with_unit_cost(value.boolean()?)),
            "size_compensation" => settings.with_tuning(tuning.with_size_compensation(value.boolean()?)),
            "acceleration" => settings.with_acceleration(number_in(value, RATES)?),
            "turn_rate" => settings.with_turn_rate(number_in(value, RATES)?),
            "neighbour_range" => settings.with_neighbour_range(number_in(value, LENGTHS)?),
            "short_cut_range" => settings.with_short_cut_range(number_in(value, LENGTHS)?),
            "separation_weight" => settings.with_separation_weight(number_in(value, 0.0..=10.0)?),
            "priority" => settings.with_priority(whole_in(value, 0..=u8::MAX.into())? as u8),
            "groups" => settings.with_groups(bits(value)?),
            "avoided_groups" => settings.with_avoided_groups(bits(value)?),
            "avoidance" => settings.with_avoidance(value.choice(&AVOIDANCES)?),
            "anticipates_turns" => settings.with_anticipates_turns(value.boolean()?),
            "avoids" => settings.with_avoids(value.boolean()?),
            "separates" => settings.with_separates(value.boolean()?),
            "takes_short_cuts" => settings.with_takes_short_cuts(value.boolean()?),
            "replans" => settings.with_replans(value.boolean()?),
            "tags" => settings.with_tags(tags(table, names)?.unwrap_or_default()),
            "link_range" => settings.with_link_range(number_in(value, LENGTHS)?),
            "landing_distance" => settings.with_landing_distance(number_in(value, LENGTHS)?),
            _ => settings,
        })
    })
}

fn number_in(value: Value, limits: RangeInclusive<f32>) -> Result<f32> {
    within_limits(value, value.number()?, limits)
}

pub(super) fn whole_in(value: Value, limits: RangeInclusive<u64>) -> Result<u64> {
    within_limits(value, value.whole()?, limits)
}

fn within_limits<T: PartialOrd + std::fmt::Display>(
    value: Value,
    number: T,
    limits: RangeInclusive<T>,
) -> Result<T> {
    if !limits.contains(&number) {
        let (key, least, most) = (value.key(), limits.start(), limits.end());
        return Err(value.error(format!("{key} is {number}, but it must be from {least} to {most}")));
    }
    Ok(number)
}
