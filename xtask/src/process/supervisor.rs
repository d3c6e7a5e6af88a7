//! The process that starts one program, watches it, and leaves nothing of it running.

use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::family::Family;
use super::{system, Order, Usage, OUTPUT_LIMIT};

pub const FLAG: &str = "--supervise";
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Call first in `main`. If this process was started as a supervisor, it does that job and exits.
pub fn supervise_if_asked() {
    let mut args = std::env::args_os().skip(1);
    if let (true, Some(order)) = (args.next().is_some_and(|flag| flag == FLAG), args.next()) {
        let usage = supervise(order.as_encoded_bytes()).map_err(|error| format!("{error:#}"));
        // Nobody may be left to read this.
        let _ = serde_json::to_writer(io::stdout(), &usage);
        let _ = io::stdout().flush();
        std::process::exit(0);
    }
}

enum Event {
    Exited,
    Abandoned,
}

fn supervise(order: &[u8]) -> Result<Usage> {
    let Order { program, budget, files } = serde_json::from_slice(order)?;
    let outputs = [File::create(files.join("stdout"))?, File::create(files.join("stderr"))?];
    let output_bytes =
        || outputs.iter().flat_map(File::metadata).map(|file| file.len()).max().unwrap_or(0);
    let mut command = program.command();
    command.stdin(File::open(files.join("stdin"))?);
    command.stdout(outputs[0].try_clone()?).stderr(outputs[1].try_clone()?);
    system::prepare(&mut command, budget)?;
    let started = Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot run {:?}", program.words[0]))?;
    let leader = child.id();

    let (on_exit, events) = mpsc::channel();
    let on_abandon = on_exit.clone();
    let waiter = thread::spawn(move || {
        let status = child.wait();
        let _ = on_exit.send(Event::Exited);
        status
    });
    // Our stdin closes when the process that started us dies.
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_abandon.send(Event::Abandoned)
    });

    let (mut peak_bytes, mut missed_deadline) = (0, false);
    let event = loop {
        if let Ok(event) = events.recv_timeout(POLL_INTERVAL) {
            break Some(event);
        }
        let family = Family::now()?;
        peak_bytes = peak_bytes.max(family.memory_bytes());
        missed_deadline = started.elapsed() > budget.deadline();
        let is_over_budget = family.cpu_time() > budget.time || peak_bytes > budget.memory_bytes;
        if missed_deadline || is_over_budget || output_bytes() > OUTPUT_LIMIT {
            break None;
        }
    };
    let elapsed = started.elapsed();
    if !matches!(event, Some(Event::Exited)) {
        Family::now()?.kill();
    }
    let status = waiter.join().expect("waiting does not panic")?;
    let measured = system::finish(leader)?;
    if matches!(event, Some(Event::Abandoned)) {
        fs_err::remove_dir_all(&files)?;
    }
    // A sample proves that the limit was passed, but is too coarse to report otherwise.
    let proven_excess = (peak_bytes > budget.memory_bytes).then_some(peak_bytes);
    Ok(Usage {
        exit_code: status.code(),
        ending: status.to_string(),
        missed_deadline,
        time: measured.map_or(elapsed, |(time, _)| time),
        memory_bytes: measured.map(|(_, bytes)| bytes.max(peak_bytes)).or(proven_excess),
        output_bytes: output_bytes(),
    })
}
