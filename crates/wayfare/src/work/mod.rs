//! Running jobs on threads or a little at a time, following their progress, and cancelling them.
//!
//! Results come back in the order of the jobs, so nothing depends on the number of threads.

mod background;
mod pace;
mod progress;
mod task;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use pace::{Pace, finish};
pub use progress::Progress;
pub(crate) use task::{Task, Timing};

/// The threads that bakes and batches run on. Clones share them.
///
/// The calling thread is one of them. Without the `parallel` feature, or where threads cannot be
/// started, it is the only one. With more than one, a world's background work uses as many as
/// the game's thread leaves; with one, it is done a little in each step.
#[derive(Clone, Debug)]
pub struct Workers {
    #[cfg(feature = "parallel")]
    helpers: Option<Arc<rayon::ThreadPool>>,
    background: Arc<background::Background>,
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
            Self {
                helpers: (helpers > 0).then(|| pool.build().ok()).flatten().map(Into::into),
                background: Arc::default(),
            }
        }
        #[cfg(not(feature = "parallel"))]
        {
            let _ = threads;
            Self { background: Arc::default() }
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

    /// Runs `job` for each item, in no fixed order. On one thread this allocates nothing.
    pub(crate) fn for_each<T: Send>(&self, items: impl Iterator<Item = T> + Send, job: impl Fn(T) + Sync) {
        #[cfg(feature = "parallel")]
        if let Some(helpers) = &self.helpers {
            let (most, items) = (items.size_hint().1.unwrap_or(usize::MAX), Mutex::new(items));
            let work = || std::iter::from_fn(|| locked(&items).next()).for_each(&job);
            return run_beside(helpers, work, (1..most).take(helpers.current_num_threads()).map(|_| work));
        }
        items.for_each(job);
    }

    /// Runs `job` for each number below `count`. Each thread reuses one scratch value.
    pub(crate) fn map<Scratch: Default, T: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Scratch, usize) -> T + Sync,
    ) -> Vec<T> {
        #[cfg(feature = "parallel")]
        if let Some(helpers) = self.helpers.as_ref().filter(|_| count > 1) {
            return share_out(helpers.current_num_threads(), count, job, |own, others| {
                run_beside(helpers, own, others)
            });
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

/// Nothing panics while it holds one of the engine's locks, so none is ever poisoned.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does one share of some work on this thread and the others on helpers, and waits for those.
///
/// It stays awake for the short time that they usually take. A thread that sleeps is slow to wake, and is apt to be
/// woken on the core of the helper, with which it then takes turns.
#[cfg(feature = "parallel")]
fn run_beside(
    helpers: &rayon::ThreadPool,
    own: impl FnOnce(),
    others: impl IntoIterator<Item: FnOnce() + Send>,
) {
    /// About a millisecond.
    const MOST_YIELDS: usize = 2000;
    let running = &AtomicUsize::new(0);
    helpers.in_place_scope(|scope| {
        for share in others {
            running.fetch_add(1, Relaxed);
            scope.spawn(move |_| {
                share();
                running.fetch_sub(1, Relaxed);
            });
        }
        own();
        (0..MOST_YIELDS).take_while(|_| running.load(Relaxed) > 0).for_each(|_| std::thread::yield_now());
    });
}

/// One thread's share of some jobs.
type Share<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs jobs on the calling thread and up to `helpers` more, which `run` provides. Threads take the
/// next job as they become free, since jobs differ a hundredfold in size.
fn share_out<Scratch: Default, T: Send>(
    helpers: usize,
    count: usize,
    job: impl Fn(&mut Scratch, usize) -> T + Sync,
    run: impl FnOnce(Share, Vec<Share>),
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = &|results: &mut Vec<(usize, T)>| {
        let mut scratch = Scratch::default();
        let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count);
        *results = jobs.map(|index| (index, job(&mut scratch, index))).collect();
    };
    let mut own = Vec::new();
    let mut others: Vec<_> = (0..helpers.min(count.saturating_sub(1))).map(|_| Vec::new()).collect();
    let shares = others.iter_mut().map(|results| Box::new(move || work(results)) as Share).collect();
    run(Box::new(|| work(&mut own)), shares);
    own.extend(others.into_iter().flatten());
    own.sort_by_key(|(index, _)| *index);
    own.into_iter().map(|(_, result)| result).collect()
}

/// Characters in one job, and the fewest for which other threads are worth waking.
pub(crate) const BATCH: usize = 256;
pub(crate) const WORTH_THREADS: usize = 1500;

/// Runs a job for each batch of `count` characters.
pub(crate) fn share_batches<Batch: Send>(
    workers: &Option<Workers>,
    count: usize,
    batches: impl Iterator<Item = Batch> + Send,
    job: impl Fn(Batch) + Sync,
) {
    match workers.as_ref().filter(|_| count >= WORTH_THREADS) {
        Some(workers) => workers.for_each(batches, job),
        None => batches.for_each(job),
    }
}
