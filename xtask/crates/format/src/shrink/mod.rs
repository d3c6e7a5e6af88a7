//! Making a failing input smaller while it still fails.
//!
//! An edit changes the parts of an input, and need not be careful. Its result is read by the format
//! again, which moves a number that has fallen out of its bounds, and refuses anything illegal.

mod edit;
mod removal;
mod removals;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;

use crate::format::Format;
use crate::parts::{Part, text_of};
use crate::read::Refusal;
use edit::Edit;

/// How many values there are, and how far from the simplest. Every step lowers it, so shrinking ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    pub values: usize,
    distance: u128,
}

/// The smallest failing input so far, which offers simpler ones.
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

impl Weight {
    fn of(format: &Format, parts: &[Part]) -> Self {
        let mut weight = Self { values: 0, distance: 0 };
        Part::visit(parts, &mut |part| match part {
            Part::Number(name, value) => {
                weight.add(1, value.abs_diff(format.names[*name].simplest()));
            }
            Part::Word(_, word) => {
                weight.add(word.len().max(1), word.iter().copied().map(values::rank).sum());
            }
            Part::Text(_) => weight.add(1, 0),
            Part::LineEnd | Part::Rounds(..) => weight.add(0, 1),
        });
        weight
    }

    fn add(&mut self, values: usize, distance: u128) {
        self.values += values;
        self.distance = self.distance.saturating_add(distance);
    }
}

impl<'a> Shrinker<'a> {
    /// Starts from a failing input, which must be legal.
    pub fn new(format: &'a Format, input: &str) -> Result<Self, Refusal> {
        let parts = format.read(input)?.parts;
        Ok(Self {
            format,
            weight: Weight::of(format, &parts),
            edits: edits(format, &parts),
            parts,
            first: 0,
            rejected: Mutex::default(),
        })
    }

    /// The turns to ask `step` for, in order. If none gives a failure, shrinking has ended.
    pub fn turns(&self) -> Range<usize> {
        self.first..self.first + self.edits.len()
    }

    /// The input that the edit of a turn makes, if that is legal, simpler and new.
    pub fn step(&self, turn: usize) -> Option<Step> {
        let edit = turn % self.edits.len();
        let mut edited = self.parts.clone();
        self.edits[edit](&mut edited);
        if edited == self.parts {
            return None;
        }
        let parts = self.format.mend(&text_of(self.format, &edited)).ok()?.parts;
        if Weight::of(self.format, &parts) >= self.weight {
            return None;
        }
        let text = text_of(self.format, &parts);
        if self.rejected.lock().contains(&FxBuildHasher.hash_one(&text)) {
            return None;
        }
        Some(Step { text, parts, edit })
    }

    /// Takes note that a step did not fail, so that it is not offered again.
    pub fn reject(&self, step: &Step) {
        self.rejected.lock().insert(FxBuildHasher.hash_one(&step.text));
    }

    /// Goes on from a step that failed.
    pub fn accept(&mut self, step: Step) {
        let weight = Weight::of(self.format, &step.parts);
        self.first = if weight.values == self.weight.values {
            // An edit that lowers a value by one would work again and again, and take all the time.
            step.edit + 1
        } else if weight.values < self.weight.values * 3 / 4 {
            // After a large cut the bold edits are worth another try, and they are far quicker.
            0
        } else {
            step.edit
        };
        self.weight = weight;
        self.edits = edits(self.format, &step.parts);
        self.parts = step.parts;
    }
}

fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    let mut edits = removals::edits(format, parts);
    edits.extend(values::edits(format, parts));
    edits
}
