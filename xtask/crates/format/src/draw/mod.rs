//! Making a legal input of a format, as a problem setter would.
//!
//! `sizing` makes a `plan`, and `style` settles the look of each name. `walk` then goes through the
//! picture. `lists`, `grids`, `totals`, `pairs` and `words` give it wishes: whole shapes that keep the
//! rules which chance would not. `choose` takes each wish, or the nearest value that the rules allow.
//! If that runs into a dead end, the input is begun again.

mod chance;
mod choose;
mod graph_shapes;
mod graphs;
mod grids;
mod guard;
mod kinds;
mod lists;
mod pairs;
mod plan;
mod room;
mod sampler;
mod sizing;
mod speller;
mod style;
#[cfg(test)]
mod tests;
mod totals;
mod used;
mod walk;
mod word_shapes;
mod words;

use fastrand::Rng;

use crate::format::Format;
use crate::position::Position;
use crate::size::{Round, Size};
use crate::state::Reach;
use sampler::Sampler;

/// An input is begun again at most this often, or until this much has been drawn in vain.
const MOST_TRIES: u32 = 200;
const MOST_WASTED_BYTES: usize = 16 << 20;
/// Looking for a value that is not there takes about as long as drawing so much.
const SEARCH_IN_BYTES: usize = 400_000;

/// The text of an input, and what is known of it.
pub struct Input {
    pub text: String,
    pub size: Size,
    /// Empty if no format has read it.
    pub reach: Reach,
    /// False if its numbers were kept near zero, where a brute force can cope with them.
    pub has_large_values: bool,
    /// If it has as many test cases of full size as fit, their number.
    pub full_cases: Option<usize>,
}

impl Input {
    /// An input that was not drawn.
    pub fn plain(text: String) -> Self {
        let size = Size::of_text(&text);
        Self { text, size, has_large_values: true, reach: Reach::new(), full_cases: None }
    }
}

/// Draws the input of a round. `refused` is shown the rule that ended each try that failed.
pub fn draw(format: &Format, round: Round, mut refused: impl FnMut(Position)) -> Option<Input> {
    let mut rng = Rng::with_seed(round.seed);
    let mut wasted = 0;
    for setbacks in 0..MOST_TRIES {
        // The next turn may suit the rules better.
        let round = Round { turn: round.turn.wrapping_add(setbacks as usize / 2), ..round };
        let plan = sizing::plan(format, round, setbacks, &mut rng);
        let mut sampler = Sampler::new(format, plan, rng.fork());
        let Err(rule) = walk::items(&mut sampler, &format.body) else {
            return Some(Input {
                text: sampler.writer.text,
                size: round.size,
                reach: sampler.state.reach(),
                has_large_values: sampler.plan.has_large_values(),
                full_cases: sampler.plan.full_cases,
            });
        };
        refused(rule);
        wasted += sampler.writer.text.len() + sampler.searches_in_vain * SEARCH_IN_BYTES;
        if wasted > MOST_WASTED_BYTES && setbacks > 0 {
            break;
        }
    }
    None
}
