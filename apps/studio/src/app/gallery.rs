//! The first screen: every sample, playing.

use eframe::egui::{
    Align2, CentralPanel, CursorIcon, FontId, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use wayfare::{Drawing, Layer};

use super::samples::{SAMPLES, Sample, Samples};
use crate::job::Job;
use crate::session::Session;
use crate::view::{Graphics, View};

const GAP: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 52.0;
const LEAST_WIDTH: f32 = 300.0;

/// Previews play faster than life, so that something happens at once.
const SPEED: f64 = 2.0;

/// The radians by which their cameras sway each way, and the radians of that swing in a second.
const SWAY: (f32, f32) = (0.15, 0.4);

#[derive(Default)]
struct Preview {
    opening: Job<Session>,
    is_asked_for: bool,
    /// The seconds for which it has been shown.
    age: f32,
    /// A session is large, and there are many.
    playing: Option<Box<(Session, View)>>,
}

#[derive(Default)]
pub(super) struct Gallery {
    previews: [Preview; SAMPLES.len()],
}

impl Gallery {
    /// Gives the sample that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        graphics: &Graphics,
        samples: &mut Samples,
    ) -> Option<&'static Sample> {
        let mut clicked = None;
        CentralPanel::default_margins().show(ui, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(14.0);
                ui.label(RichText::new("Wayfare Studio").size(26.0).strong());
                ui.label(RichText::new("Click a sample to play with it. Or open a level, a scene or a baked file, or drop one here.").size(14.0));
                ui.add_space(14.0);
            });
            let (columns, size) = layout(ui.available_size());
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                for (previews, row) in self.previews.chunks_mut(columns).zip(SAMPLES.chunks(columns)) {
                    ui.horizontal(|ui| {
                        ui.add_space(GAP / 2.0);
                        for (preview, sample) in previews.iter_mut().zip(row) {
                            let (picture, is_clicked) = card(ui, sample, size);
                            preview.show(ui, picture, graphics, sample, samples);
                            clicked = clicked.or(is_clicked.then_some(sample));
                        }
                    });
                }
            });
        });
        clicked
    }
}

/// The cards in a row, and the size of each.
fn layout(room: Vec2) -> (usize, Vec2) {
    let columns = ((room.x / (LEAST_WIDTH + GAP)) as usize).clamp(1, 4);
    let width = room.x / columns as f32 - GAP;
    let height = room.y / SAMPLES.len().div_ceil(columns) as f32 - GAP;
    (columns, vec2(width, height.clamp(0.55 * width + CAPTION_HEIGHT, 0.9 * width + CAPTION_HEIGHT)))
}

/// Gives the room for its picture, and whether it was clicked.
fn card(ui: &mut Ui, sample: &Sample, size: Vec2) -> (Rect, bool) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, sample.title));
    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    let (visuals, painter) = (ui.style().interact(&response), ui.painter());
    painter.rect(rect.expand(2.0), 4.0, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Outside);
    for (text, size, down) in [(sample.title, 16.0, 7.0), (sample.line, 12.5, 29.0)] {
        painter.text(
            caption.min + vec2(8.0, down),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(size),
            ui.visuals().strong_text_color(),
        );
    }
    (picture, response.on_hover_cursor(CursorIcon::PointingHand).clicked())
}

impl Preview {
    fn show(&mut self, ui: &Ui, rect: Rect, graphics: &Graphics, sample: &Sample, samples: &mut Samples) {
        if graphics.is_none() || !ui.is_rect_visible(rect) {
            return;
        }
        if !std::mem::replace(&mut self.is_asked_for, true) {
            let file = samples.file_of(sample);
            self.opening.start(move || Session::open_sample(&file?));
        }
        // A click on a sample that cannot be opened tells why.
        if let Some(Ok(mut session)) = self.opening.take() {
            let mut view = View::new();
            // The corners of a level are seldom where things happen.
            view.first_distance = 0.92;
            sample.set_up(&mut view);
            (session.speed, view.options) =
                (SPEED, view.options.without(Layer::LinkNames).without(Layer::Edges));
            self.playing = Some(Box::new((session, view)));
        }
        if let Some((session, view)) = self.playing.as_deref_mut() {
            let seconds = ui.input(|input| input.stable_dt.min(0.1));
            if session.tick() >= session.scene.sim.ticks() {
                session.seek(0);
            }
            session.update(seconds.into(), false);
            view.rect = rect;
            view.camera.azimuth += SWAY.0 * SWAY.1 * (self.age * SWAY.1).cos() * seconds;
            self.age += seconds;
            view.paint(ui, graphics, session, Drawing::new());
        }
        ui.ctx().request_repaint();
    }
}
