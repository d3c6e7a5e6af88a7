//! A BOJ problem page, as the text that "select all" and "copy" give.

use anyhow::{bail, ensure, Context, Result};
use unicode_normalization::UnicodeNormalization;

use super::{Address, Import, Sample};

const MANY_ANSWERS: &str = "스페셜 저지";
const INTERACTIVE: &str = "인터랙티브";
const BADGES: [&str; 10] = [
    "성공",
    "실패",
    "다국어",
    "서브태스크",
    INTERACTIVE,
    MANY_ANSWERS,
    "언어 제한",
    "함수 구현",
    "전체 채점",
    "투 스텝",
];
/// The headings that may follow the last sample.
const ENDINGS: [&str; 8] = [
    "힌트",
    "노트",
    "출처",
    "알고리즘 분류",
    "비슷한 문제",
    "채점 및 기타 정보",
    "시간 제한",
    "메모",
];
const COPY_BUTTON: &str = "복사";

pub fn parse(text: &str, given: Option<Address>) -> Result<Import> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{202f}'], " ");
    // macOS may store Hangul letter by letter. Only the samples stay as they came.
    let composed: String = text.nfc().collect();
    let lines: Vec<_> = composed.lines().collect();
    let (samples, first_sample) = samples(&lines, &text.lines().collect::<Vec<_>>())?;
    let statement = lines[..first_sample].iter().rposition(|line| line.trim() == "문제");
    let table = lines[..first_sample].iter().position(|line| {
        line.trim_start().starts_with("시간 제한") || line.contains('초') && line.contains("MB")
    });
    let table = table.filter(|&table| statement.is_none_or(|statement| table < statement));
    let top = &lines[..table.or(statement).unwrap_or(0)];

    let shown = top
        .iter()
        .find_map(|line| line.trim().split_once('번')?.0.parse().ok())
        .map(Address::on_boj);
    let address = given.or(shown.clone()).context(
        "the text has no line such as \"1000번\" above the title; give the number too, as in `cargo xtask new 1000 --paste`",
    )?;
    let mut import = Import { samples, ..Import::new(address) };
    if let Some(shown) = shown.filter(|shown| shown.name != import.address.name) {
        import.notes.push(format!("the page is that of {}", shown.name));
    }
    if let Some(table) = table {
        read_title(top, &mut import);
        read_limits(&lines[table..statement.unwrap_or(first_sample)].join(" "), &mut import);
    }
    Ok(import.with_notes_on_gaps())
}

/// The title is the last line above the limits that is more than badges.
fn read_title(top: &[&str], import: &mut Import) {
    for line in
        top.iter().rev().map(|line| line.trim()).filter(|line| !["한국어", "영어"].contains(line))
    {
        let mut title = line;
        while let Some(badge) = BADGES.into_iter().find(|badge| title.ends_with(badge)) {
            title = title[..title.len() - badge.len()].trim_end();
            import.notes.extend(match badge {
                MANY_ANSWERS => Some("many answers are right here: give limits.toml a `tolerance` or a `checker` (docs/judging.md)".into()),
                INTERACTIVE => Some(super::INTERACTIVE_NOTE.into()),
                _ => None,
            });
        }
        if !title.is_empty() {
            import.title = title.into();
            return;
        }
    }
}

fn read_limits(table: &str, import: &mut Import) {
    let number_before = |unit| {
        let before = table.split_once(unit)?.0.trim_end();
        Some(&before[before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len()..])
    };
    import.time_seconds = number_before("초").and_then(|number| number.parse().ok());
    import.memory_mb = number_before("MB").and_then(|number| number.parse().ok());
    import.extra_time = !table.contains("추가 시간 없음");
    import.extra_memory = !table.contains("추가 메모리 없음");
    if table.contains("하단 참고") {
        import
            .notes
            .push("some languages have limits of their own, at the foot of the page".into());
    }
}

#[derive(Clone, Copy)]
struct Heading {
    line: usize,
    is_input: bool,
    number: usize,
}

fn heading(line: usize, text: &str) -> Option<Heading> {
    let text: String = text.split_whitespace().collect();
    let rest = text.strip_prefix("예제")?.trim_end_matches(COPY_BUTTON);
    let (is_input, number) = rest
        .strip_prefix("입력")
        .map(|number| (true, number))
        .or(rest.strip_prefix("출력").map(|number| (false, number)))?;
    Some(Heading {
        line,
        is_input,
        number: if number.is_empty() { 1 } else { number.parse().ok()? },
    })
}

/// The headings of the samples themselves, and the line at which the last one ends.
fn sample_headings(lines: &[&str]) -> (Vec<Heading>, usize) {
    let mut headings: Vec<_> =
        lines.iter().enumerate().filter_map(|(at, line)| heading(at, line)).collect();
    // The statement may mention a sample on a line of its own, and so may a hint.
    let statement_end = lines.iter().position(|line| line.trim() == "출력");
    if let Some(first) = headings.iter().position(|heading| {
        Some(heading.line) > statement_end && heading.is_input && heading.number == 1
    }) {
        headings.drain(..first);
    }
    while matches!(headings[..], [a, b, ..] if a.is_input && b.is_input && a.number >= b.number) {
        headings.remove(0);
    }
    for (index, heading) in headings.iter().enumerate().filter(|(_, heading)| !heading.is_input) {
        let next = headings.get(index + 1);
        let ending = (heading.line..next.map_or(lines.len(), |next| next.line))
            .find(|&at| ENDINGS.contains(&lines[at].trim()));
        if let Some(ending) =
            ending.filter(|_| next.is_none_or(|next| next.number <= heading.number))
        {
            return (headings[..=index].into(), ending);
        }
    }
    (headings, lines.len())
}

/// Also gives the line of the first.
fn samples<'a>(lines: &[&str], as_copied: &'a [&'a str]) -> Result<(Vec<Sample>, usize)> {
    let (headings, end) = sample_headings(lines);
    let Some(first) = headings.first() else {
        let hint = if lines.iter().any(|line| line.contains("<html")) {
            "; this is HTML, so copy the page as it is shown"
        } else {
            ""
        };
        bail!("the text has no sample: looked for the lines \"예제 입력 1\" and \"예제 출력 1\" of a BOJ problem page{hint}");
    };
    let ends = headings.iter().skip(1).map(|heading| heading.line).chain([end]);
    let mut bodies: Vec<_> = headings
        .iter()
        .zip(ends)
        .map(|(heading, end)| body(&as_copied[heading.line + 1..end]))
        .collect();
    // Some browsers put a blank line below every heading.
    if bodies.iter().all(|body| body.first().is_none_or(|line| line.is_empty())) {
        bodies.iter_mut().for_each(|body| *body = body.get(1..).unwrap_or_default());
    }
    let mut samples = Vec::new();
    for (pair, bodies) in headings.chunks(2).zip(bodies.chunks(2)) {
        let Heading { number, is_input, .. } = pair[0];
        let missing = |half| {
            format!(
                "the text has half of a sample: looked for \"예제 {half} {number}\" and its lines"
            )
        };
        ensure!(is_input, missing("입력"));
        let is_cut_off = end == lines.len()
            && pair[pair.len() - 1].line == headings[headings.len() - 1].line
            && bodies[bodies.len() - 1].is_empty();
        ensure!(
            matches!(pair, [_, output] if !output.is_input && output.number == number)
                && !is_cut_off,
            missing("출력")
        );
        ensure!(
            samples.iter().all(|sample: &Sample| sample.number < number),
            "the text has sample {number} twice; copy one page"
        );
        let [input, output] =
            [bodies[0], bodies[1]].map(|body| body.iter().flat_map(|line| [line, "\n"]).collect());
        samples.push(Sample { number, input, output });
    }
    Ok((samples, first.line))
}

fn body<'a>(mut lines: &'a [&'a str]) -> &'a [&'a str] {
    if lines.first().is_some_and(|line| line.trim().nfc().eq(COPY_BUTTON.chars())) {
        lines = &lines[1..];
    }
    &lines[..lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "문제\n채점 현황\n1000번\n제출\n맞힌 사람\n별 찍기 성공 스페셜 저지\n\
        시간 제한\t메모리 제한\t제출\t정답\n0.5 초 (추가 시간 없음)\t128 MB\t3610\t1747\n\
        문제\n3 초 안에 64 MB를 옮긴다.\n예제 입력 1\n을 보라.\n입력\n없다.\n출력\n별.\n\
        예제 입력 1 복사\n예제 출력 1 복사\n  *\n\n* *\n예제 입력 2 복사\n힌트\n예제 출력 2 복사\n3 \n힌트\n예제 입력 1\n출처\n";

    #[test]
    fn a_page_reads_the_same_however_it_was_copied() {
        for text in [
            PAGE.to_owned(),
            format!("\u{feff}{}", PAGE.replace('\n', "\r\n")),
            PAGE.replace(' ', "\u{a0}"),
            PAGE.replace("제한", &"제한".nfd().to_string())
                .replace("예제", &"예제".nfd().to_string()),
            PAGE.replace('\t', " "),
            PAGE.replace('\t', ""),
            PAGE.replace('\t', "\n"),
            PAGE.replace(" 복사", " "),
            PAGE.replace(" 복사", "\n복사"),
            PAGE.replace(" 복사\n", "\n\n").replace("\n예제", "\n\n예제"),
            PAGE.replace(" 1 복사", ""),
            PAGE.replace(" 성공 ", "성공\n"),
            PAGE.replace("\n힌트\n예제 입력 1\n출처\n", ""),
        ] {
            let import = parse(&text, None).unwrap();
            assert_eq!(
                (import.address.name.as_str(), import.title.as_str()),
                ("p1000", "별 찍기"),
                "{text}"
            );
            let limits =
                (import.time_seconds, import.memory_mb, import.extra_time, import.extra_memory);
            assert_eq!(limits, (Some(0.5), Some(128), false, true), "{text}");
            let sample = |number, input: &str, output: &str| Sample {
                number,
                input: input.into(),
                output: output.into(),
            };
            assert_eq!(
                import.samples,
                [sample(1, "", "  *\n\n* *\n"), sample(2, "힌트\n", "3 \n")],
                "{text}"
            );
            assert!(matches!(&import.notes[..], [note] if note.contains("many answers")), "{text}");
        }
    }

    #[test]
    fn a_copy_that_starts_lower_needs_the_number_and_invents_nothing() {
        let from = |line| &PAGE[PAGE.find(line).unwrap()..];
        assert!(parse(from("별 찍기"), None).is_err());
        assert_eq!(parse(from("별 찍기"), Some(Address::on_boj(7))).unwrap().title, "별 찍기");
        let import = parse(from("문제\n3 초"), Some(Address::on_boj(7))).unwrap();
        assert_eq!(
            (import.time_seconds, import.title.as_str(), import.samples.len()),
            (None, "", 2)
        );
    }

    #[test]
    fn no_sample_or_half_of_one_is_an_error() {
        let before = |line| &PAGE[..PAGE.find(line).unwrap()];
        for (text, missing) in [
            ("", "\"예제 입력 1\" and"),
            (before("예제 출력 2"), "\"예제 출력 2\""),
            (before("3 \n"), "\"예제 출력 2\""),
            (&PAGE.replace("예제 입력 2 복사", ""), "\"예제 입력 2\""),
            (&PAGE.replace("예제 출력 1 복사", ""), "\"예제 출력 1\""),
        ] {
            let error = parse(text, None).err().unwrap().to_string();
            assert!(error.contains(missing), "{error}");
        }
    }
}
