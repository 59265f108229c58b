//! Writing an edit at the very start into the scene's own tables, where that means the same as a change.

use std::collections::BTreeSet;
use std::ops::Range;

use toml_edit::{InlineTable, Table};

use super::changes::{self, Action};
use super::present::{agent_count, flock_name, link_name};
use super::tables::{self, list_mut, set, set_all, spread, table_mut};
use super::values::{as_agents, merge, text_in};

/// All that belongs to an agent's order.
const ORDER_KEYS: [&str; 15] = [
    "goal",
    "waypoints",
    "follow",
    "velocity",
    "hold",
    "stop",
    "within",
    "partial",
    "repeat",
    "interval",
    "tether",
    "link_timeout",
    "formation",
    "facing",
    "spacing",
];

/// Gives nothing if only a change can say it, and may then have spoilt the document.
pub(crate) fn fold(root: &mut Table, action: &Action) -> Option<()> {
    // The tables are read before all changes, so one at time 0 would overrule this.
    if changes::read(root).iter().any(|change| change.is_at(0.0) && is_rival(&change.action.key, &action.key))
    {
        return None;
    }
    match action.key.split_once('_').unwrap_or(("", &action.key)) {
        ("add", kind @ ("agent" | "flock" | "link")) => list_mut(root, kind).push(spread(action.table()?)),
        ("add" | "set", kind @ ("crowd" | "filter" | "avoidance")) => {
            let path = [kind, action.name()?];
            let mut table = tables::read(root, &path);
            merge(&mut table, action.table()?);
            set_all(table_mut(root, &path), &table, &["name"]);
        }
        ("set", "sim") => set_all(table_mut(root, &["sim"]), action.table()?, &[]),
        ("set", "agent") | ("", "order") => edit_agents(root, action.table()?, action.key == "order")?,
        ("remove", "agent") => remove_agents(root, &as_agents(&action.value))?,
        (verb @ ("set" | "remove"), kind @ ("flock" | "link")) => edit_listed(root, verb, kind, action)?,
        _ => return None,
    }
    Some(())
}

fn is_rival(earlier: &str, later: &str) -> bool {
    let kind = |key: &'_ str| match key.rsplit('_').next() {
        Some("order" | "teleport") => "agent".to_owned(),
        Some("on" | "off") => "link".to_owned(),
        kind => kind.unwrap_or_default().to_owned(),
    };
    kind(earlier) == kind(later) && (earlier.starts_with("add_") || !later.starts_with("add_"))
}

/// The places of the `[[agent]]` tables that stand for exactly these agents.
fn whole_tables(root: &Table, agents: &[Range<usize>]) -> Option<Vec<usize>> {
    let chosen: BTreeSet<_> = agents.iter().cloned().flatten().collect();
    let (mut first, mut covered, mut places) = (0, 0, Vec::new());
    for (place, count) in tables::list(root, "agent").iter().map(agent_count).enumerate() {
        if chosen.range(first..first + count).count() == count {
            covered += count;
            places.push(place);
        }
        first += count;
    }
    (covered == chosen.len()).then_some(places)
}

fn edit_agents(root: &mut Table, edit: &InlineTable, is_order: bool) -> Option<()> {
    let places = whole_tables(root, &as_agents(edit.get("agents")?))?;
    if places.len() > 1 && edit.contains_key("formation") {
        return None;
    }
    for place in places {
        let table = list_mut(root, "agent").get_mut(place)?;
        ORDER_KEYS
            .iter()
            .filter(|key| is_order && !edit.contains_key(key))
            .for_each(|key| set(table, key, None));
        set_all(table, edit, &["agents"]);
    }
    Some(())
}

/// Only the newest can go without giving others new numbers.
fn remove_agents(root: &mut Table, agents: &[Range<usize>]) -> Option<()> {
    let places = whole_tables(root, agents)?;
    let more_come = changes::read(root).iter().any(|change| change.action.key == "add_agent");
    let list = list_mut(root, "agent");
    let are_newest = !more_come && places.first()? + places.len() == list.len();
    are_newest.then(|| places.into_iter().rev().for_each(|place| _ = list.remove(place)))
}

fn edit_listed(root: &mut Table, verb: &str, kind: &str, action: &Action) -> Option<()> {
    let (written, name_of) = (tables::list(root, kind), if kind == "link" { link_name } else { flock_name });
    let place = (0..written.len()).find(|&place| Some(&*name_of(place, &written[place])) == action.name())?;
    let list = list_mut(root, kind);
    if verb == "remove" {
        // Flocks without names go by their numbers.
        return (kind == "link" || place + 1 == list.len()).then(|| _ = list.remove(place));
    }
    let (table, edit) = (list.get_mut(place)?, action.table()?);
    table.retain(|key, _| kind == "flock" || edit.contains_key(key));
    set_all(table, edit, &["name"]);
    Some(())
}

/// Writes down the name by which the studio knows a link that has none, so that a change can name it.
pub(crate) fn name_link(root: &mut Table, name: &str) {
    let is_meant = |(place, link): &(usize, &InlineTable)| {
        text_in(link, "name").is_none() && link_name(*place, link) == name
    };
    let place = tables::list(root, "link").iter().enumerate().find(is_meant).map(|(place, _)| place);
    if let Some(table) = place.and_then(|place| list_mut(root, "link").get_mut(place)) {
        set(table, "name", Some(&name.into()));
    }
}
