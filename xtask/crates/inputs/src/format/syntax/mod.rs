//! From the text of a format to its picture and its rules.

mod arithmetic;
mod picture;
mod rules;
mod tokens;
mod words;

use std::collections::HashMap;

use super::{Format, Interval, Kind, Mistake, Name, NameId, Position, Scope, Value};
use tokens::{Token, Tokens, CALLS};

const MOST_LINES: usize = 300;
const MOST_COLUMNS: usize = 500;
const MOST_NAMES: usize = 100;
/// For repeats, for brackets, and in a pattern.
const MOST_DEPTH: usize = 16;

struct Parser {
    format: Format,
    /// Rules may stand anywhere, so they wait until the picture has given all the names.
    rules: Vec<(Tokens, Scope)>,
    patterns: Vec<(Tokens, String, Position)>,
    /// By name.
    decimals: HashMap<String, u32>,
    scope: Scope,
    depth: usize,
}

/// A line that is more than a comment.
struct Row {
    indent: usize,
    tokens: Tokens,
    /// What follows `is`, and where.
    pattern: Option<(String, Position)>,
}

pub fn parse(text: &str) -> Result<Option<Format>, Mistake> {
    let lines: Vec<_> = text.lines().map(|line| without_comment(line).to_owned()).collect();
    // A name's decimals are told by one rule and needed by all, hence the second pass.
    let mut decimals = HashMap::new();
    let mut pass = || -> Result<Option<Format>, Mistake> {
        let rows = rows(&lines)?;
        let Some(first) = rows.first().map(|row| row.tokens.at()) else { return Ok(None) };
        let format = Format { lines: lines.clone(), ..Format::default() };
        let mut parser = Parser {
            format,
            rules: Vec::new(),
            patterns: Vec::new(),
            decimals: std::mem::take(&mut decimals),
            scope: None,
            depth: 0,
        };
        parser.picture(rows)?;
        if parser.format.body.is_empty() {
            return Err(first.mistake(
                "expected a picture of the input's lines, such as `N M`, besides the rules",
            ));
        }
        for (names, pattern, at) in std::mem::take(&mut parser.patterns) {
            parser.words(names, &pattern, at)?;
        }
        for (mut tokens, scope) in std::mem::take(&mut parser.rules) {
            parser.scope = scope;
            parser.rule_line(&mut tokens)?;
        }
        decimals = parser.decimals;
        Ok(Some(parser.format))
    };
    pass()?;
    pass()
}

fn without_comment(line: &str) -> &str {
    let is_quoted =
        |at: usize| line[..at].matches('"').count() % 2 == 1 && split_at_is(line).is_none();
    line.match_indices("//").find(|&(at, _)| !is_quoted(at)).map_or(line, |(at, _)| &line[..at])
}

/// The names and the pattern of `S, T is [a-z]+`.
fn split_at_is(line: &str) -> Option<(&str, &str)> {
    let is_apart = |at: usize| {
        line[..at].ends_with(char::is_whitespace)
            && line[at + 2..].chars().next().is_none_or(char::is_whitespace)
    };
    let (at, _) = line.match_indices("is").find(|&(at, _)| is_apart(at))?;
    (!line[..at].contains('"') && !line[..at].trim().is_empty())
        .then(|| (&line[..at], line[at + 2..].trim_start()))
}

fn rows(lines: &[String]) -> Result<Vec<Row>, Mistake> {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()) {
        let (at, length) = (Position { line, column: 1 }, text.chars().count());
        if rows.len() == MOST_LINES || length > MOST_COLUMNS {
            return Err(at.mistake(format!(
                "expected at most {MOST_LINES} lines of {MOST_COLUMNS} characters"
            )));
        }
        let indent = text.chars().take_while(|c| c.is_whitespace()).fold(0, |width, c| {
            if c == '\t' {
                width / 4 * 4 + 4
            } else {
                width + 1
            }
        });
        let (head, pattern) =
            split_at_is(text).map_or((&**text, None), |(head, pattern)| (head, Some(pattern)));
        let pattern = pattern.map(|pattern| {
            (
                pattern.trim_end().into(),
                Position { line, column: length - pattern.chars().count() + 1 },
            )
        });
        rows.push(Row { indent, tokens: Tokens::new(head, at, false)?, pattern });
    }
    Ok(rows)
}

impl Row {
    fn is_rule(&self) -> bool {
        let tokens: Vec<_> = self.tokens.rest().collect();
        let is_call =
            |pair: &[&Token]| CALLS.iter().any(|call| pair[0].is(call)) && pair[1].is("(");
        !tokens[0].is("repeat")
            && (tokens.iter().any(|token| token.compares()) || tokens.windows(2).any(is_call))
    }
}

impl Parser {
    fn add_name(&mut self, text: String, kind: Kind, at: Position) -> Result<NameId, Mistake> {
        if self.format.names.len() == MOST_NAMES {
            return Err(at.mistake(format!("expected at most {MOST_NAMES} names")));
        }
        let (decimals, limits) = (
            self.decimals.get(&text).copied().unwrap_or(0),
            [Value::MIN.into(), Value::MAX.into()],
        );
        self.format.names.push(Name {
            text,
            kind,
            at,
            decimals,
            bounds: Interval::ANY,
            limits,
            is_size: false,
            rules: Vec::new(),
        });
        Ok(self.format.names.len() - 1)
    }

    fn find(&self, text: &str) -> Option<NameId> {
        self.format.names.iter().position(|name| name.text == text)
    }

    /// `A_i`, `Ai` and `A_{i,j}` mean `A`, unless the picture has that very name.
    fn name(&self, tokens: &mut Tokens) -> Result<NameId, Mistake> {
        let (text, at) = tokens.word()?;
        let is_subscript = |rest: &str| {
            rest.len() <= 3 && rest.chars().all(|c| c.is_ascii_lowercase() || c == ',')
        };
        let before_subscript =
            text.rsplit_once('_').filter(|(_, rest)| is_subscript(rest)).map(|(base, _)| base);
        let spellings = [
            Some(&*text),
            Some(&text.replace('_', "")),
            before_subscript,
            text.strip_suffix(['i', 'j']),
            text.strip_suffix("ij"),
        ];
        let found = spellings.into_iter().flatten().find_map(|spelling| self.find(spelling));
        found.ok_or_else(|| {
            let read = self.format.names.iter().filter(|name| !matches!(name.kind, Kind::Total(..) | Kind::Rounds));
            let read = read.map(|name| &*name.text).collect::<Vec<_>>().join(", ");
            at.mistake(format!("found `{text}`, which is never read before this; expected one of the picture's names: {read}"))
        })
    }

    fn nested<T>(
        &mut self,
        at: Position,
        parse: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        if self.depth == MOST_DEPTH {
            return Err(at.mistake(format!("expected at most {MOST_DEPTH} levels of nesting")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
