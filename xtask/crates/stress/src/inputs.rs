//! All the inputs of a problem: its sources, and what they must pass.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use format::{Round, Size};
use parking_lot::Mutex;
use referee::{Builder, FORMAT_FILE, Helper, Limits, Listener, Problem};

use crate::candidate::Candidate;
use crate::discard::Discard;
use crate::legality::{Legality, Validators};
use crate::sources::{Climber, Draw, Drawn, EmptyInput, Fixed, Generator, Source, Stored};
use crate::trial::Trial;

/// A source is left out after so many draws in vain, unless one in ten gave an input.
const MOST_IN_VAIN: usize = 20;

/// The sources of a problem's inputs.
pub struct Inputs {
    pub legality: Legality,
    /// Whether there are inputs beyond the case files.
    pub has_generators: bool,
    pub(crate) sources: Vec<Box<dyn Source>>,
    /// By source.
    yields: Mutex<Vec<Yield>>,
    listener: Arc<dyn Listener>,
}

/// What a command adds to the problem's own files.
#[derive(Default)]
pub struct InputOptions<'a> {
    /// A generator to use in place of all others.
    pub only: Option<&'a Path>,
    /// The limits to climb towards.
    pub climbs_to: Option<Limits>,
}

/// One input of one source. It is made when its turn comes.
#[derive(Clone)]
pub struct Test {
    pub(crate) source: usize,
    pub(crate) draw: Draw,
}

/// What came of making a test's input.
pub struct Made {
    /// `None` if no legal input came of it.
    pub candidate: Option<Candidate>,
    pub(crate) discards: Vec<Discard>,
}

/// How a source's draws have gone.
#[derive(Clone, Default)]
struct Yield {
    inputs: usize,
    in_vain: usize,
    is_left_out: bool,
}

impl Test {
    pub fn name(&self) -> &str {
        &self.draw.name
    }

    /// The case files are the first source.
    pub(crate) fn is_case_file(&self) -> bool {
        self.source == 0
    }

    pub(crate) fn size(&self) -> Size {
        self.draw.round.size
    }
}

impl Inputs {
    /// Gathers the sources, and sees that the stored cases and the format agree with the rest.
    pub fn new(
        problem: &Problem,
        mut legality: Legality,
        options: &InputOptions,
        builder: &Builder,
    ) -> Result<Self> {
        let listener = builder.listener.clone();
        check_cases(problem, &legality, &*listener)?;
        // A translation may have lost checks, so it is of no use without its validator.
        if let Some(file) = &legality.file
            && file.is_translated
            && !legality.has_all_validators()?
        {
            listener
                .note(&format!("note: {} is left out too, as nothing would check it", file.name));
            legality.file = None;
        }

        let mut sources: Vec<Box<dyn Source>> = Vec::new();
        sources.push(Box::new(Stored { cases: problem.cases.clone(), listener: listener.clone() }));
        if problem.is_output_only {
            sources.push(Box::new(EmptyInput));
        }
        let stored_sources = sources.len();
        match options.only {
            Some(file) => sources.push(Box::new(Generator::new(&Helper::own(file), 1, builder))),
            None => sources.extend(generating_sources(problem, &legality, options, builder)?),
        }
        let yields = Mutex::new(vec![Yield::default(); sources.len()]);
        let has_generators = sources.len() > stored_sources;
        Ok(Self { legality, has_generators, sources, yields, listener })
    }

    /// Starts the builds of all sources.
    pub(crate) fn start_builds(&self) {
        for source in &self.sources {
            source.poll();
        }
    }

    /// Whether a source still makes inputs.
    pub(crate) fn is_alive(&self, source: usize) -> bool {
        !self.sources[source].is_broken() && !self.yields.lock()[source].is_left_out
    }

    /// The tests of `judge`. Of the stored ones, those that are quick to run come first.
    pub fn tests(&self) -> Vec<Test> {
        let mut tests = Vec::new();
        for (source, maker) in self.sources.iter().enumerate() {
            let mut draws = maker.tests();
            draws.sort_by_key(|draw| draw.round.size);
            tests.extend(draws.into_iter().map(|draw| Test { source, draw }));
        }
        tests
    }

    /// Makes the input of a test.
    pub fn make(&self, test: &Test) -> Result<Made> {
        let mut discards = Vec::new();
        let candidate =
            self.sources[test.source].make(&test.draw, &self.legality, &mut discards)?;
        Ok(Made { candidate, discards })
    }

    /// Takes note of what came of a test. With no trial, no input came of it.
    pub(crate) fn hear(&self, test: &Test, trial: Option<&Trial>, discards: &[Discard]) {
        let own = &mut self.yields.lock()[test.source];
        if let Some(trial) = trial {
            own.inputs += 1;
            for source in &self.sources {
                source.hear(trial);
            }
        } else if let Some(last) = discards.last() {
            own.in_vain += 1;
            if own.in_vain >= MOST_IN_VAIN && own.inputs * 10 < own.in_vain && !own.is_left_out {
                own.is_left_out = true;
                let name = self.sources[test.source].name();
                let why = format!("nearly all its inputs are refused by {last}");
                self.listener.note(&format!("warning: {name} is left out, as {why}"));
            }
        }
    }

    /// One input for the command `input`: of this size if a source has sizes, and else of any.
    pub fn example(&self, size: Size, seed: u64) -> Result<Candidate> {
        let mut discards = Vec::new();
        for source in self.sources.iter().filter(|source| !source.sizes().is_empty()) {
            for more in 0..MOST_IN_VAIN as u64 {
                let seed = seed.wrapping_add(more);
                let round = Round { size, turn: seed as u32 as usize, seed };
                let draw = Draw { name: format!("seed {seed}"), round };
                if let Some(candidate) = source.make(&draw, &self.legality, &mut discards)? {
                    return Ok(candidate);
                }
                if discards.len() >= MOST_IN_VAIN {
                    break;
                }
            }
        }
        match discards.last() {
            Some(last) => {
                bail!("no legal input came of seed {seed}: the last was refused by {last}")
            }
            None => bail!("no legal input came of seed {seed}"),
        }
    }
}

/// The fixed generators, the format, the generators and the climber, as far as the problem has them.
fn generating_sources(
    problem: &Problem,
    legality: &Legality,
    options: &InputOptions,
    builder: &Builder,
) -> Result<Vec<Box<dyn Source>>> {
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    for fixed in &problem.fixed_generators {
        let generator = Generator::new(&fixed.helper, 1, builder);
        sources.push(Box::new(Fixed { generator, answer: fixed.answer.clone() }));
    }
    let count = problem.generators.len();
    let generators: Vec<Generator> =
        problem.generators.iter().map(|helper| Generator::new(helper, count, builder)).collect();
    if let Some(file) = &legality.file {
        let drawn = Drawn::new(file, problem, legality, &generators)?;
        match drawn.defect(file, legality)? {
            None => sources.push(Box::new(drawn)),
            Some(why) if file.is_translated || count > 0 => {
                builder.listener.note(&format!("warning: {} is left out: {why}", file.name));
            }
            Some(why) => bail!(
                "{FORMAT_FILE}: {why}. Add the missing rule if you can (docs/format.md), \
                 or give a generator with --gen FILE"
            ),
        }
    }
    for generator in generators {
        sources.push(Box::new(generator));
    }
    if let Some(limits) = options.climbs_to
        && legality.file.is_some()
        && !sources.is_empty()
    {
        sources.push(Box::new(Climber::new(limits)));
    }
    Ok(sources)
}

/// An illegal sample is a fault of the set-up. Any other illegal case of the user's gets a warning.
fn check_cases(problem: &Problem, legality: &Legality, listener: &dyn Listener) -> Result<()> {
    for stored in problem.cases.iter().filter(|case| !case.is_from_package) {
        let case = stored.load()?;
        if case.is_blank() {
            continue;
        }
        let Some(why) = legality.complaint_of(Validators::TheUsers, &case.input)? else { continue };
        let file = stored.input.display();
        let cure = "A sample is legal, so correct the rule that refuses it.";
        ensure!(!stored.is_sample, "{file}: {why}\n{cure}");
        listener.note(&format!("warning: {file}: {why}"));
    }
    Ok(())
}
