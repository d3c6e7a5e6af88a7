//! What a BOJ problem page says, whether it came as `html` or as `text`.

use anyhow::{Context, Result};
use referee::regex;
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::address::Address;
use super::facts::{INTERACTIVE_NOTE, Import, Sample};
use super::statement;

pub const MANY_ANSWERS: &str = "스페셜 저지";
pub const INTERACTIVE: &str = "인터랙티브";

#[derive(Default)]
pub struct Page {
    pub number: Option<u32>,
    pub title: String,
    pub badges: Vec<String>,
    /// The cells of the time and the memory.
    pub limits: String,
    /// The lines at the foot, such as `Java 11: 2 초`.
    pub own_limits: String,
    /// With the section of limits.
    pub input_section: String,
    pub output_section: String,
    pub samples: Vec<Sample>,
    pub warnings: Vec<String>,
}

impl Page {
    pub fn into_import(self, given: Option<Address>) -> Result<Import> {
        let shown = self.number.map(Address::on_boj);
        let missing = "the page has no line such as \"1000번\" above the title; give the number too, as in `cargo xtask new 1000 --paste`";
        let address = given.or(shown.clone()).context(missing)?;
        // macOS may store Hangul letter by letter. Only the samples stay as they came.
        let composed = |text: &str| text.nfc().collect::<String>();
        let has_badge = |wanted| self.badges.iter().any(|badge| composed(badge) == wanted);
        let (limits, has_many) = (composed(&self.limits), has_badge(MANY_ANSWERS));
        let number = |regex: &Regex| Some(regex.captures(&limits)?[1].replace(',', ""));
        let mut import = Import {
            title: composed(&self.title),
            time_seconds: number(regex!(r"([\d.,]*)\s*초")).and_then(|number| number.parse().ok()),
            memory_mb: number(regex!(r"([\d.,]*)\s*MB")).and_then(|number| number.parse().ok()),
            extra_time: !limits.contains("추가 시간 없음"),
            extra_memory: !limits.contains("추가 메모리 없음"),
            // Some statements mention an error only to say that there is none.
            tolerance: statement::tolerance(&composed(&self.output_section)).filter(|_| has_many),
            many_answers: has_many && !has_badge(INTERACTIVE),
            own_limits: own_limits(&composed(&self.own_limits)),
            inequalities: statement::inequalities(&self.input_section),
            ..Import::new(address)
        };
        let other = shown.filter(|shown| shown.name != import.address.name);
        import.notes.extend(other.map(|other| format!("the page is that of {}", other.name)));
        if has_badge(INTERACTIVE) {
            import.notes.push(INTERACTIVE_NOTE.into());
        } else if has_many && import.tolerance.is_none() {
            import.notes.push("many answers are right here: give limits.toml a `tolerance` or a `checker` (docs/judging.md)".into());
        }
        if limits.contains("하단 참고") && import.own_limits.is_empty() {
            let note = "some languages have limits of their own. If yours is among them, copy its limit from the foot of the page (docs/judging.md)";
            import.notes.push(note.into());
        }
        Ok(Import { samples: self.samples, warnings: self.warnings, ..import }.with_notes_on_gaps())
    }
}

/// Where a page lists several versions of a language, the one that we run it as comes first.
fn own_limits(lines: &str) -> String {
    let languages: [(&str, &[&str]); 5] = [
        ("rust", &["Rust 2021", "Rust 2018"]),
        ("c", &["C99", "C11"]),
        ("cpp", &["C++17", "C++20"]),
        ("java", &["Java 11", "Java 8", "Java 15"]),
        ("python", &["Python 3"]),
    ];
    let limit = |name: &str, unit: &str| {
        let mut own = lines.lines().filter_map(|line| line.trim().strip_prefix(name));
        let number = own.find_map(|rest| rest.strip_prefix(':')?.strip_suffix(unit))?;
        number.trim().replace(',', "").parse::<f64>().ok()
    };
    let table = |(table, names): (&str, &[&str])| {
        let key = |(key, unit)| {
            let limit = names.iter().find_map(|name| limit(name, unit)).filter(|&it| it > 0.0)?;
            Some(format!("{key} = {limit}\n"))
        };
        let keys = [("time_seconds", "초"), ("memory_mb", "MB")].into_iter().filter_map(key);
        Some(format!("\n[{table}]\n{}", keys.reduce(|a, b| a + &b)?))
    };
    languages.into_iter().filter_map(table).collect()
}
