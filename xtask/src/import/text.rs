//! A BOJ problem page as the text that "select all" and "copy" give. Nothing there marks where a
//! sample ends, so some of this is a guess, and says so.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::facts::Sample;
use super::page::{INTERACTIVE, MANY_ANSWERS, Page};

const SCORED: &str = "점수";
const FEW_SUBMISSIONS: &str = "제출 횟수 제한";
#[rustfmt::skip]
const BADGES: [&str; 19] = [
    "부분 성공", "성공", "실패", "다국어", MANY_ANSWERS, "서브태스크", "채점 준비 중", "언어 제한", SCORED, "함수 구현", INTERACTIVE,
    "번외", "원문과 다름", "투 스텝", "전체 채점", "피드백", FEW_SUBMISSIONS, "클래스 구현", "시간 누적",
];
/// The headings that may follow the last sample.
const ENDINGS: [&str; 9] = [
    "힌트",
    "메모리 제한",
    "노트",
    "출처",
    "알고리즘 분류",
    "비슷한 문제",
    "채점 및 기타 정보",
    "시간 제한",
    "메모",
];
const FOOTER: &str = "Baekjoon Online Judge";
const COPY_BUTTON: &str = "복사";

pub fn parse(text: &str) -> Result<Page> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{202f}'], " ");
    // macOS may store Hangul letter by letter. Only the samples stay as they came.
    let composed: String = text.nfc().collect();
    let lines: Vec<_> = composed.lines().collect();
    let mut page = Page::default();
    let first_sample = read_samples(&lines, &text.lines().collect::<Vec<_>>(), &mut page)?;
    let foot = lines[first_sample..]
        .iter()
        .skip_while(|line| !["시간 제한", "메모리 제한"].contains(&line.trim()));
    page.own_limits = foot.flat_map(|line| [line, "\n"]).collect();
    let above = &lines[..first_sample];
    let table = above.iter().position(|line| {
        line.trim_start().starts_with("시간 제한") || line.contains('초') && line.contains("MB")
    });
    // With no sample to stop at, the footer has a 문제 too.
    let is_statement = |line: &&str| line.trim() == "문제";
    let statement = match table.filter(|_| page.samples.is_empty()) {
        Some(table) => above[table..].iter().position(is_statement).map(|at| table + at),
        None => above.iter().rposition(is_statement),
    };
    let table = table.filter(|&table| statement.is_none_or(|statement| table < statement));
    ensure!(
        table.is_some() || !page.samples.is_empty(),
        "this is no BOJ problem page: looked for the lines \"시간 제한\", \"예제 입력 1\" and \"예제 출력 1\""
    );
    let top = &lines[..table.or(statement).unwrap_or(0)];
    page.number = top.iter().find_map(|line| line.trim().split_once('번')?.0.parse().ok());
    if let Some(table) = table {
        read_title(top, &lines[table..], &mut page);
        page.limits = lines[table..statement.unwrap_or(first_sample)].join(" ");
    }
    let section = |heading: &str| {
        let below = above.iter().skip_while(|line| line.trim() != heading).skip(1);
        below
            .take_while(|line| {
                !["입력", "출력", "제한"].iter().chain(&ENDINGS).any(|next| line.trim() == *next)
            })
            .fold(String::new(), |text, line| text + line + "\n")
    };
    (page.input_section, page.output_section) =
        (section("입력") + &section("제한"), section("출력"));
    Ok(page)
}

/// The title is the last line above the limits that is more than badges.
fn read_title(top: &[&str], rest: &[&str], page: &mut Page) {
    // A problem about scores has that word at the end of its title. One that is scored has a section on it.
    let is_about_scores = rest.iter().any(|line| line.contains(SCORED))
        && !rest.iter().any(|line| [SCORED, "채점 및 기타 정보"].contains(&line.trim()));
    for mut title in
        top.iter().rev().map(|line| line.trim()).filter(|line| !["한국어", "영어"].contains(line))
    {
        loop {
            let uncounted =
                Some(title.trim_end_matches(|c: char| c.is_ascii_digit() || " :".contains(c)))
                    .filter(|rest| rest.ends_with(FEW_SUBMISSIONS))
                    .unwrap_or(title);
            let Some(badge) = BADGES
                .into_iter()
                .find(|&badge| uncounted.ends_with(badge) && !(badge == SCORED && is_about_scores))
            else {
                break;
            };
            title = uncounted[..uncounted.len() - badge.len()].trim_end();
            page.badges.push(badge.into());
        }
        if !title.is_empty() {
            page.title = title.into();
            return;
        }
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
            .take_while(|&at| next.is_some() || at < heading.line + 2 || lines[at].trim() != FOOTER)
            .find(|&at| ENDINGS.contains(&lines[at].trim()));
        if let Some(ending) =
            ending.filter(|_| next.is_none_or(|next| next.number <= heading.number))
        {
            return (headings[..=index].into(), ending);
        }
    }
    let after_first_line = headings.last().map_or(0, |last| last.line + 2);
    let footer =
        lines.iter().rposition(|line| line.trim() == FOOTER).filter(|&at| at >= after_first_line);
    (headings, footer.unwrap_or(lines.len()))
}

/// Gives the line of the first, or the end of the page.
fn read_samples<'a>(lines: &[&str], as_copied: &'a [&'a str], page: &mut Page) -> Result<usize> {
    let (headings, end) = sample_headings(lines);
    let Some(first) = headings.first() else { return Ok(end) };
    let ends = headings.iter().skip(1).map(|heading| heading.line).chain([end]);
    let mut bodies: Vec<_> = headings
        .iter()
        .zip(ends)
        .map(|(heading, end)| body(&as_copied[heading.line + 1..end]))
        .collect();
    // Some browsers put a blank line below every heading, and some above.
    let is_padded = bodies.iter().all(|body| body.first().is_none_or(|line| line.is_empty()));
    bodies
        .iter_mut()
        .filter(|_| is_padded)
        .for_each(|body| *body = body.get(1..).unwrap_or_default());
    let blank_lines = |body: &&[&str]| body.len() - without_blank_end(body).len();
    let outputs = Vec::from_iter(bodies.iter().skip(1).step_by(2).map(blank_lines));
    let before_last = &outputs[..outputs.len().saturating_sub(1).max(outputs.len().min(1))];
    let padding = before_last.iter().copied().min().unwrap_or(0).max(is_padded.into());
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
            && without_blank_end(bodies[bodies.len() - 1]).is_empty();
        ensure!(
            matches!(pair, [_, output] if !output.is_input && output.number == number)
                && !is_cut_off,
            missing("출력")
        );
        ensure!(
            page.samples.iter().all(|sample: &Sample| sample.number < number),
            "the text has sample {number} twice; copy one page"
        );
        let input = &bodies[0]
            [..bodies[0].len().saturating_sub(padding).max(without_blank_end(bodies[0]).len())];
        let output =
            without_blank_end(without_remark(number, input, bodies[1], &mut page.warnings));
        let [input, output] =
            [input, output].map(|body| body.iter().flat_map(|line| [line, "\n"]).collect());
        page.samples.push(Sample { number, input, output });
    }
    Ok(first.line)
}

fn body<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    &lines
        [usize::from(lines.first().is_some_and(|line| line.trim().nfc().eq(COPY_BUTTON.chars())))..]
}

fn without_blank_end<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    &lines[..lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)]
}

/// A remark or a heading is prose, and an answer seldom is.
fn without_remark<'a>(
    number: usize,
    input: &[&str],
    output: &'a [&'a str],
    warnings: &mut Vec<String>,
) -> &'a [&'a str] {
    let is_prose = |line: &&str| {
        let words = line
            .split_whitespace()
            .filter(|word| word.chars().filter(char::is_ascii_lowercase).count() > 1)
            .count();
        line.nfc().any(|c| ('가'..='힣').contains(&c))
            || words >= 4 && line.trim_end().ends_with(['.', ':'])
    };
    // Lists and pictures are no prose, but they have other kinds of character than the answer.
    let kinds = |line: &str| {
        let marks = line
            .split_whitespace()
            .filter(|word| word.parse::<f64>().is_err())
            .flat_map(str::chars);
        Vec::from_iter(
            marks.filter(|c| !c.is_ascii_digit()).map(|c| (c.is_ascii(), c.is_alphabetic())),
        )
    };
    let is_unlike = |line: &&str| kinds(line).iter().any(|kind| !kinds(output[0]).contains(kind));
    let output = without_blank_end(output);
    let prose = output.iter().position(is_prose).filter(|_| output.len() > 1);
    let Some(at) = prose.or(output.iter().position(is_unlike)) else { return output };
    let is_remark = at > 0 && prose.is_some() && !input.iter().any(is_prose);
    let fate = if is_remark {
        "were taken for a remark, and left out of"
    } else {
        "may be a remark, and are kept in"
    };
    let lines = referee::excerpt::section(
        &format!("these lines {fate} sample-{number}.out"),
        &output[at..].join("\n"),
    );
    warnings.push(format!(
        "{lines}Compare them with the page, or import the page as HTML (docs/starting.md)"
    ));
    if is_remark { &output[..at] } else { output }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::{Address, Import};

    fn parse(text: &str, given: Option<Address>) -> Result<Import> {
        super::parse(text)?.into_import(given)
    }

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
    fn a_remark_a_heading_or_the_footer_is_no_part_of_a_sample() {
        let footer = "Baekjoon Online Judge\n소개\n뉴스\n문제\n출처\n© All Rights Reserved.\n";
        for (below, warnings) in [
            (footer, 0),
            ("\n10-9 이하의 오차는 괜찮다.\n\n출처\n", 1),
            ("채점\n1 2\n출처\n", 1),
            ("In this case the answer is odd.\n", 1),
        ] {
            let import = parse(
                &PAGE
                    .replace("복사\n힌트\n", "복사\n1\n")
                    .replace("힌트\n예제 입력 1\n출처\n", below),
                None,
            )
            .unwrap();
            assert_eq!(
                (&*import.samples[1].output, import.warnings.len()),
                ("3 \n", warnings),
                "{below}"
            );
        }
        let import = parse(&PAGE.replace("3 \n", "강한 친구\n둘째 줄이다.\n"), None).unwrap();
        assert_eq!(import.samples[1].output, "강한 친구\n둘째 줄이다.\n");
        assert!(import.warnings[0].contains("may be a remark"));
        for remark in ["1: 1, 4, 9...", "\nX.X  .X.", "この例では 3 になる"] {
            let import = parse(&PAGE.replace("3 \n", &format!("3\n{remark}\n")), None).unwrap();
            assert!(import.warnings[0].contains(remark.trim()), "{remark}");
        }
    }

    #[test]
    fn badges_large_limits_and_an_empty_last_line_are_read() {
        let page = PAGE
            .replace("성공 스페셜 저지", "점수 채점 준비 중 제출 횟수 제한 50")
            .replace("128 MB", "1,024 MB")
            .replace("복사\n힌트\n", "복사\n0\n\n");
        let import = parse(&page, None).unwrap();
        assert_eq!(
            (&*import.title, import.memory_mb, &*import.samples[1].input),
            ("별 찍기", Some(1024), "0\n\n")
        );
        let about_scores = PAGE.replace("별 찍기", "시험 점수").replace("별.", "점수를 출력한다.");
        assert_eq!(parse(&about_scores, None).unwrap().title, "시험 점수");
    }

    #[test]
    fn a_language_gets_the_limit_that_the_page_lists() {
        let page = PAGE
            .replace("\n출처\n", "\n시간 제한\nJava 8: 2 초\nJava 11: 3 초\nKotlin (JVM): 9 초\n");
        assert_eq!(parse(&page, None).unwrap().own_limits, "\n[java]\ntime_seconds = 3\n");
    }

    #[test]
    fn a_page_with_no_sample_starts_the_problem() {
        let import = parse("7번\n빈 문제\n시간 제한\t메모리 제한\n1 초\t32 MB\n문제\n없다.\nBaekjoon Online Judge\n문제\n", None).unwrap();
        assert_eq!(
            (&*import.title, import.time_seconds, import.samples.len()),
            ("빈 문제", Some(1.0), 0)
        );
    }

    #[test]
    fn no_page_or_half_of_a_sample_is_an_error() {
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
