//! A scene's `[[change]]` tables.

use std::collections::BTreeMap;
use std::path::Path;

use wayfare::Names;

use super::areas::{VOLUMES, corners, flag_names, volume};
use super::table::{Table, Value};
use super::{PLACING_KEYS, placed_file};
use crate::change::{Action, Change, Design, Form, SAME_TIME};
use crate::error::{Error, Result, quoted, refuse};
use crate::level::LevelSource;
use crate::link_change::LinkChange;
use crate::marking::mark_named;
use crate::text::nearest_name;

const ACTIONS: [&str; 9] =
    ["block", "unblock", "mark", "build", "move", "remove", "switch_on", "switch_off", "remove_link"];

/// Those of every prop. A box may stand without a table of its own.
const PROP_KEYS: [&str; 4] = ["name", "min", "max", "degrees"];

pub(super) struct Reader<'a> {
    pub(super) scene: &'a Path,
    pub(super) level: &'a LevelSource,
    /// A mark's new names are added.
    pub(super) names: &'a mut Names,
}

impl Reader<'_> {
    /// The changes in the order in which they apply.
    pub(super) fn changes(&mut self, list: Value) -> Result<Vec<Change<Design>>> {
        let changes = list.items_with_lines().into_iter().map(|(item, line)| self.change(item, line));
        let mut changes = changes.collect::<Result<Vec<_>>>()?;
        let moment = |change: &Change<Design>| (change.time / SAME_TIME).round();
        changes.sort_by(|one, other| moment(one).total_cmp(&moment(other)));
        check_names(&changes)?;
        Ok(changes)
    }

    fn change(&mut self, item: Value, line: usize) -> Result<Change<Design>> {
        let table = item.table()?;
        table.allow(&[&["time"][..], &ACTIONS].concat())?;
        let time = table.required("time", time)?;
        let value = table.one_of(&ACTIONS, "a change", "repeat [[change]] with the same time for more")?;
        let (name, action) = self.action(value).map_err(|error| value.locate(error))?;
        let change = Change { time, line, name, action };
        if let Action::Add(design) = &change.action
            && !design.has_file()
        {
            let checked = design.read(self.level).and_then(|prop| prop.check());
            checked.map_err(|error| change.blame(value.locate(error)))?;
        }
        Ok(change)
    }

    fn action(&mut self, value: Value) -> Result<(String, Action<Design>)> {
        let action = match value.key() {
            "unblock" => return Ok((name(value)?, Action::Unblock)),
            "remove" => return Ok((name(value)?, Action::Remove)),
            key @ ("switch_on" | "switch_off") => {
                return Ok((name(value)?, Action::Link(LinkChange::Switch { on: key == "switch_on" })));
            }
            "remove_link" => return Ok((name(value)?, Action::Link(LinkChange::Remove))),
            "move" => movement(&value.table()?)?,
            "block" => Action::Add(self.block(&value.table()?)?),
            "mark" => Action::Add(self.mark(&value.table()?)?),
            _ => Action::Add(self.build(&value.table()?)?),
        };
        Ok((value.table()?.required("name", name)?, action))
    }

    fn block(&self, table: &Table) -> Result<Design> {
        table.allow(&[&PROP_KEYS[..], &VOLUMES, &["track", "file"], &PLACING_KEYS].concat())?;
        let form = self.form(table, &[&VOLUMES[..], &["file"]].concat())?;
        Ok(Design::Block { form, degrees: degrees(table)?, track: table.optional("track", track)? })
    }

    fn mark(&mut self, table: &Table) -> Result<Design> {
        table.allow(&[&PROP_KEYS[..], &VOLUMES, &["area", "flags"]].concat())?;
        let (area, flags) = (table.optional("area", Value::name)?, flag_names(table)?);
        if area.is_none() && flags.is_empty() {
            refuse!("mark has no \"area\" and no \"flags\"; add either, or both");
        }
        let mark = mark_named(area.as_deref().unwrap_or("ground"), &flags, self.level, self.names)?;
        let volume = shape(table, &VOLUMES)?.map_or_else(|| corners(table), volume)?;
        Ok(Design::Mark { volume, degrees: degrees(table)?, mark })
    }

    fn build(&self, table: &Table) -> Result<Design> {
        table.allow(&[&PROP_KEYS[..], &["box", "file"], &PLACING_KEYS].concat())?;
        Ok(Design::Build { form: self.form(table, &["box", "file"])?, degrees: degrees(table)? })
    }

    fn form(&self, table: &Table, shapes: &[&str]) -> Result<Form> {
        let shape = shape(table, shapes)?;
        if shape.is_some_and(|shape| shape.key() == "file") {
            return Ok(Form::File(placed_file(table, self.scene)?.into()));
        }
        if let Some(stray) = table.values().into_iter().find(|value| PLACING_KEYS.contains(&value.key())) {
            return Err(stray.error(format!("{} applies only to a file; leave it out", stray.key())));
        }
        shape.map_or_else(|| corners(table), volume).map(Form::Volume)
    }
}

/// The one value that gives a prop its shape, or none if `min` and `max` do.
fn shape<'a>(table: &Table<'a>, shapes: &[&str]) -> Result<Option<Value<'a>>> {
    let has_corners = table.values().iter().any(|value| ["min", "max"].contains(&value.key()));
    let given: Vec<_> = table.values().into_iter().filter(|value| shapes.contains(&value.key())).collect();
    match given[..] {
        [] if has_corners => Ok(None),
        [shape] if !has_corners => Ok(Some(shape)),
        _ => refuse!(
            "{} needs exactly one shape; give min and max, or one of {}",
            table.key(),
            shapes.join(", ")
        ),
    }
}

fn time(value: Value) -> Result<f64> {
    let seconds = value.precise_number()?;
    if seconds < 0.0 {
        refuse!("time is {seconds}, but it counts seconds from the start; give 0 or more");
    }
    // Adding zero clears its sign, which would sort -0 before 0.
    Ok(seconds + 0.0)
}

fn name(value: Value) -> Result<String> {
    let name = value.name()?;
    if name.trim().is_empty() {
        refuse!("{} is empty; give a name such as \"crate\"", value.key());
    }
    Ok(name)
}

fn degrees(table: &Table) -> Result<f32> {
    Ok(table.optional("degrees", Value::number)?.unwrap_or_default() % 360.0)
}

fn track(value: Value) -> Result<[[f32; 3]; 2]> {
    let table = value.table()?;
    table.allow(&["from", "to"])?;
    Ok([table.required("from", Value::triple)?, table.required("to", Value::triple)?])
}

fn movement(table: &Table) -> Result<Action<Design>> {
    table.allow(&["name", "by", "degrees"])?;
    if table.values().iter().all(|value| value.key() == "name") {
        refuse!("move has no \"by\" and no \"degrees\"; add either, or both");
    }
    Ok(Action::Move {
        by: table.optional("by", Value::triple)?.unwrap_or_default(),
        degrees: degrees(table)?,
    })
}

/// Refuses a name that is added while it is present, or used while it is not.
fn check_names(changes: &[Change<Design>]) -> Result<()> {
    let mut present = BTreeMap::<&str, (usize, &Design)>::new();
    for (place, change) in changes.iter().enumerate() {
        let (name, time) = (quoted(&change.name), change.time);
        let refusal = |message: String| Err(Error::new(message).on_line(change.line));
        match (&change.action, present.get(change.name.as_str()).copied()) {
            // A level file may bring the link, so its name is checked with the timeline.
            (Action::Link(_), _) => {}
            (Action::Add(design), None) => _ = present.insert(change.name.as_str(), (change.line, design)),
            (Action::Add(_), Some((line, _))) => {
                return refusal(format!(
                    "{name} from line {line} is still there at {time} s; remove it first, or give this one another name"
                ));
            }
            (_, None) => {
                return refusal(format!("there is no {name} at {time} s; {}", absence_fix(changes, place)));
            }
            (Action::Unblock, Some((line, Design::Mark { .. } | Design::Build { .. }))) => {
                return refusal(format!(
                    "{name} from line {line} is not an obstacle; use remove in place of unblock"
                ));
            }
            (Action::Unblock | Action::Remove, Some(_)) => _ = present.remove(change.name.as_str()),
            (Action::Move { .. }, Some(_)) => {}
        }
    }
    Ok(())
}

/// What to do about the change at `place`, whose prop is not there.
fn absence_fix(changes: &[Change<Design>], place: usize) -> String {
    let (earlier, name) = (&changes[..place], &changes[place].name);
    let added = || changes.iter().filter(|change| matches!(change.action, Action::Add(_)));
    if let Some(Change { line, time, .. }) =
        earlier.iter().rfind(|change| change.name == *name && !matches!(change.action, Action::Link(_)))
    {
        return format!("line {line} has removed it at {time} s, so put this change before that one");
    } else if let Some(Change { line, time, .. }) = added().find(|change| change.name == *name) {
        return format!("line {line} adds it at {time} s, so put this change after that one");
    }
    match nearest_name(name, &added().map(|change| change.name.as_str()).collect::<Vec<_>>()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => "add it first, with block, mark or build".into(),
    }
}
