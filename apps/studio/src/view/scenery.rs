//! The layers that do not move. They are drawn from a snapshot on another thread, and kept until they change.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec3;
use wayfare::{DrawOptions, Drawing, Layer, World};

use super::batch::Batch;
use crate::job::Job;

/// A drawing that is done within this time needs no notice.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub(super) struct Part {
    pub(super) drawing: Arc<Drawing>,
    pub(super) batch: Arc<Batch>,
}

impl Part {
    /// The same one if it looks the same, so that it need not go to the graphics card again.
    fn redrawn(self, world: &World, options: DrawOptions) -> wayfare::Result<Self> {
        let drawing = Drawing::of(world, &options)?;
        Ok(if drawing == *self.drawing {
            self
        } else {
            Self { batch: Batch::of(&drawing).into(), drawing: drawing.into() }
        })
    }
}

/// The level is large and seldom changes, so it is kept apart from the rest.
#[derive(Clone, Default)]
pub(super) struct Parts {
    pub(super) level: Part,
    pub(super) navigation: Part,
    /// The least and the greatest corner of the level, or without one of the navigation data.
    pub(super) extent: Option<[Vec3; 2]>,
}

#[derive(Default)]
pub(super) struct Scenery {
    pub(super) parts: Parts,
    pub(super) error: Option<String>,
    job: Job<Parts>,
    /// The revision and the options of the latest job.
    wanted: Option<(u64, DrawOptions)>,
    started: Option<Instant>,
}

impl Scenery {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn is_slow(&self) -> bool {
        self.is_busy() && self.started.is_some_and(|start| start.elapsed() > PATIENCE)
    }

    pub(super) fn update(&mut self, world: &World, revision: u64, options: DrawOptions) {
        match self.job.take() {
            Some(Ok(parts)) => (self.parts, self.error) = (parts, None),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        let options = options.keeping(|layer| !layer.is_dynamic());
        if !self.job.is_running() && self.wanted.replace((revision, options)) != Some((revision, options)) {
            let (world, old) = (world.clone(), self.parts.clone());
            self.started = Some(Instant::now());
            self.job.start(move || redraw(old, &world, options));
        }
    }
}

fn redraw(old: Parts, world: &World, options: DrawOptions) -> wayfare::Result<Parts> {
    let level = old.level.redrawn(world, options.keeping(|layer| layer == Layer::Level))?;
    let navigation = old.navigation.redrawn(world, options.without(Layer::Level))?;
    let own = world.level().geometry_bounds().map(|extent| [extent.min, extent.max].map(Vec3::from));
    let extent = own.or_else(|| {
        let corners =
            navigation.drawing.overlays.iter().flat_map(|triangle| triangle.corners).map(Vec3::from);
        corners.map(|corner| [corner; 2]).reduce(|[min, max], [corner, _]| [min.min(corner), max.max(corner)])
    });
    Ok(Parts { level, navigation, extent })
}
