//! The program under test.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use referee::{
    Allowance, Builder, Built, GivenLimits, Lang, Limits, Problem, Program, Purpose, Source, Task,
    extension, languages,
};

use crate::checks::Checks;

/// The most warnings of the compiler that are shown.
const MOST_WARNINGS: usize = 3;

/// What the user asks about.
#[derive(Clone)]
pub enum Code {
    File {
        path: PathBuf,
        language: Lang,
    },
    /// The text that is to be handed in for a file. It is built alone, as on the judge.
    Bundle {
        path: PathBuf,
        language: Lang,
        text: String,
    },
    /// A program and its arguments.
    Command(Vec<OsString>),
}

/// The user's code, built.
pub struct Attempt {
    pub code: Code,
    pub program: Program,
    /// The judge's limits for it.
    pub allowance: Allowance,
    pub checks: Option<Checks>,
}

impl Code {
    /// The user's source file. A command has none.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } | Self::Bundle { path, .. } => Some(path),
            Self::Command(_) => None,
        }
    }

    /// For a command, the language whose program it starts, if we know that.
    pub fn language(&self) -> Option<Lang> {
        match self {
            Self::File { language, .. } | Self::Bundle { language, .. } => Some(*language),
            Self::Command(words) => languages::of_command(&words[0]),
        }
    }

    /// Compiles it.
    pub fn build(&self, builder: &Builder) -> Result<Built> {
        match self {
            Self::File { path, language } => language.build(path, builder),
            Self::Bundle { path, language, text } => {
                let name = Path::new("Main").with_extension(extension(path));
                let builder = Builder { purpose: Purpose::HandIn, ..builder.clone() };
                language.build_source(Source::new(&name, text.clone().into()), &builder)
            }
            Self::Command(words) => Ok(Built::Ready(Program::new(&words[0]).args(&words[1..]))),
        }
    }

    /// A build that starts when it is first asked for.
    pub(crate) fn build_task(&self, builder: Builder) -> Task<Built> {
        let code = self.clone();
        Task::new(move || code.build(&builder))
    }
}

impl Attempt {
    /// Works out the limits of code that was built as `program`, and gets its checks ready to build.
    pub fn new(
        code: Code,
        program: Program,
        problem: &Problem,
        given: GivenLimits,
        builder: &Builder,
    ) -> Self {
        let mut allowance = Allowance::new(problem, code.language(), given);
        let mut checks = None;
        if let Some(language) = code.language() {
            // A command may name a runtime that is not on the path.
            allowance.limits.runtime_bytes = language.runtime_bytes().unwrap_or(0);
            if code.file().is_some() {
                let dialect = Some(program.dialect.clone());
                let builder = Builder { dialect, ..builder.clone() };
                let build = |profile| code.build_task(Builder { profile, ..builder.clone() });
                checks = Checks::all(language, build);
            }
        }
        Self { code, program, allowance, checks }
    }

    /// The judge's limits.
    pub fn limits(&self) -> Limits {
        self.allowance.limits
    }

    /// The compiler's first few warnings that point to a bug in the user's file, as lines to show.
    pub fn warnings(&self) -> Vec<String> {
        let (Some(language), Some(source)) = (self.code.language(), &self.program.source) else {
            return Vec::new();
        };
        let mut warnings = language.warnings(&self.program.messages);
        warnings.retain(|warning| !source.lines_in(warning).is_empty());
        warnings.dedup();
        warnings.truncate(MOST_WARNINGS);
        warnings.iter().map(|warning| format!("the compiler warns at {warning}")).collect()
    }
}
