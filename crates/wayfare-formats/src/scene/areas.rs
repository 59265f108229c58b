//! A scene's `[[area]]` tables, and its filters.

use wayfare::{Bounds, Filter, Flags, Level, Names};

use super::table::{Table, Value};
use crate::error::Result;
use crate::level::LevelSource;
use crate::marking::{Marking, area_named, flag_named};
use crate::volume::Volume;

pub(super) const VOLUMES: [&str; 3] = ["box", "cylinder", "prism"];
pub(super) const FILTER_KEYS: [&str; 3] = ["include_flags", "exclude_flags", "costs"];

/// The keys that say which ground an area is on.
const PARTS: [&str; 5] = ["material", "node", "box", "cylinder", "prism"];

/// The markings of one `[[area]]`: one, or one for each of its patterns. Their names are added to `names`.
pub(super) fn markings(table: &Table, level: &LevelSource, names: &mut Names) -> Result<Vec<Marking>> {
    table.allow(&[&["name", "flags", "forbid_flight", "forbid_jumps"][..], &PARTS].concat())?;
    let name = table.required("name", Value::name)?;
    let flags = flag_names(table)?;
    let part = table.one_of(&PARTS, "an area", "repeat [[area]] with the same name for more")?;
    let markings: Vec<_> = match part.key() {
        "material" => part.texts()?.into_iter().map(|pattern| Marking::material(&name, pattern)).collect(),
        "node" => part.texts()?.into_iter().map(|pattern| Marking::node(&name, pattern)).collect(),
        _ => vec![Marking::volume(&name, volume(part)?)],
    };
    if markings.is_empty() {
        return Err(part.error(format!("{} is empty; give a name, where * stands for any text", part.key())));
    }
    let forbid_flight = table.optional("forbid_flight", Value::boolean)?.unwrap_or_default();
    let forbid_jumps = table.optional("forbid_jumps", Value::boolean)?.unwrap_or_default();
    let checked = |marking: Marking| {
        let marking =
            marking.with_flags(&flags).with_forbid_flight(forbid_flight).with_forbid_jumps(forbid_jumps);
        let mark = marking.mark(level, names).map_err(|error| table.locate(error))?;
        marking.add_zone(&mut Level::new(), level.up, mark).map_err(|error| part.locate(error))?;
        Ok(marking)
    };
    markings.into_iter().map(checked).collect()
}

pub(super) fn flag_names(table: &Table) -> Result<Vec<String>> {
    Ok(table
        .optional("flags", |flags| flags.items().into_iter().map(Value::name).collect())?
        .unwrap_or_default())
}

/// The value of one of the [`VOLUMES`].
pub(super) fn volume(value: Value) -> Result<Volume> {
    let table = value.table()?;
    let number = |key| table.required(key, Value::number);
    Ok(match value.key() {
        "box" => {
            table.allow(&["min", "max"])?;
            corners(&table)?
        }
        "cylinder" => {
            table.allow(&["base", "radius", "height"])?;
            let base = table.required("base", Value::triple)?;
            Volume::Cylinder { base, radius: number("radius")?, height: number("height")? }
        }
        _ => {
            table.allow(&["outline", "bottom", "top"])?;
            let outline = table
                .required("outline", |corners| corners.items().into_iter().map(Value::pair).collect())?;
            Volume::Prism { outline, bottom: number("bottom")?, top: number("top")? }
        }
    })
}

/// The box between a table's `min` and `max`.
pub(super) fn corners(table: &Table) -> Result<Volume> {
    Ok(Volume::Box(Bounds::new(table.required("min", Value::triple)?, table.required("max", Value::triple)?)))
}

/// A filter with what a table's [`FILTER_KEYS`] say in place of its own.
pub(super) fn edited_filter(mut filter: Filter, table: &Table, names: &Names) -> Result<Filter> {
    let flags = |list: Value| {
        list.items().into_iter().try_fold(Flags::NONE, |all, one| Ok(all | flag_named(names, &one.name()?)?))
    };
    table.update("include_flags", &mut filter.include_flags, |list| {
        Ok(list.or_default(flags)?.unwrap_or(Flags::ALL))
    })?;
    table.update("exclude_flags", &mut filter.exclude_flags, |list| {
        Ok(list.or_default(flags)?.unwrap_or(Flags::NONE))
    })?;
    for cost in table.optional("costs", Value::table)?.map_or(Vec::new(), |costs| costs.values()) {
        filter.set_cost(area_named(names, cost.key()).map_err(|error| cost.locate(error))?, cost.number()?);
        // Checked one by one, so that an error is on the line of the cost.
        let checked = wayfare::Profile::flier(0.0).with_filter(filter.clone()).check();
        checked.map_err(|error| cost.error(format!("{}: {error}", cost.key())))?;
    }
    Ok(filter)
}
