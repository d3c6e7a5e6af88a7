//! States that are numbered as they are met.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::states::States;

/// What [`hashed`] returns.
#[derive(Clone, Debug)]
pub struct Hashed<T>(HashMap<T, u32, BuildHasherDefault<QuickHasher>>);

/// As states, the values of any type that is `Clone + Eq + Hash`. Only those reached take memory:
/// a copy each, and a few bytes. A move takes O(1) on average, besides hashing the state.
pub fn hashed<T>() -> Hashed<T> {
    Hashed(HashMap::default())
}

impl<T: Clone + Eq + Hash> States for Hashed<T> {
    type State = T;
    const GROWS: bool = true;

    fn count(&self) -> u128 {
        0
    }

    fn find(&self, state: &T) -> Option<usize> {
        self.0.get(state).map(|&number| number as usize)
    }

    #[inline]
    fn number(&mut self, state: &T) -> usize {
        self.find(state).unwrap_or_else(|| {
            let number = self.0.try_reserve(1).ok().and(self.0.len().try_into().ok());
            let number =
                number.expect("too many states for the memory: do the moves go on for ever?");
            self.0.insert(state.clone(), number);
            number as usize
        })
    }
}

/// One multiplication to a word. The standard hasher guards against attackers, and takes most of a
/// search's time.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
