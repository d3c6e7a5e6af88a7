//! What an input is, as `format.txt` says it. Nothing here runs a program or opens a file.
//!
//! `syntax` parses the text into a [`Format`], and `link` works out where each rule applies and what
//! follows from it. `draw` makes an input, and `read` checks one and gives its `parts`. `shrink` makes
//! those parts smaller, and `vary` changes them. Drawing and reading share `state`, so they agree on
//! what is legal. `translate` makes a format of a testlib validator.

/// Returns a [`FormatError`] at a position, unless a condition holds.
macro_rules! require {
    ($holds:expr, $at:expr, $($what:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($at.error(format!($($what)+)));
        }
    };
}

mod comparison;
mod conclude;
mod draw;
mod expr;
mod format;
mod graph;
mod grid;
mod interval;
mod link;
mod model;
mod parse;
mod parts;
mod pattern;
mod position;
mod read;
mod samples;
mod shrink;
mod size;
mod solve;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod translate;
mod vary;

pub use draw::{Input, draw};
pub use expr::Expr;
pub use format::Format;
pub use interval::Interval;
pub use model::{Kind, Name, Total};
pub use position::{FormatError, Position};
pub use shrink::{Shrinker, Weight};
pub use size::{Round, SIZE_LIMIT, Size};
pub use state::Reach;
pub use translate::{Translation, Untranslated, translate};
pub use vary::vary;
