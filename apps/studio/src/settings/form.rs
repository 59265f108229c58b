//! The editor of a table: a row for each setting.

use eframe::egui::{self, Button, ComboBox, DragValue, Label, Slider, SliderClamping, TextEdit, Ui};
use toml_edit::{InlineTable, Value};

use super::{Kind, Setting};
use crate::document::values::{as_number, items, number, put, tidy};

const LABEL_WIDTH: f32 = 122.0;

/// Of all that is right of a label.
const EDITOR_WIDTH: f32 = 168.0;

/// A slider over a range whose ends are this many times apart is logarithmic.
const WIDE_RANGE: f64 = 50.0;

/// The groups that get a button. The number under them has the bits of all.
const GROUPS: u32 = 8;

/// What the user has done to one setting.
pub(crate) struct Edit {
    pub(crate) key: String,
    /// There is none if it is to have its default again.
    pub(crate) value: Option<Value>,
    default: Value,
}

impl Edit {
    /// For a change, which cannot leave a key out to say that.
    pub(crate) fn spelt_out(&self) -> Value {
        self.value.clone().unwrap_or_else(|| self.default.clone())
    }

    pub(crate) fn apply_to(self, table: &mut InlineTable) {
        put(table, &self.key, self.value);
    }
}

/// Shows the values that are `written`, or else those of `defaults`, or else the settings' own defaults.
pub(crate) fn form(
    ui: &mut Ui,
    settings: &[Setting],
    written: &InlineTable,
    defaults: &InlineTable,
) -> Option<Edit> {
    let mut edit = None;
    for setting in settings {
        let default = defaults.get(setting.key).cloned().unwrap_or_else(|| setting.default_value());
        let own = written.get(setting.key).filter(|value| value.as_str() != Some("default"));
        let is_own = own.is_some_and(|own| setting.is_automatic || !are_same(own, &default));
        let tooltip = format!("{}\n\nIn a scene file: {}", setting.tooltip, setting.key);
        let value = row(ui, setting.label, &tooltip, |ui, label| {
            let value =
                ui.push_id(setting.key, |ui| editor(ui, setting, own.unwrap_or(&default), label)).inner;
            if is_own {
                let is_reset =
                    ui.add(Button::new("⟲").small()).on_hover_text("Back to the default").clicked();
                return if is_reset { Some(None) } else { value };
            } else if setting.is_automatic && matches!(setting.kind, Kind::Number { .. } | Kind::Triple(_)) {
                ui.weak(if setting.is_optional { "not set" } else { "auto" })
                    .on_hover_text("It is not set, and so has the default that its label's tooltip gives");
            }
            value
        });
        let default = if setting.is_automatic { "default".into() } else { default };
        edit = edit.or(value.map(|value| Edit { key: setting.key.to_owned(), value, default }));
    }
    edit
}

/// A label in a column of its own, and then an editor, which is given the label's id.
pub(crate) fn row<T>(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    editor: impl FnOnce(&mut Ui, egui::Id) -> T,
) -> T {
    let show = |ui: &mut Ui| {
        let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label =
            ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(label).truncate()).on_hover_text(tooltip.trim())
            });
        editor(ui, label.inner.id)
    };
    ui.horizontal(show).inner
}

/// A row with a switch. Tells whether that was flipped.
pub(crate) fn switch_row(ui: &mut Ui, label: &str, tooltip: &str, is_on: &mut bool) -> bool {
    row(ui, label, tooltip, |ui, _| checkbox(ui, label, is_on))
}

/// One whose label stands apart, and is told only to screen readers. Tells whether it was flipped.
pub(crate) fn checkbox(ui: &mut Ui, label: &str, is_on: &mut bool) -> bool {
    let response = ui.checkbox(is_on, "");
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, *is_on, label));
    response.changed()
}

fn are_same(one: &Value, other: &Value) -> bool {
    match (as_number(one), as_number(other)) {
        (Some(one), Some(other)) => one as f32 == other as f32,
        _ => tidy(one).to_string() == tidy(other).to_string(),
    }
}

/// Gives the new value if there is one, which is `None` for the default.
fn editor(ui: &mut Ui, setting: &Setting, value: &Value, label: egui::Id) -> Option<Option<Value>> {
    match setting.kind {
        Kind::Number { range, default, is_whole } => {
            let mut amount = as_number(value).unwrap_or(default);
            let slider = slider(&mut amount, range, is_whole).suffix(setting.unit);
            ui.add(slider).labelled_by(label).changed().then(|| Some(number(amount)))
        }
        Kind::Switch(default) => {
            let mut is_on = value.as_bool().unwrap_or(default);
            checkbox(ui, setting.label, &mut is_on).then(|| Some(is_on.into()))
        }
        Kind::Choice { options, default } => {
            let (old, mut new) = (value.as_str().unwrap_or(default), None);
            let list =
                ComboBox::from_id_salt("choice").width(EDITOR_WIDTH).selected_text(old).show_ui(ui, |ui| {
                    new = options
                        .iter()
                        .filter(|&&option| ui.selectable_label(option == old, option).clicked())
                        .last();
                });
            list.response.labelled_by(label);
            new.filter(|&&new| new != old).map(|&new| Some(new.into()))
        }
        Kind::Words => {
            let word = |item: &Value| item.as_str().map_or_else(|| tidy(item).to_string(), str::to_owned);
            let text = typed(
                ui,
                &Vec::from_iter(items(value).into_iter().map(word)).join(", "),
                "names, with commas",
                label,
            )?;
            let words: Vec<_> = text.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
            Some((!words.is_empty()).then(|| words.into_iter().collect()))
        }
        Kind::Text => {
            let text = typed(ui, value.as_str().unwrap_or_default(), "", label)?;
            Some((!text.is_empty()).then(|| text.into()))
        }
        Kind::Triple(_) => triple(ui, value).map(Some),
        Kind::Bits(default) => groups(ui, value.as_integer().unwrap_or(default.into()), label).map(Some),
    }
}

fn groups(ui: &mut Ui, old: i64, label: egui::Id) -> Option<Value> {
    let mut bits = old;
    ui.vertical(|ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for group in 0..GROUPS {
                if ui.selectable_label(old >> group & 1 == 1, (group + 1).to_string()).clicked() {
                    bits ^= 1 << group;
                }
            }
        });
        let field = DragValue::new(&mut bits).range(0..=u32::MAX).hexadecimal(8, false, true).prefix("0x");
        ui.add(field.update_while_editing(false))
            .labelled_by(label)
            .on_hover_text("A bit for each of the 32 groups, of which group 1 is the lowest");
    });
    (bits != old).then(|| bits.into())
}

fn slider(amount: &mut f64, [least, most]: [f64; 2], is_whole: bool) -> Slider<'_> {
    let slider = Slider::new(amount, least..=most)
        .clamping(SliderClamping::Never)
        .update_while_editing(false)
        .logarithmic(least > 0.0 && most / least >= WIDE_RANGE);
    if is_whole {
        slider.integer()
    } else {
        slider.custom_formatter(|amount, _| number((amount * 1e5).round() / 1e5).to_string())
    }
}

fn triple(ui: &mut Ui, value: &Value) -> Option<Value> {
    let mut amounts: Vec<_> = items(value).into_iter().filter_map(as_number).collect();
    let editors = amounts
        .iter_mut()
        .map(|amount| ui.add(DragValue::new(amount).speed(0.05).update_while_editing(false)));
    let changes = editors.filter(egui::Response::changed).count();
    (changes > 0).then(|| amounts.into_iter().map(number).collect())
}

/// Gives the text once the user has left the field, since half a name would be refused.
fn typed(ui: &mut Ui, old: &str, hint: &str, label: egui::Id) -> Option<String> {
    let id = ui.id().with("typed");
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| old.to_owned());
    let response = ui
        .add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(EDITOR_WIDTH))
        .labelled_by(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response.lost_focus() && text != old).then(|| text.trim().to_owned())
}
