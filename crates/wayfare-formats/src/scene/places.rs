//! A scene's `[place]` table, and the points that name a place.

use super::profiles::profile_name;
use super::reader::Reader;
use super::table::Value;
use crate::error::Result;

/// A point that a scene has given a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Its key in `[place]`.
    pub name: String,
    /// In metres in the level's own axes.
    pub at: [f32; 3],
    /// The names of the profiles that it is meant for. If there are none, it is meant for all.
    pub profiles: Vec<String>,
}

impl Reader<'_> {
    pub(super) fn add_place(&mut self, named: Value) -> Result<()> {
        let (at, profiles) = match named.table() {
            Ok(table) => {
                table.allow(&["at", "profiles"])?;
                let names = |list: Value| {
                    list.items().into_iter().map(|name| profile_name(name, &self.profiles)).collect()
                };
                (table.required("at", Value::triple)?, table.optional("profiles", names)?.unwrap_or_default())
            }
            Err(_) => (named.triple()?, Vec::new()),
        };
        self.places.add(named.key(), Place { name: named.key().to_owned(), at, profiles }).map(drop)
    }

    /// Three numbers, or the name of a place.
    pub(super) fn point(&self, value: Value) -> Result<[f32; 3]> {
        if value.is_text() { Ok(self.places.items[self.places.find(value)?].at) } else { value.triple() }
    }

    /// One point, or a list of them.
    pub(super) fn points(&self, value: Value) -> Result<Vec<[f32; 3]>> {
        match value.items() {
            items if items.iter().any(|item| item.is_text()) => {
                items.into_iter().map(|item| self.point(item)).collect()
            }
            _ => value.triples(),
        }
    }
}
