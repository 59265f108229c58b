//! Following a bake from outside, and stopping it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[cfg(feature = "bake")]
use crate::error::{Error, ErrorKind, Result};

/// How far a bake has come, and a way to stop it. Hand a clone to another thread.
///
/// ```
/// use wayfare::{BakeOptions, ErrorKind, Level, NavMesh, Profile, Progress, Shape};
///
/// let mut level = Level::new();
/// level.add_shape(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
/// let progress = Progress::new();
/// let options = BakeOptions::new().with_progress(progress.clone());
/// progress.cancel();
/// let stopped = NavMesh::bake(&level, &Profile::walker(0.3, 1.8), &options).unwrap_err();
/// assert_eq!(stopped.kind(), ErrorKind::Cancelled);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Nothing done yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The steps that are finished. A step is about one tile.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// The steps known so far. It grows as each bake that uses this begins.
    pub fn total(&self) -> u64 {
        self.0.total.load(Relaxed)
    }

    /// Makes every bake that uses this stop at its next step, with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    #[cfg(feature = "bake")]
    pub(crate) fn expect(&self, steps: usize) {
        self.0.total.fetch_add(steps as u64, Relaxed);
    }

    #[cfg(feature = "bake")]
    pub(crate) fn advance(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }

    #[cfg(feature = "bake")]
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled"))
        } else {
            Ok(())
        }
    }
}
