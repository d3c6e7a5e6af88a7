//! The queue and the visited marks, under every question: the loop of `examples/plain_p2178.rs`.
//!
//! `inline(always)` makes one function of a question, its moves and this. That saves a third of
//! the time.

use std::mem::{replace, ManuallyDrop};

use super::marks::Marks;
use super::queue::Queue;
use super::states::States;
use super::ways::Counts;

/// Takes the moves from one state. A search lends it to the closure that lists them.
pub struct Next<S: States> {
    pub(super) states: S,
    marks: Marks,
    pub(super) queue: Queue<S::State>,
    /// So many at the front of the queue are at `distance`, and the rest are one move further.
    pub(super) left_in_layer: usize,
    distance: u32,
    /// The states that free moves have reached. They go before the queue.
    pub(super) free: Vec<S::State>,
    /// A waiting state can then be overtaken, so it is marked only as it leaves the queue.
    has_free_moves: bool,
    /// While ways are counted, every arrival matters, so a layer is marked only when it is whole.
    pub(super) counts: Option<Counts>,
}

impl<S: States> Next<S> {
    /// Adds a move to `state`, which counts as one. Panics if it is outside the states. O(1).
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        let number = self.states.number(&state);
        if self.marks.is_visited::<S>(number) {
            return;
        }
        if let Some(counts) = &mut self.counts {
            if !counts.arrive::<S>(number) {
                return;
            }
        } else if !self.has_free_moves {
            // Marking a state as it enters the queue keeps it from entering twice.
            self.marks.mark_visited(number);
        }
        self.queue.push_back(state);
    }

    /// Adds a move to each of `states`. O(1) each.
    #[inline(always)]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// Adds a move to `state` that costs nothing, which makes the search a 0-1 BFS. Panics if the
    /// question is [`ways`](super::Search::ways). O(1).
    pub fn push_free(&mut self, state: S::State) {
        assert!(self.counts.is_none(), "ways cannot be counted over free moves");
        if !replace(&mut self.has_free_moves, true) {
            for waiting in self.queue.waiting() {
                self.marks.unmark(self.states.number(waiting));
            }
        }
        self.free.push(state);
    }

    /// How many moves from a start the state in hand is. A move that is pushed now arrives one
    /// later, which is what to compare with the time that a fire gets there. O(1).
    ///
    /// ```
    /// let fire_at = [9, 9, 2, 9];
    /// let run = boj::search::search(0..4, [0], |x, next| {
    ///     if x < 3 && next.distance() + 1 < fire_at[x + 1] {
    ///         next.push(x + 1);
    ///     }
    /// });
    /// assert_eq!(run.nearest(|x| x == 3), None);
    /// ```
    pub fn distance(&self) -> u32 {
        self.distance
    }

    #[inline(always)]
    pub(super) fn new(states: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let (marks, queue, free) = (Marks::new(&states), Queue::new(), Vec::new());
        let mut next = Self {
            states,
            marks,
            queue,
            left_in_layer: 0,
            distance: 0,
            free,
            has_free_moves: false,
            counts: None,
        };
        next.start(starts);
        next
    }

    /// With nothing to clean up after a panic, the fields can live in registers.
    #[inline(always)]
    pub(super) fn leaking_on_panic<T>(self, question: impl FnOnce(&mut Self) -> T) -> T {
        let mut next = ManuallyDrop::new(self);
        let answer = question(&mut next);
        drop(ManuallyDrop::into_inner(next));
        answer
    }

    /// Only while the queue is empty.
    #[inline(always)]
    pub(super) fn start(&mut self, starts: impl IntoIterator<Item = S::State>) {
        self.extend(starts);
        (self.distance, self.left_in_layer) = (0, self.queue.waiting().len());
    }

    /// The nearest state that has not had its turn.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<S::State> {
        if !self.has_free_moves {
            return self.pop_queue();
        }
        loop {
            let state = self.free.pop().or_else(|| self.pop_queue())?;
            let number = self.states.number(&state);
            if !self.marks.is_visited::<S>(number) {
                self.marks.mark_visited(number);
                return Some(state);
            }
        }
    }

    #[inline(always)]
    fn pop_queue(&mut self) -> Option<S::State> {
        if self.left_in_layer == 0 {
            (self.distance, self.left_in_layer) = (self.distance + 1, self.queue.waiting().len());
            if self.counts.is_some() {
                for waiting in self.queue.waiting() {
                    self.marks.mark_visited(self.states.number(waiting));
                }
            }
        }
        let state = self.queue.pop_front()?;
        self.left_in_layer -= 1;
        Some(state)
    }
}
