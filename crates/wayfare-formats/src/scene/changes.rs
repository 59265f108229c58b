//! A scene's `[[change]]` tables.

use wayfare::Names;

use super::areas::{FILTER_KEYS, edited_filter};
use super::crowds::crowd;
use super::links::{self, mark};
use super::profiles::profile_name;
use super::props::{PROP_ACTIONS, check_names};
use super::reader::Reader;
use super::sim::{RUNNING_KEYS, running};
use super::table::{Table, Value};
use crate::change::{Action, Change, Design, SAME_TIME};
use crate::cue::Cue;
use crate::error::{Line, Result, refuse};
use crate::level::LevelSource;
use crate::link_change::LinkChange;

const LINK_ACTIONS: [&str; 6] =
    ["add_link", "set_link", "set_link_group", "switch_on", "switch_off", "remove_link"];
const CAST_ACTIONS: [&str; 18] = [
    "add_agent",
    "set_agent",
    "order",
    "teleport",
    "remove_agent",
    "add_flock",
    "set_flock",
    "remove_flock",
    "add_mover",
    "set_mover",
    "remove_mover",
    "add_crowd",
    "set_crowd",
    "add_filter",
    "set_filter",
    "add_avoidance",
    "set_avoidance",
    "set_sim",
];

/// Adds the areas and flags that changes bring, for profiles to name. What is wrong is told when they are read.
pub(super) fn add_mark_names(list: Value, level: &LevelSource, names: &mut Names) {
    let actions =
        list.items().into_iter().filter_map(|item| item.table().ok()).flat_map(|table| table.values());
    for action in actions.filter(|action| ["add_zone", "add_link", "set_link"].contains(&action.key())) {
        _ = action.table().and_then(|table| mark(&table, level, names));
    }
}

impl Reader<'_> {
    /// The changes in the order in which they apply. They are read in that order too.
    pub(super) fn changes(&mut self, list: Value) -> Result<Vec<Change<Design>>> {
        let actions = [&PROP_ACTIONS[..], &LINK_ACTIONS, &CAST_ACTIONS].concat();
        let keys = [&["time"][..], &actions].concat();
        let mut timed = Vec::new();
        for (item, line) in list.items_with_lines() {
            let table = item.table()?;
            table.allow(&keys)?;
            let time = table.required("time", time)?;
            timed.push((
                time,
                line,
                table.one_of(&actions, "a change", "repeat [[change]] with the same time for more")?,
            ));
        }
        let moment = |time: f64| (time / SAME_TIME).round();
        timed.sort_by(|one, other| moment(one.0).total_cmp(&moment(other.0)));
        let changes = timed.into_iter().map(|(time, line, value)| self.change(time, line, value));
        let changes = changes.collect::<Result<Vec<_>>>()?;
        check_names(&changes).map(|()| changes)
    }

    fn change(&mut self, time: f64, line: Line, value: Value) -> Result<Change<Design>> {
        let (name, action) = self.action(value, line).map_err(|error| value.locate(error))?;
        let change = Change { time, line, name, action };
        if let Action::Add(design) = &change.action
            && !design.has_file()
        {
            let checked = design.read(self.level).and_then(|prop| prop.check());
            checked.map_err(|error| change.blame(value.locate(error)))?;
        }
        Ok(change)
    }

    fn action(&mut self, value: Value, line: Line) -> Result<(String, Action<Design>)> {
        let cues = match value.key() {
            key if PROP_ACTIONS.contains(&key) => return self.prop_action(value),
            key if LINK_ACTIONS.contains(&key) => {
                return self.link_change(value).map(|(name, change)| (name, Action::Link(change)));
            }
            "set_filter" if value.table()?.get("profile").is_some() => {
                return self.profile_filter(&value.table()?);
            }
            "add_agent" => self.add_agents(&[(value, line)])?.into_iter().map(|(_, cue)| cue).collect(),
            _ => vec![self.cue(value)?],
        };
        Ok((String::new(), Action::Cast(cues.into())))
    }

    fn cue(&mut self, value: Value) -> Result<Cue> {
        match value.key() {
            "remove_agent" => self.selection(value).map(Cue::RemoveAgents),
            "remove_flock" => self.remove_flock(value),
            "remove_mover" => self.movers.remove(value).map(Cue::RemoveMover),
            "set_agent" => self.set_agents(&value.table()?),
            "order" => self.order_agents(&value.table()?),
            "teleport" => self.teleport(&value.table()?),
            "add_flock" => self.add_flock(&value.table()?),
            "set_flock" => self.set_flock(&value.table()?),
            "add_mover" => self.add_mover(&value.table()?),
            "set_mover" => self.set_mover(&value.table()?),
            "set_sim" => self.set_sim(&value.table()?),
            _ => self.named_cue(value),
        }
    }

    /// One for what is written as `[key.NAME]` at the start, and has a `name` here.
    fn named_cue(&mut self, value: Value) -> Result<Cue> {
        let name = value.table()?.required("name", Ok)?;
        let (label, table) = (&name.label()?, &value.table()?.without("name"));
        match value.key() {
            "add_crowd" => self.add_crowd(label, table),
            "set_crowd" => crowd(self.crowds.find(name)?, label, table),
            "add_filter" => self.add_filter(label, table),
            "set_filter" => self.set_filter(self.filters.find(name)?, table),
            "add_avoidance" => self.add_avoidance(label, table),
            _ => self.set_avoidance(self.avoidances.find(name)?, table),
        }
    }

    fn set_sim(&mut self, table: &Table) -> Result<Cue> {
        table.allow(&RUNNING_KEYS)?;
        self.sim = running(table, self.sim)?;
        Ok(Cue::Sim { schedule: self.sim.schedule, parallel_crowds: self.sim.parallel_crowds })
    }

    fn profile_filter(&mut self, table: &Table) -> Result<(String, Action<Design>)> {
        table.allow(&[&["profile"][..], &FILTER_KEYS].concat())?;
        let name = table.required("profile", |name| profile_name(name, &self.profiles))?;
        let place = self.profiles.iter().position(|profile| profile.name == name).unwrap_or_default();
        let filter = &mut self.profiles[place].filter;
        *filter = edited_filter(filter.clone(), table, self.names)?;
        Ok((name, Action::ProfileFilter(filter.clone())))
    }

    fn link_change(&mut self, value: Value) -> Result<(String, LinkChange)> {
        let name = || value.table()?.required("name", Value::label);
        Ok(match value.key() {
            "add_link" => {
                let written = links::link(&value.table()?, self.level, self.names)?;
                (written.link.name.clone(), LinkChange::Add(written.into()))
            }
            "set_link" => {
                (name()?, LinkChange::Set(links::link(&value.table()?, self.level, self.names)?.into()))
            }
            "set_link_group" => {
                let group = links::group(&name()?, &value.table()?.without("name"), self.names)?;
                (name()?, LinkChange::SetGroup(group))
            }
            "remove_link" => (value.label()?, LinkChange::Remove),
            key => (value.label()?, LinkChange::Switch { on: key == "switch_on" }),
        })
    }
}

fn time(value: Value) -> Result<f64> {
    let seconds = value.precise_number()?;
    if seconds < 0.0 {
        refuse!("time is {seconds}, but it counts seconds from the start; give 0 or more");
    }
    // Adding zero clears its sign, which would sort -0 before 0.
    Ok(seconds + 0.0)
}
