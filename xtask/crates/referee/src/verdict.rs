//! What a run came to, and how that is told.

use std::fmt;
use std::time::Duration;

use crate::cases::Case;
use crate::excerpt::section;
use crate::process::{FILE_LIMIT, Limits, MB, OUTPUT_LIMIT, Run, Usage};

/// What a judge would say of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// The plain build passed, but the one with checks on found something.
    FailedCheck,
    /// Two programs differ, and nobody knows which is right.
    Differ,
    /// It differs from one of many right answers, and there is no checker.
    Unjudged,
    /// The checker neither accepted nor rejected.
    CheckerFailed,
}

impl Verdict {
    /// Whether it is about time or memory.
    pub fn is_over_a_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Whether it rests on the expected answer.
    pub fn is_on_the_answer(self) -> bool {
        matches!(
            self,
            Self::WrongAnswer | Self::PresentationError | Self::Differ | Self::CheckerFailed
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError | Self::FailedCheck => "RE",
            Self::Differ => "DIFFER",
            Self::Unjudged | Self::CheckerFailed => "NOT JUDGED",
        })
    }
}

/// A verdict other than AC, and why.
pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
}

impl Failure {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into() }
    }
}

/// A run with its verdict.
#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Why it failed. Empty if it was accepted.
    pub reason: String,
    pub run: Run,
    /// The last lines that went each way, if the problem is interactive.
    pub talk: Option<String>,
}

impl Outcome {
    /// With no `failure`, the run is accepted.
    pub fn new(run: Run, failure: Option<Failure>) -> Self {
        let Failure { verdict, reason } = failure.unwrap_or(Failure::new(Verdict::Accepted, ""));
        Self { verdict, reason, run, talk: None }
    }

    /// The same run with another verdict.
    pub fn overruled(self, Failure { verdict, reason }: Failure) -> Self {
        Self { verdict, reason, ..self }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The verdict and its reason.
    pub fn headline(&self) -> String {
        format!("{}: {}", self.verdict, self.reason)
    }

    /// The verdict, its reason, and the start of all that went in and came out.
    pub fn report(&self, case: &Case) -> String {
        let mut report = self.headline() + "\n";
        report += &match &case.file {
            Some(file) => section(&format!("input ({})", file.display()), &case.input),
            None => section("input", &case.input),
        };
        if let Some(talk) = &self.talk {
            report += &section("the talk ends with", talk);
        } else {
            if let Some(expected) = &case.expected {
                report += &section("expected", expected);
            }
            report += &section("actual", &self.run.stdout);
        }
        if !self.run.stderr.trim().is_empty() {
            report += &section("stderr", self.run.stderr.trim());
        }
        report
    }
}

/// A time as `2 s` or `1.35 s`.
pub fn seconds(time: Duration) -> String {
    format!("{} s", (time.as_secs_f64() * 100.0).round() / 100.0)
}

/// What was wrong with a run, whatever it printed. A program that we stop also ends abnormally, so
/// the limits come first.
pub fn run_failure(usage: &Usage, limits: Limits) -> Option<Failure> {
    if usage.wrote_too_much {
        let reason = format!("over the output limit of {} MB", OUTPUT_LIMIT / MB);
        return Some(Failure::new(Verdict::OutputLimit, reason));
    }
    if usage.filled_a_file {
        let reason = format!("stopped for writing a file of over {} MB", FILE_LIMIT / MB);
        return Some(Failure::new(Verdict::OutputLimit, reason));
    }
    if usage.memory_bytes > limits.most_resident_bytes() {
        let what = if usage.was_stopped { "stopped at" } else { "took" };
        let used = usage.memory_bytes.div_ceil(MB);
        let mut reason = format!("{what} {used} MB. The limit is {} MB", limits.memory_bytes / MB);
        if limits.runtime_bytes > 0 {
            reason += &format!(", and {} MB for the runtime itself", limits.runtime_bytes / MB);
        }
        return Some(Failure::new(Verdict::MemoryLimit, reason + "."));
    }
    if usage.time > limits.time {
        let what = if usage.was_stopped { "stopped after" } else { "took" };
        let limit = limits.time.as_secs_f32();
        let reason = format!("{what} {}. The limit is {limit} s.", seconds(usage.time));
        return Some(Failure::new(Verdict::TimeLimit, reason));
    }
    if usage.missed_deadline {
        let reason = format!("still waiting after {} on the clock", seconds(limits.deadline()));
        return Some(Failure::new(Verdict::TimeLimit, reason));
    }
    if usage.exit_code != Some(0) {
        return Some(Failure::new(Verdict::RuntimeError, format!("ended with {}", usage.ending)));
    }
    None
}
