//! An attempt built with its checks on, and what those report: an overflow in Rust, or a bad access
//! or undefined behaviour in C and C++. A judge's build may let all of them pass.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use crate::cases::Case;
use crate::files::{extension, file_name};
use crate::languages::{Builder, Built, Language, Profile};
use crate::process::{Concurrency, Limits, MB, Program, Run};
use crate::referee::{OVERTIME, Referee};
use crate::task::Task;
use crate::verdict::Verdict;

/// The sanitizers use more stack and memory themselves, so the plain build is the judge of these.
const NO_FINDINGS: [&str; 5] =
    ["stack-overflow", "allocation-size-too-big", "out-of-memory", "requested", "allocator"];

pub struct Checks {
    strict: Task<Built>,
    /// C++'s strictest checks make `lower_bound` and heaps linear. This build goes without those.
    light: Option<Task<Built>>,
    /// The length of the shortest input that the strict build was too slow for.
    too_long: AtomicUsize,
    file_name: String,
    /// A bundled file goes on below its own last line.
    line_count: usize,
}

impl Checks {
    /// `None` for a language whose plain build checks everything. `plain` tells the dialect.
    pub fn new(file: &Path, plain: &Program, builder: &Builder) -> Option<Self> {
        let language = Language::of(file)
            .filter(|language| !matches!(language, Language::Java | Language::Python))?;
        let task = |profile| {
            let builder =
                Builder { profile, dialect: Some(plain.dialect.clone()), ..builder.clone() };
            let file = file.to_owned();
            Task::new(move || builder.file(&file))
        };
        Some(Self {
            strict: task(Profile::Strict),
            light: (language == Language::Cpp).then(|| task(Profile::Checked)),
            too_long: usize::MAX.into(),
            // The copy that is built has its extension in lower case.
            file_name: file_name(&file.with_extension(extension(file).to_lowercase())),
            line_count: std::fs::read(file).ok()?.split(|&byte| byte == b'\n').count(),
        })
    }

    /// Starts the build, and tells whether it has ended.
    pub fn poll(&self) -> bool {
        self.strict.poll()
    }

    pub fn is_built(&self) -> bool {
        self.strict.has_ended()
    }

    /// The build to use on so many bytes. `None` if the compiler has no sanitizers.
    pub fn program(&self, bytes: usize) -> Result<Option<Program>> {
        let strict = Some(&self.strict).filter(|_| bytes < self.too_long.load(Relaxed) / 2);
        for build in strict.into_iter().chain(&self.light) {
            if let Built::Ready(program) = build.wait()? {
                return Ok(Some(program.clone().with_variable("RUST_BACKTRACE", "1")));
            }
        }
        Ok(None)
    }

    /// The same for a run with no time limit, which cannot fall back on the lighter build.
    pub fn program_to_debug(&self, bytes: usize) -> Result<Option<Program>> {
        if self.light.is_some() {
            self.too_long.store(200_000, Relaxed);
        }
        self.program(bytes)
    }

    /// What went wrong on a case and in which line, if anything did. `passed` is the plain build's
    /// run, if that was accepted.
    pub fn report(
        &self,
        referee: &Referee,
        case: &Case,
        passed: Option<&Run>,
    ) -> Result<Option<String>> {
        let Some(program) = self.program(case.input.len())? else { return Ok(None) };
        let is_rust = self.file_name.ends_with(".rs");
        // The sanitizers take far more of both than overflow checks do.
        let (times, spare_bytes) = if is_rust { (2, 0) } else { (OVERTIME, 512 * MB) };
        let mut limits = Limits {
            time: referee.limits.time * times,
            memory_bytes: referee.limits.memory_bytes * 2 + spare_bytes,
        };
        let can_be_lighter =
            self.light.is_some() && case.input.len() < self.too_long.load(Relaxed) / 2;
        if can_be_lighter {
            let plain_time = passed.map_or(Duration::ZERO, |run| run.usage.time);
            limits.time = limits.time.min(Duration::from_millis(700) + plain_time * 20);
        }
        let own_output = passed.filter(|_| referee.has_one_answer()).map(|run| run.stdout.clone());
        let case = Case { expected: case.expected.clone().or(own_output), ..case.clone() };
        let outcome = referee.judge_within(limits, Concurrency::Shared, &program, &case)?;
        if can_be_lighter && matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            self.too_long.fetch_min(case.input.len(), Relaxed);
            return self.report(referee, &case, passed);
        }
        let has_changed = !is_rust && passed.is_some() && outcome.verdict == Verdict::WrongAnswer;
        let change = outcome.remark.filter(|_| has_changed).map(|how| {
            format!("the answer changes when unset variables hold a pattern, so one is probably read before it is set: {how}")
        });
        Ok(self.report_in(&outcome.run.stderr).or(change))
    }

    pub fn report_in(&self, stderr: &str) -> Option<String> {
        finding(stderr, &self.file_name, self.line_count)
    }
}

fn finding(stderr: &str, file_name: &str, line_count: usize) -> Option<String> {
    // An overflow in `sum` or `pow` is raised in the standard library, so look on down the backtrace.
    let place = |report: &str| {
        own_line(report, file_name, line_count)
            .map_or("a library call".into(), |line| format!("{file_name}:{line}"))
    };
    if let Some(panic) = stderr.rfind("panicked at ").map(|at| &stderr[at..]) {
        let message = panic
            .lines()
            .find(|line| line.contains("attempt to ") && line.contains("with overflow"))?;
        return Some(format!("overflow at {}: {message}", place(panic)));
    }
    let (what, report) = sanitizer_finding(stderr)?;
    if !what.starts_with("ABRT") {
        return Some(format!("undefined behaviour at {}: {what}", place(report)));
    }
    // The library has said why it aborts, unless the program did that itself.
    let debug_mode =
        stderr.rsplit_once("\nError: ").and_then(|(_, rest)| rest.split("\n\n").next());
    let assertion = stderr.rfind("Assertion '").and_then(|at| stderr[at..].lines().next());
    Some(match debug_mode.or(assertion) {
        Some(why) => format!(
            "undefined behaviour at {}: {}",
            place(report),
            Vec::from_iter(why.split_whitespace()).join(" ")
        ),
        None => format!("it aborts at {}", place(report)),
    })
}

/// The first line of a file that a backtrace names. Any beyond `line_count` is a bundled crate's.
fn own_line(backtrace: &str, file_name: &str, line_count: usize) -> Option<usize> {
    backtrace.match_indices(&format!("{file_name}:")).find_map(|(at, name)| {
        let is_whole_name = at == 0 || backtrace[..at].ends_with(['/', '\\', ' ', '\n']);
        let digits = backtrace[at + name.len()..].split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok().filter(|line| is_whole_name && (1..=line_count).contains(line))
    })
}

/// For a build that the user's own flags gave a sanitizer.
pub fn sanitizer_report(stderr: &str) -> Option<String> {
    sanitizer_finding(stderr)
        .and_then(|(_, report)| report.lines().next())
        .map(|line| format!("a sanitizer says {line}"))
}

/// What it is, and the text from its line on.
fn sanitizer_finding(stderr: &str) -> Option<(&str, &str)> {
    [": runtime error: ", "ERROR: AddressSanitizer: "].into_iter().find_map(|mark| {
        let (before, after) = stderr.split_once(mark)?;
        let what = after.lines().next()?.split(" on address").next()?.split(" (pc ").next()?;
        let report = &stderr[before.rfind('\n').map_or(0, |end| end + 1)..];
        (!NO_FINDINGS.iter().any(|kind| what.starts_with(kind))).then_some((what, report))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(file: &str, stderr: &str) -> Option<String> {
        finding(stderr, file, 4)
    }

    #[test]
    fn the_line_is_the_attempts_own_on_windows_too() {
        let stderr = r"thread 'main' panicked at /rustc/0f\library\core\src\iter\traits\extra.rs:1:1:
attempt to add with overflow
   4: main::bundled::helper
             at .\a.rs:90
   5: main::main
             at .\a.rs:3";
        assert_eq!(
            report("a.rs", stderr).unwrap(),
            "overflow at a.rs:3: attempt to add with overflow"
        );
    }

    #[test]
    fn a_bad_access_is_a_finding_and_a_deep_recursion_is_none() {
        let stderr = |kind| {
            format!(
                "==7==ERROR: AddressSanitizer: {kind} on address 0x1 at pc 0x2\n #0 0x3 in main a.cpp:2\n"
            )
        };
        assert_eq!(
            report("a.cpp", &stderr("heap-buffer-overflow")).unwrap(),
            "undefined behaviour at a.cpp:2: heap-buffer-overflow"
        );
        assert_eq!(report("a.cpp", &stderr("stack-overflow")), None);
    }
}
