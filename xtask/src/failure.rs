//! What the commands do with a failing input: explain it, and keep it for debugging.

use std::path::PathBuf;

use anyhow::Result;
use referee::{Language, Verdict, draft};
use serde::{Deserialize, Serialize};
use stress::{Examiner, Trial};

use crate::attempt::Attempt;

#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub input: String,
    /// With its heading.
    pub expected: Option<[String; 2]>,
    pub needs_checks: bool,
}

impl Attempt<'_> {
    /// The input of the problem's last failure, for a debugger.
    pub fn last_input_file(&self) -> PathBuf {
        self.setup.project.scratch.join(format!("{}-last.in", self.setup.problem.name))
    }

    /// The records of this attempt's last failure, and of any attempt's.
    fn records(&self) -> [PathBuf; 2] {
        let identity =
            format!("{:?}{:?}", self.file.as_ref().map(std::path::absolute), self.args.command);
        [format!("{:08x}.json", crc32fast::hash(identity.as_bytes())), "json".into()]
            .map(|end| self.last_input_file().with_extension(end))
    }

    pub fn last_failure(&self, may_be_anothers: bool) -> Option<Failure> {
        let mut records = self.records().into_iter().take(1 + usize::from(may_be_anothers));
        records.find_map(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok())
    }

    /// Gives the line that says how to run it again.
    pub fn keep(&self, trial: &Trial, examiner: &Examiner) -> Result<String> {
        let [heading, _] = examiner.headings(trial);
        let (input, expected) =
            (trial.case.input.clone(), trial.case.expected.clone().map(|text| [heading, text]));
        let record = serde_json::to_string(&Failure {
            input,
            expected,
            needs_checks: trial.outcome.verdict == Verdict::FailedCheck,
        })?;
        let [own, any] = self.records();
        for (file, text) in
            [(own, &record), (any, &record), (self.last_input_file(), &trial.case.input)]
        {
            draft(&file, text)?.persist(file)?;
        }
        Ok(format!("Run it again with `{}`", self.command_line("run", &["--last"])))
    }

    /// What the checks have to say of a failure. Unless it `waits`, a slow build is used only for a crash.
    pub fn explain(&self, trial: &Trial, examiner: &Examiner, waits: bool) -> Result<String> {
        let is_worth_a_run = !matches!(
            trial.outcome.verdict,
            Verdict::TimeLimit | Verdict::FailedCheck | Verdict::Unjudged
        );
        let waits = waits
            || trial.outcome.verdict == Verdict::RuntimeError
            || self.file.as_deref().is_some_and(Language::is_rust);
        let checks = examiner
            .checks
            .as_ref()
            .filter(|checks| is_worth_a_run && (waits || checks.is_built()));
        let finding = checks
            .map(|checks| checks.report(&examiner.referee, &trial.case, None))
            .transpose()?
            .flatten();
        Ok(finding.map_or(String::new(), |finding| {
            format!("{finding} (seen in a second run, with checks on)\n")
        }))
    }
}
