//! The names of areas, flags and tags.

use super::{Area, Flags, Tags};
use crate::error::{Error, ErrorKind, Result};

/// The names of a level's areas, flags and tags. They are saved with it. Area 0 is called `ground`.
///
/// Names are numbered in the order in which they are added, so adding them in the order of another
/// tool's numbers gives those numbers names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    pub(crate) areas: Vec<String>,
    pub(crate) flags: Vec<String>,
    pub(crate) tags: Vec<String>,
}

impl Default for Names {
    fn default() -> Self {
        Self { areas: vec!["ground".into()], flags: Vec::new(), tags: Vec::new() }
    }
}

impl Names {
    /// No name but `ground`.
    pub fn new() -> Self {
        Self::default()
    }

    /// The area with this name, which is given the next number if it is new.
    pub fn add_area(&mut self, name: &str) -> Result<Area> {
        add(&mut self.areas, name, Area::COUNT, "areas").map(|number| Area(number as u8))
    }

    /// The flag with this name, which is given the next bit if it is new.
    pub fn add_flag(&mut self, name: &str) -> Result<Flags> {
        add(&mut self.flags, name, u32::BITS as usize, "flags").map(|bit| Flags(1 << bit))
    }

    /// The tag with this name, which is given the next bit if it is new.
    pub fn add_tag(&mut self, name: &str) -> Result<Tags> {
        add(&mut self.tags, name, u64::BITS as usize, "tags").map(|bit| Tags(1 << bit))
    }

    /// The tag with this name.
    pub fn tag(&self, name: &str) -> Option<Tags> {
        self.tags().find(|&(other, _)| other == name).map(|(_, tag)| tag)
    }

    /// Every tag that has a name.
    pub fn tags(&self) -> impl Iterator<Item = (&str, Tags)> {
        self.tags.iter().map(String::as_str).zip((0..u64::BITS).map(|bit| Tags(1 << bit)))
    }

    /// The area with this name.
    pub fn area(&self, name: &str) -> Option<Area> {
        self.areas().find(|&(other, _)| other == name).map(|(_, area)| area)
    }

    /// The flag with this name.
    pub fn flag(&self, name: &str) -> Option<Flags> {
        self.flags().find(|&(other, _)| other == name).map(|(_, flag)| flag)
    }

    /// The name of an area, if it has one.
    pub fn area_name(&self, area: Area) -> Option<&str> {
        self.areas.get(usize::from(area.0)).map(String::as_str)
    }

    /// Every area that has a name.
    pub fn areas(&self) -> impl Iterator<Item = (&str, Area)> {
        self.areas.iter().map(String::as_str).zip((0..).map(Area))
    }

    /// Every flag that has a name.
    pub fn flags(&self) -> impl Iterator<Item = (&str, Flags)> {
        self.flags.iter().map(String::as_str).zip((0..u32::BITS).map(|bit| Flags(1 << bit)))
    }
}

fn add(names: &mut Vec<String>, name: &str, limit: usize, kind: &str) -> Result<usize> {
    if let Some(known) = names.iter().position(|other| other == name) {
        return Ok(known);
    }
    if names.len() == limit {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("there is no room for {name:?}: the limit is {limit} {kind}; merge some"),
        ));
    }
    names.push(name.to_owned());
    Ok(names.len() - 1)
}
