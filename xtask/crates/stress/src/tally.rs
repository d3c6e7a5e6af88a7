//! The count of what was tried.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use format::{Interval, Size};
use referee::Verdict;

use crate::legality::Discard;
use crate::trial::{Authority, Trial, TrialResult};

#[derive(Default)]
pub struct Tally {
    pub total: usize,
    pub failures: usize,
    pub(crate) case_files: usize,
    /// Those whose answer nobody trusted has checked.
    pub unchecked: usize,
    /// How many answers could not be judged, and the one to the shortest input.
    pub unjudged: (usize, Option<Trial>),
    pub(crate) with_checks: usize,
    pub(crate) discards: BTreeMap<Discard, usize>,
    /// Each with the name of its test.
    pub most_time: (Duration, String),
    pub most_memory: (u64, String),
    /// How often the reference failed, and the shortest account of it.
    pub reference_failures: (usize, Option<String>),
    /// The rest is of the generated inputs alone. By source: all of them, the different ones, and
    /// those that were not run again.
    pub(crate) by_source: BTreeMap<String, (usize, HashSet<u64>)>,
    pub(crate) repeats: BTreeMap<String, usize>,
    pub(crate) by_size: BTreeMap<Size, usize>,
    pub(crate) longest_bytes: usize,
    pub(crate) full_cases: usize,
    pub(crate) answered: BTreeMap<Authority, usize>,
    pub(crate) unanswered: BTreeMap<Size, usize>,
    pub(crate) reach: Vec<Interval>,
    /// By the hash of an output, how many different inputs gave it, and how it begins.
    pub(crate) outputs: HashMap<u64, (usize, String)>,
    hasher: RandomState,
}

impl Tally {
    /// Gives the trial back if it is a failure.
    pub fn add(&mut self, result: TrialResult) -> Option<Trial> {
        let TrialResult { discards, reference_failure, trial } = result;
        discards.into_iter().for_each(|discard| *self.discards.entry(discard).or_default() += 1);
        let (count, shortest) = &mut self.reference_failures;
        *count += usize::from(reference_failure.is_some());
        *shortest = shortest.take().into_iter().chain(reference_failure).min_by_key(String::len);
        let trial = trial.inspect(|trial| self.count(trial))?;
        if trial.outcome.verdict == Verdict::Unjudged {
            let (count, shortest) = &mut self.unjudged;
            *count += 1;
            *shortest =
                shortest.take().into_iter().chain([trial]).min_by_key(|it| it.case.input.len());
            return None;
        }
        trial.has_failed().then_some(trial)
    }

    fn count(&mut self, trial: &Trial) {
        let (Trial { case, outcome, size, reach, .. }, usage) = (trial, &trial.outcome.run.usage);
        self.total += 1;
        self.failures += usize::from(trial.has_failed());
        self.unchecked += usize::from(!trial.has_trusted_answer());
        self.with_checks += usize::from(trial.has_checks_on);
        self.most_time = self.most_time.clone().max((usage.time, case.name.clone()));
        self.most_memory = self.most_memory.clone().max((usage.memory_bytes, case.name.clone()));
        if trial.is_stored {
            return self.case_files += 1;
        }
        *self.by_size.entry(*size).or_default() += 1;
        *match &trial.authority {
            Some(authority) => self.answered.entry(authority.clone()).or_default(),
            None => self.unanswered.entry(*size).or_default(),
        } += 1;
        self.longest_bytes = self.longest_bytes.max(case.input.len());
        self.full_cases = self.full_cases.max(trial.full_cases.unwrap_or(0));
        self.reach.resize(self.reach.len().max(reach.len()), Interval::EMPTY);
        self.reach.iter_mut().zip(reach).for_each(|(all, one)| *all = all.join(*one));
        let (count, different) = self.by_source.entry(trial.source.clone()).or_default();
        *count += 1;
        if different.insert(self.hasher.hash_one(&case.input)) && outcome.talk.is_none() {
            let output = outcome.run.stdout.trim();
            // Many test cases with one answer each are no more varied than one.
            let first = output.lines().next().unwrap_or_default();
            let output = if output.lines().all(|line| line == first) { first } else { output };
            let start = || (0, format!("{output:.41}"));
            self.outputs.entry(self.hasher.hash_one(output)).or_insert_with(start).0 += 1;
        }
    }

    /// The generated ones.
    pub fn inputs(&self) -> usize {
        self.total - self.case_files
    }
}
