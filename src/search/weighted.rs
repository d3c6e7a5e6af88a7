//! Dijkstra's search: the same states and moves, but each move has a cost.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::distances::Distances;
use super::states::{table, States};
use super::trail::{Trail, NO_PARENT};

const UNSEEN: u64 = u64::MAX;

/// Describes a search whose moves have costs. `moves(state, next)` pushes onto `next` each state
/// that is one move away, with the cost of that move. Every start costs 0.
///
/// The states are those of [`search`](super::search). Every question takes O(moves · log moves),
/// and 8 bytes for each state.
pub fn weighted<S, Moves>(
    states: S,
    starts: impl IntoIterator<Item = S::State>,
    moves: Moves,
) -> Weighted<S, Moves>
where
    S: States,
    Moves: FnMut(S::State, &mut WeightedNext<S>),
{
    let best = table(&states, UNSEEN);
    let mut next =
        WeightedNext { states, best, heap: BinaryHeap::new(), cost: 0, place: NO_PARENT };
    for start in starts {
        next.push(start, 0);
    }
    Weighted { next, moves }
}

/// A [`weighted`] search that waits for its question.
#[must_use = "a search does nothing until it is asked a question"]
pub struct Weighted<S: States, Moves> {
    next: WeightedNext<S>,
    moves: Moves,
}

impl<S: States, Moves: FnMut(S::State, &mut WeightedNext<S>)> Weighted<S, Moves> {
    /// The least cost of getting to a goal, or `None` if none can be reached.
    pub fn cheapest(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<u64> {
        loop {
            let Offer { state, cost, .. } = self.next.pop()?;
            if is_goal(state.clone()) {
                return Some(cost);
            }
            (self.moves)(state, &mut self.next);
        }
    }

    /// The least cost of getting to every state: `costs[state]` is `None` where there is no route.
    pub fn costs(mut self) -> Distances<S, u64> {
        let mut reached = Vec::new();
        while let Some(Offer { state, .. }) = self.next.pop() {
            reached.push(state.clone());
            (self.moves)(state, &mut self.next);
        }
        let table = self.next.best.iter().map(|&cost| (cost != UNSEEN).then_some(cost)).collect();
        Distances { states: self.next.states, table, reached }
    }

    /// The states of one cheapest route, from its start to its goal inclusive, and its cost.
    pub fn route(
        mut self,
        mut is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<(Vec<S::State>, u64)> {
        let mut trail = Trail::new();
        loop {
            let Offer { state, cost, parent } = self.next.pop()?;
            self.next.place = trail.add(state.clone(), parent);
            if is_goal(state.clone()) {
                return Some((trail.route_to(self.next.place), cost));
            }
            (self.moves)(state, &mut self.next);
        }
    }
}

/// Takes the moves from one state of a [`weighted`] search.
pub struct WeightedNext<S: States> {
    states: S,
    /// By the states' numbers, the least cost so far.
    best: Vec<u64>,
    heap: BinaryHeap<Offer<S::State>>,
    cost: u64,
    /// The current state's place in the trail, if the question is `route`.
    place: u32,
}

impl<S: States> WeightedNext<S> {
    /// Adds a move to `state`. Panics if that is outside the states. A route that costs `u64::MAX`
    /// or more counts as none. O(log moves).
    #[inline]
    pub fn push(&mut self, state: S::State, cost: u64) {
        let cost = self.cost.saturating_add(cost);
        let best = S::entry(&mut self.best, self.states.number(&state), UNSEEN);
        if cost < *best {
            *best = cost;
            self.heap.push(Offer { cost, state, parent: self.place });
        }
    }

    /// The cost of getting to the current state. O(1).
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The cheapest state that has not had its turn.
    #[inline]
    fn pop(&mut self) -> Option<Offer<S::State>> {
        loop {
            let offer = self.heap.pop()?;
            // A cheaper offer may have come after this one.
            if offer.cost == self.best[self.states.number(&offer.state)] {
                self.cost = offer.cost;
                return Some(offer);
            }
        }
    }
}

/// A way to a state. The cheaper is the greater, as the heap gives the greatest first.
struct Offer<State> {
    cost: u64,
    state: State,
    /// The place in the trail of the state that the move comes from.
    parent: u32,
}

impl<State> Ord for Offer<State> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.cmp(&self.cost)
    }
}

impl<State> PartialOrd for Offer<State> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<State> PartialEq for Offer<State> {
    fn eq(&self, other: &Self) -> bool {
        self.cost == other.cost
    }
}

impl<State> Eq for Offer<State> {}
