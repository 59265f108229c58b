//! Moving the camera with the mouse and the keys.

use eframe::egui::{Key, PointerButton, Response, Ui};
use glam::Vec3;
use wayfare::World;

use super::View;

/// The share of the way that a point of scrolling covers.
const SCROLL_RATE: f32 = 0.003;

/// The share of its distance that the camera covers in a second while a key is held.
const KEY_RATE: f32 = 0.5;

/// How many times a second the camera would make up its way to those that it follows.
const FOLLOW_RATE: f32 = 3.0;

impl View {
    /// While a tool has the left button, the others still work.
    pub(crate) fn steer(&mut self, ui: &Ui, response: &Response, has_left_button: bool) {
        let is_turning = response.dragged_by(PointerButton::Secondary)
            || has_left_button && response.dragged_by(PointerButton::Primary);
        if response.dragged_by(PointerButton::Middle) || is_turning && ui.input(|input| input.modifiers.shift)
        {
            self.camera.pan(response.drag_delta(), self.rect);
            self.follows = false;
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

    /// Eases the camera's target towards the middle of the first flock, or else of the agents.
    pub(super) fn follow(&mut self, ui: &Ui, world: &World) {
        let points: Vec<_> = match world.flocks().find_map(|flock| world.flock(flock).ok()) {
            Some(flock) => flock.members().map(|member| Vec3::from(member.position())).collect(),
            None => world.agents().map(|agent| agent.position().into()).collect(),
        };
        // With nobody there, this is not a number.
        let way = points.iter().sum::<Vec3>() / points.len() as f32 - self.camera.target;
        if way.length() > 0.002 * self.camera.distance {
            self.camera.target += way * (ui.input(|input| input.stable_dt) * FOLLOW_RATE).min(1.0);
            ui.ctx().request_repaint();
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
            self.follows = false;
            ui.ctx().request_repaint();
        }
        if ui.input(|input| input.key_pressed(Key::F)) {
            self.frame_all();
            self.follows = false;
        }
        if ui.input(|input| input.key_pressed(Key::C))
            && let Some(point) = response.hover_pos().and_then(|at| self.surface_at(at))
        {
            (self.camera.distance, self.camera.target) = (self.camera.eye().distance(point) * 0.6, point);
            self.follows = false;
        }
    }
}
