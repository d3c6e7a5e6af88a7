//! One run, from the side of the process that asks for it.

use std::ffi::OsString;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, RwLock};

use anyhow::{Context, Result, anyhow};
use parking_lot::Mutex;

use super::limits::Limits;
use super::program::{ENVIRONMENT, INPUT_FILE, LOG_FILE, Order, Program, Run, TextFile, Usage};
use super::wire::{self, Tag};
use super::{family, supervisor};
use crate::source_map::SourceMap;

const KILLED: &str = "the process that measures a run was killed";

/// A longer stderr is a flood and no traceback, so its file names are left as they are.
const MOST_RELOCATED_BYTES: usize = 1 << 20;

/// Supervisors between two runs. They end when we do.
static IDLE: Mutex<Vec<Supervisor>> = Mutex::new(Vec::new());

/// Shared by ordinary runs, and held whole by one that must be alone.
static MACHINE: RwLock<()> = RwLock::new(());

struct Supervisor {
    process: Child,
    feed: Feed,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

/// The way in to a live run. What is sent after its end is lost.
#[derive(Clone)]
pub struct Feed(Arc<Mutex<Option<ChildStdin>>>);

/// What a run does before it ends.
pub enum Activity<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    /// A live run gives one of these every few milliseconds.
    Busy,
    Idle,
}

/// A run that has started.
pub struct Session {
    supervisor: Supervisor,
    is_live: bool,
    source: Option<Arc<SourceMap>>,
}

impl Feed {
    /// Adds to the program's stdin.
    pub fn write(&self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.send(Tag::Stdin, bytes);
        }
    }

    /// Ends the program's stdin.
    pub fn close(&self) {
        self.send(Tag::Stdin, &[]);
    }

    /// Kills the program.
    pub fn stop(&self) {
        self.send(Tag::Stop, &[]);
    }

    fn send(&self, tag: Tag, body: &[u8]) {
        if let Some(supervisor) = self.0.lock().as_mut() {
            // A supervisor that is gone shows when its reply is read.
            let _ = wire::send(supervisor, tag, body);
        }
    }

    fn new(stdin: Option<ChildStdin>) -> Self {
        Self(Arc::new(Mutex::new(stdin)))
    }
}

impl Supervisor {
    fn hire() -> Result<Self> {
        if let Some(idle) = IDLE.lock().pop() {
            return Ok(idle);
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(supervisor::FLAG).envs(ENVIRONMENT);
        family::shield_from_ctrl_c(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process =
            command.spawn().context("cannot start the process that measures a run")?;
        let mut replies = BufReader::new(process.stdout.take().expect("it is piped"));
        let (_, ready) = wire::receive(&mut replies).context(KILLED)?;
        let scratch: Result<OsString, String> = serde_json::from_slice(&ready)?;
        let scratch = scratch.map_err(|cause| anyhow!(cause))?.into();
        Ok(Self { feed: Feed::new(process.stdin.take()), process, replies, scratch })
    }

    fn clear_scratch(&self) -> std::io::Result<()> {
        for entry in std::fs::read_dir(&self.scratch)? {
            let path = entry?.path();
            std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path))?;
        }
        Ok(())
    }

    fn release(mut self, is_fit: bool) {
        let stdin = self.feed.0.lock().take();
        if is_fit && family::CAN_START_AGAIN && self.clear_scratch().is_ok() {
            self.feed = Feed::new(stdin);
            IDLE.lock().push(self);
        } else {
            drop((stdin, self.replies));
            let _ = self.process.wait();
            // One that was killed has left it.
            let _ = std::fs::remove_dir_all(self.scratch);
        }
    }
}

impl Session {
    /// The way in to its stdin.
    pub fn feed(&self) -> Feed {
        self.supervisor.feed.clone()
    }

    /// Waits for the end, and shows `watch` what happens until then.
    pub fn finish(mut self, watch: impl FnMut(Activity)) -> Result<Run> {
        let run = self.follow(watch);
        // A live input may have queued up in it, and then it is no longer small.
        self.supervisor.release(run.is_ok() && !self.is_live);
        run
    }

    fn follow(&mut self, mut watch: impl FnMut(Activity)) -> Result<Run> {
        let mut stdout = Vec::new();
        let mut stderr = Vec::new();
        let usage: Result<Usage, String> = loop {
            let (tag, body) = wire::receive(&mut self.supervisor.replies).context(KILLED)?;
            match tag {
                Tag::Stdout => {
                    watch(Activity::Stdout(&body));
                    stdout.extend(body);
                }
                Tag::Stderr => {
                    watch(Activity::Stderr(&body));
                    stderr.extend(body);
                }
                Tag::Busy => watch(Activity::Busy),
                Tag::Done => break serde_json::from_slice(&body)?,
                _ => watch(Activity::Idle),
            }
        };
        let usage = usage.map_err(|cause| anyhow!(cause))?;
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let mut stderr = text(stderr);
        if let Some(source) = &self.source
            && stderr.len() < MOST_RELOCATED_BYTES
        {
            stderr = source.relocate(&stderr);
        }
        let log = std::fs::read(self.supervisor.scratch.join(LOG_FILE)).map_or(String::new(), text);
        Ok(Run { usage, stdout: text(stdout), stderr, log })
    }
}

impl Program {
    /// Runs it on an input, beside any other runs.
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        Concurrency::Shared.during(|| self.run_now(input, &[], limits))
    }

    /// Runs it at once. The caller sees to its [`Concurrency`].
    pub(crate) fn run_now(&self, input: &str, files: &[TextFile], limits: Limits) -> Result<Run> {
        self.start(Some(input), files, limits)?.finish(|_| {})
    }

    /// Starts a run that can be watched. With no `input`, its stdin comes from the [`Feed`], and it may wait
    /// for ever. The paths of `files` become arguments.
    pub fn start(
        &self,
        input: Option<&str>,
        files: &[TextFile],
        limits: Limits,
    ) -> Result<Session> {
        let supervisor = Supervisor::hire()?;
        let is_live = input.is_none();
        let path = |name: &str| supervisor.scratch.join(name);
        if let Some(input) = input {
            fs_err::write(path(INPUT_FILE), input)?;
        }
        for file in files {
            fs_err::write(path(file.name), file.text)?;
        }
        let program = self.clone().args(files.iter().map(|file| path(file.name)));
        supervisor.feed.send(Tag::Start, &serde_json::to_vec(&Order { program, limits, is_live })?);
        Ok(Session { supervisor, is_live, source: self.source.clone() })
    }
}

/// Whether other runs of ours may be under way at the same time.
#[derive(Clone, Copy, PartialEq)]
pub enum Concurrency {
    Shared,
    Alone,
}

impl Concurrency {
    /// Waits for its turn, and does `work`.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Shared => {
                let _turn = MACHINE.read();
                work()
            }
            Self::Alone => {
                let _turn = MACHINE.write();
                work()
            }
        }
    }
}
