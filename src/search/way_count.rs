//! Adding up the shortest ways to each state.

use std::collections::HashMap;

use super::states::{table, States};

/// For each state, the sum of the ways to the states that have a move to it.
///
/// Most sums are small, so they are kept in bytes: a table of `u64` takes longer to get from the
/// system than the whole search of 12851 does.
pub(super) struct WayCount {
    /// The ways to the state whose moves are being listed.
    pub to_current: u64,
    /// By the states' numbers.
    small: Vec<u8>,
    /// What did not fit there.
    large: HashMap<usize, u64>,
}

impl WayCount {
    pub fn new(states: &impl States) -> Self {
        Self { to_current: 0, small: table(states, 0), large: HashMap::new() }
    }

    /// Counts a move from the current state, and tells whether it is the first to its target.
    #[inline]
    pub fn add_move_to<S: States>(&mut self, number: usize) -> bool {
        let small = S::entry(&mut self.small, number, 0);
        let is_first = *small == 0;
        let fitting = self.to_current.min(u64::from(u8::MAX - *small));
        *small += fitting as u8;
        if fitting < self.to_current {
            self.add_large(number, self.to_current - fitting);
        }
        is_first
    }

    #[cold]
    fn add_large(&mut self, number: usize, ways: u64) {
        let large = self.large.entry(number).or_default();
        *large = large.saturating_add(ways);
    }

    /// The number of ways to a state. It is asked for once.
    #[inline]
    pub fn take(&mut self, number: usize) -> u64 {
        match self.small[number] {
            u8::MAX => self.large.remove(&number).unwrap_or(0).saturating_add(u8::MAX.into()),
            small => small.into(),
        }
    }
}
