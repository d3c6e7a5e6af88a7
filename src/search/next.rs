//! The queue and the visited marks: the plain loop of `examples/plain_p2178.rs`, under every question.

use std::collections::VecDeque;

use super::states::{table, States};

// What is known of a state.
const UNSEEN: u8 = 0;
const QUEUED: u8 = 1;
const DONE: u8 = 2;

/// Takes the moves from one state. A search lends it to the closure that lists them.
pub struct Next<S: States> {
    pub(super) states: S,
    /// By the states' numbers.
    marks: Vec<u8>,
    pub(super) queue: VecDeque<Visit<S::State>>,
    /// Of the state whose moves are being listed.
    distance: u32,
    /// How many states have left the queue, that one included.
    turn: u32,
    /// While ways are counted, where each move has led, even to a state that has been seen.
    pub(super) arrivals: Option<Vec<usize>>,
}

/// A state in the queue.
pub(super) struct Visit<State> {
    pub state: State,
    pub number: usize,
    pub distance: u32,
    /// The turn of the state that it was reached from, or 0 for a start.
    pub parent: u32,
}

impl<S: States> Next<S> {
    /// Adds a move to `state`, which counts as one. Panics if it is outside the states. O(1).
    #[inline]
    pub fn push(&mut self, state: S::State) {
        let number = self.states.number(&state);
        if let Some(arrivals) = &mut self.arrivals {
            arrivals.push(number);
        }
        // Marking a state as it enters the queue keeps it from entering twice.
        if self.mark_visited(number) {
            let (distance, parent) = (self.distance + 1, self.turn);
            self.queue.push_back(Visit { state, number, distance, parent });
        }
    }

    /// Adds a move to each of `states`. O(1) each.
    #[inline]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// Adds a move to `state` that costs nothing, which makes the search a 0-1 BFS. Panics if the
    /// question is [`ways`](super::Search::ways). O(1).
    pub fn push_free(&mut self, state: S::State) {
        assert!(self.arrivals.is_none(), "ways cannot be counted over free moves");
        let number = self.states.number(&state);
        // It goes to the front, even if it already waits further back.
        if self.mark_visited(number) || self.marks[number] == QUEUED {
            let (distance, parent) = (self.distance, self.turn);
            self.queue.push_front(Visit { state, number, distance, parent });
        }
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

    pub(super) fn new(states: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let (marks, queue) = (table(&states, UNSEEN), VecDeque::new());
        let mut next = Self { states, marks, queue, distance: 0, turn: 0, arrivals: None };
        starts.into_iter().for_each(|start| next.start(start));
        next
    }

    pub(super) fn start(&mut self, state: S::State) {
        let number = self.states.number(&state);
        if self.mark_visited(number) {
            self.queue.push_back(Visit { state, number, distance: 0, parent: 0 });
        }
    }

    /// The nearest state that has not had its turn.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Visit<S::State>> {
        loop {
            let visit = self.queue.pop_front()?;
            // After a free move, a state can be in the queue twice.
            if std::mem::replace(&mut self.marks[visit.number], DONE) != DONE {
                (self.distance, self.turn) = (visit.distance, self.turn.wrapping_add(1));
                return Some(visit);
            }
        }
    }

    /// Tells whether the state is new.
    #[inline]
    fn mark_visited(&mut self, number: usize) -> bool {
        // A hashed state gets the next number when it is first met.
        let is_new =
            if S::GROWS { number == self.marks.len() } else { self.marks[number] == UNSEEN };
        if is_new {
            *S::entry(&mut self.marks, number, UNSEEN) = QUEUED;
        }
        is_new
    }
}
