//! Running a program on an input, within limits, and measuring it.
//!
//! A supervisor does that: another copy of this executable. Peak memory is inherited across fork
//! and exec, so only a small parent can measure it. And since the supervisor outlives us, it can
//! clean up however we die.

#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "descendants_linux.rs")]
mod descendants;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;
mod session;
mod supervisor;
mod wire;

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};

pub use session::{Activity, Feed, Session};
pub use supervisor::supervise_if_asked;

pub const MB: u64 = 1 << 20;
/// The cap on stdout, and again on stderr.
pub const OUTPUT_LIMIT: u64 = 64 * MB;

/// Of the files that a program is given, the one that it may write.
pub const LOG_FILE: &str = "log";

/// Shared by ordinary runs, and held whole by one that must be alone.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    /// For programs that are trusted or not optimised: it stops only one that runs away.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(30), memory_bytes: 2048 * MB };

    pub fn new(seconds: f64, memory_mb: u32) -> Result<Self> {
        ensure!(
            seconds > 0.0 && seconds <= 3600.0,
            "the time limit must be above 0 and at most 3600 s"
        );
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
#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    words: Vec<OsString>,
    folder: Folder,
    wants_backtrace: bool,
    is_trusted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
enum Folder {
    Current,
    /// An empty one for each run, so that what it writes harms nothing.
    Scratch,
    Given(PathBuf),
}

#[derive(Serialize, Deserialize)]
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

pub struct Run {
    pub usage: Usage,
    pub stdout: String,
    pub stderr: String,
    /// What it left in `LOG_FILE`.
    pub log: String,
}

/// What the supervisor is asked to do.
#[derive(Serialize, Deserialize)]
struct Order {
    program: Program,
    limits: Limits,
    /// Whether stdin comes in messages, and not from `INPUT_FILE` in the scratch folder.
    is_live: bool,
}

/// A supervisor hands these down. A judge minds neither leaks nor `delete` for `delete[]`.
const ENVIRONMENT: [(&str, &str); 3] = [
    ("RUST_BACKTRACE", "0"),
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
const INPUT_FILE: &str = ".stdin";

/// What a program and all its descendants use.
#[derive(Clone, Copy, Default)]
struct Sample {
    time: Duration,
    memory_bytes: u64,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self {
            words: vec![executable.into()],
            folder: Folder::Current,
            wants_backtrace: false,
            is_trusted: false,
        }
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

    /// For a program of the set-up. It starts faster, and its memory may be measured a few MB too high.
    pub fn trusted(self) -> Self {
        Self { is_trusted: true, ..self }
    }

    pub fn with_backtrace(self) -> Self {
        Self { wants_backtrace: true, ..self }
    }

    fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(self.executable());
        command.args(&self.words[1..]);
        if self.wants_backtrace {
            command.env("RUST_BACKTRACE", "1");
        }
        match &self.folder {
            Folder::Current => &mut command,
            Folder::Scratch => command.current_dir(scratch),
            Folder::Given(folder) => command.current_dir(folder),
        };
        command
    }

    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        self.run_with_files(input, &[], limits)
    }

    /// `files` are names and texts. Their paths become the last arguments.
    pub fn run_with_files(
        &self,
        input: &str,
        files: &[(&str, &str)],
        limits: Limits,
    ) -> Result<Run> {
        Company::Shared.during(|| self.run_now(input, files, limits))
    }

    pub(crate) fn run_now(
        &self,
        input: &str,
        files: &[(&str, &str)],
        limits: Limits,
    ) -> Result<Run> {
        Session::start(self, Some(input), files, limits)?.finish(|_| {})
    }

    /// A run that can be watched. With no `input`, its stdin is written as it goes, and it may
    /// wait for ever.
    pub fn start<'a>(
        &self,
        input: Option<&str>,
        files: &'a [(&'a str, &'a str)],
        limits: Limits,
    ) -> Result<Session<'a>> {
        Session::start(self, input, files, limits)
    }
}

/// Whether other runs of ours may be under way at the same time.
#[derive(Clone, Copy)]
pub enum Company {
    Shared,
    Alone,
}

impl Company {
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let _turn = match self {
            Self::Shared => (Some(MACHINE.read()), None),
            Self::Alone => (None, Some(MACHINE.write())),
        };
        work()
    }
}
