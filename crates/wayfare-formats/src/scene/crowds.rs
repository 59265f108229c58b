//! A scene's `[crowd.NAME]` tables, and the `[filter.NAME]` and `[avoidance.NAME]` that agents share.

use wayfare::{Avoidance, Crowd, Drive, Filter};

use super::areas::{FILTER_KEYS, edited_filter};
use super::links::refusal;
use super::reader::Reader;
use super::table::{Table, Value};
use crate::cue::Cue;
use crate::error::{Result, refuse};

/// As many as a world has room for.
const MAX_CROWDS: usize = 256;

pub(super) const DRIVES: [(&str, Drive); 4] =
    [("pose", Drive::Pose), ("body", Drive::Body), ("callback", Drive::Callback), ("manual", Drive::Manual)];

/// In the order in which every crowd has them.
pub(super) fn avoidance_presets() -> [(&'static str, Avoidance); 4] {
    [
        ("cheap", Avoidance::cheap()),
        ("quick", Avoidance::quick()),
        ("good", Avoidance::good()),
        ("careful", Avoidance::careful()),
    ]
}

impl Reader<'_> {
    pub(super) fn add_crowd(&mut self, name: &str, table: &Table) -> Result<Cue> {
        if self.crowds.items.len() == MAX_CROWDS {
            refuse!("a scene may have at most {MAX_CROWDS} crowds; use groups within a crowd instead");
        }
        crowd(self.crowds.add(name, ())?, name, table)
    }

    pub(super) fn add_filter(&mut self, name: &str, table: &Table) -> Result<Cue> {
        let number = self.filters.add(name, Filter::new())?;
        self.set_filter(number, table)
    }

    pub(super) fn set_filter(&mut self, number: usize, table: &Table) -> Result<Cue> {
        table.allow(&FILTER_KEYS)?;
        let filter = &mut self.filters.items[number];
        *filter = edited_filter(filter.clone(), table, self.names)?;
        Ok(Cue::Filter(number, filter.clone()))
    }

    pub(super) fn add_avoidance(&mut self, name: &str, table: &Table) -> Result<Cue> {
        let number = self.avoidances.add(name, Avoidance::default())?;
        self.set_avoidance(number, table)
    }

    pub(super) fn set_avoidance(&mut self, number: usize, table: &Table) -> Result<Cue> {
        table.allow(&[
            "preset",
            "time_horizon",
            "wanted_pull",
            "current_pull",
            "side_bias",
            "fear",
            "effort",
        ])?;
        let avoidance = &mut self.avoidances.items[number];
        table.update("preset", avoidance, |name| name.choice(&avoidance_presets()))?;
        table.update("time_horizon", &mut avoidance.time_horizon, Value::number)?;
        table.update("wanted_pull", &mut avoidance.wanted_pull, Value::number)?;
        table.update("current_pull", &mut avoidance.current_pull, Value::number)?;
        table.update("side_bias", &mut avoidance.side_bias, Value::number)?;
        table.update("fear", &mut avoidance.fear, Value::number)?;
        table.update("effort", &mut avoidance.effort, |count| Ok(count.whole_in(1..=16)? as u8))?;
        Crowd::new().add_avoidance(*avoidance).map_err(|error| refusal(table, error))?;
        Ok(Cue::Avoidance(number, *avoidance))
    }

    /// The crowd that a table names, or else the main one.
    pub(super) fn crowd_of(&self, table: &Table) -> Result<usize> {
        Ok(table.optional("crowd", |name| self.crowds.find(name))?.unwrap_or_default())
    }
}

pub(super) fn crowd(number: usize, name: &str, table: &Table) -> Result<Cue> {
    table.allow(&["planning_budget", "drive"])?;
    Ok(Cue::Crowd {
        number,
        name: name.to_owned(),
        planning_budget: table
            .optional("planning_budget", |nodes| Ok(nodes.whole_in(1..=u32::MAX.into())? as u32))?,
        drive: table.optional("drive", |name| name.choice(&DRIVES))?,
    })
}
