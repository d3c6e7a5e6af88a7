//! A run that is connected to the terminal: its output is shown as it comes.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use referee::{Activity, Feed, Limits, Program, Run, clean_input};

use crate::terminal::Terminal;

/// How long a pipe may take to close, after the program has ended.
const PIPE_PATIENCE: Duration = Duration::from_millis(300);

/// What came of such a run.
pub struct Relayed {
    pub run: Run,
    /// What was typed or piped in, if that is known to be all of it.
    pub input: Option<String>,
}

/// Runs a program on `input`, or with none on our own stdin.
pub fn relay(
    program: &Program,
    input: Option<&str>,
    limits: Limits,
    terminal: &Terminal,
) -> Result<Relayed> {
    let session = program.start(input, &[], limits)?;
    let pieces = input.is_none().then(|| feed_stdin(session.feed()));
    // A traceback comes in pieces, and a file's name can only be put right in a whole line.
    let mut open_line = Vec::new();
    let show_stderr = |bytes: &[u8]| match (&program.source, str::from_utf8(bytes)) {
        (Some(source), Ok(text)) => {
            terminal.pass_on(io::stderr(), source.relocate(text).as_bytes())
        }
        _ => terminal.pass_on(io::stderr(), bytes),
    };
    let run = session.finish(|activity| match activity {
        Activity::Stdout(bytes) => terminal.pass_on(io::stdout(), bytes),
        Activity::Stderr(bytes) => {
            open_line.extend(bytes);
            if let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') {
                let rest = open_line.split_off(open_line.len() - bytes.len() + end + 1);
                show_stderr(&std::mem::replace(&mut open_line, rest));
            }
        }
        // It may be a prompt.
        Activity::Idle => show_stderr(&std::mem::take(&mut open_line)),
        Activity::Busy => {}
    })?;
    show_stderr(&open_line);
    if [&run.stdout, &run.stderr].iter().any(|text| !text.is_empty() && !text.ends_with('\n')) {
        terminal.pass_on(io::stderr(), b"\n");
    }
    Ok(Relayed { run, input: pieces.and_then(|pieces| whole_input(&pieces)) })
}

/// Passes our stdin on as it comes, and also gives each piece.
fn feed_stdin(feed: Feed) -> Receiver<Vec<u8>> {
    let (sender, pieces) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 15];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
            feed.write(&buffer[..length]);
        }
        feed.close();
    });
    pieces
}

fn whole_input(pieces: &Receiver<Vec<u8>>) -> Option<String> {
    let mut bytes = Vec::new();
    while bytes.len() <= format::SIZE_LIMIT {
        match pieces.recv_timeout(PIPE_PATIENCE) {
            Ok(piece) => bytes.extend(piece),
            // A person has typed all that the program wanted. A pipe may have more to come.
            Err(RecvTimeoutError::Timeout) if !io::stdin().is_terminal() => return None,
            Err(_) => return Some(clean_input(&String::from_utf8_lossy(&bytes))),
        }
    }
    None
}
