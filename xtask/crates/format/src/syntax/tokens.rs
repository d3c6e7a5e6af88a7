//! A line of a format as tokens, however a statement spells them.

use regex_lite::Regex;

use crate::Property::{self, *};
use crate::{FormatError, Parsed, Position, Value};

pub const CALLS: [(&str, Property); 11] = [
    ("distinct", Distinct),
    ("distinct_letters", DistinctLetters),
    ("strongly_connected", StronglyConnected),
    ("sorted", Sorted),
    ("tree", Tree),
    ("connected", Connected),
    ("simple", Simple),
    ("acyclic", Acyclic),
    ("rim", Rim(0)),
    ("diagonal", Diagonal(0)),
    ("symmetric", Symmetric),
];
pub const FUNCTIONS: [&str; 7] = ["min", "max", "len", "sum", "count", "first", "last"];
pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];

/// Each mark, and its other spellings. Where one begins another, the longer comes first.
#[rustfmt::skip]
const MARKS: [(&str, &[&str]); 24] = [
    ("", &["$", "\\(", "\\)", "\\left", "\\right", "\\,", "\\;", "\\!", "\\ ", "\u{200b}"]),
    ("<=", &["≤", "≦", "⩽", "\\leqslant", "\\leqq", "\\leq", "\\le"]),
    (">=", &["≥", "≧", "⩾", "\\geqslant", "\\geqq", "\\geq", "\\ge"]),
    ("!=", &["≠", "\\neq", "\\ne"]), ("=", &["=="]), ("<", &["\\lt", "＜"]), (">", &["\\gt", "＞"]),
    ("^", &["**"]), ("*", &["×", "·", "⋅", "\\times", "\\cdot"]), ("-", &["−", "–"]), ("%", &["\\%", "\\bmod"]),
    ("|", &["\\lvert", "\\rvert", "\\vert"]),
    ("+", &[]), ("/", &["÷"]), ("(", &["（"]), (")", &["）"]), ("[", &[]), ("]", &[]), ("{", &[]), ("}", &[]),
    (",", &["，"]), (":", &[]), (".", &["．", "。"]), ("", &["\\displaystyle"]),
];
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// Its digits, and how many of them are decimals.
    Number(Value, u32),
    Text(String),
    Mark(&'static str),
    End,
}

/// Whether a name is that of a call or a function.
pub fn is_built_in(name: &str) -> bool {
    CALLS.iter().any(|(call, _)| *call == name) || FUNCTIONS.contains(&name)
}

#[derive(Clone)]
pub struct Tokens {
    list: Vec<(Token, Position)>,
    pub next: usize,
}

impl Tokens {
    /// `text` begins at `at`, and has no comment. In a count, a comma always separates.
    pub fn new(text: &str, at: Position, is_count: bool) -> Parsed<Self> {
        let (mut list, mut rest) = (Vec::new(), text);
        // For each open bracket, whether it is inside a call.
        let mut brackets = vec![is_count];
        loop {
            rest = rest.trim_start();
            let column = at.column + text[..text.len() - rest.len()].chars().count();
            let at = Position { column, ..at };
            let is_in_call = brackets.last() == Some(&true);
            let Some(first) = rest.chars().next() else {
                list.push((Token::End, at));
                return Ok(Self { list, next: 0 });
            };
            let token = if first.is_ascii_digit() {
                let what = "expected a number that fits in 128 bits; give a longer one as a word";
                number(&mut rest, is_in_call).ok_or(at.error(what))?
            } else if let Some(raised) =
                take(&mut rest, regex!(&format!("^([{RAISED_DIGITS}]{{1,9}})")))
            {
                list.push((Token::Mark("^"), at));
                let digits =
                    raised.chars().flat_map(|c| RAISED_DIGITS.chars().position(|it| it == c));
                Token::Number(digits.fold(0, |tens, digit| tens * 10 + digit as Value), 0)
            } else if let Some(quoted) = rest.strip_prefix(['"', '“']) {
                let text;
                (text, rest) =
                    quoted.split_once(['"', '”']).ok_or(at.error("expected a closing \""))?;
                Token::Text(text.into())
            } else if first.is_alphabetic() || regex!(r"^\\m(in|ax)").is_match(rest) {
                Token::Word(word(&mut rest))
            } else {
                let what = "expected a name, a number, text in \"quotes\" or an operator";
                let unknown = || at.error(format!("found {first:?}, {what}"));
                Token::Mark(mark(&mut rest).ok_or_else(unknown)?)
            };
            match &token {
                Token::Mark("") => continue,
                Token::Mark("(") => {
                    let is_call =
                        matches!(list.last(), Some((Token::Word(name), _)) if is_built_in(name));
                    brackets.push(is_in_call || is_call);
                }
                Token::Mark(")") => drop(brackets.pop()),
                _ => {}
            }
            list.push((token, at));
        }
    }

    pub fn ahead(&self, steps: usize) -> &Token {
        &self.list[(self.next + steps).min(self.list.len() - 1)].0
    }

    pub fn at(&self) -> Position {
        self.list[self.next].1
    }

    pub fn rest(&self) -> impl Iterator<Item = &Token> {
        self.list[self.next..].iter().map(|(token, _)| token)
    }

    /// Whether the next token is a bracket with a rule in it, and not just arithmetic.
    pub fn opens_a_rule(&self) -> bool {
        let mut depth = 0;
        let mut inside = self.rest().take_while(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth > 0
        });
        inside.any(Token::compares) || self.ahead(0).is("(") && self.is_call(1)
    }

    pub fn is_call(&self, steps: usize) -> bool {
        CALLS.iter().any(|(call, _)| self.ahead(steps).is(call)) && self.ahead(steps + 1).is("(")
    }

    /// The last name of a line such as `q in name`.
    pub fn membership_source(&self) -> Option<&str> {
        let [(Token::Word(_), _), .., (keyword, _), (Token::Word(source), _), _] = &self.list[..]
        else {
            return None;
        };
        keyword.is("in").then_some(source)
    }

    /// Takes text in quotes, if that is next.
    pub fn text(&mut self) -> Option<String> {
        let Token::Text(text) = self.ahead(0).clone() else { return None };
        self.advance();
        Some(text)
    }

    /// Takes one of these marks, and gives what it stands for.
    pub fn choose<T: Copy>(&mut self, marks: &[(&str, T)]) -> Option<T> {
        marks.iter().find(|(mark, _)| self.take(mark)).map(|&(_, meaning)| meaning)
    }

    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.list.len() - 1);
    }

    /// Takes a mark or a keyword, if it is next.
    pub fn take(&mut self, wanted: &str) -> bool {
        let is_next = self.ahead(0).is(wanted);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn require(&mut self, wanted: &str) -> Parsed<()> {
        self.take(wanted).then_some(()).ok_or_else(|| self.expected(&format!("`{wanted}`")))
    }

    pub fn word(&mut self) -> Parsed<(String, Position)> {
        let (Token::Word(word), at) = (self.ahead(0).clone(), self.at()) else {
            return Err(self.expected("a name"));
        };
        self.next += 1;
        Ok((word, at))
    }

    pub fn finish(&self, or: &str) -> Parsed<()> {
        let expected = || self.expected(&format!("{or}the end of the line"));
        if *self.ahead(0) == Token::End { Ok(()) } else { Err(expected()) }
    }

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

impl Token {
    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Mark(mark) if *mark == wanted)
            || matches!(self, Self::Word(word) if word == wanted)
    }

    pub fn compares(&self) -> bool {
        COMPARISONS.iter().any(|mark| self.is(mark))
    }
}

/// Takes all up to the end of the first group of `regex`, and gives that group.
fn take<'a>(rest: &mut &'a str, regex: &Regex) -> Option<&'a str> {
    let found = regex.captures(rest)?.get(1)?;
    *rest = &rest[found.end()..];
    Some(found.as_str())
}

fn mark(rest: &mut &str) -> Option<&'static str> {
    MARKS.iter().find_map(|(mark, others)| {
        let mut spellings = others.iter().chain([mark]).filter(|spelling| !spelling.is_empty());
        *rest = spellings.find_map(|spelling| rest.strip_prefix(spelling))?;
        Some(*mark)
    })
}

fn number(rest: &mut &str, is_in_call: bool) -> Option<Token> {
    let mut digits = take(rest, regex!(r"^(\d+)"))?.to_owned();
    let thousands = regex!(r"^(?:\\?,|\{,\}|\x{2009}|\x{202f})(\d{3})(?:\D|$)");
    while !(is_in_call && rest.starts_with(','))
        && let Some(group) = take(rest, thousands)
    {
        digits += group;
    }
    let fraction = take(rest, regex!(r"^\.(\d+)")).unwrap_or_default();
    let power: i16 = take(rest, regex!(r"^[eE]([+-]?\d+)")).unwrap_or("0").parse().ok()?;
    let exponent = Some(i32::from(power) - fraction.len() as i32).filter(|&it| it >= -30)?;
    let scale = Value::checked_pow(10, exponent.max(0) as u32)?;
    let value = (digits + fraction).parse::<Value>().ok()?.checked_mul(scale)?;
    Some(Token::Number(value, (-exponent).max(0) as u32))
}

/// With any subscript, as `A_i` or `A_{i,j}`.
fn word(rest: &mut &str) -> String {
    let text = rest.trim_start_matches('\\');
    let is_letter = |c: char| c.is_alphanumeric() && !RAISED_DIGITS.contains(c) || "_'".contains(c);
    let mut end = text.find(|c| !is_letter(c)).unwrap_or(text.len());
    if text[..end].ends_with('_') && text[end..].starts_with('{') {
        end += text[end..].find('}').map_or(0, |close| close + 1);
    }
    *rest = &text[end..];
    text[..end].replace(['{', '}', ' '], "").replace('ᵢ', "_i")
}
