//! The regular expression of a word. Its counts may depend on other names, and run into millions,
//! which is why it is matched on its tree and not compiled.

use std::collections::{BTreeSet, HashSet};

use crate::expr::Operator::{self, Add, Max, Min};
use crate::expr::{Limits, NameId};
use crate::interval::{Interval, Value};

/// No count or length is taken to be above this, so that products of them fit.
const LONGEST: usize = 1 << 30;

/// What follows `is` in a rule.
#[derive(Clone)]
pub struct Pattern {
    pub tree: Node,
    /// Every letter that it can hold, in order.
    pub alphabet: Vec<char>,
    /// Whether it is a few fixed words, such as `add|remove`.
    pub is_a_choice: bool,
}

/// A part of a pattern.
#[derive(Clone)]
pub enum Node {
    /// One letter of these, which are in order.
    Letter(Vec<char>),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    /// A part, and how many times it comes.
    Repeat(Box<Node>, Limits),
}

/// The least and the most that a length or a count can be.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub least: usize,
    pub most: usize,
}

impl Pattern {
    /// In a word, this passes for any letter.
    pub const WILDCARD: char = '\0';

    pub fn new(tree: Node) -> Self {
        let mut alphabet = BTreeSet::new();
        let mut is_a_choice = true;
        let mut waiting = vec![&tree];
        while let Some(node) = waiting.pop() {
            match node {
                Node::Letter(letters) => alphabet.extend(letters),
                Node::Sequence(nodes) | Node::Either(nodes) => waiting.extend(nodes),
                Node::Repeat(inner, _) => {
                    is_a_choice = false;
                    waiting.push(inner);
                }
            }
        }
        Self { alphabet: alphabet.into_iter().collect(), is_a_choice, tree }
    }

    pub fn can_hold_a_space(&self) -> bool {
        self.alphabet.contains(&' ')
    }

    /// Whether it has words of every length between its shortest and its longest, for certain.
    pub fn has_every_length(&self) -> bool {
        matches!(&self.tree, Node::Repeat(node, _) if matches!(**node, Node::Letter(_)))
    }

    /// The lengths of its shortest and its longest word.
    pub fn lengths(&self) -> Limits {
        self.tree.lengths()
    }

    /// The names in its counts.
    pub fn names(&self) -> Vec<NameId> {
        self.lengths().names()
    }

    /// Whether the whole of a word matches, with these values of the names.
    pub fn matches(&self, word: &[char], names: &[Interval]) -> bool {
        Matcher { word, names }.ends(&self.tree, vec![0]).last() == Some(&word.len())
    }
}

impl Node {
    fn lengths(&self) -> Limits {
        match self {
            Self::Letter(_) => Limits::new(1, 1),
            Self::Sequence(nodes) => joined_lengths(nodes, Add, Add),
            Self::Either(nodes) => joined_lengths(nodes, Min, Max),
            Self::Repeat(node, times) if matches!(**node, Self::Letter(_)) => times.clone(),
            Self::Repeat(node, times) => {
                let each = node.lengths();
                Limits::new(times.least.clone() * each.least, times.most.clone() * each.most)
            }
        }
    }

    /// Its lengths for these values of the names. It is quick, as it builds no formula.
    pub fn span(&self, names: &[Interval]) -> Span {
        match self {
            Self::Letter(_) => Span { least: 1, most: 1 },
            Self::Sequence(nodes) => Span::of_sequence(nodes, names),
            Self::Either(nodes) => {
                let spans = nodes.iter().map(|node| node.span(names));
                spans.reduce(Span::join).unwrap_or_default()
            }
            Self::Repeat(node, times) => {
                let times = Span::of(times, names);
                let each = node.span(names);
                Span {
                    least: (times.least * each.least).min(LONGEST),
                    most: (times.most * each.most).min(LONGEST),
                }
            }
        }
    }
}

fn joined_lengths(nodes: &[Node], of_least: Operator, of_most: Operator) -> Limits {
    let join = |a: Limits, b: Limits| {
        Limits::new(a.least.apply(of_least, b.least), a.most.apply(of_most, b.most))
    };
    nodes.iter().map(Node::lengths).reduce(join).unwrap_or_default()
}

impl Span {
    /// What a count comes to for these values of the names.
    pub fn of(times: &Limits, names: &[Interval]) -> Self {
        let Interval { least, most } = times.over(names);
        let capped = |count: Value| count.clamp(0, LONGEST as Value) as usize;
        Self { least: capped(least), most: capped(most) }
    }

    /// The length of some parts, one after another.
    pub fn of_sequence(nodes: &[Node], names: &[Interval]) -> Self {
        let mut whole = Self::default();
        for node in nodes {
            let part = node.span(names);
            whole.least += part.least;
            whole.most += part.most;
        }
        whole
    }

    pub fn contains(self, length: usize) -> bool {
        self.least <= length && length <= self.most
    }

    fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// A word that is being matched. It follows all the ways through a pattern at once.
struct Matcher<'a> {
    word: &'a [char],
    names: &'a [Interval],
}

impl Matcher<'_> {
    /// Where a match of `node` that begins at one of `starts` can end. Both lists are in order.
    fn ends(&self, node: &Node, starts: Vec<usize>) -> Vec<usize> {
        let mut ends = Vec::new();
        match node {
            Node::Letter(letters) => {
                for start in starts {
                    if self.fits(letters, start) {
                        ends.push(start + 1);
                    }
                }
            }
            Node::Sequence(nodes) => {
                ends = starts;
                for node in nodes {
                    ends = self.ends(node, ends);
                }
            }
            Node::Either(nodes) => {
                for node in nodes {
                    ends.extend(self.ends(node, starts.clone()));
                }
            }
            Node::Repeat(node, times) => {
                let times = Span::of(times, self.names);
                if let Node::Letter(letters) = &**node {
                    return self.ends_of_a_run(letters, times, starts);
                }
                ends = self.ends_of_rounds(node, times, starts);
            }
        }
        ends.sort_unstable();
        ends.dedup();
        ends
    }

    /// The usual repeat, of single letters, takes one pass over the word.
    fn ends_of_a_run(&self, letters: &[char], times: Span, starts: Vec<usize>) -> Vec<usize> {
        let mut ends: Vec<usize> = Vec::new();
        let mut far = 0;
        for start in starts {
            far = far.max(start);
            while far - start < times.most && self.fits(letters, far) {
                far += 1;
            }
            let first_new = ends.last().map_or(0, |last| last + 1);
            ends.extend(first_new.max(start + times.least)..=far);
        }
        ends
    }

    fn ends_of_rounds(&self, node: &Node, times: Span, mut starts: Vec<usize>) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut seen = HashSet::new();
        for round in 0..=times.most {
            // More rounds than letters can only be empty ones.
            if round >= times.least.min(self.word.len() + 1) {
                starts.retain(|&at| seen.insert(at));
                ends.extend(&starts);
            }
            if starts.is_empty() {
                break;
            }
            starts = self.ends(node, starts);
        }
        ends
    }

    fn fits(&self, letters: &[char], at: usize) -> bool {
        let Some(letter) = self.word.get(at) else { return false };
        *letter == Pattern::WILDCARD || letters.binary_search(letter).is_ok()
    }
}
