//! Lowering one size, and dropping that many of what it counts.

use std::collections::HashMap;

use super::edit::{Block, remove};
use crate::expr::{Expr, NameId, Operator};
use crate::format::Format;
use crate::interval::Value;
use crate::parts::Part;

/// One value of a name: the name, and how many of its values come before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Occurrence {
    pub name: NameId,
    pub index: usize,
}

/// What is to go from an input.
pub struct Removal {
    pub size: Occurrence,
    /// The items, rows or vertices to go.
    pub block: Block,
    /// The columns to go, where the size counts both ways.
    pub columns: Block,
    pub way: Way,
}

/// How the things that a size counts are found.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// By their places in the lists.
    Items,
    /// By their numbers: a line that names a dropped vertex goes too.
    Vertices,
    /// The same, but each is merged into a neighbour, which keeps a tree a tree.
    Contract,
}

/// A number that stands for one of the things that the size counts, such as the end of an edge.
#[derive(Clone, Copy)]
struct Label {
    name: NameId,
    value: Value,
}

/// A removal on its way through an input.
struct Pass<'a> {
    removal: &'a Removal,
    format: &'a Format,
    /// By name: how many of its values have gone by.
    seen: Vec<usize>,
    /// By name.
    is_label: Vec<bool>,
    /// The size's value, while it is the latest of its name.
    old_size: Option<usize>,
    /// Where each contracted vertex went.
    merged: HashMap<Value, Value>,
    /// Other counts that have lost lines, and how many.
    losses: HashMap<Occurrence, usize>,
}

impl Removal {
    /// The removal of one item, or of one row and one column.
    pub fn of_one(size: Occurrence, row: usize, column: usize) -> Self {
        Self { size, block: row..row + 1, columns: column..column + 1, way: Way::Items }
    }

    /// Cuts the block out in one pass, and puts the counts and labels right in another.
    pub fn apply(&self, format: &Format, parts: &mut [Part]) {
        let names = 0..format.names.len();
        let mut pass = Pass {
            removal: self,
            format,
            seen: vec![0; names.len()],
            is_label: names.map(|name| format.is_label(name, self.size.name)).collect(),
            old_size: None,
            merged: HashMap::new(),
            losses: HashMap::new(),
        };
        pass.cut(parts, &self.block);
        pass.seen.fill(0);
        pass.old_size = None;
        Part::change(parts, &mut |part| pass.renumber(part));
    }
}

impl Pass<'_> {
    fn pass_by(&mut self, name: NameId, value: Value) -> Occurrence {
        let own = Occurrence { name, index: self.seen[name] };
        self.seen[name] += 1;
        if name == self.removal.size.name {
            self.old_size = (own == self.removal.size).then_some(value as usize);
        }
        own
    }

    fn cut(&mut self, parts: &mut [Part], block: &Block) {
        let size = self.removal.size.name;
        for part in parts {
            match part {
                Part::Number(name, value) => {
                    self.pass_by(*name, *value);
                }
                Part::Word(name, letters) if self.is_cut(*name, letters) => remove(letters, block),
                Part::Rounds(id, rounds) => {
                    let count = &self.format.loops[*id].count;
                    let mut inner_block = block;
                    if let Some(old_size) = self.old_size {
                        self.cut_rounds(count, rounds, block, old_size);
                        if count.mentions(size) {
                            inner_block = &self.removal.columns;
                        }
                    }
                    for round in rounds {
                        self.cut(round, inner_block);
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether a word must get shorter with the size.
    fn is_cut(&self, name: NameId, letters: &[char]) -> bool {
        let Some(old_size) = self.old_size else { return false };
        let name = &self.format.names[name];
        let Some(pattern) = name.pattern() else { return false };
        pattern.names().contains(&self.removal.size.name)
            && (letters.len() == old_size || !name.is_size)
    }

    fn cut_rounds(
        &mut self,
        count: &Expr,
        rounds: &mut Vec<Vec<Part>>,
        block: &Block,
        old_size: usize,
    ) {
        let size = self.removal.size.name;
        let before = rounds.len();
        let has_labels = || rounds.iter().any(|round| !self.labels(round).is_empty());
        if self.removal.way != Way::Items && has_labels() {
            rounds.retain(|round| self.keeps(round));
            if let Some(name) = count.as_name()
                && name != size
            {
                let latest = Occurrence { name, index: self.seen[name].wrapping_sub(1) };
                self.losses.entry(latest).or_insert(before - rounds.len());
            }
        } else if count.mentions(size) {
            if matches!(count, Expr::Apply(Operator::Multiply, _)) {
                // 2N lines come two to each of N things.
                let each = before / old_size;
                remove(rounds, &(block.start * each..block.end * each));
            } else {
                // N - 1 lines belong to all but the first of N things.
                let start = block.start.saturating_sub(old_size.saturating_sub(before));
                remove(rounds, &(start..start + block.len()));
            }
        }
    }

    fn labels(&self, round: &[Part]) -> Vec<Label> {
        let mut labels = Vec::new();
        for part in round {
            if let Part::Number(name, value) = *part
                && self.is_label[name]
            {
                labels.push(Label { name, value });
            }
        }
        labels
    }

    /// Whether a round stays when the vertices go. An edge that is contracted merges its ends.
    fn keeps(&mut self, round: &[Part]) -> bool {
        let labels = self.labels(round);
        if self.removal.way != Way::Contract {
            return !labels.iter().any(|&label| self.is_dropped(label));
        }
        let [first, second, ..] = labels[..] else { return true };
        let a = self.merged_into(first.value);
        let b = self.merged_into(second.value);
        if a == b {
            return false;
        }
        for (gone, kept) in [(b, a), (a, b)] {
            if self.is_dropped(Label { name: first.name, value: gone }) {
                self.merged.insert(gone, kept);
                return false;
            }
        }
        true
    }

    /// The vertex that another has ended up in. The way there is shortened for the next time.
    fn merged_into(&mut self, mut vertex: Value) -> Value {
        let mut on_the_way = Vec::new();
        while let Some(&next) = self.merged.get(&vertex) {
            on_the_way.push(vertex);
            vertex = next;
        }
        for earlier in on_the_way {
            self.merged.insert(earlier, vertex);
        }
        vertex
    }

    /// A label as counted from 0.
    fn offset(&self, label: Label) -> Value {
        label.value - self.format.names[label.name].bounds.least.clamp(0, 1)
    }

    fn is_dropped(&self, label: Label) -> bool {
        self.offset(label).try_into().is_ok_and(|at| self.removal.block.contains(&at))
    }

    fn renumber(&mut self, part: &mut Part) {
        let Part::Number(name, value) = part else { return };
        let own = self.pass_by(*name, *value);
        let block = &self.removal.block;
        let is_label = self.is_label[*name] && self.format.names[*name].is_number();
        if own == self.removal.size {
            *value -= block.len() as Value;
        } else if self.old_size.is_some() && is_label {
            *value = self.merged_into(*value);
            let past_start =
                self.offset(Label { name: *name, value: *value }) - block.start as Value;
            *value -= past_start.clamp(0, block.len() as Value);
        }
        if let Some(&lost) = self.losses.get(&own) {
            *value -= lost as Value;
        }
    }
}
