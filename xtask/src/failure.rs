//! What the commands do with a failing input: explain it, and keep it for debugging.

use std::path::PathBuf;

use anyhow::Result;
use referee::{Language, Verdict, draft, fingerprint};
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
        let file = self.file.as_ref().and_then(|file| std::path::absolute(file).ok());
        let own = fingerprint((file, &self.args.command)) + ".json";
        [&own, "json"].map(|end| self.last_input_file().with_extension(end))
    }

    pub fn last_failure(&self, may_be_anothers: bool) -> Option<Failure> {
        let mut records = self.records().into_iter().take(1 + usize::from(may_be_anothers));
        records.find_map(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok())
    }

    /// Gives the line that says how to run it again.
    pub fn keep(&self, trial: &Trial) -> Result<String> {
        let ([heading, _], input) = (trial.headings(), &trial.case.input);
        let expected = trial.case.expected.clone().map(|text| [heading, text]);
        let needs_checks = trial.outcome.verdict == Verdict::FailedCheck;
        let record =
            serde_json::to_string(&Failure { input: input.clone(), expected, needs_checks })?;
        let [own, any] = self.records();
        for (file, text) in [(own, &record), (any, &record), (self.last_input_file(), input)] {
            draft(&file, text)?.persist(file)?;
        }
        Ok(format!("Run it again with `{}`", self.command_line("run", &["--last"])))
    }

    /// What the checks have to say of a failure. Unless it `waits`, a slow build is used only for a crash.
    pub fn explain(&self, trial: &Trial, examiner: &Examiner, waits: bool) -> Result<String> {
        use Verdict::{FailedCheck, RuntimeError, TimeLimit, Unjudged};
        let verdict = trial.outcome.verdict;
        let waits =
            waits || verdict == RuntimeError || self.file.as_deref().is_some_and(Language::is_rust);
        let checks = examiner.checks.as_ref().filter(|checks| waits || checks.strict.has_ended());
        let checks = checks.filter(|_| !matches!(verdict, TimeLimit | FailedCheck | Unjudged));
        let finding =
            checks.map_or(Ok(None), |it| it.report(&examiner.referee, &trial.case, None))?;
        Ok(finding
            .map_or(String::new(), |it| format!("{it} (seen in a second run, with checks on)\n")))
    }
}
