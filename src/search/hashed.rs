//! States that are numbered as they are met.

use std::collections::hash_map::{HashMap, RandomState};
use std::hash::{BuildHasher, Hash, Hasher};

use super::states::States;

const TOO_MANY: &str = "too many states: do the moves go on for ever?";

/// What [`hashed`] returns: each state's number.
#[derive(Clone, Debug)]
pub struct Hashed<T>(HashMap<T, u32, QuickHasher>);

/// As states, the values of any type that is `Clone + Eq + Hash`. Only those that are reached take
/// memory. A move takes O(1) on average, besides hashing the state.
pub fn hashed<T>() -> Hashed<T> {
    // With a random seed, no fixed set of keys can be slow.
    let seed = RandomState::new().build_hasher().finish();
    Hashed(HashMap::with_hasher(QuickHasher(seed)))
}

impl<T: Clone + Eq + Hash> States for Hashed<T> {
    type State = T;
    const GROWS: bool = true;

    fn count(&self) -> u128 {
        0
    }

    #[inline]
    fn find(&self, state: &T) -> Option<usize> {
        self.0.get(state).map(|&number| number as usize)
    }

    #[inline]
    fn number(&mut self, state: &T) -> usize {
        if let Some(number) = self.find(state) {
            return number;
        }
        let number = self.0.len();
        self.0.insert(state.clone(), number.try_into().expect(TOO_MANY));
        number
    }
}

/// One multiplication for each word. The standard hasher would take most of a search's time.
#[derive(Clone, Debug)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // Joining the halves of the product lets every bit of the word change the result.
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl BuildHasher for QuickHasher {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        self.clone()
    }
}
