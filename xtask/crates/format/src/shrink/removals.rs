//! Edits that drop something whole: items, test cases, rows, columns, letters or vertices.

use std::collections::VecDeque;

use super::edit::{Block, Edit, blocks, remove};
use super::removal::{Occurrence, Removal, Way};
use crate::expr::NameId;
use crate::format::Format;
use crate::parts::Part;

/// Only so many counts and words are edited one by one. There are fewer after a while.
const MOST_OWNERS: usize = 24;
/// Only a grid of at most so many cells loses each row together with each column.
const MOST_CELLS_TO_CROSS: usize = 100;
/// Only a word that is shorter than this loses each pair of letters.
const SHORT_WORD: usize = 40;
/// The edits that are seldom needed come after the blocks.
const CROSSING_RANK: u32 = 8;
const PACKING_RANK: u32 = 9;

/// An edit, and how soon it is tried.
struct Ranked<'a> {
    rank: u32,
    edit: Edit<'a>,
}

/// A size in the input, and its value.
#[derive(Clone, Copy)]
struct Count {
    size: Occurrence,
    length: usize,
}

/// The edits for an input. The boldest come first, so that one long count does not hold up another.
pub fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    let mut counts = Vec::new();
    let mut open_loops = Vec::new();
    let mut words = Vec::new();
    let mut seen = vec![0; format.names.len()];
    Part::visit(parts, &mut |part| match *part {
        Part::Number(name, value) if format.names[name].is_size => {
            let size = Occurrence { name, index: seen[name] };
            counts.push(Count { size, length: usize::try_from(value).unwrap_or(0) });
            seen[name] += 1;
        }
        Part::Word(name, ref letters) if format.names[name].is_size => words.push(letters.len()),
        Part::Rounds(id, ref all) if format.loops[id].until.is_some() => open_loops.push(all.len()),
        _ => {}
    });
    counts.truncate(MOST_OWNERS);

    let mut all = Vec::new();
    for (order, &count) in counts.iter().enumerate() {
        all.extend(of_count(format, count));
        for &columns in counts[order..].iter().take(2) {
            all.extend(crossings(format, count, columns));
        }
    }
    for (owner, &length) in open_loops.iter().enumerate().take(MOST_OWNERS) {
        for block in blocks(length) {
            let rank = rank_of(&block, length);
            all.push(Ranked { rank, edit: without_rounds(format, owner, block) });
        }
    }
    if words.len() > 1 {
        let longest = words.iter().copied().max().unwrap_or(0);
        all.extend(of_words(format, None, longest));
    }
    for (owner, &length) in words.iter().enumerate().take(MOST_OWNERS) {
        all.extend(of_words(format, Some(owner), length));
    }
    all.sort_by_key(|ranked| ranked.rank);
    all.into_iter().map(|ranked| ranked.edit).collect()
}

/// A half has rank 1, a quarter rank 2, and so on.
fn rank_of(block: &Block, length: usize) -> u32 {
    (length / block.len()).ilog2()
}

fn of_count(format: &Format, Count { size, length }: Count) -> Vec<Ranked<'_>> {
    let has_labels = (0..format.names.len()).any(|name| format.is_label(name, size.name));
    let ways =
        if has_labels { &[Way::Vertices, Way::Contract, Way::Items][..] } else { &[Way::Items] };
    let mut edits = Vec::new();
    for block in blocks(length) {
        for &way in ways {
            let removal = Removal { size, block: block.clone(), columns: block.clone(), way };
            let edit = Box::new(move |parts: &mut Vec<Part>| removal.apply(format, parts));
            edits.push(Ranked { rank: rank_of(&block, length), edit });
        }
    }
    if (2..MOST_OWNERS).contains(&length) {
        let last = Removal::of_one(size, length - 1, length - 1);
        let edit = Box::new(move |parts: &mut Vec<Part>| pack(format, parts, &last));
        edits.push(Ranked { rank: PACKING_RANK, edit });
    }
    edits
}

/// A row and a column together can keep a route whole where either alone would cut it. In a square
/// grid, both counts are the same.
fn crossings(format: &Format, rows: Count, columns: Count) -> Vec<Ranked<'_>> {
    let mut edits = Vec::new();
    let cells = rows.length.saturating_mul(columns.length);
    if cells == 0 || cells > MOST_CELLS_TO_CROSS {
        return edits;
    }
    for row in 0..rows.length {
        for column in 0..columns.length {
            let edit = Box::new(move |parts: &mut Vec<Part>| {
                if columns.size != rows.size {
                    Removal::of_one(columns.size, column, column).apply(format, parts);
                }
                Removal::of_one(rows.size, row, column).apply(format, parts);
            });
            edits.push(Ranked { rank: CROSSING_RANK, edit });
        }
    }
    edits
}

/// `owner` counts the words whose length is free. With none, all of them are cut at once.
fn of_words(format: &Format, owner: Option<usize>, length: usize) -> Vec<Ranked<'_>> {
    let mut blocks = blocks(length);
    if length < SHORT_WORD {
        // A pair of brackets must go together.
        blocks.extend((1..length).step_by(2).map(|start| start..length.min(start + 2)));
    }
    let mut edits = Vec::new();
    for block in blocks {
        let rank = rank_of(&block, length);
        edits.push(Ranked { rank, edit: without_letters(format, owner, block) });
    }
    edits
}

/// `owner` counts the loops with `until`.
fn without_rounds(format: &Format, owner: usize, block: Block) -> Edit<'_> {
    Box::new(move |parts| {
        let mut order = 0;
        Part::change(parts, &mut |part| {
            if let Part::Rounds(id, rounds) = part
                && format.loops[*id].until.is_some()
            {
                if order == owner {
                    remove(rounds, &block);
                }
                order += 1;
            }
        });
    })
}

fn without_letters(format: &Format, owner: Option<usize>, block: Block) -> Edit<'_> {
    Box::new(move |parts| {
        let mut order = 0;
        Part::change(parts, &mut |part| {
            if let Part::Word(name, letters) = part
                && format.names[*name].is_size
            {
                if owner.is_none_or(|owner| owner == order) {
                    remove(letters, &block);
                }
                order += 1;
            }
        });
    })
}

/// Moves each name's values to the front as it removes, less the simplest ones. A few that matter
/// can be spread so that every row and column has one.
fn pack(format: &Format, parts: &mut [Part], removal: &Removal) {
    let simplest = |name: NameId| format.names[name].simplest();
    let mut kept = vec![VecDeque::new(); format.names.len()];
    Part::visit(parts, &mut |part| {
        if let Part::Number(name, value) = *part
            && value != simplest(name)
        {
            kept[name].push_back(value);
        }
    });
    removal.apply(format, parts);
    Part::change(parts, &mut |part| {
        if let Part::Number(name, value) = part
            && !format.names[*name].is_size
        {
            *value = kept[*name].pop_front().unwrap_or(simplest(*name));
        }
    });
}
