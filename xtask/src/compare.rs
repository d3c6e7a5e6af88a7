//! Comparing an output with the expected one, token by token.

use crate::excerpt::short;

/// Describes the first difference. With a tolerance, numbers may differ by that much, absolutely or
/// relative to the expected one.
pub fn difference(expected: &str, actual: &str, tolerance: Option<f64>) -> Option<String> {
    let mut wanted = expected.split_ascii_whitespace();
    for (line, text) in actual.lines().enumerate() {
        for token in text.split_ascii_whitespace() {
            let want = wanted.next();
            if !want.is_some_and(|want| agree(want, token, tolerance)) {
                let want = want.map_or("no more".into(), short);
                return Some(format!("line {}: found {}, expected {want}", line + 1, short(token)));
            }
        }
    }
    let missing = wanted.next()?;
    Some(format!("found the end of the output, expected {}", short(missing)))
}

fn agree(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
    let Some(tolerance) = tolerance else { return expected == actual };
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        (Ok(want), Ok(got)) if want.is_finite() => {
            (want - got).abs() <= tolerance * want.abs().max(1.0)
        }
        _ => expected == actual,
    }
}

/// Whether the gaps between tokens agree, white space at the end of a line or of the text aside.
pub fn same_layout(expected: &str, actual: &str) -> bool {
    fn gaps(text: &str) -> impl Iterator<Item = Vec<&str>> {
        text.trim_end().lines().map(|line| {
            let pieces = line.trim_end().split(|c: char| !c.is_whitespace()).enumerate();
            // The first piece is the indent, which counts even when it is empty.
            pieces.filter(|&(at, gap)| at == 0 || !gap.is_empty()).map(|(_, gap)| gap).collect()
        })
    }
    gaps(expected).eq(gaps(actual))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_must_match_in_number_and_text() {
        assert_eq!(difference("4\n2\n", " 4 2", None), None);
        for (actual, message) in [
            ("4\n3", r#"line 2: found "3", expected "2""#),
            ("4\n02", r#"line 2: found "02", expected "2""#),
            ("4 2 0", r#"line 1: found "0", expected no more"#),
            ("4", r#"found the end of the output, expected "2""#),
        ] {
            assert_eq!(difference("4\n2\n", actual, None).unwrap(), message);
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative() {
        let accepts = |expected, actual| difference(expected, actual, Some(1e-3)).is_none();
        assert!(accepts("0", "0.0009") && accepts("1000", "1000.9") && accepts("yes", "yes"));
        assert!(!accepts("0", "0.002") && !accepts("1000", "1002"));
        assert!(!accepts("1", "NaN") && !accepts("inf", "1"));
    }

    #[test]
    fn layout_ignores_only_trailing_white_space() {
        assert!(same_layout("4 1.5\n2\n", "4 1.50 \r\n2\r\n\r\n"));
        for actual in ["4 1 2", " 4 1\n2", "4  1\n2", "4 1\n\n2", "4\n1 2"] {
            assert!(!same_layout("4 1\n2\n", actual), "{actual:?}");
        }
    }
}
