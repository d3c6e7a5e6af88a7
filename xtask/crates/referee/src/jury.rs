//! A program of the problem's own that accepts or rejects: a checker or an interactor.

use std::path::Path;

use anyhow::{bail, Context, Result};

use crate::excerpt::section;
use crate::folder::CaseFolder;
use crate::languages::{python, Builder, Language};
use crate::process::{Program, Run};

pub struct Juror {
    pub program: Program,
    role: &'static str,
    /// Only then do testlib's exit codes hold. Python exits with 2 when it cannot open its script.
    uses_testlib: bool,
}

impl Juror {
    /// `words` is a command, or a source file and its arguments.
    pub fn new(
        role: &'static str,
        words: &[String],
        folder: &CaseFolder,
        builder: &Builder,
    ) -> Result<Self> {
        let (first, file) = (&words[0], folder.path.join(&words[0]));
        let code = std::fs::read(&file).unwrap_or_default();
        let program = match Language::of(&file) {
            _ if first == "python3" || first == "python" && cfg!(windows) => python()?,
            _ if cfg!(unix) && first.contains('/') && code.starts_with(b"#!") => {
                Program::new(first)
            }
            // Where it lies, so that it can import its neighbours.
            Some(language) if language.name == "Python" => python()?.args([first]),
            Some(_) => {
                builder.file(&file)?.trusted(&file).with_context(|| format!("the {role} failed"))?
            }
            None if first.contains('/') => Program::new(&file),
            None => Program::new(first),
        };
        let uses_testlib = Language::has_sanitizers(Path::new(first)) && includes_testlib(&code);
        Ok(Self { program: program.args(&words[1..]).in_folder(&folder.path), role, uses_testlib })
    }

    /// Why it rejects, if it does. `said` is what it printed for us.
    pub fn ruling(&self, run: &Run, said: &str) -> Result<Option<String>> {
        let message = section(&format!("the {} says", self.role), said.trim());
        let message = message.trim_end();
        match (run.usage.exit_code, self.uses_testlib) {
            (Some(0), _) => Ok(None),
            // A presentation error, output left over, partial points, and an early end.
            (Some(1), _) | (Some(2 | 4 | 7 | 8), true) => Ok(Some(message.into())),
            _ => bail!(
                "the {} failed: {}, where 0 accepts and 1 rejects; {message}",
                self.role,
                run.usage.ending
            ),
        }
    }
}

pub fn includes_testlib(code: &[u8]) -> bool {
    let is_include = |line: &str| line.trim_start().starts_with('#') && line.contains("testlib.h");
    String::from_utf8_lossy(code).lines().any(is_include)
}
