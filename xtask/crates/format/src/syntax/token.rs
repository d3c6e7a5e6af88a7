//! The tokens of a format, and the words that have a meaning of their own.

use crate::interval::Value;
use crate::model::Property::{self, *};

/// The calls. The value of a `rim` or a `diagonal` is filled in when it has been read.
pub const CALLS: [(&str, Property); 11] = [
    ("distinct", Distinct),
    ("distinct_letters", DistinctLetters),
    ("strongly_connected", StronglyConnected),
    ("sorted", Sorted),
    ("tree", Tree),
    ("connected", Connected),
    ("simple", Simple),
    ("acyclic", Acyclic),
    ("rim", Rim(0)),
    ("diagonal", Diagonal(0)),
    ("symmetric", Symmetric),
];
pub const FUNCTIONS: [&str; 7] = ["min", "max", "len", "sum", "count", "first", "last"];
pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];

/// The smallest piece of a line that has a meaning.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// Its digits, and how many of them are decimals.
    Number(Value, u32),
    /// What stood in quotes.
    Text(String),
    /// An operator or a bracket, in its plain spelling.
    Mark(&'static str),
    End,
}

/// Whether a name is that of a call or a function.
pub fn is_built_in(name: &str) -> bool {
    CALLS.iter().any(|(call, _)| *call == name) || FUNCTIONS.contains(&name)
}

impl Token {
    /// Whether it is this mark or this word.
    pub fn is(&self, wanted: &str) -> bool {
        match self {
            Self::Mark(mark) => *mark == wanted,
            Self::Word(word) => word == wanted,
            _ => false,
        }
    }

    pub fn compares(&self) -> bool {
        COMPARISONS.iter().any(|mark| self.is(mark))
    }
}
