//! Making a failing input smaller while it still fails.
//!
//! An edit changes the parts of an input, and need not be careful. Its result is read by the format
//! again, which moves a number that has fallen out of its bounds, and refuses anything illegal.

mod removals;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

use crate::read::{Mode, Refusal};
use crate::{Format, Part, text_of};

/// Beyond this many, items and values are edited only in blocks.
const MOST_SINGLES: usize = 128;

type Block = Range<usize>;
type Edit<'a> = Box<dyn Fn(&mut Vec<Part>) + Sync + 'a>;

/// How many values there are, and how far from the simplest. Every step lowers it, so shrinking ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    pub values: usize,
    distance: u128,
}

/// Holds the smallest failing input so far, and offers simpler ones.
pub struct Shrinker<'a> {
    format: &'a Format,
    parts: Vec<Part>,
    pub weight: Weight,
    edits: Vec<Edit<'a>>,
    /// Going on from the edit that worked, and not from the first, keeps each pass linear.
    first: usize,
    /// The hashes of the inputs that did not fail.
    rejected: Mutex<HashSet<u64>>,
}

/// A legal input that is simpler than the one in hand.
pub struct Step {
    pub text: String,
    parts: Vec<Part>,
    edit: usize,
}

fn weight(format: &Format, parts: &[Part]) -> Weight {
    let (mut values, mut distance) = (0, 0u128);
    Part::visit(parts, &mut |part| {
        let (count, far) = match part {
            Part::Number(name, value) => (1, value.abs_diff(format.names[*name].simplest())),
            Part::Word(_, word) => {
                (word.len().max(1), word.iter().copied().map(values::rank).sum())
            }
            Part::Text(_) => (1, 0),
            Part::LineEnd | Part::Rounds(..) => (0, 1),
        };
        (values, distance) = (values + count, distance.saturating_add(far));
    });
    Weight { values, distance }
}

impl<'a> Shrinker<'a> {
    pub fn new(format: &'a Format, input: &str) -> Result<Self, Refusal> {
        let parts = format.read(input)?.parts;
        let (weight, edits) = (weight(format, &parts), edits(format, &parts));
        Ok(Self { format, parts, weight, edits, first: 0, rejected: Mutex::default() })
    }

    /// The turns to ask `step` for, in order. If none gives a failure, shrinking has ended.
    pub fn turns(&self) -> Range<usize> {
        self.first..self.first + self.edits.len()
    }

    pub fn step(&self, turn: usize) -> Option<Step> {
        let (format, edit, mut edited) = (self.format, turn % self.edits.len(), self.parts.clone());
        self.edits[edit](&mut edited);
        let edited = (edited != self.parts).then(|| text_of(format, &edited))?;
        let parts = format.read_with(&edited, Mode::Mend).ok()?.parts;
        let text = (weight(format, &parts) < self.weight).then(|| text_of(format, &parts))?;
        let is_new = !self.rejected.lock().contains(&FxBuildHasher.hash_one(&text));
        is_new.then_some(Step { text, parts, edit })
    }

    /// The step did not fail, so it is not offered again.
    pub fn reject(&self, step: &Step) {
        self.rejected.lock().insert(FxBuildHasher.hash_one(&step.text));
    }

    pub fn accept(&mut self, Step { parts, edit, .. }: Step) {
        let (before, after) = (self.weight.values, weight(self.format, &parts));
        self.first = match after.values {
            // An edit that lowers a value by one would work again and again, and take all the time.
            count if count == before => edit + 1,
            // After a large cut the bold edits are worth another try, and they are far quicker.
            count if count < before * 3 / 4 => 0,
            _ => edit,
        };
        (self.weight, self.edits, self.parts) = (after, edits(self.format, &parts), parts);
    }
}

fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    removals::edits(format, parts).into_iter().chain(values::edits(format, parts)).collect()
}

/// Blocks that cover `0..length`: halves, then quarters, and so on.
fn blocks(length: usize) -> impl Iterator<Item = Block> + Clone {
    let half = |size: &usize| (*size > 1).then(|| size.div_ceil(2));
    let sizes = std::iter::successors(Some(length.div_ceil(2)), half);
    let of_size =
        move |size| (0..length).step_by(size).rev().map(move |at| at..length.min(at + size));
    sizes.filter(move |&size| size > 0 && length / size <= MOST_SINGLES).flat_map(of_size)
}

fn remove<T>(items: &mut Vec<T>, block: &Block) {
    items.drain(block.start.min(items.len())..block.end.min(items.len()));
}
