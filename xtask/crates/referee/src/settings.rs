//! A problem's `limits.toml`: what a run may use, and how its answer is compared.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::cases::plain_spaces;
use crate::compare::Leeway;
use crate::files::read_text;
use crate::languages::{Language, Site};
use crate::process::Limits;

pub const PLACEHOLDERS: [&str; 2] = [
    "time_seconds = 2 # Copy this from the statement.",
    "memory_mb = 256 # Copy this from the statement.",
];

/// A package may fill in what is `None`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub time_seconds: Option<f64>,
    pub memory_mb: Option<u32>,
    extra_time: Option<bool>,
    extra_memory: Option<bool>,
    pub layout: Option<Layout>,
    pub tolerance: Option<f64>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    pub many_answers: Option<bool>,
    pub(crate) checker: Option<Vec<String>>,
    pub(crate) interactor: Option<Vec<String>>,
    judge: Option<Site>,
    rust: OwnLimits,
    c: OwnLimits,
    cpp: OwnLimits,
    java: OwnLimits,
    python: OwnLimits,
}

/// What a page gives one language.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnLimits {
    time_seconds: Option<f64>,
    memory_mb: Option<u32>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Loose,
    Exact,
}

impl Settings {
    /// With no `judge` in the file, the problem's name tells it.
    pub(crate) fn load(path: &Path, problem: &str) -> Result<Self> {
        let text = path.exists().then(|| read_text(path)).transpose()?;
        let parsed = Self::parse(text.as_deref().unwrap_or_default());
        let mut settings = parsed.with_context(|| path.display().to_string())?;
        let is_numbered = regex!(r"^p\d+$").is_match(problem);
        settings.judge.get_or_insert(match problem.starts_with("cf_") {
            true => Site::Codeforces,
            false if is_numbered || text.is_none() => Site::Boj,
            false => Site::Other,
        });
        Ok(settings)
    }

    pub fn parse(text: &str) -> Result<Self> {
        // What `new` guessed is the default anyway, and must not hide a package's limits.
        let text = PLACEHOLDERS.iter().fold(text.to_owned(), |text, line| text.replace(line, "#"));
        let settings: Self =
            toml::from_str(&text).or_else(|_| toml::from_str(&plain_spaces(&text)))?;
        let Self { time_seconds, memory_mb, rust, c, cpp, java, python, .. } = settings;
        for limits in [OwnLimits { time_seconds, memory_mb }, rust, c, cpp, java, python] {
            Limits::new(limits.time_seconds.unwrap_or(1.0), limits.memory_mb.unwrap_or(1))?;
        }
        for (key, value, most) in [
            ("tolerance", settings.tolerance.unwrap_or(0.0), 1.0),
            ("relative_tolerance", settings.relative_tolerance.unwrap_or(0.0), 1.0),
            ("absolute_tolerance", settings.absolute_tolerance.unwrap_or(0.0), 1000.0),
        ] {
            let (is_sane, cure) =
                ((0.0..most).contains(&value), format!("For 10^-6, write `{key} = 1e-6`"));
            ensure!(is_sane, "`{key} = {value}` must be at least 0 and below {most}. {cure}");
        }
        if let Some(checker) = &settings.checker {
            ensure!(!checker.is_empty(), "the checker must name a program");
            ensure!(!settings.has_tolerance(), "give a tolerance or a checker, not both");
            ensure!(!settings.leeway().ignore_case, "give ignore_case or a checker, not both");
        }
        ensure!(settings.interactor != Some(Vec::new()), "the interactor must name a program");
        Ok(settings)
    }

    pub fn site(&self) -> Site {
        self.judge.unwrap_or(Site::Boj)
    }

    pub fn has_tolerance(&self) -> bool {
        self.leeway().has_tolerance()
    }

    pub(crate) fn leeway(&self) -> Leeway {
        Leeway {
            absolute: self.absolute_tolerance.or(self.tolerance),
            relative: self.relative_tolerance.or(self.tolerance),
            ignore_case: self.ignore_case == Some(true),
        }
    }

    /// A judge that allows an error reads tokens, and so cannot mind their layout.
    pub(crate) fn minds_layout(&self) -> bool {
        !self.has_tolerance()
            && self.layout.map_or(self.site() == Site::Boj, |layout| layout == Layout::Exact)
    }

    /// A language's own limits, or else the problem's with BOJ's last known extra.
    pub fn limits(&self, language: Option<Language>) -> Limits {
        let (own, extra_time, extra_memory) = match language {
            None => (OwnLimits::default(), None, None),
            Some(Language::Rust) => (self.rust, None, None),
            Some(Language::C) => (self.c, None, None),
            Some(Language::Cpp) => (self.cpp, None, None),
            Some(Language::Java) => (self.java, Some([2.0, 1.0]), Some([2.0, 16.0])),
            Some(Language::Python) => (self.python, Some([3.0, 2.0]), Some([2.0, 32.0])),
        };
        let with = |limit: f64, extra: Option<[f64; 2]>, is_given: Option<bool>| {
            let is_given = is_given.unwrap_or(matches!(self.site(), Site::Boj | Site::Other));
            extra.filter(|_| is_given).map_or(limit, |[times, plus]| limit * times + plus)
        };
        let seconds = with(self.time_seconds.unwrap_or(2.0), extra_time, self.extra_time);
        let megabytes = with(self.memory_mb.unwrap_or(256).into(), extra_memory, self.extra_memory);
        let megabytes = own.memory_mb.map_or(megabytes as u64, u64::from);
        Limits::unchecked(own.time_seconds.unwrap_or(seconds), megabytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_and_python_get_extra_unless_the_problem_says_no() {
        for (more, file, limits) in [
            ("", "a.cpp", "2 s and 128 MB"),
            ("", "A.JAVA", "5 s and 272 MB"),
            ("", "a.py", "8 s and 288 MB"),
            ("extra_time = false", "a.py", "2 s and 288 MB"),
            ("[java]\ntime_seconds\u{a0}= 2", "a.java", "2 s and 272 MB"),
            ("extra_memory = false", "a.java", "5 s and 128 MB"),
        ] {
            let settings = Settings::parse(&format!("memory_mb = 128\n{more}")).unwrap();
            assert_eq!(settings.limits(Language::of(file.as_ref())).to_string(), limits);
        }
    }

    #[test]
    fn a_file_in_format_1_means_what_it_did() {
        let text = "time_seconds = 0.5\nmemory_mb = 4\ntolerance = 1e-6";
        let settings = Settings::parse(text).unwrap();
        assert_eq!(settings.limits(None).to_string(), "0.5 s and 4 MB");
        assert!(!settings.minds_layout() && settings.tolerance == Some(1e-6));
        let error = Settings::parse("tolerance = 1e6").err().unwrap();
        assert!(error.to_string().contains("1e-6"));
    }
}
