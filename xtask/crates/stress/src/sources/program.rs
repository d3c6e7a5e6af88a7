//! A generator: a program that takes a seed, and prints one input.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use format::{Round, Size};
use referee::excerpt::section;
use referee::{Builder, Helper, HelperProgram, Limits, Listener, clean_input, run_failure, stem};

use super::source::{Draw, Source};
use crate::candidate::{Candidate, Origin};
use crate::discard::Discard;
use crate::legality::Legality;

/// How many tests all of a problem's generators make together, and each of them at the least.
const TESTS_TOGETHER: usize = 100;
const LEAST_TESTS: usize = 20;
const SHARE_TOGETHER: f64 = 30.0;
/// A program is told no size. Most make small inputs.
const SIZE: Size = Size::Tiny;

/// A program that makes inputs.
pub struct Generator {
    pub program: HelperProgram,
    /// How many generators the problem has.
    count: usize,
    is_broken: AtomicBool,
    listener: Arc<dyn Listener>,
}

impl Generator {
    /// One of `count` generators. It is built when it is first asked for.
    pub fn new(helper: &Helper, count: usize, builder: &Builder) -> Self {
        let listener = builder.listener.clone();
        Self { program: helper.prepare(builder), count, is_broken: false.into(), listener }
    }

    fn is_users(&self) -> bool {
        self.program.helper.is_users()
    }

    /// What it prints. A package's that fails is left out, and the user's own is an error.
    pub fn text(&self, seed: Option<u64>) -> Result<Option<String>> {
        let Some(program) = self.program.program(0)? else {
            self.is_broken.store(true, Relaxed);
            return Ok(None);
        };
        let mut program = program.clone().args(seed.map(|seed| seed.to_string()));
        if self.is_users() {
            // It may read files of its own.
            program = program.in_folder(".".as_ref());
        }
        let run = program.run("", Limits::GENEROUS)?;
        let name = self.name();
        let seed = seed.unwrap_or_default();
        if let Some(failure) = run_failure(&run.usage, Limits::GENEROUS) {
            let why = failure.reason;
            let stderr = section("stderr", &run.stderr);
            ensure!(
                !self.is_users(),
                "the generator, {name}, failed on seed {seed}: {why}\n{stderr}"
            );
            self.listener.note(&format!("note: {name} is left out: {why}"));
            self.is_broken.store(true, Relaxed);
            return Ok(None);
        }
        let is_silent = self.is_users() && run.stdout.is_empty();
        ensure!(!is_silent, "the generator, {name}, printed nothing on seed {seed}");
        Ok(Some(clean_input(run.stdout.trim_start_matches('\u{feff}'))))
    }
}

impl Source for Generator {
    fn name(&self) -> &str {
        &self.program.helper.name
    }

    fn tests(&self) -> Vec<Draw> {
        let mut prefix = stem(&self.program.helper.file);
        if !self.is_users() {
            prefix = format!("package/{prefix}");
        } else if prefix.eq_ignore_ascii_case("generator") {
            prefix = "gen".into();
        }
        let test = |turn: usize| Draw {
            name: format!("{prefix}-{}", turn + 1),
            round: Round { size: SIZE, turn, seed: turn as u64 + 1 },
        };
        (0..LEAST_TESTS.max(TESTS_TOGETHER / self.count)).map(test).collect()
    }

    fn make(
        &self,
        draw: &Draw,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Candidate>> {
        let Some(text) = self.text(Some(draw.round.seed))? else { return Ok(None) };
        let origin = if self.is_users() { Origin::Generated } else { Origin::PackageProgram };
        let input = legality.vet(text, discards)?;
        Ok(input.map(|input| Candidate::new(&draw.name, input, self.name(), origin)))
    }

    fn sizes(&self) -> &[Size] {
        &[SIZE]
    }

    fn share(&self, _: Size) -> f64 {
        SHARE_TOGETHER / self.count as f64
    }

    fn draw(&self, size: Size, turn: usize, seed: u64) -> Draw {
        let mut seed = seed.wrapping_add(turn as u64);
        if !self.is_users() {
            // A package's generator may take an `int`, and give its special inputs for small seeds.
            seed = if turn.is_multiple_of(2) { turn as u64 / 2 + 1 } else { seed % (1 << 31) };
        }
        Draw { name: format!("the input of seed {seed}"), round: Round { size, turn, seed } }
    }

    /// A search waits for the user's own, so that a seed repeats it.
    fn poll(&self) -> bool {
        self.program.start();
        self.program.is_built() || self.is_users()
    }

    fn is_broken(&self) -> bool {
        self.is_broken.load(Relaxed)
    }

    fn cure_for_repeats(&self) -> Option<&str> {
        self.is_users().then_some("seed it with its first argument")
    }
}
