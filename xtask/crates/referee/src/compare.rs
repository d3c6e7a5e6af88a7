//! Comparing an output with the expected one, token by token.

use itertools::Itertools;

use crate::excerpt::short;

const HINT_ON_CASE: &str =
    ". If the judge takes either case, put `ignore_case = true` in limits.toml";

/// On a line of more tokens than this, a difference is shown with its neighbours.
const SHORT_LINE: usize = 12;

/// By how much two tokens may differ. A number must be within either tolerance.
#[derive(Clone, Copy, Default)]
pub struct Leeway {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    pub ignore_case: bool,
}

/// Describes the first difference.
pub fn difference(expected: &str, actual: &str, leeway: Leeway) -> Option<String> {
    let (mut wanted, mut count) = (expected.split_ascii_whitespace(), 0usize);
    for (line, text) in (1..).zip(actual.lines()) {
        for (column, token) in text.split_ascii_whitespace().enumerate() {
            let want = wanted.next();
            count += 1;
            if want.is_some_and(|want| agree(want, token, leeway)) {
                continue;
            }
            let differs_in_case = want.is_some_and(|it| it.to_lowercase() == token.to_lowercase());
            let hint = if differs_in_case { HINT_ON_CASE } else { "" };
            let want = want.map_or("no more".into(), short);
            let reason = format!("found {}, expected {want}{hint}", short(token));
            if text.split_ascii_whitespace().nth(SHORT_LINE).is_none() {
                return Some(format!("line {line}: {reason}"));
            }
            let [expected, actual] = [expected, actual].map(|text| {
                let tokens = text.split_ascii_whitespace().skip(count.saturating_sub(4)).take(7);
                tokens.map(|token| format!("{token:.20} ")).join("")
            });
            let near = format!("  expected ... {expected}...\n  actual   ... {actual}...");
            return Some(format!("line {line}, token {}: {reason}\n{near}", column + 1));
        }
    }
    Some(format!("found the end of the output, expected {}", short(wanted.next()?)))
}

impl Leeway {
    pub fn has_tolerance(&self) -> bool {
        self.absolute.or(self.relative).is_some()
    }
}

fn agree(expected: &str, actual: &str, leeway: Leeway) -> bool {
    let is_same =
        |a: &str, b: &str| a == b || leeway.ignore_case && a.to_lowercase() == b.to_lowercase();
    if is_same(expected, actual) || !leeway.has_tolerance() {
        return is_same(expected, actual);
    }
    let both = number_in(expected).zip(number_in(actual));
    let Some(([_, want, _], got)) =
        both.filter(|(a, b)| is_same(a[0], b[0]) && is_same(a[2], b[2]))
    else {
        return false;
    };
    // A tolerance is not meant for a count.
    if [want, got[1]].iter().all(|number| !number.contains(['.', 'e', 'E'])) {
        return want == got[1] || want.parse::<i128>().is_ok_and(|want| got[1].parse() == Ok(want));
    }
    let (Ok(want), Ok(got)) = (want.parse::<f64>(), got[1].parse::<f64>()) else { return false };
    let allowed = leeway.absolute.unwrap_or(0.0).max(leeway.relative.unwrap_or(0.0) * want.abs());
    // Decimals that differ by just the tolerance can be a little further apart in binary.
    let rounding = allowed.min(4.0 * f64::EPSILON * want.abs().max(1.0));
    want.is_finite() && (want - got).abs() <= allowed + rounding
}

/// What comes before the number in a token such as `$1.50` or `40.0%`, the number, and what follows.
fn number_in(token: &str) -> Option<[&str; 3]> {
    let start = token.find(|c: char| c.is_ascii_digit() || "+-.".contains(c))?;
    let end = token.rfind(|c: char| c.is_ascii_digit())? + 1;
    let end = end + usize::from(&token[end..] == "." && !token[..end].contains('.'));
    Some([&token[..start], &token[start..end], &token[end..]])
}

/// The first line of `actual` on which the gaps between tokens differ. As on BOJ, a line break is as
/// good as a space, and white space at the end of a line or of the text does not count.
pub fn layout_difference(expected: &str, actual: &str) -> Option<usize> {
    fn gaps(text: &str) -> impl Iterator<Item = (usize, Option<char>)> {
        let lines = (1..).zip(text.trim_end().lines());
        let letters =
            lines.flat_map(|(at, it)| it.trim_end().chars().chain([' ']).map(move |c| (at, c)));
        let mut last = Some(' ');
        // A whole token is one `None`.
        let gaps = letters.map(|(line, c)| (line, Some(c).filter(char::is_ascii_whitespace)));
        gaps.filter(move |&(_, gap)| std::mem::replace(&mut last, gap).or(gap).is_some())
    }
    gaps(expected).zip(gaps(actual)).find(|(want, got)| want.1 != got.1).map(|(_, (line, _))| line)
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
        let within = |most| Leeway { absolute: most, relative: most, ignore_case: false };
        let absolute = Leeway { absolute: Some(0.01), ..Leeway::default() };
        for (leeway, right, wrong) in [
            (within(Some(1e-3)), "0=0.0009 1000=1000.9 yes=yes", "0=0.002 1000=1002.0 2000=2001"),
            (within(Some(1e-3)), "40.000%=40.0001%", "40.0%=40.0 40.0%=41.0% 1=NaN inf=1"),
            (within(Some(1e-6)), "0.1=0.100001 0.3=0.299999 7=7.000007", "0.1=0.10000101"),
            (absolute, "17.00=17.01", "17.00=17.15"),
        ] {
            let agrees =
                |pair: &str| pair.split_once('=').is_some_and(|(a, b)| agree(a, b, leeway));
            assert!(right.split(' ').all(agrees) && !wrong.split(' ').any(agrees), "{right}");
        }
    }

    #[test]
    fn a_difference_on_a_long_line_has_its_position_and_neighbours() {
        let line = Vec::from_iter((1..=3000).map(|n| n.to_string())).join(" ");
        let reason = difference(&line, &line.replace("2500", "0"), Leeway::default()).unwrap();
        assert!(reason.starts_with("line 1, token 2500:"), "{reason}");
        assert!(reason.contains("2499 0 2501"), "{reason}");
    }

    #[test]
    fn layout_ignores_trailing_white_space_and_takes_a_line_break_for_a_space() {
        assert_eq!(layout_difference("1 2 3\n", "1\n2\n3"), None);
        assert_eq!(layout_difference("4 1.5\n2\n", "4 1.50 \r\n2\r\n\r\n"), None);
        for actual in [" 4 1\n2", "4  1\n2", "4 1\n\n2", "4 1\n 2", "\n4 1\n2"] {
            assert!(layout_difference("4 1\n2\n", actual).is_some(), "{actual:?}");
        }
    }
}
