//! What `judge` and `stress` do with a failing input, so that it can be debugged.

use std::path::PathBuf;

use anyhow::Result;
use inputs::{Authority, Trial};

use crate::attempt::Attempt;

impl Attempt<'_> {
    pub fn last_input_file(&self) -> PathBuf {
        self.programs.project.scratch.join(format!("{}-last.in", self.programs.problem))
    }

    /// Gives the line that says how to run it again.
    pub fn keep(&self, input: &str) -> Result<String> {
        fs_err::write(self.last_input_file(), input)?;
        Ok(format!("run it again with `{}`", self.rerun(&["--last"])))
    }

    /// Lines on what lies behind a failure, or nothing.
    pub fn explain(&self, trial: &Trial) -> Result<String> {
        let mut lines = String::new();
        if trial.authority == Some(Authority::EachCaseAlone)
            && trial.outcome.verdict == referee::Verdict::WrongAnswer
        {
            lines += "the expected output is the attempt's own, on each test case alone: something is not reset between them\n";
        }
        let checks = if trial.outcome.is_accepted() { None } else { self.checks()? };
        let is_worth_a_run = trial.outcome.run.usage.time <= self.referee.limits.time
            && !trial.outcome.run.usage.missed_deadline;
        if let Some(report) = checks
            .filter(|_| is_worth_a_run)
            .map(|checks| checks.report(&self.referee, &trial.case))
            .transpose()?
            .flatten()
        {
            lines += &format!("{report} (seen in a rerun with checks on)\n");
        }
        Ok(lines)
    }
}
