//! The verdict on one run of one case.

use anyhow::Result;

use crate::cases::{Case, plain_spaces};
use crate::compare::{difference, layout_difference};
use crate::helper::Helper;
use crate::judge_program::JudgeProgram;
use crate::languages::Builder;
use crate::notes::say;
use crate::problem::Problem;
use crate::process::{Concurrency, Limits, Program, Run};
use crate::settings::Settings;
use crate::talk::converse;
use crate::verdict::{Failure, Outcome, Verdict, run_failure};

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
        let checker = start("checker", &problem.checker);
        let interactor = start("interactor", &problem.interactor);
        Self { limits, settings: problem.settings.clone(), checker, interactor }
    }

    /// Waits for the checker. If it is a package's and cannot be built, goes on without and says so.
    pub fn settle_checker(&mut self) -> Result<()> {
        let helper = self.checker.as_ref().map(|it| &it.helper).filter(|it| it.is_from_package());
        if let Some(None) = helper.map(|helper| helper.program(0)).transpose()? {
            say("note: with no checker, an answer that differs cannot be judged".into());
            (self.checker, self.settings.many_answers) = (None, Some(true));
        }
        Ok(())
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether two right programs must print the same.
    pub fn has_one_answer(&self) -> bool {
        self.checker.is_none() && !self.is_interactive() && self.settings.many_answers != Some(true)
    }

    pub fn judge(&self, program: &Program, case: &Case) -> Result<Outcome> {
        self.judge_within(self.limits, Concurrency::Shared, program, case)
    }

    /// Lets a run go on to so many `times` its limit, so that a TLE can say how long it takes.
    pub fn judge_overtime(
        &self,
        times: u32,
        how: Concurrency,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        let limits = Limits { time: self.limits.time * times, ..self.limits };
        let mut outcome = self.judge_within(limits, how, program, case)?;
        let (time, limit) = (outcome.run.usage.time.as_secs_f64(), self.limits.time);
        if times > 1 && time > limit.as_secs_f64() {
            let ratio = time / limit.as_secs_f64();
            let how_long = match outcome.verdict {
                Verdict::TimeLimit => format!("it is still running after {times} times that"),
                Verdict::Accepted => format!("it takes {time:.2} s, {ratio:.1} times that"),
                other => format!("it ends with {other} after {time:.2} s, {ratio:.1} times that"),
            };
            outcome.verdict = Verdict::TimeLimit;
            outcome.remark = format!("over the time limit of {limit:?}; {how_long}");
        }
        Ok(outcome)
    }

    pub fn judge_within(
        &self,
        limits: Limits,
        how: Concurrency,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        let Some(interactor) = &self.interactor else {
            let run = how.during(|| program.run_now(&case.input, &[], limits))?;
            return self.rule_on(run, limits, case);
        };
        let (mut outcome, log) = how.during(|| converse(interactor, program, case, limits))?;
        let expected = case.expected.as_deref().unwrap_or_default();
        let checker = self.checker.as_ref().filter(|_| outcome.is_accepted());
        if let Some(why) = checker.map_or(Ok(None), |it| it.ask(&case.input, &log, expected))? {
            (outcome.verdict, outcome.remark) = (Verdict::WrongAnswer, why);
        }
        Ok(outcome)
    }

    pub fn rule_on(&self, run: Run, limits: Limits, case: &Case) -> Result<Outcome> {
        let failure = match run_failure(&run.usage, limits) {
            None => self.compare(case, &run.stdout)?,
            failure => failure,
        };
        Ok(Outcome::new(run, failure))
    }

    pub fn is_wrong(&self, case: &Case, actual: &str) -> Result<bool> {
        Ok(matches!(self.compare(case, actual)?, Some((Verdict::WrongAnswer, _))))
    }

    pub fn compare(&self, case: &Case, actual: &str) -> Result<Option<Failure>> {
        let expected = case.expected.as_ref().filter(|it| *it != actual || self.checker.is_some());
        let Some(expected) = expected else { return Ok(None) };
        // An odd space in an answer may be meant, or may have come from a web page.
        let (plain, leeway) = (plain_spaces(expected), self.settings.leeway());
        if let Some(checker) = &self.checker {
            let complaint = checker.complaint(&case.input, actual, &plain)?;
            return Ok(complaint.map(|why| (Verdict::WrongAnswer, why)));
        }
        let is_meant = *expected != plain && difference(expected, actual, leeway).is_none();
        let expected = if is_meant { expected } else { &plain };
        let has_many = self.settings.many_answers == Some(true);
        if let Some(why) = difference(expected, actual, leeway) {
            let is_unjudged = has_many && !leeway.has_tolerance();
            let verdict = if is_unjudged { Verdict::Unjudged } else { Verdict::WrongAnswer };
            return Ok(Some((verdict, why)));
        }
        let line = (self.settings.minds_layout() && !has_many)
            .then(|| layout_difference(expected, actual));
        let why = "the tokens are right, but the spaces or blank lines differ";
        Ok(line.flatten().map(|line| (Verdict::PresentationError, format!("line {line}: {why}"))))
    }
}
