//! What the parts of the parser share: the format so far, and its names.

use std::collections::HashMap;

use itertools::Itertools;

use super::rows::PatternText;
use super::tokens::{Tokens, Word};
use crate::expr::NameId;
use crate::format::Format;
use crate::model::{Kind, Name, Scope};
use crate::position::{Parsed, Position};

const MOST_NAMES: usize = 100;
/// For repeats, for brackets, and in a pattern.
pub const MOST_DEPTH: usize = 16;

/// One pass over the text of a format.
#[derive(Default)]
pub struct Parser {
    pub format: Format,
    /// Rules may stand anywhere, so they wait until the picture has given all the names.
    pub rules: Vec<WaitingRule>,
    pub word_rules: Vec<WordRule>,
    /// By name.
    pub decimals: HashMap<String, u32>,
    pub scope: Scope,
    pub depth: usize,
}

/// A line of comparisons or calls, and the block that it stands in.
pub struct WaitingRule {
    pub tokens: Tokens,
    pub scope: Scope,
}

/// A line such as `S, T is [a-z]+`.
pub struct WordRule {
    pub names: Tokens,
    pub pattern: PatternText,
}

impl Parser {
    pub fn add_name(&mut self, text: String, kind: Kind, at: Position) -> Parsed<NameId> {
        require!(self.format.names.len() < MOST_NAMES, at, "expected at most {MOST_NAMES} names");
        let decimals = self.decimals.get(&text).copied().unwrap_or(0);
        self.format.names.push(Name { text, kind, at, decimals, ..Name::default() });
        Ok(self.format.names.len() - 1)
    }

    /// The name that is spelled exactly so.
    pub fn find(&self, text: &str) -> Option<NameId> {
        self.format.names.iter().position(|name| name.text == text)
    }

    /// Takes a name that the picture has.
    pub fn name(&self, tokens: &mut Tokens) -> Parsed<NameId> {
        let Word { text, at } = tokens.word()?;
        if let Some(name) = readings(&text).iter().find_map(|reading| self.find(reading)) {
            return Ok(name);
        }
        let is_in_picture = |name: &&Name| !matches!(name.kind, Kind::Total(..) | Kind::Rounds);
        let known =
            self.format.names.iter().filter(is_in_picture).map(|name| &name.text).join(", ");
        Err(at.error(format!(
            "found `{text}`, which is never read before this; expected one of the picture's names: \
             {known}"
        )))
    }

    /// Parses something one level deeper, unless that is too deep.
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

/// The names that a word may mean, the likeliest first. `A_i`, `Ai` and `A_{i,j}` may all mean `A`.
fn readings(word: &str) -> Vec<String> {
    let mut readings = vec![word.to_owned(), word.replace('_', "")];
    if let Some((base, subscript)) = word.rsplit_once('_')
        && subscript.len() <= 3
        && subscript.chars().all(|c| c.is_ascii_lowercase() || c == ',')
    {
        readings.push(base.into());
    }
    for index in ["i", "j", "ij"] {
        readings.extend(word.strip_suffix(index).map(String::from));
    }
    readings
}
