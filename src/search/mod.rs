//! Breadth-first search over states of your own type.
//!
//! A search is its states, its starts, its moves and one question.
//!
//! ```
//! use boj::search::search;
//!
//! // A frog on stones 0 to 9 jumps two or three stones ahead.
//! let frog = search(0..10, [0], |stone, next| {
//!     for landing in [stone + 2, stone + 3] {
//!         if landing < 10 {
//!             next.push(landing);
//!         }
//!     }
//! });
//! assert_eq!(frog.nearest(|stone| stone == 7), Some(3));
//! ```
//!
//! | A state is | Give as the states |
//! | --- | --- |
//! | An integer or a `bool` | A range: `0..n`, `-5..=5`, `false..=true` |
//! | A cell of a grid | `0..grid.cell_limit()` |
//! | A [`BitSet`](crate::bitmask::BitSet) | [`Subsets(n)`](Subsets) |
//! | A tuple of up to four of those, or of such tuples | The tuple: `(0..n, Subsets(6))` |
//! | Anything else that can be hashed, or a few out of very many | [`hashed()`](hashed) |
//!
//! All but the last take a bit for each possible state. They panic on a state outside them, and if
//! there are more than the memory holds. Every question takes O(states + moves).
//!
//! Where moves have costs, use [`weighted`].

mod distances;
mod hashed;
mod marks;
mod next;
mod queue;
mod states;
mod ways;
mod weighted;

use std::iter::{from_fn, successors};

pub use distances::Distances;
pub use hashed::{hashed, Hashed};
pub use next::Next;
use states::table;
pub use states::{Dense, States, Subsets};
pub use ways::Ways;
pub use weighted::{weighted, Weighted, WeightedNext};

/// Describes a search. `moves(state, next)` pushes onto `next` each state that is one move away.
///
/// Every start is at distance 0, even if it is a goal, and a repeated start counts once.
#[inline(always)]
pub fn search<S, Moves>(
    states: S,
    starts: impl IntoIterator<Item = S::State>,
    moves: Moves,
) -> Search<S, Moves>
where
    S: States,
    Moves: FnMut(S::State, &mut Next<S>),
{
    Search { states, starts: starts.into_iter().collect(), moves }
}

/// A [`search`] that waits for its question.
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<S: States, Moves> {
    states: S,
    starts: Vec<S::State>,
    moves: Moves,
}

impl<S: States, Moves: FnMut(S::State, &mut Next<S>)> Search<S, Moves> {
    /// The fewest moves to a goal, or `None` if none can be reached.
    #[inline(always)]
    pub fn nearest(self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<u32> {
        let Self { states, starts, mut moves } = self;
        Next::new(states, starts).leaking_on_panic(|next| {
            while let Some(state) = next.pop() {
                if is_goal(state.clone()) {
                    return Some(next.distance());
                }
                moves(state, next);
            }
            None
        })
    }

    /// Each state that can be reached, with its distance, nearest first. It searches only as far
    /// as it is asked to.
    ///
    /// ```
    /// use boj::search::{hashed, search};
    ///
    /// let doubling = search(hashed(), [1], |x, next| next.push(2 * x));
    /// assert!(doubling.reachable().take(3).eq([(1, 0), (2, 1), (4, 2)]));
    /// ```
    pub fn reachable(mut self) -> impl Iterator<Item = (S::State, u32)> {
        let (mut next, mut last) = (Next::new(self.states, self.starts), None);
        from_fn(move || {
            if let Some(state) = last.take() {
                (self.moves)(state, &mut next);
            }
            let state = next.pop()?;
            last = Some(state.clone());
            Some((state, next.distance()))
        })
    }

    /// The fewest moves to every state: `distances[state]` is `None` where there is no route. It
    /// takes 8 more bytes for each state, and a copy of each that is reached.
    pub fn distances(mut self) -> Distances<S> {
        let mut next = Next::new(self.states, self.starts);
        let (mut table, mut reached) = (table(&next.states, None), Vec::new());
        while let Some(state) = next.pop() {
            *S::entry(&mut table, next.states.number(&state), None) = Some(next.distance());
            reached.push(state.clone());
            (self.moves)(state, &mut next);
        }
        Distances { states: next.states, table, reached }
    }

    /// The states of one shortest route, from its start to its goal inclusive.
    ///
    /// ```
    /// let clock = boj::search::search(0..10, [1], |x, next| next.extend([(x + 1) % 10, x * 2 % 10]));
    /// assert_eq!(clock.route(|x| x == 8), Some(vec![1, 2, 4, 8]));
    /// ```
    pub fn route(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<Vec<S::State>> {
        let (mut next, mut trail) = (Next::new(self.states, self.starts), Vec::new());
        // By the states' numbers, the parent's place in the trail: 0 for a start.
        let mut parents = table(&next.states, None);
        for start in next.queue.waiting() {
            *S::entry(&mut parents, next.states.number(start), None) = Some(0);
        }
        while let Some(state) = next.pop() {
            trail.push((state.clone(), parents[next.states.number(&state)]?));
            if is_goal(state.clone()) {
                return Some(route_to(&trail));
            }
            let (queued, freed) = (next.queue.waiting().len(), next.free.len());
            (self.moves)(state, &mut next);
            for child in &next.queue.waiting()[queued..] {
                S::entry(&mut parents, next.states.number(child), None)
                    .get_or_insert(trail.len() as u32);
            }
            // A free move beats any that came before it.
            for child in &next.free[freed..] {
                *S::entry(&mut parents, next.states.number(child), None) = Some(trail.len() as u32);
            }
        }
        None
    }

    /// Takes the starts one at a time: each that is still unreached begins a new group, of all
    /// that it leads to. If every move can be undone, those are the connected components.
    ///
    /// ```
    /// let mirror = boj::search::search(0..5, 0..5, |x, next| next.push(4 - x));
    /// assert_eq!(mirror.components(), [vec![0, 4], vec![1, 3], vec![2]]);
    /// ```
    pub fn components(mut self) -> Vec<Vec<S::State>> {
        let (mut next, mut groups) = (Next::new(self.states, []), Vec::new());
        for start in self.starts {
            next.start([start]);
            let mut group = Vec::new();
            while let Some(state) = next.pop() {
                group.push(state.clone());
                (self.moves)(state, &mut next);
            }
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }
}

/// The route to the last state of a trail, where each has its parent's place, counted from 1.
fn route_to<State: Clone>(trail: &[(State, u32)]) -> Vec<State> {
    let back = successors(trail.last(), |(_, parent)| trail[..*parent as usize].last());
    let mut route: Vec<_> = back.map(|(state, _)| state.clone()).collect();
    route.reverse();
    route
}
