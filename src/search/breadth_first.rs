//! The questions of a breadth-first search. Each is the loop of `examples/plain_p2178.rs`.

use std::iter::from_fn;

use super::distances::Distances;
use super::next::Next;
use super::states::{table, States};
use super::trail::route_to;

/// Describes a search. `moves(state, next)` pushes onto `next` each state that is one move away.
///
/// Every start is at distance 0, even if it is a goal, and a repeated start counts once.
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

/// The shortest ways to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways {
    /// The number of moves in each.
    pub distance: u32,
    /// How many there are, or `None` if there are `u64::MAX` or more.
    pub count: Option<u64>,
}

impl<S: States, Moves: FnMut(S::State, &mut Next<S>)> Search<S, Moves> {
    /// The fewest moves to a goal, or `None` if none can be reached.
    pub fn nearest(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<u32> {
        let mut next = Next::new(self.states, self.starts);
        while let Some((state, _)) = next.pop() {
            if is_goal(state.clone()) {
                return Some(next.distance());
            }
            (self.moves)(state, &mut next);
        }
        None
    }

    /// The fewest moves to every state: `distances[state]` is `None` where there is no route.
    pub fn distances(mut self) -> Distances<S> {
        let (mut table, mut reached) = (table(&self.states, None), Vec::new());
        let mut next = Next::new(self.states, self.starts);
        while let Some((state, _)) = next.pop() {
            *S::entry(&mut table, next.states.number(&state), None) = Some(next.distance());
            reached.push(state.clone());
            (self.moves)(state, &mut next);
        }
        Distances { states: next.states, table, reached }
    }

    /// Each state that can be reached, with its distance, nearest first. It searches only as far
    /// as it is asked to.
    pub fn reachable(mut self) -> impl Iterator<Item = (S::State, u32)> {
        let (mut next, mut last) = (Next::new(self.states, self.starts), None);
        from_fn(move || {
            if let Some(state) = last.take() {
                (self.moves)(state, &mut next);
            }
            let (state, _) = next.pop()?;
            last = Some(state.clone());
            Some((state, next.distance()))
        })
    }

    /// The states of one shortest route, from its start to its goal inclusive.
    pub fn route(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<Vec<S::State>> {
        let (mut next, mut trail) = (Next::new(self.states, self.starts), Vec::new());
        while let Some((state, parent)) = next.pop() {
            trail.push((state.clone(), parent));
            if is_goal(state.clone()) {
                return Some(route_to(&trail));
            }
            (self.moves)(state, &mut next);
        }
        None
    }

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
    pub fn ways(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<Ways> {
        let mut next = Next::new(self.states, self.starts);
        next.marks_on_push = false;
        // A layer is all the states at one distance, each with its number of ways.
        let mut layer: Vec<_> = next.queue.drain(..).map(|(start, ..)| (start, 1u64)).collect();
        let mut last_layer = Vec::new();
        // By the states' numbers: where a state is in its layer, counted from 1.
        let mut places = table(&next.states, 0u32);
        while !layer.is_empty() {
            let goals = layer.iter().filter(|(state, _)| is_goal(state.clone()));
            if let Some(total) = goals.map(|(_, ways)| *ways).reduce(u64::saturating_add) {
                let count = (total < u64::MAX).then_some(total);
                return Some(Ways { distance: next.distance, count });
            }
            std::mem::swap(&mut layer, &mut last_layer);
            for (state, ways) in last_layer.drain(..) {
                (self.moves)(state, &mut next);
                // Every arrival counts, and not just the first.
                while let Some((target, ..)) = next.queue.pop_front() {
                    let place = S::entry(&mut places, next.states.number(&target), 0);
                    if *place == 0 {
                        layer.push((target, 0));
                        *place = layer.len() as u32;
                    }
                    let (_, sum) = &mut layer[*place as usize - 1];
                    *sum = sum.saturating_add(ways);
                }
            }
            layer.iter().for_each(|(state, _)| next.entered[next.states.number(state)] = true);
            next.distance += 1;
        }
        None
    }

    /// Takes the starts one at a time: each that is still unreached begins a new group, of all
    /// that it leads to. If every move can be undone, those are the connected components.
    pub fn components(mut self) -> Vec<Vec<S::State>> {
        let (mut next, mut groups) = (Next::new(self.states, []), Vec::new());
        for start in self.starts {
            next.start(start);
            let mut group = Vec::new();
            while let Some((state, _)) = next.pop() {
                group.push(state.clone());
                (self.moves)(state, &mut next);
            }
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }
}
