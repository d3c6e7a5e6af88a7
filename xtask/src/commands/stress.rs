//! `cargo xtask stress`: a search for a small input that an attempt fails on.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use referee::excerpt::section;
use referee::{Case, FORMAT_FILE, Problem, Warm};
use stress::{Examiner, Found, HOW_TO_GET_INPUTS, Report, StressTest, Tally, Trial, size_of};

use crate::attempt::{self, Attempt, ReferenceArg};
use crate::project::{Project, shown};
use crate::terminal::{hand_over, remark, report};

/// A terminal gets an input whole only up to so many lines and bytes.
const SCREENFUL: (usize, usize) = (60, 6000);

/// Search for a small input that your code fails on, and print it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress 7576 --ref trusted.py
  cargo xtask stress 1753 mine.cpp --package packages/1753")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    #[command(flatten)]
    trusted: ReferenceArg,
    /// Use only this generator: a program that prints one input, given a seed as its argument
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Search for this long, and then shrink for at most as long again
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Repeat the run that had this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the failing input to tests/cases as NAME.in, and its answer as NAME.out
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let helpers = [args.trusted.reference.as_deref(), args.generator.as_deref()];
    let attempt = Attempt::new(args.attempt, project, helpers)?;
    let problem = &attempt.setup.problem;
    args.save.iter().try_for_each(|name| problem.ensure_unused(name))?;
    let Ok(mut examiner) = attempt.examiner(&attempt.build(), helpers)?.map_err(remark) else {
        return Ok(ExitCode::FAILURE);
    };
    if let Some(file) = attempt.file.as_ref().filter(|_| problem.interactor.is_none()) {
        examiner.warm = Warm::new(file, &examiner.attempt, &attempt.setup.builder);
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let test = StressTest::new(&examiner, seed, Duration::from_secs(args.seconds.into()));
    let mut tally = Tally::default();

    // A seed asks for one particular run.
    let last = attempt.last_failure(false).filter(|_| args.seed.is_none());
    let earlier = last.map_or(Ok(None), |last| test.retry(last.input, last.needs_checks))?;
    if let Some(trial) = earlier.as_ref().filter(|trial| trial.outcome.is_accepted()) {
        let now = if trial.has_trusted_answer() { "passes" } else { "runs, unchecked" };
        remark(format!("the input that failed last time now {now}"));
    }
    let again = earlier.filter(Trial::has_failed);
    if let Some(failure) = if again.is_some() { again } else { test.run(&mut tally)? } {
        let found = test.reduce(failure)?;
        show(&found.trial, &attempt, &examiner, Some(&found), seed)?;
        args.save.iter().try_for_each(|name| save(name, &found.trial, problem))?;
        return Ok(ExitCode::FAILURE);
    }
    let account = Report { tally: &tally, examiner: &examiner };
    if let (_, Some(trial)) = &tally.unjudged {
        show(trial, &attempt, &examiner, None, seed)?;
        account.gaps().into_iter().for_each(remark);
        return Ok(ExitCode::from(2));
    }
    let reference_failure = account.reference_failure();
    if !examiner.inputs.has_generators() {
        ensure!(tally.total > 0, "there is nothing to try; {HOW_TO_GET_INPUTS}");
        let tried = format!("only the {} case files were tried, and none failed", tally.total);
        remark(format!("warning: {tried}. To get more inputs, {HOW_TO_GET_INPUTS}"));
    } else {
        let has_tried = tally.inputs() > 0 || tally.reference_failures.0 > 0;
        ensure!(has_tried, "no generated input was legal, so only the case files were tried");
        remark(format!("{}\nrepeat with --seed {seed}", account.in_full()));
        account.warnings().into_iter().for_each(remark);
    }
    account.gaps().into_iter().chain(reference_failure?).for_each(remark);
    Ok(ExitCode::SUCCESS)
}

fn show(
    trial: &Trial,
    attempt: &Attempt,
    examiner: &Examiner,
    found: Option<&Found>,
    seed: u64,
) -> Result<()> {
    let (Trial { case, outcome, .. }, project) = (trial, attempt.setup.project);
    let (rerun, lines) = (attempt.keep(trial)?, case.input.lines().count());
    if std::io::stdout().is_terminal() && (lines > SCREENFUL.0 || case.input.len() > SCREENFUL.1) {
        let (file, size) = (shown(&attempt.last_input_file()), size_of(case.input.len()));
        let heading = format!("the input has {lines} lines and {size}, and is in {file}");
        report(section(&heading, &case.input));
    } else {
        hand_over(&case.input)?;
    }
    remark(outcome.reason() + &outcome.outputs(case, trial.headings()));
    let how = found.map(|found| &*found.how);
    let mut text = attempt.explain(trial, examiner, false)? + &examiner.provenance(trial, how)?;
    // A generator may keep promises that the format does not state, and shrinking may break those.
    let is_doubtful =
        trial.source != FORMAT_FILE && examiner.inputs.legality.names() == [FORMAT_FILE];
    if let Some(Found { original: Some(original), .. }) = found.filter(|_| is_doubtful) {
        let file = project.scratch.join(format!("{}-seed-{seed}.in", attempt.setup.problem.name));
        fs_err::write(&file, original)?;
        text += &format!("The input before shrinking is in {}.\n", shown(&file));
    }
    remark(format!("{text}{rerun}, or repeat the search with --seed {seed}."));
    Ok(())
}

fn save(name: &str, trial: &Trial, problem: &Problem) -> Result<()> {
    let expected = trial.case.expected.clone().filter(|_| trial.has_trusted_answer());
    let rest = match expected {
        Some(_) => " and .out".into(),
        None if problem.interactor.is_some() => String::new(),
        None => format!(", with no answer. Once you know the right one, write it in {name}.out"),
    };
    problem.save(name, &Case { expected, ..trial.case.clone() })?;
    remark(format!("saved as {}.in{rest}", problem.folder.join(name).display()));
    Ok(())
}
