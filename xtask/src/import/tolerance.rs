//! The error that a statement allows in an answer.

use std::fmt;

use referee::regex;

/// A tolerance, which is shown as its line in `limits.toml`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    key: &'static str,
    value: f64,
}

impl Tolerance {
    /// The small number nearest to the word for an error, in one sentence.
    pub fn stated_in(section: &str) -> Option<Self> {
        let section = section.replace(['{', '}', '$'], "").replace(['−', '–'], "-").to_lowercase();
        let has_either =
            |korean: &str, english: &str| section.contains(korean) || section.contains(english);
        let key = match (has_either("절대", "absolute"), has_either("상대", "relative")) {
            (true, false) => "absolute_tolerance",
            (false, true) => "relative_tolerance",
            _ => "tolerance",
        };
        let mut sentences = section.split('\n').flat_map(|line| line.split(". "));
        Some(Self { key, value: sentences.find_map(value_in)? })
    }
}

fn value_in(sentence: &str) -> Option<f64> {
    // Copied text turns 5×10^-4 into 5×10-4.
    let sentence =
        regex!(r"(\d) *(?:[×x*·⋅]|\\times|\\cdot) *10\^?-").replace_all(sentence, "${1}e-");
    let sentence = regex!(r"\b10\^?-").replace_all(&sentence, "1e-");
    let word = ["오차", "error"].iter().find_map(|word| sentence.find(word))?;
    let mut nearest: Option<(usize, f64)> = None;
    for found in regex!(r"[\d.^e%-]+").find_iter(&sentence) {
        let distance = found.start().abs_diff(word);
        if let Ok(value) = found.as_str().trim_end_matches('.').parse()
            && 0.0 < value
            && value < 1.0
            && nearest.is_none_or(|(least, _)| distance < least)
        {
            nearest = Some((distance, value));
        }
    }
    nearest.map(|(_, value)| value)
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {:e}", self.key, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_is_the_number_beside_the_word() {
        for (section, expected) in [
            ("0.5를 곱해 출력한다. 절대/상대 오차는 10^-9까지 허용한다.", "tolerance = 1e-9"),
            ("오차가 10-2 이하이면 정답이다.", "tolerance = 1e-2"),
            ("오차는 5×10-4까지 허용한다.", "tolerance = 5e-4"),
            ("The error may be $2.5 \\times 10^{-3}$.", "tolerance = 2.5e-3"),
            ("Print 2 numbers, with an absolute error of $10^{-6}$.", "absolute_tolerance = 1e-6"),
            ("정답과의 오차가 0.01 이하여야 한다.", "tolerance = 1e-2"),
            ("오차 없이 출력한다. 답은 0.5 이상이다.", ""),
        ] {
            let line = Tolerance::stated_in(section).map(|tolerance| tolerance.to_string());
            assert_eq!(line.unwrap_or_default(), expected, "{section}");
        }
    }
}
