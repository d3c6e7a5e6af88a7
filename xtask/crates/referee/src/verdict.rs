//! What a run came to, and how that is told.

use std::fmt;

use crate::cases::Case;
use crate::excerpt::section;
use crate::process::{Limits, MB, OUTPUT_LIMIT, Run, Usage};

/// A verdict other than AC, and why.
pub type Failure = (Verdict, String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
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
}

impl Verdict {
    pub fn is_over_a_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    pub fn is_on_the_answer(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::PresentationError | Self::Differ)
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
            Self::Unjudged => "NOT JUDGED",
        })
    }
}

#[derive(Default)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Why it failed.
    pub remark: String,
    pub run: Run,
    /// The last lines that went each way, if the problem is interactive.
    pub talk: Option<String>,
}

impl Outcome {
    pub fn new(run: Run, failure: Option<Failure>) -> Self {
        let (verdict, remark) = failure.unwrap_or_default();
        Self { verdict, remark, run, talk: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The verdict, its reason, and all that went in and came out.
    pub fn report(&self, case: &Case) -> String {
        let place = case.file.as_ref().map_or(String::new(), |it| format!(" ({})", it.display()));
        let input = section(&format!("input{place}"), &case.input);
        self.reason() + &input + &self.outputs(case, ["expected", "actual"].map(Into::into))
    }

    pub fn reason(&self) -> String {
        format!("{}: {}\n", self.verdict, self.remark)
    }

    pub fn outputs(&self, case: &Case, headings: [String; 2]) -> String {
        let expected = case.expected.as_ref().map(|text| section(&headings[0], text));
        let outputs = match &self.talk {
            Some(talk) => section("the talk ends with", talk),
            None => expected.unwrap_or_default() + &section(&headings[1], &self.run.stdout),
        };
        match self.run.stderr.trim() {
            "" => outputs,
            stderr => outputs + &section("stderr", stderr),
        }
    }
}

/// What was wrong with a run, whatever it printed. A program that we stop also ends abnormally, so
/// the limits come first.
pub fn run_failure(usage: &Usage, limits: Limits) -> Option<Failure> {
    Some(if usage.output_bytes.iter().any(|&bytes| bytes > OUTPUT_LIMIT) {
        (Verdict::OutputLimit, format!("over the output limit of {} MB", OUTPUT_LIMIT / MB))
    } else if usage.memory_bytes > limits.memory_bytes {
        (Verdict::MemoryLimit, format!("over the memory limit of {} MB", limits.memory_bytes / MB))
    } else if usage.time > limits.time {
        (Verdict::TimeLimit, format!("over the time limit of {:?}", limits.time))
    } else if usage.missed_deadline {
        (Verdict::TimeLimit, format!("still waiting after {:?} on the clock", limits.deadline()))
    } else if usage.exit_code != Some(0) {
        (Verdict::RuntimeError, format!("ended with {}", usage.ending))
    } else {
        return None;
    })
}
