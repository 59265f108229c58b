//! What a scene's text says of each thing at one moment: its table, with the changes so far applied.

use glam::Vec3;
use toml_edit::{InlineTable, Table, Value};
use wayfare::UpAxis;

use super::changes::{Change, PROP_ACTIONS};
use super::tables;
use super::values::{as_agents, as_point, keys, merge, number_in, text_in};

/// A scene at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Present<'a> {
    pub(super) root: &'a Table,
    pub(super) changes: &'a [Change],
}

/// An obstacle, a zone or added geometry.
#[derive(Clone)]
pub(crate) struct Prop {
    pub(crate) name: String,
    pub(crate) added: Change,
    /// The sum of its moves since, in the engine's axes.
    pub(crate) offset: Vec3,
    /// With its turns since.
    pub(crate) degrees: f32,
}

impl<'a> Present<'a> {
    fn tables_of(self, keys: [String; 2]) -> impl Iterator<Item = &'a InlineTable> {
        self.changes
            .iter()
            .filter(move |change| keys.contains(&change.action.key))
            .filter_map(|change| change.action.table())
    }

    /// All that are written as `[kind.NAME]` or added since, after those that every scene has.
    pub(crate) fn named(self, kind: &str, built_in: &[&str]) -> Vec<(String, InlineTable)> {
        let mut all: Vec<_> = built_in.iter().map(|&name| (name.to_owned(), InlineTable::new())).collect();
        let written = self.root.get(kind).map(tables::copy).unwrap_or_default();
        let first = written.iter().filter_map(|(name, table)| Some((name, table.as_inline_table()?)));
        let edits = self.tables_of([format!("add_{kind}"), format!("set_{kind}")]);
        for (name, edit) in first.chain(edits.filter_map(|edit| Some((text_in(edit, "name")?, edit)))) {
            match all.iter_mut().find(|(own, _)| own == name) {
                Some((_, table)) => merge(table, edit),
                None => all.push((name.to_owned(), edit.clone())),
            }
        }
        all
    }

    pub(crate) fn sim(self) -> InlineTable {
        let mut sim = tables::read(self.root, &["sim"]);
        self.tables_of(["set_sim".into(), String::new()]).for_each(|edit| merge(&mut sim, edit));
        sim
    }

    /// How many numbers agents have been given.
    pub(crate) fn agent_count(self) -> usize {
        let added = self.tables_of(["add_agent".into(), String::new()]);
        tables::list(self.root, "agent").iter().map(agent_count).chain(added.map(agent_count)).sum()
    }

    pub(crate) fn agent(self, number: usize) -> InlineTable {
        let (mut agent, mut next) = (InlineTable::new(), 0);
        let first = tables::list(self.root, "agent");
        let later: Vec<_> = self.tables_of(["add_agent".into(), "set_agent".into()]).collect();
        for table in first.iter().chain(later) {
            let numbers = table.get("agents").map(as_agents).unwrap_or_else(|| {
                let first = next;
                next += agent_count(table);
                std::iter::once(first..next).collect()
            });
            if numbers.iter().any(|range| range.contains(&number)) {
                merge(&mut agent, table);
            }
        }
        agent
    }

    /// Each has its settings as a table, even if they were written as a name.
    pub(crate) fn flocks(self) -> Vec<(String, InlineTable)> {
        let mut flocks = self.listed("flock", flock_name, merge);
        for settings in flocks.iter_mut().filter_map(|(_, flock)| flock.get_mut("settings")) {
            if let Some(name) = settings.as_str() {
                let own = self.root.get("flock_settings").and_then(|all| all.get(name)).map(tables::copy);
                *settings = Value::from(own.unwrap_or_else(|| keys! { "preset" => name }));
            }
        }
        flocks
    }

    /// Those that share a name are left out, since no change can tell them apart.
    pub(crate) fn links(self) -> Vec<(String, InlineTable)> {
        let links = self.listed("link", link_name, InlineTable::clone_from);
        let is_alone = |name: &str| links.iter().filter(|(other, _)| other == name).count() == 1;
        links.iter().filter(|(name, _)| is_alone(name)).cloned().collect()
    }

    fn listed(
        self,
        kind: &str,
        name_of: fn(usize, &InlineTable) -> String,
        apply: fn(&mut InlineTable, &InlineTable),
    ) -> Vec<(String, InlineTable)> {
        let written = tables::list(self.root, kind).into_iter().enumerate();
        let mut all: Vec<_> = written.map(|(place, table)| (name_of(place, &table), table)).collect();
        let mut count = all.len();
        for Change { action, .. } in self.changes {
            let named = all.iter_mut().filter(|(name, _)| Some(name.as_str()) == action.name());
            match (action.key.split_once('_'), action.table()) {
                (Some(("switch", state)), _) if kind == "link" => {
                    named.for_each(|(_, link)| _ = link.insert("on", (state == "on").into()));
                }
                (Some((_, other)), _) if other != kind => {}
                (Some(("add", _)), Some(table)) => {
                    all.push((name_of(count, table), table.clone()));
                    count += 1;
                }
                (Some(("set", _)), Some(edit)) => named.for_each(|(_, table)| apply(table, edit)),
                (Some(("remove", _)), _) => all.retain(|(name, _)| Some(name.as_str()) != action.name()),
                _ => {}
            }
        }
        all
    }

    pub(crate) fn props(self, up: UpAxis) -> Vec<Prop> {
        let mut props = Vec::<Prop>::new();
        for change in self.changes {
            let (Some(name), table) = (change.action.name(), change.action.table()) else { continue };
            let degrees = table.and_then(|table| number_in(table, "degrees")).unwrap_or(0.0) as f32;
            match change.action.key.as_str() {
                key if PROP_ACTIONS.contains(&key) => {
                    props.push(Prop {
                        name: name.to_owned(),
                        added: change.clone(),
                        offset: Vec3::ZERO,
                        degrees,
                    });
                }
                "move_prop" => {
                    for prop in props.iter_mut().filter(|prop| prop.name == name) {
                        prop.offset +=
                            table.and_then(|table| as_point(table.get("by")?, up)).unwrap_or_default();
                        prop.degrees += degrees;
                    }
                }
                "remove_prop" | "unblock" => props.retain(|prop| prop.name != name),
                _ => {}
            }
        }
        props
    }
}

/// How many agents a table stands for.
pub(super) fn agent_count(table: &InlineTable) -> usize {
    number_in(table, "count").map_or(1, |count| count as usize)
}

pub(super) fn flock_name(number: usize, table: &InlineTable) -> String {
    text_in(table, "name").map_or_else(|| number.to_string(), str::to_owned)
}

pub(super) fn link_name(number: usize, table: &InlineTable) -> String {
    text_in(table, "name").map_or_else(|| format!("unnamed link {}", number + 1), str::to_owned)
}
