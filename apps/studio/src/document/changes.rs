//! A scene's `[[change]]` tables: reading them, and recording edits as more of them.

use toml_edit::{InlineTable, Table, Value};
use wayfare::UpAxis;

use super::tables::{self, list_mut};
use super::values::{self, as_number, as_point, number_in, tidy};

/// Scenes allow this many seconds for rounding.
const SAME_TIME: f64 = 1e-6;

/// The actions that add a prop.
pub(crate) const PROP_ACTIONS: [&str; 4] = ["add_obstacle", "block", "add_zone", "add_shape"];

/// One action of a scene file, such as `add_obstacle = { … }`.
#[derive(Clone)]
pub(crate) struct Action {
    pub(crate) key: String,
    pub(crate) value: Value,
}

impl Action {
    pub(crate) fn new(key: &str, value: impl Into<Value>) -> Self {
        Self { key: key.to_owned(), value: value.into() }
    }

    pub(crate) fn table(&self) -> Option<&InlineTable> {
        self.value.as_inline_table()
    }

    /// The name of what it acts on.
    pub(crate) fn name(&self) -> Option<&str> {
        self.value.as_str().or_else(|| self.table()?.get("name")?.as_str())
    }

    /// Whether it does the same kind of thing to the same things.
    fn repeats(&self, other: &Self) -> bool {
        let subject = |action: &Self| {
            let table = action.table()?;
            ["agents", "name", "profile"]
                .iter()
                .find_map(|key| table.get(key))
                .map(|value| tidy(value).to_string())
        };
        self.key == other.key && subject(self) == subject(other)
    }

    /// One that does what an earlier action and then this one would, if there is one.
    fn merged_into(&self, earlier: &Self) -> Option<Self> {
        let (mut table, edit) = (earlier.table().filter(|_| self.repeats(earlier))?.clone(), self.table()?);
        match self.key.as_str() {
            "order" | "teleport" | "set_link" => table = edit.clone(),
            "move_prop" if !edit.contains_key("degrees") => {
                let [first, second] = [&table, edit]
                    .map(|own| own.get("by").and_then(|by| as_point(by, UpAxis::Y)).unwrap_or_default());
                table.insert("by", values::point(first + second, UpAxis::Y));
            }
            key if key.starts_with("set_") => values::merge(&mut table, edit),
            _ => return None,
        }
        Some(Self::new(&self.key, table))
    }
}

/// An action with its time.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) time: f64,
    pub(crate) action: Action,
    /// Which of the file's `[[change]]` tables it is.
    place: usize,
}

impl Change {
    pub(crate) fn is_after(&self, time: f64) -> bool {
        self.time > time + SAME_TIME
    }

    pub(crate) fn is_at(&self, time: f64) -> bool {
        (self.time - time).abs() <= SAME_TIME
    }
}

/// In the order in which they apply.
pub(crate) fn read(root: &Table) -> Vec<Change> {
    let change = |(place, table): (usize, InlineTable)| {
        let (key, value) = table.iter().find(|(key, _)| *key != "time")?;
        Some(Change { time: number_in(&table, "time")?, action: Action::new(key, value.clone()), place })
    };
    let mut changes: Vec<_> =
        tables::list(root, "change").into_iter().enumerate().filter_map(change).collect();
    changes.sort_by(|one, other| one.time.total_cmp(&other.time));
    changes
}

/// Adds an action after all others of its time, or merges it with the last of those.
pub(crate) fn record(root: &mut Table, time: f64, action: &Action) {
    let present: Vec<_> = read(root).into_iter().filter(|change| change.is_at(time)).collect();
    let list = list_mut(root, "change");
    if let Some(last) = present.last()
        && let Some((merged, table)) = action.merged_into(&last.action).zip(list.get_mut(last.place))
    {
        tables::set(table, &merged.key, Some(&merged.value));
    } else if let Some(undone) = undone_by(action, &present) {
        undone.into_iter().rev().for_each(|place| _ = list.remove(place));
    } else {
        let time = if time == 0.0 { Value::from(0) } else { Value::from(time) };
        list.push(Table::from_iter([("time", time), (&action.key, tidy(&action.value))]));
    }
}

/// A prop that goes at the time at which it came need never have been there. These are its changes.
fn undone_by(action: &Action, present: &[Change]) -> Option<Vec<usize>> {
    let name = action.name().filter(|_| action.key == "remove_prop")?;
    let own: Vec<_> = present.iter().filter(|change| change.action.name() == Some(name)).collect();
    let added = own.iter().rposition(|change| PROP_ACTIONS.contains(&change.action.key.as_str()))?;
    let moves = own[added..].iter().filter(|change| change.action.key == "move_prop");
    let mut places: Vec<_> = moves.chain([&own[added]]).map(|change| change.place).collect();
    places.sort_unstable();
    Some(places)
}

/// Takes away the changes after a time.
pub(crate) fn forget_after(root: &mut Table, time: f64) {
    let time_of = |table: &Table| table.get("time").and_then(|own| as_number(own.as_value()?));
    list_mut(root, "change").retain(|table| time_of(table).is_none_or(|own| own <= time + SAME_TIME));
}
