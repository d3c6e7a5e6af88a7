//! Edits that drop something whole: items, test cases, rows, columns, letters or vertices.

use std::collections::{HashMap, VecDeque};

use itertools::{Itertools, iproduct};

use super::{Block, Edit, blocks, remove};
use crate::{Expr, Format, Kind, NameId, Operator, Part, Value};

/// Only so many counts and words are edited one by one. There are fewer after a while.
const MOST_OWNERS: usize = 24;

/// One value of a name: the name, and how many of its values come before.
type Owner = (NameId, usize);

/// Lowers a size, and drops that many of what it counts.
struct Removal {
    size: Owner,
    /// Counted from 0: the items, rows or vertices to go.
    block: Block,
    /// The columns to go, where the size counts both ways.
    columns: Block,
    way: Way,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// By their places in the lists.
    Items,
    /// By their numbers: a line that names a dropped vertex goes too.
    Vertices,
    /// The same, but each is merged into a neighbour, which keeps a tree a tree.
    Contract,
}

/// Boldest first, by the share that they drop, so that one long count does not hold up another.
pub fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    let (mut sizes, mut open_loops, mut words) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = vec![0; format.names.len()];
    Part::visit(parts, &mut |part| match *part {
        Part::Number(name, value) if format.names[name].is_size => {
            sizes.push(((name, seen[name]), usize::try_from(value).unwrap_or(0)));
            seen[name] += 1;
        }
        Part::Word(name, ref letters) if format.names[name].is_size => words.push(letters.len()),
        Part::Rounds(id, ref all) if format.loops[id].until.is_some() => open_loops.push(all.len()),
        _ => {}
    });
    sizes.truncate(MOST_OWNERS);
    let mut edits = of_sizes(format, &sizes);
    for (owner, &length) in open_loops.iter().enumerate().take(MOST_OWNERS) {
        for block in blocks(length) {
            edits.push((boldness(length, &block), without_rounds(format, owner, block)));
        }
    }
    // From all words at once, and then from each.
    let all = words.iter().max().filter(|_| words.len() > 1).map(|longest| (None, longest));
    for (owner, &length) in all.into_iter().chain((0..MOST_OWNERS).map(Some).zip(&words)) {
        // A pair of brackets must go together.
        let pairs = (1..length).step_by(2).map(|start| start..length.min(start + 2));
        for block in blocks(length).chain(pairs.filter(|_| length < 40)) {
            edits.push((boldness(length, &block), without_letters(format, owner, block)));
        }
    }
    edits.into_iter().sorted_by_key(|(boldness, _)| *boldness).map(|(_, edit)| edit).collect()
}

fn boldness(length: usize, block: &Block) -> u32 {
    (length / block.len()).ilog2()
}

/// Each with its boldness.
fn of_sizes<'a>(format: &'a Format, sizes: &[(Owner, usize)]) -> Vec<(u32, Edit<'a>)> {
    let mut edits: Vec<(u32, Edit)> = Vec::new();
    let one = |size, row: usize, column: usize| Removal {
        size,
        block: row..row + 1,
        columns: column..column + 1,
        way: Way::Items,
    };
    for (order, &(size, length)) in sizes.iter().enumerate() {
        let has_labels = (0..format.names.len()).any(|name| format.is_label(name, size.0));
        let ways = &[Way::Vertices, Way::Contract, Way::Items][if has_labels { 0 } else { 2 }..];
        for (block, &way) in iproduct!(blocks(length), ways) {
            let removal = Removal { size, block: block.clone(), columns: block.clone(), way };
            edits.push((boldness(length, &block), Box::new(move |it| removal.apply(format, it))));
        }
        if (2..MOST_OWNERS).contains(&length) {
            let last = one(size, length - 1, length - 1);
            edits.push((9, Box::new(move |parts| packed(format, parts, &last))));
        }
        // A row and a column together can keep a route whole where either alone would cut it.
        let is_small = |(_, width): &&(Owner, usize)| length.saturating_mul(*width) <= 100;
        for &(other, width) in sizes[order..].iter().take(2).filter(is_small) {
            for (row, column) in iproduct!(0..length, 0..width) {
                let second = (other != size).then(|| one(other, column, column));
                let both = second.into_iter().chain([one(size, row, column)]).collect_vec();
                let edit =
                    move |parts: &mut Vec<_>| both.iter().for_each(|it| it.apply(format, parts));
                edits.push((8, Box::new(edit)));
            }
        }
    }
    edits
}

/// `owner` counts the loops with `until`.
fn without_rounds(format: &Format, owner: usize, block: Block) -> Edit<'_> {
    Box::new(move |parts| {
        let mut order = 0..;
        Part::change(parts, &mut |part| {
            let Part::Rounds(id, rounds) = part else { return };
            if format.loops[*id].until.is_some() && order.next() == Some(owner) {
                remove(rounds, &block)
            }
        });
    })
}

/// `owner` counts the words whose length is free. With none, all of them are cut.
fn without_letters(format: &Format, owner: Option<usize>, block: Block) -> Edit<'_> {
    Box::new(move |parts| {
        let mut order = 0..;
        Part::change(parts, &mut |part| {
            let Part::Word(name, letters) = part else { return };
            if format.names[*name].is_size && (owner.is_none() || order.next() == owner) {
                remove(letters, &block)
            }
        });
    })
}

/// Moves each name's values to the front as it removes, less the simplest ones. A few that matter
/// can be spread so that every row and column has one.
fn packed(format: &Format, parts: &mut [Part], removal: &Removal) {
    let simplest = |name: NameId| format.names[name].simplest();
    let mut kept = vec![VecDeque::new(); format.names.len()];
    Part::visit(parts, &mut |part| match *part {
        Part::Number(name, value) if value != simplest(name) => kept[name].push_back(value),
        _ => {}
    });
    removal.apply(format, parts);
    Part::change(parts, &mut |part| match part {
        Part::Number(name, value) if !format.names[*name].is_size => {
            *value = kept[*name].pop_front().unwrap_or(simplest(*name))
        }
        _ => {}
    });
}

/// A removal on its way through an input.
struct Pass<'a> {
    removal: &'a Removal,
    format: &'a Format,
    /// By name: how many values have gone by, and whether it numbers the things that the size counts.
    seen: Vec<usize>,
    is_label: Vec<bool>,
    /// The size's value, while it is the latest of its name.
    old_size: Option<usize>,
    /// Where each contracted vertex went.
    merged: HashMap<Value, Value>,
    /// Other counts that have lost lines, and how many.
    losses: HashMap<Owner, usize>,
}

impl Removal {
    fn apply(&self, format: &Format, parts: &mut [Part]) {
        let is_label =
            Vec::from_iter((0..format.names.len()).map(|it| format.is_label(it, self.size.0)));
        let (seen, (merged, losses)) = (vec![0; is_label.len()], Default::default());
        let mut pass =
            Pass { removal: self, format, seen, is_label, old_size: None, merged, losses };
        pass.cut(parts, false);
        pass.seen.fill(0);
        pass.old_size = None;
        Part::change(parts, &mut |part| pass.renumber(part));
    }
}

impl Pass<'_> {
    fn pass_by(&mut self, name: NameId, value: Value) -> Owner {
        self.seen[name] += 1;
        let owner = (name, self.seen[name] - 1);
        if name == self.removal.size.0 {
            self.old_size = (owner == self.removal.size).then_some(value as usize);
        }
        owner
    }

    fn cut(&mut self, parts: &mut [Part], is_in_row: bool) {
        let Removal { size: (size, _), block, columns, .. } = self.removal;
        let (names, own) = (&self.format.names, if is_in_row { columns } else { block });
        let is_sized =
            |word: NameId| names[word].pattern().is_some_and(|it| it.names().contains(size));
        for part in parts {
            match part {
                Part::Number(name, value) => drop(self.pass_by(*name, *value)),
                Part::Word(name, letters) if self.old_size.is_some() && is_sized(*name) => {
                    let is_cut = Some(letters.len()) == self.old_size || !names[*name].is_size;
                    remove(letters, if is_cut { own } else { &(0..0) });
                }
                Part::Rounds(id, rounds) => {
                    let count = &self.format.loops[*id].count;
                    let is_counted = self.old_size.is_some() && count.mentions(*size);
                    if self.old_size.is_some() {
                        self.cut_rounds(count, rounds, own);
                    }
                    rounds.iter_mut().for_each(|round| self.cut(round, is_in_row || is_counted));
                }
                _ => {}
            }
        }
    }

    fn cut_rounds(&mut self, count: &Expr, rounds: &mut Vec<Vec<Part>>, block: &Block) {
        let is_label = self.is_label.clone();
        let label = |part: &Part| match *part {
            Part::Number(name, value) if is_label[name] => Some((name, value)),
            _ => None,
        };
        let labels = |round: &[Part]| Vec::from_iter(round.iter().filter_map(label));
        let (before, way) = (rounds.len(), self.removal.way);
        if way != Way::Items && rounds.iter().any(|round| !labels(round).is_empty()) {
            rounds.retain(|round| match labels(round)[..] {
                [(name, a), (_, b), ..] if way == Way::Contract => {
                    let [a, b] = [a, b].map(|end| self.merged_into(end));
                    let goes = |&(gone, kept): &_| gone != kept && self.is_dropped(name, gone);
                    let gone = [(b, a), (a, b)].into_iter().find(goes);
                    self.merged.extend(gone);
                    gone.is_none() && a != b
                }
                _ if way == Way::Contract => true,
                ref labels => !labels.iter().any(|&(name, value)| self.is_dropped(name, value)),
            });
            if let (&Expr::Name(name), false) = (count, count.mentions(self.removal.size.0)) {
                let owner = (name, self.seen[name].wrapping_sub(1));
                self.losses.entry(owner).or_insert(before - rounds.len());
            }
        } else if let Some(size) = self.old_size.filter(|_| count.mentions(self.removal.size.0)) {
            // N - 1 lines belong to all but the first of N things, and 2N come two to each.
            let (each, lag) = match count {
                Expr::Apply(Operator::Multiply, _) => (before / size, 0),
                _ => (1, size.saturating_sub(before)),
            };
            let start = block.start.saturating_sub(lag) * each;
            remove(rounds, &(start..start + block.len() * each));
        }
    }

    fn merged_into(&mut self, vertex: Value) -> Value {
        let next = |vertex: &Value| self.merged.get(vertex).copied();
        let chain = std::iter::successors(Some(vertex), next).collect_vec();
        let last = chain[chain.len() - 1];
        self.merged.extend(chain[..chain.len() - 1].iter().map(|&vertex| (vertex, last)));
        last
    }

    /// A label as counted from 0.
    fn offset(&self, name: NameId, label: Value) -> Value {
        label - self.format.names[name].bounds.least.clamp(0, 1)
    }

    fn is_dropped(&self, name: NameId, label: Value) -> bool {
        self.offset(name, label).try_into().is_ok_and(|at| self.removal.block.contains(&at))
    }

    fn renumber(&mut self, part: &mut Part) {
        let Part::Number(name, value) = part else { return };
        let (owner, block) = (self.pass_by(*name, *value), &self.removal.block);
        let is_label =
            self.is_label[*name] && matches!(self.format.names[*name].kind, Kind::Number);
        if owner == self.removal.size {
            *value -= block.len() as Value;
        } else if self.old_size.is_some() && is_label {
            *value = self.merged_into(*value);
            let past_start = self.offset(*name, *value) - block.start as Value;
            *value -= past_start.clamp(0, block.len() as Value);
        }
        *value -= self.losses.get(&owner).map_or(0, |&lost| lost as Value);
    }
}
