//! The figures in a statement's prose, without the prose.

use Kind::*;
use itertools::Itertools;
use referee::regex;

/// A group for each kind. An operand is a name or a number, with its subscript or power.
const TOKEN: &str = r"(?x) [\x20]* (?:
    (\\left)
  | (\\(?:[lgn]eq?|[lg]t) | [<>]=? | [≤≥≦≠])
  | (\\times | \\cdot | [-×·−+*/%=])
  | ((?: \\m(?:in|ax) | \d(?:(?:\\,|\.\d|,\d{3})\d*)+ | [\w|\[\]] | \^-? )
     (?: \d(?:(?:\\,|\.\d|,\d{3})\d*)+ | [\w|\[\]] | \^-? | \{[!-|~]*\}* | \} )*)
  | (,) | (\() | (\)) | ([^\x20]))";
const KINDS: [Kind; 8] = [Prose, Comparison, Operator, Operand, Comma, Open, Close, Prose];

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

/// Its kind, and its text with the space before it.
type Token<'a> = (Kind, &'a str);

/// Each chain of comparisons, as a format file takes it.
pub fn inequalities(section: &str) -> Vec<String> {
    let section = section.split_whitespace().join(" ").replace("\\(", "$").replace("\\)", "$");
    let token = |found: regex_lite::Captures<'_>| {
        let kind = found.iter().skip(1).position(|group| group.is_some())?;
        Some((KINDS[kind], &section[found.get(0)?.range()]))
    };
    let mut tokens = regex!(TOKEN).captures_iter(&section).filter_map(token).collect_vec();
    // Only a pair of brackets that holds nothing but arithmetic is part of a rule.
    let mut open = Vec::new();
    for at in 0..tokens.len() {
        let start = open.pop_if(|_| tokens[at].0 == Close);
        let inside = &mut tokens[start.unwrap_or(at)..=at];
        let is_plain =
            start.is_some() && inside.iter().all(|it| !matches!(it.0, Comparison | Prose));
        match inside[inside.len() - 1].0 {
            Open => open.push(at),
            Close if is_plain => {
                inside.iter_mut().filter(|it| it.0 == Comma).for_each(|it| it.0 = Operator)
            }
            Close => (inside[0].0, inside[inside.len() - 1].0) = (Prose, Prose),
            _ => {}
        }
    }
    open.into_iter().for_each(|at| tokens[at].0 = Prose);
    let are_joined = |a: &Token, b: &Token| match (a.0, b.0) {
        (Prose, _) | (_, Prose) => false,
        (Operand | Close, Operand | Open) => !b.1.starts_with(' '),
        _ => true,
    };
    tokens.chunk_by(are_joined).filter_map(chain_in).unique().collect()
}

fn chain_in(run: &[Token]) -> Option<String> {
    let parts = run.split(|token| token.0 == Comma).collect_vec();
    let compares = |part: &&[Token]| part.iter().any(|token| token.0 == Comparison);
    let (first, last) = parts.iter().position(compares).zip(parts.iter().rposition(compares))?;
    // Names may be listed before the first, as in `N, M ≤ 50`.
    let is_name = |part: &&&[Token]| matches!(part, [(Operand, it)] if regex!("^([^a-z]{1,3}|.)$").is_match(it.trim()));
    let parts = &parts[first - parts[..first].iter().rev().take_while(is_name).count()..=last];
    let (start, end) = (parts[0].first()?.0, parts.last()?.last()?.0);
    let text = parts.iter().map(|part| part.iter().map(|token| token.1).join("")).join(",");
    let is_whole = start != Comparison && matches!(end, Operand | Close);
    (is_whole && text.contains(char::is_alphabetic)).then(|| text.trim().into())
}

/// The small number nearest to the word for an error, in one sentence, and its key in `limits.toml`.
pub fn tolerance(section: &str) -> Option<(&'static str, f64)> {
    let section = section.replace(['{', '}', '$'], "").replace(['−', '–'], "-").to_lowercase();
    let has = |words: [&str; 2]| words.iter().any(|word| section.contains(word));
    let key = match (has(["절대", "absolute"]), has(["상대", "relative"])) {
        (true, false) => "absolute_tolerance",
        (false, true) => "relative_tolerance",
        _ => "tolerance",
    };
    section.split('\n').flat_map(|line| line.split(". ")).find_map(|sentence| {
        let word = ["오차", "error"].iter().find_map(|word| sentence.find(word))?;
        let numbers = regex!(r"[\d.^e%-]+").find_iter(sentence).filter_map(|found| {
            // Copied text turns 10^-9 into 10-9.
            let text = regex!(r"^10\^?-").replace(found.as_str().trim_end_matches('.'), "1e-");
            let value = text.parse().ok().filter(|&value| value > 0.0 && value < 1.0)?;
            Some((found.start().abs_diff(word), value))
        });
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
        let english = "Print 2 numbers, with an absolute error of at most $10^{-6}$.";
        let korean = "0.5를 곱해 출력한다. 절대/상대 오차는 10^-9까지 허용한다.";
        for (section, expected) in [
            (korean, Some(("tolerance", 1e-9))),
            ("오차가 10-2 이하이면 정답이다.", Some(("tolerance", 1e-2))),
            (english, Some(("absolute_tolerance", 1e-6))),
            ("정답과의 오차가 0.01 이하여야 한다.", Some(("tolerance", 0.01))),
            ("오차 없이 출력한다. 답은 0.5 이상이다.", None),
        ] {
            assert_eq!(tolerance(section), expected, "{section}");
        }
    }
}
