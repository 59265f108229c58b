//! Small editors that several panels have.

use eframe::egui::{CollapsingHeader, ComboBox, RichText, Ui};
use toml_edit::InlineTable;

use super::Bench;
use crate::document::values::table_in;
use crate::settings::{Edit, Setting, form, profiles, row};

/// A part of a panel that can be folded away.
pub(super) fn section(ui: &mut Ui, title: &str, starts_open: bool, show: impl FnOnce(&mut Ui)) {
    ui.add_space(3.0);
    CollapsingHeader::new(RichText::new(title).strong()).default_open(starts_open).show_unindented(ui, show);
}

/// A form whose defaults are its settings' own.
pub(super) fn plain_form(ui: &mut Ui, settings: &[Setting], written: &InlineTable) -> Option<Edit> {
    form(ui, settings, written, &InlineTable::new())
}

/// Edits a table that is no part of the scene.
pub(super) fn own_form(ui: &mut Ui, settings: &[Setting], table: &mut InlineTable) {
    if let Some(edit) = plain_form(ui, settings, table) {
        edit.apply_to(table);
    }
}

/// Chooses one of some names. One that is not among them becomes the first.
pub(super) fn picker(ui: &mut Ui, label: &str, tooltip: &str, names: &[String], chosen: &mut String) {
    if !names.contains(chosen) {
        *chosen = names.first().cloned().unwrap_or_default();
    }
    row(ui, label, tooltip, |ui, id| {
        let list = ComboBox::from_id_salt(label).width(168.0).selected_text(&*chosen).show_ui(ui, |ui| {
            names.iter().for_each(|name| _ = ui.selectable_value(chosen, name.clone(), name));
        });
        list.response.labelled_by(id);
    });
}

/// The same for things with their names, of which it gives the chosen one.
pub(super) fn pick<T>(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    all: Vec<(String, T)>,
    chosen: &mut String,
) -> Option<T> {
    let names: Vec<_> = all.iter().map(|(name, _)| name.clone()).collect();
    if !names.is_empty() {
        picker(ui, label, tooltip, &names, chosen);
    }
    all.into_iter().find(|(name, _)| name == chosen).map(|(_, thing)| thing)
}

/// A row of tools, each with its name and its tooltip. Tells whether one was clicked.
pub(super) fn tools<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, all: &[(T, &str, &str)]) -> bool {
    let show = |ui: &mut Ui| {
        let buttons = all.iter().filter(|(tool, name, tooltip)| {
            let button = eframe::egui::Button::new(*name).selected(tool == chosen);
            ui.add(button).on_hover_text(*tooltip).clicked()
        });
        buttons.last().map(|(tool, ..)| *tool).inspect(|&tool| *chosen = tool).is_some()
    };
    ui.horizontal_wrapped(show).inner
}

/// A line of a report.
pub(super) fn fact(ui: &mut Ui, label: &str, value: String) {
    row(ui, label, label, |ui, _| ui.label(value));
}

/// What was done to a filter.
pub(super) enum FilterEdit {
    Flags(Edit),
    /// Its key is an area.
    Cost(Edit),
}

pub(super) fn filter_form(ui: &mut Ui, bench: &Bench, filter: &InlineTable) -> Option<FilterEdit> {
    let flags = plain_form(ui, profiles::FILTER, filter).map(FilterEdit::Flags);
    ui.weak("What a second costs in each area");
    let costs: Vec<_> =
        bench.session.world().level().names().areas().map(|(area, _)| profiles::cost(area)).collect();
    flags.or(plain_form(ui, &costs, &table_in(filter, "costs")).map(FilterEdit::Cost))
}
