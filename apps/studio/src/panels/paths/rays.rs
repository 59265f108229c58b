//! A ray from the start towards the goal.

use eframe::egui::{Slider, Ui};
use glam::Vec3;
use wayfare::{Color, Drawing, Raycast, Router, UpAxis};

use crate::panels::widgets::fact;
use crate::settings::row;
use crate::view::marks;

const CLEAR: Color = [30, 170, 60, 255];
const BLOCKED: Color = [225, 40, 40, 255];

#[derive(Default)]
pub(super) struct Rays {
    /// Whether one that both walks and flies casts it through the air.
    is_in_air: bool,
    /// Of a sphere that is swept in its place.
    radius: f32,
}

impl Rays {
    pub(super) fn show(&mut self, ui: &mut Ui, router: &Router, ends: Option<[Vec3; 2]>, up: UpAxis) {
        if router.mesh().is_some() && router.volume().is_some() {
            ui.checkbox(&mut self.is_in_air, "Through the air");
        }
        if self.goes_through_air(router) {
            row(ui, "Sphere's radius", "Above 0, a sphere is swept in place of the ray.", |ui, label| {
                ui.add(Slider::new(&mut self.radius, 0.0..=3.0).suffix(" m")).labelled_by(label)
            });
        }
        match ends.map(|ends| self.cast(router, ends)) {
            None => _ = ui.weak("Click a start and a goal in the view."),
            Some(Err(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
            Some(Ok(Raycast { distance, wall: None, .. })) => {
                _ = ui.label(format!("Clear for all {distance:.2} m"))
            }
            Some(Ok(Raycast { distance, wall: Some(wall), .. })) => {
                ui.label(format!("Blocked after {distance:.2} m"));
                let text = |point: [f32; 3]| format!("{:.2}, {:.2}, {:.2}", point[0], point[1], point[2]);
                fact(ui, "Hit at", text(up.from_engine(wall.point)));
                fact(ui, "Normal", text(up.from_engine(wall.normal)));
            }
        }
    }

    pub(super) fn draw(&self, router: &Router, [from, to]: [Vec3; 2], drawing: &mut Drawing) {
        let Ok(Raycast { end, wall, .. }) = self.cast(router, [from, to]) else { return };
        marks::through(drawing, &[from, end.into()], CLEAR, 3.0);
        if let Some(wall) = wall {
            let point = Vec3::from(wall.point);
            marks::through(drawing, &[end.into(), to], BLOCKED, 1.5);
            marks::through(drawing, &[point, point + Vec3::from(wall.normal)], marks::INK, 2.0);
            marks::handle(drawing, point, marks::WHITE, 8.0);
        }
    }

    fn goes_through_air(&self, router: &Router) -> bool {
        router.volume().is_some() && (self.is_in_air || router.mesh().is_none())
    }

    fn cast(&self, router: &Router, [from, to]: [Vec3; 2]) -> wayfare::Result<Raycast> {
        match (self.goes_through_air(router), self.radius > 0.0) {
            (false, _) => router.ground()?.raycast(from.to_array(), to),
            (true, false) => router.air()?.raycast(from, to),
            (true, true) => router.air()?.sweep_sphere(from, to, self.radius),
        }
    }
}
