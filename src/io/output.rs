//! Buffered stdout.

use std::fmt::Arguments;
use std::io::{self, BufWriter, StdoutLock, Write};

use super::refusal::report;

/// Buffered stdout for `write!` and `writeln!`, with no `Result` to unwrap.
///
/// If stdout cannot be written, the program says so and ends with exit code 1.
pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    pub(super) fn stdout() -> Self {
        Self(BufWriter::with_capacity(1 << 16, io::stdout().lock()))
    }

    /// What `write!` and `writeln!` call. O(length).
    pub fn write_fmt(&mut self, text: Arguments) {
        self.0.write_fmt(text).unwrap_or_else(give_up);
    }

    /// Sends what is buffered now, as an interactive problem needs. O(length).
    pub fn flush(&mut self) {
        self.0.flush().unwrap_or_else(give_up);
    }
}

fn give_up(error: io::Error) {
    report(format_args!("error: cannot write the answer: {error}"));
    std::process::exit(1);
}
