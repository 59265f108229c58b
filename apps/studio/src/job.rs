//! Slow work on a thread of its own, so that the window stays alive.

use std::thread::JoinHandle;

/// Room for one piece of work and its result.
pub(crate) struct Job<T>(Option<JoinHandle<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// The result of any earlier work will be thrown away.
    pub(crate) fn start(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.0 = Some(std::thread::spawn(work));
    }

    /// Whether a result is still to be taken.
    pub(crate) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once. Work that has panicked has none, which must not cost the user their scene.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.0.take_if(|thread| thread.is_finished())?.join().ok()
    }
}
