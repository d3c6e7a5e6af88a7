//! What the samples teach about a format: its layout, and which numbers are counts.

use std::collections::BTreeSet;

use anyhow::{anyhow, bail, ensure, Result};
use probe::{Order, Read, Shape, Stop, END_OF_INPUT};
use referee::Case;

use crate::format::{value_count, End, Format, Reading};
use crate::layout::Layout;

const MOST_SAMPLES: usize = 8;
const MOST_NAMES: usize = 16;

pub struct Survey {
    pub samples: Vec<Vec<Read>>,
    pub layout: Layout,
    /// The names that set how much is read, or how large later numbers may be. First read first.
    pub counts: Vec<String>,
    /// Those of them that come more than once in an input.
    pub repeated: BTreeSet<String>,
}

pub fn unbounded(what: &str) -> anyhow::Error {
    anyhow!(
        "{what}, so no input can be made from the solution's readers. Read all with `number`, `word`, \
         `list` or a grid, or give a generator with --gen"
    )
}

/// The reads of a text, or why it has none.
pub fn parse(format: &dyn Format, input: &str) -> Result<Result<Vec<Read>, String>> {
    let Reading { reads, end } = format.follow(Order::Parse(input.into()))?;
    let tokens = |read: &Read| match read.spec.shape {
        Shape::More => 0,
        _ if read.spec.alphabet.is_empty() => read.values.len(),
        _ => read.spec.height,
    };
    let unread = input.split_whitespace().nth(reads.iter().map(tokens).sum());
    Ok(match (end, unread) {
        (End::Stopped(Stop::Unbounded(what)), _) => Err(unbounded(&what).to_string()),
        (End::Stopped(Stop::Refused(why)), _) => Err(format!("the solution does not take it: {why}")),
        (End::CutShort, _) if !reads.is_empty() => Ok(reads),
        (_, Some(token)) => Err(format!(
            "the solution's readers never get to {token:?}. Read all of the input inside `io::run`, \
             with `from &mut *input`, or give a generator with --gen"
        )),
        _ => Ok(reads),
    })
}

impl Survey {
    pub fn of(format: &dyn Format, cases: &[Case]) -> Result<Self> {
        ensure!(
            !cases.is_empty(),
            "paste a sample first: the line breaks of an input are learned from it"
        );
        let (mut samples, mut misfit) = (Vec::new(), None);
        let small =
            cases.iter().enumerate().filter(|(at, case)| *at == 0 || case.input.len() < 10_000);
        for (_, case) in small.take(MOST_SAMPLES) {
            match parse(format, &case.input)? {
                Ok(reads) => samples.push(reads),
                Err(why) => misfit = misfit.or(Some(format!("on {}, {why}", case.name))),
            }
        }
        if let Some(misfit) = misfit.filter(|_| samples.is_empty()) {
            bail!(misfit);
        }
        let (counts, variants) = find_counts(format, &samples)?;
        let repeats = |name: &&String| {
            let times =
                |reads: &Vec<Read>| reads.iter().filter(|read| read.spec.name == **name).count();
            *name != END_OF_INPUT && samples.iter().chain(&variants).any(|reads| times(reads) > 1)
        };
        let repeated = counts.iter().filter(repeats).cloned().collect();
        Ok(Self { layout: Layout::learn(&samples, &variants), samples, counts, repeated })
    }
}

/// Changes each number of a sample a little, and sees whether the rest changes shape. Also gives
/// the inputs that this made.
fn find_counts(
    format: &dyn Format,
    samples: &[Vec<Read>],
) -> Result<(Vec<String>, Vec<Vec<Read>>)> {
    let (mut counts, mut variants, mut tried) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut replay = |reads: Vec<Read>| -> Result<Reading> {
        let reading = format.follow(Order::Replay(reads))?;
        variants.extend((reading.end == End::Whole).then(|| reading.reads.clone()));
        Ok(reading)
    };
    for sample in samples {
        for (at, Read { spec, values, .. }) in sample.iter().enumerate() {
            if tried.len() == MOST_NAMES || !tried.insert(&spec.name) {
                continue;
            }
            let mut is_count = spec.shape == Shape::More || spec.least_width < spec.most_width;
            if spec.shape == Shape::Number {
                let others = BTreeSet::from(
                    [values[0] + 1, values[0] - 1, 0].map(|value| spec.clamp(value)),
                );
                for value in others.into_iter().filter(|&value| value != values[0]) {
                    let mut changed = sample.clone();
                    changed[at].values[0] = value;
                    is_count |= has_other_shape(sample, &replay(changed)?);
                }
                // The kind of a query changes what is read, but is no size.
                let is_repeated = sample[at + 1..].iter().any(|later| later.spec.name == spec.name);
                is_count &= !(is_repeated && spec.most <= 3);
            }
            counts.extend(is_count.then(|| spec.name.clone()));
        }
    }
    let mut larger = samples[0].clone();
    for read in larger
        .iter_mut()
        .filter(|read| read.spec.shape == Shape::Number && counts.contains(&read.spec.name))
    {
        read.values[0] += 1;
    }
    replay(larger)?;
    Ok((counts, variants))
}

fn has_other_shape(sample: &[Read], Reading { reads, end }: &Reading) -> bool {
    let shape = |read: &Read| (read.spec.name.clone(), read.spec.most, read.values.len());
    sample.iter().zip(reads).any(|(old, new)| shape(old) != shape(new))
        || value_count(reads) > value_count(sample)
        || *end == End::Whole && reads.len() < sample.len()
}
