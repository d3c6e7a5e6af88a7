//! A spot in the text of a format, and the errors that point to one.

use std::fmt;

/// A line and a column of a format. Both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// What is wrong with a format.
#[derive(Clone, Debug)]
pub struct FormatError {
    pub at: Position,
    pub what: String,
}

/// The result of reading a format.
pub type Parsed<T> = Result<T, FormatError>;

/// The result of checking a value. The error is where the broken rule stands.
pub type Checked<T = ()> = Result<T, Position>;

impl Position {
    /// An error that points here.
    pub fn error(self, what: impl Into<String>) -> FormatError {
        FormatError { at: self, what: what.into() }
    }

    /// Blames the rule that stands here, unless it `holds`.
    #[inline]
    pub(crate) fn demands(self, holds: bool) -> Checked {
        if holds { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.what)
    }
}
