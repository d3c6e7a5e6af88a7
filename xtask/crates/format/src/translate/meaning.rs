//! What a validator's expressions mean, in the words of a format.

use std::collections::{BTreeSet, HashMap};

use self::Meaning::*;
use super::cpp::Node;
use crate::syntax::flattened_power;

pub type Letters = BTreeSet<char>;

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Constant(i128),
    /// Arithmetic on names, as a format writes it. It stands for every value of a list too.
    Number(String),
    Text(String),
    /// A word, or any one of its letters, by its name.
    Word(String),
    Letter(String),
    /// The index of a loop, with its value if the loop is in the picture.
    Index(Option<String>),
    /// A sum or a count, and the depth of the block that it covers.
    Total(String, usize),
    /// How often the loop at this depth has gone round.
    Rounds(usize),
    Tuple(Vec<String>),
}

#[derive(Clone, Default)]
pub struct Variables {
    pub meanings: HashMap<String, Meaning>,
    /// The depth of the block in which each was declared.
    pub depths: HashMap<String, usize>,
    /// Those that hold a list of words. Such a list means what one of its words does.
    pub word_lists: BTreeSet<String>,
}

/// A number that cannot pass for a flattened power.
pub fn literal(value: i128) -> String {
    match flattened_power(value.abs()) {
        Some([_, sum]) => format!("{}({sum})", if value < 0 { "-" } else { "" }),
        None => value.to_string(),
    }
}

/// What `combined` and `rule` make is in one pair of brackets, if it starts with one.
pub fn bare(text: String) -> String {
    regex!(r"^\((.*)\)$").replace(&text, "$1").into()
}

fn unquoted(literal: &str) -> String {
    let inner = literal.get(1..literal.len() - 1).unwrap_or_default();
    let plain = |escape: &regex_lite::Captures| {
        escape[1].replace('n', "\n").replace('r', "\r").replace('t', "\t")
    };
    regex!(r"\\(.)").replace_all(inner, plain).into()
}

impl Meaning {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<String> {
        match self {
            Self::Constant(value) => Some(literal(*value)),
            Self::Number(it) | Self::Total(it, _) | Self::Index(Some(it)) => Some(it.clone()),
            _ => None,
        }
    }
}

impl Variables {
    pub fn number(&self, node: &Node) -> Option<String> {
        self.meaning(node)?.number()
    }

    pub fn operands(&self, node: &Node) -> Vec<Option<Meaning>> {
        node.parts.iter().map(|part| self.meaning(part)).collect()
    }

    /// What any one item of a list or a word means.
    pub fn item(&self, list: &Node) -> Option<Meaning> {
        Some(match self.meaning(list)? {
            Word(name) if !self.word_lists.contains(&list.head) => Letter(name),
            other => other,
        })
    }

    pub fn meaning(&self, node: &Node) -> Option<Meaning> {
        let of = |node| self.meaning(node);
        Some(match node.view() {
            ("INT_MAX" | "INT32_MAX", []) => Constant(i32::MAX.into()),
            ("INT_MIN" | "INT32_MIN", []) => Constant(i32::MIN.into()),
            ("LLONG_MAX" | "LONG_MAX" | "INT64_MAX", []) => Constant(i64::MAX.into()),
            ("LLONG_MIN" | "LONG_MIN" | "INT64_MIN", []) => Constant(i64::MIN.into()),
            (truth @ ("true" | "false"), []) => Constant((truth == "true").into()),
            (text, []) if text.starts_with('"') => Text(unquoted(text)),
            (text, []) if text.starts_with('\'') => Constant(unquoted(text).chars().next()? as _),
            (text, []) if text.starts_with(|c: char| c.is_ascii_digit()) => {
                let digits = regex!("'|[LlUu]+$").replace_all(text, "");
                let real = digits.parse::<f64>().ok()?;
                let whole = || (real.fract() == 0.0).then_some(real as i128);
                digits.parse().ok().or_else(whole).map_or(Number(real.to_string()), Constant)
            }
            (name, []) => self.meanings.get(name)?.clone(),
            ("[", [list, index]) if matches!(of(index)?, Index(_)) => self.item(list)?,
            (".size" | ".length", [word]) => match (of(word)?, self.item(word)?) {
                (Word(name), Letter(_)) => Number(format!("len({name})")),
                _ => return None,
            },
            (".c_str" | "+", [inner]) => of(inner)?,
            ("to_string()" | "vtos()", [inner]) => Text(self.number(inner)?),
            ("format()", [text, values @ ..]) => {
                let fill = |text: String, it| Some(text.replacen("%d", &self.number(it)?, 1));
                Text(values.iter().try_fold(of(text)?.text()?.into(), fill)?)
            }
            ("make_pair()" | "make_tuple()" | "new", values @ [_, _, ..]) => {
                Tuple(values.iter().map(|value| self.number(value)).collect::<Option<_>>()?)
            }
            ("abs()" | "llabs()", [inner]) => Number(format!("|{}|", self.number(inner)?)),
            ("-", [inner]) => match of(inner)? {
                Constant(value) => Constant(-value),
                other => Number(format!("(-{})", other.number()?)),
            },
            (operator @ ("+" | "-" | "*" | "/" | "%" | "<<" | "min()" | "max()"), [a, b]) => {
                combined(operator, of(a)?, of(b)?)?
            }
            _ => return None,
        })
    }

    /// If it is known. `letter` is put in for the letters of a word.
    pub fn truth(&self, node: &Node, letter: Option<char>) -> Option<bool> {
        let value = |node| match self.meaning(node)? {
            Letter(_) => Some(Constant(letter? as i128)),
            known @ (Constant(_) | Text(_)) => Some(known),
            _ => None,
        };
        match node.view() {
            ("!", [inner]) => self.truth(inner, letter).map(|truth| !truth),
            (operator @ ("&&" | "||"), [a, b]) => {
                let both = [a, b].map(|side| self.truth(side, letter));
                let decisive = Some(operator == "||");
                if both.contains(&decisive) { decisive } else { both[0].and(both[1]) }
            }
            (mark @ ("==" | "!="), [a, b]) => Some((value(a)? == value(b)?) == (mark == "==")),
            (mark @ ("<" | "<=" | ">" | ">="), [a, b]) => match (value(a)?, value(b)?) {
                (Constant(a), Constant(b)) if a == b => Some(mark.ends_with('=')),
                (Constant(a), Constant(b)) => Some((a < b) == mark.starts_with('<')),
                _ => None,
            },
            (test, [inner]) if matches!(self.meaning(inner), Some(Letter(_))) => match test {
                "isdigit()" => Some(letter?.is_ascii_digit()),
                "isalpha()" => Some(letter?.is_ascii_alphabetic()),
                "isalnum()" => Some(letter?.is_ascii_alphanumeric()),
                "islower()" => Some(letter?.is_ascii_lowercase()),
                "isupper()" => Some(letter?.is_ascii_uppercase()),
                _ => None,
            },
            _ => value(node).map(|known| known != Constant(0)),
        }
    }

    /// The meanings of a node and of all within it.
    pub fn all_in(&self, node: &Node) -> std::vec::IntoIter<Meaning> {
        let within = node.parts.iter().flat_map(|part| self.all_in(part));
        Vec::from_iter(self.meaning(node).into_iter().chain(within)).into_iter()
    }

    /// A word, and those of its letters for which each condition has the truth beside it.
    pub fn letters(&self, conditions: &[(Node, bool)]) -> Option<(String, Letters)> {
        let mut meanings = conditions.iter().flat_map(|(node, _)| self.all_in(node));
        let Letter(word) = meanings.find(|it| matches!(it, Letter(_)))? else { return None };
        let mut letters = Letters::new();
        for letter in ' '..='~' {
            let fits = conditions.iter().try_fold(true, |all, (node, wanted)| {
                Some(all && self.truth(node, Some(letter))? == *wanted)
            });
            letters.extend(fits?.then_some(letter));
        }
        Some((word, letters))
    }

    /// The rule that says that a condition is `wanted`.
    pub fn rule(&self, node: &Node, wanted: bool) -> Option<String> {
        const OPPOSITES: [[&str; 4]; 3] =
            [["==", "!=", "=", "≠"], ["<", ">=", "<", "≥"], [">", "<=", ">", "≤"]];
        match node.view() {
            ("!", [inner]) => self.rule(inner, !wanted),
            (operator @ ("&&" | "||"), [a, b]) => {
                let word = if (operator == "&&") == wanted { "and" } else { "or" };
                Some(format!("({} {word} {})", self.rule(a, wanted)?, self.rule(b, wanted)?))
            }
            (operator, [a, b]) => {
                let marks = OPPOSITES.iter().find(|marks| marks[..2].contains(&operator))?;
                let (a, b) = (bare(self.number(a)?), bare(self.number(b)?));
                let mark = if (marks[0] == operator) == wanted { marks[2] } else { marks[3] };
                // Two values of one list would get the same name.
                (a != b).then(|| format!("{a} {mark} {b}"))
            }
            _ => None,
        }
    }
}

pub fn combined(operator: &str, a: Meaning, b: Meaning) -> Option<Meaning> {
    Some(match (operator, &a, &b) {
        ("+", Text(a), Text(b)) => Text(format!("{a}{b}")),
        (_, &Constant(a), &Constant(b)) => Constant(match operator {
            "+" => a.checked_add(b)?,
            "-" => a.checked_sub(b)?,
            "*" => a.checked_mul(b)?,
            "/" => a.checked_div(b)?,
            "%" => a.checked_rem(b)?,
            "<<" => a.checked_shl(b.try_into().ok()?)?,
            "min()" => a.min(b),
            _ => a.max(b),
        }),
        ("+" | "-", _, Constant(0)) | ("*", _, Constant(1)) => Number(a.number()?),
        ("*", Constant(1), _) => Number(b.number()?),
        ("min()" | "max()", ..) => {
            Number(format!("{operator:.3}({}, {})", a.number()?, b.number()?))
        }
        ("<<", ..) => Number(format!("({} * 2^{})", a.number()?, b.number()?)),
        _ => Number(format!("({} {operator} {})", a.number()?, b.number()?)),
    })
}
