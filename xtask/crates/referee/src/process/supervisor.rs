//! The process that starts one program, watches it, and leaves nothing of it running.

use std::io::{self, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::family::Family;
use super::{Limits, Order, Usage, INPUT_FILE, OUTPUT_LIMIT};

pub const FLAG: &str = "--supervise";
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A program that gets less CPU time than this in a second is waiting, and not just crowded out.
const LEAST_PROGRESS: Duration = Duration::from_millis(20);

/// Call first in `main`. If this process was started as a supervisor, it does that job and exits.
pub fn supervise_if_asked() {
    let mut args = std::env::args_os().skip(1);
    if let (true, Some(order)) = (args.next().is_some_and(|flag| flag == FLAG), args.next()) {
        let (usage, outputs) = match supervise(order.as_encoded_bytes()) {
            Ok((usage, outputs)) => (Ok(usage), outputs),
            Err(error) => (Err(format!("{error:#}")), Default::default()),
        };
        let line = serde_json::to_string(&usage).unwrap_or_default() + "\n";
        // Nobody may be left to read this.
        let _ =
            [line.as_bytes(), &outputs[0], &outputs[1]].map(|bytes| io::stdout().write_all(bytes));
        let _ = io::stdout().flush();
        std::process::exit(0);
    }
}

#[derive(PartialEq)]
enum End {
    Exited,
    Abandoned,
    OverLimit,
    MissedDeadline,
}

fn supervise(order: &[u8]) -> Result<(Usage, [Vec<u8>; 2])> {
    let Order { program, limits, scratch } = serde_json::from_slice(order)?;
    let mut command = program.command(&scratch);
    // The input is a file, so nothing blocks on a program that does not read it.
    command.stdin(std::fs::File::open(scratch.join(INPUT_FILE))?);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut family, mut child) = Family::start(command, limits)
        .with_context(|| format!("cannot run {:?}", program.executable()))?;

    let (ends, end) = mpsc::channel();
    let stdout = collect(child.stdout.take().expect("it is piped"), ends.clone());
    let stderr = collect(child.stderr.take().expect("it is piped"), ends.clone());
    let on_exit = ends.clone();
    let waiter = thread::spawn(move || {
        let status = child.wait();
        let _ = on_exit.send(End::Exited);
        status
    });
    // Our stdin closes when the process that started us dies.
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        ends.send(End::Abandoned)
    });

    let (end, peak_bytes) = watch(&mut family, limits, &end)?;
    if end != End::Exited {
        family.kill()?;
    }
    let status = waiter.join().expect("waiting does not panic")?;
    let total = family.finish()?;
    if end == End::Abandoned {
        fs_err::remove_dir_all(&scratch)?;
    }
    let [stdout, stderr] = [stdout, stderr].map(|output| {
        let bytes = output.recv_timeout(Duration::from_secs(10));
        bytes.context("a process that the program left behind keeps its output open")
    });
    let outputs = [stdout??, stderr??];
    let usage = Usage {
        exit_code: status.code(),
        ending: status.to_string(),
        missed_deadline: end == End::MissedDeadline,
        time: total.time,
        memory_bytes: total.memory_bytes.max(peak_bytes),
        output_bytes: outputs.each_ref().map(|bytes| bytes.len() as u64),
    };
    Ok((usage, outputs))
}

/// Output stays in memory, where a full disk cannot cut it.
fn collect(
    mut pipe: impl Read + Send + 'static,
    ends: Sender<End>,
) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let read = pipe.by_ref().take(OUTPUT_LIMIT + 1).read_to_end(&mut bytes);
        if bytes.len() as u64 > OUTPUT_LIMIT {
            let _ = ends.send(End::OverLimit);
        }
        sender.send(read.and(Ok(bytes)))
    });
    receiver
}

/// Waits for the end of the run. Also gives the most memory that the family held at once.
fn watch(family: &mut Family, limits: Limits, end: &Receiver<End>) -> Result<(End, u64)> {
    let started = Instant::now();
    let (mut peak_bytes, mut progress) = (0, (started, Duration::ZERO));
    loop {
        if let Ok(end) = end.recv_timeout(POLL_INTERVAL) {
            return Ok((end, peak_bytes));
        }
        let sample = family.sample()?;
        peak_bytes = peak_bytes.max(sample.memory_bytes);
        if sample.time >= progress.1 + LEAST_PROGRESS {
            progress = (Instant::now(), sample.time);
        }
        if sample.time > limits.time || peak_bytes > limits.memory_bytes {
            return Ok((End::OverLimit, peak_bytes));
        }
        if started.elapsed() > limits.deadline() && progress.0.elapsed() > Duration::from_secs(1) {
            return Ok((End::MissedDeadline, peak_bytes));
        }
    }
}
