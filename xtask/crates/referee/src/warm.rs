//! Quick runs of Java and Python on small inputs, in a runtime that has already started.
//!
//! Such a run can only say that an output looks right. Verdicts and figures come from plain runs.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use crate::files::source_text;
use crate::languages::{Builder, Built, Language};
use crate::process::{Activity, Concurrency, Feed, Limits, Program, Run, Usage};
use crate::task::Task;
use crate::verdict::run_failure;

const PATIENCE: Duration = Duration::from_secs(2);
/// After so many surprises, a program goes back to plain runs.
const MOST_STRIKES: usize = 3;
/// The first few warm runs are compared with plain ones, and after that one in so many.
const AUDITS: [usize; 2] = [4, 200];

pub struct Warm {
    plain: Program,
    runner: Task<Option<Program>>,
    idle: Mutex<Vec<Server>>,
    strikes: AtomicUsize,
    runs: AtomicUsize,
}

/// It is sent the length of an input on a line, and the input. It answers with the output in the
/// same way, or with `-1` if the program failed.
struct Server {
    feed: Feed,
    replies: Receiver<Vec<u8>>,
}

impl Warm {
    /// `program` was built from `file`.
    pub fn new(file: &Path, program: &Program, builder: &Builder) -> Option<Self> {
        // These reach past `System.in` and `System.out`, or outlive `main`.
        let is_tame =
            !regex!("FileDescriptor|/dev/|ShutdownHook").is_match(&source_text(file).ok()?);
        let (name, runner, words) = match Language::of(file)? {
            Language::Java if is_tame => ("Warm.java", include_str!("../runners/Warm.java"), 2),
            Language::Python if cfg!(unix) => ("warm.py", include_str!("../runners/warm.py"), 1),
            _ => return None,
        };
        let target = program.words[program.words.len() - words..].to_vec();
        let builder = Builder { is_for_helper: true, ..builder.clone() };
        let runner = Task::new(move || {
            Ok(match builder.code(name.as_ref(), runner.into())? {
                Built::Ready(runner) => Some(runner.trusted().args(target)),
                Built::Refused(_) => None,
            })
        });
        Some(Self {
            plain: program.clone(),
            runner,
            idle: Mutex::default(),
            strikes: 0.into(),
            runs: 0.into(),
        })
    }

    /// A warm run, if that ended well and need not be compared with a plain one. Otherwise a plain run.
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run> {
        let is_trusted = self.strikes.load(Relaxed) < MOST_STRIKES;
        let runner = is_trusted.then(|| self.runner.wait().ok()?.as_ref()).flatten();
        let Some(runner) = runner else { return self.plain.run(input, limits) };
        let idle = self.idle.lock().pop();
        let server = idle.or_else(|| Server::start(runner));
        let reply = server.as_ref().and_then(|it| Concurrency::Shared.during(|| it.ask(input)));
        match reply {
            Some(_) => self.idle.lock().extend(server),
            None => server.iter().for_each(|server| server.feed.stop()),
        }
        let (mut warm, run) = (reply.flatten(), self.runs.fetch_add(1, Relaxed));
        if let Some(stdout) = warm.take_if(|_| run >= AUDITS[0] && !run.is_multiple_of(AUDITS[1])) {
            let usage = Usage { exit_code: Some(0), ..Usage::default() };
            return Ok(Run { usage, stdout, is_warm: true, ..Run::default() });
        }
        let plain = self.plain.run(input, limits)?;
        if warm.as_ref() != run_failure(&plain.usage, limits).is_none().then_some(&plain.stdout) {
            // A wrong output could hide a mistake. A failure only wastes time.
            self.strikes.fetch_add(if warm.is_some() { MOST_STRIKES } else { 1 }, Relaxed);
        }
        Ok(plain)
    }
}

impl Server {
    fn start(runner: &Program) -> Option<Self> {
        let limits = Limits { time: Duration::from_secs(3600), ..Limits::GENEROUS };
        let session = runner.start(None, &[], limits).ok()?;
        let (feed, (sender, replies)) = (session.feed(), mpsc::channel());
        std::thread::spawn(move || {
            session.finish(|activity| {
                if let Activity::Stdout(bytes) = activity {
                    drop(sender.send(bytes.into()));
                }
            })
        });
        Some(Self { feed, replies })
    }

    /// `None` if the server is of no more use.
    fn ask(&self, input: &str) -> Option<Option<String>> {
        self.feed.write(format!("{}\n{input}", input.len()).as_bytes());
        let mut reply = Vec::new();
        loop {
            reply.extend(self.replies.recv_timeout(PATIENCE).ok()?);
            let Some(end) = reply.iter().position(|&byte| byte == b'\n') else { continue };
            let length: i64 = std::str::from_utf8(&reply[..end]).ok()?.parse().ok()?;
            if (reply.len() - end) as i64 > length {
                let output = String::from_utf8_lossy(&reply[end + 1..]);
                return Some((length >= 0).then(|| output.into()));
            }
        }
    }
}
