//! `judge`: a verdict on the case files and the generated tests.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use referee::{Built, Verdict, shown};
use stress::{
    Account, Code, Examiner, Job, Patience, Scorecard, StopAt, Tally, Test, Trial, causes,
    close_calls, figures, outputs, provenance, retry, run_tests,
};
use wildmatch::WildMatch;

use crate::attempt::{self, Request, compile_error};
use crate::last_failure::LastFailure;
use crate::places::{Places, typed_command};
use crate::sections::{doubted_section, input_section};
use crate::terminal::{CANNOT_TELL, Terminal};
use crate::watch;

/// Run your code on the problem's tests, and show the first that it fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj judge 1753.cpp
  boj judge 1194 Main.java --test 'sample*' --watch
  boj judge 1194 -- ruby attempt.rb")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// Go on after a failure, and list every test
    #[arg(long)]
    all: bool,
    /// Run only the tests of this name, in which * stands for any text
    #[arg(long, value_name = "PATTERN")]
    test: Option<String>,
    /// Run again on every save, the last failure first
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args, places: &Places, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let request = Request::new(args.attempt, None, places, terminal)?;
    if args.watch && !watch::is_a_round() {
        return watch::watch(&request);
    }
    let examiner = match request.examiner(Job::Judge, request.code.clone(), None)? {
        Built::Ready(examiner) => examiner,
        Built::Refused(message) => {
            terminal.report(compile_error(&message));
            return Ok(ExitCode::FAILURE);
        }
    };
    let tests = chosen_tests(&examiner, args.test.as_deref())?;
    if args.watch
        && !args.all
        && let Some(trial) = last_failure_again(&request, &examiner, args.test.as_deref())?
    {
        show(&trial, &request, &examiner)?;
        terminal
            .report(format!("{}: the input that failed last time still fails", trial.verdict()));
        return Ok(ExitCode::FAILURE);
    }

    let stop_at = if args.all { StopAt::End } else { StopAt::FirstFailure };
    let Scorecard { tally, first_failure } = run_tests(&examiner, tests, stop_at, |trial| {
        if args.all || trial.has_failed() {
            terminal.report(line_on(trial));
        }
    })?;
    let Some(trial) = first_failure else {
        return report_no_failure(&request, &examiner, &tally, args.test.is_none());
    };
    show(&trial, &request, &examiner)?;
    let mut last_line = format!(
        "{}: failed {} of {} tests; judge this one alone with --test {}; limits {}",
        trial.verdict(),
        tally.failures,
        tally.total,
        trial.case().name,
        examiner.attempt.limits(),
    );
    if let Some(assumption) = examiner.attempt.allowance.doubt_on_failing(trial.verdict()) {
        last_line += &format!(". {assumption}");
    }
    terminal.report(last_line);
    Ok(ExitCode::FAILURE)
}

fn chosen_tests(examiner: &Examiner, pattern: Option<&str>) -> Result<Vec<Test>> {
    let problem = examiner.problem;
    let mut tests = examiner.inputs.tests();
    if tests.is_empty() && !problem.folder.exists() && problem.package.is_none() {
        bail!(
            "no tests: start {} with `{} new`, or give --package DIR",
            problem.name,
            typed_command()
        );
    }
    let cure = "put a sample in sample-1.in and sample-1.out";
    ensure!(!tests.is_empty(), "no tests: {cure} in {}", shown(&problem.folder));
    if let Some(pattern) = pattern {
        tests.retain(|test| matches(pattern, test.name()));
        ensure!(
            !tests.is_empty(),
            "{} has no test `{pattern}`; --all lists the names",
            problem.name
        );
    }
    Ok(tests)
}

/// A package's tests have a prefix, which a pattern may leave out.
fn matches(pattern: &str, name: &str) -> bool {
    let pattern = WildMatch::new(pattern);
    pattern.matches(name) || name.strip_prefix("package/").is_some_and(|rest| pattern.matches(rest))
}

fn last_failure_again(
    request: &Request,
    examiner: &Examiner,
    pattern: Option<&str>,
) -> Result<Option<Trial>> {
    let Some(last) = LastFailure::of_code(request) else { return Ok(None) };
    if pattern.is_some_and(|pattern| !matches(pattern, &last.test)) {
        return Ok(None);
    }
    Ok(retry(examiner, &last.test, &last.input, last.needs_checks)?.filter(Trial::has_failed))
}

/// Such as `WA  sample-2 (3 ms CPU, 1.5 MB)`.
fn line_on(trial: &Trial) -> String {
    let is_unchecked = trial.verdict() == Verdict::Accepted && !trial.has_trusted_answer();
    let label = if is_unchecked { "ran".into() } else { trial.verdict().to_string() };
    let usage = &trial.outcome.run.usage;
    format!("{label:<3} {} ({})", trial.case().name, figures(usage.time, usage.memory_bytes))
}

fn show(trial: &Trial, request: &Request, examiner: &Examiner) -> Result<()> {
    let terminal = request.setup.terminal;
    let kept = LastFailure::keep(request, trial)?;
    terminal.report(trial.outcome.headline());
    terminal.report(
        input_section(examiner, trial, &shown(trial.case().file.as_ref().unwrap_or(&kept)))
            + &outputs(trial),
    );
    for line in causes(examiner, trial, Patience::Wait)? {
        terminal.report(line);
    }
    terminal.report(provenance(examiner, trial, "")?);
    terminal.report(format!("Run it again with `{}`", request.command_line("run", &["--last"])));
    Ok(())
}

fn report_no_failure(
    request: &Request,
    examiner: &Examiner,
    tally: &Tally,
    ran_all: bool,
) -> Result<ExitCode> {
    let terminal = request.setup.terminal;
    let account = Account { tally, examiner };
    terminal.remark_each(account.reference_failure()?);
    if ran_all {
        terminal.remark_each(account.warnings());
    }
    terminal.remark_each(doubted_section(request, examiner, tally)?);
    let mut sentences = account.gaps();
    ensure!(tally.total > 0, "no test could be judged. {}", sentences.join(". "));
    if let Some(trial) = &tally.shortest_unjudged {
        show(trial, request, examiner)?;
        terminal.report(sentences.join(". "));
        return Ok(CANNOT_TELL.into());
    }
    if let Code::File { path, language } = &request.code
        && language.needs_bundle(path, examiner.builder)
    {
        let cure = format!("paste what `{}` makes", request.command_line("bundle", &[]));
        terminal.remark(format!("note: the judge will not take this file as it is; {cure}"));
    }
    let count = tally.total;
    let score = if sentences.is_empty() {
        format!("AC: passed {count} of {count} tests")
    } else {
        format!("No failure in {count} tests")
    };
    sentences.push(format!("{score}; {}", account.in_a_line()));
    sentences.extend(close_calls(examiner, tally)?);
    terminal.report(sentences.join(". "));
    Ok(ExitCode::SUCCESS)
}
