//! The samples in the copied text of a page. Nothing there marks where a sample ends, so some of this
//! is a guess, and says so.

use anyhow::{Result, ensure};
use itertools::Itertools;
use referee::excerpt::section;
use unicode_normalization::UnicodeNormalization;

use super::facts::Sample;
use super::page::Page;

/// The headings that may follow the last sample.
pub const ENDINGS: &[&str] = &[
    "힌트",
    "노트",
    "메모",
    "출처",
    "알고리즘 분류",
    "비슷한 문제",
    "채점 및 기타 정보",
    "시간 제한",
    "메모리 제한",
];
const FOOTER: &str = "Baekjoon Online Judge";
const COPY_BUTTON: &str = "복사";

type Lines<'a> = &'a [&'a str];

/// A line such as `예제 입력 1`.
#[derive(Clone, Copy)]
struct Heading {
    line: usize,
    is_input: bool,
    number: usize,
}

/// What a character of an output is like.
#[derive(PartialEq)]
struct CharacterKind {
    is_ascii: bool,
    is_letter: bool,
}

/// Adds the samples to a page, and gives the line of the first, or the end of the page. `lines` are
/// those of `as_copied`, tidied for comparing.
pub fn read_samples(lines: &[&str], as_copied: &[&str], page: &mut Page) -> Result<usize> {
    let mut headings = headings_from_first_sample(lines);
    let end = cut_at_last_sample(&mut headings, lines);
    let Some(first) = headings.first() else { return Ok(end) };
    let mut bodies = Vec::new();
    for (heading, next) in headings.iter().map(|heading| heading.line).chain([end]).tuple_windows()
    {
        let has_button = lines[heading + 1..next].first() == Some(&COPY_BUTTON);
        let start = if has_button { heading + 2 } else { heading + 1 };
        bodies.push(&as_copied[start..next]);
    }
    let padding = remove_padding(&mut bodies);
    let is_cut_off = end == lines.len() && without_blank_end(bodies[bodies.len() - 1]).is_empty();
    let whole = if is_cut_off { &headings[..headings.len() - 1] } else { &headings[..] };

    for at in (0..headings.len()).step_by(2) {
        let Heading { number, is_input, .. } = headings[at];
        let has_output =
            whole.get(at + 1).is_some_and(|next| !next.is_input && next.number == number);
        let half = if is_input { "출력" } else { "입력" };
        let wanted = format!("looked for \"예제 {half} {number}\" and its lines");
        ensure!(is_input && has_output, "the text has half of a sample: {wanted}");
        let is_new = page.samples.iter().all(|sample| sample.number < number);
        ensure!(is_new, "the text has sample {number} twice; copy one page");
        // An input may end with a blank line of its own.
        let input = &bodies[at][..bodies[at].len() - padding.min(blank_end(bodies[at]))];
        let output = without_remark(number, input, without_blank_end(bodies[at + 1]), page);
        page.samples.push(Sample { number, input: text_of(input), output: text_of(output) });
    }
    Ok(first.line)
}

fn heading(line: usize, text: &str) -> Option<Heading> {
    let text: String = text.split_whitespace().collect();
    let rest = text.trim_end_matches(COPY_BUTTON).strip_prefix("예제")?;
    let is_input = rest.starts_with("입력");
    let digits = rest.strip_prefix(if is_input { "입력" } else { "출력" })?;
    // On old pages the first has no number.
    let number = if digits.is_empty() { 1 } else { digits.parse().ok()? };
    Some(Heading { line, is_input, number })
}

/// The statement may mention a sample on a line of its own, which is no heading.
fn headings_from_first_sample(lines: &[&str]) -> Vec<Heading> {
    let mut headings =
        lines.iter().enumerate().filter_map(|(at, line)| heading(at, line)).collect_vec();
    let output_section = lines.iter().position(|&line| line == "출력");
    let is_first = |heading: &Heading| {
        heading.is_input && heading.number == 1 && output_section.is_none_or(|at| at < heading.line)
    };
    headings.drain(..headings.iter().position(is_first).unwrap_or(0));
    while let [first, second, ..] = headings[..]
        && first.is_input
        && second.is_input
        && first.number >= second.number
    {
        headings.remove(0);
    }
    headings
}

/// Drops the headings that a hint mentions, and gives the line at which the last sample ends.
fn cut_at_last_sample(headings: &mut Vec<Heading>, lines: &[&str]) -> usize {
    for (index, &heading) in headings.iter().enumerate() {
        let next = headings.get(index + 1);
        if heading.is_input || next.is_some_and(|next| next.number > heading.number) {
            continue;
        }
        // The footer has such headings too. The first line of an output is never the footer.
        let footer = (heading.line + 2..lines.len()).find(|&at| lines[at] == FOOTER);
        let limit = next.map(|next| next.line).or(footer).unwrap_or(lines.len());
        if let Some(ending) = (heading.line..limit).find(|&at| ENDINGS.contains(&lines[at])) {
            headings.truncate(index + 1);
            return ending;
        }
    }
    let after_first_line = headings.last().map_or(0, |last| last.line + 2);
    (after_first_line..lines.len()).rfind(|&at| lines[at] == FOOTER).unwrap_or(lines.len())
}

/// Some browsers put a blank line below every heading, and some above. This removes those below, and
/// tells how many there are above.
fn remove_padding(bodies: &mut [Lines]) -> usize {
    let is_padded = bodies.iter().all(|body| body.first().is_none_or(|line| line.is_empty()));
    if is_padded {
        for body in &mut *bodies {
            *body = body.get(1..).unwrap_or_default();
        }
    }
    // The last output may end in any way, so it counts only if it is the only one.
    let samples = bodies.len() / 2;
    let outputs = bodies.iter().skip(1).step_by(2).take(samples.max(2) - 1);
    let after_outputs = outputs.map(|output| blank_end(output)).min().unwrap_or(0);
    if is_padded { after_outputs.max(1) } else { after_outputs }
}

/// How many blank lines there are at the end.
fn blank_end(lines: Lines) -> usize {
    lines.iter().rev().take_while(|line| line.trim().is_empty()).count()
}

fn without_blank_end<'a>(lines: Lines<'a>) -> Lines<'a> {
    &lines[..lines.len() - blank_end(lines)]
}

fn text_of(lines: Lines) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// An output without a remark that follows it. Wherever there may be one, the page gets a warning.
fn without_remark<'a>(
    number: usize,
    input: Lines,
    output: Lines<'a>,
    page: &mut Page,
) -> Lines<'a> {
    if output.len() < 2 {
        return output;
    }
    let prose = output.iter().position(|line| is_prose(line));
    // Lists and pictures are no prose, but they have other kinds of character than the answer.
    let usual = kinds_in(output[0]);
    let unlike =
        output.iter().position(|line| kinds_in(line).iter().any(|kind| !usual.contains(kind)));
    let Some(at) = prose.or(unlike) else { return output };

    let is_remark = at > 0 && prose.is_some() && !input.iter().any(|line| is_prose(line));
    let fate = if is_remark {
        "were taken for a remark, and left out of"
    } else {
        "may be a remark, and are kept in"
    };
    let lines =
        section(&format!("these lines {fate} sample-{number}.out"), &output[at..].join("\n"));
    let cure = "Compare them with the page, or import the page as HTML (docs/starting.md)";
    page.warnings.push(lines + cure);
    if is_remark { without_blank_end(&output[..at]) } else { output }
}

/// A remark or a heading is prose, and an answer seldom is.
fn is_prose(line: &str) -> bool {
    let is_word = |token: &&str| token.chars().filter(char::is_ascii_lowercase).count() >= 2;
    let words = line.split_whitespace().filter(is_word).count();
    let is_sentence = words >= 4 && line.trim_end().ends_with(['.', ':']);
    is_sentence || line.nfc().any(|letter| ('가'..='힣').contains(&letter))
}

/// Those of the characters that are no part of a number.
fn kinds_in(line: &str) -> Vec<CharacterKind> {
    let words = line.split_whitespace().filter(|word| word.parse::<f64>().is_err());
    let marks = words.flat_map(str::chars).filter(|c| !c.is_ascii_digit());
    marks.map(|c| CharacterKind { is_ascii: c.is_ascii(), is_letter: c.is_alphabetic() }).collect()
}
