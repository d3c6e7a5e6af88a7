//! Telling the user what is wrong with the input.

use std::cell::Cell;
use std::fmt::{Arguments, Display};
use std::io::{stderr, Write};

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
/// Output that is still buffered is dropped.
///
/// ```no_run
/// // error: the maze: found no start, expected one
/// boj::io::refuse("the maze", "no start", "one");
/// ```
#[cold]
pub fn refuse(place: impl Display, found: impl Display, expected: impl Display) -> ! {
    report(format_args!("error: {place}: found {found}, expected {expected}"));
    super::output::discard();
    std::process::exit(2)
}

/// States a promise of the statement that the readers' bounds do not.
///
/// `cargo xtask stress` makes only inputs that keep it. Nothing else calls `is_kept`, since a
/// judge's own data sometimes break their promises.
///
/// ```
/// let heights = [3, 1, 2];
/// boj::io::promise("someone is 1 tall", || heights.contains(&1));
/// ```
#[allow(unused_variables)]
pub fn promise(what: &str, is_kept: impl FnOnce() -> bool) {
    #[cfg(probing)]
    probe::promise(what, is_kept);
}

#[cold]
pub(super) fn refuse_here(found: &str, expected: &str) -> ! {
    refuse(format!("line {}", current_line()), found, expected)
}

pub(super) fn report(message: Arguments) {
    // Unlike `eprintln!`, this does not panic when nobody is listening.
    let _ = writeln!(stderr(), "{message}");
}

/// Quotes the start of a token, with invisible and look-alike characters spelled out.
pub(super) fn quote(token: &str) -> String {
    let mut escaped = token.escape_default();
    let start: String = escaped.by_ref().take(24).collect();
    let more = escaped.next().map_or("", |_| "...");
    format!("\"{start}{more}\"")
}
