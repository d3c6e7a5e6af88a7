//! `S is [a-z]{1,N}`. `regex-syntax` parses it, once each count is swapped for a stand-in.

use regex_syntax::hir::{Class, Hir, HirKind};
use regex_syntax::{Error, ParserBuilder};

use super::lexer::Commas;
use super::parser::{MOST_DEPTH, Parser, WordRule};
use super::rows::PatternText;
use super::tokens::Tokens;
use crate::expr::{Expr, Limits};
use crate::interval::Value;
use crate::model::Kind;
use crate::pattern::{Node, Pattern};
use crate::position::{Parsed, Position};

/// The stand-in of the first count. No count is left as it was, so any number above 1 would do.
const FIRST_STAND_IN: u32 = 1000;
/// Only classes such as `\s` or `(?i)k` have these letters without saying so.
const STRAY_LETTERS: &str = "\u{3000}\u{17f}\u{212a}";

impl Parser {
    /// Makes words of the names of a rule.
    pub(super) fn words(&mut self, WordRule { mut names, pattern }: WordRule) -> Parsed<()> {
        let at = pattern.at;
        let mut ids = vec![self.name(&mut names)?];
        while names.take(",") {
            ids.push(self.name(&mut names)?);
        }
        names.finish("a comma or `is` before the end of the line")?;
        let pattern = self.pattern(&pattern)?;
        for id in ids {
            let name = &mut self.format.names[id];
            let text = &name.text;
            require!(
                name.is_number(),
                at,
                "expected one pattern for `{text}`, and none for an index"
            );
            name.kind = Kind::Word(pattern.clone());
            name.at = at;
        }
        Ok(())
    }

    fn pattern(&mut self, PatternText { text, at }: &PatternText) -> Parsed<Pattern> {
        let mut with_stand_ins = String::new();
        // For each byte of that, the column that it came from.
        let mut columns = Vec::new();
        let mut counts = Vec::new();
        let mut column = at.column;
        let letters: Vec<char> = text.chars().collect();
        let mut rest = &letters[..];
        while !rest.is_empty() {
            let length = piece_length(rest);
            let mut piece = String::from_iter(&rest[..length]);
            if let Some(count) = piece.strip_prefix('{') {
                let stand_in = FIRST_STAND_IN + counts.len() as u32;
                counts.push(self.count(count, Position { column: column + 1, ..*at })?);
                piece = format!("{{{stand_in}}}");
            }
            for (letter, own_column) in piece.chars().zip(column..) {
                columns.extend(std::iter::repeat_n(own_column, letter.len_utf8()));
            }
            with_stand_ins += &piece;
            column += length;
            rest = &rest[length..];
        }

        let parsed =
            ParserBuilder::new().nest_limit(MOST_DEPTH as u32).build().parse(&with_stand_ins);
        let tree = parsed.map_err(|error| {
            let (offset, why) = match &error {
                Error::Parse(error) => (error.span().start.offset, error.kind().to_string()),
                Error::Translate(error) => (error.span().start.offset, error.kind().to_string()),
                other => (0, other.to_string()),
            };
            let column = columns.get(offset).copied().unwrap_or(column);
            Position { column, ..*at }.error(format!("expected a regular expression: {why}"))
        })?;
        let pattern = Pattern::new(node(&tree, &counts).map_err(|why| at.error(why))?);
        let has_letters = !pattern.alphabet.is_empty();
        require!(has_letters, at, "expected a regular expression, such as [a-z]{{1,10}}");
        Ok(pattern)
    }

    /// The least and the most times, from the text after `{`.
    fn count(&mut self, text: &str, at: Position) -> Parsed<Limits> {
        let mut tokens = Tokens::new(text, at, Commas::Separate)?;
        let least = self.whole_number(&mut tokens)?;
        let most = if !tokens.take(",") {
            least.clone()
        } else if tokens.ahead(0).is("}") {
            Value::MAX.into()
        } else {
            self.whole_number(&mut tokens)?
        };
        tokens.require("}")?;
        let falls = matches!((&least, &most), (Expr::Constant(a), Expr::Constant(b)) if a > b);
        require!(!falls, at, "expected the lesser count first; a comma always separates here");
        Ok(Limits { least, most })
    }
}

/// The length of the escape, the class, the count or the plain letter that a pattern starts with.
/// Only a brace outside the first two begins a count.
fn piece_length(pattern: &[char]) -> usize {
    match pattern {
        ['\\', 'p' | 'P' | 'x' | 'u' | 'U', '{', ..] | ['{', ..] => length_of_braces(pattern),
        ['\\', _, ..] => 2,
        ['[', ..] => length_of_class(pattern),
        _ => 1,
    }
}

/// Up to the brace that closes the first, or to the end.
fn length_of_braces(pattern: &[char]) -> usize {
    let mut depth = 0;
    for (at, letter) in pattern.iter().enumerate() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => return at + 1,
            '}' => depth -= 1,
            _ => {}
        }
    }
    pattern.len()
}

/// A class may hold others, and a `]` at its start is a letter.
fn length_of_class(pattern: &[char]) -> usize {
    let mut at = 1;
    for optional in ['^', ']'] {
        if pattern.get(at) == Some(&optional) {
            at += 1;
        }
    }
    loop {
        match pattern[at..] {
            [] => return at,
            [']', ..] => return at + 1,
            ['\\', _, ..] => at += 2,
            ['[', ..] => at += length_of_class(&pattern[at..]),
            _ => at += 1,
        }
    }
}

fn node(tree: &Hir, counts: &[Limits]) -> Result<Node, &'static str> {
    let all = |trees: &[Hir]| trees.iter().map(|tree| node(tree, counts)).collect::<Result<_, _>>();
    Ok(match tree.kind() {
        // The whole word must match, so ^ and $ add nothing.
        HirKind::Empty | HirKind::Look(_) => Node::Sequence(Vec::new()),
        HirKind::Literal(bytes) => {
            let text = String::from_utf8_lossy(&bytes.0);
            Node::Sequence(text.chars().map(|letter| one_of([letter])).collect::<Result<_, _>>()?)
        }
        HirKind::Class(Class::Bytes(class)) => {
            one_of(class.iter().flat_map(|range| range.start()..=range.end()).map(char::from))?
        }
        HirKind::Class(Class::Unicode(class)) => {
            // `.`, `[^x]`, `\w` and their like reach far into Unicode, and are meant as ASCII.
            let is_open = class
                .iter()
                .any(|range| range.end() > '\u{ffff}' || STRAY_LETTERS.contains(range.start()));
            let last = if is_open { '~' } else { char::MAX };
            one_of(class.iter().flat_map(|range| range.start()..=range.end().min(last)))?
        }
        HirKind::Repetition(repeat) => {
            let stated =
                repeat.min.checked_sub(FIRST_STAND_IN).and_then(|at| counts.get(at as usize));
            let plain =
                Limits::new(Value::from(repeat.min), repeat.max.map_or(Value::MAX, Value::from));
            let inner = match node(&repeat.sub, counts)? {
                Node::Sequence(mut nodes) if nodes.len() == 1 => nodes.remove(0),
                inner => inner,
            };
            Node::Repeat(inner.into(), stated.cloned().unwrap_or(plain))
        }
        HirKind::Capture(group) => node(&group.sub, counts)?,
        HirKind::Concat(trees) => Node::Sequence(all(trees)?),
        HirKind::Alternation(trees) => Node::Either(all(trees)?),
    })
}

fn one_of(letters: impl IntoIterator<Item = char>) -> Result<Node, &'static str> {
    let letters = Vec::from_iter(letters.into_iter().filter(|letter| !letter.is_control()));
    if letters.is_empty() {
        Err("expected letters that can be printed")
    } else {
        Ok(Node::Letter(letters))
    }
}
