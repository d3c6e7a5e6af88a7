//! What an input is, as `format.txt` says it. Nothing here runs a program or opens a file.
//!
//! `syntax` parses the text into the `model`, and `link` works out where each rule applies. `implied`
//! and `bounds` work out what follows, with the interval arithmetic of `expr` and `solve`. `draw`
//! makes an input, `read` checks one and gives its `parts`, and `shrink` makes those smaller. They
//! share `state` and `calls`, so all three agree on what is legal.

/// Returns a [`FormatError`] at a position, unless a condition holds.
macro_rules! require {
    ($holds:expr, $at:expr, $($what:tt)+) => {
        let true = $holds else { return Err($at.error(format!($($what)+))) };
    };
}

/// It is compiled on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| regex_lite::Regex::new($pattern).expect("it is valid"))
    }};
}

mod bounds;
mod calls;
mod draw;
mod expr;
mod implied;
mod link;
mod model;
mod parts;
mod pattern;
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
pub use expr::{Expr, Interval};
pub use model::{Format, FormatError, Kind, Name, Position, SIZE_LIMIT, Total};
pub use shrink::{Shrinker, Weight};
pub use size::{Round, Size};
pub use state::Reach;
pub use translate::{Translation, Untranslated, translate};
pub use vary::vary;

use expr::{Comparison, NameId, Operator, Relation, Value};
use model::*;
use parts::{Part, text_of};
use pattern::{Node, Pattern};
use solve::shave;
use state::{Checked, State, Violation};

impl Format {
    /// `None` if the text has nothing but comments.
    pub fn parse(text: &str) -> Result<Option<Self>, FormatError> {
        syntax::parse(text)?.map(Self::linked).transpose()
    }
}
