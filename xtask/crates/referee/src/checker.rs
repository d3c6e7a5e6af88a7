//! Asking a problem's own program whether an answer is right.

use anyhow::{bail, Context, Result};

use crate::jury::Juror;
use crate::process::Limits;

pub struct Checker(pub Juror);

impl Checker {
    /// Why `actual` is wrong, if it is.
    pub fn complaint(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        let Some(complaint) = self.ask(input, actual, expected)? else { return Ok(None) };
        // Python exits with 1 on a syntax error too, so a rejection alone proves nothing.
        if let Some(complaint) = self.ask(input, expected, expected)? {
            bail!("the checker failed: it rejects even the expected answer; {complaint}");
        }
        Ok(Some(complaint))
    }

    pub fn ask(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        let files = [("input", input), ("actual", actual), ("expected", expected)];
        let run = self.0.program.run_with_files("", &files, Limits::GENEROUS);
        let run = run.context("the checker failed")?;
        self.0.ruling(&run, &format!("{}{}", run.stdout, run.stderr))
    }
}
