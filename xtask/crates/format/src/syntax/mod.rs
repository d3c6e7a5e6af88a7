//! From the text of a format to its picture and its rules.

mod arithmetic;
mod parser;
mod picture;
mod rules;
mod tokens;
mod words;

use std::collections::HashMap;

use crate::{Format, Parsed, Position, Property};
pub use arithmetic::flattened_power;
use parser::{Parser, Row};
use tokens::Tokens;
pub use tokens::is_built_in;

const MOST_LINES: usize = 300;
const MOST_COLUMNS: usize = 500;

pub fn parse(text: &str) -> Parsed<Option<Format>> {
    let lines: Vec<_> = text.lines().map(|line| without_comment(line).to_owned()).collect();
    // A name's decimals are told by one rule and needed by all, hence the second pass.
    let mut decimals = HashMap::new();
    let mut pass = || -> Parsed<Option<Format>> {
        let rows = rows(&lines)?;
        let Some(first) = rows.first().map(|row| row.tokens.at()) else { return Ok(None) };
        let format = Format { lines: lines.clone(), ..Format::default() };
        let mut parser = Parser { format, decimals: decimals.clone(), ..Parser::default() };
        parser.picture(rows)?;
        let has_lines = !parser.format.body.is_empty();
        require!(
            has_lines,
            first,
            "expected a picture of the input's lines, such as `N M`, besides the rules"
        );
        for (names, pattern, at) in std::mem::take(&mut parser.patterns) {
            parser.words(names, &pattern, at)?;
        }
        // `q in name` may make a word of q, which the other rules must know.
        parser.rules.sort_by_key(|(tokens, _)| tokens.membership_source().is_none());
        for (mut tokens, scope) in std::mem::take(&mut parser.rules) {
            parser.scope = scope;
            parser.rule_line(&mut tokens)?;
        }
        for call in parser.format.calls.iter().filter(|call| call.property == Property::Member) {
            let [member, source] = [0, 1].map(|at| &parser.format.names[call.names[at]].text);
            let inherited = parser.decimals.get(source).copied().unwrap_or(0);
            parser.decimals.insert(member.clone(), inherited);
        }
        decimals = parser.decimals;
        Ok(Some(parser.format))
    };
    pass()?;
    pass()
}

fn without_comment(line: &str) -> &str {
    let is_quoted = |at| line[..at].matches('"').count() % 2 == 1 && split_at_is(line).is_none();
    line.match_indices("//").find(|&(at, _)| !is_quoted(at)).map_or(line, |(at, _)| &line[..at])
}

/// The names and the pattern of `S, T is [a-z]+`.
fn split_at_is(line: &str) -> Option<(&str, &str)> {
    let found = regex!(r"\sis(\s+|$)").find(line)?;
    let names = &line[..=found.start()];
    (!names.contains('"') && !names.trim().is_empty())
        .then(|| (names, line[found.end()..].trim_start()))
}

fn rows(lines: &[String]) -> Parsed<Vec<Row>> {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()) {
        let (at, length) = (Position { line, column: 1 }, text.chars().count());
        let fits = rows.len() < MOST_LINES && length <= MOST_COLUMNS;
        require!(fits, at, "expected at most {MOST_LINES} lines of {MOST_COLUMNS} characters");
        let widen = |width, c| if c == '\t' { width / 4 * 4 + 4 } else { width + 1 };
        let indent = text.chars().take_while(|c| c.is_whitespace()).fold(0, widen);
        let (head, pattern) = split_at_is(text).unzip();
        let start = |rest: &str| Position { line, column: length - rest.chars().count() + 1 };
        let pattern = pattern.map(|pattern| (pattern.trim_end().into(), start(pattern)));
        rows.push(Row { indent, tokens: Tokens::new(head.unwrap_or(text), at, false)?, pattern });
    }
    Ok(rows)
}
