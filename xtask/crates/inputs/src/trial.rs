//! One attempt on one input.

use anyhow::Result;
use referee::{sanitizer_report, Case, Checks, Outcome, Program, Referee, Verdict};

use crate::answers::{Answer, Answers, Authority};
use crate::format::Reach;
use crate::size::Size;
use crate::source::{Discard, Input, Source};

#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub source: &'a Source<'a>,
    pub answers: &'a Answers,
    pub referee: &'a Referee,
    pub attempt: &'a Program,
    /// The attempt with its checks on.
    pub checks: Option<&'a Checks>,
}

/// All that came of one test or round.
#[derive(Default)]
pub struct Tried {
    pub discards: Vec<Discard>,
    /// On what, and how.
    pub reference_failure: Option<String>,
    /// `None` if there was no input, or nothing can be told from it.
    pub trial: Option<Trial>,
}

pub struct Trial {
    pub case: Case,
    pub outcome: Outcome,
    pub authority: Option<Authority>,
    /// `None` for a case file.
    pub size: Option<Size>,
    pub reach: Reach,
    pub was_checked: bool,
    /// What the checks had against a run that was accepted.
    pub report: Option<String>,
}

/// How a trial fails. Shrinking keeps it the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Verdict(Verdict),
    Report,
}

impl Trial {
    pub fn fault(&self) -> Option<Fault> {
        match self.outcome.verdict {
            Verdict::Accepted => self.report.as_ref().map(|_| Fault::Report),
            verdict => Some(Fault::Verdict(verdict)),
        }
    }
}

impl Tried {
    pub fn has_fault(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| trial.fault().is_some())
    }
}

impl Examiner<'_> {
    pub(crate) fn on_case(
        &self,
        case: Case,
        authority: Option<Authority>,
        with_checks: bool,
    ) -> Result<Trial> {
        let mut outcome = self.referee.judge(self.attempt, &case)?;
        if authority == Some(Authority::EachCaseAlone)
            && outcome.verdict == Verdict::PresentationError
        {
            // Blank lines may belong between the answers.
            (outcome.verdict, outcome.remark) = (Verdict::Accepted, None);
        }
        let checks = self.checks.filter(|_| with_checks && outcome.is_accepted());
        let report = checks.map(|checks| checks.report(self.referee, &case)).transpose()?.flatten();
        let report = report.or_else(|| sanitizer_report(&outcome.run.stderr));
        let authority =
            if self.referee.is_interactive() { Some(Authority::Interactor) } else { authority };
        Ok(Trial {
            case,
            outcome,
            authority,
            size: None,
            reach: Reach::new(),
            was_checked: checks.is_some(),
            report,
        })
    }

    pub(crate) fn on_input(
        &self,
        name: &str,
        input: Input,
        with_checks: bool,
        insists: bool,
    ) -> Result<Tried> {
        let (expected, authority, reference_failure) =
            match self.answers.to(&input, insists, self.source, self.referee)? {
                Answer::Known(answer, authority) => (Some(answer), Some(authority), None),
                Answer::Unknown => (None, None, None),
                Answer::Failed(report) => (None, None, Some(report)),
            };
        let trial =
            self.on_case(Case::generated(name, input.text, expected), authority, with_checks)?;
        // If both fail on a small input, it may well break a promise. A large one is just too much
        // for a brute force.
        let proves_nothing =
            reference_failure.is_some() && trial.fault().is_some() && input.size < Size::Large;
        let trial = (!proves_nothing).then_some(Trial {
            size: Some(input.size),
            reach: input.reach,
            ..trial
        });
        Ok(Tried { discards: Vec::new(), reference_failure, trial })
    }

    pub fn confirmed(&self, trial: Trial) -> Result<Trial> {
        Ok(Trial {
            outcome: self.referee.confirm(trial.outcome, self.attempt, &trial.case)?,
            ..trial
        })
    }
}
