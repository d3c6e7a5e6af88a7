//! Counting the shortest ways.

use std::collections::HashSet;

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
    /// O(states + moves), and 8 more bytes for each state.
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
    pub(crate) fn count_ways(mut self, mut visit: impl FnMut(S::State, Ways) -> bool) {
        let mut next = Next::new(self.states, self.starts);
        let (mut counts, mut overflowed) = (table(&next.states, 0), HashSet::new());
        let (mut layer, mut goes_on) = (vec![Some(1); next.queue.len()], true);
        next.arrivals = Some(Vec::new());
        while goes_on && !layer.is_empty() {
            for count in layer.drain(..) {
                let Some(from) = next.pop() else { return };
                goes_on &= visit(from.state.clone(), Ways { distance: from.distance, count });
                if goes_on {
                    (self.moves)(from.state, &mut next);
                }
                for to in next.arrivals.iter_mut().flat_map(|arrivals| arrivals.drain(..)) {
                    let total = S::entry(&mut counts, to, 0);
                    match add(Some(*total), count) {
                        Some(sum) => *total = sum,
                        None => drop(overflowed.insert(to)),
                    }
                }
            }
            // The next layer's counts are final now, so what is added to them later does no harm.
            let count_of = |to| (!overflowed.contains(&to)).then(|| counts[to]);
            layer.extend(next.queue.iter().map(|waiting| count_of(waiting.number)));
        }
    }
}

fn add(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a?.checked_add(b?)
}
