//! One search with its settings, and what it has found.

use std::time::{Duration, Instant};

use glam::Vec3;
use toml_edit::InlineTable;
use wayfare::{Path, PathOptions, Progress, Router, Search, SearchTuning, Searcher, Status};

use crate::document::values::{number_in, text_in};
use crate::settings::profiles;

/// In the order of [`profiles::SEARCHES`].
const SEARCHES: [Search; 5] =
    [Search::Fast, Search::Shortest, Search::AStar, Search::Theta, Search::LazyTheta];

/// A search is timed again until this has passed, and its best time counts. The first run also allocates.
const TIMING: Duration = Duration::from_millis(4);

/// After so many nodes, a search looks whether it is still wanted.
const STRETCH: usize = 20_000;

/// All that an answer depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub(super) ends: [Vec3; 2],
    pub(super) revision: u64,
    pub(super) profile: String,
    pub(super) settings: String,
}

#[derive(Clone)]
pub(super) struct Answer {
    pub(super) path: Path,
    /// The same along the ground, so that it does not cut through stairs and hills.
    pub(super) drawn: Path,
    pub(super) time: Duration,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) settings: InlineTable,
    pub(super) outcome: Option<(Question, Result<Answer, String>)>,
}

impl Trial {
    pub(super) fn answer(&self) -> Option<&Answer> {
        self.outcome.as_ref()?.1.as_ref().ok()
    }

    /// Its place among the searches.
    pub(super) fn search(&self) -> usize {
        profiles::SEARCHES
            .iter()
            .position(|&name| Some(name) == text_in(&self.settings, "search"))
            .unwrap_or(0)
    }

    pub(super) fn options(&self) -> PathOptions {
        let is_on = |key| self.settings.get(key).and_then(toml_edit::Value::as_bool).unwrap_or(false);
        let tuning = SearchTuning::new()
            .with_heuristic_scale(number_in(&self.settings, "heuristic_scale").unwrap_or(1.0) as f32)
            .with_unit_cost(is_on("unit_cost"))
            .with_size_compensation(is_on("size_compensation"));
        PathOptions::new()
            .with_search(SEARCHES[self.search()])
            .with_tuning(tuning)
            .with_partial(is_on("partial"))
    }

    /// Gives nothing once the `progress` is cancelled.
    pub(super) fn run(
        &self,
        router: &Router,
        [from, to]: [Vec3; 2],
        progress: &Progress,
    ) -> wayfare::Result<Option<Answer>> {
        let (options, smoothing) =
            (self.options(), number_in(&self.settings, "smoothing").unwrap_or(0.0) as f32);
        let (mut searcher, mut path, mut time, first) =
            (Searcher::new(), Path::new(), Duration::MAX, Instant::now());
        while time == Duration::MAX || first.elapsed() < TIMING {
            let start = Instant::now();
            searcher.start(router, from, [to], &options)?;
            while !searcher.resume(STRETCH, &mut path)? {
                if progress.is_cancelled() {
                    return Ok(None);
                }
            }
            if smoothing > 0.0 && !path.points().is_empty() {
                router.smooth(&mut path, smoothing, &options)?;
            }
            time = time.min(start.elapsed());
        }
        let mut drawn = path.clone();
        if router.mesh().is_some() && !path.points().is_empty() {
            router.hug_ground(&mut drawn)?;
        }
        Ok(Some(Answer { path, drawn, time }))
    }
}

/// Why a path is not complete.
pub(super) fn trouble(path: &Path) -> Option<&'static str> {
    Some(match path.status() {
        Status::Complete => return None,
        Status::Partial => "The goal cannot be reached. This is as near as it gets.",
        Status::Unreachable => {
            "Nothing connects the two. Under View, colour by component to see the gap. Under Bake, a higher step or jumps may close it."
        }
        Status::StartOutside => "There is no ground or air for this profile at the start.",
        Status::GoalOutside => "There is no ground or air for this profile at the goal.",
        Status::StartBlocked => "The start is deep in a solid.",
        Status::GoalBlocked => "The goal is deep in a solid.",
        Status::NotBuilt => "This profile has no data. Bake it first.",
        other => other.name(),
    })
}
