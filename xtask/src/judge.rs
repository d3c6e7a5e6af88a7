//! `cargo xtask judge`: a verdict on the case files and the generated tests.

use std::io::{stdout, Write};
use std::time::Duration;

use anyhow::{ensure, Result};
use indicatif::ProgressBar;

use crate::attempt::{self, Attempt};
use crate::cases::{self, Test};
use crate::process::{Usage, MB};
use crate::project::Project;
use crate::{problems, Finding};

/// Give a verdict on an attempt, and show the input that it fails on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask judge p1194
  cargo xtask judge p1194 attempt.cpp
  cargo xtask judge p1194 --test sample-3 -- java Main")]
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

pub fn run(args: Args, project: &Project) -> Result<Finding> {
    let attempt = Attempt::new(args.attempt, project)?;
    let tests = gather_tests(project, &attempt.problem, args.test.as_deref())?;
    let Some(program) = attempt.compile(stdout())? else { return Ok(Finding::Failure) };

    let (total, mut passed) = (tests.len(), 0);
    let (mut most_time, mut most_memory) = (Duration::ZERO, None);
    let (mut first_failure, mut has_remarked) = (None, false);
    let bar = ProgressBar::new(total as u64);
    for mut test in bar.wrap_iter(tests.into_iter()) {
        // The reference is asked only now, as an early failure makes the rest needless.
        if let (None, Some(problem)) = (&test.file, problems::find(&attempt.problem)) {
            test.expected = problem.solve(&test.input);
        }
        let outcome = attempt.referee.judge(&program, &test)?;
        let Usage { time, memory_bytes, .. } = outcome.run.usage;
        (most_time, most_memory) = (most_time.max(time), most_memory.max(memory_bytes));
        let mut text = String::new();
        if args.all || !outcome.is_accepted() {
            text += &format!(
                "{:<3} {} ({})\n",
                outcome.verdict,
                test.name,
                figures(time, memory_bytes)
            );
        }
        if outcome.is_accepted() {
            passed += 1;
            if let Some(remark) = outcome.remark.filter(|_| !has_remarked) {
                text += &format!("note on {}: {remark}\n", test.name);
                has_remarked = true;
            }
        } else if first_failure.is_none() {
            store_input(&mut test, project, &attempt.problem)?;
            text += &(outcome.report(&test) + &attempt.explain_overflow(&test)?);
            first_failure = Some((outcome.verdict, test.name));
        }
        bar.suspend(|| write!(stdout(), "{text}"))?;
        if first_failure.is_some() && !args.all {
            break;
        }
    }
    bar.finish_and_clear();

    let tally = format!("passed {passed} of {total} tests");
    match first_failure {
        None => writeln!(stdout(), "AC: {tally}; at most {}", figures(most_time, most_memory))?,
        Some((verdict, name)) => {
            writeln!(stdout(), "{verdict}: {tally}; rerun this one with --test {name}")?
        }
    }
    Ok(if passed == total { Finding::Clean } else { Finding::Failure })
}

/// The case files, then the generated tests with their answers still empty.
fn gather_tests(project: &Project, problem: &str, only: Option<&str>) -> Result<Vec<Test>> {
    let folder = project.case_folder(problem);
    let mut tests = cases::load_all(&folder)?;
    let inputs = problems::find(problem).map(problems::generated_inputs).unwrap_or_default();
    tests.extend(
        inputs.into_iter().map(|(name, input)| Test::generated(&name, input, String::new())),
    );
    ensure!(
        !tests.is_empty(),
        "no tests: put a sample in sample-1.in and sample-1.out in {}",
        folder.display()
    );
    if let Some(name) = only {
        tests.retain(|test| test.name == name);
        ensure!(!tests.is_empty(), "{problem} has no test `{name}`; --all lists the names");
    }
    Ok(tests)
}

/// Gives a generated test a file, since the report may cut its input short.
fn store_input(test: &mut Test, project: &Project, problem: &str) -> Result<()> {
    if test.file.is_none() {
        let file = project.scratch.join(format!("{problem}-{}.in", test.name));
        fs_err::write(&file, &test.input)?;
        test.file = Some(file);
    }
    Ok(())
}

fn figures(time: Duration, memory_bytes: Option<u64>) -> String {
    let milliseconds = time.as_millis();
    match memory_bytes {
        Some(bytes) => format!("{milliseconds} ms CPU, {:.1} MB", bytes as f64 / MB as f64),
        None => format!("{milliseconds} ms by the clock; memory cannot be measured on this system"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{Budget, Run};
    use crate::referee::misconduct;

    #[test]
    fn unmeasured_memory_is_admitted_and_time_is_still_judged() {
        let reason = |seconds| {
            let (time, ending) = (Duration::from_secs(seconds), String::new());
            let usage = Usage {
                exit_code: Some(0),
                ending,
                missed_deadline: false,
                time,
                memory_bytes: None,
                output_bytes: 0,
            };
            let run = Run { usage, stdout: String::new(), stderr: String::new() };
            misconduct(&run, Budget::new(2.0, 1).unwrap()).map(|(_, reason)| reason)
        };
        assert_eq!([reason(1), reason(3)], [None, Some("over the time limit of 2s".into())]);
        assert!(figures(Duration::ZERO, None).contains("memory cannot be measured"));
    }
}
