//! What the user is told while a command runs: notes on the set-up, and what we are waiting for.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use parking_lot::Mutex;

pub static SHOW_NOTE: OnceLock<fn(String)> = OnceLock::new();
pub static WAITS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Each text is shown only once.
pub fn say(text: String) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if let (true, Some(show)) = (SAID.lock().insert(text.clone()), SHOW_NOTE.get()) {
        show(text);
    }
}

/// Lists `what` among the [`WAITS`] while `work` runs.
pub fn waiting_for<T>(what: &str, work: impl FnOnce() -> T) -> T {
    WAITS.lock().push(what.into());
    let result = work();
    WAITS.lock().extract_if(.., |other| other == what).next();
    result
}
