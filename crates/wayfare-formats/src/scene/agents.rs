//! A scene's `[[agent]]` tables, and the changes that name agents by their numbers.

use std::ops::Range;

use super::agent_settings::setting_keys;
use super::orders::{ORDERS, order_keys};
use super::reader::Reader;
use super::table::{Table, Value};
use crate::cue::{Cue, Group, Selection};
use crate::error::{Line, Result, refuse};
use crate::profile::ProfileSettings;

/// The most agents of one table.
const MAX_COUNT: u64 = 100_000;

impl Reader<'_> {
    /// An agent may follow a later one, so all are added before any gets its order.
    pub(super) fn add_agents(&mut self, tables: &[(Value, Line)]) -> Result<Vec<(Line, Cue)>> {
        let keys = [&["at", "near", "count", "crowd"][..], &order_keys(), &setting_keys()].concat();
        let (mut cues, mut groups) = (Vec::new(), Vec::new());
        for &(value, line) in tables {
            let (table, first) = (value.table()?, self.agents.len());
            table.allow(&keys)?;
            let group = self.group(&table).map_err(|error| value.locate(error))?;
            cues.push((line, Cue::AddAgents(group.into())));
            groups.push((table, first..self.agents.len(), line));
        }
        for (table, numbers, line) in groups {
            cues.extend(self.order(&table, vec![numbers])?.map(|order| (line, order)));
            if let (Some(formation), None) = (table.get("formation"), table.get("count")) {
                return Err(formation.error("formation only goes with count; add that, or remove formation"));
            }
        }
        Ok(cues)
    }

    pub(super) fn set_agents(&mut self, table: &Table) -> Result<Cue> {
        Ok(Cue::SetAgents(self.chosen(table, &setting_keys())?, self.agent_edit(table)?.into()))
    }

    pub(super) fn order_agents(&self, table: &Table) -> Result<Cue> {
        match self.order(table, self.chosen(table, &order_keys())?)? {
            Some(order) => Ok(order),
            None => refuse!("order does not say what to do; add one of {}", ORDERS.join(", ")),
        }
    }

    pub(super) fn teleport(&self, table: &Table) -> Result<Cue> {
        Ok(Cue::Teleport(self.chosen(table, &["to"])?, table.required("to", |to| self.point(to))?))
    }

    /// Numbers and ranges of them, in rising order and each once.
    pub(super) fn selection(&self, list: Value) -> Result<Selection> {
        let mut ranges =
            list.items().into_iter().map(|item| self.range(item)).collect::<Result<Selection>>()?;
        if ranges.is_empty() {
            refuse!("{} is empty; give the number of an agent", list.key());
        }
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let joins = later.start <= earlier.end;
            earlier.end = if joins { earlier.end.max(later.end) } else { earlier.end };
            joins
        });
        Ok(ranges)
    }

    /// The number of an agent that has been added by now.
    pub(super) fn agent_number(&self, value: Value) -> Result<usize> {
        let (key, number) = (value.key(), value.whole()?);
        let fix = match self.agents.len() {
            count if number < count as u64 => return Ok(number as usize),
            0 => "the scene has no agents so far; add an [[agent]]".to_owned(),
            count => format!("the agents so far are numbered from 0 to {}; name one of those", count - 1),
        };
        Err(value.error(format!("{key} is {number}, but {fix}")))
    }

    fn group(&mut self, table: &Table) -> Result<Group> {
        let count = table.optional("count", |count| count.whole_in(1..=MAX_COUNT))?.unwrap_or(1) as usize;
        self.require_room(count)?;
        let (crowd, edit) = (self.crowd_of(table)?, self.agent_edit(table)?);
        self.agents.resize(self.agents.len() + count, crowd as u8);
        let own = self.profiles.iter().find(|own| edit.profile.as_ref().is_none_or(|name| *name == own.name));
        let written_radius =
            own.map_or_else(|| ProfileSettings::default().to_profile(false).radius, |own| own.radius);
        let near = table.optional("near", |near| match table.optional("at", |_| Ok(()))? {
            Some(()) => Err(near.error("at and near both say where agents start; remove one")),
            None => self.point(near),
        })?;
        let at = near.map_or_else(|| table.required("at", |at| self.point(at)), Ok)?;
        Ok(Group { count, crowd, at, is_near: near.is_some(), edit, written_radius })
    }

    /// The `agents` of a change, which may have these keys besides.
    fn chosen(&self, table: &Table, keys: &[&str]) -> Result<Selection> {
        table.allow(&[&["agents"], keys].concat())?;
        table.required("agents", |list| self.selection(list))
    }

    fn range(&self, item: Value) -> Result<Range<usize>> {
        let Ok(table) = item.table() else { return self.agent_number(item).map(|number| number..number + 1) };
        table.allow(&["from", "to"])?;
        let [from, to] = ["from", "to"].map(|key| table.required(key, |number| self.agent_number(number)));
        match (from?, to?) {
            (from, to) if from <= to => Ok(from..to + 1),
            (from, to) => {
                refuse!("the agents from {from} to {to} run backwards; give the lower number as from")
            }
        }
    }
}
