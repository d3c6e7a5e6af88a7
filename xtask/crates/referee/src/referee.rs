//! The verdict on one run of one case.

use std::sync::Arc;

use anyhow::Result;

use crate::build::Builder;
use crate::cases::{Case, Judging, plain_spaces};
use crate::compare::{Comparison, Layout};
use crate::helper::Helper;
use crate::judge_program::JudgeProgram;
use crate::listener::Listener;
use crate::problem::Problem;
use crate::process::{Concurrency, Limits, MB, Program, Run};
use crate::settings::Settings;
use crate::talk::converse;
use crate::verdict::{Failure, Outcome, Verdict, run_failure};

/// Runs programs on cases, and compares their outputs as the problem's judge would.
pub struct Referee {
    settings: Settings,
    /// The package's rules for a case that has none of its own.
    judging: Option<Arc<Judging>>,
    has_many_answers: bool,
    checker: Option<JudgeProgram>,
    interactor: Option<JudgeProgram>,
}

impl Referee {
    /// Starts to build the problem's checker and interactor.
    pub fn start(problem: &Problem, builder: &Builder) -> Self {
        let start = |role, helper: &Option<Helper>| {
            helper.as_ref().map(|helper| JudgeProgram::start(role, helper, builder))
        };
        Self {
            settings: problem.settings.clone(),
            judging: problem.judging.clone(),
            has_many_answers: problem.settings.many_answers == Some(true),
            checker: start("checker", &problem.checker),
            interactor: start("interactor", &problem.interactor),
        }
    }

    /// Waits for a package's checker. If that cannot be built, the referee goes on without it.
    pub fn settled(mut self, listener: &dyn Listener) -> Result<Self> {
        if let Some(checker) = &self.checker
            && checker.is_left_out()?
        {
            listener.note("note: with no checker, an answer that differs cannot be judged");
            self.checker = None;
            self.has_many_answers = true;
        }
        Ok(self)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether two right programs must print the same.
    pub fn has_one_answer(&self) -> bool {
        self.checker.is_none() && !self.is_interactive() && !self.has_many_answers
    }

    /// Runs a program on a case, beside any other runs.
    pub fn judge(&self, program: &Program, case: &Case, limits: Limits) -> Result<Outcome> {
        self.judge_with(Concurrency::Shared, program, case, limits)
    }

    /// Runs a program on a case.
    pub fn judge_with(
        &self,
        concurrency: Concurrency,
        program: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<Outcome> {
        let Some(interactor) = &self.interactor else {
            let run = concurrency.during(|| program.run_now(&case.input, &[], limits))?;
            return self.rule_on(run, case, limits);
        };
        let talk = concurrency.during(|| converse(interactor, program, case, limits))?;
        if talk.outcome.is_accepted()
            && let Some(checker) = &self.checker
            && let Some(failure) = checker.check_log(case, &talk.log)?
        {
            return Ok(talk.outcome.overruled(failure));
        }
        Ok(talk.outcome)
    }

    /// The verdict on a run that has been made.
    pub fn rule_on(&self, run: Run, case: &Case, limits: Limits) -> Result<Outcome> {
        let failure = match run_failure(&run.usage, limits) {
            None => self.compare(case, &run.stdout)?,
            failure => failure,
        };
        Ok(Outcome::new(run, failure))
    }

    /// Whether an output is refused for more than its layout.
    pub fn is_wrong(&self, case: &Case, actual: &str) -> Result<bool> {
        let verdict = self.compare(case, actual)?.map(|failure| failure.verdict);
        Ok(matches!(verdict, Some(Verdict::WrongAnswer | Verdict::CheckerFailed)))
    }

    /// What is wrong with an output, if anything is.
    pub fn compare(&self, case: &Case, actual: &str) -> Result<Option<Failure>> {
        let judging = case.judging.as_ref().or(self.judging.as_ref());
        if let Some(most) = judging.and_then(|judging| judging.most_output_bytes)
            && actual.len() as u64 > most
        {
            let reason = format!("over the package's output limit of {} MB", most / MB);
            return Ok(Some(Failure::new(Verdict::OutputLimit, reason)));
        }
        let Some(expected) = &case.expected else { return Ok(None) };
        if let Some(checker) = &self.checker {
            let arguments = judging.map_or(&[][..], |judging| &judging.checker_arguments);
            return checker.check(&case.input, actual, &plain_spaces(expected), arguments);
        }
        if expected == actual {
            return Ok(None);
        }
        let comparison = self.settings.comparison(judging.map(|judging| judging.comparison));
        // An odd space in an answer may be meant, or may have come from a web page.
        let plain = plain_spaces(expected);
        let is_meant = *expected != plain && comparison.difference(expected, actual).is_none();
        Ok(self.compare_texts(comparison, if is_meant { expected } else { &plain }, actual))
    }

    fn compare_texts(&self, how: Comparison, expected: &str, actual: &str) -> Option<Failure> {
        if let Some(reason) = how.difference(expected, actual) {
            let is_unjudged = self.has_many_answers && !how.has_tolerance();
            let verdict = if is_unjudged { Verdict::Unjudged } else { Verdict::WrongAnswer };
            return Some(Failure::new(verdict, reason));
        }
        if self.has_many_answers {
            return None;
        }
        let line = how.layout_difference(expected, actual)?;
        let reason = "the tokens are right, but the spaces or blank lines differ";
        let verdict = match how.layout {
            // ICPC has no presentation error.
            Layout::Verbatim => Verdict::WrongAnswer,
            _ => Verdict::PresentationError,
        };
        Some(Failure::new(verdict, format!("line {line}: {reason}")))
    }
}
