//! The search of `stress` for an input that an attempt fails on.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter::once_with;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use format::Size;
use itertools::chain;
use parking_lot::Mutex;
use referee::{Helper, OVERTIME, in_order, waiting_for};

use crate::examiner::Examiner;
use crate::inputs::{Origin, Test};
use crate::schedule::Schedule;
use crate::tally::Tally;
use crate::trial::{Trial, TrialResult};

/// A reference that fails this often, and on nearly everything, leaves nothing to search with.
const MOST_REFERENCE_FAILURES: usize = 25;
/// Most failures show sooner than this, and the build with checks on would only slow them down.
const HEAD_START: Duration = Duration::from_millis(700);
/// For short and for long inputs: how many are run with checks on at the least.
const LEAST_WITH_CHECKS: [usize; 2] = [24, 2];

pub struct StressTest<'a> {
    pub(crate) examiner: &'a Examiner<'a>,
    pub(crate) budget: Duration,
    pub(crate) schedule: Schedule<'a>,
    started: Instant,
    with_checks: [AtomicUsize; 2],
}

/// Which inputs of a search are run with checks on.
#[derive(Clone, Copy, PartialEq)]
pub enum Checked {
    /// Once that build is ready.
    Some,
    All,
}

impl<'a> StressTest<'a> {
    pub fn new(examiner: &'a Examiner<'a>, seed: u64, budget: Duration) -> Self {
        let (schedule, started) =
            (Schedule::new(seed, &examiner.inputs.generators), Instant::now());
        Self { examiner, budget, schedule, started, with_checks: Default::default() }
    }

    /// The trial of an input that failed before. `None` if it is no longer legal.
    pub fn retry(&self, input: String, has_checks_on: bool) -> Result<Option<Trial>> {
        let (examiner, [stored, _]) = (self.examiner, self.examiner.inputs.stored_tests());
        let mut trials = stored.iter().filter_map(|test| examiner.inputs.make(test).ok()?.trial);
        let earlier =
            Test { name: "the same input".into(), origin: Origin::Earlier(input.clone()) };
        let trial = match trials.find(|trial| trial.case.input == input) {
            None => examiner.inputs.make(&earlier)?.trial,
            stored => stored,
        };
        let trial = trial.map(|trial| Trial { has_checks_on, ..trial });
        let result = examiner.examine(TrialResult { trial, ..TrialResult::default() })?;
        Ok(examiner.confirm(result, OVERTIME)?.trial)
    }

    /// The first failure, if there is one.
    pub fn run(&self, tally: &mut Tally) -> Result<Option<Trial>> {
        let ([short, long], schedule) = (self.examiner.inputs.stored_tests(), &self.schedule);
        let found = waiting_for(&format!("searching for {:?}", self.budget), || {
            // The clock starts when the short case files have been run.
            let generated = once_with(|| {
                let until = Instant::now() + self.budget;
                let by_share = schedule.by_share().take_while(move |_| Instant::now() < until);
                let late = once_with(|| schedule.latecomers()).flatten();
                chain!(schedule.warm_up(self.budget), schedule.first_large(), long, by_share, late)
            });
            match self.search(short.iter().cloned(), usize::MAX, Checked::Some, tally)? {
                None => self.search(generated.flatten(), usize::MAX, Checked::Some, tally),
                found => Ok(found),
            }
        })?;
        if found.is_some() || self.examiner.routine_checks().is_none() {
            return Ok(found);
        }
        // The build with checks on may have come too late for its share.
        let owed =
            |at: usize| LEAST_WITH_CHECKS[at].saturating_sub(self.with_checks[at].load(Relaxed));
        let fresh = Schedule::new(0, &self.examiner.inputs.generators);
        let owed =
            fresh.warm_up(Duration::MAX).take(owed(0)).chain(fresh.first_large().take(owed(1)));
        let mut more = Tally::default();
        let found = self.search(short.into_iter().chain(owed), usize::MAX, Checked::All, &mut more);
        tally.with_checks += more.with_checks;
        found
    }

    /// The checks make a small run ten times as slow. With no answers, they are the best that there is.
    fn is_for_checks(&self, test: &Test, input: &str) -> bool {
        let has_answers = self.examiner.answers.are_trusted();
        let is_long = Size::of_text(input) >= Size::Large;
        let may_start = !has_answers || self.started.elapsed() > HEAD_START;
        if !self.examiner.routine_checks().is_some_and(|checks| may_start && checks.strict.poll()) {
            return false;
        }
        let period = match (has_answers, is_long) {
            (false, true) => 1,
            (false, false) => 5,
            (true, true) => 11,
            (true, false) => 101,
        };
        let count = &self.with_checks[usize::from(is_long)];
        let is_due = count.load(Relaxed) < LEAST_WITH_CHECKS[usize::from(is_long)]
            || !matches!(test.origin, Origin::Drawn(_, round) if round.turn % period != 0);
        count.fetch_add(is_due.into(), Relaxed);
        is_due
    }

    /// The first failure on an input of fewer than `most_bytes`.
    pub(crate) fn search(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        most_bytes: usize,
        checked: Checked,
        tally: &mut Tally,
    ) -> Result<Option<Trial>> {
        let (examiner, hasher) = (self.examiner, RandomState::new());
        let passed = Mutex::new(HashSet::new());
        let work = |test: Test| {
            let (started, mut result) = (Instant::now(), examiner.inputs.make(&test)?);
            result.trial.take_if(|trial| trial.case.input.len() >= most_bytes);
            let hash = result.trial.as_mut().and_then(|trial| {
                trial.has_checks_on =
                    checked == Checked::All || self.is_for_checks(&test, &trial.case.input);
                (!trial.is_stored)
                    .then(|| hasher.hash_one((&trial.case.input, trial.has_checks_on)))
            });
            let repeat =
                result.trial.take_if(|_| hash.is_some_and(|it| passed.lock().contains(&it)));
            let result = examiner.examine(result)?;
            // A lane that has run out of new inputs gives its time to the others.
            self.schedule.charge(&test, started.elapsed() * if repeat.is_some() { 8 } else { 1 });
            Ok((result, hash, repeat.map(|trial| trial.source)))
        };
        let has_package = examiner.inputs.problem.references.iter().any(Helper::is_from_package);
        let take = |(result, hash, repeater): (_, _, Option<String>)| {
            repeater.into_iter().for_each(|source| *tally.repeats.entry(source).or_default() += 1);
            if let Some(failure) = tally.add(examiner.confirm(result, OVERTIME)?) {
                return Ok(Break(Some(failure)));
            }
            passed.lock().extend(hash);
            let (failures, answers) =
                (tally.reference_failures.0, tally.answered.values().sum::<usize>());
            let is_hopeless = failures >= MOST_REFERENCE_FAILURES && answers * 9 < failures;
            Ok(if is_hopeless && !has_package { Break(None) } else { Continue(()) })
        };
        Ok(in_order(tests, work, |(result, ..)| result.has_failed(), take)?.flatten())
    }
}
