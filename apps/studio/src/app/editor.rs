//! An open scene: its view, the tabs beside that, and the controls of its run under it.

use std::path::Path;

use eframe::egui::{
    self, Align2, Area, CentralPanel, Color32, FontId, Frame, Id, Key, PointerButton, Response, RichText,
    ScrollArea, Sense, Ui, vec2,
};
use wayfare::Drawing;

use super::transport::Transport;
use crate::panels::{self, Bench, Drag, Panel};
use crate::session::{Notice, Session, Watch};
use crate::view::Graphics;
use crate::words::counted;

pub(super) const ERROR_FILL: Color32 = Color32::from_rgb(135, 35, 35);
const NOTE_FILL: Color32 = Color32::from_black_alpha(205);

const PANEL_WIDTH: f32 = 384.0;

/// After a longer frame the run falls behind the clock, and does not leap.
const LONGEST_FRAME: f32 = 0.25;

/// How many seconds a remark is shown for.
const REMARK_TIME: f64 = 5.0;

const ORBIT_HELP: &str = "Drag: turn    Shift+drag or middle button: pan    Wheel: zoom    C: centre on the pointer    Space: play";
const FLY_HELP: &str =
    "Drag: look    W A S D: fly    Q, E: down, up    Shift: slowly    Wheel: forward    Space: play";

pub(super) struct Editor {
    pub(super) bench: Bench,
    pub(super) watch: Watch,
    panels: Vec<Box<dyn Panel>>,
    open: usize,
    transport: Transport,
    /// Whether the open panel has taken the drag that is under way.
    has_grabbed: bool,
    /// The remark that is shown, and the time at which it goes.
    remark: (String, f64),
}

impl Editor {
    pub(super) fn new(session: Session, context: egui::Context) -> Self {
        let (panels, root) = (panels::all(), &session.document.draft.root);
        // It starts on the tab that has the most to show.
        let topics = [("flock", "Flocks"), ("link", "Build"), ("agent", "Crowd")];
        let title = topics.into_iter().find(|(key, _)| root.contains_key(key)).map(|(_, title)| title);
        Self {
            open: panels.iter().position(|panel| Some(panel.title()) == title).unwrap_or(0),
            watch: Watch::new(&session, move || context.request_repaint()),
            bench: Bench::new(session),
            panels,
            transport: Transport::default(),
            has_grabbed: false,
            remark: Default::default(),
        }
    }

    /// Takes up a newer version of its file. The camera, the tools and the time stay.
    pub(super) fn reload(&mut self, mut session: Session) {
        session.take_over_from(&self.bench.session);
        session.notice = Some(Notice::Remark("The file has changed, and was reloaded.".into()));
        self.bench.session = session;
    }

    pub(super) fn save(&mut self, file: &Path, fleeting: Option<&Path>) -> Result<(), String> {
        self.bench.session.save(file, fleeting)?;
        self.watch.reset(&self.bench.session);
        self.bench.session.notice = Some(Notice::Remark(format!("Saved as {}", file.display())));
        Ok(())
    }

    /// Whether saving would replace what another program has written, and the user has not declined.
    pub(super) fn is_behind_file(&self) -> bool {
        let document = &self.bench.session.document;
        document.is_behind_file || document.file.as_ref().is_some_and(|file| self.watch.has_news_of(file))
    }

    /// All that the user can have changed: the scene's text, and that with what is typed.
    pub(super) fn work(&self) -> [String; 2] {
        let document = &self.bench.session.document;
        [document.draft.text.clone(), document.typed_text().to_owned()]
    }

    pub(super) fn name(&self) -> String {
        let document = &self.bench.session.document;
        let level = self.bench.session.scene.level.files.first().and_then(|file| file.path.file_name());
        // A baked file is never saved as a scene, so it keeps its own name.
        let name = level
            .filter(|_| self.bench.session.is_baked_file())
            .map_or_else(|| document.name(), |name| name.to_string_lossy().into());
        match (document.is_unsaved(), &document.file) {
            (true, _) => name + " (unsaved)",
            (false, None) if !self.bench.session.is_baked_file() => name + " (new)",
            (false, _) => name,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.bench.session.is_busy()
            || self.bench.view.is_busy()
            || self.panels.iter().any(|panel| panel.is_busy())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, graphics: &Graphics, has_input: bool) {
        let (seconds, is_holding) =
            ui.input(|input| (input.stable_dt.min(LONGEST_FRAME), input.pointer.any_down()));
        self.bench.session.update(if has_input { seconds.into() } else { 0.0 }, is_holding);
        self.bench.settle_profile();
        if has_input && !ui.ctx().text_edit_focused() {
            self.heed_keys(ui);
        }
        egui::Panel::bottom("transport")
            .resizable(false)
            .show(ui, |ui| self.transport.show(ui, &mut self.bench.session));
        egui::Panel::right("tabs")
            .default_size(PANEL_WIDTH)
            .min_size(PANEL_WIDTH)
            .show(ui, |ui| self.show_tabs(ui));
        CentralPanel::no_frame().show(ui, |ui| self.show_view(ui, graphics, has_input));
        self.show_notice(ui);
        if self.bench.session.is_playing && self.bench.session.can_run() {
            ui.ctx().request_repaint();
        }
    }

    fn heed_keys(&mut self, ui: &Ui) {
        // Space presses a button that has the focus.
        let is_free = ui.memory(|memory| memory.focused().is_none());
        if is_free && ui.input(|input| input.key_pressed(Key::Space)) {
            self.bench.session.toggle_playing();
        }
        if ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace)) {
            self.panels[self.open].delete(&mut self.bench);
        }
        if is_free && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.panels[self.open].deselect();
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        let was_open = self.open;
        ui.horizontal(|ui| {
            for (place, panel) in self.panels.iter().enumerate() {
                ui.selectable_value(&mut self.open, place, RichText::new(panel.title()).size(14.0));
            }
        });
        if self.open != was_open {
            self.panels[was_open].leave(&mut self.bench);
        }
        ui.separator();
        let panel = &mut self.panels[self.open];
        ui.push_id(panel.title(), |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| panel.show(ui, &mut self.bench))
        });
    }

    fn show_view(&mut self, ui: &mut Ui, graphics: &Graphics, has_input: bool) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.bench.view.rect = rect;
        if has_input {
            self.heed_pointer(ui, &response);
            self.bench.view.steer(ui, &response, !self.has_grabbed);
        }
        self.bench.settle_profile();
        let mut drawing = Drawing::new();
        for (place, panel) in self.panels.iter_mut().enumerate() {
            panel.draw(&self.bench, place == self.open, &mut drawing);
        }
        self.bench.view.paint(ui, graphics, &self.bench.session, drawing);
        self.write_hints(ui);
    }

    fn heed_pointer(&mut self, ui: &Ui, response: &Response) {
        let (panel, bench) = (&mut self.panels[self.open], &mut self.bench);
        let (origin, is_shifted, has_moved) = ui.input(|input| {
            (input.pointer.press_origin(), input.modifiers.shift, input.pointer.delta() != egui::Vec2::ZERO)
        });
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            self.has_grabbed = panel.grab(bench, origin);
        }
        match response.interact_pointer_pos() {
            Some(at) if response.clicked() => panel.click(bench, at, is_shifted),
            Some(at) if response.secondary_clicked() => panel.right_click(bench, at),
            Some(at) if self.has_grabbed && (has_moved || response.drag_started()) => {
                panel.drag(bench, Drag { at, is_shifted })
            }
            _ => {}
        }
        if !response.dragged() && std::mem::take(&mut self.has_grabbed) {
            panel.release(bench);
        }
    }

    fn write_hints(&self, ui: &Ui) {
        let (view, session) = (&self.bench.view, &self.bench.session);
        let hint = match session.progress() {
            Some(progress) => format!("Baking: {} of {}", progress.done(), counted(progress.total(), "tile")),
            None if view.is_slow() => "Drawing the layers…".to_owned(),
            None => self.panels[self.open].hint(&self.bench).to_owned(),
        };
        let painter = ui.painter_at(view.rect);
        let write = |text: &str, size: f32, anchor: Align2, fill: Color32| {
            let text = painter.layout(
                text.to_owned(),
                FontId::proportional(size),
                Color32::WHITE,
                view.rect.width() - 40.0,
            );
            let rect = anchor.align_size_within_rect(text.size(), view.rect.shrink(14.0));
            painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), 5.0, fill);
            painter.galley(rect.min, text, Color32::WHITE);
        };
        match view.error() {
            Some(error) => {
                write(&format!("The layers cannot be drawn: {error}"), 14.0, Align2::LEFT_TOP, ERROR_FILL)
            }
            None if hint.is_empty() => {}
            None => write(&hint, 14.0, Align2::LEFT_TOP, NOTE_FILL),
        }
        write(
            if view.camera.flies { FLY_HELP } else { ORBIT_HELP },
            11.5,
            Align2::LEFT_BOTTOM,
            Color32::from_black_alpha(130),
        );
    }

    /// It lies over the view, so that nothing moves under the pointer when it comes.
    fn show_notice(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        let (rect, notice) = (self.bench.view.rect, &mut self.bench.session.notice);
        if let Some(Notice::Remark(text)) = notice.take_if(|notice| matches!(notice, Notice::Remark(_))) {
            self.remark = (text, now + REMARK_TIME);
        }

        let (text, is_error) = match notice {
            Some(Notice::Error(text)) => (text.clone(), true),
            _ if now < self.remark.1 => (self.remark.0.clone(), false),
            _ => return,
        };
        let area = Area::new(Id::new(("notice", &text)))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(rect.center_bottom() - vec2(0.0, 44.0));
        area.interactable(is_error).fade_in(false).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).fill(if is_error { ERROR_FILL } else { NOTE_FILL }).show(ui, |ui| {
                ui.set_max_width((rect.width() - 60.0).min(640.0));
                ui.label(RichText::new(text).color(Color32::WHITE));
                if is_error && ui.button("Dismiss").clicked() {
                    *notice = None;
                }
            });
        });
        if !is_error {
            ui.ctx().request_repaint_after_secs((self.remark.1 - now) as f32);
        }
    }
}
