//! Comparing an output with the expected one, token by token.

use crate::excerpt::short;

/// By how much two tokens may differ.
#[derive(Clone, Copy, Default)]
pub struct Leeway {
    /// For numbers: absolute, or relative to the expected one.
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

/// Describes the first difference.
pub fn difference(expected: &str, actual: &str, leeway: Leeway) -> Option<String> {
    let mut wanted = expected.split_ascii_whitespace();
    for (line, text) in actual.lines().enumerate() {
        for token in text.split_ascii_whitespace() {
            let want = wanted.next();
            if !want.is_some_and(|want| agree(want, token, leeway)) {
                let want = want.map_or("no more".into(), short);
                return Some(format!("line {}: found {}, expected {want}", line + 1, short(token)));
            }
        }
    }
    let missing = wanted.next()?;
    Some(format!("found the end of the output, expected {}", short(missing)))
}

/// A tolerance is seldom meant for a whole number, such as a count. The tokens must agree.
pub fn whole_number_let_through(expected: &str, actual: &str) -> Option<String> {
    let mut pairs = expected.split_ascii_whitespace().zip(actual.split_ascii_whitespace());
    let (want, got) = pairs.find(|(want, got)| {
        matches!((want.parse::<i128>(), got.parse::<i128>()), (Ok(want), Ok(got)) if want != got)
    })?;
    Some(format!("the tolerance let {got} through for the whole number {want}"))
}

fn agree(expected: &str, actual: &str, leeway: Leeway) -> bool {
    if expected == actual || leeway.ignore_case && expected.to_lowercase() == actual.to_lowercase()
    {
        return true;
    }
    let Some(tolerance) = leeway.tolerance else { return false };
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        (Ok(want), Ok(got)) if want.is_finite() => {
            // Decimals that differ by just the tolerance can be a little further apart in binary.
            let rounding = tolerance.min(4.0 * f64::EPSILON);
            (want - got).abs() <= (tolerance + rounding) * want.abs().max(1.0)
        }
        _ => false,
    }
}

/// The first line on which the gaps between tokens differ, white space at the end of a line or of
/// the text aside. The tokens must agree.
pub fn layout_difference(expected: &str, actual: &str) -> Option<usize> {
    fn gaps(text: &str) -> impl Iterator<Item = Vec<&str>> {
        text.trim_end().lines().map(|line| {
            let pieces = line.trim_end().split(|c: char| !c.is_whitespace()).enumerate();
            // The first piece is the indent, which counts even when it is empty, unless the line is.
            pieces
                .filter(|&(at, gap)| at == 0 && !line.trim().is_empty() || !gap.is_empty())
                .map(|(_, gap)| gap)
                .collect()
        })
    }
    Some(gaps(expected).zip(gaps(actual)).position(|(want, got)| want != got)? + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_must_match_in_number_and_text() {
        assert_eq!(difference("4\n2\n", " 4 2", Leeway::default()), None);
        for (actual, message) in [
            ("4\n3", r#"line 2: found "3", expected "2""#),
            ("4\n02", r#"line 2: found "02", expected "2""#),
            ("4 2 0", r#"line 1: found "0", expected no more"#),
            ("4", r#"found the end of the output, expected "2""#),
        ] {
            assert_eq!(difference("4\n2\n", actual, Leeway::default()).unwrap(), message);
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative() {
        let within = |tolerance| Leeway { tolerance: Some(tolerance), ignore_case: false };
        let accepts = |expected, actual| difference(expected, actual, within(1e-3)).is_none();
        assert!(accepts("0", "0.0009") && accepts("1000", "1000.9") && accepts("yes", "yes"));
        assert!(!accepts("0", "0.002") && !accepts("1000", "1002"));
        assert!(!accepts("1", "NaN") && !accepts("inf", "1"));
        let accepts = |expected, actual| difference(expected, actual, within(1e-6)).is_none();
        assert!(
            accepts("0.1", "0.100001") && accepts("0.3", "0.299999") && accepts("7", "7.000007")
        );
        assert!(!accepts("0.1", "0.10000101"));
    }

    #[test]
    fn layout_ignores_only_trailing_white_space() {
        assert_eq!(layout_difference("4 1.5\n2\n", "4 1.50 \r\n2\r\n\r\n"), None);
        for actual in ["4 1 2", " 4 1\n2", "4  1\n2", "4 1\n\n2", "4\n1 2", "\n4 1\n2"] {
            assert!(layout_difference("4 1\n2\n", actual).is_some(), "{actual:?}");
        }
    }
}
