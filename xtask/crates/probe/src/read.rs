//! One read of a solution: what it asked for, and what it got.

use std::sync::Arc;

/// A number scaled to be whole, or a letter's place in its alphabet.
pub type Value = i128;

/// The name of each `Shape::More`.
pub const END_OF_INPUT: &str = "the end of the input";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Number,
    Word,
    Grid,
    /// The answer to `at_end`: 1 if the input goes on.
    More,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    pub shape: Shape,
    pub name: String,
    /// Empty for numbers.
    pub alphabet: String,
    /// Digits after the point.
    pub decimals: u32,
    /// The bounds of each value.
    pub least: Value,
    pub most: Value,
    pub height: usize,
    /// They differ only for a word.
    pub least_width: usize,
    pub most_width: usize,
}

impl Spec {
    pub fn number(name: &str, least: Value, most: Value) -> Self {
        let (name, alphabet) = (name.into(), String::new());
        Self {
            shape: Shape::Number,
            name,
            alphabet,
            decimals: 0,
            least,
            most,
            height: 1,
            least_width: 1,
            most_width: 1,
        }
    }

    pub fn letter(name: &str, alphabet: &str) -> Self {
        Self { alphabet: alphabet.into(), ..Self::number(name, 0, alphabet.len() as Value - 1) }
    }

    /// A grid of what `self` describes.
    pub fn grid(self, height: usize, width: usize) -> Self {
        Self { shape: Shape::Grid, height, least_width: width, most_width: width, ..self }
    }

    pub fn simplest(&self) -> Value {
        self.clamp(0)
    }

    pub fn clamp(&self, value: Value) -> Value {
        value.clamp(self.least, self.most)
    }

    pub(crate) fn show(&self, value: Value) -> String {
        if let Some(&letter) = self.alphabet.as_bytes().get(value as usize) {
            return char::from(letter).into();
        }
        if self.decimals == 0 {
            return value.to_string();
        }
        let (unit, size, digits) = (10i128.pow(self.decimals), value.abs(), self.decimals as usize);
        format!("{}{}.{:0digits$}", if value < 0 { "-" } else { "" }, size / unit, size % unit)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Read {
    pub spec: Arc<Spec>,
    /// Row after row.
    pub values: Vec<Value>,
    pub width: usize,
    /// How many lists ended between the read before and this one.
    pub lists_ended: usize,
    /// How many line breaks stood before it, if it came from a text.
    pub breaks: usize,
}

impl Read {
    pub fn rows(&self) -> impl Iterator<Item = &[Value]> {
        self.values.chunks(self.width.max(1))
    }

    /// A line for each row, with no line break at the end.
    pub fn text(&self) -> String {
        let gap = if self.spec.alphabet.is_empty() { " " } else { "" };
        let line = |row: &[Value]| {
            row.iter().map(|&value| self.spec.show(value)).collect::<Vec<_>>().join(gap)
        };
        self.rows().map(line).collect::<Vec<_>>().join("\n")
    }
}

/// Why a solution's reads make no input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Refused(String),
    TooLarge,
    /// It tells what was read.
    Unbounded(String),
}
