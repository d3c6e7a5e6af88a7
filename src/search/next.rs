//! The queue and the visited marks of a breadth-first search.
//!
//! The queue is kept as layers. A layer is the states at one distance, so a waiting state needs to
//! carry no distance of its own.

use std::mem;

use super::states::{table, States};
use super::way_count::WayCount;

/// Takes the moves from one state. A search lends it to the closure that lists them.
pub struct Next<S: States> {
    pub(super) states: S,
    /// The visited array, by the states' numbers.
    pub(super) seen: Vec<bool>,
    /// The layer that is being filled.
    pub(super) waiting: Vec<S::State>,
    /// Where the free moves from the current layer lead.
    pub(super) free: Vec<S::State>,
    /// States that are one move further, unless more free moves get to them first.
    postponed: Vec<S::State>,
    pub(super) distance: u32,
    /// Only the question `ways` has this.
    pub(super) count: Option<WayCount>,
}

impl<S: States> Next<S> {
    /// Adds a move to `state`, which counts as one. Panics if it is outside the states. O(1).
    #[inline]
    pub fn push(&mut self, state: S::State) {
        let number = self.states.number(&state);
        let seen = S::entry(&mut self.seen, number, false);
        if *seen {
            return;
        }
        if let Some(count) = &mut self.count {
            // Every move from this layer counts, so `ways` marks a state only when the layer ends.
            if count.add_move_to::<S>(number) {
                self.waiting.push(state);
            }
            return;
        }
        // Marking a state as it enters the queue keeps it from entering twice.
        *seen = true;
        self.waiting.push(state);
    }

    /// Adds a move to each of `states`. O(1) each.
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// Adds a move to `state` that costs nothing, which makes the search a 0-1 BFS. O(1).
    pub fn push_free(&mut self, state: S::State) {
        assert!(self.count.is_none(), "ways cannot be counted over free moves");
        self.push(state.clone());
        self.free.push(state);
    }

    /// How many moves from a start the current state is. A move that is pushed now arrives one
    /// later, so compare `distance() + 1` with the time at which a fire gets there. O(1).
    pub fn distance(&self) -> u32 {
        self.distance
    }

    pub(super) fn new(states: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let mut next = Self {
            seen: table(&states, false),
            states,
            waiting: Vec::new(),
            free: Vec::new(),
            postponed: Vec::new(),
            distance: 0,
            count: None,
        };
        // A start is reached with no move, as if by a free one.
        for start in starts {
            next.push_free(start);
        }
        next
    }

    /// Fills an empty `layer` with the nearest states that have not had their turn, and tells
    /// whether there are any.
    #[inline]
    pub(super) fn take_layer(&mut self, layer: &mut Vec<S::State>) -> bool {
        let has_free_moves = !self.free.is_empty() || !self.postponed.is_empty();
        if !has_free_moves || !self.put_free_states_first() {
            self.distance += 1;
        }
        mem::swap(layer, &mut self.waiting);
        !layer.is_empty()
    }

    /// Leaves only the new states of the free moves waiting, and tells whether there are any. If
    /// not, all that are one move further are waiting again.
    #[cold]
    fn put_free_states_first(&mut self) -> bool {
        if !self.free.is_empty() {
            for state in mem::take(&mut self.waiting) {
                self.seen[self.states.number(&state)] = false;
                self.postponed.push(state);
            }
            let free = mem::take(&mut self.free);
            self.extend(free);
            if !self.waiting.is_empty() {
                return true;
            }
        }
        let postponed = mem::take(&mut self.postponed);
        self.extend(postponed);
        false
    }
}
