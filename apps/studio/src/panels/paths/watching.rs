//! One search, a few nodes at a time.

use eframe::egui::{Button, Slider, Ui};
use glam::Vec3;
use wayfare::{Drawing, Path, PathOptions, Router, Searcher};

use crate::settings::row;
use crate::words::counted;

struct Underway {
    searcher: Searcher,
    path: Path,
    nodes: usize,
    has_ended: bool,
}

pub(super) struct Watching {
    search: Option<Underway>,
    is_running: bool,
    nodes_a_second: f32,
    /// The part of a node that has passed on the clock.
    owed: f32,
    error: Option<wayfare::Error>,
}

impl Default for Watching {
    fn default() -> Self {
        Self { search: None, is_running: false, nodes_a_second: 20.0, owed: 0.0, error: None }
    }
}

impl Watching {
    pub(super) fn is_shown(&self) -> bool {
        self.search.is_some()
    }

    pub(super) fn stop(&mut self) {
        (self.search, self.is_running, self.error) = (None, false, None);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        router: &Router,
        ends: Option<[Vec3; 2]>,
        options: PathOptions,
    ) {
        let mut nodes = 0;
        ui.horizontal(|ui| {
            let watch = Button::new(if self.is_running { "Hold" } else { "Watch" });
            self.is_running ^= ui
                .add_enabled(ends.is_some(), watch)
                .on_hover_text("Runs the chosen row's search slowly")
                .clicked();
            if ui.add_enabled(ends.is_some(), Button::new("One node")).clicked() {
                (nodes, self.is_running) = (1, false);
            }
            if ui.add_enabled(self.is_shown(), Button::new("Put away")).clicked() {
                self.stop();
            }
        });
        row(ui, "Nodes a second", "How fast the search is shown.", |ui, label| {
            ui.add(Slider::new(&mut self.nodes_a_second, 1.0..=10_000.0).logarithmic(true).max_decimals(0))
                .labelled_by(label)
        });
        if self.is_running {
            self.owed += ui.input(|input| input.stable_dt.min(0.1)) * self.nodes_a_second;
            (nodes, self.owed) = (self.owed as usize, self.owed.fract());
            ui.ctx().request_repaint();
        }
        if let Some(ends) = ends.filter(|_| nodes > 0) {
            self.error = self.advance(router, ends, &options, nodes).err();
            self.is_running &=
                self.error.is_none() && self.search.as_ref().is_some_and(|search| !search.has_ended);
        }
        match (&self.error, &self.search) {
            (Some(error), _) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
            (None, Some(Underway { nodes, has_ended: true, .. })) => {
                _ = ui.label(format!("Ended within {}", counted(nodes, "node")))
            }
            (None, Some(Underway { nodes, .. })) => _ = ui.label(format!("Nodes so far: {nodes}")),
            (None, None) => {}
        }
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        if let Some(search) = &self.search {
            drawing.add_search(&search.searcher);
            drawing.add_path(&search.path);
        }
    }

    /// One that has ended starts again.
    fn advance(
        &mut self,
        router: &Router,
        [from, to]: [Vec3; 2],
        options: &PathOptions,
        nodes: usize,
    ) -> wayfare::Result<()> {
        let mut search = match self.search.take().filter(|search| !search.has_ended) {
            Some(search) => search,
            None => {
                let mut searcher = Searcher::new();
                searcher.set_tracing(true);
                searcher.start(router, from, [to], options)?;
                Underway { searcher, path: Path::new(), nodes: 0, has_ended: false }
            }
        };
        search.has_ended = search.searcher.resume(nodes, &mut search.path)?;
        search.nodes += nodes;
        self.search = Some(search);
        Ok(())
    }
}
