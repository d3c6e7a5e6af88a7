//! The search of `stress`: find an input that an attempt fails on, and then a small one.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::{bail, Result};
use referee::excerpt::short;
use referee::{in_order, Limits, Program, Referee, Verdict};

use crate::format::value_count;
use crate::problem::{Input, Judged, Problem, Trial};
use crate::shrink::{shrink, weight};
use crate::size::{schedule, Round, Size, WARM_UP};
use crate::survey::parse;

/// An input of at most this many values can be traced by hand.
const FEW_VALUES: usize = 30;
/// How many small inputs are tried for a better start than the failure in hand, and how often.
const SECOND_LOOK: usize = 300;
const MOST_LOOKS: usize = 4;
/// The same for a generator's inputs that cannot be shrunk.
const MORE_FROM_A_GENERATOR: usize = 100;
const MOST_REFERENCE_FAILURES: usize = 25;

/// Told the activity under way, and how much of its time has gone.
pub type Progress<'a> = &'a (dyn Fn(&'static str, Duration) + Sync);

pub struct Hunt<'a> {
    pub problem: &'a Problem<'a>,
    pub referee: &'a Referee,
    pub attempt: &'a Program,
    /// The attempt with overflow checks, for when no answer can show an overflow.
    pub checked: Option<Program>,
    pub seed: u64,
    pub budget: Duration,
    pub progress: Progress<'a>,
}

pub struct Finding {
    pub failure: Option<Judged>,
    /// The generator's input that the failure was shrunk from.
    pub original: Option<String>,
    /// What was tried, or how the failure was come by.
    pub account: String,
    /// The shortest report of the reference failing.
    pub reference_failure: Option<String>,
}

/// The inputs of one size that passed.
#[derive(Default)]
struct Coverage {
    count: usize,
    longest: (usize, String),
}

#[derive(Default)]
struct Log {
    tried: usize,
    last_seed: Option<u64>,
    coverage: BTreeMap<Option<Size>, Coverage>,
    reference_failures: Vec<String>,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Finding> {
        let mut log = Log::default();
        let mut first = self.failing_case()?;
        let found_at = first.as_ref().map(|failure| format!("case {} failed", failure.case.name));
        if first.is_none() {
            self.problem.ensure_inputs()?;
            first = self.search(self.rounds_in_time(), usize::MAX, &mut log)?;
        }
        let reference_failure =
            log.reference_failures.iter().min_by_key(|report| report.len()).cloned();
        let Some(first) = first else {
            let account = log.account(self.problem.cases.len());
            return Ok(Finding { failure: None, original: None, account, reference_failure });
        };
        let index = log.last_seed.map_or(0, |seed| seed.wrapping_sub(self.seed) as usize + 1);
        let found_at = found_at.unwrap_or(format!("input {index} failed"));
        let original = (self.problem.has_generator() && first.case.file.is_none())
            .then(|| first.case.input.clone());
        let (failure, how) = self.reduce(first, index)?;
        let original =
            original.filter(|input| how.starts_with("shrunk") && *input != failure.case.input);
        Ok(Finding {
            failure: Some(failure),
            original,
            account: format!("{found_at}; {how}"),
            reference_failure,
        })
    }

    /// The warm-up gets a third of the time at most, and the first input of each size is tried
    /// whatever the clock says. So even the slowest attempt meets the largest inputs.
    fn rounds_in_time(&self) -> impl Iterator<Item = Round> + Send + '_ {
        let (started, has_time) = (Instant::now(), self.clock("searching"));
        let rounds = schedule(self.seed, self.problem.are_large_inputs_cheap()).enumerate();
        let rounds = rounds
            .take_while(move |(index, round)| has_time() || *index < WARM_UP || round.turn == 0);
        let is_due = move |(index, round): &(usize, Round)| {
            *index >= WARM_UP || round.turn == 0 || started.elapsed() < self.budget / 3
        };
        rounds.filter(is_due).map(|(_, round)| round)
    }

    fn clock(&self, activity: &'static str) -> impl Fn() -> bool + Send + Sync + '_ {
        let started = Instant::now();
        move || {
            (self.progress)(activity, started.elapsed());
            started.elapsed() < self.budget
        }
    }

    fn failing_case(&self) -> Result<Option<Judged>> {
        let judge = |test| self.problem.judge(test, self.referee, self.attempt);
        in_order(self.problem.stored_cases().into_iter(), judge, Trial::is_failure, |trial| {
            Ok(self.confirm(trial)?.map_or(Continue(()), Break))
        })
    }

    /// The failure, if the trial is one and stays one.
    fn confirm(&self, trial: Trial) -> Result<Option<Judged>> {
        let Trial::Judged(judged) = trial else { return Ok(None) };
        Ok(Some(judged.confirmed(self.referee, self.attempt)?)
            .filter(|judged| !judged.outcome.is_accepted()))
    }

    /// The first failure on an input of fewer than `most_bytes`.
    fn search(
        &self,
        rounds: impl Iterator<Item = Round> + Send,
        most_bytes: usize,
        log: &mut Log,
    ) -> Result<Option<Judged>> {
        let work = |round: Round| {
            let input = self.problem.input(round)?.filter(|input| input.text.len() < most_bytes);
            Ok((round.seed, input.map_or(Ok(Trial::Void), |input| self.try_out(&input))?))
        };
        in_order(
            rounds,
            work,
            |(_, trial)| trial.is_failure(),
            |(seed, trial)| {
                (log.tried, log.last_seed) = (log.tried + 1, Some(seed));
                match &trial {
                    Trial::Judged(judged) => log.cover(judged),
                    Trial::ReferenceFailed(report) => log.blame_reference(report.clone())?,
                    Trial::Void => {}
                }
                Ok(self.confirm(trial)?.map_or(Continue(()), Break))
            },
        )
    }

    fn try_out(&self, input: &Input) -> Result<Trial> {
        let mut trial = self.problem.judge_input("stress", input, self.referee, self.attempt)?;
        if let (false, Some(checked), Trial::Judged(judged)) =
            (trial.is_failure(), &self.checked, &mut trial)
        {
            let run = checked.run(&input.text, Limits::GENEROUS)?;
            if run.usage.exit_code != Some(0) && run.stderr.contains("with overflow") {
                judged.outcome.verdict = Verdict::RuntimeError;
                judged.outcome.remark =
                    Some("a number overflows, which the judge's build lets pass".into());
            }
        }
        Ok(trial)
    }

    /// A smaller failure, and how that went. The first `tried` rounds have had their turn.
    fn reduce(&self, first: Judged, tried: usize) -> Result<(Judged, String)> {
        let has_time = self.clock("shrinking");
        if matches!(first.outcome.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
            && !self.problem.has_answers()
        {
            return Ok((
                first,
                "not shrunk, as nobody knows the answers of smaller inputs: give --ref FILE".into(),
            ));
        }
        let reads_of = |failure: &Judged| match self.problem.survey() {
            Ok(_) => parse(self.problem.format()?, &failure.case.input),
            Err(error) => Ok(Err(error.to_string())),
        };
        let later = || schedule(self.seed, false).skip(tried);
        let look = |turn: usize, most_bytes| {
            let small = later()
                .filter(|round| round.size <= Size::Small)
                .skip(turn * SECOND_LOOK)
                .take(SECOND_LOOK);
            let has_time = self.clock("looking for a smaller one");
            let until = Instant::now() + self.budget / 3;
            self.search(
                small.take_while(|_| has_time() && Instant::now() < until),
                most_bytes,
                &mut Log::default(),
            )
        };
        if let Err(why) = reads_of(&first)? {
            let mut best = first;
            for round in later()
                .take(MORE_FROM_A_GENERATOR)
                .take_while(|_| self.problem.has_generator() && has_time())
            {
                best = self
                    .search([round].into_iter(), best.case.input.len(), &mut Log::default())?
                    .unwrap_or(best);
            }
            return Ok((
                best,
                format!("this is the smallest failure seen, and it was not shrunk: {why}"),
            ));
        }

        let is_large = first.size > Some(Size::Small);
        let smaller = if is_large { look(0, usize::MAX)? } else { None };
        let may_look_again = (!is_large || smaller.is_some())
            && !self.problem.has_generator()
            && self.problem.ensure_inputs().is_ok();
        let mut best = self.shrink(smaller.unwrap_or(first), &has_time)?;
        // Shrinking can get stuck where another start does not.
        for turn in (1..MOST_LOOKS).take_while(|_| may_look_again && has_time()) {
            if best.weight.0 <= FEW_VALUES {
                break;
            }
            let Some(other) = look(turn, usize::MAX)? else { break };
            best = std::cmp::min_by_key(best, self.shrink(other, &has_time)?, |reduced| {
                reduced.weight
            });
        }
        let how = if best.is_finished {
            "shrunk until no step helped"
        } else {
            "shrunk until the time ran out"
        };
        Ok((best.failure, how.into()))
    }

    fn shrink(&self, failure: Judged, has_time: impl Fn() -> bool + Sync) -> Result<Reduced> {
        let (format, verdict) = (self.problem.format()?, failure.outcome.verdict);
        let Ok(reads) = parse(format, &failure.case.input)? else {
            return Ok(Reduced { failure, weight: (usize::MAX, 0), is_finished: true });
        };
        // The reference has answered the failing input, or else is not to be asked.
        let size = if failure.case.expected.is_some() { Size::Tiny } else { Size::Largest };
        let size = Some(size).filter(|&size| size > Size::Tiny || value_count(&reads) < 1000);
        let start_weight = weight(&reads);
        let shrunk =
            shrink((format, self.problem.survey()?), reads, has_time, |text, is_whole| {
                let trial = self.try_out(&Input { text, size, is_whole })?;
                Ok(matches!(&trial, Trial::Judged(smaller) if smaller.outcome.verdict == verdict)
                    .then_some(trial))
            })?;
        Ok(match shrunk.failure.map(|smaller| self.confirm(smaller)).transpose()?.flatten() {
            Some(failure) => {
                Reduced { failure, weight: weight(&shrunk.reads), is_finished: shrunk.is_finished }
            }
            None => Reduced { failure, weight: start_weight, is_finished: shrunk.is_finished },
        })
    }
}

struct Reduced {
    failure: Judged,
    weight: (usize, u128),
    is_finished: bool,
}

impl Log {
    fn cover(&mut self, Judged { case, size, .. }: &Judged) {
        let text = &case.input;
        let coverage = self.coverage.entry(*size).or_default();
        coverage.count += 1;
        if text.len() > coverage.longest.0 {
            coverage.longest = (text.len(), short(text.lines().next().unwrap_or_default()));
        }
    }

    /// A reference that fails more often than not leaves nothing to search with.
    fn blame_reference(&mut self, report: String) -> Result<()> {
        self.reference_failures.push(report);
        let failures = self.reference_failures.len();
        if failures >= MOST_REFERENCE_FAILURES && failures * 10 > self.tried * 9 {
            bail!(
                "{}",
                self.reference_failures
                    .iter()
                    .min_by_key(|report| report.len())
                    .expect("there are some")
            );
        }
        Ok(())
    }

    fn account(&self, case_files: usize) -> String {
        let passed: usize = self.coverage.values().map(|coverage| coverage.count).sum();
        let mut text = format!("no failure in {passed} inputs and {case_files} case files");
        for (size, Coverage { count, longest: (bytes, start) }) in &self.coverage {
            let size = size.map_or("generated".into(), Size::name);
            text +=
                &format!("\n  {count:5} {size:9} the longest has {bytes} bytes and starts {start}");
        }
        let is_missing = |size: &&Size| {
            !self.coverage.contains_key(&Some(**size)) && !self.coverage.contains_key(&None)
        };
        for size in [Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Largest]
            .iter()
            .filter(is_missing)
        {
            text +=
                &format!("\n  {:5} {:9} the solution or the reference took none", 0, size.name());
        }
        text
    }
}
