//! What the compiler and the sanitizers say.

use itertools::Itertools;

use crate::languages::language::Finding;
use crate::source_map::SourceMap;

/// The kinds of warning that mean a bug. Contest code is full of the others.
pub const WARNING_FLAGS: &str = "-Wunused-value -Wuninitialized -Wreturn-type -Wformat -Woverflow";

/// The sanitizers use more stack and memory themselves, so the plain build is the judge of these.
const OUT_OF_ROOM: [&str; 5] =
    ["stack-overflow", "allocation-size-too-big", "out-of-memory", "requested", "allocator"];

/// The warnings of the kinds in [`WARNING_FLAGS`].
pub fn warnings(messages: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    for line in messages.lines() {
        let Some((place, rest)) = line.split_once(": warning: ") else { continue };
        let Some((what, kind)) = rest.rsplit_once(" [") else { continue };
        let kind = kind.trim_end_matches(['=', ']']);
        if WARNING_FLAGS.split(' ').any(|flag| flag == kind) {
            let without_column = place.rsplit_once(':').map_or(place, |(start, _)| start);
            warnings.push(format!("{without_column}: {what}"));
        }
    }
    warnings
}

/// What a sanitizer has found.
struct Report<'a> {
    what: &'a str,
    /// From the line that says so to the end.
    text: &'a str,
}

impl<'a> Report<'a> {
    fn find(stderr: &'a str) -> Option<Self> {
        let marks = [": runtime error: ", "ERROR: AddressSanitizer: "];
        let (before, after) = marks.iter().find_map(|mark| stderr.split_once(mark))?;
        let mut what = after.lines().next()?;
        for address_mark in [" on address", " (pc "] {
            what = what.split(address_mark).next()?;
        }
        if OUT_OF_ROOM.iter().any(|start| what.starts_with(start)) {
            return None;
        }
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Some(Self { what, text: &stderr[line_start..] })
    }
}

/// The mistake that the sanitizers or the library's own checks report.
pub fn finding(stderr: &str, source: &SourceMap) -> Option<Finding> {
    let report = Report::find(stderr)?;
    let place = source.first_place_in(report.text).unwrap_or("a library call".into());
    let why =
        if report.what.starts_with("ABRT") { reason_to_abort(stderr) } else { Some(report.what) };
    let Some(why) = why else { return Some(Finding::Abort(format!("it aborts at {place}"))) };
    let why = why.split_whitespace().join(" ");
    Some(Finding::Mistake(format!("undefined behaviour at {place}: {why}")))
}

/// What the library said before it aborted: in its debug mode, or in an assertion.
fn reason_to_abort(stderr: &str) -> Option<&str> {
    if let Some((_, message)) = stderr.rsplit_once("\nError: ") {
        return message.split("\n\n").next();
    }
    stderr[stderr.rfind("Assertion '")?..].lines().next()
}

/// What a sanitizer says in a plain run, if the user's own flags turned one on.
pub fn sanitizer_report(stderr: &str) -> Option<String> {
    Some(format!("a sanitizer says {}", Report::find(stderr)?.text.lines().next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_access_is_a_finding_and_a_deep_recursion_is_none() {
        let source = SourceMap::new("a.cpp".as_ref(), "1\n2\n", "b".as_ref(), "a.cpp".as_ref());
        let stderr = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1 at pc 0x2
            #0 0x3 in main a.cpp:2";
        let expected = "undefined behaviour at a.cpp:2: heap-buffer-overflow";
        assert_eq!(finding(stderr, &source), Some(Finding::Mistake(expected.into())));
        assert_eq!(finding(&stderr.replace("heap-buffer", "stack"), &source), None);
    }

    #[test]
    fn only_the_warnings_that_mean_a_bug_are_kept() {
        let messages = "a.cpp:3:9: warning: statement has no effect [-Wunused-value]
a.cpp:4:9: warning: ignoring return value of 'scanf' [-Wunused-result]
a.cpp:5:9: warning: format '%d' expects 'int*' [-Wformat=]";
        let expected = ["a.cpp:3: statement has no effect", "a.cpp:5: format '%d' expects 'int*'"];
        assert_eq!(warnings(messages), expected);
    }
}
