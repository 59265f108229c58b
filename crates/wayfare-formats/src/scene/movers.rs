//! A scene's `[[mover]]` tables.

use wayfare::Crowd;

use super::areas::{corners, volume};
use super::props::{degrees, shape};
use super::reader::Reader;
use super::table::{Table, Value};
use crate::cue::{Cue, WrittenMover};
use crate::error::{Error, Result};

const KEYS: [&str; 7] = ["name", "min", "max", "box", "cylinder", "degrees", "velocity"];

impl Reader<'_> {
    pub(super) fn add_mover(&mut self, table: &Table) -> Result<Cue> {
        table.allow(&[&KEYS[..], &["crowd"]].concat())?;
        let name =
            table.optional("name", Value::label)?.unwrap_or_else(|| self.movers.items.len().to_string());
        let number = self.movers.add(&name, self.crowd_of(table)?)?;
        self.mover(number, name, table)
    }

    pub(super) fn set_mover(&self, table: &Table) -> Result<Cue> {
        table.allow(&KEYS)?;
        let number = table.required("name", |name| self.movers.find(name))?;
        self.mover(number, table.required("name", Value::label)?, table)
    }

    fn mover(&self, number: usize, name: String, table: &Table) -> Result<Cue> {
        let mover = WrittenMover {
            name,
            crowd: self.movers.items[number],
            volume: shape(table, &["box", "cylinder"])?.map_or_else(|| corners(table), volume)?,
            degrees: degrees(table)?,
            velocity: table.optional("velocity", Value::triple)?.unwrap_or_default(),
        };
        let checked = Crowd::new().add_mover(mover.to_engine(self.level.up)?);
        checked.map_err(|error| Error::from(error).without_settings())?;
        Ok(Cue::Mover(number, mover))
    }
}
