//! From the first failure to a small one.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use anyhow::Result;
use format::Size::{self, Small, Tiny};
use format::{Input, Shrinker, Weight};
use referee::{Case, Verdict, in_order, waiting_for};

use crate::examiner::Manner;
use crate::search::{Checked, StressTest};
use crate::tally::Tally;
use crate::trial::Trial;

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
    pub reduction: Reduction,
}

/// How far a failure was shrunk.
pub enum Reduction {
    Finished,
    OutOfTime,
    /// Nobody knows the answers of smaller inputs.
    NoAnswers,
    /// A smaller input would only be less slow, and hide how slow the attempt is.
    OnlySlow,
    /// With why no format reads it.
    NoFormat(String),
}

impl StressTest<'_> {
    pub fn reduce(&self, first: Trial) -> Result<Found> {
        let examiner = self.examiner;
        let as_it_is = |trial, reduction| Ok(Found { trial, original: None, reduction });
        let needs_answers =
            matches!(first.outcome.verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if needs_answers && !examiner.answers.are_trusted() {
            return as_it_is(first, Reduction::NoAnswers);
        } else if first.outcome.verdict == Verdict::TimeLimit
            && !self.hangs(&first, referee::OVERTIME)
        {
            return as_it_is(first, Reduction::OnlySlow);
        }
        waiting_for("shrinking the failing input", || match self.shrinker(&first) {
            Ok(_) => self.smallest(first),
            Err(why) => as_it_is(self.shortest(first)?, Reduction::NoFormat(why)),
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
    fn look(
        &self,
        best: &Trial,
        count: usize,
        has_time: impl Fn() -> bool + Send,
    ) -> Result<Option<Trial>> {
        let tests = self.schedule.small_tests(&SIZES).take(count).take_while(move |_| has_time());
        let checked =
            if best.outcome.verdict == Verdict::FailedCheck { Checked::All } else { Checked::Some };
        self.search(tests, best.case.input.len(), checked, &mut Tally::default())
    }

    fn shortest(&self, mut best: Trial) -> Result<Trial> {
        let has_time = self.clock();
        for _ in (0..MORE_WITH_NO_FORMAT).take_while(|_| has_time()) {
            best = self.look(&best, 1, &has_time)?.unwrap_or(best);
        }
        Ok(best)
    }

    fn smallest(&self, first: Trial) -> Result<Found> {
        let has_time = self.clock();
        let look = |than: &Trial| {
            let until = Instant::now() + self.budget / 3;
            let other = self.look(than, SECOND_LOOK, || has_time() && Instant::now() < until)?;
            anyhow::Ok(other.filter(|other| self.shrinker(other).is_ok()))
        };
        let is_large = Size::of_text(&first.case.input) > Small;
        let start = if is_large { look(&first)? } else { None };
        let may_look_again = !is_large || start.is_some();
        let mut looked = Vec::new();
        let (mut weight, mut smaller, mut is_finished) =
            self.shrunk(start.as_ref().unwrap_or(&first), &has_time)?;
        looked.extend(start);
        // Shrinking can get stuck where another start does not.
        for _ in 1..MOST_LOOKS {
            let Some(other) = (may_look_again && weight.values > FEW_VALUES && has_time())
                .then(|| look(&first))
                .transpose()?
                .flatten()
            else {
                break;
            };
            let result = self.shrunk(&other, &has_time)?;
            if result.0 < weight {
                (weight, smaller, is_finished) = result;
                looked.push(other);
            }
        }
        let (start, reduction) = (
            looked.pop().unwrap_or(first),
            if is_finished { Reduction::Finished } else { Reduction::OutOfTime },
        );
        Ok(match smaller {
            Some(smaller) => Found {
                trial: Trial { source: start.source, ..smaller },
                original: (!start.is_stored).then_some(start.case.input),
                reduction,
            },
            None => Found { trial: start, original: None, reduction },
        })
    }

    /// The smallest input with the same verdict, unless no step helped, and whether it came to its end.
    fn shrunk(
        &self,
        failure: &Trial,
        has_time: impl Fn() -> bool + Sync,
    ) -> Result<(Weight, Option<Trial>, bool)> {
        let (examiner, verdict) = (self.examiner, failure.outcome.verdict);
        let (mut shrinker, mut smallest) =
            (self.shrinker(failure).map_err(anyhow::Error::msg)?, None);
        let manner = Manner {
            with_checks: verdict == Verdict::FailedCheck,
            retries_slow_reference: failure.case.expected.is_some(),
            must_hang: verdict == Verdict::TimeLimit,
        };
        let fails = |text: &str| {
            if examiner.inputs.legality.objection(text)?.is_some() {
                return Ok(None);
            }
            let case = Case::generated(&failure.case.name, String::new(), None);
            let trial = examiner.on_input(Input::plain(text.into()), case, manner)?.trial;
            let Some(mut trial) = trial.filter(|trial| {
                trial.outcome.verdict == verdict && (!manner.must_hang || self.hangs(trial, 2))
            }) else {
                return Ok(None);
            };
            let is_disputed = matches!(
                verdict,
                Verdict::WrongAnswer | Verdict::PresentationError | Verdict::Differ
            ) && examiner.confirm_answer(&mut trial)?.is_some();
            anyhow::Ok((!is_disputed).then_some(trial))
        };
        loop {
            let try_out = |turn| {
                let Some(step) = shrinker.step(turn) else { return Ok(None) };
                let trial = fails(&step.text)?;
                if trial.is_none() {
                    shrinker.reject(&step);
                }
                Ok(trial.map(|trial| (step, trial)))
            };
            let turns = shrinker.turns().take_while(|_| has_time());
            let Some((step, trial)) = in_order(turns, try_out, Option::is_some, |tried| {
                Ok(tried.map_or(Continue(()), Break))
            })?
            else {
                return Ok((shrinker.weight, smallest, has_time()));
            };
            shrinker.accept(step);
            smallest = Some(trial);
        }
    }
}
