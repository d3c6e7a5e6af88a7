//! A line of a format as tokens, however a statement spells them.

use crate::{FormatError, Parsed, Position, Value};

pub const CALLS: [&str; 11] = [
    "distinct",
    "distinct_letters",
    "strongly_connected",
    "sorted",
    "tree",
    "connected",
    "simple",
    "acyclic",
    "rim",
    "diagonal",
    "symmetric",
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
            let at = Position {
                column: at.column + text[..text.len() - rest.len()].chars().count(),
                ..at
            };
            let is_in_call = brackets.last() == Some(&true);
            let Some(first) = rest.chars().next() else {
                list.push((Token::End, at));
                return Ok(Self { list, next: 0 });
            };
            let token = if first.is_ascii_digit() {
                number(&mut rest, is_in_call).ok_or(at.error(
                    "expected a number that fits in 128 bits; give a longer one as a word",
                ))?
            } else if let Some(digit) = RAISED_DIGITS.chars().position(|raised| raised == first) {
                rest = &rest[first.len_utf8()..];
                let is_more = text[..text.len() - rest.len() - first.len_utf8()]
                    .ends_with(|c| RAISED_DIGITS.contains(c));
                let tens = match list.pop_if(|_| is_more) {
                    Some((Token::Number(tens, _), _)) => tens.saturating_mul(10),
                    _ => 0,
                };
                list.extend((!is_more).then_some((Token::Mark("^"), at)));
                Token::Number(tens.saturating_add(digit as Value), 0)
            } else if let Some(quoted) = rest.strip_prefix(['"', '“']) {
                let (text, after) =
                    quoted.split_once(['"', '”']).ok_or(at.error("expected a closing \""))?;
                rest = after;
                Token::Text(text.into())
            } else if first.is_alphabetic()
                || rest.starts_with("\\min")
                || rest.starts_with("\\max")
            {
                Token::Word(word(&mut rest))
            } else {
                let spellings = MARKS.iter().flat_map(|(mark, others)| {
                    others.iter().chain([mark]).map(move |spelling| (mark, spelling))
                });
                let mut fitting = spellings.filter(|(_, spelling)| !spelling.is_empty());
                let (mark, after) = fitting.find_map(|(mark, spelling)| Some((*mark, rest.strip_prefix(spelling)?)))
                    .ok_or_else(|| at.error(format!("found {first:?}, expected a name, a number, text in \"quotes\" or an operator")))?;
                rest = after;
                Token::Mark(mark)
            };
            match &token {
                Token::Mark("") => continue,
                Token::Mark("(") => {
                    let is_call = matches!(list.last(), Some((Token::Word(name), _)) if CALLS.contains(&&**name) || FUNCTIONS.contains(&&**name));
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
        CALLS.iter().any(|call| self.ahead(steps).is(call)) && self.ahead(steps + 1).is("(")
    }

    /// The last name of a line such as `q in name`.
    pub fn membership_source(&self) -> Option<&str> {
        match &self.list[..] {
            [(Token::Word(_), _), .., (keyword, _), (Token::Word(source), _), _]
                if keyword.is("in") =>
            {
                Some(source)
            }
            _ => None,
        }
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
        (*self.ahead(0) == Token::End)
            .then_some(())
            .ok_or_else(|| self.expected(&format!("{or}the end of the line")))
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

fn digits<'a>(rest: &mut &'a str) -> &'a str {
    let digits;
    (digits, *rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    digits
}

/// The digits after `lead`, if there are some and `is_fit` takes them.
fn digits_after<'a>(
    rest: &mut &'a str,
    lead: &str,
    is_fit: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let mut after = rest.strip_prefix(lead)?;
    let found = Some(digits(&mut after)).filter(|found| !found.is_empty() && is_fit(found))?;
    *rest = after;
    Some(found)
}

fn number(rest: &mut &str, is_in_call: bool) -> Option<Token> {
    let mut text = digits(rest).to_owned();
    let separators = &[",", "\\,", "{,}", "\u{2009}", "\u{202f}"][usize::from(is_in_call)..];
    while let Some(group) =
        separators.iter().find_map(|lead| digits_after(rest, lead, |group| group.len() == 3))
    {
        text += group;
    }
    let fraction = digits_after(rest, ".", |_| true).unwrap_or_default();
    let mut exponent = -(fraction.len() as i32);
    for (lead, sign) in [("e", 1), ("E", 1), ("e+", 1), ("e-", -1), ("E-", -1)] {
        if let Some(power) = digits_after(rest, lead, |_| true) {
            exponent += sign * i32::from(power.parse::<u8>().ok()?);
        }
    }
    let value = (text + fraction)
        .parse::<Value>()
        .ok()?
        .checked_mul(Value::checked_pow(10, exponent.max(0) as u32)?)?;
    (exponent >= -30).then_some(Token::Number(value, (-exponent).max(0) as u32))
}

/// With any subscript, as `A_i` or `A_{i,j}`.
fn word(rest: &mut &str) -> String {
    let text = rest.trim_start_matches('\\');
    let is_letter =
        |c: char| c.is_alphanumeric() && !RAISED_DIGITS.contains(c) || c == '_' || c == '\'';
    let mut end = text.find(|c| !is_letter(c)).unwrap_or(text.len());
    if text[..end].ends_with('_') && text[end..].starts_with('{') {
        end += text[end..].find('}').map_or(0, |close| close + 1);
    }
    *rest = &text[end..];
    text[..end].replace(['{', '}', ' '], "").replace('ᵢ', "_i")
}
