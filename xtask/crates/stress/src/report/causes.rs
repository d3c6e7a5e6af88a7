//! What we can tell of the cause of a failure. What cannot be measured is left unsaid.

use std::time::Duration;

use anyhow::Result;
use referee::{Built, NotInstalled, Verdict, languages, seconds};

use super::words::{percent, place_and_code};
use crate::attempt::{Attempt, Code};
use crate::checks::CheckedRun;
use crate::examiner::Examiner;
use crate::profile::Profile;
use crate::trial::Trial;

/// A slow run is sampled for twice its limit, within these bounds.
const SHORTEST_SAMPLING: Duration = Duration::from_secs(1);
const LONGEST_SAMPLING: Duration = Duration::from_secs(5);
const MOST_LINES: usize = 3;
/// A line with less of the time than this is not worth a look.
const LEAST_SHARE: f64 = 0.08;
/// A line is named for the memory if it took at least this part of the growth.
const LEAST_MEMORY_SHARE: f64 = 0.25;

/// Whether a build with checks on that is still compiling is waited for, to explain a wrong answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    Wait,
    UseWhatIsBuilt,
}

/// Lines on why the attempt failed.
pub fn causes(examiner: &Examiner, trial: &Trial, patience: Patience) -> Result<Vec<String>> {
    let listener = &examiner.builder.listener;
    let mut lines = Vec::new();
    match trial.verdict() {
        Verdict::TimeLimit => {
            let (time, faster) = listener.waiting_for("learning where the time goes", || {
                std::thread::scope(|scope| {
                    let faster = scope.spawn(|| faster_choice(examiner, trial));
                    (slow_lines(examiner, trial), faster.join().expect("it does not panic"))
                })
            });
            lines.extend(time?);
            lines.extend(faster?);
        }
        Verdict::MemoryLimit => {
            let what = "learning where the memory goes";
            lines.extend(listener.waiting_for(what, || large_lines(examiner, trial))?);
        }
        Verdict::FailedCheck | Verdict::Unjudged => {}
        _ => lines.extend(finding(examiner, trial, patience)?),
    }
    lines.extend(wrong_encoding(&examiner.attempt, trial));
    lines.extend(examiner.attempt.warnings());
    Ok(lines)
}

/// Samples the attempt on an input. An interactive one cannot run by itself.
pub(super) fn profile(examiner: &Examiner, input: &str) -> Result<Option<Profile>> {
    if examiner.referee.is_interactive() {
        return Ok(None);
    }
    let time = (examiner.attempt.limits().time * 2).clamp(SHORTEST_SAMPLING, LONGEST_SAMPLING);
    Profile::of(&examiner.attempt, input, time, examiner.builder)
}

fn slow_lines(examiner: &Examiner, trial: &Trial) -> Result<Vec<String>> {
    // One that waits uses no time.
    if trial.outcome.run.usage.missed_deadline {
        return Ok(Vec::new());
    }
    let Some(profile) = profile(examiner, &trial.case().input)? else { return Ok(Vec::new()) };
    let mut lines = Vec::new();
    for slow in profile.time().iter().take(MOST_LINES).filter(|line| line.share >= LEAST_SHARE) {
        lines.push(format!(
            "  {:>4} {}",
            percent(slow.share),
            place_and_code(&profile.source, slow.line)
        ));
    }
    if !lines.is_empty() {
        lines.insert(0, format!("where the time goes{}:", profile.caveat()));
    }
    Ok(lines)
}

fn large_lines(examiner: &Examiner, trial: &Trial) -> Result<Vec<String>> {
    let Some(profile) = profile(examiner, &trial.case().input)? else { return Ok(Vec::new()) };
    if profile.grown_bytes() < examiner.attempt.limits().memory_bytes / 2 {
        return Ok(Vec::new());
    }
    let caveat = profile.caveat();
    let mut lines = Vec::new();
    if let Some(call) = profile.recursions().first().filter(|call| call.share >= 0.5) {
        let place = place_and_code(&profile.source, call.line);
        lines.push(format!("the memory grows{caveat} inside a deep recursion through {place}"));
    }
    for large in profile.memory().iter().filter(|line| line.share >= LEAST_MEMORY_SHARE) {
        lines.push(format!(
            "{} of the memory{caveat} is taken at {}",
            percent(large.share),
            place_and_code(&profile.source, large.line)
        ));
    }
    lines.truncate(MOST_LINES);
    Ok(lines)
}

/// How the same file does in a faster language on the judge's menu.
fn faster_choice(examiner: &Examiner, trial: &Trial) -> Result<Option<String>> {
    let Code::File { path, language } = &examiner.attempt.code else { return Ok(None) };
    let Some(language) = language.faster_choice().and_then(languages::called) else {
        return Ok(None);
    };
    let (name, key) = (language.facts().name, language.facts().key);
    let code = Code::File { path: path.clone(), language };
    let program = match code.build(examiner.builder) {
        Ok(Built::Ready(program)) => program,
        Ok(Built::Refused(_)) => return Ok(None),
        Err(error) if error.is::<NotInstalled>() => {
            let cure = format!("install it, and give --lang {key}");
            return Ok(Some(format!(
                "The judge also offers {name}, which is often faster. To try it here, {cure}."
            )));
        }
        Err(error) => return Err(error),
    };
    let faster =
        Attempt::new(code, program, examiner.problem, examiner.given_limits, examiner.builder);
    let outcome = examiner.referee.judge(&faster.program, trial.case(), faster.limits())?;
    if !outcome.is_accepted() {
        return Ok(Some(format!("With {name}, this input fails too ({}).", outcome.verdict)));
    }
    let time = seconds(outcome.run.usage.time);
    Ok(Some(format!(
        "With {name}, this input takes {time}. The judge offers {name}: test it with --lang {key}."
    )))
}

/// What the checks say of a failure of the plain build.
fn finding(examiner: &Examiner, trial: &Trial, patience: Patience) -> Result<Option<String>> {
    let Some(checks) = &examiner.attempt.checks else { return Ok(None) };
    let is_slow_to_build = checks.checking.finds_undefined_behaviour && !checks.are_ready();
    // A crash has no other explanation.
    if is_slow_to_build
        && patience == Patience::UseWhatIsBuilt
        && trial.verdict() != Verdict::RuntimeError
    {
        return Ok(None);
    }
    Ok(match checks.run(&examiner.referee, trial.case(), examiner.attempt.limits(), None)? {
        CheckedRun::Finding(finding) => {
            Some(format!("{finding} (seen in a second run, with checks on)"))
        }
        CheckedRun::Clean | CheckedRun::Inconclusive(_) => None,
    })
}

/// A file in an old code page prints its text in that code page. A web form would have mended it.
fn wrong_encoding(attempt: &Attempt, trial: &Trial) -> Option<String> {
    let source = attempt.program.source.as_ref()?;
    let is_garbled = trial.verdict().is_on_the_answer() && !trial.outcome.run.stdout.is_ascii();
    (is_garbled && source.contains("\u{fffd}")).then(|| {
        format!("{} is not UTF-8 text, so what it prints is garbled: save it as UTF-8", source.path)
    })
}
