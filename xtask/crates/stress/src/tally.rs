//! The count of what was tried.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;
use format::{Interval, Size};
use referee::{Case, Verdict};

use crate::checks::CheckedRun;
use crate::discard::Discard;
use crate::examiner::{Examiner, Tried};
use crate::hearing::{Heard, hear};
use crate::ruling::{Authority, Doubt};
use crate::trial::Trial;

/// Figures on all the trials of one command.
#[derive(Default)]
pub struct Tally {
    /// The trials that got a verdict, and the failures among them.
    pub total: usize,
    pub failures: usize,
    pub(crate) case_files: usize,
    /// Those whose answer nobody trusted has checked.
    pub(crate) unchecked: usize,
    pub(crate) unjudged: usize,
    pub shortest_unjudged: Option<Trial>,
    pub(crate) doubts: BTreeMap<Doubt, usize>,
    pub shortest_doubted: Option<Doubted>,
    pub(crate) reference_failures: usize,
    /// The account of the shortest input that the references crashed on.
    pub(crate) shortest_reference_failure: Option<String>,
    pub(crate) discards: BTreeMap<Discard, usize>,
    pub(crate) with_checks: usize,
    /// Why a run with checks on showed nothing, if one did not.
    pub(crate) failed_checking: Option<&'static str>,
    pub(crate) warm_runs: usize,
    /// The tests of `judge` that a search had no time for.
    pub(crate) unreached: usize,
    pub(crate) slowest: Option<Slowest>,
    pub(crate) most_memory_bytes: u64,
    pub(crate) most_memory_test: String,
    pub(crate) generated: Generated,
}

/// A failure that proves nothing.
pub struct Doubted {
    pub trial: Trial,
    pub doubt: Doubt,
}

/// The run that took the longest.
pub struct Slowest {
    pub case: Case,
    pub time: Duration,
    pub output_lines: usize,
}

/// Figures on the generated inputs alone.
#[derive(Default)]
pub struct Generated {
    pub by_source: BTreeMap<String, FromSource>,
    pub by_size: BTreeMap<Size, usize>,
    pub longest_bytes: usize,
    pub full_cases: usize,
    pub answered: BTreeMap<Authority, usize>,
    pub unanswered: BTreeMap<Size, usize>,
    pub reach: Vec<Interval>,
    /// By the hash of the output.
    pub outputs: HashMap<u64, Output>,
    hasher: RandomState,
}

/// The inputs of one source.
#[derive(Default)]
pub struct FromSource {
    pub tried: usize,
    /// Those that were not run, as they had passed before.
    pub repeats: usize,
    /// The hashes of the different ones.
    pub different: HashSet<u64>,
}

/// How many different inputs gave one output, and how it begins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Output {
    pub count: usize,
    pub start: String,
}

impl Tally {
    /// How many generated inputs got a verdict.
    pub fn inputs(&self) -> usize {
        self.total - self.case_files
    }

    /// How many inputs were set aside.
    pub fn doubted(&self) -> usize {
        self.doubts.values().sum()
    }

    pub(crate) fn longest_time(&self) -> Duration {
        self.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.time)
    }

    /// Hears what came of a test, tells the sources, and counts it.
    pub(crate) fn take(&mut self, examiner: &Examiner, tried: Tried) -> Result<Option<Heard>> {
        let heard = tried.trial.map(|trial| hear(examiner, trial)).transpose()?;
        let trial = heard.as_ref().map(|heard| &heard.trial);
        examiner.inputs.hear(&tried.test, trial, &tried.discards);
        for discard in tried.discards {
            *self.discards.entry(discard).or_default() += 1;
        }
        if let Some(heard) = &heard {
            self.count(heard);
        }
        Ok(heard)
    }

    fn count(&mut self, Heard { trial, doubt }: &Heard) {
        let is_shorter = |other: &Trial| trial.case().input.len() < other.case().input.len();
        if let Some(account) = &trial.reference_failure {
            self.reference_failures += 1;
            let known = &mut self.shortest_reference_failure;
            if known.as_ref().is_none_or(|known| account.len() < known.len()) {
                *known = Some(account.clone());
            }
        }
        if let Some(doubt) = doubt {
            *self.doubts.entry(doubt.clone()).or_default() += 1;
            if self.shortest_doubted.as_ref().is_none_or(|known| is_shorter(&known.trial)) {
                self.shortest_doubted =
                    Some(Doubted { trial: trial.clone(), doubt: doubt.clone() });
            }
            return;
        }
        self.total += 1;
        self.failures += usize::from(trial.has_failed());
        self.unchecked += usize::from(!trial.has_trusted_answer());
        self.warm_runs += usize::from(trial.was_warm);
        if trial.verdict() == Verdict::Unjudged {
            self.unjudged += 1;
            if self.shortest_unjudged.as_ref().is_none_or(is_shorter) {
                self.shortest_unjudged = Some(trial.clone());
            }
        }
        self.count_checks(trial);
        self.count_usage(trial);
        if trial.candidate.is_stored() {
            self.case_files += 1;
        } else {
            self.generated.count(trial);
        }
    }

    pub(crate) fn count_checks(&mut self, trial: &Trial) {
        match trial.checked_run {
            Some(CheckedRun::Clean | CheckedRun::Finding(_)) => self.with_checks += 1,
            Some(CheckedRun::Inconclusive(why)) => self.failed_checking = Some(why),
            None => {}
        }
    }

    fn count_usage(&mut self, trial: &Trial) {
        let run = &trial.outcome.run;
        if run.usage.time > self.longest_time() {
            let output_lines = run.stdout.lines().count();
            self.slowest =
                Some(Slowest { case: trial.case().clone(), time: run.usage.time, output_lines });
        }
        if run.usage.memory_bytes > self.most_memory_bytes {
            self.most_memory_bytes = run.usage.memory_bytes;
            self.most_memory_test = trial.case().name.clone();
        }
    }
}

impl Generated {
    /// How many were not run, as they had passed before.
    pub fn repeats(&self) -> usize {
        self.by_source.values().map(|source| source.repeats).sum()
    }

    fn count(&mut self, trial: &Trial) {
        let candidate = &trial.candidate;
        *self.by_size.entry(candidate.size).or_default() += 1;
        match &trial.authority {
            Some(authority) => *self.answered.entry(authority.clone()).or_default() += 1,
            None => *self.unanswered.entry(candidate.size).or_default() += 1,
        }
        self.longest_bytes = self.longest_bytes.max(candidate.case.input.len());
        self.full_cases = self.full_cases.max(candidate.full_cases.unwrap_or(0));
        self.reach.resize(self.reach.len().max(candidate.reach.len()), Interval::EMPTY);
        for (all, own) in self.reach.iter_mut().zip(&candidate.reach) {
            *all = all.join(*own);
        }
        let source = self.by_source.entry(candidate.source.clone()).or_default();
        source.tried += 1;
        let is_new = source.different.insert(self.hasher.hash_one(&candidate.case.input));
        if is_new && trial.outcome.talk.is_none() {
            self.count_output(trial.outcome.run.stdout.trim());
        }
    }

    fn count_output(&mut self, mut output: &str) {
        // Many test cases with one answer each are no more varied than one.
        let first = output.lines().next().unwrap_or_default();
        if output.lines().all(|line| line == first) {
            output = first;
        }
        let new = || Output { count: 0, start: format!("{output:.41}") };
        self.outputs.entry(self.hasher.hash_one(output)).or_insert_with(new).count += 1;
    }
}
