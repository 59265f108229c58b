//! The bar of commands at the top of the window.

use eframe::egui::{
    Align, Button, Event, Key, KeyboardShortcut, Label, Layout, Modifiers, Panel, RichText, ScrollArea,
    Slider, Ui,
};

use super::{Gallery, Studio};
use crate::document::Way;
use crate::session::Session;
use crate::view::View;
use crate::words::counted;

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A block of agents may have a warning for each.
const MOST_LISTED: usize = 200;

impl Studio {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui) {
        Panel::top("toolbar").show(ui, |ui| {
            ui.add_space(3.0);
            ui.horizontal(|ui| {
                ui.add_enabled_ui(!self.files.is_asking(), |ui| self.show_commands(ui));
                if self.files.is_opening() {
                    ui.spinner();
                    ui.label("Opening…");
                }
                if let Some(editor) = self.editor.as_mut().filter(|_| self.gallery.is_none()) {
                    ui.separator();
                    camera_commands(ui, &mut editor.bench.view);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.strong(editor.name());
                        show_warnings(ui, &editor.bench.session);
                    });
                }
            });
            ui.add_space(1.0);
        });
    }

    fn show_commands(&mut self, ui: &mut Ui) {
        match (&self.gallery, &self.editor) {
            (None, _) if ui.button("Gallery").clicked() => self.gallery = Some(Gallery::default()),
            (Some(_), Some(_)) if ui.button("Back to the scene").clicked() => self.gallery = None,
            _ => {}
        }
        if command(ui, "Open…", true, Modifiers::COMMAND, Key::O) {
            self.choose_file_to_open();
        }
        let Some(session) =
            self.editor.as_mut().filter(|_| self.gallery.is_none()).map(|editor| &mut editor.bench.session)
        else {
            return;
        };
        let can_save = !session.is_baked_file();
        let saves = command(ui, "Save", can_save, Modifiers::COMMAND, Key::S);
        let saves_as = command(ui, "Save as…", can_save, SHIFTED, Key::S);
        ui.separator();
        for (way, label, modifiers) in [(Way::Undo, "Undo", Modifiers::COMMAND), (Way::Redo, "Redo", SHIFTED)]
        {
            if command(ui, label, session.document.neighbour(way).is_some(), modifiers, Key::Z) {
                session.travel(way);
            }
        }
        if saves || saves_as {
            self.save(saves_as, None);
        }
    }
}

/// A button with a shortcut. Tells whether either was pressed.
fn command(ui: &mut Ui, label: &str, is_enabled: bool, modifiers: Modifiers, key: Key) -> bool {
    let tooltip = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
    let button = ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(tooltip);
    // A text field has an undo of its own.
    let has_keys = button.enabled() && !(key == Key::Z && ui.ctx().text_edit_focused());
    // By the end of a slow frame the modifiers may be up again, so those of the event count.
    let is_shortcut = |event: &Event| matches!(event, Event::Key { key: own, pressed: true, modifiers: held, .. } if *own == key && held.matches_exact(modifiers));
    button.clicked() || has_keys && ui.input(|input| input.events.iter().any(is_shortcut))
}

/// Their count, with their list behind it.
fn show_warnings(ui: &mut Ui, session: &Session) {
    let warnings = session.warnings();
    if warnings.is_empty() {
        return;
    }
    let count = RichText::new(counted(warnings.len(), "warning")).color(ui.visuals().warn_fg_color);
    ui.menu_button(count, |ui| {
        ui.set_width(520.0);
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for warning in warnings.iter().take(MOST_LISTED) {
                ui.add(Label::new(warning.to_string()).wrap());
            }
            if warnings.len() > MOST_LISTED {
                ui.weak(format!("and {} more", warnings.len() - MOST_LISTED));
            }
        });
    });
}

fn camera_commands(ui: &mut Ui, view: &mut View) {
    ui.selectable_value(&mut view.camera.flies, false, "Orbit")
        .on_hover_text("Dragging turns the view round its middle");
    ui.selectable_value(&mut view.camera.flies, true, "Fly")
        .on_hover_text("Dragging looks round, and W, A, S, D, Q and E fly");
    if ui.button("Frame all").on_hover_text("F").clicked() {
        view.frame_all();
        view.follows = false;
    }
    if ui.button("From above").clicked() {
        view.camera.look_down();
        view.frame_all();
    }
    ui.checkbox(&mut view.follows, "Track")
        .on_hover_text("The camera stays on the first flock, or else on the agents");
    ui.separator();
    let Some([min, max]) = view.extent() else { return };
    let mut is_cut = view.cut.is_some();
    ui.checkbox(&mut is_cut, "Cut away roofs")
        .on_hover_text("Hides the level above a height, so that you can see and click inside");
    view.cut = is_cut.then(|| view.cut.unwrap_or(min.y.midpoint(max.y)));
    if let Some(cut) = &mut view.cut {
        ui.spacing_mut().slider_width = 140.0;
        ui.add(Slider::new(cut, min.y..=max.y).max_decimals(1).suffix(" m"));
    }
}
