//! Moving the camera with the mouse and the keys.

use eframe::egui::{Key, PointerButton, Response, Ui};

use super::View;

/// The share of the way that a point of scrolling covers.
const SCROLL_RATE: f32 = 0.003;

/// The share of its distance that the camera covers in a second while a key is held.
const KEY_RATE: f32 = 0.5;

impl View {
    /// While a tool has the left button, the others still work.
    pub(crate) fn steer(&mut self, ui: &Ui, response: &Response, has_left_button: bool) {
        let is_turning = response.dragged_by(PointerButton::Secondary)
            || has_left_button && response.dragged_by(PointerButton::Primary);
        if response.dragged_by(PointerButton::Middle) || is_turning && ui.input(|input| input.modifiers.shift)
        {
            self.camera.pan(response.drag_delta(), self.rect);
        } else if is_turning {
            self.camera.turn(response.drag_delta());
        }
        if let Some(at) = response.hover_pos() {
            let factor =
                ui.input(|input| (-input.smooth_scroll_delta.y * SCROLL_RATE).exp() / input.zoom_delta());
            self.camera.approach(1.0 - factor, self.ray(at));
        }
        if !ui.ctx().text_edit_focused() && !ui.input(|input| input.modifiers.command) {
            self.heed_keys(ui, response);
        }
    }

    fn heed_keys(&mut self, ui: &Ui, response: &Response) {
        let pairs = [[Key::D, Key::A], [Key::E, Key::Q], [Key::W, Key::S]];
        let ways = ui.input(|input| {
            let share = input.stable_dt.min(0.1) * KEY_RATE * if input.modifiers.shift { 0.2 } else { 1.0 };
            pairs.map(|[more, less]| {
                (f32::from(input.key_down(more)) - f32::from(input.key_down(less))) * share
            })
        });
        if ways != [0.0; 3] {
            self.camera.travel(ways);
            ui.ctx().request_repaint();
        }
        if ui.input(|input| input.key_pressed(Key::F)) {
            self.frame_all();
        }
        if ui.input(|input| input.key_pressed(Key::C))
            && let Some(point) = response.hover_pos().and_then(|at| self.surface_at(at))
        {
            (self.camera.distance, self.camera.target) = (self.camera.eye().distance(point) * 0.6, point);
        }
    }
}
