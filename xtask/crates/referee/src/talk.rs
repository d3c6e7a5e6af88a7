//! An attempt and an interactor, each reading what the other writes. All of it passes through us.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use crate::cases::Case;
use crate::excerpt::section;
use crate::judge_program::JudgeProgram;
use crate::process::{Activity, Feed, LOG_FILE, Limits, Program, Run, TextFile};
use crate::verdict::{Failure, Outcome, Verdict, run_failure};

/// After this long with no word and no computing, each is waiting for the other.
const SILENCE: Duration = Duration::from_millis(1500);
/// How long an interactor that has rejected may take to exit, after the attempt died of the news.
const GRACE: Duration = Duration::from_millis(200);
const LINES_KEPT: usize = 12;
const BYTES_OF_A_LINE: usize = 700;

/// What came of an interactive run.
pub struct Conversation {
    pub outcome: Outcome,
    /// What the interactor wrote in its log.
    pub log: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Attempt,
    Interactor,
}

struct Line {
    speaker: Side,
    bytes: Vec<u8>,
}

/// A conversation so far.
struct Talk {
    last_lines: VecDeque<Line>,
    last_activity: Instant,
    is_stalled: bool,
    first_to_end: Option<Side>,
}

/// Runs an attempt against an interactor.
pub fn converse(
    interactor: &JudgeProgram,
    attempt: &Program,
    case: &Case,
    limits: Limits,
) -> Result<Conversation> {
    let mut files =
        vec![TextFile { name: "input", text: &case.input }, TextFile { name: LOG_FILE, text: "" }];
    if let Some(answer) = &case.expected {
        files.push(TextFile { name: "answer", text: answer });
    }
    let interactor_program = interactor.program(case.input.len())?;
    let interactor_session = interactor_program.start(None, &files, Limits::GENEROUS)?;
    let attempt_session = attempt.start(None, &[], limits)?;
    let to_interactor = interactor_session.feed();
    let to_attempt = attempt_session.feed();
    let talk = Mutex::new(Talk::new());
    let relay = |speaker: Side, listener: &Feed, activity: Activity| {
        let is_stalled = talk.lock().note(speaker, &activity);
        if let Activity::Stdout(bytes) = activity {
            listener.write(bytes);
        } else if is_stalled {
            to_attempt.stop();
            to_interactor.stop();
        }
    };
    let (attempt_run, interactor_run) = thread::scope(|scope| {
        let (is_running, has_ended) = mpsc::channel::<()>();
        let interactor_thread = scope.spawn(|| {
            let run = interactor_session.finish(|it| relay(Side::Interactor, &to_attempt, it));
            talk.lock().first_to_end.get_or_insert(Side::Interactor);
            drop(is_running);
            if has_ended_well(&run) {
                to_attempt.close()
            } else {
                to_attempt.stop()
            }
            run
        });
        let run = attempt_session.finish(|it| relay(Side::Attempt, &to_interactor, it));
        if !has_ended_well(&run) {
            let _ = has_ended.recv_timeout(GRACE);
        }
        talk.lock().first_to_end.get_or_insert(Side::Attempt);
        to_interactor.close();
        (run, interactor_thread.join().expect("relaying does not panic"))
    });
    let attempt_run = attempt_run?;
    let interactor_run = interactor_run.context("the interactor failed")?;
    let talk = talk.into_inner();
    let failure = if talk.is_stalled {
        Some(stall(&attempt_run, &interactor_run)?)
    } else {
        talk.rule(&attempt_run, limits, interactor, &interactor_run)?
    };
    let outcome = Outcome { talk: Some(talk.transcript()), ..Outcome::new(attempt_run, failure) };
    Ok(Conversation { outcome, log: interactor_run.log })
}

fn has_ended_well(run: &Result<Run>) -> bool {
    run.as_ref().is_ok_and(|run| run.usage.exit_code == Some(0))
}

/// The verdict on a talk that we had to stop.
fn stall(attempt: &Run, interactor: &Run) -> Result<Failure> {
    let reason = if interactor.usage.exit_code == Some(0) {
        "still waiting after the interactor has ended"
    } else if attempt.usage.exit_code == Some(0) {
        bail!("the interactor failed: it still waits after the attempt has ended");
    } else {
        "the attempt and the interactor each wait for the other. Does the attempt end each line, and flush it?"
    };
    Ok(Failure::new(Verdict::TimeLimit, reason))
}

impl Talk {
    fn new() -> Self {
        Self {
            last_lines: VecDeque::new(),
            last_activity: Instant::now(),
            is_stalled: false,
            first_to_end: None,
        }
    }

    /// Takes note of what a side does, and tells whether the talk has stalled.
    fn note(&mut self, side: Side, activity: &Activity) -> bool {
        match activity {
            Activity::Stdout(bytes) => self.record(side, bytes),
            Activity::Busy => {}
            Activity::Stderr(_) | Activity::Idle => {
                self.is_stalled |= self.last_activity.elapsed() > SILENCE;
                return self.is_stalled;
            }
        }
        self.last_activity = Instant::now();
        false
    }

    fn record(&mut self, speaker: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.last_lines.back_mut() {
                Some(line) if line.speaker == speaker && !line.bytes.ends_with(b"\n") => {
                    line.bytes.truncate(BYTES_OF_A_LINE);
                    line.bytes.extend(piece);
                }
                _ => self.last_lines.push_back(Line { speaker, bytes: piece.into() }),
            }
            if self.last_lines.len() > LINES_KEPT {
                self.last_lines.pop_front();
            }
        }
    }

    fn transcript(&self) -> String {
        let mut text = String::new();
        for Line { speaker, bytes } in &self.last_lines {
            let who = if *speaker == Side::Attempt { "attempt:   " } else { "interactor:" };
            text += &format!("{who} {}\n", String::from_utf8_lossy(bytes).trim_end());
        }
        text
    }

    /// When one side ends, the other may die of it. So the verdict belongs to the first.
    fn rule(
        &self,
        attempt: &Run,
        limits: Limits,
        interactor: &JudgeProgram,
        interactor_run: &Run,
    ) -> Result<Option<Failure>> {
        let failure = run_failure(&attempt.usage, limits);
        let is_own_fault = failure.as_ref().is_some_and(|failure| {
            self.first_to_end == Some(Side::Attempt) || failure.verdict != Verdict::RuntimeError
        });
        if interactor_run.usage.exit_code == Some(0) || is_own_fault {
            return Ok(failure);
        }
        let stderr = &interactor_run.stderr;
        if let Some(exception) = uncaught_exception(stderr) {
            if exception.starts_with("EOFError") || exception.contains("NoSuchElement") {
                let reason = "the attempt ended before the talk was over";
                return Ok(Some(Failure::new(Verdict::WrongAnswer, reason)));
            }
            if !exception.contains("AssertionError") {
                let said = section("it says", stderr.trim());
                let talk = section("the talk ends with", &self.transcript());
                bail!("the interactor crashed; {said}{}", talk.trim_end());
            }
        }
        match interactor.ruling(interactor_run, stderr) {
            Some(Failure { verdict: Verdict::CheckerFailed, reason }) => bail!(reason),
            ruling => Ok(ruling),
        }
    }
}

/// The line that names an exception. A script exits with 1 when it crashes, just as when it rejects.
fn uncaught_exception(stderr: &str) -> Option<&str> {
    if let Some(line) = stderr.lines().find(|line| line.starts_with("Exception in thread")) {
        return Some(line);
    }
    let has_traceback = stderr.lines().any(|line| line.starts_with("  File "));
    if has_traceback { stderr.lines().last() } else { None }
}
