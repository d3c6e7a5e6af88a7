//! A line whose first value says what follows, such as `push 3` or `pop`.

use itertools::Itertools;

use super::inline::inlined;
use super::meaning::Meaning::{self, *};
use super::node::Node;
use super::walker::Walker;

/// A number with more values than this is no kind of line.
const MOST_KINDS: i128 = 12;

/// The value on a line that tells its kind.
pub struct Selector {
    pub name: String,
    /// Each is a constant or a text.
    pub values: Vec<Meaning>,
}

impl Selector {
    /// That of a statement, if what the statement reads depends on a value of the line in hand.
    pub fn of(walker: &Walker, statement: &Node) -> Option<Self> {
        let ("if", [test, ..]) = statement.view() else { return None };
        if walker.fork.is_some()
            || walker.only_separates(statement)
            || statement.has_any(&["break"])
        {
            return None;
        }
        let mut meanings = walker.variables.all_in(&inlined(walker, test)).into_iter();
        let name = meanings.find_map(|meaning| match meaning {
            Number(name) | Word(name) | Letter(name) | FirstLetter(name) => {
                walker.draft.line.contains(&name).then_some(name)
            }
            _ => None,
        })?;
        let values = match words(walker, &name, statement) {
            Some(words) => words.into_iter().map(Text).collect(),
            None => numbers(walker, &name)?,
        };
        Some(Self { name, values })
    }

    /// Makes the variables and the line in hand know that it has one of its values.
    pub fn assume(&self, value: &Meaning, walker: &mut Walker) {
        let text = value.text().map(String::from).or(value.number()).unwrap_or_default();
        for meaning in walker.variables.meanings.values_mut() {
            match &*meaning {
                Number(own) | Word(own) if *own == self.name => *meaning = value.clone(),
                Letter(own) | FirstLetter(own) if *own == self.name => {
                    *meaning = Constant(text.chars().next().map_or(0, |letter| letter as i128));
                }
                _ => {}
            }
        }
        for piece in walker.draft.line.iter_mut().filter(|piece| **piece == self.name) {
            *piece = format!("\"{text}\"");
        }
    }
}

fn numbers(walker: &Walker, name: &str) -> Option<Vec<Meaning>> {
    let range = &walker.draft.numbers.iter().find(|number| number.name == name)?.range;
    let least = range.least.parse::<i128>().ok()?.max(-MOST_KINDS);
    let most = range.most.parse().ok()?;
    (most <= MOST_KINDS).then(|| (least..=most).map(Constant).collect())
}

/// `None` if the name is no word.
fn words(walker: &Walker, name: &str, statement: &Node) -> Option<Vec<String>> {
    let word = walker.draft.words.iter().find(|word| word.name == name)?;
    let Some(letters) = &word.letters else {
        let choices = word.rest.trim_matches(['(', ')']).replace('\\', "");
        return Some(choices.split('|').map(String::from).collect());
    };
    if word.rest.is_empty() || word.rest == "{1}" {
        return Some(letters.iter().map(char::to_string).collect());
    }
    // Otherwise only the chain of `else if` tells.
    let mut texts = Vec::new();
    let mut link = statement;
    while let ("if", [test, _, otherwise]) = link.view() {
        texts.extend(texts_in(walker, test));
        link = otherwise;
    }
    texts.extend(texts_in_checks(walker, link));
    Some(texts.into_iter().unique().collect())
}

/// The last `else` often checks that the word is the one kind that is left.
fn texts_in_checks(walker: &Walker, node: &Node) -> Vec<String> {
    match node.view() {
        ("ensure", [test, _]) => texts_in(walker, test),
        (_, parts) => parts.iter().flat_map(|part| texts_in_checks(walker, part)).collect(),
    }
}

fn texts_in(walker: &Walker, test: &Node) -> Vec<String> {
    let meanings = walker.variables.all_in(&inlined(walker, test));
    meanings.iter().filter_map(Meaning::text).map(String::from).collect()
}
