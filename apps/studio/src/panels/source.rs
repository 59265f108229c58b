//! The Scene tab: how the scene is run, and its text.

use eframe::egui::{Button, TextEdit, Ui};

use super::widgets::{fact, plain_form, section};
use super::{Bench, Panel};
use crate::document::values::keys;
use crate::session::Session;
use crate::settings::level;

#[derive(Default)]
pub(super) struct SourcePanel {
    /// What has been typed and not yet applied.
    typed: Option<String>,
    error: Option<String>,
}

impl Panel for SourcePanel {
    fn title(&self) -> &'static str {
        "Scene"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        section(ui, "Run", true, |ui| run(ui, bench));
        section(ui, "Text", true, |ui| self.text(ui, &mut bench.session));
    }
}

impl SourcePanel {
    fn text(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            if ui.add_enabled(self.typed.is_some(), Button::new("Apply")).clicked() {
                self.error = self.typed.clone().and_then(|text| session.replace_text(text).err());
                self.typed.take_if(|_| self.error.is_none());
            }
            if ui.add_enabled(self.typed.is_some(), Button::new("Revert")).clicked() {
                *self = Self::default();
            }
            ui.weak(if self.typed.is_some() {
                "Not applied yet"
            } else {
                "Every edit is written here. You may type too."
            });
        });
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        let mut text = self.typed.as_ref().unwrap_or(&session.document.draft.text).clone();
        if ui.add(TextEdit::multiline(&mut text).code_editor().desired_width(f32::INFINITY)).changed() {
            self.typed = Some(text);
        }
    }
}

fn run(ui: &mut Ui, bench: &mut Bench) {
    let sim = bench.session.present().sim();
    if let Some(edit) = plain_form(ui, level::RUN, &sim) {
        bench.session.set(&["sim"], &edit.key, edit.value);
    }
    if let Some(edit) = plain_form(ui, level::SCHEDULE, &sim) {
        bench.act("set_sim", keys! { &edit.key => edit.spelt_out() });
    }
    let session = &mut bench.session;
    let changes = &session.document.draft.changes;
    let later = changes.iter().filter(|change| change.is_after(session.edit_time())).count();
    fact(ui, "Changes", format!("{}, of which {later} are to come", changes.len()));
    ui.horizontal(|ui| {
        if ui.button("End the scene here").on_hover_text("Sets its length to the present time").clicked() {
            session.end_here();
        }
        if ui.add_enabled(later > 0, Button::new("Drop the changes to come")).clicked() {
            session.forget_future();
        }
    });
}
