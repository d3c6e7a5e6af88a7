//! The search of `stress` for an input that an attempt fails on.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter::{from_fn, once_with};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::Result;
use format::Size::{self, Large, Medium, Small, Tiny};
use itertools::chain;
use parking_lot::Mutex;
use referee::seconds;

use crate::candidate::Candidate;
use crate::examiner::{Examiner, Options, Tried};
use crate::hearing::{Heard, hear};
use crate::inputs::Test;
use crate::parallel::in_order;
use crate::schedule::{Pace, Schedule, Turn};
use crate::scorecard::is_checked;
use crate::tally::Tally;
use crate::trial::Trial;

/// Most mistakes show on small inputs, so a search starts with this many that are not large. They
/// get a third of the budget at most, but a few are always tried.
const WARM_UP: usize = 240;
const LEAST_WARM_UP: usize = 4;
const WARM_UP_SIZES: [Size; 8] = [Tiny, Tiny, Small, Medium, Small, Tiny, Small, Medium];
/// A reference that fails this often, and on nearly everything, leaves nothing to search with.
const MOST_REFERENCE_FAILURES: usize = 25;
/// Most failures show sooner than this, and building with checks on would only slow them down.
const HEAD_START: Duration = Duration::from_millis(700);
/// A lane that has run out of new inputs gives its time to the others.
const PRICE_OF_A_REPEAT: u32 = 8;
/// A search by count ends after so many draws in a row that gave no input.
const MOST_DRAWS_IN_VAIN: usize = 200;

/// How much a search may do.
#[derive(Clone, Copy)]
pub struct Budget {
    /// For the search, and as long again for what follows it.
    pub time: Duration,
    /// If given, the search tries exactly so many generated inputs, however long they take.
    pub inputs: Option<usize>,
}

/// One run of `stress`.
pub struct Search<'a> {
    pub(crate) examiner: &'a Examiner<'a>,
    pub(crate) budget: Budget,
    pub(crate) schedule: Schedule<'a>,
    started: Instant,
    /// The tests that passed, and still owe a run with checks on.
    unchecked: Mutex<Vec<Test>>,
    /// The hashes of the generated inputs that passed.
    passed: Mutex<HashSet<u64>>,
    hasher: RandomState,
}

/// What came of a turn.
enum Step {
    Tried {
        tried: Box<Tried>,
        hash: u64,
    },
    /// Its input has passed before. This names its source.
    Repeat(String),
}

impl<'a> Search<'a> {
    /// Starts the clock.
    pub fn new(examiner: &'a Examiner<'a>, seed: u64, budget: Budget) -> Self {
        let pace = if budget.inputs.is_some() { Pace::Fixed } else { Pace::ByTheClock };
        Self {
            examiner,
            budget,
            schedule: Schedule::new(&examiner.inputs, seed, pace),
            started: Instant::now(),
            unchecked: Mutex::default(),
            passed: Mutex::default(),
            hasher: RandomState::new(),
        }
    }

    /// When all work must end, but for the runs that are under way.
    pub fn deadline(&self) -> Instant {
        match self.budget.inputs {
            None => self.started + self.budget.time * 2,
            Some(_) => Instant::now() + self.budget.time,
        }
    }

    /// The first failure that stands, if there is one.
    pub fn run(&self, tally: &mut Tally) -> Result<Option<Trial>> {
        let what = match self.budget.inputs {
            Some(count) => format!("trying {count} inputs"),
            None => format!("searching for {}", seconds(self.budget.time)),
        };
        self.examiner.builder.listener.waiting_for(&what, || {
            let (short, long) =
                self.schedule.stored_tests().into_iter().partition(|test| test.size() < Large);
            let mut found = self.first_failure(judges_turns(short), tally)?;
            if found.is_none() {
                found = match self.budget.inputs {
                    Some(count) => self.by_count(count, long, tally)?,
                    None => self.by_the_clock(long, tally)?,
                };
            }
            if found.is_none() && !self.is_hopeless(tally) {
                found = self.run_owed_checks(tally)?;
            }
            Ok(found)
        })
    }

    fn by_the_clock(&self, long_tests: Vec<Test>, tally: &mut Tally) -> Result<Option<Trial>> {
        let is_within = |time: Duration| self.started.elapsed() < time;
        let small = self.schedule.small_turns(&WARM_UP_SIZES).take(WARM_UP).enumerate();
        let warm_up =
            small.take_while(|(at, _)| *at < LEAST_WARM_UP || is_within(self.budget.time / 3));
        let first_large = once_with(|| self.schedule.first_large_turns()).flatten();
        let by_share =
            from_fn(|| is_within(self.budget.time).then(|| self.schedule.next_by_share())?);
        // What `judge` would try gets the time that a failure would have had for shrinking.
        let left_over = once_with(|| judges_turns(self.schedule.take_judges_tests())).flatten();
        // A run that starts later could end after the deadline.
        let last_start =
            self.deadline() - self.examiner.attempt.limits().time.min(self.budget.time);
        let mut unreached = 0;
        let in_time = chain!(judges_turns(long_tests), by_share, left_over).filter(|_| {
            let is_in_time = Instant::now() < last_start;
            unreached += usize::from(!is_in_time);
            is_in_time
        });
        let found =
            self.first_failure(chain!(warm_up.map(|(_, turn)| turn), first_large, in_time), tally);
        tally.unreached = unreached;
        found
    }

    /// Each batch is settled before it runs, so the speed of the runs cannot change it.
    fn by_count(
        &self,
        count: usize,
        long_tests: Vec<Test>,
        tally: &mut Tally,
    ) -> Result<Option<Trial>> {
        let (cases, fixed): (Vec<Test>, _) =
            long_tests.into_iter().partition(|test| test.is_case_file());
        let warm_up = self
            .schedule
            .small_turns(&WARM_UP_SIZES)
            .take((count / 3).clamp(LEAST_WARM_UP, WARM_UP));
        let mut turns = chain!(
            warm_up,
            once_with(|| self.schedule.first_large_turns()).flatten(),
            judges_turns(fixed),
            from_fn(|| self.schedule.next_by_share()),
        );
        let mut tried = 0;
        let mut in_vain = 0;
        while tried < count && in_vain < MOST_DRAWS_IN_VAIN && !self.is_hopeless(tally) {
            let batch: Vec<Turn> = turns.by_ref().take((count - tried).min(WARM_UP)).collect();
            let drawn = batch.len().max(1);
            let before = tally.inputs() + tally.doubted();
            if let Some(failure) = self.first_failure(batch.into_iter(), tally)? {
                return Ok(Some(failure));
            }
            let new = tally.inputs() + tally.doubted() - before;
            tried += new;
            in_vain = if new == 0 { in_vain + drawn } else { 0 };
        }
        self.first_failure(judges_turns(cases), tally)
    }

    /// Repeats with checks on the tests that came before that build was ready, or were large.
    fn run_owed_checks(&self, tally: &mut Tally) -> Result<Option<Trial>> {
        let mut tests = std::mem::take(&mut *self.unchecked.lock());
        // Workers have added them in any order.
        tests.sort_by_key(|test| {
            (test.size(), test.source, test.draw.round.turn, test.draw.round.seed)
        });
        let deadline = self.deadline();
        let in_time = tests.into_iter().enumerate().take_while(|(at, _)| {
            self.budget.inputs.is_some() || *at < LEAST_WARM_UP || Instant::now() < deadline
        });
        let work = |(_, test)| self.examiner.try_test(test, true);
        in_order(in_time, work, Tried::has_failed, |tried| {
            let Some(trial) = tried.trial else { return Ok(Continue(())) };
            tally.count_checks(&trial);
            Ok(hear(self.examiner, trial)?.into_failure().map_or(Continue(()), Break))
        })
    }

    fn first_failure(
        &self,
        turns: impl Iterator<Item = Turn> + Send,
        tally: &mut Tally,
    ) -> Result<Option<Trial>> {
        let is_urgent =
            |step: &Step| matches!(step, Step::Tried { tried, .. } if tried.has_failed());
        let take = |step| {
            match step {
                Step::Repeat(source) => {
                    tally.generated.by_source.entry(source).or_default().repeats += 1
                }
                Step::Tried { tried, hash } => {
                    if let Some(failure) =
                        tally.take(self.examiner, *tried)?.and_then(Heard::into_failure)
                    {
                        return Ok(Break(Some(failure)));
                    }
                    self.passed.lock().insert(hash);
                }
            }
            Ok(if self.is_hopeless(tally) { Break(None) } else { Continue(()) })
        };
        Ok(in_order(turns, |turn| self.step(turn), is_urgent, take)?.flatten())
    }

    fn step(&self, turn: Turn) -> Result<Step> {
        let started = Instant::now();
        let made = self.examiner.inputs.make(&turn.test)?;
        let mut trial = None;
        let mut hash = 0;
        if let Some(candidate) = made.candidate {
            let has_checks_on = self.checks_now(&turn, &candidate);
            hash = self.hasher.hash_one((&candidate.case.input, has_checks_on));
            let may_skip = self.budget.inputs.is_none() && candidate.case.expected.is_none();
            if may_skip && !candidate.is_stored() && self.passed.lock().contains(&hash) {
                self.schedule.charge(&turn.test, started.elapsed() * PRICE_OF_A_REPEAT);
                return Ok(Step::Repeat(candidate.source));
            }
            let options = Options { has_checks_on, ..self.examiner.options_for(&candidate) };
            trial = Some(self.examiner.examine(candidate, options)?);
        }
        self.schedule.charge(&turn.test, started.elapsed());
        let tried = Box::new(Tried { test: turn.test, discards: made.discards, trial });
        Ok(Step::Tried { tried, hash })
    }

    /// Whether an input gets a run with checks on now. One that `judge` would check, and that does
    /// not, gets it after the search.
    fn checks_now(&self, turn: &Turn, candidate: &Candidate) -> bool {
        let Some(checks) = self.examiner.routine_checks() else { return false };
        let is_owed = is_checked(&self.examiner.inputs, &turn.test);
        if self.budget.inputs.is_some() {
            if is_owed {
                self.unchecked.lock().push(turn.test.clone());
            }
            return false;
        }
        let has_answers = self.examiner.has_trusted_answers();
        if !has_answers || self.started.elapsed() > HEAD_START {
            checks.start();
        }
        let is_long = Size::of_text(&candidate.case.input) >= Large;
        // The checks make a small run ten times as slow. With no answers, they are the best there is.
        let period = match (has_answers, is_long) {
            (false, true) => 1,
            (false, false) => 5,
            (true, true) => 11,
            (true, false) => 101,
        };
        let is_owed = is_owed && turn.is_judges;
        let is_due = turn.test.draw.round.turn.is_multiple_of(period) || is_owed && !is_long;
        if is_due && checks.are_ready() {
            return true;
        }
        if is_owed {
            self.unchecked.lock().push(turn.test.clone());
        }
        false
    }

    /// Whether the user's reference crashes on nearly everything.
    fn is_hopeless(&self, tally: &Tally) -> bool {
        let answers: usize = tally.generated.answered.values().sum();
        tally.reference_failures >= MOST_REFERENCE_FAILURES
            && answers * 9 < tally.reference_failures
            && self.examiner.panel.first().is_some_and(|first| first.standing.may_be_brute_force())
    }
}

fn judges_turns(tests: Vec<Test>) -> impl Iterator<Item = Turn> + Send {
    tests.into_iter().map(|test| Turn { test, is_judges: true })
}
