//! A program built with its checks on, and what those report: an overflow in Rust, or a bad access
//! or undefined behaviour in C and C++. A judge's build may let all of them pass.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use referee::languages::{Checking, Finding};
use referee::{Built, Case, Lang, Limits, Profile, Program, Referee, Run, Task, Verdict};

const READS_UNSET: &str = "the answer changes when unset variables hold a pattern, \
                           so one is probably read before it is set";
/// A strict build that takes longer than this, and than so many plain runs, gives way to a lighter one.
const STRICT_PATIENCE: Duration = Duration::from_millis(700);
const STRICT_SLOWDOWN: u32 = 20;
const LONGEST_STRICT_RUN: Duration = Duration::from_secs(4);
/// `run` has no time limit to fall back on, so it uses a strict build only up to this length.
const LONGEST_STRICT_INPUT: usize = 100_000;

/// The builds of one program that have checks on. Each is compiled when it is first needed.
pub struct Checks {
    language: Lang,
    pub checking: &'static Checking,
    /// The strictest comes first.
    builds: Vec<Task<Built>>,
    /// The length of the shortest input that the strictest was too slow for.
    too_long: AtomicUsize,
}

/// What came of running a program with its checks on.
#[derive(Clone)]
pub enum CheckedRun {
    Clean,
    Finding(String),
    /// Nothing was checked, for this reason.
    Inconclusive(&'static str),
}

impl Checks {
    /// All the checks that a language has. `None` if its plain build checks everything.
    pub fn all(language: Lang, build: impl Fn(Profile) -> Task<Built>) -> Option<Self> {
        let checking = language.checking()?;
        let builds = checking.profiles.iter().copied().map(build).collect();
        Some(Self { language, checking, builds, too_long: usize::MAX.into() })
    }

    /// Only the lightest, which is the quickest to compile.
    pub fn lightest(language: Lang, build: impl Fn(Profile) -> Task<Built>) -> Option<Self> {
        let mut checks = Self::all(language, build)?;
        checks.builds.drain(..checks.builds.len() - 1);
        Some(checks)
    }

    /// Starts to compile the build that is used first.
    pub fn start(&self) {
        self.builds[0].start();
    }

    /// Whether that build has ended.
    pub fn are_ready(&self) -> bool {
        self.builds[0].has_ended()
    }

    /// Runs it on a case. `passed` is the plain build's run, if that was accepted.
    pub fn run(
        &self,
        referee: &Referee,
        case: &Case,
        limits: Limits,
        passed: Option<&Run>,
    ) -> Result<CheckedRun> {
        let mut case = case.clone();
        if case.expected.is_none() && referee.has_one_answer() {
            case.expected = passed.map(|run| run.stdout.clone());
        }
        let bytes = case.input.len();
        let mut result =
            CheckedRun::Inconclusive("the compiler cannot build this with its checks on");
        for (at, build) in self.builds.iter().enumerate() {
            let has_lighter = at + 1 < self.builds.len();
            if has_lighter && bytes >= self.too_long.load(Relaxed) / 2 {
                continue;
            }
            let Built::Ready(program) = build.wait()? else { continue };
            let mut limits = self.widened(limits);
            if has_lighter {
                let plain_time = passed.map_or(Duration::ZERO, |run| run.usage.time);
                let patience = STRICT_PATIENCE + plain_time * STRICT_SLOWDOWN;
                limits.time = limits.time.min(patience).min(LONGEST_STRICT_RUN);
            }
            let outcome = referee.judge(&with_backtrace(program), &case, limits)?;
            match self.finding(program, &outcome.run.stderr) {
                Some(Finding::Mistake(what)) => return Ok(CheckedRun::Finding(what)),
                Some(Finding::Abort(what)) if !has_lighter => return Ok(CheckedRun::Finding(what)),
                // The debug mode aborts on some right code too, such as a multiset made of pb_ds.
                Some(Finding::Abort(_)) | None => {}
            }
            result = match outcome.verdict {
                Verdict::WrongAnswer
                    if passed.is_some() && self.checking.finds_undefined_behaviour =>
                {
                    return Ok(CheckedRun::Finding(format!("{READS_UNSET}: {}", outcome.reason)));
                }
                Verdict::RuntimeError => {
                    CheckedRun::Inconclusive("the build with checks on does not run here")
                }
                Verdict::TimeLimit | Verdict::MemoryLimit => {
                    self.too_long.fetch_min(bytes, Relaxed);
                    CheckedRun::Inconclusive(
                        "the build with checks on takes too much time or memory",
                    )
                }
                _ => return Ok(CheckedRun::Clean),
            };
        }
        Ok(result)
    }

    /// The limits with room for what the checks themselves take.
    fn widened(&self, limits: Limits) -> Limits {
        Limits {
            time: limits.time * self.checking.slowdown,
            memory_bytes: limits.memory_bytes * 2 + self.checking.extra_memory_bytes,
            ..limits
        }
    }

    /// The build for `run` to use on so many bytes. `None` if the compiler has no checks.
    pub fn to_debug(&self, bytes: usize) -> Result<Option<Program>> {
        let first = if bytes < LONGEST_STRICT_INPUT { 0 } else { self.builds.len() - 1 };
        for build in &self.builds[first..] {
            if let Built::Ready(program) = build.wait()? {
                return Ok(Some(program.clone()));
            }
        }
        Ok(None)
    }

    /// What the stderr of one of these builds reports.
    pub fn finding(&self, program: &Program, stderr: &str) -> Option<Finding> {
        self.language.finding(stderr, program.source.as_ref()?)
    }
}

fn with_backtrace(program: &Program) -> Program {
    program.clone().with_variable("RUST_BACKTRACE", "1")
}
