//! A problem's `limits.toml`: what a run may use, and how its answer is compared.

use std::path::Path;

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

use crate::files::read_text;
use crate::languages::Language;
use crate::process::Limits;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    time_seconds: f64,
    memory_mb: u32,
    extra_time: bool,
    extra_memory: bool,
    pub(crate) layout: Layout,
    pub(crate) tolerance: Option<f64>,
    pub(crate) ignore_case: bool,
    pub(crate) checker: Option<Vec<String>>,
    pub(crate) interactor: Option<Vec<String>>,
    pub judge: Option<Site>,
}

/// A judge whose settings we know.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Boj,
    AtCoder,
}

impl Site {
    pub fn edition(site: Option<Self>) -> &'static str {
        if site == Some(Self::AtCoder) {
            "2024"
        } else {
            "2021"
        }
    }
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Loose,
    Exact,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_seconds: 2.0,
            memory_mb: 256,
            extra_time: true,
            extra_memory: true,
            layout: Layout::Loose,
            tolerance: None,
            ignore_case: false,
            checker: None,
            interactor: None,
            judge: None,
        }
    }
}

impl Settings {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&read_text(path)?).with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let settings: Self = toml::from_str(text)?;
        Limits::new(settings.time_seconds, settings.memory_mb)?;
        ensure!(
            settings.tolerance.is_none_or(|tolerance| (0.0..f64::INFINITY).contains(&tolerance)),
            "the tolerance must be a number from 0 up"
        );
        if let Some(checker) = &settings.checker {
            ensure!(!checker.is_empty(), "the checker must name a program");
            ensure!(settings.tolerance.is_none(), "give a tolerance or a checker, not both");
            ensure!(!settings.ignore_case, "give ignore_case or a checker, not both");
        }
        ensure!(settings.interactor != Some(Vec::new()), "the interactor must name a program");
        Ok(settings)
    }

    /// The problem's limits, with whatever extra a language gets.
    pub fn limits(&self, language: Option<&Language>) -> Limits {
        let (mut seconds, mut megabytes) = (self.time_seconds, f64::from(self.memory_mb));
        if let Some(language) = language.filter(|_| self.extra_time) {
            seconds = language.time.apply(seconds);
        }
        if let Some(language) = language.filter(|_| self.extra_memory) {
            megabytes = language.memory.apply(megabytes);
        }
        Limits::unchecked(seconds, megabytes as u64)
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
        assert!(settings.layout == Layout::Loose && settings.tolerance == Some(1e-6));
    }
}
