//! The verdict on one run of one case.

use anyhow::Result;

use crate::cases::{plain_spaces, Case};
use crate::checker::Checker;
use crate::compare::{difference, layout_difference};
use crate::folder::CaseFolder;
use crate::languages::Builder;
use crate::process::{Limits, Program, Run};
use crate::settings::{Layout, Settings};
use crate::verdict::{misconduct, Outcome, Verdict};

pub struct Referee {
    pub limits: Limits,
    settings: Settings,
    checker: Option<Checker>,
}

impl Referee {
    /// Compares answers as the problem in `folder` says.
    pub fn new(folder: &CaseFolder, limits: Limits, builder: &Builder) -> Result<Self> {
        let settings = folder.settings()?;
        let checker = settings.checker.as_ref().map(|words| Checker::new(words, folder, builder));
        Ok(Self { limits, checker: checker.transpose()?, settings })
    }

    pub fn judge(&self, program: &Program, case: &Case) -> Result<Outcome> {
        self.weigh(program.run(&case.input, self.limits)?, case)
    }

    /// Runs that share the processor slow each other, so a slow one gets a second run, alone.
    pub fn confirm(&self, outcome: Outcome, program: &Program, case: &Case) -> Result<Outcome> {
        match outcome.verdict {
            Verdict::TimeLimit => self.weigh(program.run_alone(&case.input, self.limits)?, case),
            _ => Ok(outcome),
        }
    }

    fn weigh(&self, run: Run, case: &Case) -> Result<Outcome> {
        let (verdict, remark) = match misconduct(&run.usage, self.limits) {
            Some((verdict, reason)) => (verdict, Some(reason)),
            None => self.compare(case, &run.stdout)?,
        };
        Ok(Outcome { verdict, remark, run })
    }

    pub fn compare(&self, case: &Case, actual: &str) -> Result<(Verdict, Option<String>)> {
        // An odd space in an answer may be meant, or may have come from a web page.
        let (expected, plain) = match &case.expected {
            Some(expected) => (expected, plain_spaces(expected)),
            None => return Ok((Verdict::Accepted, None)),
        };
        if let Some(checker) = &self.checker {
            let complaint = checker.complaint(&case.input, actual, &plain)?;
            return Ok((
                complaint.as_ref().map_or(Verdict::Accepted, |_| Verdict::WrongAnswer),
                complaint,
            ));
        }
        let tolerance = self.settings.tolerance;
        let is_meant = *expected != plain && difference(expected, actual, tolerance).is_none();
        let expected = if is_meant { expected } else { &plain };
        if let Some(reason) = difference(expected, actual, tolerance) {
            return Ok((Verdict::WrongAnswer, Some(reason)));
        }
        let Some(line) = layout_difference(expected, actual) else {
            return Ok((Verdict::Accepted, None));
        };
        let remark =
            format!("line {line}: the tokens are right, but the spaces or line breaks differ");
        Ok(match self.settings.layout {
            Layout::Exact => (Verdict::PresentationError, Some(remark)),
            Layout::Loose => (Verdict::Accepted, Some(remark + ", which a judge may reject")),
        })
    }
}
