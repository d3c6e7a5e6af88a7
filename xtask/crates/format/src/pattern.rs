//! The regular expression of a word. Its counts may depend on other names, and run into millions,
//! which is why it is matched on its tree and not compiled.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::expr::Operator::{Add, Max, Min, Multiply};
use super::{Expr, Interval, NameId, Value};

#[derive(Clone)]
pub struct Pattern {
    pub tree: Node,
    /// Every letter that it can hold, in order.
    pub alphabet: Vec<char>,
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
        let mut alphabet = Vec::new();
        tree.visit(&mut |node| {
            if let Node::Letter(letters) = node {
                alphabet.extend(letters);
            }
        });
        alphabet.sort_unstable();
        alphabet.dedup();
        Self { tree, alphabet }
    }

    pub fn can_hold_a_space(&self) -> bool {
        self.alphabet.contains(&' ')
    }

    /// Whether it is a few fixed words, such as `add|remove`.
    pub fn is_a_choice(&self) -> bool {
        let mut repeats = false;
        self.tree.visit(&mut |node| repeats |= matches!(node, Node::Repeat(..)));
        !repeats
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
    fn visit(&self, see: &mut impl FnMut(&Self)) {
        see(self);
        match self {
            Self::Letter(_) => {}
            Self::Sequence(nodes) | Self::Either(nodes) => {
                nodes.iter().for_each(|node| node.visit(see))
            }
            Self::Repeat(node, _) => node.visit(see),
        }
    }

    /// The least and the greatest.
    pub fn lengths(&self) -> [Expr; 2] {
        let fold = |nodes: &[Self], [lower, upper]: [_; 2]| {
            let both =
                |[a, b]: [Expr; 2], [c, d]: [Expr; 2]| [a.apply(lower, c), b.apply(upper, d)];
            nodes.iter().map(Self::lengths).reduce(both).unwrap_or([0.into(), 0.into()])
        };
        match self {
            Self::Letter(_) => [1.into(), 1.into()],
            Self::Sequence(nodes) => fold(nodes, [Add, Add]),
            Self::Either(nodes) => fold(nodes, [Min, Max]),
            Self::Repeat(node, times) if matches!(**node, Self::Letter(_)) => times.clone(),
            Self::Repeat(node, [least, most]) => {
                let [shortest, longest] = node.lengths();
                [least.clone().apply(Multiply, shortest), most.clone().apply(Multiply, longest)]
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
                let ((least, most), [shortest, longest]) =
                    (Self::times(times, names).into_inner(), node.span(names));
                [least * shortest, most * longest].map(|length| length.min(1 << 30))
            }
        }
    }

    pub fn times([least, most]: &[Expr; 2], names: &[Interval]) -> RangeInclusive<usize> {
        let size = |value: Value| value.clamp(0, 1 << 30) as usize;
        size(least.over(names).least)..=size(most.over(names).most)
    }

    /// Where a match that begins at one of `starts` can end. Both are in order.
    fn ends(&self, starts: Vec<usize>, word: &[char], names: &[Interval]) -> Vec<usize> {
        let fits = |letters: &[char], at: usize| {
            word.get(at).is_some_and(|letter| {
                *letter == Pattern::WILDCARD || letters.binary_search(letter).is_ok()
            })
        };
        let mut ends = Vec::new();
        match self {
            Self::Letter(letters) => {
                ends.extend(starts.iter().filter(|&&at| fits(letters, at)).map(|at| at + 1))
            }
            Self::Sequence(nodes) => {
                ends = nodes.iter().fold(starts, |at, node| node.ends(at, word, names))
            }
            Self::Either(nodes) => {
                ends.extend(nodes.iter().flat_map(|node| node.ends(starts.clone(), word, names)))
            }
            Self::Repeat(node, times) => {
                let (least, most) = Self::times(times, names).into_inner();
                if let Self::Letter(letters) = &**node {
                    let mut far = 0;
                    for start in starts {
                        far = far.max(start);
                        while far - start < most && fits(letters, far) {
                            far += 1;
                        }
                        ends.extend(
                            (start + least).max(ends.last().map_or(0, |last| last + 1))..=far,
                        );
                    }
                    return ends;
                }
                // More rounds than letters can only be empty ones.
                let (least, mut seen, mut front) =
                    (least.min(word.len() + 1), HashSet::new(), starts);
                for round in 0..=most {
                    if round >= least {
                        front.retain(|&at| seen.insert(at));
                        ends.extend(&front);
                    }
                    if front.is_empty() {
                        break;
                    }
                    front = node.ends(front, word, names);
                }
            }
        }
        ends.sort_unstable();
        ends.dedup();
        ends
    }
}
