//! The verdict on one run of one case.

use anyhow::Result;

use crate::cases::{plain_spaces, Case};
use crate::checker::Checker;
use crate::compare::{difference, layout_difference, whole_number_let_through, Leeway};
use crate::folder::CaseFolder;
use crate::jury::Juror;
use crate::languages::Builder;
use crate::process::{Company, Limits, Program};
use crate::settings::{Layout, Settings};
use crate::talk::converse;
use crate::verdict::{misconduct, Outcome, Verdict};

/// How many times its limit a run is given, to see how slow it is.
pub const OVERTIME: u32 = 5;

pub struct Referee {
    pub limits: Limits,
    settings: Settings,
    checker: Option<Checker>,
    interactor: Option<Juror>,
}

impl Referee {
    /// Compares answers as the problem in `folder` says.
    pub fn new(folder: &CaseFolder, limits: Limits, builder: &Builder) -> Result<Self> {
        let settings = folder.settings()?;
        let juror = |role, words: &Option<Vec<String>>| {
            words.as_ref().map(|words| Juror::new(role, words, folder, builder)).transpose()
        };
        let checker = juror("checker", &settings.checker)?.map(Checker);
        Ok(Self {
            limits,
            checker,
            interactor: juror("interactor", &settings.interactor)?,
            settings,
        })
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn judge(&self, program: &Program, case: &Case) -> Result<Outcome> {
        self.judge_within(self.limits, Company::Shared, program, case)
    }

    /// Runs that share the processor slow each other, so a slow one gets a second run, alone.
    pub fn confirm(&self, outcome: Outcome, program: &Program, case: &Case) -> Result<Outcome> {
        match outcome.verdict {
            Verdict::TimeLimit => self.judge_within(self.limits, Company::Alone, program, case),
            _ => Ok(outcome),
        }
    }

    /// Says in the remark of a TLE how long the run really takes. Tells whether it had to be stopped.
    pub fn time_overrun(
        &self,
        outcome: &mut Outcome,
        program: &Program,
        case: &Case,
    ) -> Result<bool> {
        if outcome.verdict != Verdict::TimeLimit || outcome.run.usage.time <= self.limits.time {
            return Ok(true);
        }
        let limits = Limits { time: self.limits.time * OVERTIME, ..self.limits };
        let long = self.judge_within(limits, Company::Alone, program, case)?;
        let (time, limit) = (long.run.usage.time.as_secs_f64(), self.limits.time.as_secs_f64());
        let how_long = match long.verdict {
            Verdict::TimeLimit => format!("it is still running after {OVERTIME} times that"),
            Verdict::Accepted => format!("it takes {time:.2} s, {:.1} times that", time / limit),
            other => {
                format!("it ends with {other} after {time:.2} s, {:.1} times that", time / limit)
            }
        };
        outcome.remark = outcome.remark.take().map(|remark| format!("{remark}; {how_long}"));
        Ok(long.verdict == Verdict::TimeLimit)
    }

    pub fn judge_within(
        &self,
        limits: Limits,
        company: Company,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        if let Some(interactor) = &self.interactor {
            let (mut outcome, log) =
                company.during(|| converse(interactor, program, case, limits))?;
            if let (Some(checker), true) = (&self.checker, outcome.is_accepted()) {
                let expected = case.expected.as_deref().unwrap_or_default();
                outcome.remark = checker.ask(&case.input, &log, expected)?;
                outcome.verdict = verdict_of(&outcome.remark);
            }
            return Ok(outcome);
        }
        let run = company.during(|| program.run_now(&case.input, &[], limits))?;
        let (verdict, remark) = match misconduct(&run.usage, limits) {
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
        let leeway =
            Leeway { tolerance: self.settings.tolerance, ignore_case: self.settings.ignore_case };
        let is_meant = *expected != plain && difference(expected, actual, leeway).is_none();
        let expected = if is_meant { expected } else { &plain };
        if let Some(reason) = difference(expected, actual, leeway) {
            return Ok((Verdict::WrongAnswer, Some(reason)));
        }
        let Some(line) = layout_difference(expected, actual) else {
            return Ok((Verdict::Accepted, whole_number_let_through(expected, actual)));
        };
        let remark =
            format!("line {line}: the tokens are right, but the spaces or line breaks differ");
        Ok(match self.settings.layout {
            Layout::Exact => (Verdict::PresentationError, Some(remark)),
            Layout::Loose => (Verdict::Accepted, Some(remark + ", which a judge may reject")),
        })
    }
}

fn verdict_of(complaint: &Option<String>) -> Verdict {
    complaint.as_ref().map_or(Verdict::Accepted, |_| Verdict::WrongAnswer)
}
