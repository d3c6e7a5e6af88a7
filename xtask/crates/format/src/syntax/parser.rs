//! What the parts of the parser share: the format so far, and its names.

use std::collections::HashMap;

use super::tokens::{Token, Tokens};
use crate::{Format, Kind, Name, NameId, Parsed, Position, Scope};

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
        let tokens = &self.tokens;
        let has_call = (0..tokens.rest().count()).any(|steps| tokens.is_call(steps));
        !tokens.ahead(0).is("repeat") && (tokens.rest().any(Token::compares) || has_call)
    }
}

impl Parser {
    pub fn add_name(&mut self, text: String, kind: Kind, at: Position) -> Parsed<NameId> {
        require!(self.format.names.len() < MOST_NAMES, at, "expected at most {MOST_NAMES} names");
        let decimals = self.decimals.get(&text).copied().unwrap_or(0);
        self.format.names.push(Name { text, kind, at, decimals, ..Name::default() });
        Ok(self.format.names.len() - 1)
    }

    pub fn find(&self, text: &str) -> Option<NameId> {
        self.format.names.iter().position(|name| name.text == text)
    }

    /// `A_i`, `Ai` and `A_{i,j}` mean `A`, unless the picture has that very name.
    pub fn name(&self, tokens: &mut Tokens) -> Parsed<NameId> {
        let (text, at) = tokens.word()?;
        let base = regex!("_[a-z,]{0,3}$").replace(&text, "");
        let spellings = [&*text, &text.replace('_', ""), &base].map(|it| self.find(it));
        let indexed = ["i", "j", "ij"].map(|index| self.find(text.strip_suffix(index)?));
        spellings.into_iter().chain(indexed).flatten().next().ok_or_else(|| {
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
        require!(self.depth < MOST_DEPTH, at, "expected at most {MOST_DEPTH} levels of nesting");
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
