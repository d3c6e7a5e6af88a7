//! What is worth saying of runs that passed, but came near a limit or read slowly.

use std::time::Duration;

use anyhow::Result;
use referee::languages::SlowIo;
use referee::{MB, seconds};

use super::causes::profile;
use super::words::{megabytes, percent, place_and_code};
use crate::examiner::Examiner;
use crate::profile::Profile;
use crate::tally::{Slowest, Tally};

/// A run with so many lines in or out, and of this length, can be slow for how it reads or writes.
const MANY_LINES: usize = 20_000;
const LONG_RUN: Duration = Duration::from_millis(100);

/// Sentences for the end of the last line. A note on slow reading or writing goes to the listener.
pub fn close_calls(examiner: &Examiner, tally: &Tally) -> Result<Vec<String>> {
    let limits = examiner.attempt.limits();
    let mut sentences = Vec::new();
    if let Some(slowest) = &tally.slowest {
        sentences.extend(on_time(examiner, slowest)?);
    }
    let own_bytes = tally.most_memory_bytes.saturating_sub(limits.runtime_bytes);
    if own_bytes > limits.memory_bytes / 2 && own_bytes <= limits.memory_bytes {
        let (test, size) = (&tally.most_memory_test, megabytes(own_bytes));
        sentences
            .push(format!("Close call: {test} took {size} of {} MB", limits.memory_bytes / MB));
    }
    let allowance = &examiner.attempt.allowance;
    sentences.extend(allowance.defaults_in_reach(tally.longest_time(), tally.most_memory_bytes));
    Ok(sentences)
}

fn on_time(examiner: &Examiner, slowest: &Slowest) -> Result<Option<String>> {
    let limit = examiner.attempt.limits().time;
    let is_close = slowest.time > limit / 2 && slowest.time <= limit;
    let habits = slow_habits(examiner, slowest);
    if !is_close && habits.is_empty() {
        return Ok(None);
    }
    let listener = &examiner.builder.listener;
    let profile = listener
        .waiting_for("learning where the time goes", || profile(examiner, &slowest.case.input))?;
    if let Some(note) = profile.as_ref().and_then(|profile| note_on_habits(profile, &habits)) {
        listener.note(&note);
    }
    if !is_close {
        return Ok(None);
    }
    let mut sentence = format!(
        "Close call: {} took {} of {}",
        slowest.case.name,
        seconds(slowest.time),
        seconds(limit)
    );
    if let Some(profile) = profile
        && let Some(top) = profile.time().first()
    {
        sentence += &format!(
            ", {} of it{} at {}",
            percent(top.share),
            profile.caveat(),
            place_and_code(&profile.source, top.line)
        );
    }
    Ok(Some(sentence))
}

/// The slow ways to read or write that the attempt uses, if its slowest run is long enough to matter.
fn slow_habits(examiner: &Examiner, slowest: &Slowest) -> Vec<&'static SlowIo> {
    let attempt = &examiner.attempt;
    let (Some(language), Some(source)) = (attempt.code.language(), &attempt.program.source) else {
        return Vec::new();
    };
    let lines = slowest.case.input.lines().count().max(slowest.output_lines);
    if lines < MANY_LINES || slowest.time < LONG_RUN {
        return Vec::new();
    }
    let is_used = |habit: &&SlowIo| {
        source.contains(habit.mark) && !habit.cured_by.iter().any(|cure| source.contains(cure))
    };
    language.facts().slow_io.iter().filter(is_used).collect()
}

/// A note, if most of the time goes on lines with those habits.
fn note_on_habits(profile: &Profile, habits: &[&SlowIo]) -> Option<String> {
    let mut total = 0.0;
    let mut worst = None;
    for slow in profile.time() {
        let code = profile.source.text_of(slow.line);
        if let Some(habit) = habits.iter().find(|habit| code.contains(habit.mark)) {
            total += slow.share;
            worst.get_or_insert((slow.line, habit.cure));
        }
    }
    let (line, cure) = worst.filter(|_| total >= 0.5)?;
    Some(format!(
        "note: {} of the slowest run{} goes on reading or writing line by line, which can be far slower \
         on the judge. The most is at {}. The usual cure: {cure}",
        percent(total),
        profile.caveat(),
        profile.source.place(line),
    ))
}
