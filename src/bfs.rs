//! The [`search`] with states numbered from zero and moves as an iterator, for programs that were
//! written that way. Only [`Bfs::nearest_with`] does anything that `search` does not.

use std::collections::VecDeque;
use std::ops::Range;

pub use crate::search::Ways;
use crate::search::{search, Next, Search};

type Numbers = Range<usize>;

/// A search over `0..state_count`. Its questions are those of [`Search`].
///
/// It may panic if a start or a move lies outside that range.
pub struct Bfs<Moves> {
    state_count: usize,
    starts: Vec<usize>,
    moves: Moves,
}

impl<Moves, Targets> Bfs<Moves>
where
    Moves: FnMut(usize) -> Targets,
    Targets: IntoIterator<Item = usize>,
{
    /// `moves` lists the states one move away.
    pub fn new(state_count: usize, starts: impl IntoIterator<Item = usize>, moves: Moves) -> Self {
        Self { state_count, starts: starts.into_iter().collect(), moves }
    }

    fn search(mut self) -> Search<Numbers, impl FnMut(usize, &mut Next<Numbers>)> {
        search(0..self.state_count, self.starts, move |state, next| {
            next.extend((self.moves)(state))
        })
    }

    /// See [`Search::nearest`].
    pub fn nearest(self, is_goal: impl Fn(usize) -> bool) -> Option<u32> {
        self.search().nearest(is_goal)
    }

    /// Like [`nearest`](Self::nearest), but the caller keeps the visited marks. O(moves).
    ///
    /// `arrive(from, state)` is called for each start, with no `from`, and then for each move,
    /// nearest first. The search goes on from `state` if it returns true, so it must return false
    /// when the arrival brings nothing new.
    pub fn nearest_with(
        mut self,
        mut arrive: impl FnMut(Option<usize>, usize) -> bool,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<u32> {
        self.starts.retain(|&start| arrive(None, start));
        let mut queue: VecDeque<_> = self.starts.iter().map(|&start| (start, 0)).collect();
        while let Some((state, distance)) = queue.pop_front() {
            if is_goal(state) {
                return Some(distance);
            }
            for target in (self.moves)(state) {
                if arrive(Some(state), target) {
                    queue.push_back((target, distance + 1));
                }
            }
        }
        None
    }

    /// The fewest moves to each state, or `None` where there is no route.
    pub fn distances(self) -> Vec<Option<u32>> {
        self.search().distances().table
    }

    /// See [`Search::route`].
    pub fn route(self, is_goal: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        self.search().route(is_goal)
    }

    /// See [`Search::ways`].
    pub fn ways(self, is_goal: impl Fn(usize) -> bool) -> Option<Ways> {
        self.search().ways(is_goal)
    }

    /// Every state that can be reached, nearest first, with the shortest ways to it. It touches
    /// only the memory of those states.
    pub fn reachable(self) -> Vec<(usize, Ways)> {
        let mut reached = Vec::new();
        self.search().count_ways(|state, ways| {
            reached.push((state, ways));
            true
        });
        reached
    }
}
