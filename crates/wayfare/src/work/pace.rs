//! Slow work that counts what it does, and can be put down and picked up again.
//!
//! Such work is written as an `async fn` that [spends](Pace::spend) as it goes, only so that it reads
//! from top to bottom: there is no executor, and it never waits for anything but its next turn.
//! What it spends is an estimate in microseconds that follows from its input alone. So the total is the
//! same on every machine and any number of threads.

use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::{Context, Poll, Waker};

use super::{Workers, share_out};

/// Less work than this is done sooner than another thread wakes.
const WORTH_A_THREAD: usize = 300;

/// Where and how quickly some work is done.
#[derive(Clone, Debug)]
pub(crate) struct Pace {
    workers: Workers,
    /// None for work that the caller waits for.
    meter: Option<Arc<Meter>>,
}

#[derive(Debug, Default)]
pub(super) struct Meter {
    pub(super) spent: AtomicU64,
    /// The work pauses once it has spent more.
    pub(super) allowed: AtomicU64,
    /// The most that any world has granted it.
    pub(super) granted: AtomicU64,
    /// Whether its present turn may go on for as long as a job on several threads takes.
    pub(super) may_fan_out: AtomicBool,
    /// Nobody wants the result any more. The work then pauses for good, and is dropped.
    pub(super) abandoned: AtomicBool,
}

impl Pace {
    /// For work that the caller waits for.
    pub(crate) fn at_once(workers: &Workers) -> Self {
        Self { workers: workers.clone(), meter: None }
    }

    /// The same on the calling thread alone.
    pub(crate) fn alone() -> Self {
        Self::at_once(&Workers::new(1))
    }

    pub(super) fn metered(workers: &Workers, meter: Arc<Meter>) -> Self {
        Self { workers: workers.clone(), meter: Some(meter) }
    }

    /// What has been spent so far.
    pub(crate) fn spent(&self) -> u64 {
        self.meter.as_ref().map_or(0, |meter| meter.spent.load(SeqCst))
    }

    /// Counts work, and pauses if that is more than is allowed so far.
    pub(crate) async fn spend(&self, work: usize) {
        let Some(meter) = &self.meter else { return };
        let spent = meter.spent.fetch_add(work as u64, SeqCst) + work as u64;
        let may_go_on = || spent <= meter.allowed.load(SeqCst) && !meter.abandoned.load(SeqCst);
        poll_fn(|_| if may_go_on() { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    /// Runs `job` for each number below `count`, and spends its `cost`. Each thread reuses one scratch value.
    pub(crate) async fn map<Scratch: Default, T: Send>(
        &self,
        count: usize,
        cost: impl Fn(usize) -> usize + Sync,
        job: impl Fn(&mut Scratch, usize) -> T + Sync,
    ) -> Vec<T> {
        if self.helpers() > 0 && (0..count).map(&cost).sum::<usize>() >= WORTH_A_THREAD {
            let paid_job = |scratch: &mut Scratch, index| {
                try_finish(self.spend(cost(index))).map(|()| job(scratch, index))
            };
            return self.on_threads(count, paid_job).await;
        }
        let (mut scratch, mut results) = (Scratch::default(), Vec::with_capacity(count));
        for index in 0..count {
            self.spend(cost(index)).await;
            results.push(job(&mut scratch, index));
        }
        results
    }

    /// The same for jobs so long that they spend as they go.
    pub(crate) async fn map_slow<Job: Future<Output: Send>>(
        &self,
        count: usize,
        job: impl Fn(usize) -> Job + Sync,
    ) -> Vec<Job::Output> {
        if self.helpers() > 0 {
            return self.on_threads(count, |(), index| try_finish(job(index))).await;
        }
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            results.push(job(index).await);
        }
        results
    }

    /// How many more threads may join in. Work in the background leaves one to the game.
    fn helpers(&self) -> usize {
        match &self.meter {
            None => self.workers.threads() - 1,
            Some(meter) if meter.may_fan_out.load(SeqCst) => self.workers.threads().saturating_sub(2),
            Some(_) => 0,
        }
    }

    /// A job gives nothing if the work has been abandoned.
    async fn on_threads<Scratch: Default, T: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Scratch, usize) -> Option<T> + Sync,
    ) -> Vec<T> {
        // Those jobs cannot pause.
        let allowed = self.meter.as_ref().map(|meter| meter.allowed.swap(u64::MAX, SeqCst));
        let results = match self.meter {
            None => self.workers.map(count, job),
            // Not on the workers' own threads, where the game's next batch would queue behind it.
            Some(_) => share_out(self.helpers(), count, job, |own, others| {
                std::thread::scope(|scope| {
                    for share in others {
                        // If no thread can be had, the others do its share.
                        _ = super::background::thread().spawn_scoped(scope, share);
                    }
                    own();
                });
            }),
        };
        self.meter.iter().zip(allowed).for_each(|(meter, allowed)| meter.allowed.store(allowed, SeqCst));
        match results.into_iter().collect() {
            Some(results) => results,
            None => pending().await,
        }
    }
}

/// Does work that was given a pace of [`at_once`](Pace::at_once), and so never pauses.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    try_finish(work).expect("work without a meter never pauses")
}

/// Does work until it ends or pauses.
pub(super) fn try_finish<T>(work: impl Future<Output = T>) -> Option<T> {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}
