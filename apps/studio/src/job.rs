//! Slow work on a thread of its own, so that the window stays alive.

use std::any::Any;
use std::thread::JoinHandle;

/// Room for one piece of work and its result.
pub(crate) struct Job<T>(Option<JoinHandle<Result<T, String>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// The result of any earlier work will be thrown away.
    pub(crate) fn start<E: ToString>(&mut self, work: impl FnOnce() -> Result<T, E> + Send + 'static) {
        self.0 = Some(std::thread::spawn(|| work().map_err(|error| error.to_string())));
    }

    /// Whether a result is still to be taken.
    pub(crate) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once. A panic is an error like any other, and must not cost the user their scene.
    pub(crate) fn take(&mut self) -> Option<Result<T, String>> {
        let outcome = self.0.take_if(|thread| thread.is_finished())?.join();
        Some(outcome.unwrap_or_else(|panic| Err(format!("internal error: {}", message_of(&*panic)))))
    }
}

fn message_of(panic: &dyn Any) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("the work has panicked")
}

#[cfg(test)]
mod tests {
    use super::Job;

    #[test]
    fn a_panic_is_an_error() {
        let mut job = Job::<()>::default();
        job.start::<String>(|| panic!("out of luck"));
        let outcome = std::iter::repeat_with(|| job.take()).flatten().next();
        assert_eq!(outcome, Some(Err("internal error: out of luck".into())));
        assert!(!job.is_running());
    }
}
