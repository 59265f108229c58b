//! The same trip by several searches, each with its time and its length.

use std::time::{Duration, Instant};

use eframe::egui::{Button, Color32, Grid, RichText, Ui};
use glam::Vec3;
use toml_edit::InlineTable;
use wayfare::{Color, Drawing, Path, PathOptions, PathStyle, Router, Search, SearchTuning, Searcher, Status};

use crate::document::values::{keys, number_in, text_in};
use crate::job::Job;
use crate::panels::Bench;
use crate::panels::widgets::{own_form, plain_form};
use crate::settings::{Setting, profiles};

/// In the order of [`profiles::SEARCHES`].
const SEARCHES: [Search; 5] =
    [Search::Fast, Search::Shortest, Search::AStar, Search::Theta, Search::LazyTheta];

/// So many of them also search the ground.
const GROUND_SEARCHES: usize = 2;

const COLORS: [Color; 6] = [
    [240, 100, 30, 255],
    [50, 130, 250, 255],
    [220, 60, 180, 255],
    [50, 170, 60, 255],
    [160, 100, 250, 255],
    [200, 160, 10, 255],
];

/// A search is timed again until this has passed, and its best time counts. The first run also allocates.
const TIMING: Duration = Duration::from_millis(4);

const OPTIONS: &[Setting] = &[
    Setting::switch("partial", "Partial path", false)
        .about("Whether a goal that cannot be reached gets a path to the nearest point that can."),
    Setting::metres("smoothing", "Smoothing", [0.0, 2.0], 0.0)
        .about("Above 0, the path is made a curve with points so far apart."),
];

struct Answer {
    path: Path,
    time: Duration,
}

/// All that the answers depend on.
#[derive(PartialEq)]
struct Question {
    ends: [Vec3; 2],
    revision: u64,
    profile: String,
    trials: Vec<String>,
}

#[derive(Default)]
pub(super) struct Comparison {
    /// The settings of each row.
    trials: Vec<InlineTable>,
    /// Whether they are for one that flies.
    flies: Option<bool>,
    chosen: usize,
    hides_others: bool,
    asked: Option<Question>,
    job: Job<Vec<wayfare::Result<Answer>>>,
    answers: Vec<wayfare::Result<Answer>>,
}

impl Comparison {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn chosen_options(&self) -> PathOptions {
        self.trials.get(self.chosen).map(options_of).unwrap_or_default()
    }

    pub(super) fn chosen_path(&self) -> Option<&Path> {
        self.answers.get(self.chosen)?.as_ref().ok().map(|answer| &answer.path)
    }

    /// Asks again when anything has changed. A slow search must not hold the window up.
    pub(super) fn update(&mut self, bench: &Bench, ends: Option<[Vec3; 2]>) {
        let Some((router, ends)) = bench.router().zip(ends) else {
            (self.job, self.asked, self.answers) = Default::default();
            return;
        };
        self.suit(router);
        if let Some(answers) = self.job.take() {
            self.answers = answers;
        }
        let trials = self.trials.iter().map(ToString::to_string).collect();
        let question = Some(Question {
            ends,
            revision: bench.session.revision(),
            profile: bench.profile.clone(),
            trials,
        });
        if !self.job.is_running() && self.asked != question {
            let (router, trials) = (router.clone(), self.trials.clone());
            self.job.start(move || trials.iter().map(|trial| answer(&router, ends, trial)).collect());
            self.asked = question;
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, router: &Router) {
        self.suit(router);
        Grid::new("searches").striped(true).min_col_width(56.0).show(ui, |ui| {
            ["Search", "Time", "Length", "Cost", ""].into_iter().for_each(|title| _ = ui.weak(title));
            ui.end_row();
            (0..self.trials.len()).for_each(|place| self.show_row(ui, place));
        });
        match self.answers.get(self.chosen) {
            Some(Ok(answer)) => _ = ui.label(verdict(&answer.path)),
            Some(Err(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
            None => _ = ui.weak("Click a start and a goal in the view."),
        }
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
                self.trials.remove(self.chosen);
                (self.chosen, self.answers) = (0, Vec::new());
            }
            ui.checkbox(&mut self.hides_others, "Draw only it");
        });
        self.edit_chosen(ui);
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        // The chosen one is drawn last, and so on top.
        let others = (0..self.answers.len()).filter(|&place| place != self.chosen && !self.hides_others);
        for place in others.chain([self.chosen]) {
            if let Some(Ok(answer)) = self.answers.get(place) {
                drawing
                    .add_path_with(&answer.path, PathStyle::new().with_color(COLORS[place % COLORS.len()]));
            }
        }
    }

    fn suit(&mut self, router: &Router) {
        let flies = router.profile().moves.flies();
        if self.flies.replace(flies) != Some(flies) {
            self.trials = self.searches().iter().map(|&search| keys! { "search" => search }).collect();
            (self.chosen, self.answers) = (0, Vec::new());
        }
    }

    fn searches(&self) -> &'static [&'static str] {
        if self.flies == Some(true) { &profiles::SEARCHES } else { &profiles::SEARCHES[..GROUND_SEARCHES] }
    }

    fn show_row(&mut self, ui: &mut Ui, place: usize) {
        let (trial, [red, green, blue, _]) = (&self.trials[place], COLORS[place % COLORS.len()]);
        let name = format!(
            "{}{}",
            text_in(trial, "search").unwrap_or("fast"),
            if trial.len() > 1 { " *" } else { "" }
        );
        ui.horizontal(|ui| {
            ui.label(RichText::new("■").color(Color32::from_rgb(red, green, blue)));
            ui.selectable_value(&mut self.chosen, place, name);
        });
        if let Some(Ok(Answer { path, time })) = self.answers.get(place) {
            ui.label(format!("{:.3} ms", time.as_secs_f64() * 1000.0));
            if path.points().is_empty() {
                ui.weak("no path");
            } else {
                ui.label(format!("{:.2} m", path.length()));
                ui.label(format!("{:.2}", path.cost()));
            }
        }
        ui.end_row();
    }

    fn edit_chosen(&mut self, ui: &mut Ui) {
        let search =
            Setting::choice("search", "Search", self.searches(), "fast").about("How the path is found.");
        let trial = &mut self.trials[self.chosen];
        if let Some(edit) = plain_form(ui, &[search], trial) {
            trial.insert("search", edit.spelt_out());
        }
        if search_of(trial) >= GROUND_SEARCHES {
            own_form(ui, profiles::TUNING, trial);
        }
        own_form(ui, OPTIONS, trial);
    }
}

fn search_of(trial: &InlineTable) -> usize {
    profiles::SEARCHES.iter().position(|&name| Some(name) == text_in(trial, "search")).unwrap_or(0)
}

fn options_of(trial: &InlineTable) -> PathOptions {
    let is_on = |key| trial.get(key).and_then(toml_edit::Value::as_bool).unwrap_or(false);
    let tuning = SearchTuning::new()
        .with_heuristic_scale(number_in(trial, "heuristic_scale").unwrap_or(1.0) as f32)
        .with_unit_cost(is_on("unit_cost"))
        .with_size_compensation(is_on("size_compensation"));
    PathOptions::new()
        .with_search(SEARCHES[search_of(trial)])
        .with_tuning(tuning)
        .with_partial(is_on("partial"))
}

fn answer(router: &Router, [from, to]: [Vec3; 2], trial: &InlineTable) -> wayfare::Result<Answer> {
    let (options, smoothing) = (options_of(trial), number_in(trial, "smoothing").unwrap_or(0.0) as f32);
    let (mut searcher, mut path, mut time, first) =
        (Searcher::new(), Path::new(), Duration::MAX, Instant::now());
    while time == Duration::MAX || first.elapsed() < TIMING {
        let start = Instant::now();
        searcher.find(router, from, to, &options, &mut path)?;
        if smoothing > 0.0 && !path.points().is_empty() {
            router.smooth(&mut path, smoothing, &options)?;
        }
        time = time.min(start.elapsed());
    }
    Ok(Answer { path, time })
}

fn verdict(path: &Path) -> String {
    let reason = match path.status() {
        Status::Complete => {
            return format!(
                "Complete: {:.1} s of travel, {} links taken.",
                path.seconds(),
                path.links().len()
            );
        }
        Status::Partial => "The goal cannot be reached. This is as near as it gets.",
        Status::Unreachable => {
            "Nothing connects the two. Under View, colour the ground by component to see the gap."
        }
        Status::StartOutside => "There is no ground or air for this profile at the start.",
        Status::GoalOutside => "There is no ground or air for this profile at the goal.",
        Status::StartBlocked => "The start is deep in a solid.",
        Status::GoalBlocked => "The goal is deep in a solid.",
        other => other.name(),
    };
    reason.to_owned()
}
