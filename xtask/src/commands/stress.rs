//! `cargo xtask stress`: a search for a small input that an attempt fails on.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, Result};
use indicatif::{ProgressBar, ProgressStyle};
use inputs::{Finding, Hunt, Judged};

use crate::attempt::{self, Attempt};
use crate::programs::Choices;
use crate::project::Project;
use crate::terminal::{hand_over, remark};

/// Search for a small input that an attempt fails on, and print it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress 7576 --ref trusted.py
  cargo xtask stress 1194 attempt.cpp --save counter-erased-door")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// A solution that you trust [default: reference.* beside the cases]
    #[arg(long = "ref", value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that prints a valid input, given a seed as its argument [default: generator.*
    /// beside the cases, or else the readers of the solution in src/bin]
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Search for this long, and then shrink for at most as long again
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Repeat the run that had this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the failing input to tests/cases as NAME.in and NAME.out
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let attempt = Attempt::new(args.attempt, project)?;
    let (programs, referee) = (&attempt.programs, &attempt.referee);
    args.save.iter().try_for_each(|name| programs.folder.ensure_unused(name))?;
    let Some(program) = attempt.build(remark)? else { return Ok(ExitCode::FAILURE) };
    let choices = Choices {
        generator: args.generator.as_deref(),
        reference: args.reference.as_deref(),
        may_trust_solution: true,
    };
    let problem = programs.problem(attempt.file().as_deref(), choices)?;
    problem.ensure_reference_agrees(referee)?;

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let bar = ProgressBar::new(args.seconds.into())
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} s")?);
    let hunt = Hunt {
        problem: &problem,
        referee,
        attempt: &program,
        checked: if problem.has_answers() { None } else { attempt.with_overflow_checks()? },
        seed,
        budget: Duration::from_secs(args.seconds.into()),
        progress: &|activity, spent| {
            bar.set_message(activity);
            bar.set_position(spent.as_secs());
        },
    };
    let finding = hunt.run();
    bar.finish_and_clear();
    let Finding { failure, original, account, reference_failure } = finding?;

    let Some(Judged { case, outcome, .. }) = failure else {
        remark(format!("{account}\nlimits {}; repeat with --seed {seed}", referee.limits));
        problem.gap_in_answers().into_iter().for_each(remark);
        if let Some(failure) = reference_failure {
            bail!("{failure}\nIf that input breaks a promise of the statement, state it with `io::promise`.");
        }
        return Ok(ExitCode::SUCCESS);
    };
    hand_over(&case.input)?;
    remark(outcome.reason() + &outcome.outputs(&case) + &attempt.explain_overflow(&case)?);
    remark(format!("{account}; repeat with --seed {seed}"));
    if let Some(original) = original {
        let file = project.scratch.join(format!("{}-seed-{seed}.in", programs.problem));
        fs_err::write(&file, original)?;
        remark(format!(
            "only the stated promises were kept; the generator's own input is in {}",
            file.display()
        ));
    }
    if !problem.has_answers() {
        problem.gap_in_answers().into_iter().for_each(remark);
    }
    if let Some(name) = &args.save {
        programs.folder.save(name, &case)?;
        let rest = if case.expected.is_some() {
            " and .out".into()
        } else {
            format!("; write its answer in {name}.out")
        };
        remark(format!("saved as {}.in{rest}", programs.folder.path.join(name).display()));
    }
    Ok(ExitCode::FAILURE)
}
