//! Running jobs on threads, following their progress, and cancelling them.
//!
//! Results come back in the order of the jobs, so nothing depends on the number of threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::error::{Error, ErrorKind, Result};

/// The threads that bakes and batches run on. Clones share them.
///
/// The calling thread is one of them. Without the `parallel` feature, or where threads cannot be
/// started, it is the only one.
#[derive(Clone, Debug)]
pub struct Workers {
    #[cfg(feature = "parallel")]
    helpers: Option<Arc<rayon::ThreadPool>>,
}

impl Workers {
    /// The most threads that are started.
    pub const MAX_THREADS: usize = 256;

    /// Works on `threads` threads, or on one for each core if that is 0.
    pub fn new(threads: usize) -> Self {
        #[cfg(feature = "parallel")]
        {
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            let helpers = if threads == 0 { cores() } else { threads }.min(Self::MAX_THREADS) - 1;
            let pool = rayon::ThreadPoolBuilder::new().num_threads(helpers).thread_name(|_| "wayfare".into());
            Self { helpers: (helpers > 0).then(|| pool.build().ok()).flatten().map(Arc::new) }
        }
        #[cfg(not(feature = "parallel"))]
        {
            let _ = threads;
            Self {}
        }
    }

    /// How many threads work at once.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        if let Some(helpers) = &self.helpers {
            return helpers.current_num_threads() + 1;
        }
        1
    }

    /// These workers if a job of this `size` is worth waking them, which takes about 0.1 ms, or else
    /// the calling thread alone.
    pub(crate) fn if_at_least(&self, size: usize, worthwhile: usize) -> Self {
        if size >= worthwhile { self.clone() } else { Self::new(1) }
    }

    /// Runs `job` for each number below `count`. Each thread reuses one scratch value.
    pub(crate) fn map<Scratch: Default, T: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Scratch, usize) -> T + Sync,
    ) -> Vec<T> {
        #[cfg(feature = "parallel")]
        if let Some(helpers) = self.helpers.as_ref().filter(|_| count > 1) {
            return map_on_pool(helpers, count, job);
        }
        let mut scratch = Scratch::default();
        (0..count).map(|index| job(&mut scratch, index)).collect()
    }
}

impl Default for Workers {
    /// One thread for each core.
    fn default() -> Self {
        Self::new(0)
    }
}

/// Threads take the next job as they become free, since jobs differ a hundredfold in size.
#[cfg(feature = "parallel")]
fn map_on_pool<Scratch: Default, T: Send>(
    helpers: &rayon::ThreadPool,
    count: usize,
    job: impl Fn(&mut Scratch, usize) -> T + Sync,
) -> Vec<T> {
    let next = std::sync::atomic::AtomicUsize::new(0);
    let work = |results: &mut Vec<(usize, T)>| {
        let mut scratch = Scratch::default();
        let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count);
        *results = jobs.map(|index| (index, job(&mut scratch, index))).collect();
    };
    let mut own = Vec::new();
    let mut others: Vec<_> = (0..helpers.current_num_threads().min(count - 1)).map(|_| Vec::new()).collect();
    helpers.in_place_scope(|scope| {
        others.iter_mut().for_each(|results| scope.spawn(|_| work(results)));
        work(&mut own);
    });
    own.extend(others.into_iter().flatten());
    own.sort_by_key(|(index, _)| *index);
    own.into_iter().map(|(_, result)| result).collect()
}

/// How far a bake has come, and a way to stop it. Hand a clone to another thread.
///
/// ```
/// use wayfare::{BakeOptions, ErrorKind, Level, NavMesh, Profile, Progress, Shape};
///
/// let mut level = Level::new();
/// level.add(Shape::cuboid([0.0, -1.0, 0.0], [30.0, 0.0, 20.0]))?;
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

    pub(crate) fn expect(&self, steps: usize) {
        self.0.total.fetch_add(steps as u64, Relaxed);
    }

    pub(crate) fn advance(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled"))
        } else {
            Ok(())
        }
    }
}
