//! The questions of a breadth-first search. Each is the loop of `examples/plain_p2178.rs`.

use std::iter::from_fn;

use super::distances::Distances;
use super::next::Next;
use super::states::{table, States};
use super::trail::{Trail, NO_PARENT};
use super::way_count::WayCount;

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
        let mut layer = Vec::new();
        while next.take_layer(&mut layer) {
            for state in layer.drain(..) {
                if is_goal(state.clone()) {
                    return Some(next.distance);
                }
                (self.moves)(state, &mut next);
            }
        }
        None
    }

    /// The fewest moves to every state: `distances[state]` is `None` where there is no route.
    pub fn distances(mut self) -> Distances<S> {
        let mut table = table(&self.states, None);
        let mut reached = Vec::new();
        let mut next = Next::new(self.states, self.starts);
        let mut layer = Vec::new();
        while next.take_layer(&mut layer) {
            for state in layer.drain(..) {
                let number = next.states.number(&state);
                *S::entry(&mut table, number, None) = Some(next.distance);
                reached.push(state.clone());
                (self.moves)(state, &mut next);
            }
        }
        Distances { states: next.states, table, reached }
    }

    /// Each state that can be reached, with its distance, nearest first. It searches only as far
    /// as it is asked to.
    pub fn reachable(mut self) -> impl Iterator<Item = (S::State, u32)> {
        let mut next = Next::new(self.states, self.starts);
        // The rest of the current layer, backwards.
        let mut layer = Vec::new();
        let mut last_given = None;
        from_fn(move || {
            if let Some(state) = last_given.take() {
                (self.moves)(state, &mut next);
            }
            if layer.is_empty() {
                next.take_layer(&mut layer);
                layer.reverse();
            }
            let state = layer.pop()?;
            last_given = Some(state.clone());
            Some((state, next.distance))
        })
    }

    /// The states of one shortest route, from its start to its goal inclusive.
    pub fn route(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<Vec<S::State>> {
        let mut trail = Trail::new();
        // By the states' numbers: the place in the trail that each was reached from.
        let mut parents = table(&self.states, NO_PARENT);
        let mut next = Next::new(self.states, self.starts);
        let mut layer = Vec::new();
        while next.take_layer(&mut layer) {
            for state in layer.drain(..) {
                let parent = *S::entry(&mut parents, next.states.number(&state), NO_PARENT);
                let place = trail.add(state.clone(), parent);
                if is_goal(state.clone()) {
                    return Some(trail.route_to(place));
                }
                let waiting_before = next.waiting.len();
                let free_before = next.free.len();
                (self.moves)(state, &mut next);
                for child in next.waiting[waiting_before..].iter().chain(&next.free[free_before..])
                {
                    *S::entry(&mut parents, next.states.number(child), NO_PARENT) = place;
                }
            }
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
        let mut layer = Vec::new();
        next.take_layer(&mut layer);
        // The number of ways to each state of the layer.
        let mut counts = vec![1u64; layer.len()];
        next.count = Some(WayCount::new(&next.states));
        while !layer.is_empty() {
            let mut to_goals = 0u64;
            for (state, &ways) in layer.iter().zip(&counts) {
                if is_goal(state.clone()) {
                    to_goals = to_goals.saturating_add(ways);
                }
            }
            if to_goals > 0 {
                let count = (to_goals < u64::MAX).then_some(to_goals);
                return Some(Ways { distance: next.distance, count });
            }
            for (state, ways) in layer.drain(..).zip(counts.drain(..)) {
                next.count.as_mut()?.to_current = ways;
                (self.moves)(state, &mut next);
            }
            next.take_layer(&mut layer);
            let count = next.count.as_mut()?;
            for state in &layer {
                let number = next.states.number(state);
                next.seen[number] = true;
                counts.push(count.take(number));
            }
        }
        None
    }

    /// Takes the starts one at a time: each that is still unreached begins a new group, of all
    /// that it leads to. If every move can be undone, those are the connected components.
    pub fn components(mut self) -> Vec<Vec<S::State>> {
        let mut groups = Vec::new();
        let mut next = Next::new(self.states, []);
        let mut layer = Vec::new();
        for start in self.starts {
            next.distance = 0;
            next.push_free(start);
            let mut group = Vec::new();
            while next.take_layer(&mut layer) {
                for state in layer.drain(..) {
                    group.push(state.clone());
                    (self.moves)(state, &mut next);
                }
            }
            if !group.is_empty() {
                groups.push(group);
            }
        }
        groups
    }
}
