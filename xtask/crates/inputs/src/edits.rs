//! Ways to simplify the reads of an input. An edit need not be careful: its result is replayed
//! through the readers, which makes it an input again.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use probe::{Read, Shape, Value};

/// Beyond this many, items and values are edited only in blocks.
const MOST_SINGLES: usize = 128;

type Block = Range<usize>;

#[derive(Clone)]
pub enum Edit {
    /// Lowers the count at a read, and drops that block of what it counts.
    Drop {
        count: usize,
        block: Block,
        of: Items,
    },
    /// Drops some reads, as of a test case that no count announces.
    DropReads(Block),
    /// From one word, or from all.
    DropLetters {
        word: Option<usize>,
        block: Block,
    },
    /// Makes a block of all the values, counts aside, as simple as can be.
    Blank(Block),
    Set {
        read: usize,
        at: usize,
        to: Value,
    },
    /// Wherever the value stands, counts aside.
    Replace {
        from: Value,
        to: Value,
    },
    /// These two move all numbers at once, which keeps their order or their differences.
    Divide(Value),
    Subtract(Value),
    Both(Box<[Edit; 2]>),
}

/// What a count might be counting.
#[derive(Clone, Copy, PartialEq)]
pub enum Items {
    /// Stretches of reads of any length, such as test cases.
    Stretches,
    /// Items of lists, rows of tables and grids, and the vertices that later numbers name.
    Rows,
    /// Columns of tables and grids, and letters of words.
    Columns,
}

/// Blocks that cover `0..length`: halves, then quarters, and so on.
fn blocks(length: usize) -> impl Iterator<Item = Block> + Clone {
    let sizes = std::iter::successors(Some(length.div_ceil(2)), |size| {
        (*size > 1).then(|| size.div_ceil(2))
    });
    let sizes = sizes.filter(move |&size| size > 0 && length / size <= MOST_SINGLES);
    sizes.flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

/// The reads after a count, up to the next one of its name.
fn scope(reads: &[Read], count: usize) -> Block {
    let later = reads[count + 1..].iter().position(|read| read.spec.name == reads[count].spec.name);
    count + 1..later.map_or(reads.len(), |later| count + 1 + later)
}

/// Boldest first. `counts` are the names that set a size.
pub fn edits(reads: &[Read], counts: &[String]) -> Vec<Edit> {
    [structural_edits(reads, counts), value_edits(reads, counts)].concat()
}

fn structural_edits(reads: &[Read], counts: &[String]) -> Vec<Edit> {
    let places = |shape| (0..reads.len()).filter(move |&at| reads[at].spec.shape == shape);
    let counted: Vec<_> = places(Shape::Number)
        .filter(|&at| counts.contains(&reads[at].spec.name))
        .take(32)
        .collect();
    let length = |count: usize| usize::try_from(reads[count].values[0]).unwrap_or(0);
    let drop = |count, block, of| Edit::Drop { count, block, of };
    let mut edits = Vec::new();
    for name in counts {
        let starts: Vec<_> = (0..reads.len()).filter(|&at| reads[at].spec.name == *name).collect();
        let stretches = blocks(starts.len().saturating_sub(1));
        edits
            .extend(stretches.map(|block| Edit::DropReads(starts[block.start]..starts[block.end])));
    }
    for (index, &count) in counted.iter().enumerate() {
        for block in blocks(length(count)) {
            edits.extend(
                [Items::Stretches, Items::Rows, Items::Columns]
                    .map(|of| drop(count, block.clone(), of)),
            );
        }
        // A square loses a row and a column together. In a maze, that can keep a route whole.
        for &other in counted[index..].iter().take(2) {
            let is_cheap = length(count).saturating_mul(length(other)) <= 64;
            for rows in blocks(length(count)) {
                let fits =
                    |columns: &Block| *columns == rows || is_cheap && columns.len() == rows.len();
                for columns in blocks(length(other)).filter(fits) {
                    let both = [
                        drop(count, rows.clone(), Items::Rows),
                        drop(other, columns, Items::Columns),
                    ];
                    edits.push(Edit::Both(both.into()));
                }
            }
        }
    }
    let longest = places(Shape::Word).map(|word| reads[word].width).max().unwrap_or(0);
    edits.extend(blocks(longest).map(|block| Edit::DropLetters { word: None, block }));
    for word in places(Shape::Word).take(32) {
        edits.extend(
            blocks(reads[word].width).map(|block| Edit::DropLetters { word: Some(word), block }),
        );
    }
    // By the share that they drop, so that one long count does not hold up another.
    edits.sort_by_key(|edit| match edit {
        Edit::Drop { count, block, .. } => (length(*count) / block.len()).ilog2(),
        Edit::DropLetters { block, .. } => (longest / block.len()).ilog2(),
        Edit::DropReads(block) => (reads.len() / block.len()).ilog2(),
        _ => 3,
    });
    edits
}

fn is_free(read: &Read, counts: &[String]) -> bool {
    read.spec.shape == Shape::Word || !counts.contains(&read.spec.name)
}

fn value_edits(reads: &[Read], counts: &[String]) -> Vec<Edit> {
    let free = || reads.iter().filter(|read| is_free(read, counts)).flat_map(|read| &read.values);
    let largest = free().map(|value| value.saturating_abs()).max().unwrap_or(0);
    let mut edits: Vec<_> =
        halvings(largest).filter(|&by| by > 1).step_by(3).chain([2]).map(Edit::Divide).collect();
    let kinds: Vec<_> = free().copied().collect::<BTreeSet<_>>().into_iter().collect();
    if kinds.len() <= 32 {
        edits.extend(
            kinds
                .iter()
                .flat_map(|&from| [0, from - from.signum()].map(|to| Edit::Replace { from, to })),
        );
    }
    edits.extend(blocks(free().count()).map(Edit::Blank));
    edits.extend(halvings(largest).map(Edit::Subtract));
    let numbers = reads
        .iter()
        .enumerate()
        .filter(|(_, read)| read.spec.alphabet.is_empty() && read.spec.shape != Shape::More);
    let numbers = numbers.flat_map(|(read, Read { spec, values, .. })| {
        values.iter().enumerate().map(move |(at, &value)| (read, at, spec.simplest(), value))
    });
    for (read, at, simplest, value) in numbers.take(MOST_SINGLES) {
        let (far, sign) = ((value - simplest).saturating_abs(), (value - simplest).signum());
        let nearer = (0..far.min(4)).chain(halvings(far).map(|step| far - step));
        edits.extend(nearer.map(|far| Edit::Set { read, at, to: simplest + sign * far }));
    }
    edits
}

/// The powers of two up to `most`, largest first.
fn halvings(most: Value) -> impl Iterator<Item = Value> {
    (0..Value::BITS - most.leading_zeros()).rev().map(|shift| 1 << shift)
}

impl Edit {
    pub fn apply(&self, reads: &[Read], counts: &[String]) -> Vec<Read> {
        let mut edited = reads.to_vec();
        let mut change_free = |numbers_only: bool, change: &dyn Fn(usize, Value) -> Value| {
            let free = edited.iter_mut().filter(|read| is_free(read, counts));
            let free = free.filter(|read| !numbers_only || read.spec.alphabet.is_empty());
            let values = free.flat_map(|Read { spec, values, .. }| {
                values.iter_mut().map(|value| (&*spec, value))
            });
            values
                .enumerate()
                .for_each(|(at, (spec, value))| *value = spec.clamp(change(at, *value)));
        };
        match *self {
            Self::Blank(ref block) => {
                change_free(false, &|at, value| if block.contains(&at) { 0 } else { value })
            }
            Self::Replace { from, to } => {
                change_free(false, &|_, value| if value == from { to } else { value })
            }
            Self::Divide(by) => change_free(true, &|_, value| value / by),
            Self::Subtract(step) => change_free(true, &|_, value| {
                (value.saturating_abs() - step).max(0) * value.signum()
            }),
            Self::Set { read, at, to } => edited[read].values[at] = to,
            Self::DropReads(ref block) => drop(edited.drain(block.clone())),
            Self::DropLetters { word, ref block } => {
                let words = edited.iter_mut().enumerate().filter(|(at, read)| {
                    read.spec.shape == Shape::Word && word.is_none_or(|word| word == *at)
                });
                words.for_each(|(_, read)| drop_columns(read, block));
            }
            Self::Drop { .. } => return drop_items(reads, &[self]),
            Self::Both(ref both) => return drop_items(reads, &[&both[0], &both[1]]),
        }
        edited
    }
}

/// Each drop is judged on the reads as they were, so two of them can cut one table both ways.
fn drop_items(reads: &[Read], drops: &[&Edit]) -> Vec<Read> {
    let (mut edited, mut is_dropped) = (reads.to_vec(), vec![false; reads.len()]);
    for drop in drops {
        let &&Edit::Drop { count, ref block, of } = drop else { continue };
        let (length, scope) = (reads[count].values[0] as usize, scope(reads, count));
        edited[count].values[0] = (length - block.len()) as Value;
        let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
        for at in scope.clone() {
            places.entry(&reads[at].spec.name).or_default().push(at);
            cut_within(&mut edited[at], &reads[at], length, block, of);
        }
        if of == Items::Stretches {
            if let Some(starts) = places.values().filter(|places| places.len() == length).min() {
                is_dropped
                    [starts[block.start]..starts.get(block.end).copied().unwrap_or(scope.end)]
                    .fill(true);
            }
            continue;
        }
        // A tree has one edge fewer than it has vertices.
        for places in places
            .values()
            .filter(|places| places.len() % length == 0 || places.len() + 1 == length)
        {
            let per_item = places.len().div_ceil(length);
            for (turn, &at) in places.iter().enumerate() {
                let item = if of == Items::Rows {
                    turn / per_item + length.saturating_sub(places.len())
                } else {
                    turn % length
                };
                is_dropped[at] |= block.contains(&item);
            }
        }
    }
    edited
        .into_iter()
        .zip(is_dropped)
        .filter(|(_, is_dropped)| !is_dropped)
        .map(|(read, _)| read)
        .collect()
}

/// Cuts a grid or a word that is `length` long, or renumbers a value that is one of `length`.
fn cut_within(read: &mut Read, before: &Read, length: usize, block: &Block, of: Items) {
    let spec = &before.spec;
    match (of, spec.shape) {
        (Items::Rows, Shape::Grid) if spec.height == length => {
            read.values.drain(block.start * read.width..block.end * read.width);
        }
        (Items::Columns, Shape::Grid | Shape::Word) if before.width == length => {
            drop_columns(read, block)
        }
        (Items::Rows, Shape::Number) if spec.most.abs_diff(spec.least) == length as u128 - 1 => {
            let above = read.values[0] - spec.least - block.start as Value;
            read.values[0] -= above.clamp(0, block.len() as Value);
        }
        _ => {}
    }
}

fn drop_columns(read: &mut Read, block: &Block) {
    let kept = |row: &[Value]| {
        (0..row.len())
            .filter(|column| !block.contains(column))
            .map(|column| row[column])
            .collect::<Vec<_>>()
    };
    read.values = read.rows().flat_map(kept).collect();
    read.width -= block.clone().filter(|&column| column < read.width).count();
}
