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
use crate::process::{Activity, Feed, LOG_FILE, Limits, Program, Run};
use crate::verdict::{Failure, Outcome, Verdict, run_failure};

/// After this long with no word and no computing, each is waiting for the other.
const SILENCE: Duration = Duration::from_millis(1500);
/// How long an interactor that has rejected may take to exit, after the attempt died of the news.
const GRACE: Duration = Duration::from_millis(200);
const LINES_KEPT: usize = 12;
const BYTES_OF_A_LINE: usize = 700;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Attempt,
    Interactor,
}

struct Talk<'a> {
    interactor: &'a JudgeProgram,
    lines: VecDeque<(Side, Vec<u8>)>,
    last_activity: Instant,
    is_stalled: bool,
    first_to_end: Option<Side>,
}

/// The verdict, and what the interactor wrote in its log.
pub fn converse(
    interactor: &JudgeProgram,
    attempt: &Program,
    case: &Case,
    limits: Limits,
) -> Result<(Outcome, String)> {
    let mut files = vec![("input", case.input.as_str()), (LOG_FILE, "")];
    files.extend(case.expected.as_deref().map(|answer| ("answer", answer)));
    let theirs = interactor.program(case.input.len())?.start(None, &files, Limits::GENEROUS)?;
    let ours = attempt.start(None, &[], limits)?;
    let (to_interactor, to_attempt) = (theirs.feed(), ours.feed());
    let (lines, last_activity) = (VecDeque::new(), Instant::now());
    let talk = Talk { interactor, lines, last_activity, is_stalled: false, first_to_end: None };
    let (talk, ended_well) = (Mutex::new(talk), |run: &Run| run.usage.exit_code == Some(0));
    let relay = |side: Side, to: &Feed, activity: Activity| {
        let is_stalled = talk.lock().note(side, &activity);
        if let Activity::Stdout(bytes) = activity {
            to.write(bytes);
        } else if is_stalled {
            to_attempt.stop();
            to_interactor.stop();
        }
    };
    let (ours, theirs) = thread::scope(|scope| {
        let (is_running, has_ended) = mpsc::channel::<()>();
        let theirs = scope.spawn(|| {
            let run = theirs.finish(|activity| relay(Side::Interactor, &to_attempt, activity));
            talk.lock().first_to_end.get_or_insert(Side::Interactor);
            drop(is_running);
            if run.as_ref().is_ok_and(ended_well) {
                to_attempt.close()
            } else {
                to_attempt.stop()
            }
            run
        });
        let ours = ours.finish(|activity| relay(Side::Attempt, &to_interactor, activity));
        if !ours.as_ref().is_ok_and(ended_well) {
            let _ = has_ended.recv_timeout(GRACE);
        }
        talk.lock().first_to_end.get_or_insert(Side::Attempt);
        to_interactor.close();
        (ours, theirs.join().expect("relaying does not panic"))
    });
    let (run, theirs, talk) = (ours?, theirs.context("the interactor failed")?, talk.lock());
    let failure = talk.rule(&run, &theirs, limits)?;
    Ok((Outcome { talk: Some(talk.last_lines()), ..Outcome::new(run, failure) }, theirs.log))
}

impl Talk<'_> {
    /// Tells whether the talk has stalled.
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

    fn record(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let open = self.lines.back().filter(|(by, line)| *by == side && !line.ends_with(b"\n"));
            if open.is_none() {
                self.lines.push_back((side, Vec::new()));
            }
            let (_, line) = self.lines.back_mut().expect("there is one now");
            line.truncate(BYTES_OF_A_LINE);
            line.extend(piece);
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }

    fn last_lines(&self) -> String {
        let line = |(side, line): &(Side, Vec<u8>)| {
            let who = if *side == Side::Attempt { "attempt:   " } else { "interactor:" };
            format!("{who} {}\n", String::from_utf8_lossy(line).trim_end())
        };
        self.lines.iter().map(line).collect()
    }

    /// When one side ends, the other may die of it. So the verdict belongs to the first.
    fn rule(&self, ours: &Run, theirs: &Run, limits: Limits) -> Result<Option<Failure>> {
        let has_accepted = theirs.usage.exit_code == Some(0);
        if self.is_stalled {
            // The attempt was stopped too, unless it had ended.
            let reason = match (has_accepted, ours.usage.exit_code) {
                (false, Some(0)) => {
                    bail!("the interactor failed: it still waits after the attempt has ended")
                }
                (true, _) => "still waiting after the interactor has ended",
                (false, _) => {
                    "the attempt and the interactor each wait for the other. Does the attempt end each line, and flush it?"
                }
            };
            return Ok(Some((Verdict::TimeLimit, reason.into())));
        }
        let (failure, was_first) =
            (run_failure(&ours.usage, limits), self.first_to_end == Some(Side::Attempt));
        let is_own = |(verdict, _): &Failure| was_first || *verdict != Verdict::RuntimeError;
        if has_accepted || failure.as_ref().is_some_and(is_own) {
            return Ok(failure);
        }
        let why = match uncaught_exception(&theirs.stderr) {
            Some(line) if line.starts_with("EOFError") || line.contains("NoSuchElement") => {
                Some("the attempt ended before the talk was over".into())
            }
            Some(line) if !line.contains("AssertionError") => {
                let stderr = section("it says", theirs.stderr.trim());
                let talk = section("the talk ends with", &self.last_lines());
                bail!("the interactor crashed; {stderr}{}", talk.trim_end());
            }
            _ => self.interactor.ruling(theirs, &theirs.stderr)?,
        };
        Ok(why.map(|why| (Verdict::WrongAnswer, why)))
    }
}

/// Python and Java exit with 1 when they crash, just as when they reject.
fn uncaught_exception(stderr: &str) -> Option<&str> {
    let is_python = stderr.lines().any(|line| line.starts_with("  File \""));
    let java = stderr.lines().find(|line| line.starts_with("Exception in thread"));
    java.or(stderr.lines().last().filter(|_| is_python))
}
