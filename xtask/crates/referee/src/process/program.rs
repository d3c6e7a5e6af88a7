//! What is run, within which limits, and what comes back.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

pub const MB: u64 = 1 << 20;
/// The cap on stdout, and again on stderr.
pub const OUTPUT_LIMIT: u64 = 64 * MB;

/// The file that a checker or an interactor may write. The name is ICPC's.
pub const LOG_FILE: &str = "judgemessage.txt";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    /// For programs that are trusted or not optimised: it stops only one that runs away.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(30), memory_bytes: 2048 * MB };

    pub fn new(seconds: f64, memory_mb: u32) -> Result<Self> {
        let is_sane = seconds > 0.0 && seconds <= 3600.0;
        ensure!(is_sane, "the time limit must be above 0 and at most 3600 s");
        ensure!(memory_mb > 0, "the memory limit must be at least 1 MB");
        Ok(Self::unchecked(seconds, memory_mb.into()))
    }

    pub(crate) fn unchecked(seconds: f64, memory_mb: u64) -> Self {
        Self { time: Duration::from_secs_f64(seconds), memory_bytes: memory_mb * MB }
    }

    /// When to give up on a program that waits instead of computing.
    pub fn deadline(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} s and {} MB", self.time.as_secs_f32(), self.memory_bytes / MB)
    }
}

/// A command line. It never passes through a shell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub(crate) words: Vec<OsString>,
    /// Those that follow the paths of the files that it is given.
    pub(crate) last_words: Vec<OsString>,
    folder: Folder,
    /// `None` removes a variable.
    pub(crate) variables: Vec<(OsString, Option<OsString>)>,
    pub(crate) role: Role,
    /// What it was compiled as, such as `C++17`.
    pub dialect: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Attempt,
    /// It starts faster, and its memory may be measured a few MB too high.
    Helper,
    /// The same, with an ordinary stack.
    Compiler,
}

#[derive(Clone, Default, Serialize, Deserialize)]
enum Folder {
    #[default]
    Current,
    /// An empty one for each run, so that what it writes harms nothing.
    Scratch,
    Given(PathBuf),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Usage {
    /// `None` if it ended by a signal.
    pub exit_code: Option<i32>,
    pub ending: String,
    pub missed_deadline: bool,
    pub time: Duration,
    pub memory_bytes: u64,
    /// Of stdout and of stderr.
    pub output_bytes: [u64; 2],
}

#[derive(Default)]
pub struct Run {
    pub usage: Usage,
    pub stdout: String,
    pub stderr: String,
    /// What it left in `LOG_FILE`.
    pub log: String,
    /// A run in a runtime that had already started has no figures.
    pub is_warm: bool,
}

/// What the supervisor is asked to do.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub program: Program,
    pub limits: Limits,
    /// Whether stdin comes in messages, and not from `INPUT_FILE` in the scratch folder.
    pub is_live: bool,
}

/// A supervisor hands these down. A judge minds neither leaks nor `delete` for `delete[]`.
pub const ENVIRONMENT: [(&str, &str); 3] = [
    ("RUST_BACKTRACE", "0"),
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
pub const INPUT_FILE: &str = ".stdin";

/// What a program and all its descendants use.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { words: vec![executable.into()], ..Self::default() }
    }

    pub fn executable(&self) -> &OsStr {
        &self.words[0]
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Folder::Given(folder.into()), ..self }
    }

    pub fn in_scratch_folder(self) -> Self {
        Self { folder: Folder::Scratch, ..self }
    }

    /// For a program of the set-up.
    pub fn trusted(self) -> Self {
        Self { role: Role::Helper, ..self }
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), Some(value.into())));
        self
    }

    pub(super) fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(self.executable());
        command.args(&self.words[1..]).args(&self.last_words);
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        match &self.folder {
            Folder::Current => &mut command,
            Folder::Scratch => command.current_dir(scratch),
            Folder::Given(folder) => command.current_dir(folder),
        };
        command
    }
}
