//! Spelling a word that matches a pattern.

use fastrand::Rng;

use crate::interval::Interval;
use crate::pattern::{Node, Pattern, Span};

/// A word of about `length` letters that matches. Each letter is that of `wish` where it may be.
pub fn spell(
    pattern: &Pattern,
    length: Option<usize>,
    wish: &[char],
    names: &[Interval],
    rng: &mut Rng,
) -> Vec<char> {
    let mut speller = Speller { wish, word: Vec::new(), rng, names };
    speller.spell(&pattern.tree, length);
    speller.word
}

struct Speller<'a> {
    wish: &'a [char],
    word: Vec<char>,
    rng: &'a mut Rng,
    names: &'a [Interval],
}

impl Speller<'_> {
    /// Adds about `length` letters, or any number.
    fn spell(&mut self, node: &Node, length: Option<usize>) {
        match node {
            Node::Letter(letters) => self.letter(letters),
            Node::Sequence(nodes) => self.sequence(nodes, length),
            Node::Either(nodes) => self.either(nodes, length),
            Node::Repeat(node, times) => {
                self.repeat(node, Span::of(times, self.names), length.unwrap_or(0));
            }
        }
    }

    fn letter(&mut self, letters: &[char]) {
        match self.wish.get(self.word.len()) {
            Some(wished) if letters.binary_search(wished).is_ok() => self.word.push(*wished),
            _ => self.word.extend(self.rng.choice(letters)),
        }
    }

    fn sequence(&mut self, nodes: &[Node], length: Option<usize>) {
        let start = self.word.len();
        for (at, node) in nodes.iter().enumerate() {
            let mut own_length = None;
            if let Some(length) = length {
                let left = (start + length).saturating_sub(self.word.len());
                let rest = Span::of_sequence(&nodes[at + 1..], self.names);
                own_length = Some(self.share(left, node.span(self.names), rest));
            }
            self.spell(node, own_length);
        }
    }

    fn either(&mut self, nodes: &[Node], length: Option<usize>) {
        let mut fitting: Vec<&Node> = nodes.iter().collect();
        if let Some(length) = length {
            fitting.retain(|node| node.span(self.names).contains(length));
        }
        if let Some(node) = self.rng.choice(fitting).or_else(|| self.rng.choice(nodes)) {
            self.spell(node, length);
        }
    }

    fn repeat(&mut self, node: &Node, times: Span, length: usize) {
        let end = self.word.len() + length;
        let each = node.span(self.names);
        for round in 0..times.most.min(times.least.max(length)) {
            let left = end.saturating_sub(self.word.len());
            if round >= times.least && left < each.least.max(1) {
                break;
            }
            let rest = Span {
                least: times.least.saturating_sub(round + 1) * each.least,
                most: (times.most - round - 1) * each.most,
            };
            let own_length = self.share(left, each, rest);
            self.spell(node, Some(own_length));
        }
    }

    /// A length for one part, out of `left`, that leaves the `rest` of the parts theirs.
    fn share(&mut self, left: usize, own: Span, rest: Span) -> usize {
        let most = own.most.min(left.saturating_sub(rest.least)).max(own.least);
        let least = own.least.max(left.saturating_sub(rest.most)).min(most);
        self.rng.usize(least..=most)
    }
}
