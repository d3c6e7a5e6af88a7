//! The lines of the input, and their repeats.

use std::iter::Peekable;
use std::mem::discriminant;
use std::vec::IntoIter;

use super::parser::{Parser, Row};
use super::tokens::{Token, Tokens};
use crate::model::*;
use crate::{Expr, Relation};

/// How many rounds of a loop with `until` are made, unless it says otherwise.
const USUAL_ROUNDS: i128 = 100;

const A_RULE: &str = "a rule compares, has `is`, or is a call such as `distinct(A)`";

type Rows = Peekable<IntoIter<Row>>;

impl Parser {
    pub(super) fn picture(&mut self, rows: Vec<Row>) -> Parsed<()> {
        let indent = rows[0].indent;
        let mut rows = rows.into_iter().peekable();
        self.format.body = self.block(&mut rows, indent)?;
        rows.next().map_or(Ok(()), |row| Err(misplaced(&row)))
    }

    fn block(&mut self, rows: &mut Rows, indent: usize) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        while let Some(mut row) = rows.next_if(|row| row.indent >= indent) {
            let source = row.tokens.membership_source().and_then(|name| self.find(name));
            if row.indent > indent {
                return Err(misplaced(&row));
            } else if let Some((pattern, at)) = row.pattern.take() {
                self.patterns.push((row.tokens, pattern, at));
            } else if row.is_rule() || source.is_some() {
                self.rules.push((row.tokens, self.scope));
            } else {
                items.push(self.item(&mut row.tokens, rows, indent)?);
            }
        }
        Ok(items)
    }

    fn item(&mut self, tokens: &mut Tokens, rows: &mut Rows, indent: usize) -> Parsed<Item> {
        let at = tokens.at();
        if !tokens.take("repeat") {
            return self.line(tokens).map(Item::Line);
        }
        let id = if tokens.take("until") {
            let last_line = tokens.text();
            if last_line.is_none() && !tokens.take("end") {
                return Err(tokens.expected("`end`, or the last line in quotes"));
            }
            let rounds =
                self.place(format!("rounds of line {}", at.line), Kind::Rounds, at, None)?;
            self.until(tokens, (rounds, at), last_line, 1)?
        } else {
            self.counted(tokens, at)?
        };
        tokens.require(":")?;
        let inner = rows.peek().map(|row| row.indent).filter(|&inner| inner > indent);
        let body = self.nested(at, |parser| match (tokens.ahead(0), inner) {
            (Token::End, Some(inner)) => parser.block(rows, inner),
            (Token::End, None) => Ok(Vec::new()),
            (_, None) => Ok(vec![parser.item(tokens, rows, indent)?]),
            (_, Some(inner)) => {
                // Rules may be indented below a repeat of one line too.
                let item = parser.item(tokens, rows, indent)?;
                let is_alone = parser.block(rows, inner)?.is_empty();
                require!(
                    is_alone,
                    at,
                    "expected the lines of a repeat either after its colon or below it"
                );
                Ok(vec![item])
            }
        })?;
        if body.is_empty() {
            return Err(tokens.expected("a line of the input, here or indented below"));
        }
        self.format.loops[id].body = body;
        self.close_loop(id);
        Ok(Item::Repeat(id))
    }

    /// Opens a loop of at least `least` rounds. Their number has the place `rounds`.
    fn until(
        &mut self,
        tokens: &mut Tokens,
        (rounds, at): (PlaceId, Position),
        last_line: Option<String>,
        least: i128,
    ) -> Parsed<LoopId> {
        let mut most = None;
        if tokens.take(",") {
            tokens.require("at").and_then(|()| tokens.require("most"))?;
            let (start, stated) = (tokens.at(), self.whole_number(tokens)?);
            require!(matches!(stated, Expr::Constant(1..)), start, "expected a number from 1 up");
            most = stated.over(&[]).value();
        }
        let count = Expr::Name(self.format.places[rounds].name);
        self.format.imply([Expr::Constant(least).is(Relation::AtMost, count.clone())], at);
        self.format.imply([count.is(Relation::AtMost, most.unwrap_or(USUAL_ROUNDS))], at);
        let until = Some(Until { rounds, last_line, most });
        self.open_loop(tokens, Loop { count, at, until, ..Loop::default() })
    }

    fn counted(&mut self, tokens: &mut Tokens, at: Position) -> Parsed<LoopId> {
        let count = self.whole_number(tokens)?;
        self.open_loop(tokens, Loop { count, at, ..Loop::default() })
    }

    /// Takes its index too, if it has one.
    fn open_loop(&mut self, tokens: &mut Tokens, head: Loop) -> Parsed<LoopId> {
        let (id, first) = (self.format.loops.len(), self.format.places.len());
        let parent = self.scope.replace(id);
        self.format.loops.push(Loop { places: first..first, parent, is_plain: true, ..head });
        if tokens.take("as") {
            let (name, at) = tokens.word()?;
            self.format.loops[id].index = Some(self.place(name, Kind::Index, at, None)?);
        }
        Ok(id)
    }

    fn close_loop(&mut self, id: LoopId) {
        self.format.loops[id].places.end = self.format.places.len();
        self.scope = self.format.loops[id].parent;
    }

    fn line(&mut self, tokens: &mut Tokens) -> Parsed<Line> {
        let (at, has_kinds) = (tokens.at(), tokens.rest().any(|token| token.is("|")));
        let mut kinds = Vec::new();
        loop {
            let choice = has_kinds.then_some(kinds.len());
            let mut pieces = vec![self.piece(tokens, choice)?];
            while *tokens.ahead(0) != Token::End && !tokens.ahead(0).is("|") {
                pieces.push(self.piece(tokens, choice)?);
            }
            kinds.push(pieces);
            if !tokens.take("|") {
                return Ok(Line { kinds, at });
            }
        }
    }

    fn piece(&mut self, tokens: &mut Tokens, choice: Option<usize>) -> Parsed<Piece> {
        let (at, mut names) = (tokens.at(), Vec::new());
        if let Some(text) = tokens.text() {
            return Ok(Piece::Text(text));
        } else if tokens.take("(") {
            while names.is_empty() || !tokens.take(")") {
                names.push(tokens.word()?);
            }
            if !tokens.ahead(0).is("[") {
                return Err(tokens.expected(&format!("`[`, as in `(x y)[N]`; {A_RULE}")));
            }
        } else {
            let expected =
                tokens.expected(&format!("a name, or fixed text in \"quotes\"; {A_RULE}"));
            names.push(tokens.word().or(Err(expected))?);
        }
        if !tokens.take("[") {
            let (name, at) = names.remove(0);
            return Ok(Piece::Value(self.place(name, Kind::Number, at, choice)?));
        }
        let id = if tokens.take("until") {
            let sign = if tokens.take("-") { "-" } else { "" };
            let what = "the whole number that ends the list, or a word in quotes";
            let last = match tokens.ahead(0) {
                Token::Number(digits, 0) => format!("{sign}{digits}"),
                Token::Text(word) if word.split_whitespace().eq([word]) => format!("{sign}{word}"),
                _ => return Err(tokens.expected(what)),
            };
            tokens.advance();
            let rounds =
                self.place(format!("length of {}", names[0].0), Kind::Rounds, at, choice)?;
            self.until(tokens, (rounds, at), Some(last), 0)?
        } else {
            self.counted(tokens, at)?
        };
        tokens.require("]")?;
        for (name, at) in names {
            self.place(name, Kind::Number, at, choice)?;
        }
        self.close_loop(id);
        Ok(Piece::List(id))
    }

    fn place(
        &mut self,
        text: String,
        kind: Kind,
        at: Position,
        choice: Option<usize>,
    ) -> Parsed<PlaceId> {
        let role = discriminant(&kind);
        let name = self.find(&text).map_or_else(|| self.add_name(text.clone(), kind, at), Ok)?;
        let has_one_role = discriminant(&self.format.names[name].kind) == role;
        require!(has_one_role, at, "`{text}` is both an index and a value; expected another name");
        let path = self.format.path_to(self.scope);
        self.format.places.push(Place { name, path, line: at.line, choice, ..Place::default() });
        Ok(self.format.places.len() - 1)
    }
}

fn misplaced(row: &Row) -> FormatError {
    let what = "expected a line that is indented like those above it, or below a `repeat ...:`";
    row.tokens.at().error(what)
}
