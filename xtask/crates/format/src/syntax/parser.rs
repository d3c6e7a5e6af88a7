//! What the parts of the parser share: the format so far, and its names.

use std::collections::HashMap;

use super::tokens::{CALLS, Token, Tokens};
use crate::{Format, Interval, Kind, Name, NameId, Parsed, Position, Scope, Value};

const MOST_NAMES: usize = 100;
/// For repeats, for brackets, and in a pattern.
pub const MOST_DEPTH: usize = 16;

#[derive(Default)]
pub struct Parser {
    pub format: Format,
    /// Rules may stand anywhere, so they wait until the picture has given all the names.
    pub rules: Vec<(Tokens, Scope)>,
    pub patterns: Vec<(Tokens, String, Position)>,
    /// By name.
    pub decimals: HashMap<String, u32>,
    pub scope: Scope,
    pub depth: usize,
}

/// A line that is more than a comment.
pub struct Row {
    pub indent: usize,
    pub tokens: Tokens,
    /// What follows `is`, and where.
    pub pattern: Option<(String, Position)>,
}

impl Row {
    pub fn is_rule(&self) -> bool {
        let tokens: Vec<_> = self.tokens.rest().collect();
        let is_call =
            |pair: &[&Token]| CALLS.iter().any(|call| pair[0].is(call)) && pair[1].is("(");
        !tokens[0].is("repeat")
            && (tokens.iter().any(|token| token.compares()) || tokens.windows(2).any(is_call))
    }
}

impl Parser {
    pub fn add_name(&mut self, text: String, kind: Kind, at: Position) -> Parsed<NameId> {
        if self.format.names.len() == MOST_NAMES {
            return Err(at.error(format!("expected at most {MOST_NAMES} names")));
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
            favourites: Vec::new(),
        });
        Ok(self.format.names.len() - 1)
    }

    pub fn find(&self, text: &str) -> Option<NameId> {
        self.format.names.iter().position(|name| name.text == text)
    }

    /// `A_i`, `Ai` and `A_{i,j}` mean `A`, unless the picture has that very name.
    pub fn name(&self, tokens: &mut Tokens) -> Parsed<NameId> {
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
            at.error(format!("found `{text}`, which is never read before this; expected one of the picture's names: {read}"))
        })
    }

    pub fn nested<T>(
        &mut self,
        at: Position,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.depth == MOST_DEPTH {
            return Err(at.error(format!("expected at most {MOST_DEPTH} levels of nesting")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
