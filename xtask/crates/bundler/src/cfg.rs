//! Attributes, and the conditions that cargo would settle but bare rustc cannot.

use std::collections::HashMap;

use crate::source::{Class, Source, Tokens};

/// What is known of a crate's conditions.
#[derive(Clone, Default)]
pub struct Conditions {
    pub features: Vec<String>,
    /// Any others, spelled as `name` or `name="value"`.
    pub flags: HashMap<String, bool>,
}

impl Conditions {
    /// The same with the judge's system filled in, for a choice that cannot be left to its compiler.
    pub fn on_linux(&self) -> Self {
        let on = r#"unix target_os="linux" target_family="unix" target_arch="x86_64" target_pointer_width="64""#;
        let mut all = self.clone();
        all.flags.extend(on.split(' ').map(|flag| (flag.into(), true)));
        all.flags.insert("windows".into(), false);
        all
    }
}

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
        let is_one = source.at(start) == "#" && source.at(open) == "[";
        is_one.then(|| Self { tokens: start..source.skip(open), name: open + 1, is_inner })
    }

    /// The outer or the inner attributes that follow one another from `start`.
    pub fn run(source: &Source, start: usize, inner: bool) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::at(source, start), |last| Self::at(source, last.tokens.end))
            .take_while(move |attribute| attribute.is_inner == inner)
    }

    /// Whether it is a `cfg_attr` that does not apply.
    pub fn is_void(&self, source: &Source, known: &Conditions) -> bool {
        source.at(self.name) == "cfg_attr" && evaluate(source, self.name + 2, known) == Some(false)
    }

    /// Whether it takes its item out of an ordinary build.
    pub fn disables(&self, source: &Source, known: &Conditions) -> bool {
        let name = source.at(self.name);
        name == "test" || name == "cfg" && evaluate(source, self.name + 2, known) == Some(false)
    }
}

/// The value of the condition that starts at a token, or `None` if it is up to the judge's
/// compiler.
pub fn evaluate(source: &Source, start: usize, conditions: &Conditions) -> Option<bool> {
    let decided_by = |decisive: bool| {
        let parts = source.arguments(start + 1).into_iter();
        let values = Vec::from_iter(parts.map(|part| evaluate(source, part.start, conditions)));
        let undecided = (!values.contains(&None)).then_some(!decisive);
        if values.contains(&Some(decisive)) { Some(decisive) } else { undecided }
    };
    match source.at(start) {
        "any" => decided_by(true),
        "all" => decided_by(false),
        "not" => decided_by(true).map(|value| !value),
        _ => atom(source, start, conditions).map(|(_, value)| value),
    }
}

/// The tokens and value of a single condition, if it is known.
pub fn atom(source: &Source, start: usize, conditions: &Conditions) -> Option<(Tokens, bool)> {
    let has_value = source.at(start + 1) == "=" && source.is(start + 2, Class::Literal);
    let tokens = start..start + if has_value { 3 } else { 1 };
    let value = match source.at(start) {
        "test" | "doc" | "doctest" => false,
        "feature" if has_value => {
            conditions.features.iter().any(|name| name == source.at(start + 2).trim_matches('"'))
        }
        _ => *conditions.flags.get(&tokens.clone().map(|at| source.at(at)).collect::<String>())?,
    };
    Some((tokens, value))
}

/// The tokens of each condition in a `cfg`, `cfg!`, `cfg_attr` or `cfg_select!` that starts here.
pub fn conditions_at(source: &Source, index: usize) -> Vec<Tokens> {
    let open = index + 1 + usize::from(source.at(index + 1) == "!");
    match source.at(index) {
        _ if matches!(source.before(index), "." | "fn") => Vec::new(),
        "cfg" | "cfg_attr" => source.arguments(open).into_iter().take(1).collect(),
        "cfg_select" if open > index + 1 => {
            let arrows = source.siblings(open + 1).filter(|&at| source.at(at) == "=>");
            arrows.map(|arrow| condition_before(source, arrow)..arrow).collect()
        }
        _ => Vec::new(),
    }
}

/// Where the condition starts that ends just before `end`.
pub fn condition_before(source: &Source, end: usize) -> usize {
    match source.before(end) {
        ")" => {
            (1..end).rfind(|&open| source.skip(open) == end && source.at(open) == "(").unwrap_or(1)
                - 1
        }
        _ if source.before(end - 1) == "=" => end - 3,
        _ => end - 1,
    }
}
