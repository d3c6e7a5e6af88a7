//! Where `stress` gets its inputs and their right answers.

use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use fastrand::Rng;

use crate::compile::{Compiled, Compiler};
use crate::excerpt::section;
use crate::problems::{self, Problem, LARGEST, SMALL};
use crate::process::{Budget, Program};
use crate::project::Project;
use crate::referee::misconduct;

/// Inputs grow to the size `SMALL` over this many rounds, before any larger one is tried.
const SMALL_ROUNDS: u64 = 400;

pub enum Oracle {
    BuiltIn { problem: &'static dyn Problem, extremes: Vec<String> },
    Supplied { generator: Program, reference: Program },
}

impl Oracle {
    pub fn built_in(name: &str) -> Option<Self> {
        let problem = problems::find(name)?;
        let mut extremes: Vec<_> = problem.extremes().into_iter().map(|(_, input)| input).collect();
        extremes.sort_by_key(String::len);
        Some(Self::BuiltIn { problem, extremes })
    }

    pub fn from_files(generator: &Path, reference: &Path, project: &Project) -> Result<Self> {
        let compile = |file| match Compiler::for_file(file)?.compile_file(file, project)? {
            Compiled::Ready(program) => Ok(program),
            Compiled::Refused(message) => {
                bail!("{} does not compile:\n{}", file.display(), message.trim_end())
            }
        };
        Ok(Self::Supplied { generator: compile(generator)?, reference: compile(reference)? })
    }

    /// Depends on nothing but its arguments, so a seed repeats a run on any machine.
    pub fn input(&self, seed: u64, round: u64) -> Result<String> {
        let seed = seed.wrapping_add(round);
        match self {
            Self::Supplied { generator, .. } => {
                let input = trusted_output(&generator.clone().args([seed.to_string()]), "");
                let input =
                    input.with_context(|| format!("the generator failed on seed {seed}"))?;
                ensure!(!input.trim().is_empty(), "the generator printed nothing on seed {seed}");
                Ok(input)
            }
            Self::BuiltIn { problem, extremes } => {
                let mut rng = Rng::with_seed(seed);
                let size = match round.checked_sub(SMALL_ROUNDS) {
                    None => SMALL.min(4 + round as usize / 4),
                    // Every other input is then one of the extremes, while they last.
                    Some(later) if later % 2 == 1 && later / 2 < extremes.len() as u64 => {
                        return Ok(extremes[later as usize / 2].clone());
                    }
                    Some(later) => {
                        let largest = LARGEST.min(SMALL + 20 * later as usize);
                        SMALL + ((largest - SMALL) as f64 * rng.f64().powi(6)) as usize
                    }
                };
                Ok(problem.random(&mut rng, size))
            }
        }
    }

    pub fn answer(&self, input: &str) -> Result<String> {
        match self {
            Self::BuiltIn { problem, .. } => Ok(problem.solve(input)),
            Self::Supplied { reference, .. } => trusted_output(reference, input)
                .with_context(|| section("the reference failed on", input)),
        }
    }
}

fn trusted_output(program: &Program, input: &str) -> Result<String> {
    let run = program.run(input, Budget::GENEROUS)?;
    if let Some((_, reason)) = misconduct(&run, Budget::GENEROUS) {
        bail!("{reason}\n{}", section("stderr", &run.stderr).trim_end());
    }
    Ok(run.stdout)
}
