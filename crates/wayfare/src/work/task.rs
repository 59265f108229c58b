//! Work in the background: on a thread of its own, or without threads a little in each step.
//!
//! Each step grants a task some work. Its result is due once all that it spent has been granted, which
//! is at the same step on every machine. A thread runs ahead of its grants, so a step seldom waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};

use super::Workers;
use super::pace::{Meter, Pace, try_finish};

type Work<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// A clone shares the work, and has grants of its own. The work stops when the last is dropped.
pub(crate) struct Task<T> {
    claim: Arc<Claim<T>>,
    granted: u64,
    /// The steps that it has had.
    age: u32,
}

struct Claim<T> {
    shared: Arc<Shared<T>>,
    has_thread: bool,
}

struct Shared<T> {
    meter: Arc<Meter>,
    work: Mutex<Option<Work<T>>>,
    /// None in it if the work panicked.
    result: OnceLock<Option<T>>,
}

pub(super) fn thread() -> std::thread::Builder {
    std::thread::Builder::new().name("wayfare".into())
}

impl<T: Send + Sync + 'static> Task<T> {
    pub(crate) fn start<Job: Future<Output = T> + Send + 'static>(
        workers: &Workers,
        job: impl FnOnce(Pace) -> Job,
    ) -> Self {
        let meter = Arc::<Meter>::default();
        let work = Mutex::new(Some(Box::pin(job(Pace::metered(workers, meter.clone()))) as Work<T>));
        let shared = Arc::new(Shared { meter, work, result: OnceLock::new() });
        let for_thread = shared.clone();
        let has_thread = workers.threads() > 1 && thread().spawn(move || for_thread.run(u64::MAX)).is_ok();
        Self { claim: Arc::new(Claim { shared, has_thread }), granted: 0, age: 0 }
    }

    /// Gives it a step, and more work that it may have done. Without a thread it does that now.
    pub(crate) fn grant(&mut self, work: u64) {
        (self.granted, self.age) = (self.granted.saturating_add(work), self.age.saturating_add(1));
        if !self.claim.has_thread {
            self.claim.shared.run(self.granted);
        }
    }

    /// How many steps ago it started.
    pub(crate) fn age(&self) -> u32 {
        self.age.saturating_sub(1)
    }

    /// Waits until it has done all that was granted, and returns how much that is.
    pub(crate) fn catch_up(&self) -> u64 {
        while self.ready().is_none() && self.spent() <= self.granted {
            std::thread::yield_now();
        }
        self.granted
    }

    /// Its result, if it needed no more work than was granted. This may wait.
    pub(crate) fn due(&self) -> Option<&T> {
        let granted = self.catch_up();
        self.ready().filter(|_| self.spent() <= granted)
    }

    /// Its result, if it happens to be there.
    pub(crate) fn ready(&self) -> Option<&T> {
        self.claim.shared.result.get().map(unless_panicked)
    }

    /// Its result, however long that takes.
    pub(crate) fn wait(&self) -> &T {
        // This also takes over from a thread that has not been given a core yet.
        self.claim.shared.run(u64::MAX);
        unless_panicked(self.claim.shared.result.wait())
    }

    fn spent(&self) -> u64 {
        self.claim.shared.meter.spent.load(SeqCst)
    }
}

fn unless_panicked<T>(result: &Option<T>) -> &T {
    result.as_ref().expect("work in the background panicked")
}

impl<T> Shared<T> {
    fn run(&self, allowed: u64) {
        let Ok(mut unfinished) = self.work.lock() else { return };
        let Some(work) = &mut *unfinished else { return };
        self.meter.allowed.fetch_max(allowed, SeqCst);
        // A panic is passed on to whoever asks for the result, who would otherwise wait for ever.
        match catch_unwind(AssertUnwindSafe(|| try_finish(work))) {
            Ok(None) => return,
            outcome => _ = self.result.set(outcome.ok().flatten()),
        }
        *unfinished = None;
    }
}

impl<T> Drop for Claim<T> {
    fn drop(&mut self) {
        self.shared.meter.abandoned.store(true, SeqCst);
    }
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self { claim: self.claim.clone(), ..*self }
    }
}

impl<T> std::fmt::Debug for Task<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Task").field("granted", &self.granted).field("age", &self.age).finish()
    }
}

impl Workers {
    /// Drops something large on another thread if there can be one, since freeing a world's tiles
    /// takes longer than a frame.
    pub(crate) fn discard(&self, value: impl Send + 'static) {
        if self.threads() > 1 {
            _ = thread().spawn(move || drop(value));
        }
    }
}
