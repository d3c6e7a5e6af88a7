//! The lines of the input, and their repeats.

use std::iter::Peekable;
use std::mem::discriminant;
use std::vec::IntoIter;

use super::parser::{Parser, WaitingRule, WordRule};
use super::rows::Row;
use super::token::Token;
use super::tokens::{Tokens, Word};
use crate::comparison::Relation::AtMost;
use crate::expr::Expr;
use crate::interval::Value;
use crate::model::*;
use crate::position::{FormatError, Parsed, Position};

/// How many rounds of a loop with `until` are made, unless it says otherwise.
const USUAL_ROUNDS: Value = 100;

const A_RULE: &str = "a rule compares, has `is`, or is a call such as `distinct(A)`";

type Rows = Peekable<IntoIter<Row>>;

impl Parser {
    /// Parses the picture, and sets the rules aside.
    pub(super) fn picture(&mut self, rows: Vec<Row>) -> Parsed<()> {
        let indent = rows[0].indent;
        let mut rows = rows.into_iter().peekable();
        self.format.body = self.block(&mut rows, indent)?;
        match rows.next() {
            Some(row) => Err(misplaced(&row)),
            None => Ok(()),
        }
    }

    fn block(&mut self, rows: &mut Rows, indent: usize) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        while let Some(mut row) = rows.next_if(|row| row.indent >= indent) {
            if row.indent > indent {
                return Err(misplaced(&row));
            }
            let source = row.tokens.membership_source().and_then(|name| self.find(name));
            if let Some(pattern) = row.pattern {
                self.word_rules.push(WordRule { names: row.tokens, pattern });
            } else if row.is_rule() || source.is_some() {
                self.rules.push(WaitingRule { tokens: row.tokens, scope: self.scope });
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
            let name = Word { text: format!("rounds of line {}", at.line), at };
            let rounds = self.place(name, Kind::Rounds, None)?;
            self.until(tokens, at, Until { rounds, last_line, most: None }, 1)?
        } else {
            self.counted(tokens, at)?
        };
        tokens.require(":")?;
        let body = self.nested(at, |parser| parser.body(tokens, rows, indent, at))?;
        if body.is_empty() {
            return Err(tokens.expected("a line of the input, here or indented below"));
        }
        self.format.loops[id].body = body;
        self.close_loop(id);
        Ok(Item::Repeat(id))
    }

    /// What stands after the colon of the repeat at `at`, or indented below it.
    fn body(
        &mut self,
        tokens: &mut Tokens,
        rows: &mut Rows,
        indent: usize,
        at: Position,
    ) -> Parsed<Vec<Item>> {
        let inner_indent = rows.peek().map(|row| row.indent).filter(|&inner| inner > indent);
        let mut body = Vec::new();
        if !tokens.is_at_end() {
            body.push(self.item(tokens, rows, indent)?);
        }
        // Rules may be indented below a repeat of one line too.
        if let Some(inner_indent) = inner_indent {
            let below = self.block(rows, inner_indent)?;
            require!(
                body.is_empty() || below.is_empty(),
                at,
                "expected the lines of a repeat either after its colon or below it"
            );
            body.extend(below);
        }
        Ok(body)
    }

    /// Opens a loop with no count, and takes its `at most` if it has one.
    fn until(
        &mut self,
        tokens: &mut Tokens,
        at: Position,
        mut until: Until,
        least_rounds: Value,
    ) -> Parsed<LoopId> {
        if tokens.take(",") {
            tokens.require("at")?;
            tokens.require("most")?;
            let start = tokens.at();
            let Expr::Constant(most @ 1..) = self.whole_number(tokens)? else {
                return Err(start.error("expected a number from 1 up"));
            };
            until.most = Some(most);
        }
        let count = Expr::Name(self.format.places[until.rounds].name);
        self.format.imply(vec![AtMost.of(least_rounds, count.clone())], at);
        self.format.imply(vec![AtMost.of(count.clone(), until.most.unwrap_or(USUAL_ROUNDS))], at);
        self.open_loop(tokens, Loop { count, at, until: Some(until), ..Loop::default() })
    }

    fn counted(&mut self, tokens: &mut Tokens, at: Position) -> Parsed<LoopId> {
        let count = self.whole_number(tokens)?;
        self.open_loop(tokens, Loop { count, at, ..Loop::default() })
    }

    /// Makes a loop the scope in hand, and takes its index if it has one.
    fn open_loop(&mut self, tokens: &mut Tokens, head: Loop) -> Parsed<LoopId> {
        let id = self.format.loops.len();
        let first = self.format.places.len();
        let parent = self.scope.replace(id);
        self.format.loops.push(Loop { places: first..first, parent, is_plain: true, ..head });
        if tokens.take("as") {
            self.format.loops[id].index = Some(self.place(tokens.word()?, Kind::Index, None)?);
        }
        Ok(id)
    }

    fn close_loop(&mut self, id: LoopId) {
        self.format.loops[id].places.end = self.format.places.len();
        self.scope = self.format.loops[id].parent;
    }

    fn line(&mut self, tokens: &mut Tokens) -> Parsed<Line> {
        let at = tokens.at();
        let has_kinds = tokens.rest().any(|token| token.is("|"));
        let mut kinds = Vec::new();
        loop {
            let choice = has_kinds.then_some(kinds.len());
            let mut pieces = vec![self.piece(tokens, choice)?];
            while !tokens.is_at_end() && !tokens.ahead(0).is("|") {
                pieces.push(self.piece(tokens, choice)?);
            }
            kinds.push(pieces);
            if !tokens.take("|") {
                return Ok(Line { kinds, at });
            }
        }
    }

    fn piece(&mut self, tokens: &mut Tokens, choice: Option<usize>) -> Parsed<Piece> {
        let at = tokens.at();
        if let Some(text) = tokens.text() {
            return Ok(Piece::Text(text));
        }
        if tokens.take("(") {
            let mut names = vec![tokens.word()?];
            while !tokens.take(")") {
                names.push(tokens.word()?);
            }
            if !tokens.take("[") {
                return Err(tokens.expected(&format!("`[`, as in `(x y)[N]`; {A_RULE}")));
            }
            return self.list(tokens, names, at, choice);
        }
        let Ok(name) = tokens.word() else {
            return Err(tokens.expected(&format!("a name, or fixed text in \"quotes\"; {A_RULE}")));
        };
        if tokens.take("[") {
            return self.list(tokens, vec![name], at, choice);
        }
        Ok(Piece::Value(self.place(name, Kind::Number, choice)?))
    }

    /// The rest of a list, after its `[`.
    fn list(
        &mut self,
        tokens: &mut Tokens,
        names: Vec<Word>,
        at: Position,
        choice: Option<usize>,
    ) -> Parsed<Piece> {
        let id = if tokens.take("until") {
            let last_line = Some(last_token(tokens)?);
            let length = Word { text: format!("length of {}", names[0].text), at };
            let rounds = self.place(length, Kind::Rounds, choice)?;
            self.until(tokens, at, Until { rounds, last_line, most: None }, 0)?
        } else {
            self.counted(tokens, at)?
        };
        tokens.require("]")?;
        for name in names {
            self.place(name, Kind::Number, choice)?;
        }
        self.close_loop(id);
        Ok(Piece::List(id))
    }

    fn place(&mut self, word: Word, kind: Kind, choice: Option<usize>) -> Parsed<PlaceId> {
        let Word { text, at } = word;
        let name = match self.find(&text) {
            None => self.add_name(text, kind, at)?,
            Some(known) => {
                require!(
                    discriminant(&self.format.names[known].kind) == discriminant(&kind),
                    at,
                    "`{text}` is both an index and a value; expected another name"
                );
                known
            }
        };
        let path = self.format.path_to(self.scope);
        self.format.places.push(Place { name, path, line: at.line, choice, ..Place::default() });
        Ok(self.format.places.len() - 1)
    }
}

/// Takes the `-1` of `A[until -1]`.
fn last_token(tokens: &mut Tokens) -> Parsed<String> {
    let sign = if tokens.take("-") { "-" } else { "" };
    let last = match tokens.ahead(0) {
        Token::Number(digits, 0) => format!("{sign}{digits}"),
        Token::Text(word) if word.split_whitespace().eq([word]) => format!("{sign}{word}"),
        _ => {
            return Err(tokens.expected("the whole number that ends the list, or a word in quotes"));
        }
    };
    tokens.advance();
    Ok(last)
}

fn misplaced(row: &Row) -> FormatError {
    let what = "expected a line that is indented like those above it, or below a `repeat ...:`";
    row.tokens.at().error(what)
}
