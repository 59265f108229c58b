//! What a scene has at its start, read so that each table can name those of the kinds before it.

use std::path::Path;

use wayfare::{Names, Profile};

use super::crowds::{avoidance_presets, crowd};
use super::flock_settings::flock_settings;
use super::reader::{Reader, Roster};
use super::table::{Table, Value};
use super::{SimSettings, named};
use crate::cue::Cue;
use crate::error::{Line, Result};
use crate::level::LevelSource;

impl<'a> Reader<'a> {
    pub(super) fn new(
        scene: &'a Path,
        level: &'a LevelSource,
        names: &'a mut Names,
        profiles: Vec<Profile>,
        sim: SimSettings,
    ) -> Self {
        Self {
            scene,
            level,
            names,
            profiles,
            sim,
            places: Roster::new("place", "[place]", []),
            flock_settings: Vec::new(),
            crowds: Roster::new("crowd", "[crowd.NAME]", [("main", ())]),
            filters: Roster::new("filter", "[filter.NAME]", []),
            avoidances: Roster::new("avoidance", "[avoidance.NAME]", avoidance_presets()),
            movers: Roster::new("mover", "[[mover]]", []),
            flocks: Roster::new("flock", "[[flock]]", []),
            agents: Vec::new(),
        }
    }

    pub(super) fn setup(&mut self, root: &Table) -> Result<Vec<(Line, Cue)>> {
        for place in root.optional("place", Value::table)?.map_or(Vec::new(), |places| places.values()) {
            self.add_place(place)?;
        }
        for table in named(root, "flock_settings")? {
            self.flock_settings.push((table.key().to_owned(), flock_settings(&table)?));
        }
        let mut cues = Vec::new();
        for kind in ["crowd", "filter", "avoidance"] {
            for table in named(root, kind)? {
                cues.push((table.line(), self.declare(kind, &table).map_err(|error| table.locate(error))?));
            }
        }
        let tables = |key| root.get(key).map(Value::items_with_lines).unwrap_or_default();
        cues.extend(self.add_agents(&tables("agent"))?);
        for (value, line) in tables("mover") {
            cues.push((line, self.add_mover(&value.table()?).map_err(|error| value.locate(error))?));
        }
        for (value, line) in tables("flock") {
            cues.push((line, self.add_flock(&value.table()?).map_err(|error| value.locate(error))?));
        }
        Ok(cues)
    }

    /// The main crowd and the presets of avoidance are there already, so a table of their name edits them.
    fn declare(&mut self, kind: &str, table: &Table) -> Result<Cue> {
        let name = table.key();
        match (kind, self.crowds.get(name), self.avoidances.get(name)) {
            ("crowd", Some(number), _) => crowd(number, name, table),
            ("crowd", None, _) => self.add_crowd(name, table),
            ("avoidance", _, Some(number)) => self.set_avoidance(number, table),
            ("avoidance", _, None) => self.add_avoidance(name, table),
            _ => self.add_filter(name, table),
        }
    }
}
