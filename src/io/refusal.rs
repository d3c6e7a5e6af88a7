//! Telling the user what is wrong with the input.

use std::cell::Cell;
use std::fmt::Display;

use super::output::{discard, report};

thread_local! {
    // proconio shows a reader nothing but tokens, so the line number travels beside them.
    static LINE: Cell<usize> = const { Cell::new(1) };
}

#[inline]
pub(super) fn current_line() -> usize {
    LINE.with(Cell::get)
}

#[inline]
pub(super) fn set_current_line(number: usize) {
    LINE.with(|line| line.set(number));
}

/// Ends the program with exit code 2, saying where the input is bad and how. O(1).
///
/// `refuse("the maze", "no start", "one")` prints `error: the maze: found no start, expected one`.
/// Output that is still buffered is dropped.
#[cold]
pub fn refuse(place: impl Display, found: impl Display, expected: impl Display) -> ! {
    report(format_args!("error: {place}: found {found}, expected {expected}"));
    discard();
    std::process::exit(2)
}

/// States a promise of the statement, so that `judge` and `stress` use only inputs that keep it.
///
/// They set `BOJ_CHECK_PROMISES`, and a broken promise then ends the program with exit code 3.
/// Otherwise `is_kept` is not called, since a judge's own data sometimes break their promises.
pub fn promise(what: &str, is_kept: impl FnOnce() -> bool) {
    if std::env::var_os("BOJ_CHECK_PROMISES").is_some() && !is_kept() {
        report(format_args!("broken promise: {what}"));
        std::process::exit(3)
    }
}

#[cold]
pub(super) fn refuse_here(found: &str, expected: &str) -> ! {
    refuse(format!("line {}", current_line()), found, expected)
}

/// Quotes the start of a token, with invisible and look-alike characters spelled out.
pub(super) fn quote(token: &str) -> String {
    let mut escaped = token.escape_default();
    let start: String = escaped.by_ref().take(24).collect();
    let more = if escaped.next().is_some() { "..." } else { "" };
    format!("\"{start}{more}\"")
}
