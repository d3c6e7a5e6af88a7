//! Counting the shortest ways.

use std::collections::HashMap;

use super::states::States;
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
        Next::lend(states, false, |next| {
            next.start(starts);
            let mut tally = Tally::new(next.states.table_size());
            for start in &next.queue {
                tally.arrive::<S>(next.states.number(start));
            }
            next.tally = Some(tally);
            let mut last_distance = None;
            while let (Some(state), Some(tally)) = (next.pop(), &mut next.tally) {
                let count = tally.leave(next.states.number(&state));
                let ways = Ways { distance: next.distance, count };
                if last_distance.is_some_and(|last| ways.distance > last) {
                    break;
                } else if visit(state.clone(), ways) && last_distance.is_none() {
                    moves(state, next);
                } else {
                    last_distance = Some(ways.distance);
                }
            }
        })
    }
}

/// The number of ways to each state, by its number. Most counts are small, so each has a byte.
pub struct Tally {
    small: Vec<u8>,
    large: Box<LargeCounts>,
    /// The count of the state whose moves are arriving.
    current: Option<u64>,
}

impl Tally {
    #[inline(always)]
    fn new(table_size: usize) -> Self {
        Self { small: vec![0; table_size], large: Box::default(), current: Some(1) }
    }

    /// Counts a move into the next layer, and tells whether it is the first to that state.
    #[inline(always)]
    pub(super) fn arrive<S: States>(&mut self, number: usize) -> bool {
        let small = S::entry(&mut self.small, number);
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

/// The counts of the states in the queue whose byte is full. `None` has overflowed.
#[derive(Default)]
struct LargeCounts(HashMap<usize, Option<u64>>);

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
