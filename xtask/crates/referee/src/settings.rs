//! A problem's `limits.toml`: what a run may use, and how its answer is compared.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::cases::plain_spaces;
use crate::compare::{Comparison, Layout};
use crate::files::read_text;
use crate::languages::{self, Lang};
use crate::process::Limits;
use crate::site::Site;

/// The lines that `new` writes when it does not know the limits.
pub const PLACEHOLDERS: [&str; 2] = [
    "time_seconds = 2 # Copy this from the statement.",
    "memory_mb = 256 # Copy this from the statement.",
];

/// What the user's `limits.toml` says.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(crate) time_seconds: Option<f64>,
    pub(crate) memory_mb: Option<u32>,
    pub(crate) extra_time: Option<bool>,
    pub(crate) extra_memory: Option<bool>,
    layout: Option<StatedLayout>,
    tolerance: Option<f64>,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
    ignore_case: Option<bool>,
    pub many_answers: Option<bool>,
    pub(crate) checker: Option<Vec<String>>,
    pub(crate) interactor: Option<Vec<String>>,
    judge: Option<Site>,
    /// The tables such as `[java]`, by the language's key.
    #[serde(skip)]
    by_language: BTreeMap<&'static str, StatedLimits>,
}

/// The limits that a page or a package states.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatedLimits {
    pub time_seconds: Option<f64>,
    pub memory_mb: Option<u32>,
}

/// A package's limits, which hold where the user states none.
#[derive(Clone, Copy, Default)]
pub struct PackageLimits {
    pub stated: StatedLimits,
    /// Whether every language gets just these, as in an ICPC contest.
    pub are_for_all_languages: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum StatedLayout {
    Loose,
    Exact,
}

impl StatedLimits {
    /// Refuses a limit that no judge would set.
    pub fn check(&self) -> Result<()> {
        Limits::new(self.time_seconds.unwrap_or(1.0), self.memory_mb.unwrap_or(1))?;
        Ok(())
    }
}

impl Settings {
    /// Reads the file, which need not exist. With no `judge` in it, the problem's name tells that.
    pub(crate) fn load(path: &Path, problem: &str) -> Result<Self> {
        let text = if path.exists() { read_text(path)? } else { String::new() };
        let mut settings = Self::parse(&text).with_context(|| path.display().to_string())?;
        let by_name = if problem.starts_with("cf_") {
            Site::Codeforces
        } else if regex!(r"^p\d+$").is_match(problem) || !path.exists() {
            Site::Boj
        } else {
            Site::Other
        };
        settings.judge.get_or_insert(by_name);
        Ok(settings)
    }

    /// Reads the text of a `limits.toml`.
    pub fn parse(text: &str) -> Result<Self> {
        // What `new` guessed is the default anyway, and must not hide a package's limits.
        let mut text = text.to_owned();
        for line in PLACEHOLDERS {
            text = text.replace(line, "#");
        }
        let mut table: toml::Table = text.parse().or_else(|_| plain_spaces(&text).parse())?;
        let mut by_language = BTreeMap::new();
        for language in languages::ALL {
            let key = language.facts().key;
            if let Some(limits) = table.remove(key) {
                by_language.insert(key, limits.try_into().with_context(|| format!("[{key}]"))?);
            }
        }
        let settings = Self { by_language, ..table.try_into()? };
        settings.check()?;
        Ok(settings)
    }

    fn check(&self) -> Result<()> {
        StatedLimits { time_seconds: self.time_seconds, memory_mb: self.memory_mb }.check()?;
        for limits in self.by_language.values() {
            limits.check()?;
        }
        check_tolerance("tolerance", self.tolerance, 1.0)?;
        check_tolerance("relative_tolerance", self.relative_tolerance, 1.0)?;
        check_tolerance("absolute_tolerance", self.absolute_tolerance, 1000.0)?;
        if let Some(checker) = &self.checker {
            ensure!(!checker.is_empty(), "the checker must name a program");
            ensure!(!self.has_tolerance(), "give a tolerance or a checker, not both");
            ensure!(self.ignore_case != Some(true), "give ignore_case or a checker, not both");
        }
        ensure!(self.interactor != Some(Vec::new()), "the interactor must name a program");
        Ok(())
    }

    /// The judge that the problem is on.
    pub fn site(&self) -> Site {
        self.judge.unwrap_or(Site::Boj)
    }

    /// The table of one language.
    pub(crate) fn limits_of(&self, language: Lang) -> StatedLimits {
        self.by_language.get(language.facts().key).copied().unwrap_or_default()
    }

    fn has_tolerance(&self) -> bool {
        self.tolerance.or(self.absolute_tolerance).or(self.relative_tolerance).is_some()
    }

    /// How outputs are compared: as this file says, or else as a package or the judge does.
    pub(crate) fn comparison(&self, of_package: Option<Comparison>) -> Comparison {
        let layout = if self.site() == Site::Boj { Layout::Exact } else { Layout::Loose };
        let mut comparison = of_package.unwrap_or(Comparison { layout, ..Comparison::default() });
        match self.layout {
            Some(StatedLayout::Loose) => comparison.layout = Layout::Loose,
            Some(StatedLayout::Exact) => comparison.layout = Layout::Exact,
            None => {}
        }
        if let Some(ignore_case) = self.ignore_case {
            comparison.ignore_case = ignore_case;
        }
        if self.has_tolerance() {
            comparison.absolute = self.absolute_tolerance.or(self.tolerance);
            comparison.relative = self.relative_tolerance.or(self.tolerance);
        }
        // BOJ's judge for a tolerance reads tokens, and so cannot mind their layout.
        if comparison.has_tolerance() && comparison.layout == Layout::Exact {
            comparison.layout = Layout::Loose;
        }
        comparison
    }
}

fn check_tolerance(key: &str, value: Option<f64>, most: f64) -> Result<()> {
    let value = value.unwrap_or(0.0);
    let cure = format!("For 10^-6, write `{key} = 1e-6`");
    let is_sane = (0.0..most).contains(&value);
    ensure!(is_sane, "`{key} = {value}` must be at least 0 and below {most}. {cure}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_format_1_means_what_it_did() {
        let text = "time_seconds = 0.5\nmemory_mb = 4\ntolerance = 1e-6";
        let settings = Settings::parse(text).unwrap();
        assert_eq!((settings.time_seconds, settings.memory_mb), (Some(0.5), Some(4)));
        let comparison = settings.comparison(None);
        assert!(comparison.layout == Layout::Loose && comparison.relative == Some(1e-6));
        let error = Settings::parse("tolerance = 1e6").err().unwrap();
        assert!(error.to_string().contains("1e-6"));
    }
}
