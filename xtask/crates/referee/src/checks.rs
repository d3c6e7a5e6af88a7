//! An attempt built with its checks on, and what those report: an overflow in Rust, or a bad access
//! or undefined behaviour in C and C++. A judge's build may let all of them pass.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use regex_lite::Regex;

use crate::cases::Case;
use crate::files::{extension, file_name};
use crate::languages::{Builder, Built, Language, Profile};
use crate::process::{Concurrency, MB, Program, Run};
use crate::referee::{OVERTIME, Referee};
use crate::task::Task;
use crate::verdict::Verdict;

const READS_UNSET: &str = "the answer changes when unset variables hold a pattern, so one is probably read before it is set";

pub struct Checks {
    pub strict: Task<Built>,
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
        let language =
            Language::of(file).filter(|it| !matches!(it, Language::Java | Language::Python))?;
        let task = |profile| {
            let (file, dialect) = (file.to_owned(), Some(plain.dialect.clone()));
            let builder = Builder { profile, dialect, ..builder.clone() };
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
        let (bytes, is_rust) = (case.input.len(), self.file_name.ends_with(".rs"));
        let Some(program) = self.program(bytes)? else { return Ok(None) };
        let mut limits = referee.limits;
        // The sanitizers take far more of both than overflow checks do.
        limits.time *= if is_rust { 2 } else { OVERTIME };
        limits.memory_bytes = limits.memory_bytes * 2 + if is_rust { 0 } else { 512 * MB };
        let can_be_lighter = self.light.is_some() && bytes < self.too_long.load(Relaxed) / 2;
        if can_be_lighter {
            let plain_time = passed.map_or(Duration::ZERO, |run| run.usage.time);
            limits.time = limits.time.min(Duration::from_millis(700) + plain_time * 20);
        }
        let own_output = passed.filter(|_| referee.has_one_answer()).map(|run| run.stdout.clone());
        let case = Case { expected: case.expected.clone().or(own_output), ..case.clone() };
        let outcome = referee.judge_within(limits, Concurrency::Shared, &program, &case)?;
        if can_be_lighter && outcome.verdict.is_over_a_limit() {
            self.too_long.fetch_min(bytes, Relaxed);
            return self.report(referee, &case, passed);
        }
        let has_changed = !is_rust && passed.is_some() && outcome.verdict == Verdict::WrongAnswer;
        let change = has_changed.then(|| format!("{READS_UNSET}: {}", outcome.remark));
        Ok(self.report_in(&outcome.run.stderr).or(change))
    }

    pub fn report_in(&self, stderr: &str) -> Option<String> {
        finding(stderr, &self.file_name, self.line_count)
    }
}

fn finding(stderr: &str, file_name: &str, line_count: usize) -> Option<String> {
    // An overflow in `sum` or `pow` is raised in the standard library, so look on down the backtrace.
    let place = |report: &str| {
        let own = Regex::new(&format!(r"(?:^|[/\\ \n]){}:(\d+)", regex_lite::escape(file_name)));
        let lines =
            own.iter().flat_map(|own| own.captures_iter(report)).flat_map(|it| it[1].parse());
        let line = lines.into_iter().find(|line| (1..=line_count).contains(line));
        line.map_or("a library call".into(), |line| format!("{file_name}:{line}"))
    };
    if let Some((_, panic)) = stderr.rsplit_once("panicked at ") {
        let message = regex!(".*attempt to .*with overflow[^\r\n]*").find(panic)?.as_str();
        return Some(format!("overflow at {}: {message}", place(panic)));
    }
    let (what, report) = sanitizer_finding(stderr)?;
    // The library has said why it aborts, unless the program did that itself.
    let debug_mode = stderr.rsplit_once("\nError: ").and_then(|it| it.1.split("\n\n").next());
    let assertion = stderr.rfind("Assertion '").and_then(|at| stderr[at..].lines().next());
    let why = if what.starts_with("ABRT") { debug_mode.or(assertion) } else { Some(what) };
    Some(match why.map(|why| why.split_whitespace().join(" ")) {
        Some(why) => format!("undefined behaviour at {}: {why}", place(report)),
        None => format!("it aborts at {}", place(report)),
    })
}

/// For a build that the user's own flags gave a sanitizer.
pub fn sanitizer_report(stderr: &str) -> Option<String> {
    Some(format!("a sanitizer says {}", sanitizer_finding(stderr)?.1.lines().next()?))
}

/// What it is, and the text from its line on.
fn sanitizer_finding(stderr: &str) -> Option<(&str, &str)> {
    [": runtime error: ", "ERROR: AddressSanitizer: "].into_iter().find_map(|mark| {
        let (before, after) = stderr.split_once(mark)?;
        let what = after.lines().next()?.split(" on address").next()?.split(" (pc ").next()?;
        let report = &stderr[before.rfind('\n').map_or(0, |end| end + 1)..];
        // The sanitizers use more stack and memory themselves, so the plain build is the judge of these.
        let of_room =
            regex!("^(stack-overflow|allocation-size-too-big|out-of-memory|requested|allocator)");
        (!of_room.is_match(what)).then_some((what, report))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_the_attempts_own_on_windows_too() {
        let stderr = r"thread 'main' panicked at /rustc/0f\library\core\src\iter\traits\extra.rs:1:1:
attempt to add with overflow
   4: main::bundled::helper
             at .\a.rs:90
   5: main::main
             at .\a.rs:3";
        let report = finding(stderr, "a.rs", 4).unwrap();
        assert_eq!(report, "overflow at a.rs:3: attempt to add with overflow");
    }

    #[test]
    fn a_bad_access_is_a_finding_and_a_deep_recursion_is_none() {
        let stderr = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1 at pc 0x2\n #0 0x3 in main a.cpp:2\n";
        let report = finding(stderr, "a.cpp", 4).unwrap();
        assert_eq!(report, "undefined behaviour at a.cpp:2: heap-buffer-overflow");
        assert_eq!(finding(&stderr.replace("heap-buffer", "stack"), "a.cpp", 4), None);
    }
}
