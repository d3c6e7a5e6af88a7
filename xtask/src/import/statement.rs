//! The inequalities in a statement's prose, without the prose.

use Kind::*;
use itertools::Itertools;

/// Where one is the start of another, the longer comes first.
const COMPARISONS: [&str; 16] = [
    "\\leq", "\\geq", "\\neq", "\\le", "\\ge", "\\ne", "\\lt", "\\gt", "<=", ">=", "<", ">", "≤",
    "≥", "≦", "≠",
];
const OPERATORS: [&str; 11] = ["\\times", "\\cdot", "-", "×", "·", "−", "+", "*", "/", "%", "="];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A name or a number, with its subscript or power.
    Operand,
    Operator,
    Comparison,
    Comma,
    Open,
    Close,
    Prose,
}

struct Token<'a> {
    kind: Kind,
    /// With the space before it.
    text: &'a str,
}

/// Each chain of comparisons, as a format file takes it.
pub fn inequalities(section: &str) -> Vec<String> {
    let section = section.split_whitespace().join(" ").replace("\\(", "$").replace("\\)", "$");
    let mut tokens = tokens(&section);
    settle_brackets(&mut tokens);
    tokens.chunk_by(are_joined).filter_map(chain_in).unique().collect()
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while !text.is_empty() {
        let rest = text.trim_start_matches(' ');
        let (kind, length) = first_token(rest);
        let (own, after) = text.split_at(text.len() - rest.len() + length);
        tokens.push(Token { kind, text: own });
        text = after;
    }
    tokens
}

/// The kind and the length of the token that a text starts with.
fn first_token(text: &str) -> (Kind, usize) {
    let length_among =
        |marks: &[&str]| marks.iter().find(|&mark| text.starts_with(mark)).map(|mark| mark.len());
    if let Some(length) = length_among(&["\\left"]) {
        return (Prose, length);
    }
    if let Some(length) = length_among(&COMPARISONS) {
        return (Comparison, length);
    }
    if let Some(length) = length_among(&OPERATORS) {
        return (Operator, length);
    }
    if let length @ 1.. = operand_length(text) {
        return (Operand, length);
    }
    match text.chars().next() {
        Some(',') => (Comma, 1),
        Some('(') => (Open, 1),
        Some(')') => (Close, 1),
        other => (Prose, other.map_or(0, char::len_utf8)),
    }
}

fn operand_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let are_digits = |from: usize, count: usize| {
        bytes.get(from..from + count).is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
    };
    let mut at = if text.starts_with("\\min") || text.starts_with("\\max") { 4 } else { 0 };
    loop {
        let follows_digit = at > 0 && are_digits(at - 1, 1);
        at += match bytes[at..] {
            [b'^', b'-', ..] => 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || b"_|[]^".contains(&byte) => 1,
            // The marks inside a number: a decimal point, and a comma or TeX's thin space in thousands.
            [b'.', ..] if follows_digit && are_digits(at + 1, 1) => 1,
            [b',', ..] if follows_digit && are_digits(at + 1, 3) => 1,
            [b'\\', b',', ..] if follows_digit => 2,
            [b'}', ..] if at > 0 => 1,
            [b'{', ..] if at > 0 => {
                let is_inside = |byte: &&u8| byte.is_ascii_graphic() && **byte != b'}';
                bytes[at..].iter().take_while(is_inside).count()
            }
            _ => return at,
        };
    }
}

/// Only a pair of brackets that holds nothing but arithmetic is part of a rule. The others are prose.
fn settle_brackets(tokens: &mut [Token]) {
    let mut open = Vec::new();
    for at in 0..tokens.len() {
        if tokens[at].kind == Open {
            open.push(at);
        }
        if tokens[at].kind != Close {
            continue;
        }
        let Some(start) = open.pop() else {
            tokens[at].kind = Prose;
            continue;
        };
        if tokens[start..at].iter().any(|token| matches!(token.kind, Comparison | Prose)) {
            tokens[start].kind = Prose;
            tokens[at].kind = Prose;
            continue;
        }
        // A comma in there, as in `min(N, 5)`, separates no rules.
        for token in tokens[start..at].iter_mut().filter(|token| token.kind == Comma) {
            token.kind = Operator;
        }
    }
    for unclosed in open {
        tokens[unclosed].kind = Prose;
    }
}

/// Two operands with a space between them are words of a sentence.
fn are_joined(a: &Token, b: &Token) -> bool {
    match (a.kind, b.kind) {
        (Prose, _) | (_, Prose) => false,
        (Operand | Close, Operand | Open) => !b.text.starts_with(' '),
        _ => true,
    }
}

/// The rule in a run of tokens that has no prose, if there is one.
fn chain_in(run: &[Token]) -> Option<String> {
    let parts: Vec<&[Token]> = run.split(|token| token.kind == Comma).collect();
    let compares = |part: &&[Token]| part.iter().any(|token| token.kind == Comparison);
    let mut first = parts.iter().position(compares)?;
    let last = parts.iter().rposition(compares)?;
    // Names may be listed before the first comparison, as in `N, M ≤ 50`.
    while first > 0 && is_name(parts[first - 1]) {
        first -= 1;
    }
    let has_left_side = parts[first].first()?.kind != Comparison;
    let has_right_side = matches!(parts[last].last()?.kind, Operand | Close);
    let text_of = |part: &&[Token]| part.iter().map(|token| token.text).join("");
    let text = parts[first..=last].iter().map(text_of).join(",");
    let has_name = text.contains(char::is_alphabetic);
    (has_left_side && has_right_side && has_name).then(|| text.trim().into())
}

/// Whether a part is one short name, and no word of a sentence.
fn is_name(part: &[Token]) -> bool {
    let [Token { kind: Operand, text }] = part else { return false };
    let text = text.trim();
    text.len() == 1 || text.len() <= 3 && !text.contains(|c: char| c.is_ascii_lowercase())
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
}
