//! From the first failure to a small one.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use anyhow::Result;
use format::Size::{self, Small, Tiny};
use format::{Input, Shrinker, Weight};
use referee::{Case, OVERTIME, Verdict, in_order, waiting_for};

use crate::search::{Checked, StressTest};
use crate::tally::Tally;
use crate::trial::{Trial, TrialResult};

/// An input of at most this many values can be traced by hand.
const FEW_VALUES: usize = 30;
/// How many small inputs are tried for a better start than the failure in hand, and how often.
const SECOND_LOOK: usize = 900;
const MOST_LOOKS: usize = 4;
/// The same for inputs that cannot be shrunk.
const MORE_WITH_NO_FORMAT: usize = 100;
const SIZES: [Size; 3] = [Tiny, Small, Small];

pub struct Found {
    pub trial: Trial,
    /// The generated input that was shrunk, if one was.
    pub original: Option<String>,
    /// How far it was shrunk, or why not.
    pub how: String,
}

impl StressTest<'_> {
    pub fn reduce(&self, first: Trial) -> Result<Found> {
        let as_it_is = |trial, how: &str| Ok(Found { trial, original: None, how: how.into() });
        let verdict = first.outcome.verdict;
        let needs_answers = verdict.is_on_the_answer() && verdict != Verdict::Differ;
        if needs_answers && !self.examiner.answers.are_trusted() {
            return as_it_is(first, "not shrunk, as that needs a reference: give --ref FILE");
        } else if verdict == Verdict::TimeLimit && !self.hangs(&first, OVERTIME) {
            return as_it_is(first, "not shrunk, as a smaller input would only be less slow");
        }
        waiting_for("shrinking the failing input", || {
            let Err(why) = self.shrinker(&first) else { return self.smallest(first) };
            let how = format!("the smallest failure seen. It was not shrunk: {why}");
            as_it_is(self.shortest(first)?, &how)
        })
    }

    /// Whether it had to be stopped, after so many `times` its limit.
    fn hangs(&self, trial: &Trial, times: u32) -> bool {
        let (time, limit) = (trial.outcome.run.usage.time, self.examiner.referee.limits.time);
        time <= limit || time > limit * times
    }

    fn shrinker(&self, trial: &Trial) -> Result<Shrinker<'_>, String> {
        let format = self.examiner.inputs.legality.format().ok_or("there is no format.txt")?;
        Shrinker::new(format, &trial.case.input).map_err(|refusal| refusal.to_string())
    }

    /// A failure on a shorter input than `best`, among so many more small ones.
    fn look(&self, best: &Trial, count: usize, until: Instant) -> Result<Option<Trial>> {
        let tests = self.schedule.small_tests(&SIZES).take(count);
        let tests = tests.take_while(|_| Instant::now() < until);
        let needs_checks = best.outcome.verdict == Verdict::FailedCheck;
        let checked = if needs_checks { Checked::All } else { Checked::Some };
        self.search(tests, best.case.input.len(), checked, &mut Tally::default())
    }

    fn shortest(&self, mut best: Trial) -> Result<Trial> {
        let until = Instant::now() + self.budget;
        for _ in (0..MORE_WITH_NO_FORMAT).take_while(|_| Instant::now() < until) {
            best = self.look(&best, 1, until)?.unwrap_or(best);
        }
        Ok(best)
    }

    fn smallest(&self, first: Trial) -> Result<Found> {
        let until = Instant::now() + self.budget;
        let look = || {
            let other =
                self.look(&first, SECOND_LOOK, until.min(Instant::now() + self.budget / 3))?;
            anyhow::Ok(other.filter(|other| self.shrinker(other).is_ok()))
        };
        let is_large = Size::of_text(&first.case.input) > Small;
        let mut start = if is_large { look()? } else { None };
        let mut best = self.shrunk(start.as_ref().unwrap_or(&first), until)?;
        // Shrinking can get stuck where another start does not.
        for _ in 1..if is_large && start.is_none() { 1 } else { MOST_LOOKS } {
            let other = if best.0.values > FEW_VALUES { look()? } else { None };
            let Some(other) = other else { break };
            let result = self.shrunk(&other, until)?;
            if result.0 < best.0 {
                (best, start) = (result, Some(other));
            }
        }
        let (start, (_, smaller, is_finished)) = (start.unwrap_or(first), best);
        let end = if is_finished { "no step helped" } else { "the time ran out" };
        let how = format!("shrunk until {end}");
        let Some(smaller) = smaller else { return Ok(Found { trial: start, original: None, how }) };
        let original = (!start.is_stored).then_some(start.case.input);
        Ok(Found { trial: Trial { source: start.source, ..smaller }, original, how })
    }

    /// The trial of an input, if the attempt fails on it as it did in `failure`.
    fn same_failure(&self, failure: &Trial, text: &str) -> Result<Option<Trial>> {
        let (examiner, verdict) = (self.examiner, failure.outcome.verdict);
        let case = Case { name: failure.case.name.clone(), ..Case::default() };
        let trial = examiner.inputs.legality.objection(text)?.is_none().then(|| Trial {
            has_checks_on: verdict == Verdict::FailedCheck,
            retries_slow_reference: failure.case.expected.is_some(),
            must_hang: verdict == Verdict::TimeLimit,
            ..Trial::new(case, Input::plain(text.into()))
        });
        let trial = examiner.examine(TrialResult { trial, ..TrialResult::default() })?.trial;
        let is_same =
            |it: &Trial| it.outcome.verdict == verdict && (!it.must_hang || self.hangs(it, 2));
        let Some(mut trial) = trial.filter(is_same) else { return Ok(None) };
        let is_disputed =
            verdict.is_on_the_answer() && examiner.confirm_answer(&mut trial)?.is_some();
        Ok((!is_disputed).then_some(trial))
    }

    /// The smallest input with the same verdict, unless no step helped, and whether it came to its end.
    fn shrunk(&self, failure: &Trial, until: Instant) -> Result<(Weight, Option<Trial>, bool)> {
        let mut shrinker = self.shrinker(failure).map_err(anyhow::Error::msg)?;
        let mut smallest = None;
        loop {
            let try_out = |turn| {
                let Some(step) = shrinker.step(turn) else { return Ok(None) };
                let trial = self.same_failure(failure, &step.text)?;
                if trial.is_none() {
                    shrinker.reject(&step);
                }
                Ok(trial.map(|trial| (step, trial)))
            };
            let turns = shrinker.turns().take_while(|_| Instant::now() < until);
            let found =
                in_order(turns, try_out, Option::is_some, |it| Ok(it.map_or(Continue(()), Break)))?;
            let Some((step, trial)) = found else {
                return Ok((shrinker.weight, smallest, Instant::now() < until));
            };
            shrinker.accept(step);
            smallest = Some(trial);
        }
    }
}
