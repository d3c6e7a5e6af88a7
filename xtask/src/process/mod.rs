//! Running a program on an input, within a budget, and measuring it.
//!
//! Each run gets a supervisor: a fresh copy of this executable. Peak memory is inherited across
//! fork and exec, so only a small parent can measure it. And since the supervisor outlives us, it
//! can clean up however we die.

mod family;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Result};
use serde::{Deserialize, Serialize};

pub use supervisor::supervise_if_asked;

pub const MB: u64 = 1 << 20;
/// The cap on stdout, and again on stderr.
pub const OUTPUT_LIMIT: u64 = 64 * MB;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Budget {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Budget {
    /// For programs that are trusted or not optimised: it stops only one that runs away.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(30), memory_bytes: 2048 * MB };

    pub fn new(seconds: f64, memory_mb: u32) -> Result<Self> {
        ensure!(
            seconds > 0.0 && seconds <= 3600.0,
            "the time limit must be above 0 and at most 3600 s"
        );
        ensure!(memory_mb > 0, "the memory limit must be at least 1 MB");
        let time = Duration::from_secs_f64(seconds);
        Ok(Self { time, memory_bytes: u64::from(memory_mb) * MB })
    }

    /// When to give up on a program that waits instead of computing.
    pub fn deadline(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

/// A command line. It never passes through a shell.
#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    words: Vec<OsString>,
    folder: Option<PathBuf>,
    wants_backtrace: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    /// `None` if it ended by a signal.
    pub exit_code: Option<i32>,
    pub ending: String,
    pub missed_deadline: bool,
    pub time: Duration,
    /// `None` where the system cannot tell; `time` is then by the clock.
    pub memory_bytes: Option<u64>,
    pub output_bytes: u64,
}

pub struct Run {
    pub usage: Usage,
    pub stdout: String,
    pub stderr: String,
}

/// What the supervisor is asked to do. The files `stdin`, `stdout` and `stderr` are in `files`.
#[derive(Serialize, Deserialize)]
struct Order {
    program: Program,
    budget: Budget,
    files: PathBuf,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { words: vec![executable.into()], folder: None, wants_backtrace: false }
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }

    pub(crate) fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    pub(crate) fn with_backtrace(self) -> Self {
        Self { wants_backtrace: true, ..self }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command.env("RUST_BACKTRACE", if self.wants_backtrace { "1" } else { "0" });
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Files stand in for pipes, so nothing blocks on a program that does not read or never ends.
    pub(crate) fn run(&self, input: &str, budget: Budget) -> Result<Run> {
        let files = tempfile::tempdir()?;
        fs_err::write(files.path().join("stdin"), input)?;
        let order = Order { program: self.clone(), budget, files: files.path().into() };
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(supervisor::FLAG).arg(serde_json::to_string(&order)?);
        system::shield_from_ctrl_c(&mut command);
        let mut supervisor = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let _lifeline = supervisor.stdin.take();
        let reply = supervisor.wait_with_output()?.stdout;
        let usage: Result<Usage, String> =
            serde_json::from_slice(&reply).context("the process that measures a run was killed")?;
        let read = |name| -> Result<String> {
            Ok(String::from_utf8_lossy(&fs_err::read(files.path().join(name))?).into())
        };
        Ok(Run {
            usage: usage.map_err(|cause| anyhow!(cause))?,
            stdout: read("stdout")?,
            stderr: read("stderr")?,
        })
    }
}
