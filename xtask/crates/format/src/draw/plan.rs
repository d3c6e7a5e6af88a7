//! What is settled before the first value: how large each count is, and the distribution of the rest.

use fastrand::Rng;

use super::chance::{any, leaning_high, one_in};
use crate::interval::{Interval, Value};
use crate::model::Place;
use crate::size::Size;

/// Where the values of an input lie. One style for all names finds overflows, and mixed ones find ties.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Distribution {
    /// Near zero, so that it can be traced by hand.
    #[default]
    Modest,
    Mixed,
    High,
    NearHigh,
    Low,
    Ends,
    Uniform,
    Ascending,
    Descending,
}

/// The choices that hold for a whole input.
#[derive(Default)]
pub struct Plan {
    pub size: Size,
    pub turn: usize,
    pub seed: u64,
    pub distribution: Distribution,
    /// By name.
    pub ranges: Vec<Interval>,
    /// For a large input: by name, the value that a size should have.
    pub aims: Vec<Value>,
    /// Whether the sizes inside loops differ from round to round.
    pub is_ragged: bool,
    /// Whether the first test case is the only large one.
    pub has_one_large_case: bool,
    /// If there are as many test cases of full size as fit, their number.
    pub full_cases: Option<usize>,
}

impl Plan {
    pub fn has_large_values(&self) -> bool {
        self.distribution != Distribution::Modest
    }

    /// Whether values may take after earlier ones.
    pub fn has_echoes(&self) -> bool {
        use Distribution::*;
        matches!(self.distribution, Modest | Mixed | Uniform)
    }

    /// Whether every cell of a grid is drawn alike, with no shape.
    pub fn is_uniform(&self) -> bool {
        !self.is_large() && self.turn % 3 == 1
    }

    pub fn is_large(&self) -> bool {
        self.size >= Size::Large
    }

    /// Which of so many choices has its turn, if one has. Few largest inputs get tried, so the first
    /// of those take the choices in order.
    pub fn turn_among(&self, choices: usize) -> Option<usize> {
        let turn = self.turn % (2 * choices);
        (self.size == Size::Largest && turn < choices).then_some(turn)
    }

    /// The choice whose turn it is, or else one at random.
    pub fn pick<T: Copy>(&self, rng: &mut Rng, choices: &[T]) -> T {
        let at_random = any(rng, choices);
        self.turn_among(choices.len()).map_or(at_random, |turn| choices[turn])
    }

    /// A value for a size, in the test case that has `case` others before it.
    pub fn size_of(&self, place: &Place, range: Interval, case: usize, rng: &mut Rng) -> Value {
        if !self.is_large() {
            let is_first_of_all = self.size == Size::Tiny && self.turn == 0;
            if is_first_of_all || one_in(rng, 10) {
                return range.least;
            }
            return leaning_high(rng, range);
        }
        let aim = range.nearest(self.aims[place.name]);
        if self.has_one_large_case && case > 0 {
            range.nearest(range.least + rng.i128(0..4))
        } else if self.is_ragged && !place.path.is_empty() {
            leaning_high(rng, Interval::new(range.least, aim))
        } else {
            aim
        }
    }
}
