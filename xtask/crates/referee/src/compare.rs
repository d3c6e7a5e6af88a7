//! Comparing an output with the expected one, token by token.

use itertools::Itertools;

use crate::excerpt::short;

const HINT_ON_CASE: &str =
    ". If the judge takes either case, put `ignore_case = true` in limits.toml";

/// On a line of more tokens than this, a difference is shown with its neighbours.
const SHORT_LINE: usize = 12;

/// How two outputs may differ and still be the same answer.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    /// A number must be within this tolerance, or within the relative one.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub numbers: Numbers,
    pub ignore_case: bool,
    pub layout: Layout,
}

/// Which tokens a tolerance is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Numbers {
    /// Decimals, which may have a unit, as `40.0%` has. Two whole numbers must be equal.
    #[default]
    Decimals,
    /// As in ICPC's spec: whole numbers too, and nothing with a unit.
    AllBare,
}

/// How much the white space between tokens counts.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    Loose,
    /// As on BOJ: a line break is as good as a space, and the end of a line does not count.
    Exact,
    /// As with ICPC's `space_change_sensitive`: every character counts.
    Verbatim,
}

impl Comparison {
    pub fn has_tolerance(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    /// Describes the first token that differs.
    pub(crate) fn difference(&self, expected: &str, actual: &str) -> Option<String> {
        let mut expected_tokens = expected.split_ascii_whitespace();
        let mut tokens_before = 0;
        for (line, text) in (1..).zip(actual.lines()) {
            for (column, token) in (1..).zip(text.split_ascii_whitespace()) {
                let wanted = expected_tokens.next();
                if wanted.is_some_and(|wanted| self.agree(wanted, token)) {
                    tokens_before += 1;
                    continue;
                }
                let reason = mismatch(wanted, token);
                if text.split_ascii_whitespace().nth(SHORT_LINE).is_none() {
                    return Some(format!("line {line}: {reason}"));
                }
                let expected = neighbours(expected, tokens_before);
                let actual = neighbours(actual, tokens_before);
                let near = format!("  expected ... {expected}...\n  actual   ... {actual}...");
                return Some(format!("line {line}, token {column}: {reason}\n{near}"));
            }
        }
        let missing = expected_tokens.next()?;
        Some(format!("found the end of the output, expected {}", short(missing)))
    }

    fn is_same_text(&self, a: &str, b: &str) -> bool {
        a == b || self.ignore_case && a.to_lowercase() == b.to_lowercase()
    }

    fn agree(&self, expected: &str, actual: &str) -> bool {
        if self.is_same_text(expected, actual) {
            return true;
        }
        if !self.has_tolerance() {
            return false;
        }
        if self.numbers == Numbers::AllBare {
            return self.is_within_tolerance(expected, actual);
        }
        let (Some(expected), Some(actual)) = (Quantity::of(expected), Quantity::of(actual)) else {
            return false;
        };
        let has_same_unit = self.is_same_text(expected.before, actual.before)
            && self.is_same_text(expected.after, actual.after);
        if !has_same_unit {
            return false;
        }
        // A tolerance is not meant for a count.
        if expected.is_whole() && actual.is_whole() {
            let value = expected.number.parse::<i128>();
            return value.is_ok() && value == actual.number.parse();
        }
        self.is_within_tolerance(expected.number, actual.number)
    }

    fn is_within_tolerance(&self, expected: &str, actual: &str) -> bool {
        let (Ok(expected), Ok(actual)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
            return false;
        };
        let relative = self.relative.unwrap_or(0.0) * expected.abs();
        let allowed = relative.max(self.absolute.unwrap_or(0.0));
        // Decimals that differ by just the tolerance can be a little further apart in binary.
        let rounding = allowed.min(4.0 * f64::EPSILON * expected.abs().max(1.0));
        expected.is_finite() && (expected - actual).abs() <= allowed + rounding
    }

    /// The first line of `actual` on which the white space differs. The tokens must agree.
    pub(crate) fn layout_difference(&self, expected: &str, actual: &str) -> Option<usize> {
        if self.layout == Layout::Loose {
            return None;
        }
        let expected = self.layout.tidied(expected);
        let actual = self.layout.tidied(actual);
        let mut line = 1;
        for (wanted, found) in gaps(&expected).zip(gaps(&actual)) {
            let is_same = match self.layout {
                Layout::Exact => wanted.replace('\n', " ") == found.replace('\n', " "),
                _ => wanted == found,
            };
            if !is_same {
                return Some(line);
            }
            line += found.matches('\n').count();
        }
        None
    }
}

impl Layout {
    /// The text without the white space that does not count.
    fn tidied(self, text: &str) -> String {
        match self {
            Self::Exact => text.trim_end().lines().map(str::trim_end).join("\n"),
            // Programs on Windows write CR LF, which the judge would never see.
            _ => text.replace("\r\n", "\n"),
        }
    }
}

/// The white space before the first token, between the tokens, and after the last.
fn gaps(text: &str) -> impl Iterator<Item = &str> {
    let is_token = |c: char| !c.is_ascii_whitespace();
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let token_start = text.find(is_token);
        rest = token_start.map(|start| text[start..].trim_start_matches(is_token));
        Some(&text[..token_start.unwrap_or(text.len())])
    })
}

fn mismatch(wanted: Option<&str>, found: &str) -> String {
    let Some(wanted) = wanted else { return format!("found {}, expected no more", short(found)) };
    let hint = if wanted.to_lowercase() == found.to_lowercase() { HINT_ON_CASE } else { "" };
    format!("found {}, expected {}{hint}", short(found), short(wanted))
}

/// The tokens around the one that has so many before it.
fn neighbours(text: &str, tokens_before: usize) -> String {
    let tokens = text.split_ascii_whitespace().skip(tokens_before.saturating_sub(3)).take(7);
    tokens.map(|token| format!("{token:.20} ")).join("")
}

/// A token that holds a number, such as `$1.50` or `40.0%`.
struct Quantity<'a> {
    before: &'a str,
    number: &'a str,
    after: &'a str,
}

impl<'a> Quantity<'a> {
    fn of(token: &'a str) -> Option<Self> {
        let start = token.find(|c: char| c.is_ascii_digit() || "+-.".contains(c))?;
        let mut end = token.rfind(|c: char| c.is_ascii_digit())? + 1;
        // `1.` is a decimal too.
        if &token[end..] == "." && !token[..end].contains('.') {
            end += 1;
        }
        Some(Self { before: &token[..start], number: &token[start..end], after: &token[end..] })
    }

    fn is_whole(&self) -> bool {
        !self.number.contains(['.', 'e', 'E'])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn within(most: f64) -> Comparison {
        Comparison { absolute: Some(most), relative: Some(most), ..Comparison::default() }
    }

    #[test]
    fn tokens_must_match_in_number_and_text() {
        let exact = Comparison::default();
        assert_eq!(exact.difference("4\n2\n", " 4 2"), None);
        for (actual, message) in [
            ("4\n3", r#"line 2: found "3", expected "2""#),
            ("4\n02", r#"line 2: found "02", expected "2""#),
            ("4 2 0", r#"line 1: found "0", expected no more"#),
            ("4", r#"found the end of the output, expected "2""#),
        ] {
            assert_eq!(exact.difference("4\n2\n", actual).unwrap(), message);
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative() {
        let absolute = Comparison { absolute: Some(0.01), ..Comparison::default() };
        let icpc = Comparison { numbers: Numbers::AllBare, ..within(1e-3) };
        for (comparison, expected, actual, agrees) in [
            (within(1e-3), "0", "0.0009", true),
            (within(1e-3), "0", "0.002", false),
            (within(1e-3), "1000", "1000.9", true),
            (within(1e-3), "1000", "1002.0", false),
            (within(1e-3), "2000", "2001", false),
            (within(1e-3), "yes", "yes", true),
            (within(1e-3), "40.000%", "40.0001%", true),
            (within(1e-3), "40.0%", "40.0", false),
            (within(1e-3), "40.0%", "41.0%", false),
            (within(1e-3), "1", "NaN", false),
            (within(1e-3), "inf", "1", false),
            (within(1e-6), "0.1", "0.100001", true),
            (within(1e-6), "0.3", "0.299999", true),
            (within(1e-6), "7", "7.000007", true),
            (within(1e-6), "0.1", "0.10000101", false),
            (absolute, "17.00", "17.01", true),
            (absolute, "17.00", "17.15", false),
            (icpc, "2000", "2001", true),
            (icpc, "40.00%", "40.001%", false),
        ] {
            assert_eq!(comparison.agree(expected, actual), agrees, "{expected} and {actual}");
        }
    }

    #[test]
    fn a_difference_on_a_long_line_has_its_position_and_neighbours() {
        let line = (1..=3000).join(" ");
        let reason = Comparison::default().difference(&line, &line.replace("2500", "0")).unwrap();
        assert!(reason.starts_with("line 1, token 2500:"), "{reason}");
        assert!(reason.contains("2499 0 2501"), "{reason}");
    }

    #[test]
    fn bojs_layout_ignores_trailing_white_space_and_takes_a_line_break_for_a_space() {
        let boj = Comparison { layout: Layout::Exact, ..Comparison::default() };
        assert_eq!(boj.layout_difference("1 2 3\n", "1\n2\n3"), None);
        assert_eq!(boj.layout_difference("4 1.5\n2\n", "4 1.50 \r\n2\r\n\r\n"), None);
        for actual in [" 4 1\n2", "4  1\n2", "4 1\n\n2", "4 1\n 2", "\n4 1\n2"] {
            assert!(boj.layout_difference("4 1\n2\n", actual).is_some(), "{actual:?}");
        }
    }

    #[test]
    fn a_verbatim_layout_minds_every_space() {
        let icpc = Comparison { layout: Layout::Verbatim, ..Comparison::default() };
        assert_eq!(icpc.layout_difference("1 2\n3\n", "1 2\n3\n"), None);
        for actual in ["1 2 3\n", "1 2 \n3\n", "1 2\n3"] {
            assert!(icpc.layout_difference("1 2\n3\n", actual).is_some(), "{actual:?}");
        }
    }
}
