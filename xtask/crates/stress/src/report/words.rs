//! Figures and advice, as every report puts them.

use std::time::Duration;

use referee::excerpt::cut;
use referee::{MB, Problem, SourceMap};

/// The most characters of a line of code that are shown.
const CODE_WIDTH: usize = 70;

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MB as f64)
}

/// The length of an input.
pub fn size_of(bytes: usize) -> String {
    if bytes < 100_000 { format!("{bytes} bytes") } else { megabytes(bytes as u64) }
}

/// What a run used.
pub fn figures(time: Duration, memory_bytes: u64) -> String {
    format!("{} ms CPU, {}", time.as_millis(), megabytes(memory_bytes))
}

/// Such as `1 line` or `2 lines`.
pub fn count_of(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A share from 0 to 1.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// `FILE:LINE`, and the code there.
pub fn place_and_code(source: &SourceMap, line: usize) -> String {
    format!("{}: {}", source.place(line), cut(source.text_of(line), CODE_WIDTH))
}

/// The ways to get inputs that the user has not taken yet.
pub fn how_to_get_inputs(problem: &Problem) -> &'static str {
    match problem.package {
        Some(_) => "write format.txt (docs/format.md), or add a generator",
        None => "write format.txt (docs/format.md), add a generator, or give --package DIR",
    }
}
