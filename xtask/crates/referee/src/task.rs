//! Work in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;

type Work<T> = Box<dyn FnOnce() -> Result<T> + Send>;

/// Work for a thread of its own. It starts when first asked for, and is abandoned if the command
/// ends before it does.
pub struct Task<T> {
    work: Mutex<Option<Work<T>>>,
    result: Arc<OnceLock<Result<T>>>,
}

impl<T: Send + Sync + 'static> Task<T> {
    pub fn new(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self { work: Mutex::new(Some(Box::new(work))), result: Arc::default() }
    }

    /// Starts the work, unless it has been started.
    pub fn start(&self) {
        let Some(work) = self.work.lock().take() else { return };
        let result = self.result.clone();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(work));
            result.get_or_init(|| outcome.unwrap_or_else(|_| Err(anyhow!("a build panicked"))));
        });
    }

    /// Whether [`Self::wait`] would return at once.
    pub fn has_ended(&self) -> bool {
        self.result.get().is_some()
    }

    /// Starts the work if need be, and waits for its result.
    pub fn wait(&self) -> Result<&T> {
        self.start();
        self.result.wait().as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}
