//! The changes of a scene that add, move and remove props.

use std::collections::BTreeMap;

use wayfare::Transform;

use super::areas::{VOLUMES, corners, flag_names, volume};
use super::level::{PLACING_KEYS, placed_file};
use super::links::mark;
use super::reader::Reader;
use super::solids::{SOLIDS, outline};
use super::table::{Table, Value};
use crate::change::{Action, Change, Design, Form};
use crate::error::{Error, Line, Result, quoted, refuse};
use crate::solid::Solid;
use crate::text::nearest_name;

pub(super) const PROP_ACTIONS: [&str; 7] =
    ["add_obstacle", "add_zone", "add_shape", "move_prop", "remove_prop", "block", "unblock"];

/// Those of every prop. A box may stand without a table of its own.
const PROP_KEYS: [&str; 4] = ["name", "min", "max", "degrees"];

impl Reader<'_> {
    /// The value of one of the [`PROP_ACTIONS`].
    pub(super) fn prop_action(&mut self, value: Value) -> Result<(String, Action<Design>)> {
        let action = match value.key() {
            "unblock" => return Ok((value.label()?, Action::Unblock)),
            "remove_prop" => return Ok((value.label()?, Action::Remove)),
            "move_prop" => movement(&value.table()?)?,
            "add_zone" => Action::Add(self.zone(&value.table()?)?),
            "add_shape" => Action::Add(self.geometry(&value.table()?)?),
            _ => Action::Add(self.obstacle(&value.table()?)?),
        };
        Ok((value.table()?.required("name", Value::label)?, action))
    }

    fn obstacle(&self, table: &Table) -> Result<Design> {
        let shapes = [&VOLUMES[..], &SOLIDS, &["file"]].concat();
        table.allow(&[&PROP_KEYS[..], &shapes, &["track"], &PLACING_KEYS].concat())?;
        let form = self.form(table, &shapes)?;
        Ok(Design::Obstacle { form, degrees: degrees(table)?, track: table.optional("track", track)? })
    }

    fn zone(&mut self, table: &Table) -> Result<Design> {
        table.allow(&[&PROP_KEYS[..], &VOLUMES, &["area", "flags"]].concat())?;
        if table.get("area").is_none() && flag_names(table)?.is_empty() {
            refuse!("add_zone has no \"area\" and no \"flags\"; add either, or both");
        }
        let mark = mark(table, self.level, self.names)?;
        let volume = shape(table, &VOLUMES)?.map_or_else(|| corners(table), volume)?;
        Ok(Design::Zone { volume, degrees: degrees(table)?, mark })
    }

    fn geometry(&self, table: &Table) -> Result<Design> {
        let shapes = [&["box", "cylinder"][..], &SOLIDS, &["file"]].concat();
        table.allow(&[&PROP_KEYS[..], &shapes, &PLACING_KEYS].concat())?;
        Ok(Design::Geometry { form: self.form(table, &shapes)?, degrees: degrees(table)? })
    }

    fn form(&self, table: &Table, shapes: &[&str]) -> Result<Form> {
        let shape = shape(table, shapes)?;
        if shape.is_some_and(|shape| shape.key() == "file") {
            return Ok(Form::File(placed_file(table, self.scene)?.into()));
        }
        if let Some(stray) = table.values().into_iter().find(|value| PLACING_KEYS.contains(&value.key())) {
            return Err(stray.error(format!("{} applies only to a file; leave it out", stray.key())));
        }
        if let Some(solid) = shape.filter(|shape| SOLIDS.contains(&shape.key())) {
            let solid = Solid { outline: outline(solid)?, transform: Transform::IDENTITY, mark: None };
            return Ok(Form::Solid(solid.into()));
        }
        shape.map_or_else(|| corners(table), volume).map(Form::Volume)
    }
}

/// The one value that gives a table its shape, or none if `min` and `max` do.
pub(super) fn shape<'a>(table: &Table<'a>, shapes: &[&str]) -> Result<Option<Value<'a>>> {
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

pub(super) fn degrees(table: &Table) -> Result<f32> {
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
        refuse!("move_prop has no \"by\" and no \"degrees\"; add either, or both");
    }
    Ok(Action::Move {
        by: table.optional("by", Value::triple)?.unwrap_or_default(),
        degrees: degrees(table)?,
    })
}

/// Refuses a name that is added while it is present, or used while it is not.
pub(super) fn check_names(changes: &[Change<Design>]) -> Result<()> {
    let mut present = BTreeMap::<&str, (Line, &Design)>::new();
    for (place, change) in changes.iter().enumerate() {
        let (name, time) = (quoted(&change.name), change.time);
        let refusal = |message: String| Err(Error::new(message).on_line(change.line.0));
        match (&change.action, present.get(change.name.as_str()).copied()) {
            // A level file may bring the link, so its name is checked with the timeline.
            (Action::Link(_), _) => {}
            (Action::ProfileFilter(_) | Action::Cast(_), _) => {}
            (Action::Add(design), None) => _ = present.insert(change.name.as_str(), (change.line, design)),
            (Action::Add(_), Some((line, _))) => {
                return refusal(format!(
                    "{name} from line {line} is still there at {time} s; remove it first, or give this one another name"
                ));
            }
            (_, None) => {
                return refusal(format!("there is no {name} at {time} s; {}", absence_fix(changes, place)));
            }
            (Action::Unblock, Some((line, Design::Zone { .. } | Design::Geometry { .. }))) => {
                return refusal(format!(
                    "{name} from line {line} is not an obstacle; use remove_prop in place of unblock"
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
    if let Some(Change { line, time, .. }) = earlier
        .iter()
        .rfind(|change| change.name == *name && matches!(change.action, Action::Unblock | Action::Remove))
    {
        return format!("line {line} has removed it at {time} s, so put this change before that one");
    } else if let Some(Change { line, time, .. }) = added().find(|change| change.name == *name) {
        return format!("line {line} adds it at {time} s, so put this change after that one");
    }
    match nearest_name(name, &added().map(|change| change.name.as_str()).collect::<Vec<_>>()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None => "add it first, with add_obstacle, add_zone or add_shape".into(),
    }
}
