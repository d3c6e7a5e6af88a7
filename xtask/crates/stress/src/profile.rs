//! Where a run's time and memory go, by sampling its stack.
//!
//! A language's sampler writes a log. A line that starts with `Stack` begins a sample, and the lines
//! below it name its frames, innermost first. A line `Memory N` gives the peak so far, in KB. Each
//! sample belongs to its innermost frame in the user's file, so a library's time goes to its caller.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use referee::{Builder, Limits, MB, SourceMap};

use crate::attempt::{Attempt, Code};

/// With fewer samples than this, shares are left to chance.
const LEAST_SAMPLES: usize = 15;
/// A sample with so many frames in the user's file is deep in a recursion.
const DEEP: usize = 30;
const SAMPLER_BYTES: u64 = 16 * MB;

/// The samples of one run.
pub struct Profile {
    pub source: Arc<SourceMap>,
    /// The runtime that was sampled, if that is not the attempt's own.
    stand_in: Option<String>,
    samples: Vec<Sample>,
}

/// A line of the user's file, with its part of the whole, from 0 to 1.
#[derive(Debug, PartialEq)]
pub struct Share {
    pub line: usize,
    pub share: f64,
}

#[derive(Default)]
struct Sample {
    /// Its frames in the user's file, innermost first.
    lines: Vec<usize>,
    /// Its part of the memory's growth.
    bytes: f64,
}

impl Profile {
    /// Runs the attempt on an input for up to `time`. `None` if it cannot be sampled.
    pub fn of(
        attempt: &Attempt,
        input: &str,
        time: Duration,
        builder: &Builder,
    ) -> Result<Option<Self>> {
        let Code::File { path, language } = &attempt.code else { return Ok(None) };
        let Some(sampler) = language.sampler(path, &attempt.program, builder)? else {
            return Ok(None);
        };
        let Some(source) = sampler.source.clone() else { return Ok(None) };
        let usual = attempt.limits();
        let limits = Limits { time, memory_bytes: usual.memory_bytes + SAMPLER_BYTES, ..usual };
        let run = sampler.run(input, limits)?;
        // Such as when `addr2line` is not installed.
        let Ok(log) = language.with_line_numbers(&sampler, run.log) else { return Ok(None) };
        let stand_in = (sampler.dialect != attempt.program.dialect).then_some(sampler.dialect);
        let samples = samples(&log, &source, run.usage.memory_bytes);
        Ok(Some(Self { source, stand_in, samples }))
    }

    /// What to say after a share, so that a stand-in's is not taken for the attempt's own.
    pub fn caveat(&self) -> String {
        self.stand_in
            .as_ref()
            .map_or(String::new(), |runtime| format!(" (as measured in {runtime})"))
    }

    /// The lines by their share of the time, largest first.
    pub fn time(&self) -> Vec<Share> {
        if self.samples.len() < LEAST_SAMPLES {
            return Vec::new();
        }
        shares(self.samples.iter().map(|sample| (sample.lines.first().copied(), 1.0)))
    }

    /// The lines by their share of the memory's growth, largest first.
    pub fn memory(&self) -> Vec<Share> {
        shares(self.samples.iter().map(|sample| (sample.lines.first().copied(), sample.bytes)))
    }

    /// The same, by the call that a deep recursion was going through as the memory grew.
    pub fn recursions(&self) -> Vec<Share> {
        shares(self.samples.iter().map(|sample| (sample.recursive_call(), sample.bytes)))
    }

    /// How much of the memory's growth was seen.
    pub fn grown_bytes(&self) -> u64 {
        self.samples.iter().map(|sample| sample.bytes).sum::<f64>() as u64
    }
}

impl Sample {
    fn recursive_call(&self) -> Option<usize> {
        if self.lines.len() < DEEP {
            return None;
        }
        let (_, &commonest) = self.lines.iter().sorted().dedup_with_count().max()?;
        Some(commonest)
    }
}

/// Adds up weights by line. A weight with no line counts only towards the whole.
fn shares(weights: impl Iterator<Item = (Option<usize>, f64)>) -> Vec<Share> {
    let mut whole = 0.0;
    let mut by_line: BTreeMap<usize, f64> = BTreeMap::new();
    for (line, weight) in weights.filter(|(_, weight)| *weight > 0.0) {
        whole += weight;
        if let Some(line) = line {
            *by_line.entry(line).or_default() += weight;
        }
    }
    let shares = by_line.into_iter().map(|(line, weight)| Share { line, share: weight / whole });
    shares.sorted_by(|a, b| b.share.total_cmp(&a.share)).collect()
}

/// Reads a log. The memory that grew between two readings is shared by the samples between them.
fn samples(log: &str, source: &SourceMap, final_bytes: u64) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    let mut last_reading: Option<u64> = None;
    let mut first_since_reading = 0;
    // The same few frames come thousands of times.
    let mut known_frames: HashMap<&str, Vec<usize>> = HashMap::new();
    let final_reading = format!("Memory {}", final_bytes / 1024);
    for text in log.lines().chain([final_reading.as_str()]) {
        if text.starts_with("Stack") {
            samples.push(Sample::default());
        } else if let Some(Ok(kilobytes)) = text.strip_prefix("Memory ").map(str::parse::<u64>) {
            // With no new sample, the growth waits for the next reading.
            let since = &mut samples[first_since_reading..];
            if since.is_empty() && last_reading.is_some() {
                continue;
            }
            let grown = last_reading.map_or(0, |last| kilobytes.saturating_sub(last) * 1024);
            let each = grown as f64 / since.len() as f64;
            for sample in since {
                sample.bytes = each;
            }
            last_reading = Some(kilobytes);
            first_since_reading = samples.len();
        } else if let Some(sample) = samples.last_mut() {
            let lines =
                known_frames.entry(text).or_insert_with(|| source.lines_in(&source.relocate(text)));
            sample.lines.extend(&*lines);
        }
    }
    samples
}
