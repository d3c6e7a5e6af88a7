//! The account of what was tried, and where that was too little.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::answers::{Answers, Authority};
use crate::format::{Expr, Interval, Kind, Name, Total};
use crate::size::Size;
use crate::source::{Discard, Maker, Source};
use crate::trial::{Trial, Tried};

/// With fewer inputs than this, shares of them mean little.
const ENOUGH_TO_TELL: usize = 20;

#[derive(Default)]
pub struct Tally {
    pub case_files: usize,
    pub cases_with_no_answer: Vec<String>,
    /// The rest is of the generated inputs alone.
    pub by_size: BTreeMap<Size, usize>,
    pub longest_bytes: usize,
    pub answered: BTreeMap<Authority, usize>,
    pub unanswered: BTreeMap<Size, usize>,
    pub with_checks: usize,
    pub discards: BTreeMap<Discard, usize>,
    /// Rounds whose input had been tried before.
    pub repeats: usize,
    /// These are of all, each with the name of its test.
    pub most_time: (Duration, String),
    pub most_memory: (u64, String),
    /// The first remark on a run that passed, and the first report of the checks.
    pub remark: Option<(String, String)>,
    pub report: Option<(String, String)>,
    /// How often the reference failed, and the shortest account of it.
    pub reference_failures: (usize, Option<String>),
    reach: Vec<Interval>,
    inputs: HashSet<u64>,
    /// By the hash of an output, how many different inputs gave it, and how it begins.
    outputs: HashMap<u64, (usize, String)>,
    hasher: RandomState,
}

/// A reason not to trust a clean report.
pub enum Gap<'a> {
    /// Each name with what it reached.
    Bounds(Vec<(&'a Name, Interval)>),
    /// The answer, and its share in percent.
    SameAnswers(String, usize),
    /// So many different inputs in so many.
    LittleVariety(usize, usize),
    /// By which rule mostly, and the share in percent.
    Discards(Discard, usize),
    /// The reference answered no input of this size or above.
    SlowReference(Size),
    NoLargest,
    /// No format fits the readers, so nobody knows which bounds were reached.
    NoFormat,
}

impl Tally {
    /// Gives the trial back, if there is one.
    pub fn add(&mut self, Tried { discards, reference_failure, trial }: Tried) -> Option<Trial> {
        discards.into_iter().for_each(|discard| *self.discards.entry(discard).or_default() += 1);
        let (count, shortest) = &mut self.reference_failures;
        *count += usize::from(reference_failure.is_some());
        *shortest = shortest.take().into_iter().chain(reference_failure).min_by_key(String::len);
        trial.inspect(|trial| self.count(trial))
    }

    fn count(
        &mut self,
        Trial { case, outcome, authority, size, reach, was_checked, report }: &Trial,
    ) {
        let (named, usage) =
            (|text: &String| (case.name.clone(), text.clone()), &outcome.run.usage);
        self.most_time = std::mem::take(&mut self.most_time).max((usage.time, case.name.clone()));
        self.most_memory =
            std::mem::take(&mut self.most_memory).max((usage.memory_bytes, case.name.clone()));
        let remark = outcome
            .remark
            .as_ref()
            .filter(|_| outcome.is_accepted() && *authority != Some(Authority::EachCaseAlone));
        self.remark = self.remark.take().or(remark.map(named));
        self.report = self.report.take().or(report.as_ref().map(named));
        let Some(size) = *size else {
            self.case_files += 1;
            self.cases_with_no_answer.extend(authority.is_none().then(|| case.name.clone()));
            return;
        };
        *self.by_size.entry(size).or_default() += 1;
        *authority.map_or_else(
            || self.unanswered.entry(size).or_default(),
            |by| self.answered.entry(by).or_default(),
        ) += 1;
        self.with_checks += usize::from(*was_checked);
        self.longest_bytes = self.longest_bytes.max(case.input.len());
        self.reach.resize(self.reach.len().max(reach.len()), Interval::EMPTY);
        self.reach.iter_mut().zip(reach).for_each(|(all, one)| *all = all.join(*one));
        if self.inputs.insert(self.hasher.hash_one(&case.input)) && outcome.talk.is_none() {
            let output = outcome.run.stdout.trim();
            // Many test cases with one answer each are no more varied than one.
            let first = output.lines().next().unwrap_or_default();
            let output = if output.lines().all(|line| line == first) { first } else { output };
            self.outputs
                .entry(self.hasher.hash_one(output))
                .or_insert_with(|| (0, output.chars().take(41).collect()))
                .0 += 1;
        }
    }

    pub fn inputs(&self) -> usize {
        self.by_size.values().sum()
    }

    /// The discards that lost an input, unlike a dead end.
    fn refusals(&self) -> impl Iterator<Item = (&Discard, &usize)> {
        self.discards.iter().filter(|(discard, _)| !matches!(discard, Discard::DeadEnd(_)))
    }

    pub fn discarded(&self) -> usize {
        self.refusals().map(|(_, count)| count).sum()
    }

    /// Each name that is worth showing, with what it reached.
    pub fn reach<'a>(&self, source: &'a Source) -> Vec<(&'a Name, Interval)> {
        let is_shown = |(name, _): &(&Name, Interval)| match name.kind {
            Kind::Number | Kind::Rounds => true,
            Kind::Word(_) => name.is_size,
            Kind::Total(Total::Sum(_) | Total::Count(..), _) => {
                name.bounds.value().is_none() && name.bounds.most < i128::MAX
            }
            Kind::Total(..) | Kind::Index => false,
        };
        let names = source.measured_format().into_iter().flat_map(|format| &format.names);
        names.zip(self.reach.iter().copied()).filter(is_shown).collect()
    }

    pub fn gaps<'a>(&self, source: &'a Source, answers: &Answers) -> Vec<Gap<'a>> {
        let (mut gaps, inputs) = (Vec::new(), self.inputs());
        // A bound that depends on another name is that one's to reach.
        let is_missed = |(name, reached): &(&Name, Interval)| {
            if name.pattern().is_some_and(|pattern| !pattern.has_every_length()) {
                return reached.most < name.bounds.most / 2;
            }
            let is_own = |side: usize| {
                name.is_size
                    || matches!(name.limits[side], Expr::Constant(limit) if limit == [name.bounds.least, name.bounds.most][side])
            };
            is_own(0) && reached.least > name.bounds.least
                || is_own(1) && reached.most < name.bounds.most
        };
        let missed: Vec<_> = self.reach(source).into_iter().filter(is_missed).collect();
        if !missed.is_empty() {
            gaps.push(Gap::Bounds(missed));
        } else if inputs > 0 && source.maker() == Maker::Readers && source.format().is_err() {
            gaps.push(Gap::NoFormat);
        } else if inputs > 0
            && matches!(source.maker(), Maker::Format | Maker::Readers)
            && !self.by_size.contains_key(&Size::Largest)
            && self.repeats < inputs
        {
            gaps.push(Gap::NoLargest);
        }
        let (different, rounds) = (self.inputs.len(), inputs + self.repeats);
        if source.maker() == Maker::Generator
            && rounds >= ENOUGH_TO_TELL
            && different * 5 < rounds.min(250)
        {
            gaps.push(Gap::LittleVariety(different, rounds));
        } else if let Some((count, answer)) = self
            .outputs
            .values()
            .max()
            .filter(|(count, _)| different >= ENOUGH_TO_TELL && count * 10 >= different * 9)
        {
            gaps.push(Gap::SameAnswers(answer.clone(), count * 100 / different));
        }
        let discarded = self.discarded();
        if let Some((commonest, _)) =
            self.refusals().max_by_key(|(_, &count)| count).filter(|_| discarded > 2 * rounds)
        {
            gaps.push(Gap::Discards(commonest.clone(), discarded * 100 / (discarded + rounds)));
        }
        let answered: usize = self.answered.values().sum();
        if answers.authority == Some(Authority::Reference)
            && self.reference_failures.0 == 0
            && answered * 4 < inputs
        {
            gaps.extend(self.unanswered.keys().next().copied().map(Gap::SlowReference));
        }
        gaps
    }
}
