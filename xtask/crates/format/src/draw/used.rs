//! The values that `distinct` has seen.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::format::Format;
use crate::model::{Call, Place, Property};
use crate::state::{Key, State};

/// For each call, a hash of each value or tuple so far.
pub struct Used {
    by_call: Vec<FxHashSet<u64>>,
}

impl Used {
    pub fn new(format: &Format) -> Self {
        Self { by_call: vec![FxHashSet::default(); format.calls.len()] }
    }

    /// Whether giving a place this value would break a `distinct`.
    pub fn contains(&self, state: &State, place: &Place, key: Key) -> bool {
        place.calls.iter().any(|&id| {
            let hash = hash_of(state, &state.format.calls[id], place, key);
            hash.is_some_and(|hash| self.by_call[id].contains(&hash))
        })
    }

    /// Takes note of a place's value, before the state records it.
    #[inline(always)]
    pub fn insert(&mut self, state: &State, place: &Place, key: Key) {
        for &id in &place.calls {
            if let Some(hash) = hash_of(state, &state.format.calls[id], place, key) {
                self.by_call[id].insert(hash);
            }
        }
    }
}

/// The hash of the tuple that a value completes. `None` unless the call is a `distinct` that ends here.
fn hash_of(state: &State, call: &Call, place: &Place, key: Key) -> Option<u64> {
    if call.property != Property::Distinct || call.names.iter().max() != Some(&place.name) {
        return None;
    }
    // With its scope's start, so that one set serves all the rounds of that scope.
    let mut hash = FxBuildHasher.hash_one((key, state.start(place.name, call.scope)));
    for &other in call.names.iter().filter(|&&other| other != place.name) {
        let latest = (state.words[other].last(), state.columns[other].last());
        hash = FxBuildHasher.hash_one((hash, latest));
    }
    Some(hash)
}
