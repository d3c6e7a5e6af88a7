//! Reading a route backwards from its goal.

/// The parent of a start.
pub(super) const NO_PARENT: u32 = u32::MAX;

/// The states that have had their turn, in order.
pub(super) struct Trail<State> {
    steps: Vec<Step<State>>,
}

struct Step<State> {
    state: State,
    /// The place in the trail of the state that it was reached from.
    parent: u32,
}

impl<State: Clone> Trail<State> {
    pub fn new() -> Self {
        Self { steps: Vec::new() }
    }

    /// Adds a state, and gives its place.
    pub fn add(&mut self, state: State, parent: u32) -> u32 {
        self.steps.push(Step { state, parent });
        self.steps.len() as u32 - 1
    }

    /// The states from a start to the one at `place`.
    pub fn route_to(&self, mut place: u32) -> Vec<State> {
        let mut route = Vec::new();
        while place != NO_PARENT {
            let step = &self.steps[place as usize];
            route.push(step.state.clone());
            place = step.parent;
        }
        route.reverse();
        route
    }
}
