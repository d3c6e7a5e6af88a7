//! The variables of a validator, and what expressions and conditions over them mean.

use std::collections::{BTreeSet, HashMap};

use super::lexer::unquoted;
use super::meaning::Meaning::{self, *};
use super::meaning::{Letters, bare, combined};
use super::node::Node;

/// Each comparison of C++, as a format writes it and its opposite.
const COMPARISONS: [(&str, &str, &str); 6] = [
    ("==", "=", "≠"),
    ("!=", "≠", "="),
    ("<", "<", "≥"),
    (">=", "≥", "<"),
    (">", ">", "≤"),
    ("<=", "≤", ">"),
];

/// What is known of the variables at one point.
#[derive(Clone, Default)]
pub struct Variables {
    pub meanings: HashMap<String, Meaning>,
    /// Those that hold the result of a test, with that test.
    pub tests: HashMap<String, Node>,
    /// The depth of the block in which each last started afresh.
    pub depths: HashMap<String, usize>,
    /// Those that hold a list of words. Such a list means what one of its words does.
    pub word_lists: BTreeSet<String>,
}

/// The test of an `if`, and which way it has gone.
#[derive(Clone)]
pub struct Condition {
    pub test: Node,
    pub holds: bool,
}

/// Some of the letters that a word may have.
pub struct Selection {
    /// A [`Letter`] or a [`FirstLetter`].
    pub place: Meaning,
    pub letters: Letters,
}

impl Variables {
    /// Gives a variable a new meaning, or none.
    pub fn set(&mut self, variable: &str, meaning: Option<Meaning>) {
        self.tests.remove(variable);
        match meaning {
            Some(meaning) => self.meanings.insert(variable.into(), meaning),
            None => self.meanings.remove(variable),
        };
    }

    /// How a format writes an expression, if it is a number.
    pub fn number(&self, node: &Node) -> Option<String> {
        self.meaning(node)?.number()
    }

    /// The meanings of a node's parts.
    pub fn operands(&self, node: &Node) -> Vec<Option<Meaning>> {
        node.parts.iter().map(|part| self.meaning(part)).collect()
    }

    /// What any one item of a list or a word means.
    pub fn item(&self, list: &Node) -> Option<Meaning> {
        self.item_of(list, self.meaning(list)?)
    }

    fn item_of(&self, list: &Node, whole: Meaning) -> Option<Meaning> {
        match whole {
            Word(name) if !self.word_lists.contains(&list.head) => Some(Letter(name)),
            Texts(_) => None,
            other => Some(other),
        }
    }

    /// What an expression means, if we can tell.
    pub fn meaning(&self, node: &Node) -> Option<Meaning> {
        match node.view() {
            (token, []) => self.meaning_of_token(token),
            ("[", [list, index]) => self.element(list, self.meaning(index)?),
            (".size" | ".length", [word]) => match self.meaning(word)? {
                Word(name) if !self.word_lists.contains(&word.head) => {
                    Some(Number(format!("len({name})")))
                }
                Text(text) => Some(Constant(text.len() as i128)),
                _ => None,
            },
            (".c_str" | "+", [inner]) => self.meaning(inner),
            ("to_string()" | "vtos()", [inner]) => Some(Text(self.number(inner)?)),
            ("format()", [template, values @ ..]) => {
                let mut text = self.meaning(template)?.text()?.to_owned();
                for value in values {
                    text = text.replacen("%d", &self.number(value)?, 1);
                }
                Some(Text(text))
            }
            ("make_pair()" | "make_tuple()" | "new", [_, _, ..]) => self.collection(node),
            ("abs()" | "llabs()", [inner]) => Some(Number(format!("|{}|", self.number(inner)?))),
            ("-", [inner]) => match self.meaning(inner)? {
                Constant(value) => Some(Constant(value.checked_neg()?)),
                other => Some(Number(format!("(-{})", other.number()?))),
            },
            (operator @ ("+" | "-" | "*" | "/" | "%" | "<<" | "min()" | "max()"), [a, b]) => {
                combined(operator, self.meaning(a)?, self.meaning(b)?)
            }
            _ => None,
        }
    }

    fn meaning_of_token(&self, token: &str) -> Option<Meaning> {
        Some(match token {
            "INT_MAX" | "INT32_MAX" => Constant(i32::MAX.into()),
            "INT_MIN" | "INT32_MIN" => Constant(i32::MIN.into()),
            "LLONG_MAX" | "LONG_MAX" | "INT64_MAX" => Constant(i64::MAX.into()),
            "LLONG_MIN" | "LONG_MIN" | "INT64_MIN" => Constant(i64::MIN.into()),
            "true" => Constant(1),
            "false" => Constant(0),
            _ if token.starts_with('"') => Text(unquoted(token)?),
            _ if token.starts_with('\'') => Constant(unquoted(token)?.chars().next()? as i128),
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => Meaning::of_literal(token)?,
            _ => self.meanings.get(token)?.clone(),
        })
    }

    fn element(&self, list: &Node, index: Meaning) -> Option<Meaning> {
        match (self.item(list)?, index) {
            (item, Index(_)) => Some(item),
            (Letter(word), Constant(0)) => Some(FirstLetter(word)),
            (Text(text), Constant(at)) => {
                Some(Constant(text.chars().nth(at.try_into().ok()?)? as i128))
            }
            _ => None,
        }
    }

    /// Values in braces: texts, or a tuple of numbers.
    fn collection(&self, node: &Node) -> Option<Meaning> {
        let values: Vec<Meaning> = self.operands(node).into_iter().collect::<Option<_>>()?;
        let texts: Option<Vec<String>> =
            values.iter().map(|value| Some(value.text()?.into())).collect();
        match texts {
            Some(texts) => Some(Texts(texts)),
            None => Some(Tuple(values.iter().map(Meaning::number).collect::<Option<_>>()?)),
        }
    }

    /// Whether a test holds, if that is known. `letter` is put in for the letters of a word.
    pub fn truth(&self, test: &Node, letter: Option<char>) -> Option<bool> {
        let value = |node| match self.meaning(node)? {
            Letter(_) | FirstLetter(_) => Some(Constant(letter? as i128)),
            known @ (Constant(_) | Text(_)) => Some(known),
            _ => None,
        };
        match test.view() {
            ("!", [inner]) => Some(!self.truth(inner, letter)?),
            (operator @ ("&&" | "||"), [a, b]) => {
                let sides = [self.truth(a, letter), self.truth(b, letter)];
                let decisive = Some(operator == "||");
                if sides.contains(&decisive) { decisive } else { sides[0].and(sides[1]) }
            }
            ("==", [a, b]) => Some(value(a)? == value(b)?),
            ("!=", [a, b]) => Some(value(a)? != value(b)?),
            (mark @ ("<" | "<=" | ">" | ">="), [a, b]) => match (value(a)?, value(b)?) {
                (Constant(a), Constant(b)) if a == b => Some(mark.ends_with('=')),
                (Constant(a), Constant(b)) => Some((a < b) == mark.starts_with('<')),
                _ => None,
            },
            (function, [inner])
                if matches!(self.meaning(inner), Some(Letter(_) | FirstLetter(_))) =>
            {
                class_test(function, letter?)
            }
            _ => Some(value(test)? != Constant(0)),
        }
    }

    /// The meanings of a node and of all within it, outermost first.
    pub fn all_in(&self, node: &Node) -> Vec<Meaning> {
        let mut meanings = Vec::from_iter(self.meaning(node));
        for part in &node.parts {
            meanings.extend(self.all_in(part));
        }
        meanings
    }

    /// The letters for which all the conditions are as they say, if they test one letter of a word.
    pub fn selection(&self, conditions: &[Condition]) -> Option<Selection> {
        let meanings = conditions.iter().flat_map(|condition| self.all_in(&condition.test));
        let mut places = meanings.filter(|meaning| matches!(meaning, Letter(_) | FirstLetter(_)));
        let place = places.next()?;
        if places.any(|other| other != place) {
            return None;
        }
        let mut letters = Letters::new();
        'letters: for letter in ' '..='~' {
            for condition in conditions {
                if self.truth(&condition.test, Some(letter))? != condition.holds {
                    continue 'letters;
                }
            }
            letters.insert(letter);
        }
        Some(Selection { place, letters })
    }

    /// The rule which says that a test holds, or that it does not.
    pub fn rule(&self, test: &Node, holds: bool) -> Option<String> {
        match test.view() {
            ("!", [inner]) => self.rule(inner, !holds),
            (operator @ ("&&" | "||"), [a, b]) => {
                let word = if (operator == "&&") == holds { "and" } else { "or" };
                Some(format!("({} {word} {})", self.rule(a, holds)?, self.rule(b, holds)?))
            }
            (operator, [a, b]) => {
                let (_, same, opposite) = COMPARISONS.iter().find(|(own, ..)| *own == operator)?;
                let mark = if holds { same } else { opposite };
                let a = bare(&self.number(a)?);
                let b = bare(&self.number(b)?);
                // Two values of one list would get the same name.
                (a != b).then(|| format!("{a} {mark} {b}"))
            }
            _ => None,
        }
    }
}

fn class_test(function: &str, letter: char) -> Option<bool> {
    match function {
        "isdigit()" => Some(letter.is_ascii_digit()),
        "isalpha()" => Some(letter.is_ascii_alphabetic()),
        "isalnum()" => Some(letter.is_ascii_alphanumeric()),
        "islower()" => Some(letter.is_ascii_lowercase()),
        "isupper()" => Some(letter.is_ascii_uppercase()),
        _ => None,
    }
}
