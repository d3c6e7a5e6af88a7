//! The visited array, with a bit for each state so that it takes an eighth of the memory.

use super::states::{blanks, States};

pub struct Marks(Vec<u64>);

impl Marks {
    #[inline(always)]
    pub fn new(states: &impl States) -> Self {
        Self(blanks(states.count() / 64 + 1, 0))
    }

    #[inline(always)]
    pub fn is_visited<S: States>(&mut self, number: usize) -> bool {
        *S::entry(&mut self.0, number / 64, 0) & 1 << (number % 64) != 0
    }

    #[inline(always)]
    pub fn mark_visited(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline(always)]
    pub fn unmark(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }
}
