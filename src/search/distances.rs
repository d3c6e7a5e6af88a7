//! How far every state is.

use std::fmt::{self, Debug, Display};
use std::ops::Index;

use super::states::States;
use crate::grid::{symbols, Grid};

/// The answer to [`Search::distances`](super::Search::distances), and to
/// [`Weighted::costs`](super::Weighted::costs). Index it by a state, in O(1): that gives `None`
/// where there is no route, and outside the states.
pub struct Distances<S: States, Distance = u32> {
    pub(super) states: S,
    /// By the states' numbers.
    pub(super) table: Vec<Option<Distance>>,
    pub(super) reached: Vec<S::State>,
}

impl<S: States, Distance: Copy> Distances<S, Distance> {
    /// Each state that was reached, with its distance, nearest first. O(1) each.
    pub fn iter(&self) -> impl Iterator<Item = (S::State, Distance)> + '_ {
        self.reached.iter().filter_map(|state| Some((state.clone(), self[state.clone()]?)))
    }

    /// A grid to print, for a search over its cells. A cell that was not reached keeps its symbol,
    /// or shows `-` if that could be taken for a distance. O(cells).
    pub fn over<T: Display>(&self, grid: &Grid<T>) -> Grid<String>
    where
        S: States<State = usize>,
        Distance: Display,
    {
        let mut shown = symbols(grid);
        for cell in grid.cells() {
            match self[cell] {
                Some(distance) => shown[cell] = distance.to_string(),
                None if shown[cell].parse::<f64>().is_ok() => shown[cell] = "-".into(),
                None => {}
            }
        }
        shown
    }
}

impl<S: States, Distance> Index<S::State> for Distances<S, Distance> {
    type Output = Option<Distance>;

    fn index(&self, state: S::State) -> &Option<Distance> {
        self.states.find(&state).map_or(&None, |number| &self.table[number])
    }
}

impl<'a, S: States, Distance: Copy> IntoIterator for &'a Distances<S, Distance> {
    type Item = (S::State, Distance);
    type IntoIter = Box<dyn Iterator<Item = Self::Item> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl<S: States, Distance: Copy + Debug> Debug for Distances<S, Distance>
where
    S::State: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
