//! Attributes, and the conditions that cargo would settle but bare rustc cannot.

use super::source::{Class, Source, Tokens};

pub struct Attribute {
    pub tokens: Tokens,
    /// The token of its name.
    pub name: usize,
    pub is_inner: bool,
}

impl Attribute {
    pub fn at(source: &Source, start: usize) -> Option<Self> {
        let is_inner = source.at(start + 1) == "!";
        let open = start + 1 + usize::from(is_inner);
        (source.at(start) == "#" && source.at(open) == "[").then(|| Self {
            tokens: start..source.skip(open),
            name: open + 1,
            is_inner,
        })
    }

    /// The outer or the inner attributes that follow one another from `start`.
    pub fn run(source: &Source, start: usize, inner: bool) -> impl Iterator<Item = Self> + '_ {
        std::iter::successors(Self::at(source, start), |last| Self::at(source, last.tokens.end))
            .take_while(move |attribute| attribute.is_inner == inner)
    }

    /// Whether it takes its item out of an ordinary build.
    pub fn disables(&self, source: &Source, features: &[String]) -> bool {
        match source.at(self.name) {
            "test" => true,
            "cfg" => evaluate(source, self.name + 2, features) == Some(false),
            _ => false,
        }
    }
}

/// The value of the condition that starts at a token, or `None` if it is up to the judge's
/// compiler.
pub fn evaluate(source: &Source, start: usize, features: &[String]) -> Option<bool> {
    let operands = || {
        let parts = source.arguments(start + 1).into_iter();
        parts.map(|part| evaluate(source, part.start, features)).collect::<Vec<_>>()
    };
    let decided_by = |decisive: bool| match operands() {
        values if values.contains(&Some(decisive)) => Some(decisive),
        values if values.contains(&None) => None,
        _ => Some(!decisive),
    };
    match source.at(start) {
        "any" => decided_by(true),
        "all" => decided_by(false),
        "not" => decided_by(true).map(|value| !value),
        _ => atom(source, start, features).map(|(_, value)| value),
    }
}

/// The tokens and value of `test` or `feature = "..."`.
pub fn atom(source: &Source, start: usize, features: &[String]) -> Option<(Tokens, bool)> {
    match source.at(start) {
        "test" | "doc" | "doctest" => Some((start..start + 1, false)),
        "feature" if source.is(start + 2, Class::Literal) => {
            let name = source.at(start + 2).trim_matches('"');
            Some((start..start + 3, features.iter().any(|feature| feature == name)))
        }
        _ => None,
    }
}
