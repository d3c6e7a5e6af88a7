//! The verdict on one run of one case.

use anyhow::Result;

use crate::cases::{Case, plain_spaces};
use crate::compare::{difference, layout_difference};
use crate::helper::Helper;
use crate::judge_program::JudgeProgram;
use crate::languages::Builder;
use crate::problem::Problem;
use crate::process::{Concurrency, Limits, Program};
use crate::settings::Settings;
use crate::talk::converse;
use crate::task::waiting_for;
use crate::verdict::{Outcome, Verdict, run_failure};

/// How many times its limit a run is given, to see how slow it is.
pub const OVERTIME: u32 = 5;

pub struct Referee {
    pub limits: Limits,
    settings: Settings,
    checker: Option<JudgeProgram>,
    interactor: Option<JudgeProgram>,
}

impl Referee {
    pub fn new(problem: &Problem, limits: Limits, builder: &Builder) -> Self {
        let start = |role, helper: &Option<Helper>| {
            let helper = helper.as_ref()?.prepare(builder);
            helper.poll();
            Some(JudgeProgram { helper, role })
        };
        let (checker, interactor) =
            (start("checker", &problem.checker), start("interactor", &problem.interactor));
        Self { limits, settings: problem.settings.clone(), checker, interactor }
    }

    /// Waits for the checker. If it is a package's and cannot be built, goes on without and says so.
    pub fn settle_checker(&mut self) -> Result<Option<String>> {
        let Some(checker) =
            self.checker.as_ref().filter(|checker| checker.helper.helper.is_from_package())
        else {
            return Ok(None);
        };
        let Err(note) = checker.helper.program(0)? else { return Ok(None) };
        (self.checker, self.settings.many_answers) = (None, Some(true));
        Ok(Some(note + ". So an answer that differs cannot be judged"))
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether two right programs must print the same.
    pub fn has_one_answer(&self) -> bool {
        self.checker.is_none()
            && self.interactor.is_none()
            && self.settings.many_answers != Some(true)
    }

    pub fn judge(&self, program: &Program, case: &Case) -> Result<Outcome> {
        self.judge_within(self.limits, Concurrency::Shared, program, case)
    }

    /// Runs that share the processor slow each other, so a slow one gets a second run, alone.
    pub fn confirm_slow(
        &self,
        first: &Outcome,
        times: u32,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        let times = if first.run.usage.missed_deadline { 1 } else { times };
        let what = format!("running the attempt alone, for up to {:?}", self.limits.time * times);
        waiting_for(what, || self.judge_overtime(times, Concurrency::Alone, program, case))
    }

    /// Lets a run go on to so many `times` its limit, so that a TLE can say how long it takes.
    pub fn judge_overtime(
        &self,
        times: u32,
        concurrency: Concurrency,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        let limits = Limits { time: self.limits.time * times, ..self.limits };
        let mut outcome = self.judge_within(limits, concurrency, program, case)?;
        let (time, limit) = (outcome.run.usage.time.as_secs_f64(), self.limits.time);
        if times > 1 && time > limit.as_secs_f64() {
            let ratio = time / limit.as_secs_f64();
            let how_long = match outcome.verdict {
                Verdict::TimeLimit => format!("it is still running after {times} times that"),
                Verdict::Accepted => format!("it takes {time:.2} s, {ratio:.1} times that"),
                other => format!("it ends with {other} after {time:.2} s, {ratio:.1} times that"),
            };
            outcome.verdict = Verdict::TimeLimit;
            outcome.remark = Some(format!("over the time limit of {limit:?}; {how_long}"));
        }
        Ok(outcome)
    }

    pub fn judge_within(
        &self,
        limits: Limits,
        concurrency: Concurrency,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        if let Some(interactor) = &self.interactor {
            let (mut outcome, log) =
                concurrency.during(|| converse(interactor, program, case, limits))?;
            if let (Some(checker), true) = (&self.checker, outcome.is_accepted()) {
                let expected = case.expected.as_deref().unwrap_or_default();
                outcome.remark = checker.ask(&case.input, &log, expected)?;
                outcome.verdict = verdict_of(&outcome.remark);
            }
            return Ok(outcome);
        }
        let run = concurrency.during(|| program.run_now(&case.input, &[], limits))?;
        let (verdict, remark) = match run_failure(&run.usage, limits) {
            Some((verdict, reason)) => (verdict, Some(reason)),
            None => self.compare(case, &run.stdout)?,
        };
        Ok(Outcome { verdict, remark, run, talk: None })
    }

    pub fn compare(&self, case: &Case, actual: &str) -> Result<(Verdict, Option<String>)> {
        let Some(expected) = &case.expected else { return Ok((Verdict::Accepted, None)) };
        if expected == actual && self.checker.is_none() {
            return Ok((Verdict::Accepted, None));
        }
        // An odd space in an answer may be meant, or may have come from a web page.
        let plain = plain_spaces(expected);
        if let Some(checker) = &self.checker {
            let complaint = checker.complaint(&case.input, actual, &plain)?;
            return Ok((verdict_of(&complaint), complaint));
        }
        let leeway = self.settings.leeway();
        let is_meant = *expected != plain && difference(expected, actual, leeway).is_none();
        let expected = if is_meant { expected } else { &plain };
        let has_many = self.settings.many_answers == Some(true);
        if let Some(reason) = difference(expected, actual, leeway) {
            let is_unjudged = has_many && !leeway.has_tolerance();
            return Ok((
                if is_unjudged { Verdict::Unjudged } else { Verdict::WrongAnswer },
                Some(reason),
            ));
        }
        let line = (self.settings.minds_layout() && !has_many)
            .then(|| layout_difference(expected, actual));
        Ok(match line.flatten() {
            Some(line) => (
                Verdict::PresentationError,
                Some(format!(
                    "line {line}: the tokens are right, but the spaces or blank lines differ"
                )),
            ),
            None => (Verdict::Accepted, None),
        })
    }
}

fn verdict_of(complaint: &Option<String>) -> Verdict {
    complaint.as_ref().map_or(Verdict::Accepted, |_| Verdict::WrongAnswer)
}
