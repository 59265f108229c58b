//! Numbers, points and lists of agents, to and from TOML.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::Vec3;
use toml_edit::{Array, InlineTable, Value};
use wayfare::UpAxis;

/// Makes an inline table: `keys! { "name" => "gate", "degrees" => 30 }`.
macro_rules! keys {
    ($($key:expr => $value:expr),* $(,)?) => {
        toml_edit::InlineTable::from_iter([$(($key, toml_edit::Value::from($value))),*])
    };
}
pub(crate) use keys;

/// With no more digits than the engine reads, and none after the point if it is whole.
pub(crate) fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        Value::from(number as i64)
    } else {
        Value::from((number as f32).to_string().parse().unwrap_or(number))
    }
}

/// To the nearest millimetre.
pub(crate) fn metres(metres: f32) -> Value {
    number((f64::from(metres) * 1000.0).round() / 1000.0)
}

pub(crate) fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// A point of the engine, in the level's own axes.
pub(crate) fn point(point: Vec3, up: UpAxis) -> Value {
    up.from_engine(point).into_iter().map(metres).collect()
}

/// The reverse of [`point`].
pub(crate) fn as_point(value: &Value, up: UpAxis) -> Option<Vec3> {
    let numbers: Option<Vec<_>> =
        value.as_array()?.iter().map(|item| Some(as_number(item)? as f32)).collect();
    Some(up.to_engine(<[f32; 3]>::try_from(numbers?).ok()?).into())
}

/// A list of one may be written as its item.
pub(crate) fn items(value: &Value) -> Vec<&Value> {
    value.as_array().map_or(vec![value], |list| list.iter().collect())
}

pub(crate) fn text_in<'a>(table: &'a InlineTable, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

pub(crate) fn number_in(table: &InlineTable, key: &str) -> Option<f64> {
    as_number(table.get(key)?)
}

/// An empty one if there is none.
pub(crate) fn table_in(table: &InlineTable, key: &str) -> InlineTable {
    table.get(key).and_then(Value::as_inline_table).cloned().unwrap_or_default()
}

/// Sets a key, or takes it away.
pub(crate) fn put(table: &mut InlineTable, key: &str, value: Option<Value>) {
    match value {
        Some(value) => _ = table.insert(key, value),
        None => _ = table.remove(key),
    }
}

/// Does to a table what a `set_` action does: it replaces keys, and under `costs` only the areas that it gives.
pub(crate) fn merge(table: &mut InlineTable, edit: &InlineTable) {
    for (key, value) in edit {
        match (table.get_mut(key), value) {
            (Some(Value::InlineTable(costs)), Value::InlineTable(edit)) if key == "costs" => {
                merge(costs, edit)
            }
            _ => _ = table.insert(key, value.clone()),
        }
    }
}

/// The same on one line with even spaces, wherever its parts came from.
pub(crate) fn tidy(value: &Value) -> Value {
    let mut tidied = match value {
        Value::Array(list) => list.iter().map(tidy).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, value)| (key, tidy(value))).collect(),
        other => other.clone(),
    };
    tidied.decor_mut().clear();
    tidied
}

/// The `agents` of a change, with runs of numbers as ranges.
pub(crate) fn agents(numbers: &BTreeSet<usize>) -> Value {
    let numbers: Vec<_> = numbers.iter().map(|&number| number as i64).collect();
    let run = |run: &[i64]| match *run {
        [from, .., to] => keys! { "from" => from, "to" => to }.into(),
        _ => Value::from(run[0]),
    };
    let runs: Array = numbers.chunk_by(|one, next| one + 1 == *next).map(run).collect();
    runs.get(0).filter(|_| runs.len() == 1).cloned().unwrap_or(runs.into())
}

/// The reverse of [`agents`].
pub(crate) fn as_agents(value: &Value) -> Vec<Range<usize>> {
    let range = |item: &Value| {
        let [from, to] = match item.as_inline_table() {
            Some(range) => ["from", "to"].map(|key| number_in(range, key)),
            None => [as_number(item); 2],
        };
        Some(from? as usize..to? as usize + 1)
    };
    items(value).into_iter().filter_map(range).collect()
}

/// The first of "stem_1", "stem_2" and so on that a scene's text does not have.
pub(crate) fn new_name(stem: &str, text: &str) -> String {
    (1..).map(|number| format!("{stem}_{number}")).find(|name| !text.contains(name)).unwrap_or_default()
}
