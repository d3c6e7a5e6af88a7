//! Quick runs of Java and Python on small inputs, in a runtime that has already started.
//!
//! Such a run can only say that an output looks right. Verdicts and figures come from plain runs.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::languages::{Builder, Built, Language};
use crate::process::{Activity, Concurrency, Feed, Limits, Program};
use crate::task::Task;

const PATIENCE: Duration = Duration::from_secs(2);
/// After so many surprises, a program goes back to plain runs.
const MOST_STRIKES: usize = 3;
/// The first few warm runs are compared with plain ones, and after that one in so many.
const AUDITS: [usize; 2] = [4, 200];

pub struct Warm {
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
        let code = String::from_utf8_lossy(&std::fs::read(file).ok()?).into_owned();
        let (name, runner, words) = match Language::of(file)? {
            // These reach past `System.in` and `System.out`, or outlive `main`.
            Language::Java
                if !["FileDescriptor", "/dev/", "ShutdownHook"]
                    .iter()
                    .any(|word| code.contains(word)) =>
            {
                ("Warm.java", include_str!("../runners/Warm.java"), 2)
            }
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
        Some(Self { runner, idle: Mutex::default(), strikes: 0.into(), runs: 0.into() })
    }

    /// The output, if the program ended well and this run need not be compared with a plain one.
    /// Otherwise `plain` is called, and must give the output of a plain run that ended well.
    pub fn output(&self, input: &str, plain: impl FnOnce() -> Option<String>) -> Option<String> {
        let runner =
            (self.strikes.load(Relaxed) < MOST_STRIKES).then(|| self.runner.wait().ok()?.as_ref());
        let Some(runner) = runner.flatten() else { return plain() };
        let idle = self.idle.lock().ok()?.pop();
        let server = idle.or_else(|| Server::start(runner));
        let reply =
            server.as_ref().and_then(|server| Concurrency::Shared.during(|| server.ask(input)));
        match reply {
            Some(_) => self.idle.lock().ok()?.extend(server),
            None => server.iter().for_each(|server| server.feed.stop()),
        }
        let (warm, run) = (reply.flatten(), self.runs.fetch_add(1, Relaxed));
        if warm.is_some() && run >= AUDITS[0] && !run.is_multiple_of(AUDITS[1]) {
            return warm;
        }
        let plain = plain();
        if warm != plain {
            // A wrong output could hide a mistake. A failure only wastes time.
            self.strikes.fetch_add(if warm.is_some() { MOST_STRIKES } else { 1 }, Relaxed);
        }
        plain
    }
}

impl Server {
    fn start(runner: &Program) -> Option<Self> {
        let session = runner
            .start(None, &[], Limits { time: Duration::from_secs(3600), ..Limits::GENEROUS })
            .ok()?;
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
                return Some(
                    (length >= 0).then(|| String::from_utf8_lossy(&reply[end + 1..]).into()),
                );
            }
        }
    }
}
