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
//! All but the last take a bit or a byte for each possible state, and panic on one outside them.
//! Every question takes O(states + moves).

mod marks;
mod next;
mod states;
mod vectors;
mod ways;

use std::iter::{from_fn, successors};
use std::ops::Index;

pub use next::Next;
use states::States;
pub use states::{hashed, Hashed, Subsets};
pub use ways::Ways;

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
    #[inline(always)]
    fn begin(self) -> (Next<S>, Moves) {
        let mut next = Next::new(self.states);
        next.start(self.starts);
        (next, self.moves)
    }

    /// The fewest moves to a goal, or `None` if none can be reached.
    #[inline(always)]
    pub fn nearest(self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<u32> {
        let Self { states, starts, mut moves } = self;
        Next::lend(states, S::IS_RANGE, |next| {
            next.start(starts);
            loop {
                let state = next.pop()?;
                if is_goal(state.clone()) {
                    return Some(next.distance);
                }
                moves(state, next);
            }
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
    pub fn reachable(self) -> impl Iterator<Item = (S::State, u32)> {
        let (mut next, mut moves) = self.begin();
        let mut last = None;
        from_fn(move || {
            if let Some(state) = last.take() {
                moves(state, &mut next);
            }
            last = next.pop();
            Some((last.clone()?, next.distance))
        })
    }

    /// The fewest moves to every state: `distances[state]` is `None` where there is no route.
    pub fn distances(self) -> Distances<S> {
        let (mut next, mut moves) = self.begin();
        let mut table = vec![None; next.states.table_size()];
        while let Some(state) = next.pop() {
            *S::entry(&mut table, next.states.number(&state)) = Some(next.distance);
            moves(state, &mut next);
        }
        Distances { states: next.states, table }
    }

    /// The states of one shortest route, from its start to its goal inclusive.
    ///
    /// ```
    /// let clock = boj::search::search(0..10, [1], |x, next| next.extend([(x + 1) % 10, x * 2 % 10]));
    /// assert_eq!(clock.route(|x| x == 8), Some(vec![1, 2, 4, 8]));
    /// ```
    pub fn route(self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<Vec<S::State>> {
        const UNSEEN: u32 = 0;
        const START: u32 = u32::MAX;
        let (mut next, mut moves) = self.begin();
        // A state's parent is a place in `visited`, counted from 1.
        let (mut visited, mut parents) = (Vec::new(), vec![UNSEEN; next.states.table_size()]);
        next.queue
            .iter()
            .for_each(|start| *S::entry(&mut parents, next.states.number(start)) = START);
        let goal = loop {
            let state = next.pop()?;
            if is_goal(state.clone()) {
                break state;
            }
            visited.push(state.clone());
            let (queued, freed) = (next.queue.len(), next.free.len());
            moves(state, &mut next);
            for child in &next.queue[queued..] {
                let parent = S::entry(&mut parents, next.states.number(child));
                if *parent == UNSEEN {
                    *parent = visited.len() as u32;
                }
            }
            for child in &next.free[freed..] {
                *S::entry(&mut parents, next.states.number(child)) = visited.len() as u32;
            }
        };
        let parent = |state: &S::State| match *S::entry(&mut parents, next.states.number(state)) {
            START => None,
            place => Some(visited[place as usize - 1].clone()),
        };
        let mut route: Vec<_> = successors(Some(goal), parent).collect();
        route.reverse();
        Some(route)
    }

    /// Takes the starts one at a time: each that is still unreached begins a new group, of all
    /// that it leads to. If every move can be undone, those are the connected components.
    ///
    /// ```
    /// let mirror = boj::search::search(0..5, 0..5, |x, next| next.push(4 - x));
    /// assert_eq!(mirror.components(), [vec![0, 4], vec![1, 3], vec![2]]);
    /// ```
    pub fn components(mut self) -> Vec<Vec<S::State>> {
        let (mut next, mut groups) = (Next::new(self.states), Vec::new());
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

/// The answer to [`Search::distances`]. Index it by a state.
pub struct Distances<S> {
    states: S,
    pub(crate) table: Vec<Option<u32>>,
}

impl<S: States> Index<S::State> for Distances<S> {
    type Output = Option<u32>;

    fn index(&self, state: S::State) -> &Option<u32> {
        self.states.find(&state).map_or(&None, |number| &self.table[number])
    }
}
