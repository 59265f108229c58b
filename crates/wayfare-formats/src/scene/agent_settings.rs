//! The keys that set an agent up, in `[[agent]]` and in a change.

use std::ops::RangeInclusive;

use wayfare::{AgentSettings, Drive, Search, SearchTuning, Tags, UpAxis};

use super::crowds::DRIVES;
use super::profiles::{SEARCHES, profile_name};
use super::reader::Reader;
use super::table::{Table, Value};
use crate::error::{Result, refuse};
use crate::marking::tags_named;

/// The engine's limits, which it would only report once the level is baked.
pub(super) const LENGTHS: RangeInclusive<f32> = 0.0..=1e6;
pub(super) const AMOUNTS: RangeInclusive<f32> = 0.0..=1e9;
const RATES: RangeInclusive<f32> = 1e-6..=1e9;

/// Those that are not simply a field of the settings.
const OTHER_KEYS: [&str; 10] = [
    "profile",
    "heading",
    "active",
    "filter",
    "avoidance",
    "tags",
    "extents",
    "heuristic_scale",
    "unit_cost",
    "size_compensation",
];

/// What a table says about an agent. What it leaves out is `None`, and stays as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AgentEdit {
    pub(crate) profile: Option<String>,
    pub(crate) heading: Option<[f32; 3]>,
    pub(crate) active: Option<bool>,
    pub(crate) filter: Option<Option<usize>>,
    pub(crate) avoidance: Option<usize>,
    tags: Option<Option<Tags>>,
    extents: Option<Option<[f32; 3]>>,
    heuristic_scale: Option<f32>,
    unit_cost: Option<bool>,
    size_compensation: Option<bool>,
    fields: Fields,
}

/// Declares the keys that each stand for the field of their name, so that they are listed once.
macro_rules! fields {
    ($($field:ident: $type:ty = $read:expr,)*) => {
        const FIELD_KEYS: &[&str] = &[$(stringify!($field)),*];

        #[derive(Clone, Debug, PartialEq)]
        struct Fields {
            $($field: Option<$type>,)*
        }

        impl Fields {
            fn read(table: &Table) -> Result<Self> {
                Ok(Self { $($field: table.optional(stringify!($field), $read)?,)* })
            }

            fn apply_to(&self, settings: &mut AgentSettings) {
                $(settings.$field = self.$field.unwrap_or(settings.$field);)*
            }
        }
    };
}

fields! {
    radius: Option<f32> = own(LENGTHS),
    height: Option<f32> = own(RATES),
    speed: Option<f32> = own(AMOUNTS),
    fly_speed: Option<f32> = own(AMOUNTS),
    fly_weight: Option<f32> = own(RATES),
    search: Option<Search> = |value| value.or_default(|name| name.choice(&SEARCHES)),
    acceleration: Option<f32> = own(RATES),
    turn_rate: f32 = |value| value.number_in(RATES),
    neighbour_range: Option<f32> = own(LENGTHS),
    short_cut_range: Option<f32> = own(LENGTHS),
    separation_weight: f32 = |value| value.number_in(0.0..=10.0),
    priority: u8 = |value| Ok(value.whole_in(0..=u8::MAX.into())? as u8),
    groups: u32 = Value::small,
    avoided_groups: u32 = Value::small,
    link_range: Option<f32> = own(LENGTHS),
    landing_distance: Option<f32> = own(LENGTHS),
    drive: Option<Drive> = |value| value.or_default(|name| name.choice(&DRIVES)),
    anticipates_turns: bool = Value::boolean,
    avoids: bool = Value::boolean,
    separates: bool = Value::boolean,
    takes_short_cuts: bool = Value::boolean,
    replans: bool = Value::boolean,
}

/// Reads a number that an agent may also leave to its profile.
fn own(limits: RangeInclusive<f32>) -> impl FnOnce(Value) -> Result<Option<f32>> {
    |value| value.or_default(|number| number.number_in(limits))
}

pub(super) fn setting_keys() -> Vec<&'static str> {
    [FIELD_KEYS, &OTHER_KEYS].concat()
}

impl Reader<'_> {
    pub(super) fn agent_edit(&mut self, table: &Table) -> Result<AgentEdit> {
        Ok(AgentEdit {
            profile: table.optional("profile", |name| profile_name(name, &self.profiles))?,
            heading: table.optional("heading", |direction| self.direction(direction))?,
            active: table.optional("active", Value::boolean)?,
            filter: table.optional("filter", |name| self.own_filter(name))?,
            avoidance: table.optional("avoidance", |name| self.avoidances.find(name))?,
            tags: table
                .optional("tags", |list| list.or_default(|list| tags_named(&list.texts()?, self.names)))?,
            extents: table.optional("extents", |value| value.or_default(extents))?,
            heuristic_scale: table.optional("heuristic_scale", |scale| scale.number_in(AMOUNTS))?,
            unit_cost: table.optional("unit_cost", Value::boolean)?,
            size_compensation: table.optional("size_compensation", Value::boolean)?,
            fields: Fields::read(table)?,
        })
    }

    /// One that shows when it is seen from above.
    pub(super) fn direction(&self, value: Value) -> Result<[f32; 3]> {
        let direction = value.triple()?;
        let [x, _, z] = self.level.up.to_engine(direction);
        if glam::Vec2::new(x, z).try_normalize().is_none() {
            refuse!("{} is {direction:?}; give a direction that is not straight up or down", value.key());
        }
        Ok(direction)
    }

    /// A scene's own filter comes first, should it be called "default".
    fn own_filter(&self, name: Value) -> Result<Option<usize>> {
        self.filters.find(name).map(Some).or_else(|error| name.or_default(|_| Err(error)))
    }
}

fn extents(value: Value) -> Result<[f32; 3]> {
    let extents = value.triple()?;
    if extents.iter().any(|&extent| extent < 0.0) {
        refuse!("extents is {extents:?}, but each must be 0 or above");
    }
    Ok(extents)
}

impl AgentEdit {
    /// The radius that it gives an agent, if it does.
    pub(crate) fn radius(&self) -> Option<f32> {
        self.fields.radius.flatten()
    }

    /// Likewise the drive.
    pub(crate) fn drive(&self) -> Option<Drive> {
        self.fields.drive.flatten()
    }

    /// Sets all but the filter and the avoidance, whose ids are a crowd's. `usual` is the profile's tuning.
    pub(crate) fn apply_to(&self, settings: &mut AgentSettings, usual: SearchTuning, up: UpAxis) {
        self.fields.apply_to(settings);
        settings.tags = self.tags.unwrap_or(settings.tags);
        if let Some(extents) = self.extents {
            settings.extents = extents.map(|extents| up.to_engine(extents).map(f32::abs));
        }
        if self.heuristic_scale.is_some() || self.unit_cost.or(self.size_compensation).is_some() {
            let tuning = settings.tuning.get_or_insert(usual);
            tuning.heuristic_scale = self.heuristic_scale.unwrap_or(tuning.heuristic_scale);
            tuning.unit_cost = self.unit_cost.unwrap_or(tuning.unit_cost);
            tuning.size_compensation = self.size_compensation.unwrap_or(tuning.size_compensation);
        }
    }
}
