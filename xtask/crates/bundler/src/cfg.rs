//! Attributes, and the conditions that cargo would settle but bare rustc cannot.

use std::collections::HashMap;

use crate::source::{Class, Source, Tokens};

const ON_THE_JUDGE: [&str; 5] = [
    "unix",
    r#"target_os="linux""#,
    r#"target_family="unix""#,
    r#"target_arch="x86_64""#,
    r#"target_pointer_width="64""#,
];

/// What is known of a crate's conditions.
#[derive(Clone, Default)]
pub struct Conditions {
    pub features: Vec<String>,
    /// Any others, spelled as `name` or `name="value"`.
    pub flags: HashMap<String, bool>,
}

/// A `#[..]` or a `#![..]`.
pub struct Attribute {
    pub tokens: Tokens,
    /// The token of its name.
    pub name: usize,
    pub is_inner: bool,
}

/// A single condition, such as `feature = "std"`, whose value is known.
pub struct Atom {
    pub tokens: Tokens,
    pub value: bool,
}

impl Conditions {
    /// The same with the judge's system filled in, for a choice that cannot be left to its compiler.
    pub fn on_linux(&self) -> Self {
        let mut all = self.clone();
        for flag in ON_THE_JUDGE {
            all.flags.insert(flag.into(), true);
        }
        all.flags.insert("windows".into(), false);
        all
    }
}

impl Attribute {
    /// The attribute that starts at a token, if one does.
    pub fn at(source: &Source, start: usize) -> Option<Self> {
        let is_inner = source.at(start + 1) == "!";
        let open = source.past(start + 1, "!");
        if source.at(start) != "#" || source.at(open) != "[" {
            return None;
        }
        Some(Self { tokens: start..source.skip(open), name: open + 1, is_inner })
    }

    /// The attributes of the item that starts at a token.
    pub fn outer(source: &Source, start: usize) -> impl Iterator<Item = Self> {
        Self::series(source, start).take_while(|attribute| !attribute.is_inner)
    }

    /// The attributes of the module whose contents start at a token.
    pub fn inner(source: &Source, start: usize) -> impl Iterator<Item = Self> {
        Self::series(source, start).take_while(|attribute| attribute.is_inner)
    }

    fn series(source: &Source, start: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::at(source, start), |last| Self::at(source, last.tokens.end))
    }

    /// The value of the condition of a `cfg` or a `cfg_attr`, if that is known.
    pub fn condition(&self, source: &Source, known: &Conditions) -> Option<bool> {
        evaluate(source, self.name + 2, known)
    }

    /// Whether it is a `cfg_attr` that does not apply.
    pub fn is_void(&self, source: &Source, known: &Conditions) -> bool {
        source.at(self.name) == "cfg_attr" && self.condition(source, known) == Some(false)
    }

    /// Whether it takes its item out of an ordinary build.
    pub fn disables(&self, source: &Source, known: &Conditions) -> bool {
        match source.at(self.name) {
            "test" => true,
            "cfg" => self.condition(source, known) == Some(false),
            _ => false,
        }
    }
}

/// The value of the condition that starts at a token, or `None` if it is up to the judge's compiler.
pub fn evaluate(source: &Source, start: usize, known: &Conditions) -> Option<bool> {
    match source.at(start) {
        "any" => has_part(true, source, start, known),
        "all" => Some(!has_part(false, source, start, known)?),
        "not" => Some(!has_part(true, source, start, known)?),
        _ => Some(atom(source, start, known)?.value),
    }
}

/// Whether one of the conditions in the brackets after `start` has this value, if that is known.
fn has_part(wanted: bool, source: &Source, start: usize, known: &Conditions) -> Option<bool> {
    let mut result = Some(false);
    for part in source.arguments(start + 1) {
        match evaluate(source, part.start, known) {
            Some(value) if value == wanted => return Some(true),
            Some(_) => {}
            None => result = None,
        }
    }
    result
}

/// The single condition that starts at a token, if its value is known.
pub fn atom(source: &Source, start: usize, known: &Conditions) -> Option<Atom> {
    let has_value = source.at(start + 1) == "=" && source.is(start + 2, Class::Literal);
    let tokens = if has_value { start..start + 3 } else { start..start + 1 };
    let value = match source.at(start) {
        "test" | "doc" | "doctest" => false,
        "feature" if has_value => {
            known.features.iter().any(|name| name == source.at(start + 2).trim_matches('"'))
        }
        _ => {
            let spelling: String = tokens.clone().map(|at| source.at(at)).collect();
            *known.flags.get(&spelling)?
        }
    };
    Some(Atom { tokens, value })
}

/// The tokens of each condition in a `cfg`, `cfg!`, `cfg_attr` or `cfg_select!` that starts here.
pub fn conditions_at(source: &Source, index: usize) -> Vec<Tokens> {
    if matches!(source.before(index), "." | "fn") {
        return Vec::new();
    }
    let open = source.past(index + 1, "!");
    match source.at(index) {
        "cfg" | "cfg_attr" => source.arguments(open).into_iter().take(1).collect(),
        "cfg_select" if source.at(index + 1) == "!" => {
            let arrows = source.siblings(open + 1).filter(|&at| source.at(at) == "=>");
            arrows.map(|arrow| condition_before(source, arrow)..arrow).collect()
        }
        _ => Vec::new(),
    }
}

/// Where the condition starts that ends just before `end`.
pub fn condition_before(source: &Source, end: usize) -> usize {
    if source.before(end) == ")" {
        let open = (1..end).rfind(|&open| source.skip(open) == end && source.at(open) == "(");
        return open.map_or(0, |open| open - 1);
    }
    let has_value = source.before(end - 1) == "=";
    if has_value { end - 3 } else { end - 1 }
}
