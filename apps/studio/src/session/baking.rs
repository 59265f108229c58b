//! Baking a session's scene in the background.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use wayfare::{BakeOptions, Progress, Workers, World};
use wayfare_formats::{Scene, read_world};

use super::{Notice, Session};
use crate::job::Job;

/// The gallery has many worlds at once, and they need not each have threads.
static WORKERS: LazyLock<Workers> = LazyLock::new(Workers::default);

/// How the data stands to the scene.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DataState {
    NotBuilt,
    Built,
    OutOfDate,
}

/// A world with nobody in it yet, from which runs start.
pub(super) struct Baked {
    pub(super) world: World,
    scene: Scene,
    warnings: Vec<String>,
    duration: Duration,
    /// Whether the level's files are no longer those that it was made from.
    is_stale: bool,
}

#[derive(Default)]
pub(super) struct Baking {
    pub(super) job: Job<Baked>,
    pub(super) is_due: bool,
    progress: Progress,
}

impl Baking {
    pub(super) fn due() -> Self {
        Self { job: Job::default(), is_due: true, progress: Progress::new() }
    }
}

impl Drop for Baking {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Session {
    pub(crate) fn data_state(&self) -> DataState {
        match &self.baked {
            None => DataState::NotBuilt,
            Some(baked) if self.fits(baked, &self.scene) => DataState::Built,
            Some(_) => DataState::OutOfDate,
        }
    }

    /// That of the bake that is under way.
    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.baking.job.is_running().then_some(&self.baking.progress)
    }

    /// The warnings of the last bake, and how long it took.
    pub(crate) fn bake_report(&self) -> Option<(&[String], Duration)> {
        self.baked.as_ref().map(|baked| (&baked.warnings[..], baked.duration))
    }

    /// Reads the level again and bakes it. The old data stays until that is done.
    pub(crate) fn start_bake(&mut self) {
        self.stop_bake();
        let options =
            BakeOptions::new().with_workers(WORKERS.clone()).with_progress(self.baking.progress.clone());
        let (scene, is_baked_file) = (self.scene.clone(), self.is_baked_file);
        self.baking.job.start(move || bake(scene, &options, is_baked_file));
    }

    /// For when a file of the level has changed. The data is out of date until a bake succeeds.
    pub(crate) fn renew_level(&mut self) {
        self.baked.iter_mut().for_each(|baked| baked.is_stale = true);
        self.start_bake();
    }

    pub(crate) fn stop_bake(&mut self) {
        self.baking = Baking::default();
    }

    pub(crate) fn clear_data(&mut self) {
        self.stop_bake();
        self.bare =
            World::new(self.baked.take().as_ref().map_or(&self.bare, |baked| &baked.world).level().clone());
        (self.player, self.is_playing, self.tick) = (None, false, 0);
        self.revision += 1;
    }

    /// The baked world, if it is that of a scene.
    pub(super) fn world_for(&self, scene: &Scene) -> Option<World> {
        self.baked.as_ref().filter(|baked| self.fits(baked, scene)).map(|baked| baked.world.clone())
    }

    fn fits(&self, baked: &Baked, scene: &Scene) -> bool {
        !baked.is_stale && self.bake_alike(&baked.scene, scene)
    }

    pub(super) fn bake_alike(&self, one: &Scene, other: &Scene) -> bool {
        self.is_baked_file
            || (&one.level, &one.profiles, one.memory_limit)
                == (&other.level, &other.profiles, other.memory_limit)
    }

    pub(super) fn attend_to_bake(&mut self, is_holding: bool) {
        if self.baking.is_due && !is_holding {
            self.start_bake();
        }
        match self.baking.job.take() {
            Some(Ok(baked)) => {
                (self.baked, self.player) = (Some(baked), None);
                self.notice.take_if(|notice| matches!(notice, Notice::Error(_)));
                if let Err(error) = self.follow(&self.scene.clone()) {
                    self.fail(error);
                }
                self.revision += 1;
            }
            Some(Err(error)) => {
                // What fails with the settings of the data has been given other files.
                if self.data_state() == DataState::Built {
                    self.baked.iter_mut().for_each(|baked| baked.is_stale = true);
                }
                self.notice = Some(Notice::Error(format!("The bake failed: {error}")));
            }
            None => {}
        }
    }
}

fn bake(scene: Scene, options: &BakeOptions, is_baked_file: bool) -> wayfare_formats::Result<Baked> {
    let start = Instant::now();
    let (world, warnings) = match scene.level.files.first().filter(|_| is_baked_file) {
        Some(file) => (read_world(&file.path)?, Vec::new()),
        None => scene.to_world(options)?,
    };
    let warnings = warnings.iter().map(ToString::to_string).collect();
    Ok(Baked { world, scene, warnings, duration: start.elapsed(), is_stale: false })
}
