//! What reading is asked for, and what comes of it.

use std::fmt;

use crate::parts::Part;
use crate::position::Position;
use crate::state::Reach;

/// What a reader does besides checking.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// It keeps no parts, which would take far more memory than the text.
    Check,
    Read,
    /// A number that is out of its bounds is moved to the nearest.
    Mend,
}

/// A text that is a legal input.
pub struct Reading {
    pub(crate) parts: Vec<Part>,
    pub reach: Reach,
    /// Whether the text ends where the format has an empty line.
    pub omits_last_line: bool,
}

/// Why a text is no input.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The line of the text, from 1.
    pub line: usize,
    /// The start of a sentence that the rule's text ends.
    pub found: String,
    pub rule: Position,
    pub(super) rule_text: String,
    /// How many bytes of its line were left, to tell which kind of line came nearest.
    pub(super) unread: usize,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, found, rule, rule_text, .. } = self;
        write!(f, "line {line}: {found} `{rule_text}` (line {} of the format)", rule.line)
    }
}
