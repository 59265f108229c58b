//! The window: the gallery or an open scene, under a bar of commands.

mod editor;
mod files;
mod gallery;
mod samples;
mod toolbar;
mod transport;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use eframe::egui::{self, Context, Pos2, Ui, ViewportCommand};
use eframe::glow;
use wayfare_formats::Simulation;

use crate::view::{Graphics, Renderer};
use editor::Editor;
use files::{Files, Wish};
use gallery::Gallery;
use samples::Samples;

/// The whole program. Besides showing it, this lets a test do what no widget can, and see what it has done.
pub struct Studio {
    graphics: Graphics,
    samples: Samples,
    /// It is shown whenever there is one.
    gallery: Option<Gallery>,
    editor: Option<Editor>,
    files: Files,
    /// Why a file could not be opened or saved.
    error: Option<String>,
    title: String,
}

impl Studio {
    /// Starts at the gallery. Without OpenGL the 3D view is blank, and all else works.
    pub fn new(context: &Context, gl: Option<&glow::Context>) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.spacing.slider_width = 96.0;
            style.spacing.interact_size.x = 56.0;
            style.interaction.selectable_labels = false;
            // Tabs put other widgets in the same places, which is no mistake.
            #[cfg(debug_assertions)]
            {
                style.debug.warn_if_rect_changes_id = false;
            }
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(190);
        });
        let renderer = gl.map(Renderer::new).transpose();
        Self {
            error: renderer.as_ref().err().map(|error| format!("The 3D view needs OpenGL 3.3: {error}")),
            graphics: renderer.ok().flatten().map(|renderer| Arc::new(Mutex::new(renderer))),
            samples: Samples::default(),
            gallery: Some(Gallery::default()),
            editor: None,
            files: Files::default(),
            title: String::new(),
        }
    }

    /// Shows one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        // What work has brought is seen a frame later.
        let was_busy = self.is_busy();
        self.attend_to_files(ui.ctx());
        self.show_toolbar(ui);
        self.show_error(ui);
        if let Some(gallery) = &mut self.gallery {
            // A file that was named at the start should not wait for previews.
            let graphics = self.graphics.clone().filter(|_| !self.files.is_opening());
            if let Some(sample) = gallery.show(ui, &graphics, &mut self.samples) {
                self.wish(Wish::Sample(sample));
            }
        } else if let Some(editor) = &mut self.editor {
            editor.show(ui, &self.graphics, !self.files.is_asking());
        }
        self.show_dialogs(ui.ctx());
        self.update_title(ui.ctx());
        if was_busy || self.is_busy() {
            ui.ctx().request_repaint();
        }
    }

    /// Opens a scene, a level or a baked file in the background, after asking about unsaved work.
    pub fn open(&mut self, file: impl Into<PathBuf>) {
        self.wish(Wish::Open(file.into()));
    }

    /// Saves the scene, and tells whether it could. If not, the window says why.
    pub fn save_as(&mut self, file: &Path) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        self.error = editor
            .save(file, self.samples.folder())
            .err()
            .map(|error| format!("The scene was not saved: {error}"));
        self.error.is_none()
    }

    /// Whether anything is being opened, baked, drawn, searched or played up to a tick.
    pub fn is_busy(&self) -> bool {
        self.files.is_opening() || self.gallery.is_none() && self.editor.as_ref().is_some_and(Editor::is_busy)
    }

    /// The text of the open scene.
    pub fn text(&self) -> Option<&str> {
        Some(&self.editor.as_ref()?.bench.session.document.draft.text)
    }

    /// Its run, once it is baked.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.editor.as_ref()?.bench.session.simulation()
    }

    /// Where in the window a point of its world is seen.
    pub fn spot_of(&self, point: [f32; 3]) -> Option<Pos2> {
        self.editor.as_ref()?.bench.view.project(point.into())
    }

    fn show_error(&mut self, ui: &mut Ui) {
        let Some(error) = self.error.clone() else { return };
        let frame = egui::Frame::side_top_panel(ui.style()).fill(editor::ERROR_FILL).inner_margin(8);
        egui::Panel::top("error").frame(frame).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                if ui.button("Dismiss").clicked() {
                    self.error = None;
                }
                ui.add(
                    egui::Label::new(egui::RichText::new(error).color(egui::Color32::WHITE))
                        .wrap()
                        .selectable(true),
                );
            });
        });
    }

    fn update_title(&mut self, context: &Context) {
        let name = self.editor.as_ref().map(|editor| format!("{} – ", editor.name())).unwrap_or_default();
        let title = name + "Wayfare Studio";
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
