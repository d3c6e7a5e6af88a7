//! `cargo xtask judge`: a verdict on the case files and the generated tests.

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure, Result};
use inputs::Judged;

use crate::attempt::{self, Attempt};
use crate::programs::Choices;
use crate::project::Project;
use crate::scorecard::{all_cases, megabytes, Scorecard};
use crate::terminal::report;

/// Give a verdict on an attempt, and show the input that it fails on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask judge 1194
  cargo xtask judge 1194 Main.java
  cargo xtask judge 1194 --test sample-3 -- node attempt.js")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// Go on after a failure, and list every test
    #[arg(long)]
    all: bool,
    /// Run only the test of this name
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let attempt = Attempt::new(args.attempt, project)?;
    let (programs, referee) = (&attempt.programs, &attempt.referee);
    let problem = programs.problem(attempt.file().as_deref(), Choices::default())?;
    let no_tests = format!(
        "no tests: put a sample in sample-1.in and sample-1.out in {}",
        programs.folder.path.display()
    );
    ensure!(!problem.cases.is_empty() || problem.has_answers(), no_tests);
    let Some(program) = attempt.build(report)? else { return Ok(ExitCode::FAILURE) };
    let mut tests = all_cases(&problem, referee)?;
    ensure!(!tests.is_empty(), no_tests);
    if let Some(name) = &args.test {
        tests.retain(|test| test.name == *name);
        ensure!(
            !tests.is_empty(),
            "{} has no test `{name}`; --all lists the names",
            programs.problem
        );
    }

    let card = Scorecard::fill(
        &problem,
        tests,
        (referee, &program),
        |Judged { case, outcome, .. }| {
            if args.all || !outcome.is_accepted() {
                let usage = &outcome.run.usage;
                report(format!(
                    "{:<3} {} ({})",
                    outcome.verdict,
                    case.name,
                    figures(usage.time, usage.memory_bytes)
                ));
            }
            if args.all || outcome.is_accepted() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    )?;
    card.note.iter().for_each(report);
    problem
        .gap_in_answers()
        .filter(|_| problem.has_answers())
        .iter()
        .for_each(|gap| report(format!("note: {gap}")));
    conclude(card, &attempt)
}

fn conclude(card: Scorecard, attempt: &Attempt) -> Result<ExitCode> {
    let (tally, limits) =
        (format!("passed {} of {} tests", card.passed, card.total), attempt.referee.limits);
    let Some(Judged { mut case, outcome, .. }) = card.first_failure else {
        if let Some(failure) = card.reference_failure {
            bail!("{failure}\nThe attempt {tally} that have an answer.");
        }
        ensure!(card.total > 0, "no input could be made for that test");
        report(format!(
            "AC: {tally}; at most {}; limits {limits}",
            figures(card.most_time.0, card.most_memory.0)
        ));
        return Ok(ExitCode::SUCCESS);
    };
    // The report may cut the input short.
    if case.file.is_none() {
        let file = attempt
            .programs
            .project
            .scratch
            .join(format!("{}-{}.in", attempt.programs.problem, case.name));
        fs_err::write(&file, &case.input)?;
        case.file = Some(file);
    }
    report(outcome.report(&case) + &attempt.explain_overflow(&case)?);
    report(format!(
        "limits {limits}\n{}: {tally}; rerun this one with --test {}",
        outcome.verdict, case.name
    ));
    Ok(ExitCode::FAILURE)
}

fn figures(time: Duration, memory_bytes: u64) -> String {
    format!("{} ms CPU, {}", time.as_millis(), megabytes(memory_bytes))
}
