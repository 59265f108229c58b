//! The Paths tab: two points, and the paths or the ray between them. Nothing here changes the scene.

mod comparison;
mod rays;
mod trial;
mod watching;

use eframe::egui::{Button, Pos2, Ui};
use glam::Vec3;
use wayfare::{Color, Drawing, Path, PathStyle};

use super::widgets::{section, tools};
use super::{Bench, Drag, Panel};
use crate::view::{REACH, marks};
use comparison::Comparison;
use rays::Rays;
use watching::Watching;

const END_COLORS: [Color; 2] = [[70, 220, 90, 255], [250, 70, 70, 255]];
const KEPT: Color = [90, 90, 100, 255];

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Path,
    Ray,
}

#[derive(Default)]
pub(super) struct PathsPanel {
    tool: Tool,
    /// The points of the level that were clicked for the start and the goal.
    clicked: [Option<Vec3>; 2],
    held: usize,
    comparison: Comparison,
    watching: Watching,
    rays: Rays,
    kept: Vec<Path>,
}

impl Panel for PathsPanel {
    fn title(&self) -> &'static str {
        "Paths"
    }

    fn show(&mut self, ui: &mut Ui, bench: &mut Bench) {
        ui.horizontal(|ui| {
            let all = [
                (Tool::Path, "Find a path", "With each search"),
                (Tool::Ray, "Cast a ray", "Along the ground, or through the air"),
            ];
            tools(ui, &mut self.tool, &all);
            if ui.add_enabled(self.clicked[0].is_some(), Button::new("Forget the points")).clicked() {
                self.deselect();
            }
        });
        bench.pick_profile(ui);
        if bench.only_flies() {
            bench.edit_lift(ui);
        }
        let Some(router) = bench.router() else {
            ui.weak("This profile has no data. Bake it first.");
            return;
        };
        let ends = self.ends(bench);
        if self.tool == Tool::Ray {
            return self.rays.show(ui, router, ends, bench.session.up());
        }
        section(ui, "Searches", true, |ui| self.comparison.show(ui, router));
        section(ui, "Step by step", true, |ui| {
            self.watching.show(ui, router, ends, self.comparison.chosen_options())
        });
        section(ui, "Kept paths", true, |ui| self.keep(ui));
    }

    fn hint(&self, _: &Bench) -> &'static str {
        match self.clicked {
            [None, _] => "Click the start.",
            [_, None] => "Click the goal.",
            _ => {
                self.comparison.chosen_path().and_then(trial::trouble).unwrap_or(
                    "Click for another goal, or right-click for another start. Both can be dragged.",
                )
            }
        }
    }

    fn click(&mut self, bench: &mut Bench, at: Pos2, is_shifted: bool) {
        self.place(bench, usize::from(self.clicked[0].is_some() && !is_shifted), at);
    }

    fn right_click(&mut self, bench: &mut Bench, at: Pos2) {
        self.place(bench, 0, at);
    }

    fn grab(&mut self, bench: &mut Bench, at: Pos2) -> bool {
        let points =
            self.points(bench).into_iter().enumerate().filter_map(|(end, point)| Some((end, point?)));
        bench.view.nearest(at, REACH, points).inspect(|&end| self.held = end).is_some()
    }

    fn drag(&mut self, bench: &mut Bench, drag: Drag) {
        // A point in the air is held above the spot that it belongs to.
        let [spot, point] =
            [self.clicked, self.points(bench)].map(|ends| bench.view.project(ends[self.held]?));
        self.place(
            bench,
            self.held,
            spot.zip(point).map_or(drag.at, |(spot, point)| drag.at + (spot - point)),
        );
    }

    fn deselect(&mut self) {
        self.clicked = [None; 2];
        self.watching.stop();
    }

    fn draw(&mut self, bench: &Bench, is_open: bool, drawing: &mut Drawing) {
        let ends = self.ends(bench);
        self.comparison.update(bench, ends.filter(|_| self.tool == Tool::Path));
        self.kept.iter().for_each(|path| drawing.add_path_with(path, PathStyle::new().with_color(KEPT)));
        match (self.tool, bench.router().zip(ends)) {
            (Tool::Ray, Some((router, ends))) => self.rays.draw(router, ends, drawing),
            (Tool::Path, _) if is_open && self.watching.is_shown() => self.watching.draw(drawing),
            _ => self.comparison.draw(drawing),
        }
        for ((spot, point), color) in self.clicked.into_iter().zip(self.points(bench)).zip(END_COLORS) {
            if let Some((spot, point)) = spot.zip(point).filter(|_| is_open) {
                marks::through(drawing, &[spot, point], marks::INK, 1.0);
                marks::handle(drawing, point, color, 12.0);
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.comparison.is_busy()
    }
}

impl PathsPanel {
    fn place(&mut self, bench: &Bench, end: usize, at: Pos2) {
        self.clicked[end] = bench.view.surface_at(at).or(self.clicked[end]);
        self.watching.stop();
    }

    fn points(&self, bench: &Bench) -> [Option<Vec3>; 2] {
        self.clicked.map(|spot| Some(spot? + Vec3::Y * if bench.only_flies() { bench.lift } else { 0.0 }))
    }

    fn ends(&self, bench: &Bench) -> Option<[Vec3; 2]> {
        let [start, goal] = self.points(bench);
        Some([start?, goal?])
    }

    fn keep(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let path = self.comparison.chosen_path();
            if ui
                .add_enabled(path.is_some(), Button::new("Keep this path"))
                .on_hover_text("It stays in view, in grey")
                .clicked()
            {
                self.kept.extend(path.cloned());
            }
            if ui.add_enabled(!self.kept.is_empty(), Button::new("Clear kept paths")).clicked() {
                self.kept.clear();
            }
        });
    }
}
