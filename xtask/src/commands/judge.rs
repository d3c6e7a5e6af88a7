//! `cargo xtask judge`: a verdict on the case files and the generated tests.

use std::process::ExitCode;

use anyhow::{bail, ensure, Result};
use inputs::{Examiner, Trial};

use crate::account::{figures, Account};
use crate::attempt::{self, Attempt};
use crate::programs::Programs;
use crate::project::Project;
use crate::scorecard::{all_tests, Scorecard};
use crate::terminal::{remark, report};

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
    let attempt = Attempt::new(args.attempt, project, &[])?;
    let (programs, referee) = (&attempt.programs, &attempt.referee);
    let source = programs.source(None)?;
    let mut answers = programs.answers(&source, referee, attempt.file.as_deref(), [None, None])?;
    let mut tests = all_tests(&source, &answers)?;
    let is_generating = tests.len() > source.cases.len();
    ensure!(
        !tests.is_empty(),
        "no tests: put a sample in sample-1.in and sample-1.out in {}",
        programs.folder.path.display()
    );
    if let Some(name) = &args.test {
        tests.retain(|test| test.name == *name);
        ensure!(
            !tests.is_empty(),
            "{} has no test `{name}`; --all lists the names",
            programs.problem
        );
    }
    let Some(program) = attempt.build(report)? else { return Ok(ExitCode::FAILURE) };
    if is_generating {
        answers.try_case_by_case(&source, &program, referee)?;
    }
    let has_answers = answers.authority.is_some()
        || !is_generating && source.cases.iter().all(|case| case.expected.is_some());
    let examiner = Examiner {
        source: &source,
        answers: &answers,
        referee,
        attempt: &program,
        checks: attempt.routine_checks(has_answers)?,
    };

    let card = Scorecard::fill(&examiner, tests, args.all, |Trial { case, outcome, .. }| {
        if args.all || !outcome.is_accepted() {
            let usage = &outcome.run.usage;
            report(format!(
                "{:<3} {} ({})",
                outcome.verdict,
                case.name,
                figures(usage.time, usage.memory_bytes)
            ));
        }
    })?;
    let account =
        Account { tally: &card.tally, source: &source, answers: &answers, limits: referee.limits };
    account.notes().into_iter().for_each(report);
    if let Some((test, finding)) = &card.tally.report {
        remark(format!("warning: on {test}, {finding}. The judge may or may not let that pass; see it with `{}`", attempt.rerun(&["--test", test])));
    }
    let score = format!("passed {} of {} tests", card.passed, card.total);
    if let Some(failure) = card.first_failure {
        return reject(failure, &score, &attempt, &examiner);
    } else if let Some(failure) = &card.tally.reference_failures.1 {
        bail!("{failure}\n{}\nThe attempt {score}.", Programs::advice_on_illegal_input(&source));
    }
    ensure!(card.total > 0, "no legal input could be made for that test");
    if is_generating && args.test.is_none() {
        account.warnings().into_iter().for_each(remark);
    }
    let only = if is_generating {
        ""
    } else {
        "only case files, as there is no format.txt to make more from; "
    };
    report(format!("AC: {score}; {only}{}", account.in_a_line()));
    Ok(ExitCode::SUCCESS)
}

fn reject(
    mut trial: Trial,
    score: &str,
    attempt: &Attempt,
    examiner: &Examiner,
) -> Result<ExitCode> {
    let rerun = attempt.keep(&trial.case.input)?;
    // The report may cut the input short.
    trial.case.file.get_or_insert(attempt.last_input_file());
    examiner.referee.time_overrun(&mut trial.outcome, examiner.attempt, &trial.case)?;
    let Trial { case, outcome, .. } = &trial;
    report(outcome.report(case) + &attempt.explain(&trial)? + &rerun);
    report(format!(
        "limits {}\n{}: {score}; judge this one alone with --test {}",
        examiner.referee.limits, outcome.verdict, case.name
    ));
    Ok(ExitCode::FAILURE)
}
