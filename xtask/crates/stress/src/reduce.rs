//! From the first failure to a small one.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::Result;
use format::Size::{self, Large, Small, Tiny};
use format::{Format, Input, Shrinker, Weight};
use referee::Verdict;

use crate::candidate::{Candidate, Origin};
use crate::examiner::{Examiner, Options};
use crate::hearing::hear;
use crate::parallel::in_order;
use crate::schedule::Turn;
use crate::search::Search;
use crate::trial::Trial;
use crate::witness::Effort;

/// An input of at most this many values can be traced by hand.
const FEW_VALUES: usize = 30;
/// How many small inputs are tried for a better start than the failure in hand, and how often.
const SECOND_LOOK: usize = 900;
const MOST_RESTARTS: usize = 3;
/// How many more inputs of each generator are tried for a failure that cannot be shrunk.
const MORE_WITH_NO_FORMAT: usize = 100;
const SIZES: [Size; 3] = [Tiny, Small, Small];
/// While a TLE is shrunk, a run that takes this part of the limit counts as endless.
const PART_OF_THE_LIMIT: u32 = 8;
const SHORTEST_PROBE: Duration = Duration::from_millis(200);

/// The failure to report.
pub struct Reduced {
    pub trial: Trial,
    /// The generated input that was shrunk, if one was.
    pub original: Option<String>,
    /// How far it was shrunk, or why not. It is empty if that goes without saying.
    pub how: String,
}

/// What one run of the shrinker came to.
struct Shrunk {
    start: Trial,
    /// `None` if no step helped.
    smallest: Option<Trial>,
    weight: Weight,
    is_finished: bool,
}

/// A search for a smaller failure.
struct Reducer<'a> {
    search: &'a Search<'a>,
    examiner: &'a Examiner<'a>,
    until: Instant,
}

/// Whether [`reduce`] will look for a smaller input. Nobody traces a large one that is over a limit,
/// and a smaller one would only be less slow.
pub fn is_worth_shrinking(examiner: &Examiner, trial: &Trial) -> bool {
    if trial.verdict().is_over_a_limit() {
        return Size::of_text(&trial.case().input) < Large;
    }
    !trial.verdict().is_on_the_answer()
        || trial.verdict() == Verdict::Differ
        || examiner.has_trusted_answers()
}

/// Makes a failure as small as the time allows.
pub fn reduce(search: &Search, first: Trial) -> Result<Reduced> {
    let examiner = search.examiner;
    if !is_worth_shrinking(examiner, &first) {
        let needs_answers = first.verdict().is_on_the_answer();
        let how = if needs_answers {
            "not shrunk, as that needs a reference: give --ref FILE"
        } else {
            ""
        };
        return Ok(Reduced { trial: first, original: None, how: how.into() });
    }
    let mut until = search.deadline().min(Instant::now() + search.budget.time);
    if first.verdict().is_over_a_limit() {
        // The rest is for confirming the result, and for learning its cause.
        until = until.min(Instant::now() + search.budget.time / 3);
    }
    let reducer = Reducer { search, examiner, until };
    examiner.builder.listener.waiting_for("shrinking the failing input", || {
        let Some(format) = examiner.inputs.legality.format() else {
            return reducer.shortest(first, "there is no format.txt");
        };
        match format.check(&first.case().input) {
            Ok(_) => reducer.smallest(format, first),
            Err(refusal) => reducer.shortest(first, &refusal.to_string()),
        }
    })
}

impl Reducer<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.until
    }

    /// The shortest failure among more small inputs, from every generator in turn.
    fn shortest(&self, mut best: Trial, why_not_shrunk: &str) -> Result<Reduced> {
        let count = MORE_WITH_NO_FORMAT * self.examiner.problem.generators.len().max(1);
        for turn in self.search.schedule.small_turns(&SIZES).take(count) {
            if !self.has_time() || best.verdict() == Verdict::TimeLimit {
                break;
            }
            if let Some(shorter) = self.shorter_failure(turn, &best)? {
                best = shorter;
            }
        }
        let how = format!("the smallest failure seen (not shrunk: {why_not_shrunk})");
        Ok(Reduced { trial: best, original: None, how })
    }

    fn smallest(&self, format: &Format, first: Trial) -> Result<Reduced> {
        let mut start = first.clone();
        let mut has_other_starts = first.verdict() != Verdict::TimeLimit;
        if has_other_starts && Size::of_text(&first.case().input) > Small {
            match self.other_start(format, &first)? {
                Some(other) => start = other,
                None => has_other_starts = false,
            }
        }
        let mut best = self.shrink(format, start)?;
        // Shrinking can get stuck where another start does not.
        for _ in 0..MOST_RESTARTS {
            if !has_other_starts || best.weight.values <= FEW_VALUES {
                break;
            }
            let Some(other) = self.other_start(format, &first)? else { break };
            let result = self.shrink(format, other)?;
            if result.weight < best.weight {
                best = result;
            }
        }
        self.conclude(best)
    }

    fn conclude(&self, Shrunk { start, smallest, is_finished, .. }: Shrunk) -> Result<Reduced> {
        let end = if is_finished { "no step helped" } else { "the time ran out" };
        let how = format!("shrunk until {end}");
        let Some(mut trial) = smallest else {
            return Ok(Reduced { trial: start, original: None, how });
        };
        if trial.verdict() == Verdict::TimeLimit {
            // It has only outlasted a short probe so far.
            let confirmed = hear(self.examiner, trial)?.into_failure();
            let Some(confirmed) = confirmed.filter(|it| it.verdict() == Verdict::TimeLimit) else {
                let how = "not shrunk, as a smaller input is only less slow".into();
                return Ok(Reduced { trial: start, original: None, how });
            };
            trial = confirmed;
        }
        let original = (!start.candidate.is_stored()).then_some(start.candidate.case.input);
        Ok(Reduced { trial, original, how })
    }

    /// A failure on a shorter input than that of `first`, among more small ones.
    fn other_start(&self, format: &Format, first: &Trial) -> Result<Option<Trial>> {
        let until = self.until.min(Instant::now() + self.search.budget.time / 3);
        let turns = self.search.schedule.small_turns(&SIZES).take(SECOND_LOOK);
        // Workers draw ahead, so a search by count would not repeat unless all are drawn now.
        let turns = Vec::from_iter(turns).into_iter().take_while(|_| Instant::now() < until);
        let work = |turn| self.shorter_failure(turn, first);
        in_order(turns, work, Option::is_some, |failure| {
            let readable = failure.filter(|trial| format.check(&trial.case().input).is_ok());
            Ok(readable.map_or(Continue(()), Break))
        })
    }

    fn shorter_failure(&self, turn: Turn, than: &Trial) -> Result<Option<Trial>> {
        let Some(candidate) = self.examiner.inputs.make(&turn.test)?.candidate else {
            return Ok(None);
        };
        if candidate.case.input.len() >= than.case().input.len() {
            return Ok(None);
        }
        let has_checks_on = than.verdict() == Verdict::FailedCheck;
        let mut options = Options { has_checks_on, ..self.examiner.options_for(&candidate) };
        options.limits.time = options.limits.time.min(self.search.budget.time / 3);
        let trial = self.examiner.examine(candidate, options)?;
        // Confirming a slow run would take whole time limits.
        if trial.verdict() == Verdict::TimeLimit {
            return Ok(None);
        }
        Ok(hear(self.examiner, trial)?.into_failure())
    }

    /// Takes the shrinker's steps as long as the verdict stays the same.
    fn shrink(&self, format: &Format, start: Trial) -> Result<Shrunk> {
        let mut shrinker =
            Shrinker::new(format, &start.case().input).expect("the format has read it");
        let mut smallest = None;
        loop {
            let try_step = |turn| {
                let Some(step) = shrinker.step(turn) else { return Ok(None) };
                let Some(trial) = self.same_failure(&start, &step.text)? else {
                    shrinker.reject(&step);
                    return Ok(None);
                };
                Ok(Some((step, trial)))
            };
            let turns = shrinker.turns().take_while(|_| self.has_time());
            let take_first = |found: Option<_>| Ok(found.map_or(Continue(()), Break));
            let Some((step, trial)) = in_order(turns, try_step, Option::is_some, take_first)?
            else {
                return Ok(Shrunk {
                    start,
                    smallest,
                    weight: shrinker.weight,
                    is_finished: self.has_time(),
                });
            };
            shrinker.accept(step);
            smallest = Some(trial);
        }
    }

    /// The trial of an input, if the attempt fails on it as it did in `failure`.
    fn same_failure(&self, failure: &Trial, text: &str) -> Result<Option<Trial>> {
        if self.examiner.inputs.legality.objection(text)?.is_some() {
            return Ok(None);
        }
        let input = Input::plain(text.into());
        let candidate = Candidate::new(
            &failure.case().name,
            input,
            &failure.candidate.source,
            Origin::Generated,
        );
        let verdict = failure.verdict();
        let mut options = self.examiner.options_for(&candidate);
        options.has_checks_on = verdict == Verdict::FailedCheck;
        if verdict.is_on_the_answer() {
            options.effort = Effort::Insist;
        }
        if verdict == Verdict::TimeLimit {
            let limit = options.limits.time;
            options.limits.time = limit.min(SHORTEST_PROBE.max(limit / PART_OF_THE_LIMIT));
        }
        let trial = self.examiner.examine(candidate, options)?;
        if trial.verdict() != verdict {
            return Ok(None);
        }
        if verdict == Verdict::TimeLimit {
            return Ok(Some(trial));
        }
        Ok(hear(self.examiner, trial)?.into_failure())
    }
}
