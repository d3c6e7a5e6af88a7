//! The lines of the input, and their repeats.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::parser::{Parser, Row};
use super::tokens::{Token, Tokens};
use crate::{
    Expr, FormatError, Item, Kind, Line, Loop, LoopId, Parsed, Piece, Place, PlaceId, Position,
    Relation, Until,
};

/// How many rounds of a loop with `until` are made, unless it says otherwise.
const USUAL_ROUNDS: i128 = 100;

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
            if row.indent > indent {
                return Err(misplaced(&row));
            } else if let Some((pattern, at)) = row.pattern.take() {
                self.patterns.push((row.tokens, pattern, at));
            } else if row.is_rule()
                || row.tokens.membership_source().is_some_and(|name| self.find(name).is_some())
            {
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
            let last_line = match tokens.ahead(0).clone() {
                Token::Text(line) => Some(line),
                token if token.is("end") => None,
                _ => return Err(tokens.expected("`end`, or the last line in quotes")),
            };
            tokens.advance();
            self.until(tokens, (format!("rounds of line {}", at.line), at), last_line, 1, None)?
        } else {
            let count = self.whole_number(tokens)?;
            self.open_loop(count, at)
        };
        self.index(tokens, id)?;
        tokens.require(":")?;
        let inner = rows.peek().map(|row| row.indent).filter(|&inner| inner > indent);
        let body = self.nested(at, |parser| match (tokens.ahead(0), inner) {
            (Token::End, Some(inner)) => parser.block(rows, inner),
            (Token::End, None) => Ok(Vec::new()),
            (_, None) => Ok(vec![parser.item(tokens, rows, indent)?]),
            (_, Some(inner)) => {
                // Rules may be indented below a repeat of one line too.
                let item = parser.item(tokens, rows, indent)?;
                match parser.block(rows, inner)?.is_empty() {
                    true => Ok(vec![item]),
                    false => Err(at.error(
                        "expected the lines of a repeat either after its colon or below it",
                    )),
                }
            }
        })?;
        if body.is_empty() {
            return Err(tokens.expected("a line of the input, here or indented below"));
        }
        self.format.loops[id].body = body;
        self.close_loop(id);
        Ok(Item::Repeat(id))
    }

    fn index(&mut self, tokens: &mut Tokens, id: LoopId) -> Parsed<()> {
        if tokens.take("as") {
            let (name, at) = tokens.word()?;
            self.format.loops[id].index = Some(self.place(name, Kind::Index, at, None)?);
        }
        Ok(())
    }

    /// Opens a loop of at least `least` rounds, whose number goes by `name`.
    fn until(
        &mut self,
        tokens: &mut Tokens,
        (name, at): (String, Position),
        last_line: Option<String>,
        least: i128,
        choice: Option<usize>,
    ) -> Parsed<LoopId> {
        let mut most = None;
        if tokens.take(",") {
            tokens.require("at")?;
            tokens.require("most")?;
            let start = tokens.at();
            let Expr::Constant(stated @ 1..) = self.whole_number(tokens)? else {
                return Err(start.error("expected a number from 1 up"));
            };
            most = Some(stated);
        }
        let rounds = self.place(name, Kind::Rounds, at, choice)?;
        let count = Expr::Name(self.format.places[rounds].name);
        self.format.imply([Expr::Constant(least).is(Relation::AtMost, count.clone())], at);
        self.format.imply([count.is(Relation::AtMost, most.unwrap_or(USUAL_ROUNDS))], at);
        let id = self.open_loop(count, at);
        self.format.loops[id].until = Some(Until { rounds, last_line, most });
        Ok(id)
    }

    fn open_loop(&mut self, count: Expr, at: Position) -> LoopId {
        let (id, first, parent) = (self.format.loops.len(), self.format.places.len(), self.scope);
        let places = first..first;
        self.format.loops.push(Loop {
            count,
            at,
            places,
            parent,
            is_plain: true,
            ..Loop::default()
        });
        self.scope = Some(id);
        id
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
        match tokens.ahead(0).clone() {
            Token::Text(text) => {
                tokens.advance();
                return Ok(Piece::Text(text));
            }
            Token::Word(_) => names.push(tokens.word()?),
            Token::Mark("(") => {
                tokens.advance();
                while names.is_empty() || !tokens.take(")") {
                    names.push(tokens.word()?);
                }
                if !tokens.ahead(0).is("[") {
                    return Err(tokens.expected("`[`, as in `(x y)[N]`; a rule compares, has `is`, or is a call such as `distinct(A)`"));
                }
            }
            _ => return Err(tokens.expected("a name, or fixed text in \"quotes\"; a rule compares, has `is`, or is a call such as `distinct(A)`")),
        }
        if !tokens.take("[") {
            let (name, at) = names.remove(0);
            return Ok(Piece::Value(self.place(name, Kind::Number, at, choice)?));
        }
        let id = if tokens.take("until") {
            let sign = if tokens.take("-") { "-" } else { "" };
            let last = match tokens.ahead(0) {
                Token::Number(digits, 0) => format!("{sign}{digits}"),
                Token::Text(word) if word.split_whitespace().eq([word]) => format!("{sign}{word}"),
                _ => {
                    return Err(
                        tokens.expected("the whole number that ends the list, or a word in quotes")
                    );
                }
            };
            tokens.advance();
            self.until(tokens, (format!("length of {}", names[0].0), at), Some(last), 0, choice)?
        } else {
            let count = self.whole_number(tokens)?;
            self.open_loop(count, at)
        };
        self.index(tokens, id)?;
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
        let name = match self.find(&text) {
            Some(name)
                if std::mem::discriminant(&self.format.names[name].kind)
                    == std::mem::discriminant(&kind) =>
            {
                name
            }
            Some(_) => {
                return Err(at.error(format!(
                    "`{text}` is both an index and a value; expected another name"
                )));
            }
            None => self.add_name(text, kind, at)?,
        };
        let path = self.format.path_to(self.scope);
        self.format.places.push(Place { name, path, line: at.line, choice, ..Place::default() });
        Ok(self.format.places.len() - 1)
    }
}

fn misplaced(row: &Row) -> FormatError {
    row.tokens
        .at()
        .error("expected a line that is indented like those above it, or below a `repeat ...:`")
}
