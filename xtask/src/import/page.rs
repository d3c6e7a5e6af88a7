//! What a BOJ problem page says, whether it came as `html` or as `text`.

use anyhow::{Context, Result};
use referee::languages;
use unicode_normalization::UnicodeNormalization;

use super::address::Address;
use super::facts::{INTERACTIVE_NOTE, Import, Sample};
use super::statement::inequalities;
use super::tolerance::Tolerance;

// The badges that matter.
pub const MANY_ANSWERS: &str = "스페셜 저지";
pub const INTERACTIVE: &str = "인터랙티브";
const SECONDS: &str = "초";
const MEGABYTES: &str = "MB";

const NO_NUMBER: &str = "the page has no line such as \"1000번\" above the title; \
                         give the number too, as in `new 1000 --paste`";
const MANY_ANSWERS_NOTE: &str =
    "many answers are right here: give limits.toml a `tolerance` or a `checker` (docs/judging.md)";
const OWN_LIMITS_NOTE: &str = "some languages have limits of their own. If yours is among them, \
                               copy its limit from the foot of the page (docs/judging.md)";

/// The parts of a page, as text.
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
    /// The facts on the page. `given` is the problem that the user named.
    pub fn into_import(self, given: Option<Address>) -> Result<Import> {
        let on_page = self.number.map(Address::on_boj);
        let address = given.or(on_page.clone()).context(NO_NUMBER)?;
        let has_badge = |wanted| self.badges.iter().any(|badge| composed(badge) == wanted);
        let limits = composed(&self.limits);
        let mut import = Import {
            title: composed(&self.title),
            time_seconds: number_before(SECONDS, &limits).parse().ok(),
            memory_mb: number_before(MEGABYTES, &limits).parse().ok(),
            extra_time: !limits.contains("추가 시간 없음"),
            extra_memory: !limits.contains("추가 메모리 없음"),
            many_answers: has_badge(MANY_ANSWERS) && !has_badge(INTERACTIVE),
            own_limits: own_limits(&composed(&self.own_limits)),
            inequalities: inequalities(&self.input_section),
            ..Import::new(address)
        };
        // With no badge, a statement mentions an error only to say that there is none.
        if has_badge(MANY_ANSWERS) {
            import.tolerance = Tolerance::stated_in(&composed(&self.output_section));
        }
        if let Some(other) = on_page.filter(|other| other.name != import.address.name) {
            import.notes.push(format!("the page is that of {}", other.name));
        }
        if has_badge(INTERACTIVE) {
            import.notes.push(INTERACTIVE_NOTE.into());
        } else if import.many_answers && import.tolerance.is_none() {
            import.notes.push(MANY_ANSWERS_NOTE.into());
        }
        if limits.contains("하단 참고") && import.own_limits.is_empty() {
            import.notes.push(OWN_LIMITS_NOTE.into());
        }
        Ok(Import { samples: self.samples, warnings: self.warnings, ..import }.with_notes_on_gaps())
    }
}

/// macOS may store Hangul letter by letter. Only the samples stay as they came.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The digits before the first `unit`, such as the `1024` of `1,024 MB`.
fn number_before(unit: &str, text: &str) -> String {
    let before = text.split_once(unit).map_or("", |(before, _)| before.trim_end());
    let number = before.rsplit(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next();
    number.unwrap_or_default().replace(',', "")
}

/// The tables for `limits.toml` of the languages that the foot of a page lists.
fn own_limits(foot: &str) -> String {
    let mut tables = String::new();
    for language in languages::ALL {
        let facts = language.facts();
        let mut table = String::new();
        for (key, unit) in [("time_seconds", SECONDS), ("memory_mb", MEGABYTES)] {
            if let Some(limit) =
                facts.page_names.iter().find_map(|name| listed_limit(foot, name, unit))
            {
                table += &format!("{key} = {limit}\n");
            }
        }
        if !table.is_empty() {
            tables += &format!("\n[{}]\n{table}", facts.key);
        }
    }
    tables
}

fn listed_limit(foot: &str, version: &str, unit: &str) -> Option<f64> {
    let mut lines = foot.lines().map(str::trim);
    let line =
        lines.find(|line| line.starts_with(&format!("{version}:")) && line.ends_with(unit))?;
    number_before(unit, line).parse().ok().filter(|&limit| limit > 0.0)
}
