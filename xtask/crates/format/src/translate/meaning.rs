//! What a value in a validator means, in the words of a format.

use std::collections::BTreeSet;

use self::Meaning::*;
use crate::syntax::flattened_power;

/// A longer expression is of no use in a format, and a few lines of code can make a huge one.
const MOST_TEXT_BYTES: usize = 500;

pub type Letters = BTreeSet<char>;

/// What is known of a value.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    Constant(i128),
    /// Arithmetic on names, as a format writes it. It stands for every value of a list too.
    Number(String),
    Text(String),
    /// A list or a set of texts.
    Texts(Vec<String>),
    /// A word, any one of its letters, or its first letter, by the word's name.
    Word(String),
    Letter(String),
    FirstLetter(String),
    /// The index of a loop, with its value if the loop is in the picture.
    Index(Option<String>),
    /// A sum or a count, and the depth of the block that it covers.
    Total(String, usize),
    /// How often the loop at this depth has gone round.
    Rounds(usize),
    Tuple(Vec<String>),
}

impl Meaning {
    /// What a number literal means.
    pub fn of_literal(token: &str) -> Option<Self> {
        let digits = token.replace('\'', "").to_lowercase();
        let digits = digits.trim_end_matches(['l', 'u']);
        for (prefix, radix) in [("0x", 16), ("0b", 2), ("0", 8), ("", 10)] {
            if let Some(Ok(value)) =
                digits.strip_prefix(prefix).map(|rest| i128::from_str_radix(rest, radix))
            {
                return Some(Constant(value));
            }
        }
        let real: f64 = digits.parse().ok()?;
        Some(if real.fract() == 0.0 { Constant(real as i128) } else { Number(real.to_string()) })
    }

    /// The text that it is, if it is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Text(text) => Some(text),
            _ => None,
        }
    }

    /// How a format writes it, if it is a number.
    pub fn number(&self) -> Option<String> {
        match self {
            Constant(value) => Some(literal(*value)),
            Number(text) | Total(text, _) | Index(Some(text)) => Some(text.clone()),
            _ => None,
        }
    }
}

/// A number that cannot pass for a flattened power.
fn literal(value: i128) -> String {
    let sign = if value < 0 { "-" } else { "" };
    match flattened_power(value.saturating_abs()) {
        Some(readings) => format!("{sign}({})", readings.sum),
        None => value.to_string(),
    }
}

/// An expression without the pair of brackets that [`combined`] puts round it.
pub fn bare(text: &str) -> String {
    text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text).into()
}

/// What an arithmetic operator, `min()` or `max()` makes of two values.
pub fn combined(operator: &str, a: Meaning, b: Meaning) -> Option<Meaning> {
    let result = match (operator, &a, &b) {
        ("+", Text(a), Text(b)) => Text(format!("{a}{b}")),
        (_, &Constant(a), &Constant(b)) => Constant(computed(operator, a, b)?),
        ("+" | "-", _, Constant(0)) | ("*", _, Constant(1)) => Number(a.number()?),
        ("*", Constant(1), _) => Number(b.number()?),
        ("min()", ..) => Number(format!("min({}, {})", a.number()?, b.number()?)),
        ("max()", ..) => Number(format!("max({}, {})", a.number()?, b.number()?)),
        ("<<", ..) => Number(format!("({} * 2^{})", a.number()?, b.number()?)),
        _ => Number(format!("({} {operator} {})", a.number()?, b.number()?)),
    };
    match &result {
        Text(text) | Number(text) if text.len() > MOST_TEXT_BYTES => None,
        _ => Some(result),
    }
}

fn computed(operator: &str, a: i128, b: i128) -> Option<i128> {
    match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        "<<" => a.checked_shl(b.try_into().ok()?),
        "min()" => Some(a.min(b)),
        _ => Some(a.max(b)),
    }
}
