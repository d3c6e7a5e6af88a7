//! Work in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;

type Work<T> = Box<dyn FnOnce() -> Result<T> + Send>;

/// It starts when first asked for, and is abandoned if the command ends before it does.
pub struct Task<T> {
    work: Mutex<Option<Work<T>>>,
    result: Arc<OnceLock<Result<T>>>,
}

impl<T: Send + Sync + 'static> Task<T> {
    pub fn new(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self { work: Mutex::new(Some(Box::new(work))), result: Arc::default() }
    }

    /// Starts it, and tells whether it has ended.
    pub fn poll(&self) -> bool {
        if let Some(work) = self.work.lock().take() {
            let (result, work) = (self.result.clone(), AssertUnwindSafe(work));
            let outcome =
                || catch_unwind(work).unwrap_or_else(|_| Err(anyhow!("a build panicked")));
            std::thread::spawn(move || drop(result.set(outcome())));
        }
        self.has_ended()
    }

    pub fn has_ended(&self) -> bool {
        self.result.get().is_some()
    }

    pub fn wait(&self) -> Result<&T> {
        self.poll();
        self.result.wait().as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}
