//! A problem's `limits.toml`: what a run may use, and how its answer is compared.

use std::path::Path;

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

use crate::process::Budget;
use crate::project::read_text;

pub const FILE_NAME: &str = "limits.toml";

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub time_seconds: f64,
    pub memory_mb: u32,
    pub tolerance: Option<f64>,
    pub checker: Option<Vec<String>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_seconds: 2.0, memory_mb: 256, tolerance: None, checker: None }
    }
}

impl Limits {
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&read_text(&path)?).with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> Result<Self> {
        let limits: Self = toml::from_str(text)?;
        Budget::new(limits.time_seconds, limits.memory_mb)?;
        ensure!(
            limits.tolerance.is_none_or(|tolerance| (0.0..f64::INFINITY).contains(&tolerance)),
            "the tolerance must be a number from 0 up"
        );
        if let Some(checker) = &limits.checker {
            ensure!(!checker.is_empty(), "the checker must name a program");
            ensure!(limits.tolerance.is_none(), "give a tolerance or a checker, not both");
        }
        Ok(limits)
    }
}
