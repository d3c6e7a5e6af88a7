//! All the inputs of a problem: its stored cases and its generators, as tests with names.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use format::{Format, Input, Round, Size, draw};
use referee::{Builder, Case, FORMAT_FILE, Helper, Problem, is_sample, read_text, stem};

use crate::generator::{Generator, Method, vetted};
use crate::legality::{Discard, Legality, QUICK_TO_READ};
use crate::notes::say;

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
    /// With `only`, that generator is the only one.
    pub fn new(
        problem: &'a Problem,
        legality: Legality,
        only: Option<&Path>,
        builder: &Builder,
    ) -> Self {
        let of_program = |helper: &Helper| {
            Generator::new(helper.name(), Method::Program(helper.prepare(builder)))
        };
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
        Self { problem, legality, generators, fixed }
    }

    /// An illegal sample is a fault of the set-up. Any other illegal case of the user's gets a warning.
    pub fn check_cases(&self) -> Result<()> {
        for stored in self.problem.cases.iter().filter(|case| !case.is_from_package) {
            let case = Some(stored.load()?).filter(|case| !case.is_blank());
            if let Some(why) =
                case.map(|case| self.legality.complaint(&case.input, false)).transpose()?.flatten()
            {
                let file = stored.input.display();
                ensure!(
                    !is_sample(&stored.name),
                    "{file}: {why}\nA sample is legal, so correct the rule that refuses it."
                );
                say(format!("warning: {file}: {why}"));
            }
        }
        Ok(())
    }

    /// Sees to it that the format makes legal inputs, or else drops it. If it is the user's own
    /// and nothing else makes any, that is an error.
    pub fn check_format(&mut self) -> Result<()> {
        if self.legality.drop_unchecked_format()? {
            self.generators.retain(|generator| !generator.has_sizes());
        }
        let (Some(file), Some(true)) =
            (&self.legality.file, self.generators.first().map(Generator::has_sizes))
        else {
            return Ok(());
        };
        if file.is_translated {
            let better = self.narrowed(&file.format)?;
            if let Method::Format { narrowed, .. } = &mut self.generators[0].method {
                *narrowed = better.map(Box::new);
            }
        }
        let mut discards = Vec::new();
        for (turn, size) in
            [Size::Small, Size::Tiny, Size::Medium].into_iter().cycle().enumerate().take(6)
        {
            if self.generators[0]
                .input(Round { size, turn, seed: turn as u64 }, &self.legality, &mut discards)?
                .is_some()
            {
                return Ok(());
            } else if turn > 0
                && !discards.iter().any(|discard| matches!(discard, Discard::Refused(_)))
            {
                break;
            }
        }
        discards.sort();
        let why = match discards
            .chunk_by(PartialEq::eq)
            .max_by_key(|same| same.len())
            .map(|same| &same[0])
        {
            Some(Discard::DeadEnd(rule) | Discard::Rule(rule)) => {
                let what =
                    format!("no input that was drawn could keep `{rule}` with the other rules");
                file.format.position_of(rule).error(what).to_string()
            }
            Some(commonest) => format!("nearly all its inputs are refused by {commonest}"),
            None => return Ok(()),
        };
        if !file.is_translated && self.generators.len() == 1 {
            bail!(
                "{FORMAT_FILE}: {why}. Add the missing rule if you can (docs/format.md), or give a generator with --gen FILE"
            );
        }
        self.generators[0].drop_with(format!("warning: {} is left out: {why}", file.name));
        Ok(())
    }

    /// A translation loses the checks that it cannot say. The problem's own inputs show some of them.
    fn narrowed(&self, format: &Format) -> Result<Option<Format>> {
        const TRIES: usize = 12;
        let refusals = |format: &Format| {
            let rounds =
                (0..TRIES).map(|turn| Round { size: Size::Medium, turn, seed: turn as u64 });
            let mut count = 0;
            for drawn in rounds.map(|round| draw(format, round, drop)) {
                count += match drawn {
                    Some(drawn) => usize::from(self.legality.objection(&drawn.text)?.is_some()),
                    None => 1,
                };
            }
            anyhow::Ok(count)
        };
        let before = refusals(format)?;
        if before * 3 < TRIES {
            return Ok(None);
        }
        let short = self.problem.cases.iter().filter(|case| case.bytes() < QUICK_TO_READ);
        let mut known =
            Vec::from_iter(short.take(30).flat_map(|case| case.load()).map(|case| case.input));
        self.generators.iter().for_each(|generator| _ = generator.poll());
        for (generator, seed) in
            self.generators.iter().flat_map(|generator| (1..=20).map(move |seed| (generator, seed)))
        {
            known.extend(generator.text(Some(seed))?);
        }
        known.retain(|input| format.check(input).is_ok());
        let Some(narrowed) = (!known.is_empty()).then(|| format.narrowed_to(&known)).flatten()
        else {
            return Ok(None);
        };
        Ok((refusals(&narrowed)? < before).then_some(narrowed))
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
                tests[usize::from(is_long)]
                    .push(Test { name: case.name.clone(), origin: Origin::Stored(at) });
            }
        }
        let names = self
            .problem
            .fixed_generators
            .iter()
            .map(|(helper, _)| format!("package/{}", stem(&helper.file)));
        tests[1].extend(
            names
                .zip(0..self.fixed.len())
                .map(|(name, at)| Test { name, origin: Origin::Fixed(at) }),
        );
        tests
    }

    /// Those of `judge`, which are the same on every run.
    pub fn tests(&self) -> Vec<Test> {
        let mut tests = self.stored_tests().concat();
        let each = (TESTS_BY_PROGRAMS / self.problem.generators.len().max(1)).max(20);
        for (at, generator) in self.generators.iter().enumerate() {
            let batches = match &generator.method {
                Method::Format { .. } => Size::ALL
                    .map(|size| (format!("gen-{size}"), size, TESTS_BY_SIZE[size as usize]))
                    .into(),
                Method::Program(program) => {
                    let name = match (stem(&program.helper.file), generator.is_from_package()) {
                        (name, true) => format!("package/{name}"),
                        (name, false) if name.eq_ignore_ascii_case("generator") => "gen".into(),
                        (name, false) => name,
                    };
                    vec![(name, Size::Tiny, each)]
                }
            };
            let rounds = batches
                .iter()
                .flat_map(|(name, size, count)| (0..*count).map(move |turn| (name, *size, turn)));
            tests.extend(rounds.zip(1..).map(|((name, size, turn), seed)| Test {
                name: format!("{name}-{}", turn + 1),
                origin: Origin::Drawn(at, Round { size, turn, seed }),
            }));
        }
        tests
    }

    /// Starts the builds that `tests` will need.
    pub fn start_builds(&self) {
        self.generators.iter().chain(&self.fixed).for_each(|generator| _ = generator.poll());
    }

    /// Where a test's input comes from.
    pub(crate) fn source(&self, test: &Test) -> String {
        match test.origin {
            Origin::Stored(at) if self.problem.cases[at].is_from_package => {
                "the package's cases".into()
            }
            Origin::Stored(_) => "your case files".into(),
            Origin::Fixed(at) => self.fixed[at].name.clone(),
            Origin::Drawn(at, _) => self.generators[at].name.clone(),
            Origin::Earlier(_) => "the last failure".into(),
        }
    }

    /// The test, with its answer if that is stored. `None` if no legal input came of it.
    pub fn case(&self, test: &Test) -> Result<Option<Case>> {
        Ok(self
            .make(test, &mut Vec::new())?
            .map(|(input, case)| Case { input: input.text, ..case }))
    }

    /// The same, with the text in the `Input`.
    pub(crate) fn make(
        &self,
        test: &Test,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<(Input, Case)>> {
        let mut case = Case::generated(&test.name, String::new(), None);
        let input = match &test.origin {
            Origin::Stored(at) => {
                let stored = &self.problem.cases[*at];
                case = match stored.load() {
                    Err(error) if stored.is_from_package => {
                        say(format!("note: {} is left out: {error:#}", test.name));
                        return Ok(None);
                    }
                    loaded => loaded?,
                };
                // With an answer it is part of a real test set. Without, anyone may have added it.
                let is_doubtful = stored.is_from_package && case.expected.is_none();
                if let Some(why) = is_doubtful
                    .then(|| self.legality.complaint(&case.input, true))
                    .transpose()?
                    .flatten()
                {
                    say(format!("note: {} is left out: {why}", test.name));
                    return Ok(None);
                }
                Some(Input::plain(std::mem::take(&mut case.input)))
            }
            Origin::Fixed(at) => {
                case.expected = read_text(&self.problem.fixed_generators[*at].1).ok();
                self.fixed[*at]
                    .text(None)?
                    .map(|text| vetted(text, &self.legality, discards))
                    .transpose()?
                    .flatten()
            }
            Origin::Drawn(at, round) => {
                self.generators[*at].input(*round, &self.legality, discards)?
            }
            Origin::Earlier(text) => vetted(text.clone(), &self.legality, &mut Vec::new())?,
        };
        Ok(input.map(|input| (input, case)))
    }

    /// One input for `cargo xtask input`, and words on what it is.
    pub fn example(&self, size: Size, seed: u64) -> Result<(String, String)> {
        let mut discards = Vec::new();
        for generator in &self.generators {
            for seed in
                (0..if generator.has_sizes() { 1 } else { 20 }).map(|more| seed.wrapping_add(more))
            {
                let round = Round { size, turn: seed as u32 as usize, seed };
                if let Some(Input { text, size, .. }) =
                    generator.input(round, &self.legality, &mut discards)?
                {
                    let name = &generator.name;
                    let size =
                        if generator.has_sizes() { format!("a {size}") } else { "an".into() };
                    return Ok((text, format!("{size} input from {name}")));
                }
            }
        }
        let why = discards.last().map(|last| format!(": the last was refused by {last}"));
        bail!("no legal input came of seed {seed}{}", why.unwrap_or_default())
    }
}
