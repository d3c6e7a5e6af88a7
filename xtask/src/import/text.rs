//! A BOJ problem page as the text that "select all" and "copy" give.

use anyhow::{Result, ensure};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::page::{INTERACTIVE, MANY_ANSWERS, Page};
use super::text_samples::{ENDINGS, read_samples};

const STATEMENT: &str = "문제";
const SCORED: &str = "점수";
/// A count follows this badge.
const FEW_SUBMISSIONS: &str = "제출 횟수 제한";
/// Where one ends another, the longer comes first.
const BADGES: &[&str] = &[
    MANY_ANSWERS,
    INTERACTIVE,
    SCORED,
    "부분 성공",
    "성공",
    "실패",
    "다국어",
    "서브태스크",
    "채점 준비 중",
    "언어 제한",
    "함수 구현",
    "번외",
    "원문과 다름",
    "투 스텝",
    "전체 채점",
    "피드백",
    "클래스 구현",
    "시간 누적",
];

/// Reads such a text.
pub fn parse(text: &str) -> Result<Page> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{a0}', '\u{202f}'], " ");
    // macOS may store Hangul letter by letter. Only the samples stay as they came.
    let composed: String = text.nfc().collect();
    let lines = composed.lines().map(str::trim).collect_vec();
    let mut page = Page::default();
    let first_sample = read_samples(&lines, &text.lines().collect_vec(), &mut page)?;
    let (above, below) = lines.split_at(first_sample);

    let mut table = above.iter().position(|line| is_of_the_limits(line));
    let statement = match table {
        // With no sample to stop at, the footer has that heading too.
        Some(table) if page.samples.is_empty() => {
            (table..above.len()).find(|&at| above[at] == STATEMENT)
        }
        _ => above.iter().rposition(|&line| line == STATEMENT),
    };
    // The statement itself may speak of seconds and megabytes.
    if statement.is_some() && table >= statement {
        table = None;
    }
    let wanted = r#"looked for the lines "시간 제한", "예제 입력 1" and "예제 출력 1""#;
    ensure!(table.is_some() || !page.samples.is_empty(), "this is no BOJ problem page: {wanted}");

    let top = &lines[..table.or(statement).unwrap_or(0)];
    page.number = top.iter().find_map(|line| line.split_once('번')?.0.parse().ok());
    if let Some(table) = table {
        read_title(top, &lines[table..], &mut page);
        page.limits = lines[table..statement.unwrap_or(first_sample)].join(" ");
    }
    page.input_section = section(above, "입력") + "\n" + &section(above, "제한");
    page.output_section = section(above, "출력");
    let mut foot = below.iter().skip_while(|&&line| line != "시간 제한" && line != "메모리 제한");
    page.own_limits = foot.join("\n");
    Ok(page)
}

/// Whether a line is the head or the row of the table of limits.
fn is_of_the_limits(line: &str) -> bool {
    line.starts_with("시간 제한") || line.contains('초') && line.contains("MB")
}

fn section(lines: &[&str], heading: &str) -> String {
    let is_heading =
        |line: &str| ["입력", "출력", "제한"].contains(&line) || ENDINGS.contains(&line);
    let below = lines.iter().skip_while(|&&line| line != heading).skip(1);
    below.take_while(|line| !is_heading(line)).join("\n")
}

/// The title is the last line above the limits that is more than badges.
fn read_title(top: &[&str], rest: &[&str], page: &mut Page) {
    // A problem about scores has that word at the end of its title. One that is scored has a section on it.
    let is_scored = rest.contains(&SCORED) || rest.contains(&"채점 및 기타 정보");
    let is_about_scores = !is_scored && rest.iter().any(|line| line.contains(SCORED));
    for &line in top.iter().rev().filter(|line| !["한국어", "영어"].contains(line)) {
        let mut title = line;
        while let Some((before, badge)) = split_last_badge(title) {
            if badge == SCORED && is_about_scores {
                break;
            }
            page.badges.push(badge.into());
            title = before.trim_end();
        }
        if !title.is_empty() {
            page.title = title.into();
            return;
        }
    }
}

/// The start of a line, and the badge that it ends with.
fn split_last_badge(line: &str) -> Option<(&str, &'static str)> {
    let without_count = line.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == ':');
    if let Some(before) = without_count.strip_suffix(FEW_SUBMISSIONS) {
        return Some((before, FEW_SUBMISSIONS));
    }
    BADGES.iter().find_map(|&badge| Some((line.strip_suffix(badge)?, badge)))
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
