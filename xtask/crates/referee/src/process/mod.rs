//! Running a program on an input, within limits, and measuring it.
//!
//! Each run gets a supervisor: a fresh copy of this executable. Peak memory is inherited across
//! fork and exec, so only a small parent can measure it. And since the supervisor outlives us, it
//! can clean up however we die.

#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "descendants_linux.rs")]
mod descendants;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;
mod supervisor;

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Result};
use serde::{Deserialize, Serialize};

pub use supervisor::supervise_if_asked;

pub const MB: u64 = 1 << 20;
/// The cap on stdout, and again on stderr.
pub const OUTPUT_LIMIT: u64 = 64 * MB;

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
}

#[derive(Clone, Serialize, Deserialize)]
enum Folder {
    Current,
    /// A new one for each run, so that what it writes harms nothing.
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
}

/// What the supervisor is asked to do. It replies with a line of `Usage`, and then both outputs.
#[derive(Serialize, Deserialize)]
struct Order {
    program: Program,
    limits: Limits,
    /// Holds the file `INPUT_FILE`.
    scratch: PathBuf,
}

const INPUT_FILE: &str = ".stdin";

/// What a program and all its descendants use.
#[derive(Clone, Copy, Default)]
struct Sample {
    time: Duration,
    memory_bytes: u64,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { words: vec![executable.into()], folder: Folder::Current, wants_backtrace: false }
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

    pub fn with_backtrace(self) -> Self {
        Self { wants_backtrace: true, ..self }
    }

    fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(self.executable());
        command.args(&self.words[1..]);
        command.env("RUST_BACKTRACE", if self.wants_backtrace { "1" } else { "0" });
        match &self.folder {
            Folder::Current => &mut command,
            Folder::Scratch => command.current_dir(scratch),
            Folder::Given(folder) => command.current_dir(folder),
        };
        command
    }

    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        let _shared = MACHINE.read();
        self.supervised(input, limits)
    }

    /// Waits until no other run of ours is under way, and lets none start.
    pub fn run_alone(&self, input: &str, limits: Limits) -> Result<Run> {
        let _whole = MACHINE.write();
        self.supervised(input, limits)
    }

    fn supervised(&self, input: &str, limits: Limits) -> Result<Run> {
        let scratch = tempfile::tempdir()?;
        fs_err::write(scratch.path().join(INPUT_FILE), input)?;
        let order = Order { program: self.clone(), limits, scratch: scratch.path().into() };
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(supervisor::FLAG).arg(serde_json::to_string(&order)?);
        family::shield_from_ctrl_c(&mut command);
        let mut supervisor = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let _lifeline = supervisor.stdin.take();
        let run = read_reply(BufReader::new(supervisor.stdout.take().expect("it is piped")));
        supervisor.wait()?;
        run
    }
}

fn read_reply(mut reply: impl BufRead) -> Result<Run> {
    const LOST: &str = "the process that measures a run was killed";
    let mut line = String::new();
    reply.read_line(&mut line)?;
    let usage: Result<Usage, String> = serde_json::from_str(&line).context(LOST)?;
    let usage = usage.map_err(|cause| anyhow!(cause))?;
    let [stdout, stderr] = usage.output_bytes.map(|length| -> Result<String> {
        let mut bytes = Vec::new();
        ensure!(reply.by_ref().take(length).read_to_end(&mut bytes)? as u64 == length, LOST);
        Ok(String::from_utf8_lossy(&bytes).into())
    });
    Ok(Run { usage, stdout: stdout?, stderr: stderr? })
}
