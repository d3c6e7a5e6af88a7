//! The search of `stress` for an input that an attempt fails on.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use format::{Input, Size};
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
        Self {
            examiner,
            budget,
            schedule: Schedule::new(seed, &examiner.inputs.generators),
            started: Instant::now(),
            with_checks: Default::default(),
        }
    }

    /// The trial of an input that failed before. `None` if it is no longer legal.
    pub fn retry(&self, input: String, with_checks: bool) -> Result<Option<Trial>> {
        let inputs = &self.examiner.inputs;
        let is_same =
            |test: &Test| inputs.case(test).ok().flatten().is_some_and(|case| case.input == input);
        let [stored, _] = inputs.stored_tests();
        let test = stored
            .into_iter()
            .find(is_same)
            .unwrap_or(Test { name: "the same input".into(), origin: Origin::Earlier(input) });
        let Some((input, case)) = inputs.make(&test, &mut Vec::new())? else { return Ok(None) };
        Ok(self
            .examiner
            .confirm(self.examiner.on_test(&test, input, case, with_checks)?, OVERTIME)?
            .trial)
    }

    /// The first failure, if there is one.
    pub fn run(&self, tally: &mut Tally) -> Result<Option<Trial>> {
        let ([short, long], schedule) = (self.examiner.inputs.stored_tests(), &self.schedule);
        let mut search = |tests: &mut (dyn Iterator<Item = Test> + Send)| {
            self.search(tests, usize::MAX, Checked::Some, tally)
        };
        let found = waiting_for(format!("searching for {:?}", self.budget), || {
            if let Some(found) = search(&mut short.iter().cloned())? {
                return Ok(Some(found));
            }
            let has_time = self.clock();
            let by_share = schedule.by_share().take_while(|_| has_time());
            let late = std::iter::once_with(|| schedule.latecomers()).flatten();
            let start = schedule.warm_up(self.budget).chain(schedule.first_large());
            search(&mut start.chain(long).chain(by_share).chain(late))
        })?;
        if found.is_some() || !self.examiner.checks_all {
            return Ok(found);
        }
        // The build with checks on may have come too late for its share.
        let [short_owed, long_owed] = [0, 1]
            .map(|at| LEAST_WITH_CHECKS[at].saturating_sub(self.with_checks[at].load(Relaxed)));
        let fresh = Schedule::new(0, &self.examiner.inputs.generators);
        let owed = fresh
            .warm_up(Duration::MAX)
            .take(short_owed)
            .chain(fresh.first_large().take(long_owed));
        let mut more = Tally::default();
        let found = self.search(short.into_iter().chain(owed), usize::MAX, Checked::All, &mut more);
        tally.with_checks += more.with_checks;
        found
    }

    pub(crate) fn clock(&self) -> impl Fn() -> bool + Send + Sync {
        let end = Instant::now() + self.budget;
        move || Instant::now() < end
    }

    /// The checks make a small run ten times as slow. With no answers, they are the best that there is.
    fn is_for_checks(&self, test: &Test, input: &Input) -> bool {
        let (has_answers, is_long) =
            (self.examiner.answers.are_trusted(), Size::of_text(&input.text) >= Size::Large);
        let checks = self.examiner.checks.as_ref().filter(|_| self.examiner.checks_all);
        if !checks.is_some_and(|checks| {
            (!has_answers || self.started.elapsed() > HEAD_START) && checks.poll()
        }) {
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
        let (examiner, hasher, passed) =
            (self.examiner, RandomState::new(), RwLock::new(HashSet::new()));
        let work = |test: Test| {
            let (started, mut discards) = (Instant::now(), Vec::new());
            let made = examiner
                .inputs
                .make(&test, &mut discards)?
                .filter(|(input, _)| input.text.len() < most_bytes);
            let with_checks = made.as_ref().is_some_and(|(input, _)| {
                checked == Checked::All || self.is_for_checks(&test, input)
            });
            let hash = made
                .as_ref()
                .filter(|(_, case)| case.file.is_none())
                .map(|(input, _)| hasher.hash_one((&input.text, with_checks)));
            let is_repeat =
                hash.is_some_and(|hash| passed.read().is_ok_and(|passed| passed.contains(&hash)));
            let result = made
                .filter(|_| !is_repeat)
                .map(|(input, case)| examiner.on_test(&test, input, case, with_checks))
                .transpose()?;
            // A lane that has run out of new inputs gives its time to the others.
            self.schedule.charge(&test, started.elapsed() * if is_repeat { 8 } else { 1 });
            Ok((
                TrialResult { discards, ..result.unwrap_or_default() },
                hash,
                is_repeat.then(|| examiner.inputs.source(&test)),
            ))
        };
        let end = in_order(
            tests,
            work,
            |(result, ..)| result.has_failed(),
            |(result, hash, repeater)| {
                repeater
                    .into_iter()
                    .for_each(|source| *tally.repeats.entry(source).or_default() += 1);
                if let Some(failure) = tally.add(examiner.confirm(result, OVERTIME)?) {
                    return Ok(Break(Some(failure)));
                }
                passed.write().expect("nothing panics with it").extend(hash);
                let failures = tally.reference_failures.0;
                let is_hopeless = failures >= MOST_REFERENCE_FAILURES
                    && tally.answered.values().sum::<usize>() * 9 < failures;
                let has_package =
                    examiner.inputs.problem.references.iter().any(Helper::is_from_package);
                Ok(if is_hopeless && !has_package { Break(None) } else { Continue(()) })
            },
        )?;
        Ok(end.flatten())
    }
}
