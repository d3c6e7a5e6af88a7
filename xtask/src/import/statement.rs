//! The figures in a statement's prose, without the prose.

const COMPARISONS: [&str; 16] = [
    "\\leq", "\\le", "\\geq", "\\ge", "\\neq", "\\ne", "\\lt", "\\gt", "<=", ">=", "≤", "≥", "≦",
    "≠", "<", ">",
];
const OPERATORS: [&str; 11] = ["\\times", "\\cdot", "×", "·", "−", "+", "-", "*", "/", "%", "="];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Operand,
    Operator,
    Comparison,
    Comma,
    Open,
    Close,
    Prose,
}

/// Each token's kind, and its text with the space before it.
fn tokens(mut text: &str) -> Vec<(Kind, &str)> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start_matches(' ').chars().next() {
        let rest = text.trim_start_matches(' ');
        let starts = |mark: &&&str| rest.starts_with(**mark) && !rest.starts_with("\\left");
        let mark = |marks: &[&str]| marks.iter().find(starts).map(|mark| mark.len());
        let (kind, length) = match (mark(&COMPARISONS), mark(&OPERATORS), operand_length(rest)) {
            (Some(length), ..) => (Kind::Comparison, length),
            (_, Some(length), _) => (Kind::Operator, length),
            (.., length @ 1..) => (Kind::Operand, length),
            _ if first == ',' => (Kind::Comma, 1),
            _ if first == '(' => (Kind::Open, 1),
            _ if first == ')' => (Kind::Close, 1),
            _ => (Kind::Prose, first.len_utf8()),
        };
        let token;
        (token, text) = text.split_at(text.len() - rest.len() + length);
        tokens.push((kind, token));
    }
    tokens
}

/// Of a name or a number, with its subscript or power.
fn operand_length(text: &str) -> usize {
    let (bytes, mut at, mut braces) = (text.as_bytes(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        let digits_after = |skip: usize| {
            bytes[at + skip..].iter().take_while(|byte| byte.is_ascii_digit()).count()
        };
        let follows_digit = at > 0 && bytes[at - 1].is_ascii_digit();
        at += match byte {
            b'{' | b'}' if at > 0 => {
                braces += if byte == b'{' { 1 } else { -1 };
                1
            }
            b'\\' if text[at..].starts_with("\\,") && follows_digit => 2,
            b'\\' if at == 0 && (text.starts_with("\\min") || text.starts_with("\\max")) => 1,
            b',' if follows_digit && digits_after(1) == 3 => 1,
            b'.' if follows_digit && digits_after(1) > 0 => 1,
            b'-' if at > 0 && bytes[at - 1] == b'^' => 1,
            _ if byte.is_ascii_alphanumeric()
                || b"_^|[]".contains(&byte)
                || braces > 0 && byte.is_ascii_graphic() =>
            {
                1
            }
            _ => break,
        };
    }
    at
}

/// Each chain of comparisons, as a format file takes it.
pub fn inequalities(section: &str) -> Vec<String> {
    let section = section.split_whitespace().collect::<Vec<_>>().join(" ");
    let section = section.replace("\\(", "$").replace("\\)", "$");
    let mut tokens = tokens(&section);
    // Only a pair of brackets that holds nothing but arithmetic is part of a rule.
    let mut open = Vec::new();
    for at in 0..tokens.len() {
        match (tokens[at].0, open.last()) {
            (Kind::Open, _) => open.push(at),
            (Kind::Close, Some(&start))
                if tokens[start..at]
                    .iter()
                    .all(|(kind, _)| !matches!(kind, Kind::Comparison | Kind::Prose)) =>
            {
                tokens[start + 1..at]
                    .iter_mut()
                    .filter(|(kind, _)| *kind == Kind::Comma)
                    .for_each(|(kind, _)| *kind = Kind::Operator);
                open.pop();
            }
            (Kind::Close, _) => {
                open.pop().into_iter().chain([at]).for_each(|at| tokens[at].0 = Kind::Prose)
            }
            _ => {}
        }
    }
    open.into_iter().for_each(|at| tokens[at].0 = Kind::Prose);

    let is_apart = |(a, _): &(Kind, &str), (b, text): &(Kind, &str)| {
        *a == Kind::Prose
            || *b == Kind::Prose
            || matches!((a, b), (Kind::Operand | Kind::Close, Kind::Operand | Kind::Open))
                && text.starts_with(' ')
    };
    let mut found = Vec::new();
    for run in tokens.chunk_by(|a, b| !is_apart(a, b)) {
        let parts: Vec<_> = run.split(|(kind, _)| *kind == Kind::Comma).collect();
        let compares =
            |part: &&[(Kind, &str)]| part.iter().any(|(kind, _)| *kind == Kind::Comparison);
        let Some((first, last)) =
            parts.iter().position(compares).zip(parts.iter().rposition(compares))
        else {
            continue;
        };
        // Names may be listed before the first, as in `N, M ≤ 50`.
        let is_name = |part: &&&[(Kind, &str)]| matches!(part, [(Kind::Operand, name)] if name.trim().len() <= 3 && !name.contains(char::is_lowercase) || name.trim().len() == 1);
        let parts = &parts[first - parts[..first].iter().rev().take_while(is_name).count()..=last];
        let ends = [parts[0].first(), parts[parts.len() - 1].last()];
        let is_whole = matches!(ends, [Some((start, _)), Some((Kind::Operand | Kind::Close, _))] if *start != Kind::Comparison);
        let texts = parts.iter().map(|part| String::from_iter(part.iter().map(|(_, text)| *text)));
        let text = Vec::from_iter(texts).join(",").trim().to_owned();
        if is_whole && text.contains(char::is_alphabetic) && !found.contains(&text) {
            found.push(text);
        }
    }
    found
}

/// The small number nearest to the word for an error, in one sentence, and its key in `limits.toml`.
pub fn tolerance(section: &str) -> Option<(&'static str, f64)> {
    let section = section.replace(['{', '}', '$'], "").replace(['−', '–'], "-").to_lowercase();
    section.split('\n').flat_map(|line| line.split(". ")).find_map(|sentence| {
        let word = ["오차", "error"].iter().find_map(|word| sentence.find(word))?;
        let is_in_number = |c: char| c.is_ascii_digit() || ".^-e%".contains(c);
        let numbers = sentence.split(|c| !is_in_number(c)).filter_map(|text| {
            let at = text.as_ptr().addr() - sentence.as_ptr().addr();
            let text = text.trim_end_matches('.');
            // Copied text turns 10^-9 into 10-9.
            let power = text
                .strip_prefix("10^-")
                .or(text.strip_prefix("10-"))
                .map(|power| format!("1e-{power}"));
            let value = power.as_deref().unwrap_or(text).parse::<f64>().ok()?;
            (value > 0.0 && value < 1.0).then_some((at.abs_diff(word), value))
        });
        let key = match [["절대", "absolute"], ["상대", "relative"]]
            .map(|words| words.iter().any(|word| section.contains(word)))
        {
            [true, false] => "absolute_tolerance",
            [false, true] => "relative_tolerance",
            _ => "tolerance",
        };
        numbers.min_by_key(|(distance, _)| *distance).map(|(_, value)| (key, value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inequalities_come_without_their_sentences() {
        for (section, expected) in [
            (
                "첫째 줄에 N(1 ≤ N ≤ 100,000)과 M이 주어진다. (1 ≤ M ≤ N(N-1)/2, 0 < A_i < 10^9)",
                "1 ≤ N ≤ 100,000 / 1 ≤ M ≤ N(N-1)/2, 0 < A_i < 10^9",
            ),
            (
                "$1 \\le M \\le 2 \\times 10^{5}$\n$-100\\,000 \\leq A_{i,j} \\leq \\min(N, 5)$",
                "1 \\le M \\le 2 \\times 10^{5} / -100\\,000 \\leq A_{i,j} \\leq \\min(N, 5)",
            ),
            (
                "The line holds N, M <= 50, and then, as before, 0.5 < x < 1.5. It is given that u ≠ v always.",
                "N, M <= 50 / 0.5 < x < 1.5 / u ≠ v",
            ),
            ("(1 ≤ 길이 ≤ 100) 기호는 <, > 이다. (1 ≤ |S| ≤ 9)", "1 ≤ |S| ≤ 9"),
        ] {
            assert_eq!(inequalities(section).join(" / "), expected);
        }
    }

    #[test]
    fn a_tolerance_is_the_number_beside_the_word() {
        for (section, expected) in [
            (
                "0.5를 곱해 출력한다. 절대/상대 오차는 10^-9까지 허용한다.",
                Some(("tolerance", 1e-9)),
            ),
            ("오차가 10-2 이하이면 정답이다.", Some(("tolerance", 1e-2))),
            (
                "Print 2 numbers, with an absolute error of at most $10^{-6}$.",
                Some(("absolute_tolerance", 1e-6)),
            ),
            ("정답과의 오차가 0.01 이하여야 한다.", Some(("tolerance", 0.01))),
            ("오차 없이 출력한다. 답은 0.5 이상이다.", None),
        ] {
            assert_eq!(tolerance(section), expected, "{section}");
        }
    }
}
