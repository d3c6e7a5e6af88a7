//! An attempt built with its checks on, and what those report: an overflow in Rust, or a bad access
//! or undefined behaviour in C and C++. A judge's build may let all of them pass.

use anyhow::Result;

use crate::cases::Case;
use crate::process::{Company, Limits, Program, MB};
use crate::referee::{Referee, OVERTIME};

/// The sanitizers use more stack and memory themselves, so the plain build is the judge of these.
const NO_FINDINGS: [&str; 5] =
    ["stack-overflow", "allocation-size-too-big", "out-of-memory", "requested", "allocator"];

pub struct Checks {
    pub program: Program,
    pub file_name: String,
    /// A bundled file goes on below its own last line.
    pub line_count: usize,
}

impl Checks {
    /// What went wrong on a case and in which line, if anything did.
    pub fn report(&self, referee: &Referee, case: &Case) -> Result<Option<String>> {
        // The sanitizers take far more of both than overflow checks do.
        let (times, spare_bytes) =
            if self.file_name.ends_with(".rs") { (2, 0) } else { (OVERTIME, 512 * MB) };
        let limits = Limits {
            time: referee.limits.time * times,
            memory_bytes: referee.limits.memory_bytes * 2 + spare_bytes,
        };
        let case = Case {
            expected: case.expected.clone().filter(|_| referee.is_interactive()),
            ..case.clone()
        };
        let outcome = referee.judge_within(
            limits,
            Company::Shared,
            &self.program.clone().with_backtrace(),
            &case,
        )?;
        Ok(self.report_in(&outcome.run.stderr))
    }

    pub fn report_in(&self, stderr: &str) -> Option<String> {
        // An overflow in `sum` or `pow` is raised in the standard library, so look on down the backtrace.
        let place = |report: &str| {
            own_line(report, &self.file_name, self.line_count)
                .map_or("a library call".into(), |line| format!("{}:{line}", self.file_name))
        };
        if let Some(panic) = stderr.rfind("panicked at ").map(|at| &stderr[at..]) {
            let message = panic
                .lines()
                .find(|line| line.contains("attempt to ") && line.contains("with overflow"))?;
            return Some(format!("overflow at {}: {message}", place(panic)));
        }
        let (what, report) = sanitizer_finding(stderr)?;
        Some(format!("undefined behaviour at {}: {what}", place(report)))
    }
}

/// The first line of a file that a backtrace names. Any beyond `line_count` is a bundled crate's.
pub fn own_line(backtrace: &str, file_name: &str, line_count: usize) -> Option<usize> {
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
        Checks { program: Program::new(""), file_name: file.into(), line_count: 4 }
            .report_in(stderr)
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
            format!("==7==ERROR: AddressSanitizer: {kind} on address 0x1 at pc 0x2\n #0 0x3 in main a.cpp:2\n")
        };
        assert_eq!(
            report("a.cpp", &stderr("heap-buffer-overflow")).unwrap(),
            "undefined behaviour at a.cpp:2: heap-buffer-overflow"
        );
        assert_eq!(report("a.cpp", &stderr("stack-overflow")), None);
    }
}
