//! Reading a route backwards from its goal.

use std::iter::successors;

/// The route to the last state of a trail. Each state has its parent's place, counted from 1.
pub(super) fn route_to<State: Clone>(trail: &[(State, u32)]) -> Vec<State> {
    let back = successors(trail.last(), |(_, parent)| trail[..*parent as usize].last());
    let mut route: Vec<_> = back.map(|(state, _)| state.clone()).collect();
    route.reverse();
    route
}
