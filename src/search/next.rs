//! The queue: the one traversal under every question.

use std::mem::{self, ManuallyDrop};

use super::marks::Marks;
use super::states::States;
use super::vectors::{push, without_first};
use super::ways::Tally;

/// Takes the moves from one state. A search lends it to the closure that lists them.
pub struct Next<S: States> {
    pub(super) states: S,
    seen: Marks,
    /// Finished states, then from `head` the rest of this layer, then from `layer_end` the next.
    pub(super) queue: Vec<S::State>,
    head: usize,
    layer_end: usize,
    pub(crate) distance: u32,
    /// States that free moves have added to this layer.
    pub(super) free: Vec<S::State>,
    /// A waiting state can then be overtaken, so it is marked only as it leaves the queue.
    has_free_moves: bool,
    /// While ways are counted, every arrival matters, so a layer is marked only when it is whole.
    pub(super) tally: Option<Tally>,
}

impl<S: States> Next<S> {
    /// Adds a move to `state`, which counts as one. O(1).
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        let number = self.states.number(&state);
        if self.seen.has::<S>(number) {
            return;
        }
        if let Some(tally) = &mut self.tally {
            if !tally.arrive::<S>(number) {
                return;
            }
        } else if !self.has_free_moves {
            self.seen.flip(number);
        }
        self.push_unchecked(state);
    }

    /// Adds a move to each of `states`. O(1) each.
    #[inline(always)]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// Adds a move to `state` that costs nothing, which makes the search a 0-1 BFS. O(1).
    #[inline(always)]
    pub fn push_free(&mut self, state: S::State) {
        assert!(self.tally.is_none(), "ways cannot be counted over free moves");
        if !mem::replace(&mut self.has_free_moves, true) {
            self.flip_waiting();
        }
        if !self.seen.has::<S>(self.states.number(&state)) {
            push(&mut self.free, state);
        }
    }

    #[inline(always)]
    pub(crate) fn new(states: S) -> Self {
        Self::with_marks(states, false)
    }

    #[inline(always)]
    fn with_marks(states: S, are_bytes: bool) -> Self {
        Self {
            seen: Marks::new(states.table_size(), are_bytes),
            states,
            queue: Vec::new(),
            head: 0,
            layer_end: 0,
            distance: 0,
            free: Vec::new(),
            has_free_moves: false,
            tally: None,
        }
    }

    /// Runs `question` on an empty queue, faster than after [`new`](Self::new): with nothing to
    /// clean up after a panic, the fields can live in registers.
    #[inline(always)]
    pub(crate) fn lend<T>(
        states: S,
        marks_are_bytes: bool,
        question: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut next = ManuallyDrop::new(Self::with_marks(states, marks_are_bytes));
        let answer = question(&mut next);
        drop(ManuallyDrop::into_inner(next));
        answer
    }

    /// Queues a state whether or not it has been seen.
    #[inline(always)]
    pub(crate) fn push_unchecked(&mut self, state: S::State) {
        push(&mut self.queue, state);
    }

    /// Adds `starts`, and makes all that waits the layer in hand.
    #[inline(always)]
    pub(crate) fn start(&mut self, starts: impl IntoIterator<Item = S::State>) {
        self.extend(starts);
        self.layer_end = self.queue.len();
    }

    /// The nearest state that has not had its turn. It lies at `self.distance`.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<S::State> {
        if !self.has_free_moves {
            return self.pop_queue();
        }
        loop {
            let state = match self.free.pop() {
                Some(state) => state,
                None => self.pop_queue()?,
            };
            let number = self.states.number(&state);
            if !self.seen.has::<S>(number) {
                self.seen.flip(number);
                return Some(state);
            }
        }
    }

    #[inline(always)]
    fn pop_queue(&mut self) -> Option<S::State> {
        let state = self.queue.get(self.head)?.clone();
        if self.head == self.layer_end {
            // Dropping finished layers keeps the queue in a few pages that are already warm.
            if self.head >= 256 {
                self.queue = without_first(mem::take(&mut self.queue), self.head);
                self.head = 0;
            }
            self.layer_end = self.queue.len();
            self.distance += 1;
            if self.tally.is_some() {
                self.flip_waiting();
            }
        }
        self.head += 1;
        Some(state)
    }

    /// Marks the states in the queue if they were not marked, and the other way round.
    #[inline(always)]
    fn flip_waiting(&mut self) {
        for waiting in &self.queue[self.head..] {
            self.seen.flip(self.states.number(waiting));
        }
    }
}
