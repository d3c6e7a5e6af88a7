//! Counting the shortest ways.

use std::collections::HashMap;

use super::states::{table, States};
use super::{Next, Search};

/// The shortest ways to somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways {
    /// The number of moves in each.
    pub distance: u32,
    /// How many there are, or `None` if that overflows.
    pub count: Option<u64>,
}

impl<S: States, Moves: FnMut(S::State, &mut Next<S>)> Search<S, Moves> {
    /// The fewest moves to a goal, and the number of such ways to all the nearest goals.
    /// O(states + moves), and one more byte for each state.
    ///
    /// Two moves from one state to the same state are two ways. A free move panics, as a loop of
    /// those would make the ways endless.
    ///
    /// ```
    /// use boj::search::{search, Ways};
    ///
    /// // 1 + 1 and 1 × 2 both give 2.
    /// let clock = search(0..10, [1], |x, next| next.extend([(x + 1) % 10, x * 2 % 10]));
    /// assert_eq!(clock.ways(|x| x == 4), Some(Ways { distance: 2, count: Some(2) }));
    /// ```
    #[inline(always)]
    pub fn ways(self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<Ways> {
        let mut total: Option<Ways> = None;
        self.count_ways(|state, ways| {
            if is_goal(state) {
                let count = total.map_or(ways.count, |total| add(total.count, ways.count));
                total = Some(Ways { count, ..ways });
            }
            total.is_none()
        });
        total
    }

    /// Shows `visit` each state with its ways, nearest first. Once that returns false, it only
    /// finishes the layer.
    #[inline(always)]
    pub(crate) fn count_ways(self, mut visit: impl FnMut(S::State, Ways) -> bool) {
        let Self { states, starts, mut moves } = self;
        Next::new(states, starts).leaking_on_panic(|next| {
            let mut counts =
                Counts { small: table(&next.states, 0), large: Box::default(), current: Some(1) };
            for start in next.queue.waiting() {
                counts.arrive::<S>(next.states.number(start));
            }
            next.counts = Some(counts);
            let mut goes_on = true;
            while goes_on || next.left_in_layer > 0 {
                let (Some(state), Some(counts)) = (next.pop(), &mut next.counts) else { return };
                let count = counts.leave(next.states.number(&state));
                goes_on &= visit(state.clone(), Ways { distance: next.distance(), count });
                if goes_on {
                    moves(state, next);
                }
            }
        })
    }
}

/// Numbers of ways, by the states' numbers. `None` has overflowed.
pub(super) struct Counts {
    /// Most counts are small, and a table of bytes takes far less time to touch.
    small: Vec<u8>,
    /// For the states in the queue whose byte is full.
    large: Box<LargeCounts>,
    /// Of the state whose moves are arriving.
    current: Option<u64>,
}

#[derive(Default)]
struct LargeCounts(HashMap<usize, Option<u64>>);

impl Counts {
    /// Counts a move into the next layer, and tells whether it is the first to that state.
    #[inline(always)]
    pub fn arrive<S: States>(&mut self, number: usize) -> bool {
        let small = S::entry(&mut self.small, number, 0);
        let before = *small;
        match self.current {
            Some(count) if count < u64::from(u8::MAX - before) => *small += count as u8,
            count => {
                *small = u8::MAX;
                self.large.add(number, before, count);
            }
        }
        before == 0
    }

    /// The count of a state that is leaving the queue, which its moves then carry.
    #[inline(always)]
    fn leave(&mut self, number: usize) -> Option<u64> {
        self.current = match self.small[number] {
            u8::MAX => self.large.0.remove(&number).flatten(),
            small => Some(small.into()),
        };
        self.current
    }
}

impl LargeCounts {
    #[cold]
    fn add(&mut self, number: usize, small: u8, more: Option<u64>) {
        let count = self.0.entry(number).or_insert(Some(small.into()));
        *count = add(*count, more);
    }
}

fn add(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a?.checked_add(b?)
}
