//! The search of `stress`: find an input that an attempt fails on, and then a small one.

mod reduce;
mod schedule;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::RwLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use referee::in_order;

use crate::size::{Round, Size};
use crate::source::{Input, Maker};
use crate::suite::Test;
use crate::tally::Tally;
use crate::trial::{Examiner, Trial, Tried};
pub use reduce::Reduction;
use schedule::Schedule;

/// A reference that fails this often, and on nearly everything, leaves nothing to search with.
const MOST_REFERENCE_FAILURES: usize = 25;

/// Told the activity under way, and how much of its time has gone.
pub type Progress<'a> = &'a (dyn Fn(&'static str, Duration) + Sync);

pub struct Hunt<'a> {
    pub examiner: Examiner<'a>,
    pub seed: u64,
    pub budget: Duration,
    pub progress: Progress<'a>,
}

pub struct Finding {
    pub tally: Tally,
    pub found: Option<Found>,
}

pub struct Found {
    pub trial: Trial,
    /// The name of the case or the input that failed first.
    pub first_name: String,
    /// If that came from a generator and has been shrunk, its text.
    pub original: Option<String>,
    pub reduction: Reduction,
}

impl Hunt<'_> {
    pub fn run(&self, case_files: Vec<Test>) -> Result<Finding> {
        let (source, mut tally) = (self.examiner.source, Tally::default());
        let schedule = Schedule::new(self.seed, source.maker() != Maker::Generator);
        let mut first = in_order(
            case_files.into_iter(),
            |test| test.run(&self.examiner),
            Tried::has_fault,
            |tried| Ok(self.confirm(tally.add(tried))?.map_or(Continue(()), Break)),
        )?;
        if first.is_none() {
            source.check_acceptance_rate()?;
            first = self.search(
                schedule.rounds(self.budget, self.clock("searching")),
                &schedule,
                usize::MAX,
                &mut tally,
            )?;
        }
        Ok(Finding { found: first.map(|first| self.reduce(first, &schedule)).transpose()?, tally })
    }

    fn clock(&self, activity: &'static str) -> impl Fn() -> bool + Send + Sync + '_ {
        let started = Instant::now();
        move || {
            (self.progress)(activity, started.elapsed());
            started.elapsed() < self.budget
        }
    }

    /// The trial, if it has a fault and that stays.
    fn confirm(&self, trial: Option<Trial>) -> Result<Option<Trial>> {
        let confirmed = trial.map(|trial| self.examiner.confirmed(trial)).transpose()?;
        Ok(confirmed.filter(|trial| trial.fault().is_some()))
    }

    /// The checks make a small run ten times as slow. With no answers, they are the best that there is.
    fn is_for_checks(&self, turn: usize, input: &Input) -> bool {
        let is_long = Size::of_text(&input.text) >= Size::Large;
        let (first, period) = match (self.examiner.answers.authority, is_long) {
            (None, true) => (0, 1),
            (None, false) => (24, 5),
            (Some(_), true) => (2, 11),
            (Some(_), false) => (4, 101),
        };
        self.examiner.checks.is_some() && (turn < first || turn.is_multiple_of(period))
    }

    /// The first failure on an input of fewer than `most_bytes`.
    fn search(
        &self,
        rounds: impl Iterator<Item = Round> + Send,
        schedule: &Schedule,
        most_bytes: usize,
        tally: &mut Tally,
    ) -> Result<Option<Trial>> {
        let (source, hasher, passed) =
            (self.examiner.source, RandomState::new(), RwLock::new(HashSet::new()));
        let work = |round: Round| {
            let (started, mut discards) = (Instant::now(), Vec::new());
            let input =
                source.input(round, &mut discards)?.filter(|input| input.text.len() < most_bytes);
            let with_checks =
                input.as_ref().is_some_and(|input| self.is_for_checks(round.turn, input));
            let hash = input.as_ref().map(|input| hasher.hash_one((&input.text, with_checks)));
            let is_repeat =
                hash.is_some_and(|hash| passed.read().is_ok_and(|passed| passed.contains(&hash)));
            let name = match source.maker() {
                Maker::Generator => format!("the input of seed {}", round.seed),
                _ => format!("{} input {}", round.size, round.turn + 1),
            };
            let tried = input
                .filter(|_| !is_repeat)
                .map(|input| self.examiner.on_input(&name, input, with_checks, false))
                .transpose()?;
            // A size that has run out of new inputs gives its time to the others.
            schedule.charge(round.size, started.elapsed() * if is_repeat { 8 } else { 1 });
            Ok((Tried { discards, ..tried.unwrap_or_default() }, hash, is_repeat))
        };
        let end = in_order(
            rounds,
            work,
            |(tried, ..)| tried.has_fault(),
            |(tried, hash, is_repeat)| {
                tally.repeats += usize::from(is_repeat);
                if let Some(failure) = self.confirm(tally.add(tried))? {
                    return Ok(Break(Some(failure)));
                }
                passed.write().expect("nothing panics with it").extend(hash);
                let failures = tally.reference_failures.0;
                let is_hopeless = failures >= MOST_REFERENCE_FAILURES
                    && tally.answered.values().sum::<usize>() * 9 < failures;
                Ok(if is_hopeless { Break(None) } else { Continue(()) })
            },
        )?;
        Ok(end.flatten())
    }
}
