//! The regular expression of a word. Its counts may depend on other names, and run into millions,
//! which is why it is matched on its tree and not compiled.

use std::collections::HashSet;

use itertools::Itertools;

use super::expr::Operator::{Add, Max, Min};
use super::{Expr, Interval, NameId, Value};

#[derive(Clone)]
pub struct Pattern {
    pub tree: Node,
    /// Every letter that it can hold, in order.
    pub alphabet: Vec<char>,
    /// Whether it is a few fixed words, such as `add|remove`.
    pub is_a_choice: bool,
}

#[derive(Clone)]
pub enum Node {
    /// One letter of these, which are in order.
    Letter(Vec<char>),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    /// The least and the most times.
    Repeat(Box<Node>, [Expr; 2]),
}

impl Pattern {
    /// Passes for any letter.
    pub const WILDCARD: char = '\0';

    pub fn new(tree: Node) -> Self {
        let nodes = tree.all();
        let letters = nodes.iter().flat_map(|node| match node {
            Node::Letter(letters) => &letters[..],
            _ => &[],
        });
        let is_a_choice = !nodes.iter().any(|node| matches!(node, Node::Repeat(..)));
        Self { alphabet: letters.copied().sorted().dedup().collect(), is_a_choice, tree }
    }

    pub fn can_hold_a_space(&self) -> bool {
        self.alphabet.contains(&' ')
    }

    /// Whether it has words of every length between its shortest and its longest, for certain.
    pub fn has_every_length(&self) -> bool {
        matches!(&self.tree, Node::Repeat(node, _) if matches!(**node, Node::Letter(_)))
    }

    pub fn names(&self) -> Vec<NameId> {
        self.tree.lengths().iter().flat_map(Expr::names).collect()
    }

    pub fn matches(&self, word: &[char], names: &[Interval]) -> bool {
        self.tree.ends(vec![0], word, names).last() == Some(&word.len())
    }
}

impl Node {
    /// This node, and those within it.
    fn all(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Letter(_) => &[],
            Self::Sequence(nodes) | Self::Either(nodes) => &nodes[..],
            Self::Repeat(node, _) => std::slice::from_ref(&**node),
        };
        inner.iter().flat_map(Self::all).chain([self]).collect()
    }

    /// The least and the greatest.
    pub fn lengths(&self) -> [Expr; 2] {
        let fold = |nodes: &[Self], [lower, upper]: [_; 2]| {
            let lengths = nodes.iter().map(Self::lengths);
            lengths
                .reduce(|[a, b], [c, d]| [a.apply(lower, c), b.apply(upper, d)])
                .unwrap_or_default()
        };
        match self {
            Self::Letter(_) => [1.into(), 1.into()],
            Self::Sequence(nodes) => fold(nodes, [Add, Add]),
            Self::Either(nodes) => fold(nodes, [Min, Max]),
            Self::Repeat(node, times) if matches!(**node, Self::Letter(_)) => times.clone(),
            Self::Repeat(node, [least, most]) => {
                let [shortest, longest] = node.lengths();
                [least.clone() * shortest, most.clone() * longest]
            }
        }
    }

    /// The same for these values of the names, without building expressions.
    pub fn span(&self, names: &[Interval]) -> [usize; 2] {
        let spans = |nodes: &[Self], join: fn([usize; 2], [usize; 2]) -> [usize; 2]| {
            nodes.iter().map(|node| node.span(names)).reduce(join).unwrap_or_default()
        };
        match self {
            Self::Letter(_) => [1, 1],
            Self::Sequence(nodes) => spans(nodes, |[a, b], [c, d]| [a + c, b + d]),
            Self::Either(nodes) => spans(nodes, |[a, b], [c, d]| [a.min(c), b.max(d)]),
            Self::Repeat(node, times) => {
                let ([least, most], each) = (Self::times(times, names), node.span(names));
                [least * each[0], most * each[1]].map(|length| length.min(1 << 30))
            }
        }
    }

    pub fn times([least, most]: &[Expr; 2], names: &[Interval]) -> [usize; 2] {
        [least.over(names).least, most.over(names).most]
            .map(|it: Value| it.clamp(0, 1 << 30) as usize)
    }

    /// Where a match that begins at one of `starts` can end. Both are in order.
    fn ends(&self, mut starts: Vec<usize>, word: &[char], names: &[Interval]) -> Vec<usize> {
        let fits = |letters: &[char], at: usize| {
            word.get(at)
                .is_some_and(|it| *it == Pattern::WILDCARD || letters.binary_search(it).is_ok())
        };
        let mut ends = Vec::new();
        match self {
            Self::Letter(all) => {
                ends.extend(starts.iter().filter(|&&at| fits(all, at)).map(|at| at + 1))
            }
            Self::Sequence(all) => {
                ends = all.iter().fold(starts, |at, it| it.ends(at, word, names))
            }
            Self::Either(all) => {
                ends.extend(all.iter().flat_map(|it| it.ends(starts.clone(), word, names)))
            }
            Self::Repeat(node, times) => {
                let [least, most] = Self::times(times, names);
                if let Self::Letter(letters) = &**node {
                    let mut far = 0;
                    for start in starts {
                        far = far.max(start);
                        while far - start < most && fits(letters, far) {
                            far += 1;
                        }
                        let next = ends.last().map_or(0, |last| last + 1);
                        ends.extend(next.max(start + least)..=far);
                    }
                    return ends;
                }
                let mut seen = HashSet::new();
                for round in 0..=most {
                    // More rounds than letters can only be empty ones.
                    if round >= least.min(word.len() + 1) {
                        starts.retain(|&at| seen.insert(at));
                        ends.extend(&starts);
                    }
                    if starts.is_empty() {
                        break;
                    }
                    starts = node.ends(starts, word, names);
                }
            }
        }
        ends.sort_unstable();
        ends.dedup();
        ends
    }
}
