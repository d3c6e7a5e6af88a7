//! Quick runs on small inputs, in a runtime that has already started.
//!
//! A language's runner is sent the length of an input on a line, and then the input. It answers with
//! a line `LENGTH MEMORY` and then the output, or with the line `failed`.
//!
//! Such a run counts only if it ended well and far within the limits. Every other input gets a
//! process of its own, which is where all verdicts and figures come from.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;
use referee::{
    Activity, Builder, Concurrency, Feed, Lang, Limits, Program, Run, Task, Usage, run_failure,
};

const PATIENCE: Duration = Duration::from_secs(2);
/// A new process starts cold, so a warm run counts only within this part of the time limit.
const PART_OF_THE_TIME: u32 = 10;
const PART_OF_THE_MEMORY: u64 = 2;
/// The first few warm runs are compared with plain ones, and after that one in so many.
const FIRST_AUDITS: usize = 4;
const AUDIT_PERIOD: usize = 200;
/// Warm runs end once more than so many were in vain, and more than one in ten.
const MOST_IN_VAIN: usize = 3;

/// A program, and the started runtimes that run it.
pub struct Warm {
    plain: Program,
    runner: Task<Option<Program>>,
    idle: Mutex<Vec<Server>>,
    runs: AtomicUsize,
    runs_in_vain: AtomicUsize,
    has_misled: AtomicBool,
}

/// A run, and how it was made.
pub struct MaybeWarm {
    pub run: Run,
    pub is_warm: bool,
}

/// One started runtime.
struct Server {
    feed: Feed,
    replies: Receiver<Vec<u8>>,
}

enum Reply {
    Output {
        stdout: String,
        memory_bytes: u64,
    },
    Failed,
    /// The server is of no more use.
    None,
}

impl Warm {
    /// The runner is built when the first input comes.
    pub fn new(language: Lang, plain: &Program, builder: &Builder) -> Self {
        let program = plain.clone();
        let builder = builder.clone();
        Self {
            plain: plain.clone(),
            runner: Task::new(move || language.warm_runner(&program, &builder)),
            idle: Mutex::default(),
            runs: 0.into(),
            runs_in_vain: 0.into(),
            has_misled: false.into(),
        }
    }

    /// A warm run if that counts, and otherwise a plain one.
    pub fn run(&self, input: &str, limits: Limits) -> Result<MaybeWarm> {
        let Some(runner) = self.runner() else {
            return Ok(MaybeWarm { run: self.plain.run(input, limits)?, is_warm: false });
        };
        let warm_output = self.output(runner, input, limits);
        let turn = self.runs.fetch_add(1, Relaxed);
        let is_audited = turn < FIRST_AUDITS || turn.is_multiple_of(AUDIT_PERIOD);
        if !is_audited && let Some(stdout) = warm_output {
            let usage = Usage { exit_code: Some(0), ..Usage::default() };
            return Ok(MaybeWarm { run: Run { usage, stdout, ..Run::default() }, is_warm: true });
        }
        let run = self.plain.run(input, limits)?;
        match warm_output {
            Some(stdout) if stdout != run.stdout || run_failure(&run.usage, limits).is_some() => {
                self.has_misled.store(true, Relaxed);
            }
            Some(_) => {}
            None => {
                self.runs_in_vain.fetch_add(1, Relaxed);
            }
        }
        Ok(MaybeWarm { run, is_warm: false })
    }

    /// The runner, while it is worth using.
    fn runner(&self) -> Option<&Program> {
        let in_vain = self.runs_in_vain.load(Relaxed);
        if self.has_misled.load(Relaxed) || in_vain > MOST_IN_VAIN + self.runs.load(Relaxed) / 10 {
            return None;
        }
        self.runner.wait().ok()?.as_ref()
    }

    /// The output of a warm run that counts.
    fn output(&self, runner: &Program, input: &str, limits: Limits) -> Option<String> {
        let idle = self.idle.lock().pop();
        let server = idle.or_else(|| Server::start(runner))?;
        let (reply, time) = Concurrency::Shared.during(|| {
            let started = Instant::now();
            (server.ask(input), started.elapsed())
        });
        if matches!(reply, Reply::None) {
            server.feed.stop();
            return None;
        }
        self.idle.lock().push(server);
        let Reply::Output { stdout, memory_bytes } = reply else { return None };
        let is_far_within = time <= limits.time / PART_OF_THE_TIME
            && memory_bytes <= limits.memory_bytes / PART_OF_THE_MEMORY;
        is_far_within.then_some(stdout)
    }
}

impl Server {
    fn start(runner: &Program) -> Option<Self> {
        let limits = Limits { time: Duration::from_secs(3600), ..Limits::GENEROUS };
        let session = runner.clone().unmeasured().start(None, &[], limits).ok()?;
        let feed = session.feed();
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            session.finish(|activity| {
                if let Activity::Stdout(bytes) = activity {
                    // Nobody listens to a server that was given up.
                    let _ = sender.send(bytes.into());
                }
            })
        });
        Some(Self { feed, replies })
    }

    fn ask(&self, input: &str) -> Reply {
        self.feed.write(format!("{}\n{input}", input.len()).as_bytes());
        let mut bytes = Vec::new();
        while let Ok(more) = self.replies.recv_timeout(PATIENCE) {
            bytes.extend(more);
            let Some(end) = bytes.iter().position(|&byte| byte == b'\n') else { continue };
            let head = String::from_utf8_lossy(&bytes[..end]);
            let numbers: Vec<u64> = head.split(' ').filter_map(|word| word.parse().ok()).collect();
            let [length, memory_bytes] = numbers[..] else { return Reply::Failed };
            let output = &bytes[end + 1..];
            if output.len() as u64 >= length {
                return Reply::Output {
                    stdout: String::from_utf8_lossy(output).into(),
                    memory_bytes,
                };
            }
        }
        Reply::None
    }
}
