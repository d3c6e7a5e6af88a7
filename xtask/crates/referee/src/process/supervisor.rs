//! The process that starts a program, watches it, and leaves nothing of it behind.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::family::{self, Family};
use super::limits::{Limits, OUTPUT_LIMIT};
use super::program::{INPUT_FILE, Order, Sample, Usage};
use super::wire::{self, Tag};

pub const FLAG: &str = "--supervise";
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A program that gets less CPU time than this in a second is waiting, and not just crowded out.
const LEAST_PROGRESS: Duration = Duration::from_millis(20);

/// Call first in `main`. If this process was started as a supervisor, it does that job and exits.
pub fn supervise_if_asked() {
    if std::env::args_os().nth(1).is_none_or(|flag| flag != FLAG) {
        return;
    }
    // Ctrl-C could stop the parent between making the folder and starting us, so we make it.
    let scratch = tempfile::tempdir();
    let path = scratch.as_ref().map(|folder| folder.path().as_os_str());
    tell(Tag::Ready, &serde_json::to_vec(&path.map_err(io::Error::to_string)).unwrap_or_default());
    if let Ok(scratch) = scratch {
        Supervisor::new().serve(scratch.path());
    }
    std::process::exit(0);
}

enum Event {
    Told(Tag, Vec<u8>),
    /// Our stdin closes when the process that started us ends, however it does.
    Abandoned,
    Exited(io::Result<Exit>),
    OutputClosed,
    TooMuchOutput,
}

type Exit = (ExitStatus, Sample);
type Job = Box<dyn FnOnce(&Sender<Event>) + Send>;

struct Supervisor {
    events: Receiver<Event>,
    stdin_writer: Worker,
    stdout_reader: Worker,
    stderr_reader: Worker,
    exit_waiter: Worker,
    is_abandoned: bool,
}

/// A thread that is kept between runs. Starting four for each run would take as long as a small
/// program does.
struct Worker(Sender<Job>);

impl Worker {
    fn new(events: &Sender<Event>) -> Self {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let events = events.clone();
        spawn_small(move || {
            for job in inbox {
                job(&events);
            }
        });
        Self(jobs)
    }

    fn give(&self, job: impl FnOnce(&Sender<Event>) + Send + 'static) {
        self.0.send(Box::new(job)).expect("no job panics");
    }
}

/// How far a run has come.
#[derive(Default)]
struct Watch {
    exit: Option<io::Result<Exit>>,
    is_live: bool,
    closed_outputs: usize,
    must_stop: bool,
    missed_deadline: bool,
    wrote_too_much: bool,
    peak_bytes: u64,
    stdin: Option<Sender<Vec<u8>>>,
}

impl Supervisor {
    fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let supervisor = Self {
            events,
            stdin_writer: Worker::new(&sender),
            stdout_reader: Worker::new(&sender),
            stderr_reader: Worker::new(&sender),
            exit_waiter: Worker::new(&sender),
            is_abandoned: false,
        };
        spawn_small(move || {
            while let Ok((tag, body)) = wire::receive(io::stdin().lock()) {
                let _ = sender.send(Event::Told(tag, body));
            }
            let _ = sender.send(Event::Abandoned);
        });
        supervisor
    }

    fn serve(mut self, scratch: &Path) {
        while !self.is_abandoned {
            match self.events.recv() {
                Ok(Event::Told(Tag::Start, order)) => {
                    let usage = self.run(&order, scratch).map_err(|error| format!("{error:#}"));
                    tell(Tag::Done, &serde_json::to_vec(&usage).unwrap_or_default());
                }
                Ok(Event::Abandoned) | Err(_) => return,
                Ok(_too_late) => {}
            }
        }
    }

    fn run(&mut self, order: &[u8], scratch: &Path) -> Result<Usage> {
        let Order { program, limits, is_live } = serde_json::from_slice(order)?;
        let mut command = program.command(scratch);
        // With a file, nothing blocks on a program that does not read it.
        let file = || std::fs::File::open(scratch.join(INPUT_FILE));
        command.stdin(if is_live { Stdio::piped() } else { file()?.into() });
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut family, mut child) = Family::start(command, limits, program.role)
            .with_context(|| format!("cannot run {:?}", program.executable()))?;

        let mut watch = Watch { is_live, ..Watch::default() };
        if let Some(mut stdin) = child.stdin.take() {
            let (sender, chunks) = mpsc::channel::<Vec<u8>>();
            watch.stdin = Some(sender);
            self.stdin_writer.give(move |_| {
                for chunk in chunks {
                    if stdin.write_all(&chunk).is_err() {
                        break;
                    }
                }
            });
        }
        let stdout = child.stdout.take().expect("it is piped");
        let stderr = child.stderr.take().expect("it is piped");
        self.stdout_reader.give(|events| pass_on(stdout, Tag::Stdout, events));
        self.stderr_reader.give(|events| pass_on(stderr, Tag::Stderr, events));
        self.exit_waiter.give(|events| drop(events.send(Event::Exited(family::wait(child)))));

        let (status, leader) = self.watch(&mut watch, &mut family, limits)?;
        let total = family.finish(leader)?;
        while watch.closed_outputs < 2 {
            let is_alive = self.take_event(&mut watch, Duration::from_secs(10));
            ensure!(is_alive, "a process that the program left behind keeps its output open");
        }
        Ok(Usage {
            exit_code: status.code(),
            ending: status.to_string(),
            missed_deadline: watch.missed_deadline,
            time: total.time,
            memory_bytes: total.memory_bytes.max(watch.peak_bytes),
            was_stopped: watch.must_stop,
            wrote_too_much: watch.wrote_too_much,
            filled_a_file: family::has_filled_a_file(status),
        })
    }

    /// Deals with the next event, and tells whether one came in time.
    fn take_event(&mut self, watch: &mut Watch, patience: Duration) -> bool {
        let Ok(event) = self.events.recv_timeout(patience) else { return false };
        match event {
            Event::Told(Tag::Stdin, bytes) if bytes.is_empty() => watch.stdin = None,
            Event::Told(Tag::Stdin, bytes) => {
                if let Some(stdin) = &watch.stdin {
                    // The program may have closed its end.
                    let _ = stdin.send(bytes);
                }
            }
            Event::Told(..) => watch.must_stop = true,
            Event::TooMuchOutput => {
                watch.must_stop = true;
                watch.wrote_too_much = true;
            }
            Event::Abandoned => {
                watch.must_stop = true;
                self.is_abandoned = true;
            }
            Event::Exited(exit) => watch.exit = Some(exit),
            Event::OutputClosed => watch.closed_outputs += 1,
        }
        true
    }

    /// Waits for the program's end, and brings that about if it goes over a limit.
    fn watch(&mut self, watch: &mut Watch, family: &mut Family, limits: Limits) -> Result<Exit> {
        let started = Instant::now();
        let mut sampled = started;
        let mut last_busy = started;
        let mut time_when_last_busy = Duration::ZERO;
        loop {
            self.take_event(watch, POLL_INTERVAL);
            if let Some(exit) = watch.exit.take() {
                return Ok(exit?);
            }
            if watch.must_stop {
                family.kill()?;
            } else if sampled.elapsed() >= POLL_INTERVAL {
                let sample = family.sample()?;
                sampled = Instant::now();
                watch.peak_bytes = watch.peak_bytes.max(sample.memory_bytes);
                let is_busy = sample.time >= time_when_last_busy + LEAST_PROGRESS;
                if is_busy {
                    last_busy = sampled;
                    time_when_last_busy = sample.time;
                }
                if watch.is_live {
                    // It may be waiting for a person, or for another program. The parent knows.
                    tell(if is_busy { Tag::Busy } else { Tag::Idle }, &[]);
                } else if last_busy.elapsed() > Duration::from_secs(1) {
                    watch.missed_deadline = started.elapsed() > limits.deadline();
                }
                watch.must_stop = watch.missed_deadline
                    || sample.time > limits.time + limits.overtime
                    || watch.peak_bytes > limits.most_resident_bytes();
            }
        }
    }
}

/// Stacks that lie close together share a page table, and each fork copies those.
fn spawn_small(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(1 << 17).spawn(work).expect("a thread can be started");
}

fn tell(tag: Tag, body: &[u8]) {
    // Nobody may be left to read it.
    let _ = wire::send(io::stdout().lock(), tag, body);
}

/// Output goes straight to the parent: we stay small, and a full disk cannot cut it.
fn pass_on(pipe: impl Read, tag: Tag, events: &Sender<Event>) {
    let mut pipe = pipe.take(OUTPUT_LIMIT + 1);
    let mut buffer = [0; 1 << 15];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        tell(tag, &buffer[..length]);
    }
    if pipe.limit() == 0 {
        let _ = events.send(Event::TooMuchOutput);
    }
    let _ = events.send(Event::OutputClosed);
}
