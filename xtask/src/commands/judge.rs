//! `cargo xtask judge`: a verdict on the case files and the generated tests.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use referee::excerpt::section;
use referee::{Built, Language, Verdict, single_file, source_text};
use stress::{Examiner, Report, Trial, figures};

use crate::attempt::{self, Attempt, ReferenceArg};
use crate::project::{Project, shown};
use crate::scorecard::run_tests;
use crate::terminal::{remark, report};

/// Run your code on the problem's tests, and show the first that it fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask judge 1194
  cargo xtask judge 1194 Main.java
  cargo xtask judge 1194 --test sample-3 -- node attempt.js")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    #[command(flatten)]
    trusted: ReferenceArg,
    /// Go on after a failure, and list every test
    #[arg(long)]
    all: bool,
    /// Run only the test of this name
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let helpers = [args.trusted.reference.as_deref(), None];
    let attempt = Attempt::new(args.attempt, project, helpers)?;
    let problem = &attempt.setup.problem;
    let Ok(examiner) = attempt.examiner(&attempt.build(), helpers)?.map_err(report) else {
        return Ok(ExitCode::FAILURE);
    };
    let mut tests = examiner.inputs.tests();
    let cure = "put a sample in sample-1.in and sample-1.out";
    ensure!(!tests.is_empty(), "no tests: {cure} in {}", problem.folder.display());
    if let Some(name) = &args.test {
        tests.retain(|test| test.name == *name);
        ensure!(!tests.is_empty(), "{} has no test `{name}`; --all lists the names", problem.name);
    }
    let (tally, failure) = run_tests(&examiner, tests, args.all, |trial| {
        let (verdict, usage) = (trial.outcome.verdict, &trial.outcome.run.usage);
        let is_unchecked = verdict == Verdict::Accepted && !trial.has_trusted_answer();
        let label = if is_unchecked { "ran".into() } else { verdict.to_string() };
        let figures = figures(usage.time, usage.memory_bytes);
        if args.all || trial.has_failed() {
            report(format!("{label:<3} {} ({figures})", trial.case.name));
        }
    })?;
    if let Some(trial) = failure {
        show(&trial, &attempt, &examiner)?;
        let (verdict, name) = (trial.outcome.verdict, &trial.case.name);
        let score = format!("failed {} of {} tests", tally.failures, tally.total);
        report(format!("limits {}", attempt.limits));
        report(format!("{verdict}: {score}; judge this one alone with --test {name}"));
        return Ok(ExitCode::FAILURE);
    }
    let account = Report { tally: &tally, examiner: &examiner };
    account.reference_failure()?.into_iter().for_each(remark);
    if args.test.is_none() && examiner.inputs.has_generators() {
        account.warnings().into_iter().for_each(remark);
    }
    let gaps = account.gaps().join(". ");
    ensure!(tally.total > 0, "no test could be judged. {gaps}");
    if let (_, Some(trial)) = &tally.unjudged {
        show(trial, &attempt, &examiner)?;
        report(gaps);
        return Ok(ExitCode::from(2));
    } else if needs_bundle(&attempt) {
        let cure = format!("paste what `{}` makes", attempt.command_line("bundle", &[]));
        remark(format!("note: the judge will not take this file as it is; {cure}"));
    }
    report(match gaps.is_empty() {
        true => format!("AC: passed {0} of {0} tests; {1}", tally.total, account.in_a_line()),
        false => format!("{gaps}. No failure in {} tests; {}", tally.total, account.in_a_line()),
    });
    Ok(ExitCode::SUCCESS)
}

fn show(trial: &Trial, attempt: &Attempt, examiner: &Examiner) -> Result<()> {
    let (Trial { case, outcome, .. }, rerun) = (trial, attempt.keep(trial)?);
    // The report may cut the input short.
    let file = case.file.clone().unwrap_or(attempt.last_input_file());
    let input = section(&format!("input ({})", shown(&file)), &case.input);
    let outputs = outcome.outputs(case, trial.headings());
    let notes = attempt.explain(trial, examiner, true)? + &examiner.provenance(trial, None)?;
    report(outcome.reason() + &input + &outputs + &notes + &rerun);
    Ok(())
}

fn needs_bundle(Attempt { file, setup, .. }: &Attempt) -> bool {
    let Some((file, Ok(code))) = file.as_ref().map(|it| (it, source_text(it))) else {
        return false;
    };
    match Language::is_rust(file) {
        true => matches!(setup.builder.code(file, code.into()), Ok(Built::Refused(_))),
        false => single_file(file).ok() != Some(code),
    }
}
