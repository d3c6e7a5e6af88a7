//! All the inputs of a problem: its stored cases and its generators, as tests with names.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use format::{Format, Input, Round, Size, draw};
use itertools::Itertools;
use referee::{Builder, Case, FORMAT_FILE, Helper, Problem, is_sample, read_text, say, stem};

use crate::generator::{Generator, Method};
use crate::legality::{Discard, Legality, QUICK_TO_READ};
use crate::trial::{Trial, TrialResult};

/// How many tests of each size `judge` draws from a format, and how many all programs make together.
const TESTS_BY_SIZE: [usize; 5] = [30, 40, 20, 6, 12];
const TESTS_BY_PROGRAMS: usize = 100;

pub struct Inputs<'a> {
    pub problem: &'a Problem,
    pub legality: Legality,
    pub(crate) generators: Vec<Generator>,
    fixed: Vec<Generator>,
}

/// Its input is made when its turn comes.
#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub(crate) origin: Origin,
}

/// With an index into the list that it is from.
#[derive(Clone)]
pub enum Origin {
    Stored(usize),
    Fixed(usize),
    Drawn(usize, Round),
    /// The text of an earlier failure.
    Earlier(String),
}

impl<'a> Inputs<'a> {
    /// `solution` is the problem's file in `src/bin`. With `only`, that generator is the only one.
    pub fn new(
        problem: &'a Problem,
        [solution, only]: [Option<&Path>; 2],
        builder: &Builder,
    ) -> Result<Self> {
        let legality = Legality::new(problem, solution, builder)?;
        let of_program =
            |it: &Helper| Generator::new(it.name(), Method::Program(it.prepare(builder)));
        let of_format = legality.file.iter().map(|file| {
            let mut readings = problem.samples().flat_map(|case| file.format.check(&case.input));
            let omits_last_line = !file.is_translated && readings.any(|it| it.omits_last_line);
            Generator::new(file.name.clone(), Method::Format { narrowed: None, omits_last_line })
        });
        let generators = match only {
            Some(file) => vec![of_program(&Helper::own(file))],
            None => of_format.chain(problem.generators.iter().map(of_program)).collect(),
        };
        let fixed = problem.fixed_generators.iter().filter(|_| only.is_none());
        let fixed = fixed.map(|(helper, _)| of_program(helper)).collect();
        Ok(Self { problem, legality, generators, fixed })
    }

    /// An illegal sample is a fault of the set-up. Any other illegal case of the user's gets a warning.
    pub fn check_cases(&self) -> Result<()> {
        for stored in self.problem.cases.iter().filter(|case| !case.is_from_package) {
            let (case, file) = (stored.load()?, stored.input.display());
            let why = (!case.is_blank()).then(|| self.legality.complaint(&case.input, false));
            let Some(Some(why)) = why.transpose()? else { continue };
            let cure = "A sample is legal, so correct the rule that refuses it.";
            ensure!(!is_sample(&stored.name), "{file}: {why}\n{cure}");
            say(format!("warning: {file}: {why}"));
        }
        Ok(())
    }

    /// Sees to it that the format makes legal inputs, or else drops it. If it is the user's own
    /// and nothing else makes any, that is an error.
    pub fn check_format(&mut self) -> Result<()> {
        if self.legality.drop_unchecked_format()? {
            self.generators.retain(|generator| !generator.has_sizes());
        }
        let is_used = self.generators.first().is_some_and(Generator::has_sizes);
        let Some(file) = self.legality.file.as_ref().filter(|_| is_used) else { return Ok(()) };
        if file.is_translated {
            let better = self.narrowed(&file.format)?;
            if let Method::Format { narrowed, .. } = &mut self.generators[0].method {
                *narrowed = better.map(Box::new);
            }
        }
        let (generator, mut discards) = (&self.generators[0], Vec::new());
        for (turn, size) in
            [Size::Small, Size::Tiny, Size::Medium].repeat(2).into_iter().enumerate()
        {
            let round = Round { size, turn, seed: turn as u64 };
            if generator.input(round, &self.legality, &mut discards)?.is_some() {
                return Ok(());
            } else if turn > 0 && !discards.iter().any(|it| matches!(it, Discard::Refused(_))) {
                break;
            }
        }
        let why = match discards.iter().sorted().dedup_with_count().max().map(|(_, it)| it) {
            Some(Discard::DeadEnd(rule) | Discard::Rule(rule)) => {
                let what =
                    format!("no input that was drawn could keep `{rule}` with the other rules");
                file.format.position_of(rule).error(what).to_string()
            }
            Some(commonest) => format!("nearly all its inputs are refused by {commonest}"),
            None => return Ok(()),
        };
        let cure =
            "Add the missing rule if you can (docs/format.md), or give a generator with --gen FILE";
        ensure!(file.is_translated || self.generators.len() > 1, "{FORMAT_FILE}: {why}. {cure}");
        generator.drop_with(format!("warning: {} is left out: {why}", file.name));
        Ok(())
    }

    /// A translation loses the checks that it cannot say. The problem's own inputs show some of them.
    fn narrowed(&self, format: &Format) -> Result<Option<Format>> {
        const TRIES: usize = 12;
        let refusals = |format: &Format| {
            (0..TRIES).try_fold(0, |count, turn| {
                let drawn =
                    draw(format, Round { size: Size::Medium, turn, seed: turn as u64 }, drop);
                let objection =
                    drawn.map(|drawn| self.legality.objection(&drawn.text)).transpose()?;
                anyhow::Ok(count + usize::from(objection != Some(None)))
            })
        };
        let before = refusals(format)?;
        if before * 3 < TRIES {
            return Ok(None);
        }
        let short = self.problem.cases.iter().filter(|case| case.bytes() < QUICK_TO_READ);
        let mut known = short.take(30).flat_map(|it| it.load()).map(|it| it.input).collect_vec();
        self.generators.iter().for_each(|generator| _ = generator.poll());
        for (generator, seed) in self.generators.iter().cartesian_product(1..=20) {
            known.extend(generator.text(Some(seed))?);
        }
        known.retain(|input| format.check(input).is_ok());
        let narrowed = (!known.is_empty()).then(|| format.narrowed_to(&known)).flatten();
        let after = narrowed.as_ref().map_or(Ok(before), refusals)?;
        Ok(narrowed.filter(|_| after < before))
    }

    pub fn has_generators(&self) -> bool {
        !self.generators.is_empty() || !self.fixed.is_empty()
    }

    /// The stored ones that are quick to run, and then the rest with those of the fixed generators.
    pub(crate) fn stored_tests(&self) -> [Vec<Test>; 2] {
        let mut tests = [Vec::new(), Vec::new()];
        for (at, case) in self.problem.cases.iter().enumerate() {
            let is_long = case.is_from_package && case.bytes() > QUICK_TO_READ;
            if is_long || !case.load().is_ok_and(|case| case.is_blank()) {
                let test = Test { name: case.name.clone(), origin: Origin::Stored(at) };
                tests[usize::from(is_long)].push(test);
            }
        }
        for (at, (helper, _)) in
            self.problem.fixed_generators[..self.fixed.len()].iter().enumerate()
        {
            let name = format!("package/{}", stem(&helper.file));
            tests[1].push(Test { name, origin: Origin::Fixed(at) });
        }
        tests
    }

    /// Those of `judge`, which are the same on every run.
    pub fn tests(&self) -> Vec<Test> {
        let mut tests = self.stored_tests().concat();
        let each = (TESTS_BY_PROGRAMS / self.problem.generators.len().max(1)).max(20);
        for (at, generator) in self.generators.iter().enumerate() {
            let name = |size| match &generator.method {
                Method::Format { .. } => format!("gen-{size}"),
                Method::Program(it) if it.is_from_package() => {
                    format!("package/{}", stem(&it.file))
                }
                Method::Program(it) if stem(&it.file).eq_ignore_ascii_case("generator") => {
                    "gen".into()
                }
                Method::Program(it) => stem(&it.file),
            };
            let counts = if generator.has_sizes() { &TESTS_BY_SIZE[..] } else { &[each] };
            let batches = Size::ALL.into_iter().zip(counts);
            let rounds =
                batches.flat_map(|(size, &count)| (0..count).map(move |turn| (size, turn)));
            tests.extend(rounds.zip(1..).map(|((size, turn), seed)| Test {
                name: format!("{}-{}", name(size), turn + 1),
                origin: Origin::Drawn(at, Round { size, turn, seed }),
            }));
        }
        tests
    }

    /// Starts the builds that `tests` will need.
    pub fn start_builds(&self) {
        self.generators.iter().chain(&self.fixed).for_each(|generator| _ = generator.poll());
    }

    /// The trial of a test, which is still to be run. There is none if no legal input came of it.
    pub fn make(&self, test: &Test) -> Result<TrialResult> {
        let (legality, mut discards) = (&self.legality, Vec::new());
        let mut case = Case { name: test.name.clone(), ..Case::default() };
        let (source, input) = match test.origin {
            Origin::Stored(at) => {
                return Ok(TrialResult { trial: self.stored(at)?, ..Default::default() });
            }
            Origin::Fixed(at) => {
                case.expected = read_text(&self.problem.fixed_generators[at].1).ok();
                (&*self.fixed[at].name, legality.vet(self.fixed[at].text(None)?, &mut discards)?)
            }
            Origin::Drawn(at, round) => {
                let generator = &self.generators[at];
                (&*generator.name, generator.input(round, legality, &mut discards)?)
            }
            Origin::Earlier(ref text) => {
                ("the last failure", legality.vet(Some(text.clone()), &mut vec![])?)
            }
        };
        let (source, retries_slow_reference) =
            (source.into(), !matches!(test.origin, Origin::Drawn(..)));
        let trial =
            input.map(|it| Trial { source, retries_slow_reference, ..Trial::new(case, it) });
        Ok(TrialResult { trial, discards, reference_failure: None })
    }

    fn stored(&self, at: usize) -> Result<Option<Trial>> {
        let stored = &self.problem.cases[at];
        let is_users_case = !stored.is_from_package;
        let left_out = |why: String| {
            say(format!("note: {} is left out: {why}", stored.name));
            Ok(None)
        };
        let mut case = match stored.load() {
            Err(error) if stored.is_from_package => return left_out(format!("{error:#}")),
            loaded => loaded?,
        };
        // With an answer it is part of a real test set. Without, anyone may have added it.
        let is_doubtful = stored.is_from_package && case.expected.is_none();
        if is_doubtful && let Some(why) = self.legality.complaint(&case.input, true)? {
            return left_out(why);
        }
        let source = if is_users_case { "your case files" } else { "the package's cases" }.into();
        let input = Input::plain(std::mem::take(&mut case.input));
        let trial = Trial { source, is_users_case, ..Trial::new(case, input) };
        Ok(Some(Trial { is_stored: true, retries_slow_reference: true, ..trial }))
    }

    /// One input for `cargo xtask input`, and words on what it is.
    pub fn example(&self, size: Size, seed: u64) -> Result<(String, String)> {
        let mut discards = Vec::new();
        for generator in &self.generators {
            let has_sizes = generator.has_sizes();
            for seed in (0..if has_sizes { 1 } else { 20 }).map(|more| seed.wrapping_add(more)) {
                let round = Round { size, turn: seed as u32 as usize, seed };
                if let Some(input) = generator.input(round, &self.legality, &mut discards)? {
                    let size = if has_sizes { format!("a {}", input.size) } else { "an".into() };
                    return Ok((input.text, format!("{size} input from {}", generator.name)));
                }
            }
        }
        let why = discards.last().map(|last| format!(": the last was refused by {last}"));
        bail!("no legal input came of seed {seed}{}", why.unwrap_or_default())
    }
}
