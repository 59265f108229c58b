//! What the tables of a scene may refer to. It follows the scene through time, so a name is known from the
//! table or the change that adds it until the change that removes it.

use std::collections::BTreeMap;
use std::path::Path;

use wayfare::{Avoidance, Filter, FlockSettings, Names, Profile};

use super::table::Value;
use super::{Place, SimSettings};
use crate::error::{Result, quoted, refuse};
use crate::level::LevelSource;
use crate::text::nearest_name;

/// The most agents and members of a scene. One takes about a kilobyte.
pub(super) const MAX_AGENTS: usize = 1_000_000;

pub(super) struct Reader<'a> {
    pub(super) scene: &'a Path,
    pub(super) level: &'a LevelSource,
    /// New names are added.
    pub(super) names: &'a mut Names,
    pub(super) profiles: Vec<Profile>,
    pub(super) sim: SimSettings,
    pub(super) places: Roster<Place>,
    pub(super) flock_settings: Vec<(String, FlockSettings)>,
    pub(super) crowds: Roster<()>,
    pub(super) filters: Roster<Filter>,
    pub(super) avoidances: Roster<Avoidance>,
    /// With the number of each one's crowd.
    pub(super) movers: Roster<usize>,
    /// With each one's count of members.
    pub(super) flocks: Roster<usize>,
    /// The number of each one's crowd.
    pub(super) agents: Vec<u8>,
}

impl Reader<'_> {
    /// Refuses a scene that would be too large with so many more agents or members.
    pub(super) fn require_room(&self, more: usize) -> Result<()> {
        let total = self.agents.len() + self.flocks.items.iter().sum::<usize>() + more;
        if total > MAX_AGENTS {
            refuse!(
                "this makes {total} agents and members, but a scene may have at most {MAX_AGENTS}; lower a count"
            );
        }
        Ok(())
    }
}

/// Things of one kind, numbered in the order in which they are added.
pub(super) struct Roster<T> {
    kind: &'static str,
    /// The table that adds one.
    header: &'static str,
    /// Those that are present.
    numbers: BTreeMap<String, usize>,
    pub(super) items: Vec<T>,
}

impl<T> Roster<T> {
    pub(super) fn new(
        kind: &'static str,
        header: &'static str,
        given: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Self {
        let (names, items): (Vec<_>, _) = given.into_iter().unzip();
        Self { kind, header, numbers: names.into_iter().map(String::from).zip(0..).collect(), items }
    }

    pub(super) fn add(&mut self, name: &str, item: T) -> Result<usize> {
        if self.get(name).is_some() {
            refuse!("the {} {} is there already; give this one another name", self.kind, quoted(name));
        }
        self.numbers.insert(name.to_owned(), self.items.len());
        self.items.push(item);
        Ok(self.items.len() - 1)
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The number of the one that a value names.
    pub(super) fn find(&self, value: Value) -> Result<usize> {
        let name = value.name()?;
        self.get(&name).ok_or_else(|| {
            let known: Vec<_> = self.numbers.keys().map(String::as_str).collect();
            let guess =
                nearest_name(&name, &known).map(|near| format!("did you mean {}? If not, ", quoted(near)));
            let (kind, header, guess) = (self.kind, self.header, guess.unwrap_or_default());
            value.error(format!(
                "there is no {kind} called {} at this point; {guess}add it under {header}",
                quoted(&name)
            ))
        })
    }

    /// Frees a name. Its number is not used again.
    pub(super) fn remove(&mut self, value: Value) -> Result<usize> {
        let number = self.find(value)?;
        self.numbers.remove(&value.name()?);
        Ok(number)
    }
}
