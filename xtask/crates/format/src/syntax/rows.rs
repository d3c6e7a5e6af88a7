//! The lines of a format, each with its indent and its tokens.

use super::lexer::Commas;
use super::token::Token;
use super::tokens::Tokens;
use crate::position::{Parsed, Position};

const MOST_LINES: usize = 300;
const MOST_COLUMNS: usize = 500;
const TAB_WIDTH: usize = 4;

/// A line that is more than a comment.
pub struct Row {
    pub indent: usize,
    /// If it has `is`, those before that.
    pub tokens: Tokens,
    pub pattern: Option<PatternText>,
}

/// What follows `is`, and where.
pub struct PatternText {
    pub text: String,
    pub at: Position,
}

impl Row {
    /// Whether it compares or has a call.
    pub fn is_rule(&self) -> bool {
        let tokens = &self.tokens;
        let has_call = (0..tokens.rest().count()).any(|steps| tokens.is_call(steps));
        !tokens.ahead(0).is("repeat") && (tokens.rest().any(Token::compares) || has_call)
    }
}

/// A line up to its `//`, unless that is in quotes.
pub fn without_comment(line: &str) -> &str {
    // In a pattern, a quote is a letter like any other.
    let has_pattern = split_at_is(line).is_some();
    for (at, _) in line.match_indices("//") {
        let is_quoted = line[..at].matches('"').count() % 2 == 1;
        if has_pattern || !is_quoted {
            return &line[..at];
        }
    }
    line
}

/// The names and the pattern of `S, T is [a-z]+`.
fn split_at_is(line: &str) -> Option<(&str, &str)> {
    let is_space = |c: char| c.is_ascii_whitespace();
    for (at, _) in line.match_indices("is") {
        let names = &line[..at];
        let pattern = &line[at + "is".len()..];
        if names.ends_with(is_space) && (pattern.is_empty() || pattern.starts_with(is_space)) {
            let has_names = !names.contains('"') && !names.trim().is_empty();
            return has_names.then_some((names, pattern.trim_start()));
        }
    }
    None
}

/// The rows of some lines that have no comments.
pub fn rows(lines: &[String]) -> Parsed<Vec<Row>> {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(lines) {
        if text.trim().is_empty() {
            continue;
        }
        let at = Position { line, column: 1 };
        let length = text.chars().count();
        let fits = rows.len() < MOST_LINES && length <= MOST_COLUMNS;
        require!(fits, at, "expected at most {MOST_LINES} lines of {MOST_COLUMNS} characters");
        let mut head = text.as_str();
        let mut pattern = None;
        if let Some((names, rest)) = split_at_is(text) {
            head = names;
            let at = Position { line, column: length - rest.chars().count() + 1 };
            pattern = Some(PatternText { text: rest.trim_end().into(), at });
        }
        let tokens = Tokens::new(head, at, Commas::MayGroupDigits)?;
        rows.push(Row { indent: indent_of(text), tokens, pattern });
    }
    Ok(rows)
}

fn indent_of(line: &str) -> usize {
    let mut width = 0;
    for space in line.chars().take_while(|c| c.is_whitespace()) {
        width += if space == '\t' { TAB_WIDTH - width % TAB_WIDTH } else { 1 };
    }
    width
}
