//! States that are numbered as they are met.

use std::hash::{Hash, Hasher};

use super::states::States;

const TOO_MANY: &str = "too many states for the memory: do the moves go on for ever?";

/// What [`hashed`] returns.
//
// An open-addressed hash table. A `HashMap` hashes a new state twice, and takes up to half as
// long again.
#[derive(Clone, Debug)]
pub struct Hashed<T> {
    /// By their numbers.
    states: Vec<T>,
    /// A state's hash and number. At least half of them are vacant, with a hash of 0.
    slots: Vec<(u32, u32)>,
}

/// As states, the values of any type that is `Clone + Eq + Hash`. Only those reached take memory:
/// a copy each, and 16 to 32 bytes. A move takes O(1) on average, besides hashing the state.
pub fn hashed<T>() -> Hashed<T> {
    Hashed { states: Vec::new(), slots: vec![(0, 0); 64] }
}

impl<T: Clone + Eq + Hash> States for Hashed<T> {
    type State = T;
    const GROWS: bool = true;

    fn count(&self) -> u128 {
        0
    }

    fn find(&self, state: &T) -> Option<usize> {
        self.look_up(hash_of(state), Some(state)).ok()
    }

    #[inline]
    fn number(&mut self, state: &T) -> usize {
        let hash = hash_of(state);
        self.look_up(hash, Some(state)).unwrap_or_else(|vacant| {
            let number = self.states.len();
            self.slots[vacant] = (hash, number as u32);
            self.states.push(state.clone());
            if self.states.len() * 2 == self.slots.len() {
                self.grow();
            }
            number
        })
    }
}

impl<T: Eq + Hash> Hashed<T> {
    /// The number of `state`, or else the vacant slot where it belongs.
    #[inline]
    fn look_up(&self, hash: u32, state: Option<&T>) -> Result<usize, usize> {
        let mut slot = ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize;
        let mut step = 0;
        loop {
            let (other, number) = (self.slots[slot].0, self.slots[slot].1 as usize);
            if other == hash && state == Some(&self.states[number]) {
                return Ok(number);
            } else if other == 0 {
                return Err(slot);
            }
            // Ever longer steps get out of a crowd, and meet every slot of a power of two.
            step += 1;
            slot = (slot + step) & (self.slots.len() - 1);
        }
    }

    fn grow(&mut self) {
        let count = self.slots.len() * 2;
        self.slots.clear();
        let room = self.slots.try_reserve(count).and(self.states.try_reserve(count / 4));
        assert!(room.is_ok() && u32::try_from(count).is_ok(), "{TOO_MANY}");
        self.slots.resize(count, (0, 0));
        for (number, hash) in (0..).zip(self.states.iter().map(hash_of)) {
            if let Err(vacant) = self.look_up(hash, None) {
                self.slots[vacant] = (hash, number);
            }
        }
    }
}

/// The high bits, which a product mixes best. Never 0.
#[inline]
fn hash_of(state: &impl Hash) -> u32 {
    let mut hasher = QuickHasher(0);
    state.hash(&mut hasher);
    (hasher.finish() >> 32) as u32 | 1
}

/// One multiplication to a word. The standard hasher guards against attackers, and takes most of a
/// search's time.
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let word = self.0.rotate_left(5) ^ u64::from_le_bytes(word);
            self.0 = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
