//! Edits that drop something whole: items, test cases, rows, columns, letters or vertices.

use std::collections::{HashMap, VecDeque};

use super::{Block, Edit, blocks, remove};
use crate::{Expr, Format, Kind, NameId, Operator, Part, Value};

/// Only so many counts and words are edited one by one. There are fewer after a while.
const MOST_OWNERS: usize = 24;

/// One value of a name: the name, and how many of its values come before.
type Owner = (NameId, usize);

/// Lowers a size, and drops that many of what it counts.
#[derive(Clone)]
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

/// Boldest first.
pub fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    let (mut sizes, mut open_loops, mut words) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = vec![0; format.names.len()];
    Part::visit(parts, &mut |part| match part {
        Part::Number(name, value) => {
            sizes.extend(
                format.names[*name]
                    .is_size
                    .then(|| ((*name, seen[*name]), usize::try_from(*value).unwrap_or(0))),
            );
            seen[*name] += 1;
        }
        Part::Word(name, letters) if format.names[*name].is_size => words.push(letters.len()),
        Part::Rounds(id, rounds) if format.loops[*id].until.is_some() => {
            open_loops.push(rounds.len())
        }
        _ => {}
    });
    sizes.truncate(MOST_OWNERS);
    let mut edits: Vec<(u32, Edit)> = Vec::new();
    let boldness = |length: usize, block: &Block| (length / block.len()).ilog2();
    let removal = |size, block: &Block, columns: &Block, way| Removal {
        size,
        block: block.clone(),
        columns: columns.clone(),
        way,
    };
    for (order, &(size, length)) in sizes.iter().enumerate() {
        let has_labels = (0..format.names.len()).any(|name| format.is_label(name, size.0));
        for block in blocks(length) {
            let ways = if has_labels {
                &[Way::Vertices, Way::Contract, Way::Items][..]
            } else {
                &[Way::Items]
            };
            for one in ways.iter().map(|&way| removal(size, &block, &block, way)) {
                edits.push((
                    boldness(length, &block),
                    Box::new(move |parts| one.apply(format, parts)),
                ));
            }
        }
        if (2..MOST_OWNERS).contains(&length) {
            let last = removal(size, &(length - 1..length), &(length - 1..length), Way::Items);
            edits.push((9, Box::new(move |parts| packed(format, parts, &last))));
        }
        // A row and a column together can keep a route whole where either alone would cut it.
        for &(other, width) in
            sizes[order..].iter().take(2).filter(|(_, width)| length.saturating_mul(*width) <= 100)
        {
            for (row, column) in (0..length)
                .flat_map(|row| (0..width).map(move |column| (row..row + 1, column..column + 1)))
            {
                let (first, second) = (
                    removal(size, &row, &column, Way::Items),
                    (other != size).then(|| removal(other, &column, &column, Way::Items)),
                );
                let both = Vec::from_iter(second.into_iter().chain([first]));
                let edit =
                    move |parts: &mut Vec<_>| both.iter().for_each(|one| one.apply(format, parts));
                edits.push((8, Box::new(edit)));
            }
        }
    }
    for (owner, &length) in open_loops.iter().enumerate().take(MOST_OWNERS) {
        for block in blocks(length) {
            edits.push((
                boldness(length, &block),
                Box::new(move |parts| {
                    let mut order = 0..;
                    Part::change(parts, &mut |part| match part {
                        Part::Rounds(id, rounds)
                            if format.loops[*id].until.is_some() && order.next() == Some(owner) =>
                        {
                            remove(rounds, &block)
                        }
                        _ => {}
                    });
                }),
            ));
        }
    }
    // From all words at once, and then from each.
    let all = words.iter().max().filter(|_| words.len() > 1).map(|&longest| (None, longest));
    for (owner, length) in all.into_iter().chain(
        words.iter().enumerate().take(MOST_OWNERS).map(|(owner, &length)| (Some(owner), length)),
    ) {
        // A pair of brackets must go together.
        let pairs = (1..length)
            .step_by(2)
            .map(|start| start..length.min(start + 2))
            .filter(|_| length < 40);
        for block in blocks(length).chain(pairs) {
            edits.push((
                boldness(length, &block),
                Box::new(move |parts| {
                    let mut order = 0..;
                    Part::change(parts, &mut |part| match part {
                        Part::Word(name, letters)
                            if format.names[*name].is_size
                                && owner.is_none_or(|owner| order.next() == Some(owner)) =>
                        {
                            remove(letters, &block)
                        }
                        _ => {}
                    });
                }),
            ));
        }
    }
    // By the share that they drop, so that one long count does not hold up another.
    edits.sort_by_key(|(boldness, _)| *boldness);
    edits.into_iter().map(|(_, edit)| edit).collect()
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
        let (seen, is_label) = (
            vec![0; format.names.len()],
            (0..format.names.len()).map(|name| format.is_label(name, self.size.0)).collect(),
        );
        let (merged, losses) = Default::default();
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
        let names = &self.format.names;
        let is_sized =
            |word: NameId| names[word].pattern().is_some_and(|it| it.names().contains(size));
        for part in parts {
            match part {
                Part::Number(name, value) => drop(self.pass_by(*name, *value)),
                Part::Word(name, letters) if self.old_size.is_some() && is_sized(*name) => {
                    let is_exact = Some(letters.len()) == self.old_size;
                    if is_exact || !self.format.names[*name].is_size {
                        remove(letters, if is_in_row { columns } else { block });
                    }
                }
                Part::Rounds(id, rounds) => {
                    let count = &self.format.loops[*id].count;
                    let is_counted = self.old_size.is_some() && count.mentions(*size);
                    if self.old_size.is_some() {
                        self.cut_rounds(count, rounds, if is_in_row { columns } else { block });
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
                    let gone = [(b, a), (a, b)]
                        .into_iter()
                        .find(|&(gone, kept)| gone != kept && self.is_dropped(name, gone));
                    self.merged.extend(gone);
                    gone.is_none() && a != b
                }
                ref labels => {
                    way == Way::Contract
                        || !labels.iter().any(|&(name, value)| self.is_dropped(name, value))
                }
            });
            if let (&Expr::Name(name), false) = (count, count.mentions(self.removal.size.0)) {
                self.losses
                    .entry((name, self.seen[name].wrapping_sub(1)))
                    .or_insert(before - rounds.len());
            }
        } else if let Some(size) = self.old_size.filter(|_| count.mentions(self.removal.size.0)) {
            // N - 1 lines belong to all but the first of N things, and 2N come two to each.
            let (each, lag) = if matches!(count, Expr::Apply(Operator::Multiply, _)) {
                (before / size, 0)
            } else {
                (1, size.saturating_sub(before))
            };
            let start = block.start.saturating_sub(lag) * each;
            remove(rounds, &(start..start + block.len() * each));
        }
    }

    fn merged_into(&mut self, vertex: Value) -> Value {
        let chain: Vec<_> =
            std::iter::successors(Some(vertex), |vertex| self.merged.get(vertex).copied())
                .collect();
        let last = chain[chain.len() - 1];
        self.merged.extend(chain[..chain.len() - 1].iter().map(|&vertex| (vertex, last)));
        last
    }

    /// A label as counted from 0.
    fn offset(&self, name: NameId, label: Value) -> Value {
        label - self.format.names[name].bounds.least.clamp(0, 1)
    }

    fn is_dropped(&self, name: NameId, label: Value) -> bool {
        usize::try_from(self.offset(name, label))
            .is_ok_and(|offset| self.removal.block.contains(&offset))
    }

    fn renumber(&mut self, part: &mut Part) {
        let Part::Number(name, value) = part else { return };
        let (owner, block) = (self.pass_by(*name, *value), &self.removal.block);
        if owner == self.removal.size {
            *value -= block.len() as Value;
        } else if self.old_size.is_some()
            && self.is_label[*name]
            && matches!(self.format.names[*name].kind, Kind::Number)
        {
            *value = self.merged_into(*value);
            *value -=
                (self.offset(*name, *value) - block.start as Value).clamp(0, block.len() as Value);
        }
        *value -= self.losses.get(&owner).map_or(0, |&lost| lost as Value);
    }
}
