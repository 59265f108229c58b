//! Finding and rewriting tables, in whichever of TOML's ways they are written.

use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike, Value};
use wayfare_formats::tools::long_form;

use super::values::tidy;

/// A copy of a table, to read. It is empty if the item is no table.
pub(crate) fn copy(item: &Item) -> InlineTable {
    match item.clone().into_value() {
        Ok(Value::InlineTable(table)) => table,
        _ => InlineTable::new(),
    }
}

/// A copy of the table that some keys lead to, with its own keys spelt in full.
pub(crate) fn read(root: &Table, path: &[&str]) -> InlineTable {
    let first = path.first().and_then(|key| root.get(key));
    let found = path.iter().skip(1).fold(first, |item, key| item?.get(key)).map(copy).unwrap_or_default();
    found.iter().map(|(key, value)| (long_form(key), value.clone())).collect()
}

/// Copies of the tables that are written as `[[key]]`.
pub(crate) fn list(root: &Table, key: &str) -> Vec<InlineTable> {
    match root.get(key).and_then(|item| item.clone().into_value().ok()) {
        Some(Value::Array(list)) => list.iter().filter_map(Value::as_inline_table).cloned().collect(),
        Some(Value::InlineTable(only)) => vec![only],
        _ => Vec::new(),
    }
}

/// Those tables themselves. If they were written in any other way, they now are `[[key]]`.
pub(crate) fn list_mut<'a>(root: &'a mut Table, key: &str) -> &'a mut ArrayOfTables {
    if !root.contains_array_of_tables(key) {
        let tables = list(root, key).iter().map(spread).collect();
        root.remove(key);
        root.insert(key, Item::ArrayOfTables(tables));
    }
    root[key].as_array_of_tables_mut().expect("it has just been made one")
}

/// With a line for each key.
pub(crate) fn spread(table: &InlineTable) -> Table {
    table.iter().map(|(key, value)| (key, tidy(value))).collect()
}

/// The table that some keys lead to, which is added if it is missing.
pub(crate) fn table_mut<'a>(parent: &'a mut dyn TableLike, path: &[&str]) -> &'a mut dyn TableLike {
    let [key, rest @ ..] = path else { return parent };
    if !parent.get(key).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(!rest.is_empty());
        parent.insert(key, Item::Table(table));
    }
    table_mut(parent.get_mut(key).and_then(Item::as_table_like_mut).expect("it has just been made one"), rest)
}

/// Sets a key in any of its spellings and keeps the comments round it, or takes it away.
pub(crate) fn set(table: &mut dyn TableLike, key: &str, value: Option<&Value>) {
    let written =
        table.iter().map(|(own, _)| own).find(|own| long_form(own) == key).unwrap_or(key).to_owned();
    match (table.get_mut(&written), value.map(tidy)) {
        (Some(Item::Value(old)), Some(new)) if tidy(old).to_string() == new.to_string() => {}
        (Some(Item::Value(old)), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, new) => {
            table.remove(&written);
            new.into_iter().for_each(|new| _ = table.insert(key, Item::Value(new)));
        }
    }
}

/// Sets each of an edit's keys but some.
pub(crate) fn set_all(table: &mut dyn TableLike, edit: &InlineTable, except: &[&str]) {
    edit.iter()
        .filter(|(key, _)| !except.contains(key))
        .for_each(|(key, value)| set(table, key, Some(value)));
}
