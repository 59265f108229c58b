//! Play, pause, step and rewind, with the timeline and a plot of the step's time.

use eframe::egui::{
    Align2, Button, Color32, ComboBox, FontId, Rect, Sense, Shape, Slider, SliderClamping, Ui, lerp, pos2,
    vec2,
};

use crate::session::{DataState, Session};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const PLOT_WIDTH: f32 = 368.0;
const HEIGHT: f32 = 46.0;
const MARK: Color32 = Color32::from_rgb(255, 190, 60);

#[derive(Default)]
pub(super) struct Transport {
    /// The timeline reaches as far as the run has been, so that it does not shrink under the pointer.
    farthest: u32,
}

impl Transport {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let width = ui.available_width() - PLOT_WIDTH - ui.spacing().item_spacing.x;
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.horizontal(|ui| {
                    buttons(ui, session);
                    clock(ui, session);
                });
                ui.add_enabled_ui(session.can_run(), |ui| self.timeline(ui, session));
            });
            plot(ui, &session.step_milliseconds());
        });
        ui.add_space(2.0);
    }

    fn timeline(&mut self, ui: &mut Ui, session: &mut Session) {
        let (mut tick, sim) = (session.tick(), session.scene.sim);
        self.farthest = self.farthest.max(tick);
        let last = self.farthest.max(sim.ticks()).max(1);
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut tick, 0..=last)
            .show_value(false)
            .trailing_fill(true)
            .smart_aim(false)
            .clamping(SliderClamping::Edits);
        let response = ui.add(slider).on_hover_text(
            "Drag to go back or ahead. Marks are changes, and the white one is the scene's end.",
        );
        if response.changed() {
            session.seek(tick);
        }
        let rail = response.rect.shrink2(vec2(response.rect.height() / 2.5, 0.0));
        let mark = |seconds: f64, color| {
            let x = lerp(rail.x_range(), (seconds * sim.rate / f64::from(last)).min(1.0) as f32);
            ui.painter().vline(x, rail.bottom() - 4.0..=rail.bottom() + 1.0, (1.5, color));
        };
        session.document.draft.changes.iter().for_each(|change| mark(change.time, MARK));
        mark(sim.seconds, Color32::WHITE);
    }
}

fn buttons(ui: &mut Ui, session: &mut Session) {
    let (tick, end) = (session.tick(), session.scene.sim.ticks());
    let jump = |ui: &mut Ui, session: &mut Session, label, tooltip, target: Option<u32>| {
        let button =
            ui.add_enabled(session.can_run() && target.is_some(), Button::new(label)).on_hover_text(tooltip);
        if let Some(target) = target.filter(|_| button.clicked()) {
            session.is_playing = false;
            session.seek(target);
        }
    };
    jump(
        ui,
        session,
        "Rewind",
        "To the start, where edits change how the scene begins",
        (tick > 0).then_some(0),
    );
    jump(ui, session, "Back", "One tick", tick.checked_sub(1));
    let play = Button::new(if session.is_playing { "Pause" } else { "Play" })
        .selected(true)
        .min_size(vec2(64.0, 0.0));
    if ui.add(play).on_hover_text("Space").clicked() {
        session.toggle_playing();
    }
    jump(ui, session, "Step", "One tick", tick.checked_add(1));
    jump(
        ui,
        session,
        "End",
        "To the scene's last tick, whose hash wayfare sim prints",
        (tick != end).then_some(end),
    );
    ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{}×", session.speed)).show_ui(
        ui,
        |ui| {
            SPEEDS
                .into_iter()
                .for_each(|speed| _ = ui.selectable_value(&mut session.speed, speed, format!("{speed}×")));
        },
    );
}

fn clock(ui: &mut Ui, session: &Session) {
    let sim = session.scene.sim;
    ui.monospace(format!("{:6.2} s", sim.time_of(session.tick())));
    match session.simulation().filter(|_| session.can_run()) {
        None if session.progress().is_some() => _ = ui.weak("Waiting for the bake"),
        None if session.data_state() == DataState::Built => {
            _ = ui.colored_label(ui.visuals().warn_fg_color, "It cannot play until its error is mended")
        }
        None => _ = ui.colored_label(ui.visuals().warn_fg_color, "It is not baked. Play bakes it."),
        Some(run) if session.is_seeking() => _ = ui.weak(format!("Catching up from {:.1} s", run.seconds())),
        Some(_) if session.is_playing => _ = ui.weak(format!("tick {} of {}", session.tick(), sim.ticks())),
        Some(run) => {
            let text = format!("tick {} of {}, hash {:016x}", run.tick(), sim.ticks(), run.hash());
            ui.add(eframe::egui::Label::new(text).selectable(true).truncate())
                .on_hover_text("Of every position and velocity");
        }
    }
}

fn plot(ui: &mut Ui, milliseconds: &[f32]) {
    let (response, painter) = ui.allocate_painter(vec2(PLOT_WIDTH, HEIGHT), Sense::hover());
    painter.rect_filled(response.rect, 3.0, ui.visuals().extreme_bg_color);
    let (rect, most) = (response.rect.shrink(3.0), milliseconds.iter().copied().fold(0.001, f32::max));
    let (width, height) = (rect.width() / milliseconds.len().max(120) as f32, rect.height() - 13.0);
    let bars = milliseconds.iter().rev().enumerate().map(|(age, time)| {
        let right = rect.right() - age as f32 * width;
        let bar = Rect::from_two_pos(
            pos2(right - width, rect.bottom()),
            pos2(right, rect.bottom() - height * time / most),
        );
        Shape::rect_filled(bar, 0.0, Color32::from_rgb(70, 150, 210))
    });
    painter.extend(bars);
    let text = match milliseconds.len() {
        0 => "Time of a step".to_owned(),
        count => format!(
            "Time of a step: {:.3} ms on average, {most:.3} ms at most",
            milliseconds.iter().sum::<f32>() / count as f32
        ),
    };
    painter.text(
        rect.left_top(),
        Align2::LEFT_TOP,
        text,
        FontId::proportional(11.0),
        ui.visuals().text_color(),
    );
}
