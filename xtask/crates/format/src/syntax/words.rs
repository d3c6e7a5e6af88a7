//! `S is [a-z]{1,N}`. `regex-syntax` parses it, once each count is swapped for a stand-in.

use regex_syntax::hir::{Class, Hir, HirKind};
use regex_syntax::{Error, ParserBuilder};

use super::parser::{MOST_DEPTH, Parser};
use super::tokens::Tokens;
use crate::{Expr, Kind, Node, Parsed, Pattern, Position, Value};

/// The stand-in of the first count. No count is left as it was, so any number above 1 would do.
const FIRST_STAND_IN: u32 = 1000;

/// An escape, a class that may hold others, a count, or any other letter.
const PIECE: &str = r"(?x) \\[pPxuU]\{[^}]*\}? | \\.
    | \[\^?\]? ( \\. | \[\^?\]? (\\.|[^\]])* \] | [^\]] )* \]?
    | \{ ( \{[^}]*\} | [^}] )* \}?
    | .";

impl Parser {
    pub(super) fn words(&mut self, mut names: Tokens, pattern: &str, at: Position) -> Parsed<()> {
        let mut ids = vec![self.name(&mut names)?];
        while names.take(",") {
            ids.push(self.name(&mut names)?);
        }
        names.finish("a comma or `is` before ")?;
        // The pattern with stand-ins, the column that each of its bytes came from, and the counts.
        let (mut plain, mut columns, mut counts) = (String::new(), Vec::new(), Vec::new());
        let column_of = |byte: usize| at.column + pattern[..byte].chars().count();
        for piece in regex!(PIECE).find_iter(pattern) {
            let (mut text, column) = (piece.as_str().to_owned(), column_of(piece.start()));
            if let Some(count) = piece.as_str().strip_prefix('{') {
                text = format!("{{{}}}", FIRST_STAND_IN + counts.len() as u32);
                counts.push(self.count(count, Position { column: column + 1, ..at })?);
            }
            columns.extend(text.chars().zip(column..).flat_map(|(c, at)| vec![at; c.len_utf8()]));
            plain += &text;
        }
        let parsed = ParserBuilder::new().nest_limit(MOST_DEPTH as u32).build().parse(&plain);
        let tree = parsed.map_err(|error| {
            let (offset, why) = match &error {
                Error::Parse(error) => (error.span().start.offset, error.kind().to_string()),
                Error::Translate(error) => (error.span().start.offset, error.kind().to_string()),
                other => (0, other.to_string()),
            };
            let column = columns.get(offset).copied().unwrap_or(column_of(pattern.len()));
            Position { column, ..at }.error(format!("expected a regular expression: {why}"))
        })?;
        for id in ids {
            let name = &mut self.format.names[id];
            let is_free = matches!(name.kind, Kind::Number);
            require!(
                is_free,
                at,
                "expected one pattern for `{}`, and none for an index",
                name.text
            );
            let pattern = Pattern::new(node(&tree, &counts).map_err(|why| at.error(why))?);
            let has_letters = !pattern.alphabet.is_empty();
            require!(has_letters, at, "expected a regular expression, such as [a-z]{{1,10}}");
            (name.kind, name.at) = (Kind::Word(pattern), at);
        }
        Ok(())
    }

    /// The least and the most times, from the text after `{`.
    fn count(&mut self, text: &str, at: Position) -> Parsed<[Expr; 2]> {
        let mut tokens = Tokens::new(text, at, true)?;
        let least = self.whole_number(&mut tokens)?;
        let most = match (tokens.take(","), tokens.ahead(0).is("}")) {
            (false, _) => least.clone(),
            (true, true) => Value::MAX.into(),
            (true, false) => self.whole_number(&mut tokens)?,
        };
        tokens.require("}")?;
        let falls = matches!((&least, &most), (Expr::Constant(a), Expr::Constant(b)) if a > b);
        require!(!falls, at, "expected the lesser count first; a comma always separates here");
        Ok([least, most])
    }
}

fn node(tree: &Hir, counts: &[[Expr; 2]]) -> Result<Node, &'static str> {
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
            let is_open = class.iter().any(|range| {
                range.end() > '\u{ffff}' || "\u{3000}\u{17f}\u{212a}".contains(range.start())
            });
            let last = if is_open { '~' } else { char::MAX };
            one_of(class.iter().flat_map(|range| range.start()..=range.end().min(last)))?
        }
        HirKind::Repetition(repeat) => {
            let stated =
                repeat.min.checked_sub(FIRST_STAND_IN).and_then(|at| counts.get(at as usize));
            let plain = [repeat.min.into(), repeat.max.map_or(Value::MAX, Value::from)];
            let inner = match node(&repeat.sub, counts)? {
                Node::Sequence(mut nodes) if nodes.len() == 1 => nodes.remove(0),
                inner => inner,
            };
            Node::Repeat(inner.into(), stated.cloned().unwrap_or(plain.map(Expr::Constant)))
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
