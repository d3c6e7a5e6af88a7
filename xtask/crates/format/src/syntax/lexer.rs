//! A line of a format as tokens, however a statement spells them.

use super::token::{Token, is_built_in};
use crate::interval::Value;
use crate::position::{Parsed, Position};

/// What TeX and web pages put into a formula, and that means nothing.
const IGNORED: [&str; 11] = [
    "$",
    "\\(",
    "\\)",
    "\\left",
    "\\right",
    "\\,",
    "\\;",
    "\\!",
    "\\ ",
    "\u{200b}",
    "\\displaystyle",
];

/// Each mark, and its other spellings. Where one begins another, the longer comes first.
const MARKS: [(&str, &[&str]); 22] = [
    ("<=", &["≤", "≦", "⩽", "\\leqslant", "\\leqq", "\\leq", "\\le"]),
    (">=", &["≥", "≧", "⩾", "\\geqslant", "\\geqq", "\\geq", "\\ge"]),
    ("!=", &["≠", "\\neq", "\\ne"]),
    ("=", &["=="]),
    ("<", &["\\lt", "＜"]),
    (">", &["\\gt", "＞"]),
    ("^", &["**"]),
    ("*", &["×", "·", "⋅", "\\times", "\\cdot"]),
    ("-", &["−", "–"]),
    ("%", &["\\%", "\\bmod"]),
    ("|", &["\\lvert", "\\rvert", "\\vert"]),
    ("+", &[]),
    ("/", &["÷"]),
    ("(", &["（"]),
    (")", &["）"]),
    ("[", &[]),
    ("]", &[]),
    ("{", &[]),
    ("}", &[]),
    (",", &["，"]),
    (":", &[]),
    (".", &["．", "。"]),
];
/// Besides a comma, these set the thousands of a number apart.
const THIN_SPACES: [&str; 4] = ["\\,", "{,}", "\u{2009}", "\u{202f}"];
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const MOST_RAISED_DIGITS: usize = 9;
const MOST_DECIMALS: i32 = 30;

/// What a comma between digits means.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    /// As in `1,000`.
    MayGroupDigits,
    /// As in `min(1,000)`, and in the count of a pattern.
    Separate,
}

/// A token, and where it begins.
#[derive(Clone)]
pub struct Located {
    pub token: Token,
    pub at: Position,
}

/// The tokens of a text that begins at `start` and has no comment. The last is [`Token::End`].
pub fn lex(text: &str, start: Position, commas: Commas) -> Parsed<Vec<Located>> {
    let mut lexer = Lexer { rest: text };
    let mut list: Vec<Located> = Vec::new();
    // For the text and for each open bracket.
    let mut nesting = vec![commas];
    loop {
        lexer.rest = lexer.rest.trim_start();
        let read = &text[..text.len() - lexer.rest.len()];
        let at = Position { column: start.column + read.chars().count(), ..start };
        if lexer.take_any(&IGNORED) {
            continue;
        }
        if lexer.rest.starts_with(|c| RAISED_DIGITS.contains(c)) {
            list.push(Located { token: Token::Mark("^"), at });
        }
        let commas = nesting.last().copied().unwrap_or(Commas::MayGroupDigits);
        let token = lexer.token(commas).map_err(|what| at.error(what))?;
        if token.is("(") {
            let before = list.last().map(|last| &last.token);
            let is_call = matches!(before, Some(Token::Word(name)) if is_built_in(name));
            nesting.push(if is_call { Commas::Separate } else { commas });
        } else if token.is(")") {
            nesting.pop();
        }
        let is_end = token == Token::End;
        list.push(Located { token, at });
        if is_end {
            return Ok(list);
        }
    }
}

struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    fn token(&mut self, commas: Commas) -> Result<Token, String> {
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        if first.is_ascii_digit() {
            let what = "expected a number that fits in 128 bits; give a longer one as a word";
            return self.number(commas).ok_or(what.into());
        }
        if RAISED_DIGITS.contains(first) {
            return Ok(self.raised_number());
        }
        if self.take_any(&["\"", "“"]) {
            let (text, rest) = self.rest.split_once(['"', '”']).ok_or("expected a closing \"")?;
            self.rest = rest;
            return Ok(Token::Text(text.into()));
        }
        if first.is_alphabetic() || self.rest.starts_with("\\min") || self.rest.starts_with("\\max")
        {
            return Ok(self.word());
        }
        for (mark, other_spellings) in MARKS {
            if self.take_any(other_spellings) || self.take_any(&[mark]) {
                return Ok(Token::Mark(mark));
            }
        }
        Err(format!(
            "found {first:?}, expected a name, a number, text in \"quotes\" or an operator"
        ))
    }

    /// Takes the first of these texts that comes next, and tells whether one does.
    fn take_any(&mut self, texts: &[&str]) -> bool {
        let Some(rest) = texts.iter().find_map(|text| self.rest.strip_prefix(text)) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn digits(&mut self) -> &'a str {
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        digits
    }

    /// Takes one of the marks and the digits after it, if there are as many as are wanted.
    fn digits_after(&mut self, marks: &[&str], is_wanted: fn(usize) -> bool) -> Option<&'a str> {
        let mut ahead = Lexer { rest: self.rest };
        if !ahead.take_any(marks) {
            return None;
        }
        let digits = ahead.digits();
        if !is_wanted(digits.len()) {
            return None;
        }
        self.rest = ahead.rest;
        Some(digits)
    }

    /// `None` if it does not fit.
    fn number(&mut self, commas: Commas) -> Option<Token> {
        let mut digits = self.digits().to_owned();
        let mut separators = THIN_SPACES.to_vec();
        if commas == Commas::MayGroupDigits {
            separators.push(",");
        }
        while let Some(group) = self.digits_after(&separators, |count| count == 3) {
            digits += group;
        }
        let some = |count| count > 0;
        let fraction = self.digits_after(&["."], some).unwrap_or_default();
        digits += fraction;
        let mut exponent = -(fraction.len() as i32);
        if let Some(power) = self.digits_after(&["e-", "E-"], some) {
            exponent -= i32::from(power.parse::<i16>().ok()?);
        } else if let Some(power) = self.digits_after(&["e+", "E+", "e", "E"], some) {
            exponent += i32::from(power.parse::<i16>().ok()?);
        }
        let value: Value = digits.parse().ok()?;
        if exponent < 0 {
            return (-exponent <= MOST_DECIMALS).then_some(Token::Number(value, -exponent as u32));
        }
        Some(Token::Number(value.checked_mul(Value::checked_pow(10, exponent as u32)?)?, 0))
    }

    fn raised_number(&mut self) -> Token {
        let mut value = 0;
        for letter in self.rest.chars().take(MOST_RAISED_DIGITS) {
            let Some(digit) = RAISED_DIGITS.chars().position(|own| own == letter) else { break };
            value = value * 10 + digit as Value;
            self.rest = &self.rest[letter.len_utf8()..];
        }
        Token::Number(value, 0)
    }

    /// A name with any subscript, as `A_i` or `A_{i,j}`.
    fn word(&mut self) -> Token {
        let text = self.rest.trim_start_matches('\\');
        let is_letter =
            |c: char| c.is_alphanumeric() && !RAISED_DIGITS.contains(c) || "_'".contains(c);
        let mut end = text.find(|c| !is_letter(c)).unwrap_or(text.len());
        if text[..end].ends_with('_') && text[end..].starts_with('{') {
            end += text[end..].find('}').map_or(0, |close| close + 1);
        }
        self.rest = &text[end..];
        Token::Word(text[..end].replace(['{', '}', ' '], "").replace('ᵢ', "_i"))
    }
}
