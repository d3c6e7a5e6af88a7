//! A BOJ problem page as the text that "select all" and "copy" give. Nothing there marks where a
//! sample ends, so some of this is a guess, and says so.

use anyhow::{Result, ensure};
use itertools::Itertools;
use referee::excerpt::section;
use referee::regex;
use unicode_normalization::UnicodeNormalization;

use super::facts::Sample;
use super::page::{INTERACTIVE, MANY_ANSWERS, Page};

const SCORED: &str = "점수";
/// Those that tell us nothing.
const OTHER_BADGES: &str = r"부분 성공|성공|실패|다국어|서브태스크|채점 준비 중|언어 제한|함수 구현|번외|원문과 다름|투 스텝|전체 채점|피드백|제출 횟수 제한[\d :]*|클래스 구현|시간 누적";
/// The headings that may follow the last sample.
const ENDING: &str =
    "^(힌트|노트|메모|출처|알고리즘 분류|비슷한 문제|채점 및 기타 정보|(시간|메모리) 제한)$";
const FOOTER: &str = "Baekjoon Online Judge";

type Lines<'a> = &'a [&'a str];

pub fn parse(text: &str) -> Result<Page> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{a0}', '\u{202f}'], " ");
    // macOS may store Hangul letter by letter. Only the samples stay as they came.
    let composed: String = text.nfc().collect();
    let (lines, mut page) = (composed.lines().map(str::trim).collect_vec(), Page::default());
    let first_sample = read_samples(&lines, &text.lines().collect_vec(), &mut page)?;
    let (above, below) = lines.split_at(first_sample);
    page.own_limits =
        below.iter().skip_while(|it| !["시간 제한", "메모리 제한"].contains(it)).join("\n");
    let table = above.iter().position(|line| regex!("^시간 제한|초.*MB|MB.*초").is_match(line));
    // With no sample to stop at, the footer has a 문제 too.
    let statement = match table.filter(|_| page.samples.is_empty()) {
        Some(table) => (table..first_sample).find(|&at| above[at] == "문제"),
        None => above.iter().rposition(|&line| line == "문제"),
    };
    let table = table.filter(|&table| statement.is_none_or(|statement| table < statement));
    let wanted = r#"looked for the lines "시간 제한", "예제 입력 1" and "예제 출력 1""#;
    ensure!(table.is_some() || !page.samples.is_empty(), "this is no BOJ problem page: {wanted}");
    let top = &lines[..table.or(statement).unwrap_or(0)];
    page.number = top.iter().find_map(|line| line.split_once('번')?.0.parse().ok());
    if let Some(table) = table {
        read_title(top, &lines[table..], &mut page);
        page.limits = lines[table..statement.unwrap_or(first_sample)].join(" ");
    }
    let is_heading =
        |line: &&str| ["입력", "출력", "제한"].contains(line) || regex!(ENDING).is_match(line);
    let section = |heading: &str| {
        let below = above.iter().skip_while(|&&line| line != heading).skip(1);
        below.take_while(|line| !is_heading(line)).join("\n")
    };
    page.input_section = section("입력") + "\n" + &section("제한");
    page.output_section = section("출력");
    Ok(page)
}

/// The title is the last line above the limits that is more than badges.
fn read_title(top: &[&str], rest: &[&str], page: &mut Page) {
    // A problem about scores has that word at the end of its title. One that is scored has a section on it.
    let is_scored = rest.contains(&SCORED) || rest.contains(&"채점 및 기타 정보");
    let is_about_scores = !is_scored && rest.iter().any(|line| line.contains(SCORED));
    let last_badge = regex!(&format!("({MANY_ANSWERS}|{INTERACTIVE}|{SCORED}|{OTHER_BADGES})$"));
    let is_badge = |word: &regex_lite::Match| word.as_str() != SCORED || !is_about_scores;
    for mut title in top.iter().rev().copied().filter(|line| !["한국어", "영어"].contains(line))
    {
        while let Some(badge) = last_badge.find(title).filter(is_badge) {
            page.badges.push(badge.as_str().into());
            title = title[..badge.start()].trim_end();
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
    let (_, [half, number]) = regex!(r"^예제(입력|출력)(\d*)(?:복사)*$").captures(&text)?.extract();
    let number = if number.is_empty() { 1 } else { number.parse().ok()? };
    Some(Heading { line, is_input: half == "입력", number })
}

/// The headings of the samples themselves, and the line at which the last one ends.
fn sample_headings(lines: &[&str]) -> (Vec<Heading>, usize) {
    let mut headings =
        lines.iter().zip(0..).filter_map(|(line, at)| heading(at, line)).collect_vec();
    // The statement may mention a sample on a line of its own, and so may a hint.
    let statement_end = lines.iter().position(|&line| line == "출력");
    let is_first = |it: &Heading| Some(it.line) > statement_end && it.is_input && it.number == 1;
    headings.drain(..headings.iter().position(is_first).unwrap_or(0));
    while matches!(headings[..], [a, b, ..] if a.is_input && b.is_input && a.number >= b.number) {
        headings.remove(0);
    }
    for (index, heading) in headings.iter().enumerate().filter(|(_, heading)| !heading.is_input) {
        let next = headings.get(index + 1);
        let body = heading.line..next.map_or(lines.len(), |next| next.line);
        let mut body =
            body.take_while(|&at| next.is_some() || at < heading.line + 2 || lines[at] != FOOTER);
        let ending = body.find(|&at| regex!(ENDING).is_match(lines[at]));
        if let Some(ending) = ending.filter(|_| next.is_none_or(|it| it.number <= heading.number)) {
            return (headings[..=index].into(), ending);
        }
    }
    let after_first_line = headings.last().map_or(0, |last| last.line + 2);
    let footer = (after_first_line..lines.len()).rfind(|&at| lines[at] == FOOTER);
    (headings, footer.unwrap_or(lines.len()))
}

/// Gives the line of the first, or the end of the page.
fn read_samples(lines: &[&str], as_copied: &[&str], page: &mut Page) -> Result<usize> {
    let (headings, end) = sample_headings(lines);
    let Some(first) = headings.first() else { return Ok(end) };
    let body = |(heading, end): (usize, usize)| {
        let has_button = lines[heading + 1..end].first() == Some(&"복사");
        &as_copied[heading + 1 + usize::from(has_button)..end]
    };
    let mut bodies =
        headings.iter().map(|it| it.line).chain([end]).tuple_windows().map(body).collect_vec();
    // Some browsers put a blank line below every heading, and some above.
    let is_padded = bodies.iter().all(|body| body.first().is_none_or(|line| line.is_empty()));
    bodies.iter_mut().for_each(|body| *body = body.get(is_padded.into()..).unwrap_or_default());
    let blank_lines = |body: &&[&str]| body.len() - without_blank_end(body).len();
    let outputs = bodies.iter().skip(1).step_by(2).take((bodies.len() / 2).max(2) - 1);
    let padding = outputs.map(blank_lines).min().unwrap_or(0).max(is_padded.into());
    let is_cut_off = end == lines.len() && without_blank_end(bodies[bodies.len() - 1]).is_empty();
    let whole = &headings[..headings.len() - usize::from(is_cut_off)];
    for (at, &Heading { number, is_input, .. }) in headings.iter().enumerate().step_by(2) {
        let has_output = whole.get(at + 1).is_some_and(|it| !it.is_input && it.number == number);
        let half = if is_input { "출력" } else { "입력" };
        let wanted = format!("looked for \"예제 {half} {number}\" and its lines");
        ensure!(is_input && has_output, "the text has half of a sample: {wanted}");
        let is_new = page.samples.iter().all(|sample| sample.number < number);
        ensure!(is_new, "the text has sample {number} twice; copy one page");
        let input = &bodies[at][..bodies[at].len() - padding.min(blank_lines(&bodies[at]))];
        let output = without_remark(number, input, without_blank_end(bodies[at + 1]), page);
        let text = |body: &[&str]| body.iter().flat_map(|line| [line, "\n"]).collect();
        page.samples.push(Sample { number, input: text(input), output: text(output) });
    }
    Ok(first.line)
}

fn without_blank_end<'a>(lines: Lines<'a>) -> Lines<'a> {
    &lines[..lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)]
}

/// A remark or a heading is prose, and an answer seldom is.
fn without_remark<'a>(
    number: usize,
    input: Lines,
    output: Lines<'a>,
    page: &mut Page,
) -> Lines<'a> {
    let is_prose = |line: &&str| {
        let words = line.split_whitespace().filter(|word| regex!("[a-z].*[a-z]").is_match(word));
        let is_sentence = words.count() >= 4 && line.trim_end().ends_with(['.', ':']);
        is_sentence || line.nfc().any(|c| ('가'..='힣').contains(&c))
    };
    // Lists and pictures are no prose, but they have other kinds of character than the answer.
    let kinds = |line: &str| {
        let words = line.split_whitespace().filter(|word| word.parse::<f64>().is_err());
        let marks = words.flat_map(str::chars).filter(|c| !c.is_ascii_digit());
        marks.map(|c| (c.is_ascii(), c.is_alphabetic())).collect_vec()
    };
    let is_unlike = |line: &&str| kinds(line).iter().any(|kind| !kinds(output[0]).contains(kind));
    let prose = output.iter().position(is_prose).filter(|_| output.len() > 1);
    let Some(at) = prose.or(output.iter().position(is_unlike)) else { return output };
    let (fate, kept) = match at > 0 && prose.is_some() && !input.iter().any(is_prose) {
        true => ("were taken for a remark, and left out of", without_blank_end(&output[..at])),
        false => ("may be a remark, and are kept in", output),
    };
    let lines =
        section(&format!("these lines {fate} sample-{number}.out"), &output[at..].join("\n"));
    let cure = "Compare them with the page, or import the page as HTML (docs/starting.md)";
    page.warnings.push(lines + cure);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::{Address, Import};

    fn parse(text: &str, given: Option<Address>) -> Result<Import> {
        super::parse(text)?.into_import(given)
    }

    fn import(text: &str) -> Import {
        parse(text, None).unwrap()
    }

    /// Its title, its limits and how many samples it has.
    fn outline(import: &Import) -> (&str, Option<f64>, Option<u32>, usize) {
        (&import.title, import.time_seconds, import.memory_mb, import.samples.len())
    }

    const PAGE: &str = "문제\n채점 현황\n1000번\n제출\n맞힌 사람\n별 찍기 성공 스페셜 저지\n\
        시간 제한\t메모리 제한\t제출\t정답\n0.5 초 (추가 시간 없음)\t128 MB\t3610\t1747\n\
        문제\n3 초 안에 64 MB를 옮긴다.\n예제 입력 1\n을 보라.\n입력\n없다.\n출력\n별.\n\
        예제 입력 1 복사\n예제 출력 1 복사\n  *\n\n* *\n예제 입력 2 복사\n힌트\n예제 출력 2 복사\n3 \n힌트\n예제 입력 1\n출처\n";

    #[test]
    fn a_page_reads_the_same_however_it_was_copied() {
        let apart = |word: &str| word.nfd().to_string();
        for text in [
            PAGE.to_owned(),
            format!("\u{feff}{}", PAGE.replace('\n', "\r\n")),
            PAGE.replace(' ', "\u{a0}"),
            PAGE.replace("제한", &apart("제한")).replace("예제", &apart("예제")),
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
            let import = import(&text);
            assert_eq!(outline(&import), ("별 찍기", Some(0.5), Some(128), 2), "{text}");
            let rest = (&*import.address.name, import.extra_time, import.extra_memory);
            assert_eq!(rest, ("p1000", false, true), "{text}");
            let samples = import.samples.iter().map(|it| (it.number, &*it.input, &*it.output));
            assert!(samples.eq([(1, "", "  *\n\n* *\n"), (2, "힌트\n", "3 \n")]), "{text}");
            assert!(matches!(&import.notes[..], [note] if note.contains("many answers")), "{text}");
        }
    }

    #[test]
    fn a_copy_that_starts_lower_needs_the_number_and_invents_nothing() {
        let from = |line| &PAGE[PAGE.find(line).unwrap()..];
        assert!(parse(from("별 찍기"), None).is_err());
        assert_eq!(parse(from("별 찍기"), Some(Address::on_boj(7))).unwrap().title, "별 찍기");
        let import = parse(from("문제\n3 초"), Some(Address::on_boj(7))).unwrap();
        assert_eq!(outline(&import), ("", None, None, 2));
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
            let page = PAGE.replace("복사\n힌트\n", "복사\n1\n");
            let import = import(&page.replace("힌트\n예제 입력 1\n출처\n", below));
            assert_eq!(import.samples[1].output, "3 \n", "{below}");
            assert_eq!(import.warnings.len(), warnings, "{below}");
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
        let page = PAGE.replace("성공 스페셜 저지", "점수 채점 준비 중 제출 횟수 제한 50");
        let read =
            import(&page.replace("128 MB", "1,024 MB").replace("복사\n힌트\n", "복사\n0\n\n"));
        assert_eq!(outline(&read), ("별 찍기", Some(0.5), Some(1024), 2));
        assert_eq!(read.samples[1].input, "0\n\n");
        let about_scores = PAGE.replace("별 찍기", "시험 점수").replace("별.", "점수를 출력한다.");
        assert_eq!(parse(&about_scores, None).unwrap().title, "시험 점수");
    }

    #[test]
    fn a_language_gets_the_limit_that_the_page_lists() {
        let foot = "\n시간 제한\nJava 8: 2 초\nJava 11: 3 초\nKotlin (JVM): 9 초\n";
        let page = PAGE.replace("\n출처\n", foot);
        assert_eq!(
            import(&page).own_limits,
            "\n[java]\ntime_seconds = 3\n\n[kotlin]\ntime_seconds = 9\n"
        );
    }

    #[test]
    fn a_page_with_no_sample_starts_the_problem() {
        let page = "7번\n빈 문제\n시간 제한\t메모리 제한\n1 초\t32 MB\n문제\n없다.\nBaekjoon Online Judge\n문제\n";
        assert_eq!(outline(&import(page)), ("빈 문제", Some(1.0), Some(32), 0));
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
