//! A problem's own program for telling whether an answer is right.

use std::path::Path;

use anyhow::{bail, Context, Result};

use crate::excerpt::section;
use crate::folder::CaseFolder;
use crate::languages::{python, Builder, Language};
use crate::process::{Limits, Program};

pub struct Checker(Program);

impl Checker {
    /// `words` is a command, or a source file and its arguments.
    pub fn new(words: &[String], folder: &CaseFolder, builder: &Builder) -> Result<Self> {
        let (first, file) = (&words[0], folder.path.join(&words[0]));
        let program = match Language::of(&file) {
            _ if first == "python3" || first == "python" && cfg!(windows) => python()?,
            _ if cfg!(unix) && first.contains('/') && is_script(&file) => Program::new(first),
            // Where it lies, so that it can import its neighbours.
            Some(language) if language.name == "Python" => python()?.args([first]),
            Some(_) => builder.file(&file)?.trusted(&file).context("the checker failed")?,
            None if first.contains('/') => Program::new(file),
            None => Program::new(first),
        };
        Ok(Self(program.args(&words[1..]).in_folder(&folder.path)))
    }

    /// Why `actual` is wrong, if it is.
    pub fn complaint(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        let ask = |answer| self.ask([input, answer, expected]).context("the checker failed");
        let Some(complaint) = ask(actual)? else { return Ok(None) };
        // Python exits with 1 on a syntax error too, so a rejection alone proves nothing.
        if let Some(complaint) = ask(expected)? {
            bail!("the checker failed: it rejects even the expected answer; {complaint}");
        }
        Ok(Some(complaint))
    }

    fn ask(&self, texts: [&str; 3]) -> Result<Option<String>> {
        let scratch = tempfile::tempdir()?;
        let files = ["input", "actual", "expected"].map(|name| scratch.path().join(name));
        for (file, text) in files.iter().zip(texts) {
            fs_err::write(file, text)?;
        }
        let run = self.0.clone().args(files).run("", Limits::GENEROUS)?;
        let message = section("the checker says", (run.stdout + &run.stderr).trim());
        match run.usage.exit_code {
            Some(0) => Ok(None),
            Some(1) => Ok(Some(message.trim_end().into())),
            _ => bail!("{}, where 0 accepts and 1 rejects; {message}", run.usage.ending),
        }
    }
}

/// Whether a file names its own interpreter.
fn is_script(file: &Path) -> bool {
    fs_err::read(file).is_ok_and(|bytes| bytes.starts_with(b"#!"))
}
