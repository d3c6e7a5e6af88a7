//! Why an input was not used.

use std::fmt;

/// The reason that one input was thrown away before any program ran on it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Discard {
    /// It broke this line of the format.
    Rule(String),
    /// It was begun again, as this line could no longer be kept.
    DeadEnd(String),
    /// By the name of a validator, or by a promise.
    Refused(String),
}

impl fmt::Display for Discard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rule(rule) | Self::DeadEnd(rule) => write!(f, "`{rule}`"),
            Self::Refused(name) => f.write_str(name),
        }
    }
}
