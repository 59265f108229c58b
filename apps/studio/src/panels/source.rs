//! The Scene tab: how the scene is run, and its text.

use eframe::egui::{Button, TextEdit, Ui};

use super::widgets::{fact, plain_form, section};
use super::{Bench, Panel};
use crate::document::values::keys;
use crate::session::{Notice, Session};
use crate::settings::level;

pub(super) struct SourcePanel;

impl Panel for SourcePanel {
    fn title(&self) -> &'static str {
        "Scene"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        section(ui, "Run", true, |ui| run(ui, bench));
        section(ui, "Text", true, |ui| text(ui, &mut bench.session));
    }

    fn leave(&mut self, bench: &mut Bench) {
        if let Err(error) = bench.session.apply_typed() {
            bench.session.notice =
                Some(Notice::Error(format!("The typed text is kept, but not applied: {error}")));
        }
    }
}

fn text(ui: &mut Ui, session: &mut Session) {
    let (is_typed, is_outrun) = (session.document.typed.is_some(), session.document.has_outrun_typing());
    ui.horizontal(|ui| {
        if ui.add_enabled(is_typed, Button::new(if is_outrun { "Apply anyway" } else { "Apply" })).clicked() {
            // Its error is shown below.
            _ = session.impose_typed();
        }
        if ui.add_enabled(is_typed, Button::new("Revert")).clicked() {
            session.document.typed = None;
        }
        ui.weak(if is_typed { "Not applied yet" } else { "Every edit is written here. You may type too." });
    });
    let document = &mut session.document;
    if is_outrun {
        let warning = "The scene was edited after you began to type. Applying this text undoes those edits, and Revert drops what you typed.";
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    if let Some(error) = document.typed.as_ref().and_then(|typed| typed.error.as_ref()) {
        ui.colored_label(ui.visuals().error_fg_color, error);
    }
    let mut text = document.typed_text().to_owned();
    // With an id of its own it keeps the focus when a line comes or goes above it.
    let field = TextEdit::multiline(&mut text).id_salt("text").code_editor().desired_width(f32::INFINITY);
    if ui.add(field).changed() {
        document.type_text(text);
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
