//! The queue and the visited marks that every breadth-first question uses.

use std::collections::VecDeque;
use std::mem::replace;

use super::states::{table, States};

/// Takes the moves from one state. A search lends it to the closure that lists them.
pub struct Next<S: States> {
    pub(super) states: S,
    /// Each waiting state, with its distance and its parent's turn. A start has the parent 0.
    pub(super) queue: VecDeque<(S::State, u32, u32)>,
    /// The visited array, by the states' numbers: which have entered the queue.
    pub(super) entered: Vec<bool>,
    /// Which have left it. Only a free move can queue a state twice, so the first one makes this.
    left: Option<Vec<bool>>,
    /// False while ways are counted, as a second arrival matters then.
    pub(super) marks_on_push: bool,
    pub(super) distance: u32,
    /// How many states have left the queue.
    turn: u32,
}

impl<S: States> Next<S> {
    /// Adds a move to `state`, which counts as one. Panics if it is outside the states. O(1).
    #[inline]
    pub fn push(&mut self, state: S::State) {
        let entered = S::entry(&mut self.entered, self.states.number(&state), false);
        if !*entered {
            // Marking a state as it enters the queue keeps it from entering twice.
            *entered = self.marks_on_push;
            self.queue.push_back((state, self.distance + 1, self.turn));
        }
    }

    /// Adds a move to each of `states`. O(1) each.
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// Adds a move to `state` that costs nothing, which makes the search a 0-1 BFS. O(1).
    pub fn push_free(&mut self, state: S::State) {
        assert!(self.marks_on_push, "ways cannot be counted over free moves");
        if self.left.is_none() {
            let left = self.left.insert(self.entered.clone());
            self.queue.iter().for_each(|(waiting, ..)| left[self.states.number(waiting)] = false);
        }
        // It may be waiting already, but further away. So it enters again, at the front.
        *S::entry(&mut self.entered, self.states.number(&state), false) = true;
        self.queue.push_front((state, self.distance, self.turn));
    }

    /// How many moves from a start the current state is. A move that is pushed now arrives one
    /// later, so compare `distance() + 1` with the time at which a fire gets there. O(1).
    pub fn distance(&self) -> u32 {
        self.distance
    }

    pub(super) fn new(states: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let (entered, left) = (table(&states, false), None);
        let queue = VecDeque::new();
        let mut next =
            Self { states, queue, entered, left, marks_on_push: true, distance: 0, turn: 0 };
        starts.into_iter().for_each(|start| next.start(start));
        next
    }

    pub(super) fn start(&mut self, state: S::State) {
        if !replace(S::entry(&mut self.entered, self.states.number(&state), false), true) {
            self.queue.push_back((state, 0, 0));
        }
    }

    /// The nearest state that has not had its turn, and its parent's turn.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(S::State, u32)> {
        loop {
            let (state, distance, parent) = self.queue.pop_front()?;
            if let Some(left) = &mut self.left {
                if replace(S::entry(left, self.states.number(&state), false), true) {
                    continue;
                }
            }
            (self.distance, self.turn) = (distance, self.turn.wrapping_add(1));
            return Some((state, parent));
        }
    }
}
