//! The same trip by several searches, each with its time and its length.

use eframe::egui::{Button, Color32, Grid, RichText, Ui};
use glam::Vec3;
use wayfare::{Color, Drawing, Path, PathOptions, PathStyle, Progress, Router};

use super::trial::{Answer, Question, Trial, trouble};
use crate::document::values::keys;
use crate::job::Job;
use crate::panels::Bench;
use crate::panels::widgets::{own_form, plain_form};
use crate::settings::{Setting, profiles};
use crate::words::counted;

/// The first so many searches also search the ground.
const GROUND_SEARCHES: usize = 2;

const COLORS: [Color; 6] = [
    [240, 100, 30, 255],
    [50, 130, 250, 255],
    [220, 60, 180, 255],
    [50, 170, 60, 255],
    [160, 100, 250, 255],
    [200, 160, 10, 255],
];

const OPTIONS: &[Setting] = &[
    Setting::switch("partial", "Partial path", false)
        .about("Whether a goal that cannot be reached gets a path to the nearest point that can."),
    Setting::metres("smoothing", "Smoothing", [0.0, 2.0], 0.0)
        .about("Above 0, the path is made a curve with points so far apart."),
];

#[derive(Default)]
pub(super) struct Comparison {
    trials: Vec<Trial>,
    /// Whether they are for one that flies.
    flies: Option<bool>,
    chosen: usize,
    hides_others: bool,
    /// One search runs at a time, so that they do not slow each other down.
    job: Job<Option<Answer>>,
    asked: Option<(Question, Progress)>,
}

impl Comparison {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn chosen_options(&self) -> PathOptions {
        self.trials.get(self.chosen).map(Trial::options).unwrap_or_default()
    }

    pub(super) fn chosen_path(&self) -> Option<&Path> {
        Some(&self.trials.get(self.chosen)?.answer()?.drawn)
    }

    /// Asks again what is out of date, and the chosen search first. A slow one holds up neither that nor the window.
    pub(super) fn update(&mut self, bench: &Bench, ends: Option<[Vec3; 2]>) {
        let (outcome, revision) = (self.job.take(), bench.session.revision());
        let Some((router, ends)) = bench.router().zip(ends) else {
            self.asked.take().into_iter().for_each(|(_, progress)| progress.cancel());
            return self.trials.iter_mut().for_each(|trial| trial.outcome = None);
        };
        self.suit(router);
        if let Some((outcome, (question, _))) = outcome.and_then(Result::transpose).zip(self.asked.as_ref()) {
            let outcome = Some((question.clone(), outcome));
            let alike =
                self.trials.iter_mut().filter(|trial| trial.settings.to_string() == question.settings);
            alike.for_each(|trial| trial.outcome.clone_from(&outcome));
        }
        // Only the chosen path stays until its successor comes.
        for (_, trial) in self.trials.iter_mut().enumerate().filter(|(place, _)| *place != self.chosen) {
            trial.outcome.take_if(|(question, _)| question.ends != ends);
        }
        self.ask_next(
            router,
            Question { ends, revision, profile: bench.profile.clone(), settings: String::new() },
        );
    }

    pub(super) fn show(&mut self, ui: &mut Ui, router: &Router) {
        self.suit(router);
        Grid::new("searches").striped(true).min_col_width(72.0).show(ui, |ui| {
            ["Search", "Time", "Length", "Cost"].into_iter().for_each(|title| _ = ui.weak(title));
            ui.end_row();
            (0..self.trials.len()).for_each(|place| self.show_row(ui, place));
        });
        match self.trials[self.chosen].outcome.as_ref().map(|(_, outcome)| outcome) {
            Some(Ok(Answer { path, .. })) => {
                let summary = format!(
                    "Complete: {:.1} s of travel, {} taken.",
                    path.seconds(),
                    counted(path.links().len(), "link")
                );
                ui.label(trouble(path).unwrap_or(&summary))
            }
            Some(Err(error)) => ui.colored_label(ui.visuals().error_fg_color, error),
            None => {
                ui.weak(if self.is_busy() { "Searching…" } else { "Click a start and a goal in the view." })
            }
        };
        ui.horizontal(|ui| {
            if ui
                .button("Copy this row")
                .on_hover_text("To try the same search with other settings")
                .clicked()
            {
                self.trials.push(self.trials[self.chosen].clone());
                self.chosen = self.trials.len() - 1;
            }
            if ui.add_enabled(self.trials.len() > 1, Button::new("Remove it")).clicked() {
                self.trials.remove(std::mem::take(&mut self.chosen));
            }
            ui.checkbox(&mut self.hides_others, "Draw only it");
        });
        self.edit_chosen(ui);
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        // The chosen one is drawn last, and so on top.
        let others = (0..self.trials.len()).filter(|&place| place != self.chosen && !self.hides_others);
        for place in others.chain([self.chosen]) {
            if let Some(answer) = self.trials.get(place).and_then(Trial::answer) {
                drawing
                    .add_path_with(&answer.drawn, PathStyle::new().with_color(COLORS[place % COLORS.len()]));
            }
        }
    }

    /// The `trip` is a question without its settings.
    fn ask_next(&mut self, router: &Router, trip: Question) {
        let trials = std::iter::once(&self.trials[self.chosen]).chain(&self.trials);
        let mut questions =
            trials.map(|trial| (trial, Question { settings: trial.settings.to_string(), ..trip.clone() }));
        let Some((trial, question)) =
            questions.find(|(trial, question)| trial.outcome.as_ref().is_none_or(|(old, _)| old != question))
        else {
            return;
        };
        if self.job.is_running() {
            self.asked
                .iter()
                .filter(|(asked, _)| *asked != question)
                .for_each(|(_, progress)| progress.cancel());
        } else {
            let (trial, router, progress) = (trial.clone(), router.clone(), Progress::new());
            self.asked = Some((question, progress.clone()));
            self.job.start(move || trial.run(&router, trip.ends, &progress));
        }
    }

    fn suit(&mut self, router: &Router) {
        let flies = router.profile().moves.flies();
        if self.flies.replace(flies) != Some(flies) {
            let trial = |&search| Trial { settings: keys! { "search" => search }, outcome: None };
            (self.trials, self.chosen) = (self.searches().iter().map(trial).collect(), 0);
        }
    }

    fn searches(&self) -> &'static [&'static str] {
        if self.flies == Some(true) { &profiles::SEARCHES } else { &profiles::SEARCHES[..GROUND_SEARCHES] }
    }

    fn show_row(&mut self, ui: &mut Ui, place: usize) {
        let (trial, [red, green, blue, _]) = (&self.trials[place], COLORS[place % COLORS.len()]);
        let name = format!(
            "{}{}",
            profiles::SEARCHES[trial.search()],
            if trial.settings.len() > 1 { " *" } else { "" }
        );
        ui.horizontal(|ui| {
            ui.label(RichText::new("■").color(Color32::from_rgb(red, green, blue)));
            ui.selectable_value(&mut self.chosen, place, name);
        });
        if let Some(Answer { path, time, .. }) = trial.answer() {
            ui.label(format!("{:.3} ms", time.as_secs_f64() * 1000.0));
            if path.points().is_empty() {
                ui.weak("no path");
            } else {
                ui.label(format!("{:.2} m", path.length()));
                ui.label(format!("{:.2}", path.cost()));
            }
        } else if self.is_busy() {
            ui.weak("…");
        }
        ui.end_row();
    }

    fn edit_chosen(&mut self, ui: &mut Ui) {
        let search =
            Setting::choice("search", "Search", self.searches(), "fast").about("How the path is found.");
        let trial = &mut self.trials[self.chosen];
        if let Some(edit) = plain_form(ui, &[search], &trial.settings) {
            trial.settings.insert("search", edit.spelt_out());
        }
        if trial.search() >= GROUND_SEARCHES {
            own_form(ui, profiles::TUNING, &mut trial.settings);
        }
        own_form(ui, OPTIONS, &mut trial.settings);
    }
}
