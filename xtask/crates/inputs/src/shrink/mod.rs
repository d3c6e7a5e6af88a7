//! Making a failing input smaller while it still fails.
//!
//! An edit changes the parts of an input, and need not be careful. Its result is read by the format
//! again, which moves a number that has fallen out of its bounds, and refuses anything illegal.

mod removals;
mod values;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use anyhow::Result;
use referee::in_order;

use crate::format::{text_of, Format, Part};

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

pub struct Shrunk<F> {
    pub weight: Weight,
    /// What `fails` said of the smallest input, unless no step helped.
    pub failure: Option<F>,
    pub is_finished: bool,
}

pub fn weight(format: &Format, parts: &[Part]) -> Weight {
    let mut weight = Weight { values: 0, distance: 0 };
    Part::visit(parts, &mut |part| {
        let (values, distance) = match part {
            Part::Number(name, value) => (1, value.abs_diff(format.names[*name].simplest())),
            Part::Word(_, letters) => {
                (letters.len().max(1), letters.iter().map(|&letter| values::rank(letter)).sum())
            }
            Part::Text(_) => (1, 0),
            Part::LineEnd | Part::Rounds(..) => (0, 1),
        };
        weight = Weight {
            values: weight.values + values,
            distance: weight.distance.saturating_add(distance),
        };
    });
    weight
}

/// Offers `fails` ever simpler legal inputs, until none of them fails.
pub fn shrink<F: Send>(
    format: &Format,
    mut parts: Vec<Part>,
    has_time: impl Fn() -> bool + Sync,
    fails: impl Fn(String) -> Result<Option<F>> + Sync,
) -> Result<Shrunk<F>> {
    let mut best = Shrunk { weight: weight(format, &parts), failure: None, is_finished: false };
    let (hasher, in_vain, mut first) = (RandomState::new(), Mutex::new(HashSet::new()), 0);
    let in_vain = || in_vain.lock().expect("nothing panics with it");
    while has_time() {
        let mut edits = removals::edits(format, &parts);
        edits.extend(values::edits(format, &parts));
        // Going on from the edit that worked, and not from the first, keeps each pass linear.
        let order =
            (0..edits.len()).map(|turn| (first + turn) % edits.len()).take_while(|_| has_time());
        let try_out = |at: usize| {
            let mut edited = parts.clone();
            edits[at](&mut edited);
            let read = (edited != parts)
                .then(|| format.read_mending(&text_of(format, &edited)).ok())
                .flatten();
            let Some(reading) = read.filter(|reading| weight(format, &reading.parts) < best.weight)
            else {
                return Ok(None);
            };
            let text = text_of(format, &reading.parts);
            let hash = hasher.hash_one(&text);
            let is_known = in_vain().contains(&hash);
            let failure = if is_known { None } else { fails(text)? };
            in_vain().extend(failure.is_none().then_some(hash));
            Ok(failure.map(|failure| (at, reading.parts, failure)))
        };
        let step = in_order(order, try_out, Option::is_some, |tried| {
            Ok(tried.map_or(ControlFlow::Continue(()), ControlFlow::Break))
        })?;
        let Some((at, smaller, failure)) = step else {
            best.is_finished = has_time();
            break;
        };
        let (before, after) = (best.weight.values, weight(format, &smaller));
        first = match after.values {
            // An edit that lowers a value by one would work again and again, and take all the time.
            count if count == before => at + 1,
            // After a large cut the bold edits are worth another try, and they are far quicker.
            count if count < before * 3 / 4 => 0,
            _ => at,
        };
        drop(edits);
        (parts, best.weight, best.failure) = (smaller, after, Some(failure));
    }
    Ok(best)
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

fn remove<T>(items: &mut Vec<T>, block: &Block) {
    items.drain(block.start.min(items.len())..block.end.min(items.len()));
}
