//! The tokens of one line, as the parser goes through them.

use super::lexer::{Commas, Located, lex};
use super::token::{CALLS, Token};
use crate::position::{FormatError, Parsed, Position};

/// A line's tokens, and how many of them have been taken. The last stays for ever.
#[derive(Clone)]
pub struct Tokens {
    list: Vec<Located>,
    next: usize,
}

/// A name as it stands in the text.
pub struct Word {
    pub text: String,
    pub at: Position,
}

impl Tokens {
    /// The tokens of a text that begins at `at`, and has no comment.
    pub fn new(text: &str, at: Position, commas: Commas) -> Parsed<Self> {
        Ok(Self { list: lex(text, at, commas)?, next: 0 })
    }

    /// The token that comes after so many others.
    pub fn ahead(&self, steps: usize) -> &Token {
        &self.list[(self.next + steps).min(self.list.len() - 1)].token
    }

    /// Where the next token begins.
    pub fn at(&self) -> Position {
        self.list[self.next].at
    }

    pub fn is_at_end(&self) -> bool {
        *self.ahead(0) == Token::End
    }

    pub fn rest(&self) -> impl Iterator<Item = &Token> {
        self.list[self.next..].iter().map(|located| &located.token)
    }

    /// Whether the next token is a bracket with a rule in it, and not just arithmetic.
    pub fn opens_a_rule(&self) -> bool {
        if !self.ahead(0).is("(") {
            return false;
        }
        let mut depth = 0;
        for token in self.rest() {
            if token.compares() {
                return true;
            } else if token.is("(") {
                depth += 1;
            } else if token.is(")") {
                depth -= 1;
            }
            if depth == 0 {
                break;
            }
        }
        self.is_call(1)
    }

    /// Whether a call begins after so many tokens.
    pub fn is_call(&self, steps: usize) -> bool {
        CALLS.iter().any(|(call, _)| self.ahead(steps).is(call)) && self.ahead(steps + 1).is("(")
    }

    /// The last name of a line such as `q in name`.
    pub fn membership_source(&self) -> Option<&str> {
        let [first, .., keyword, last, _end] = &self.list[..] else { return None };
        match (&first.token, &last.token) {
            (Token::Word(_), Token::Word(source)) if keyword.token.is("in") => Some(source),
            _ => None,
        }
    }

    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.list.len() - 1);
    }

    /// Takes a mark or a keyword if it is next, and tells whether it was.
    pub fn take(&mut self, wanted: &str) -> bool {
        let is_next = self.ahead(0).is(wanted);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Takes one of these marks, and gives what it stands for.
    pub fn choose<T: Copy>(&mut self, marks: &[(&str, T)]) -> Option<T> {
        marks.iter().find(|(mark, _)| self.take(mark)).map(|&(_, meaning)| meaning)
    }

    /// Takes text in quotes, if that is next.
    pub fn text(&mut self) -> Option<String> {
        let Token::Text(text) = self.ahead(0).clone() else { return None };
        self.advance();
        Some(text)
    }

    /// Takes a mark or a keyword that must be next.
    pub fn require(&mut self, wanted: &str) -> Parsed<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    /// Takes a name that must be next.
    pub fn word(&mut self) -> Parsed<Word> {
        let Token::Word(text) = self.ahead(0).clone() else { return Err(self.expected("a name")) };
        let word = Word { text, at: self.at() };
        self.advance();
        Ok(word)
    }

    /// Sees that nothing is left. `expected` says what else could have come.
    pub fn finish(&self, expected: &str) -> Parsed<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected(expected)) }
    }

    /// The error for a next token that is not `what`.
    pub fn expected(&self, what: &str) -> FormatError {
        let found = match self.ahead(0) {
            Token::Word(word) => format!("`{word}`"),
            Token::Number(..) => "a number".into(),
            Token::Text(text) => format!("\"{text}\""),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the line".into(),
        };
        self.at().error(format!("found {found}, expected {what}"))
    }
}
