//! `cargo xtask stress`: a search for a small input that an attempt fails on.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::attempt::{self, Attempt};
use crate::cases::{self, Test};
use crate::oracle::Oracle;
use crate::process::Program;
use crate::project::Project;
use crate::referee::{Outcome, Referee};
use crate::shrink::shrink;
use crate::Finding;

/// How many more of a generator's inputs are searched for a smaller failure.
const EXTRA_ROUNDS: u64 = 100;

/// Search for a small input that an attempt fails on, and print it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress p1194 attempt.cpp --save counter-erased-door
  cargo xtask stress p7576 --gen gen.py --ref slow.py")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// Search for this long, and then shrink for at most as long again
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Repeat the run that had this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the failing input to tests/cases as NAME.in and NAME.out
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// A program that prints a valid input, given a seed as its argument
    #[arg(long = "gen", value_name = "FILE", requires = "reference")]
    generator: Option<PathBuf>,
    /// A solution that you trust, to go with --gen
    #[arg(long = "ref", value_name = "FILE", requires = "generator")]
    reference: Option<PathBuf>,
}

pub fn run(args: Args, project: &Project) -> Result<Finding> {
    let attempt = Attempt::new(args.attempt, project)?;
    let folder = project.case_folder(&attempt.problem);
    if let Some(name) = &args.save {
        cases::ensure_unused(&folder, name)?;
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let oracle = match args.generator.zip(args.reference) {
        Some((generator, reference)) => Oracle::from_files(&generator, &reference, project)?,
        None => Oracle::built_in(&attempt.problem)
            .context("this problem has no generator; give --gen and --ref")?,
    };
    let Some(program) = attempt.compile(std::io::stderr())? else { return Ok(Finding::Failure) };

    let budget = Duration::from_secs(args.seconds.into());
    let mut search = Search { oracle, program, referee: &attempt.referee, seed, budget, rounds: 0 };
    let Some(mut failure) = search.first_failure()? else {
        eprintln!("no failure in {} inputs and {} s (seed {seed})", search.rounds, args.seconds);
        return Ok(Finding::Clean);
    };
    let found_at = search.rounds;
    let remark = search.reduce(&mut failure)?;
    let Failure { test, outcome } = failure;
    std::io::stdout().write_all(test.input.as_bytes())?;
    eprint!("{}{}{}", outcome.reason(), outcome.outputs(&test), attempt.explain_overflow(&test)?);
    eprintln!("input {found_at} failed; {remark}; repeat with --seed {seed}");
    if let Some(name) = &args.save {
        test.save(&folder, name)?;
        eprintln!("saved as {}.in and .out", folder.join(name).display());
    }
    Ok(Finding::Failure)
}

struct Failure {
    test: Test,
    outcome: Outcome,
}

struct Search<'a> {
    oracle: Oracle,
    program: Program,
    referee: &'a Referee,
    seed: u64,
    budget: Duration,
    rounds: u64,
}

impl Search<'_> {
    fn next_input(&mut self) -> Result<String> {
        self.rounds += 1;
        self.oracle.input(self.seed, self.rounds - 1)
    }

    fn try_input(&self, input: &str) -> Result<Option<Failure>> {
        let test = Test::generated("stress", input.into(), self.oracle.answer(input)?);
        let outcome = self.referee.judge(&self.program, &test)?;
        Ok((!outcome.is_accepted()).then_some(Failure { test, outcome }))
    }

    fn first_failure(&mut self) -> Result<Option<Failure>> {
        let clock = Clock::start("searching", self.budget);
        while clock.tick() {
            let input = self.next_input()?;
            if let Some(failure) = self.try_input(&input)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Replaces `best` by smaller failures, and says how that went.
    fn reduce(&mut self, best: &mut Failure) -> Result<&'static str> {
        let clock = Clock::start("shrinking", self.budget);
        let Oracle::BuiltIn { problem, .. } = self.oracle else {
            for _ in (0..EXTRA_ROUNDS).take_while(|_| clock.tick()) {
                let input = self.next_input()?;
                if input.len() < best.test.input.len() {
                    self.try_input(&input)?.into_iter().for_each(|failure| *best = failure);
                }
            }
            return Ok("this is the smallest failure seen");
        };
        let is_done = shrink(
            problem,
            &best.test.input.clone(),
            || clock.tick(),
            |input| {
                let failure = self
                    .try_input(input)?
                    .filter(|failure| failure.outcome.verdict == best.outcome.verdict);
                Ok(failure.map(|failure| *best = failure).is_some())
            },
        )?;
        Ok(if is_done { "shrunk until no step helped" } else { "shrunk until the time ran out" })
    }
}

/// A time budget, shown as a progress bar if stderr is a terminal.
struct Clock {
    bar: ProgressBar,
    started: Instant,
    budget: Duration,
}

impl Clock {
    fn start(activity: &'static str, budget: Duration) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} s")
            .expect("the template is fixed");
        let bar = ProgressBar::new(budget.as_secs()).with_style(style).with_message(activity);
        Self { bar, started: Instant::now(), budget }
    }

    /// Whether any time is left.
    fn tick(&self) -> bool {
        self.bar.set_position(self.started.elapsed().as_secs());
        self.started.elapsed() < self.budget
    }
}
