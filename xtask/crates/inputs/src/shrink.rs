//! Making a failing input smaller while it still fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::ControlFlow;

use anyhow::Result;
use probe::{Order, Read};
use referee::in_order;

use crate::edits::edits;
use crate::format::{value_count, End, Format, Reading};
use crate::survey::Survey;

/// Every step lowers this, so shrinking ends.
pub fn weight(reads: &[Read]) -> (usize, u128) {
    let values = reads
        .iter()
        .flat_map(|read| read.values.iter().map(|value| value.abs_diff(read.spec.simplest())));
    (value_count(reads), values.fold(0, u128::saturating_add))
}

pub struct Shrunk<F> {
    pub reads: Vec<Read>,
    /// What `fails` said of them, unless no step helped.
    pub failure: Option<F>,
    pub is_finished: bool,
}

/// Offers `fails` ever simpler inputs, each with whether it is whole, until none of them fails.
pub fn shrink<F: Send>(
    (format, survey): (&dyn Format, &Survey),
    reads: Vec<Read>,
    has_time: impl Fn() -> bool + Sync,
    fails: impl Fn(String, bool) -> Result<Option<F>> + Sync,
) -> Result<Shrunk<F>> {
    let mut best = Shrunk { reads, failure: None, is_finished: false };
    let hasher = RandomState::new();
    let fingerprint = |reads: &[Read]| hasher.hash_one(Values(reads));
    let (mut in_vain, mut first) = (HashSet::new(), 0);
    while has_time() {
        let (edits, limit) = (edits(&best.reads, &survey.counts), weight(&best.reads));
        // Going on from the edit that worked, and not from the first, keeps each pass linear.
        let order =
            (0..edits.len()).map(|turn| (first + turn) % edits.len()).take_while(|_| has_time());
        let mut offered = in_vain.clone();
        offered.insert(fingerprint(&best.reads));
        let candidates = order.map(|at| (at, edits[at].apply(&best.reads, &survey.counts)));
        let candidates = candidates.filter(|(_, reads)| offered.insert(fingerprint(reads)));
        let try_out = |(at, candidate): (usize, Vec<Read>)| {
            let print = fingerprint(&candidate);
            let Reading { reads, end } = format.follow(Order::Replay(candidate))?;
            let is_simpler = !matches!(end, End::Stopped(_)) && weight(&reads) < limit;
            let text = is_simpler
                .then(|| survey.layout.write(&reads))
                .filter(|text| format.is_valid(text));
            let failure = text.map(|text| fails(text, end == End::Whole)).transpose()?.flatten();
            Ok(failure.map(|failure| (at, reads, failure)).ok_or(print))
        };
        let step = in_order(candidates, try_out, Result::is_ok, |tried| {
            in_vain.extend(tried.as_ref().err().copied());
            Ok(tried.map_or(ControlFlow::Continue(()), ControlFlow::Break))
        })?;
        let Some((at, reads, failure)) = step else {
            best.is_finished = has_time();
            break;
        };
        first = match value_count(&reads) {
            // An edit that lowers a value by one would work again and again, and take all the time.
            count if count == limit.0 => at + 1,
            // After a large cut the bold edits are worth another try, and they are far quicker.
            count if count > 200 && count < limit.0 * 3 / 4 => 0,
            _ => at,
        };
        (best.reads, best.failure) = (reads, Some(failure));
    }
    Ok(best)
}

/// Hashes reads by their values alone.
struct Values<'a>(&'a [Read]);

impl Hash for Values<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|read| read.values.hash(state));
    }
}
