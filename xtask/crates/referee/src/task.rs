//! Work in the background, and the list of what we are waiting for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow};

static WAITS: Mutex<Vec<String>> = Mutex::new(Vec::new());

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
        if let Some(work) = self.work.lock().expect("nothing panics with it").take() {
            let result = self.result.clone();
            let outcome = || {
                catch_unwind(AssertUnwindSafe(work))
                    .unwrap_or_else(|_| Err(anyhow!("a build panicked")))
            };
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

/// Lists `what` among the [`waits`] while `work` runs.
pub fn waiting_for<T>(what: impl Into<String>, work: impl FnOnce() -> T) -> T {
    let (what, all) = (what.into(), || WAITS.lock().expect("nothing panics with it"));
    all().push(what.clone());
    let result = work();
    let mut all = all();
    if let Some(at) = all.iter().position(|other| *other == what) {
        all.remove(at);
    }
    result
}

pub fn waits() -> String {
    WAITS.lock().expect("nothing panics with it").join("; ")
}
