//! What is run, and what comes back.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::Limits;
use crate::source_map::SourceMap;

/// The file in its folder through which a program reports to us. The name is ICPC's.
pub const LOG_FILE: &str = "judgemessage.txt";
pub const INPUT_FILE: &str = ".stdin";

/// A supervisor hands these down. A judge minds neither leaks nor `delete` for `delete[]`.
pub const ENVIRONMENT: [(&str, &str); 3] = [
    ("RUST_BACKTRACE", "0"),
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Something that can be run on an input. Its command line never passes through a shell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub(crate) words: Vec<OsString>,
    /// The words that follow the paths of the files that it is given.
    pub(crate) last_words: Vec<OsString>,
    folder: Folder,
    /// `None` removes a variable.
    pub(crate) variables: Vec<(OsString, Option<OsString>)>,
    pub(crate) role: Role,
    /// What it was compiled as, such as `C++17`.
    #[serde(skip)]
    pub dialect: String,
    /// The file that it was built from.
    #[serde(skip)]
    pub source: Option<Arc<SourceMap>>,
    /// What the compiler said of it.
    #[serde(skip)]
    pub messages: String,
}

/// How a program is started.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// Its time and memory are exact. Every run that is held to a problem's limits is of this kind.
    #[default]
    Measured,
    /// It starts faster, but its memory may come out a few MB too high.
    Unmeasured,
    /// It has an ordinary stack, and may write large files.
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

/// A file that is written for one run.
pub struct TextFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// How a run ended, and what it used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usage {
    /// `None` if it ended by a signal.
    pub exit_code: Option<i32>,
    /// The exit code or the signal, in words.
    pub ending: String,
    /// Whether we ended it.
    pub was_stopped: bool,
    pub missed_deadline: bool,
    pub wrote_too_much: bool,
    pub filled_a_file: bool,
    pub time: Duration,
    pub memory_bytes: u64,
}

/// All that came of running a program once.
#[derive(Clone, Default)]
pub struct Run {
    pub usage: Usage,
    pub stdout: String,
    pub stderr: String,
    /// What it left in `LOG_FILE`.
    pub log: String,
}

/// What the supervisor is asked to do.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub program: Program,
    pub limits: Limits,
    /// Whether stdin comes in messages, and not from `INPUT_FILE` in the scratch folder.
    pub is_live: bool,
}

/// What a program and all its descendants use.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Program {
    /// A program with no arguments, which runs in the current folder.
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { words: vec![executable.into()], ..Self::default() }
    }

    pub fn executable(&self) -> &OsStr {
        &self.words[0]
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }

    /// Makes it run in a given folder.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Folder::Given(folder.into()), ..self }
    }

    /// Makes each run start in an empty folder.
    pub fn in_scratch_folder(self) -> Self {
        Self { folder: Folder::Scratch, ..self }
    }

    /// Makes it start faster, for runs that no limit of the problem's applies to.
    pub fn unmeasured(self) -> Self {
        Self { role: Role::Unmeasured, ..self }
    }

    /// Makes its runs be measured as an attempt's are.
    pub fn measured(self) -> Self {
        Self { role: Role::Measured, ..self }
    }

    /// Sets a variable of its environment.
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
