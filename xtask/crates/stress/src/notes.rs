//! Notes and warnings on the set-up, which are shown as soon as they are known.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock};

static SHOW: OnceLock<fn(String)> = OnceLock::new();

pub fn show_notes_with(show: fn(String)) {
    SHOW.get_or_init(|| show);
}

/// Each text is shown only once.
pub fn say(text: String) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(text.clone())) {
        SHOW.get().into_iter().for_each(|show| show(text.clone()));
    }
}
