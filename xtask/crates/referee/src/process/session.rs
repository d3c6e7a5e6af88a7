//! One run, from the side of the process that asks for it.

use std::ffi::OsString;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, RwLock};

use anyhow::{Context, Result, anyhow};
use parking_lot::Mutex;

use super::program::{ENVIRONMENT, INPUT_FILE, LOG_FILE, Limits, Order, Program, Run, Usage};
use super::wire::{self, Tag};
use super::{family, supervisor};

const KILLED: &str = "the process that measures a run was killed";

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

pub struct Session {
    supervisor: Supervisor,
    is_live: bool,
}

impl Feed {
    pub fn write(&self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.send(Tag::Stdin, bytes);
        }
    }

    pub fn close(&self) {
        self.send(Tag::Stdin, &[]);
    }

    pub fn stop(&self) {
        self.send(Tag::Stop, &[]);
    }

    fn send(&self, tag: Tag, body: &[u8]) {
        // A supervisor that is gone shows when its reply is read.
        let _ = self.0.lock().as_mut().map(|to| wire::send(to, tag, body));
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
        std::fs::read_dir(&self.scratch)?.try_for_each(|entry| {
            let path = entry?.path();
            std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path))
        })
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
        let mut outputs = [Vec::new(), Vec::new()];
        let usage: Result<Usage, String> = loop {
            let (tag, body) = wire::receive(&mut self.supervisor.replies).context(KILLED)?;
            watch(match tag {
                Tag::Stdout => Activity::Stdout(&body),
                Tag::Stderr => Activity::Stderr(&body),
                Tag::Busy => Activity::Busy,
                Tag::Done => break serde_json::from_slice(&body)?,
                _ => Activity::Idle,
            });
            outputs[usize::from(tag == Tag::Stderr)].extend(body);
        };
        let output_bytes = outputs.each_ref().map(|bytes| bytes.len() as u64);
        let usage = Usage { output_bytes, ..usage.map_err(|cause| anyhow!(cause))? };
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let [stdout, stderr] = outputs.map(text);
        let log = std::fs::read(self.supervisor.scratch.join(LOG_FILE)).map_or(String::new(), text);
        Ok(Run { usage, stdout, stderr, log, is_warm: false })
    }
}

impl Program {
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        Concurrency::Shared.during(|| self.run_now(input, &[], limits))
    }

    /// The caller sees to its [`Concurrency`].
    pub(crate) fn run_now(
        &self,
        input: &str,
        files: &[(&str, &str)],
        limits: Limits,
    ) -> Result<Run> {
        self.start(Some(input), files, limits)?.finish(|_| {})
    }

    /// A run that can be watched. With no `input`, its stdin comes from the [`Feed`], and it may wait
    /// for ever. `files` are names and texts, whose paths become arguments.
    pub fn start(
        &self,
        input: Option<&str>,
        files: &[(&str, &str)],
        limits: Limits,
    ) -> Result<Session> {
        let (supervisor, is_live) = (Supervisor::hire()?, input.is_none());
        let path = |name: &str| supervisor.scratch.join(name);
        for &(name, text) in files.iter().chain(&input.map(|input| (INPUT_FILE, input))) {
            fs_err::write(path(name), text)?;
        }
        let program = self.clone().args(files.iter().map(|(name, _)| path(name)));
        supervisor.feed.send(Tag::Start, &serde_json::to_vec(&Order { program, limits, is_live })?);
        Ok(Session { supervisor, is_live })
    }
}

/// Whether other runs of ours may be under way at the same time.
#[derive(Clone, Copy)]
pub enum Concurrency {
    Shared,
    Alone,
}

impl Concurrency {
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let _turn = match self {
            Self::Shared => (Some(MACHINE.read()), None),
            Self::Alone => (None, Some(MACHINE.write())),
        };
        work()
    }
}
