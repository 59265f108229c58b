//! A scene's `[[area]]` tables, and the filters of its profiles.

use wayfare::{Filter, Flags, Level, Names};

use super::table::{Table, Value};
use crate::error::{Error, Result};
use crate::level::LevelSource;
use crate::marking::{Marking, area_named, flag_named};

/// The keys that say which ground an area is on.
const PARTS: [&str; 5] = ["material", "node", "box", "cylinder", "prism"];

/// The markings of one `[[area]]`: one, or one for each of its patterns. Their names are added to `names`.
pub(super) fn markings(table: &Table, level: &LevelSource, names: &mut Names) -> Result<Vec<Marking>> {
    table.allow(&[&["name", "flags", "no_fly"][..], &PARTS].concat())?;
    let name = table.required("name", Value::name)?;
    let flags: Vec<_> = table
        .optional("flags", |flags| flags.items().into_iter().map(Value::name).collect())?
        .unwrap_or_default();
    let parts: Vec<_> = table.values().into_iter().filter(|value| PARTS.contains(&value.key())).collect();
    let [part] = parts[..] else {
        let message = format!(
            "an area needs exactly one of {}; repeat [[area]] with the same name for more",
            PARTS.join(", ")
        );
        return Err(parts
            .get(1)
            .map_or_else(|| table.locate(Error::new(&message)), |second| second.error(&message)));
    };
    let markings: Vec<_> = match part.key() {
        "material" => part.texts()?.into_iter().map(|pattern| Marking::material(&name, pattern)).collect(),
        "node" => part.texts()?.into_iter().map(|pattern| Marking::node(&name, pattern)).collect(),
        _ => vec![volume(&name, part)?],
    };
    if markings.is_empty() {
        return Err(part.error(format!("{} is empty; give a name, where * stands for any text", part.key())));
    }
    let no_fly = table.optional("no_fly", Value::boolean)?.unwrap_or_default();
    let checked = |marking: Marking| {
        let marking = marking.with_flags(&flags).with_no_fly(no_fly);
        let mark = marking.mark(level, names).map_err(|error| table.locate(error))?;
        marking.add_zone(&mut Level::new(), level.up, mark).map_err(|error| part.locate(error))?;
        Ok(marking)
    };
    markings.into_iter().map(checked).collect()
}

fn volume(area: &str, value: Value) -> Result<Marking> {
    let table = value.table()?;
    let (number, point) =
        (|key| table.required(key, Value::number), |key| table.required(key, Value::triple));
    Ok(match value.key() {
        "box" => {
            table.allow(&["min", "max"])?;
            Marking::cuboid(area, point("min")?, point("max")?)
        }
        "cylinder" => {
            table.allow(&["base", "radius", "height"])?;
            Marking::cylinder(area, point("base")?, number("radius")?, number("height")?)
        }
        _ => {
            table.allow(&["outline", "bottom", "top"])?;
            let outline: Vec<_> = table
                .required("outline", |corners| corners.items().into_iter().map(Value::pair).collect())?;
            Marking::prism(area, outline, number("bottom")?, number("top")?)
        }
    })
}

/// A profile's `include_flags`, `exclude_flags` and `costs`.
pub(super) fn filter(profile: &Table, names: &Names) -> Result<Filter> {
    let flags = |list: Value| {
        list.items().into_iter().try_fold(Flags::NONE, |all, one| Ok(all | flag_named(names, &one.name()?)?))
    };
    let mut filter = Filter::new();
    filter.include = profile.optional("include_flags", flags)?.unwrap_or(filter.include);
    filter.exclude = profile.optional("exclude_flags", flags)?.unwrap_or(filter.exclude);
    for cost in profile.optional("costs", Value::table)?.map_or(Vec::new(), |costs| costs.values()) {
        filter.set_cost(area_named(names, cost.key()).map_err(|error| cost.locate(error))?, cost.number()?);
        // Checked one by one, so that an error is on the line of the cost.
        let checked = wayfare::Profile::flier(0.0).with_filter(filter.clone()).check();
        checked.map_err(|error| cost.error(format!("{}: {error}", cost.key())))?;
    }
    Ok(filter)
}
