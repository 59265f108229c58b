//! A scene's `[[flock]]` tables, and the changes to them.

use super::agent_settings::LENGTHS;
use super::flock_settings::chosen_settings;
use super::profiles::profile_name;
use super::reader::{MAX_AGENTS, Reader};
use super::table::{Table, Value};
use crate::cue::{Cue, FlockEdit, Troop, WrittenLeader};
use crate::error::{Result, refuse};

const KEYS: [&str; 5] = ["name", "leader", "count", "settings", "seed"];

impl Reader<'_> {
    pub(super) fn add_flock(&mut self, table: &Table) -> Result<Cue> {
        table.allow(&[&KEYS[..], &["profile", "at"]].concat())?;
        let name =
            table.optional("name", Value::label)?.unwrap_or_else(|| self.flocks.items.len().to_string());
        let number = self.flocks.add(&name, 0)?;
        let (edit, at) = (self.flock_edit(number, table)?, table.optional("at", |at| self.point(at))?);
        if edit.count.is_none() {
            return Err(table.lacks("count"));
        } else if at.is_none() && matches!(edit.leader, None | Some(WrittenLeader::Nobody)) {
            refuse!("this flock has nowhere to start; give it a \"leader\", or a point as \"at\"");
        }
        let profile = table.optional("profile", |name| profile_name(name, &self.profiles))?;
        Ok(Cue::AddFlock(Troop { name, profile, at, edit }.into()))
    }

    pub(super) fn set_flock(&mut self, table: &Table) -> Result<Cue> {
        table.allow(&KEYS)?;
        let number = table.required("name", |name| self.flocks.find(name))?;
        Ok(Cue::SetFlock(number, self.flock_edit(number, table)?.into()))
    }

    pub(super) fn remove_flock(&mut self, name: Value) -> Result<Cue> {
        let number = self.flocks.remove(name)?;
        self.flocks.items[number] = 0;
        Ok(Cue::RemoveFlock(number))
    }

    fn flock_edit(&mut self, number: usize, table: &Table) -> Result<FlockEdit> {
        let count = table.optional("count", |count| Ok(count.whole_in(0..=MAX_AGENTS as u64)? as usize))?;
        self.flocks.items[number] = count.unwrap_or(self.flocks.items[number]);
        self.require_room(0)?;
        Ok(FlockEdit {
            leader: table.optional("leader", |leader| self.leader(leader))?,
            seed: table.optional("seed", Value::whole)?,
            settings: table.optional("settings", |value| chosen_settings(value, &self.flock_settings))?,
            count,
        })
    }

    fn leader(&self, value: Value) -> Result<WrittenLeader> {
        let Ok(table) = value.table() else {
            return match value.is_text() {
                true if value.text()? == "none" => Ok(WrittenLeader::Nobody),
                true => refuse!(
                    "leader must be an agent's number, \"none\", or a table such as {{ at = \"gate\" }}"
                ),
                false => Ok(WrittenLeader::Agent { number: self.agent_number(value)?, radius: None }),
            };
        };
        table.allow(&["agent", "at", "velocity", "radius"])?;
        let radius = table.optional("radius", |metres| metres.number_in(LENGTHS))?;
        let whom = table.one_of(&["agent", "at"], "a leader", "give an agent's number, or a point")?;
        match (whom.key(), table.optional("velocity", Value::triple)?) {
            ("agent", None) => Ok(WrittenLeader::Agent { number: self.agent_number(whom)?, radius }),
            ("agent", Some(_)) => refuse!("velocity only goes with at, as an agent has its own; remove it"),
            (_, velocity) => Ok(WrittenLeader::Point {
                at: self.point(whom)?,
                velocity: velocity.unwrap_or_default(),
                radius,
            }),
        }
    }
}
