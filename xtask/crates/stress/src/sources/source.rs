//! What every source of inputs can do.

use anyhow::Result;
use format::{Round, Size};

use crate::candidate::Candidate;
use crate::discard::Discard;
use crate::legality::Legality;
use crate::trial::Trial;

/// One input that a source can make.
#[derive(Clone)]
pub struct Draw {
    pub name: String,
    pub round: Round,
}

/// A named source of inputs. One with no [`sizes`](Self::sizes) has only its tests.
pub trait Source: Sync {
    /// What a report calls it.
    fn name(&self) -> &str;

    /// Its tests for `judge`, which are the same on every run.
    fn tests(&self) -> Vec<Draw>;

    /// The input of a draw, if a legal one comes of it. `discards` is told of those that were not.
    fn make(
        &self,
        draw: &Draw,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Candidate>>;

    /// The sizes in which it makes inputs without end.
    fn sizes(&self) -> &[Size] {
        &[]
    }

    /// The part of a search's time that one of those sizes gets. The format's five have 100 together.
    fn share(&self, _: Size) -> f64 {
        0.0
    }

    /// The input of a size that has `turn` others before it, in the search with this seed.
    fn draw(&self, size: Size, turn: usize, seed: u64) -> Draw {
        Draw { name: format!("input {}", turn + 1), round: Round { size, turn, seed } }
    }

    /// Starts to get ready, and tells whether a search should ask it now.
    fn poll(&self) -> bool {
        true
    }

    /// Whether it has turned out to be of no use.
    fn is_broken(&self) -> bool {
        false
    }

    /// Takes note of what came of an input, from any source.
    fn hear(&self, _: &Trial) {}

    /// What the user can do if it gives the same few inputs again and again.
    fn cure_for_repeats(&self) -> Option<&str> {
        None
    }
}
