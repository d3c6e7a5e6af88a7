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
        let usage = &trial.outcome.run.usage;
        let is_worth_a_run = !trial.outcome.is_accepted()
            && usage.time <= self.referee.limits.time
            && !usage.missed_deadline;
        let checks = if is_worth_a_run { self.checks()? } else { None };
        let report = checks.map(|checks| checks.report(&self.referee, &trial.case)).transpose()?;
        if let Some(report) = report.flatten() {
            lines += &format!("{report} (seen in a rerun with checks on)\n");
        }
        Ok(lines)
    }
}
