//! Work in the background: on the workers' threads, or without threads a little in each step.
//!
//! Each step grants a task some work. Its result is due once all that it spent has been granted, which
//! is at the same step on every machine. A thread runs ahead of the grants, so a step seldom waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};

use super::background::Job;
use super::pace::{Meter, Pace, try_finish};
use super::{Workers, locked};

type Work<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// A clone shares the work, and has grants of its own. The work stops when the last is dropped.
pub(crate) struct Task<T> {
    claim: Arc<Claim<T>>,
    granted: u64,
    /// The steps that it has had.
    age: u32,
}

/// How far a task is from being due.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub(crate) granted: u64,
    pub(crate) age: u32,
    /// All the work that it takes.
    pub(crate) cost: u64,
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

impl<T: Send + Sync + 'static> Task<T> {
    pub(crate) fn start<Slow: Future<Output = T> + Send + 'static>(
        workers: &Workers,
        work: impl FnOnce(Pace) -> Slow,
    ) -> Self {
        let meter = Arc::<Meter>::default();
        let work = Mutex::new(Some(Box::pin(work(Pace::metered(workers, meter.clone()))) as Work<T>));
        let shared = Arc::new(Shared { meter, work, result: OnceLock::new() });
        let has_thread = workers.run_in_background(shared.clone());
        Self { claim: Arc::new(Claim { shared, has_thread }), granted: 0, age: 0 }
    }

    /// One whose result is known, and is due when that of the task with this timing is.
    pub(crate) fn resumed(result: T, Timing { granted, age, cost }: Timing) -> Self {
        let meter = Arc::<Meter>::default();
        meter.spent.store(cost, SeqCst);
        let shared = Arc::new(Shared { meter, work: Mutex::new(None), result: Some(result).into() });
        Self { claim: Arc::new(Claim { shared, has_thread: false }), granted, age }
    }

    /// This waits for its result, which does not make that due any sooner.
    pub(crate) fn timing(&self) -> Timing {
        self.wait();
        Timing { granted: self.granted, age: self.age, cost: self.spent() }
    }

    /// Gives it a step, and more work that it may have done. Without a thread it does that now.
    pub(crate) fn grant(&mut self, work: u64) {
        (self.granted, self.age) = (self.granted.saturating_add(work), self.age.saturating_add(1));
        let shared = &self.claim.shared;
        shared.meter.granted.fetch_max(self.granted, SeqCst);
        if !self.claim.has_thread {
            shared.run(&mut locked(&shared.work), self.granted, false);
        }
    }

    /// How many steps ago it started.
    pub(crate) fn age(&self) -> u32 {
        self.age.saturating_sub(1)
    }

    /// Sees to it that it has done all that was granted, and returns how much that is.
    pub(crate) fn catch_up(&self) -> u64 {
        let shared = &self.claim.shared;
        while self.ready().is_none() && self.spent() <= self.granted {
            match shared.work.try_lock() {
                Ok(mut work) => shared.run(&mut work, self.granted, false),
                Err(_) => std::thread::yield_now(),
            }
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
        let shared = &self.claim.shared;
        shared.run(&mut locked(&shared.work), u64::MAX, true);
        unless_panicked(shared.result.wait())
    }

    fn spent(&self) -> u64 {
        self.claim.shared.meter.spent.load(SeqCst)
    }
}

fn unless_panicked<T>(result: &Option<T>) -> &T {
    result.as_ref().expect("work in the background panicked")
}

impl<T> Shared<T> {
    fn run(&self, unfinished: &mut Option<Work<T>>, allowed: u64, may_fan_out: bool) {
        let Some(work) = unfinished else { return };
        self.meter.allowed.store(allowed, SeqCst);
        self.meter.may_fan_out.store(may_fan_out, SeqCst);
        // A panic is passed on to whoever asks for the result, who would otherwise wait for ever.
        match catch_unwind(AssertUnwindSafe(|| try_finish(work))) {
            Ok(None) => return,
            outcome => _ = self.result.set(outcome.ok().flatten()),
        }
        *unfinished = None;
    }
}

impl<T: Send + Sync> Job for Shared<T> {
    fn lead(&self) -> i64 {
        self.meter.spent.load(SeqCst).wrapping_sub(self.meter.granted.load(SeqCst)).cast_signed()
    }

    fn run_slice(&self, work: u64) -> bool {
        let mut unfinished = locked(&self.work);
        self.run(&mut unfinished, self.meter.spent.load(SeqCst) + work, true);
        unfinished.take_if(|_| self.meter.abandoned.load(SeqCst));
        unfinished.is_some()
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
