//! The verdict on one run of one test. `cargo test`, `bundle`, `judge` and `stress` all ask here.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::cases::Test;
use crate::compare::{difference, same_layout};
use crate::excerpt::section;
use crate::limits::Limits;
use crate::process::{Budget, Program, Run, MB, OUTPUT_LIMIT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
        })
    }
}

pub struct Outcome {
    pub(crate) verdict: Verdict,
    /// Why it failed, or what is odd about a pass.
    pub(crate) remark: Option<String>,
    pub(crate) run: Run,
}

impl Outcome {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn memory_bytes(&self) -> Option<u64> {
        self.run.usage.memory_bytes
    }

    /// The verdict, its reason, and all that went in and came out.
    pub fn report(&self, test: &Test) -> String {
        let place =
            test.file.as_ref().map_or(String::new(), |file| format!(" ({})", file.display()));
        self.reason() + &section(&format!("input{place}"), &test.input) + &self.outputs(test)
    }

    pub(crate) fn reason(&self) -> String {
        format!("{}: {}\n", self.verdict, self.remark.as_deref().unwrap_or("accepted"))
    }

    pub(crate) fn outputs(&self, test: &Test) -> String {
        let outputs = section("expected", &test.expected) + &section("actual", &self.run.stdout);
        match self.run.stderr.trim() {
            "" => outputs,
            stderr => outputs + &section("stderr", stderr),
        }
    }
}

pub struct Referee {
    pub(crate) budget: Budget,
    limits: Limits,
    folder: PathBuf,
}

impl Referee {
    /// Judges by the limits in a problem's folder of cases, less any that are overridden.
    pub(crate) fn new(folder: &Path, seconds: Option<f64>, memory_mb: Option<u32>) -> Result<Self> {
        let limits = Limits::load(folder)?;
        let seconds = seconds.unwrap_or(limits.time_seconds);
        let budget = Budget::new(seconds, memory_mb.unwrap_or(limits.memory_mb))?;
        Ok(Self { budget, limits, folder: folder.into() })
    }

    /// Judges only the answer, and stops only a program that runs away.
    pub fn untimed(folder: &Path) -> Result<Self> {
        Ok(Self { budget: Budget::GENEROUS, ..Self::new(folder, None, None)? })
    }

    pub fn judge(&self, program: &Program, test: &Test) -> Result<Outcome> {
        let run = program.run(&test.input, self.budget)?;
        let (verdict, remark) = match misconduct(&run, self.budget) {
            Some((verdict, reason)) => (verdict, Some(reason)),
            None => self.compare(test, &run.stdout)?,
        };
        Ok(Outcome { verdict, remark, run })
    }

    fn compare(&self, test: &Test, actual: &str) -> Result<(Verdict, Option<String>)> {
        if let Some(checker) = &self.limits.checker {
            return self.ask_checker(checker, test, actual).context("the checker failed");
        }
        let layout =
            "the tokens are right, but the spaces or line breaks differ, which a judge may reject";
        Ok(match difference(&test.expected, actual, self.limits.tolerance) {
            None => {
                (Verdict::Accepted, (!same_layout(&test.expected, actual)).then(|| layout.into()))
            }
            reason => (Verdict::WrongAnswer, reason),
        })
    }

    fn ask_checker(
        &self,
        words: &[String],
        test: &Test,
        actual: &str,
    ) -> Result<(Verdict, Option<String>)> {
        let scratch = tempfile::tempdir()?;
        let files = ["input", "actual", "expected"].map(|name| scratch.path().join(name));
        for (file, text) in files.iter().zip([&test.input, actual, &test.expected]) {
            fs_err::write(file, text)?;
        }
        let checker = Program::new(&words[0]).args(&words[1..]).args(files).in_folder(&self.folder);
        let run = checker.run("", Budget::GENEROUS)?;
        let message = section("the checker says", (run.stdout + &run.stderr).trim());
        match run.usage.exit_code {
            Some(0) => Ok((Verdict::Accepted, None)),
            Some(1) => Ok((Verdict::WrongAnswer, Some(message.trim_end().into()))),
            _ => bail!("{}, where 0 accepts and 1 rejects; {message}", run.usage.ending),
        }
    }
}

/// What was wrong with a run, whatever it printed. A program that we stop also ends by a signal, so
/// the limits come first.
pub fn misconduct(Run { usage, .. }: &Run, budget: Budget) -> Option<(Verdict, String)> {
    Some(if usage.output_bytes > OUTPUT_LIMIT {
        (Verdict::OutputLimit, format!("over the output limit of {} MB", OUTPUT_LIMIT / MB))
    } else if usage.memory_bytes > Some(budget.memory_bytes) {
        (Verdict::MemoryLimit, format!("over the memory limit of {} MB", budget.memory_bytes / MB))
    } else if usage.time > budget.time {
        (Verdict::TimeLimit, format!("over the time limit of {:?}", budget.time))
    } else if usage.missed_deadline {
        (Verdict::TimeLimit, format!("still waiting after {:?} on the clock", budget.deadline()))
    } else if usage.exit_code != Some(0) {
        (Verdict::RuntimeError, format!("ended with {}", usage.ending))
    } else {
        return None;
    })
}
