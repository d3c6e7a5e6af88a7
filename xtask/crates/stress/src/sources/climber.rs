//! Climbing towards a limit: changed copies of the inputs that have cost the most.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use format::{Round, Size, vary};
use parking_lot::Mutex;
use referee::Limits;

use super::source::{Draw, Source};
use crate::candidate::{Candidate, Origin};
use crate::discard::Discard;
use crate::legality::Legality;
use crate::trial::Trial;

/// How many inputs are kept for each kind of cost.
const LEADERS: usize = 3;
/// Its share of the time, and that share once a run has taken a quarter of the limit.
const SHARE: f64 = 30.0;
const SHARE_WHEN_CLOSE: f64 = 100.0;
/// How many changes are drawn to get one that the format allows.
const MOST_TRIES: u64 = 4;

/// A source that learns from the trials of all the others.
pub struct Climber {
    limits: Limits,
    boards: Mutex<Boards>,
}

/// The costliest inputs so far, the costliest first.
#[derive(Default)]
struct Boards {
    time: Vec<Leader>,
    memory: Vec<Leader>,
    /// A long output can be the only sign of a cost that is still too small to measure.
    output: Vec<Leader>,
}

struct Leader {
    cost: u64,
    input: Arc<str>,
    full_cases: Option<usize>,
}

impl Climber {
    pub fn new(limits: Limits) -> Self {
        Self { limits, boards: Mutex::default() }
    }

    fn longest_time(&self) -> Duration {
        Duration::from_micros(self.boards.lock().time.first().map_or(0, |leader| leader.cost))
    }
}

fn enter(board: &mut Vec<Leader>, cost: u64, candidate: &Candidate) {
    let rank = board.partition_point(|leader| leader.cost >= cost);
    let input = candidate.case.input.as_str();
    if rank < LEADERS && board.iter().all(|leader| *leader.input != *input) {
        board.insert(rank, Leader { cost, input: input.into(), full_cases: candidate.full_cases });
        board.truncate(LEADERS);
    }
}

impl Source for Climber {
    fn name(&self) -> &str {
        "changing the costliest inputs"
    }

    fn tests(&self) -> Vec<Draw> {
        Vec::new()
    }

    fn make(
        &self,
        draw: &Draw,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Candidate>> {
        let Round { turn, seed, .. } = draw.round;
        let boards = self.boards.lock();
        let in_turn = [&boards.time, &boards.output, &boards.time, &boards.memory, &boards.time];
        let board = in_turn[turn % in_turn.len()];
        // The very costliest is the parent every other time.
        let rank = if turn % 2 == 0 { 0 } else { turn / 2 % board.len().max(1) };
        let Some(leader) = board.get(rank) else { return Ok(None) };
        let parent = leader.input.clone();
        let full_cases = leader.full_cases;
        drop(boards);

        let Some(format) = legality.format() else { return Ok(None) };
        for tries in 0..MOST_TRIES {
            let change =
                Round { turn: turn + tries as usize, seed: seed ^ tries << 48, ..draw.round };
            let Some(mut input) = vary(format, &parent, change) else { continue };
            if let Some(discard) = legality.objection(&input.text)? {
                discards.push(discard);
                return Ok(None);
            }
            input.full_cases = full_cases;
            return Ok(Some(Candidate::new(&draw.name, input, self.name(), Origin::Generated)));
        }
        Ok(None)
    }

    fn sizes(&self) -> &[Size] {
        &[Size::Largest]
    }

    fn share(&self, _: Size) -> f64 {
        if self.longest_time() > self.limits.time / 4 { SHARE_WHEN_CLOSE } else { SHARE }
    }

    fn draw(&self, size: Size, turn: usize, seed: u64) -> Draw {
        let round = Round { size, turn, seed: seed.wrapping_add(turn as u64) };
        Draw { name: format!("change {}", turn + 1), round }
    }

    fn poll(&self) -> bool {
        !self.boards.lock().time.is_empty()
    }

    fn hear(&self, trial: &Trial) {
        let run = &trial.outcome.run;
        // With no reach, the format has not read it, and may be unable to.
        if run.usage.exit_code != Some(0) || trial.candidate.reach.is_empty() {
            return;
        }
        let mut boards = self.boards.lock();
        enter(&mut boards.time, run.usage.time.as_micros() as u64, &trial.candidate);
        enter(&mut boards.memory, run.usage.memory_bytes, &trial.candidate);
        enter(&mut boards.output, run.stdout.len() as u64, &trial.candidate);
    }
}
