//! `cargo xtask run`: one run with the checks on and nothing cut, for debugging.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use referee::{Activity, Built, Case, Limits, Program, Referee, Run, StoredCase};
use referee::{clean_input, read_text, run_failure};
use stress::figures;

use crate::attempt::{self, Attempt};
use crate::project::Project;
use crate::setup::Setup;
use crate::terminal::{pass_on, remark};

/// Run your code once with its checks on, and show all that it prints
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask run 1194 --test sample-3
  cargo xtask run 1194 attempt.cpp --last")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// Take the input of this test of `judge` [default: stdin]
    #[arg(long, value_name = "NAME", group = "from")]
    test: Option<String>,
    /// Take the input from this file
    #[arg(long, value_name = "FILE", group = "from")]
    input: Option<PathBuf>,
    /// Take the input that `judge` or `stress` last failed on
    #[arg(long, group = "from")]
    last: bool,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let attempt = Attempt::new(args.attempt, project, [None; 2])?;
    let (build, Setup { problem, builder, .. }) = (attempt.build(), &attempt.setup);
    let (input, expected) = if args.last {
        let missing = format!("neither `judge` nor `stress` has failed on {} yet", problem.name);
        let last = attempt.last_failure(true).context(missing)?;
        (Some(last.input), last.expected)
    } else if let Some(name) = &args.test {
        let case = test_called(name, &attempt.setup)?;
        (Some(case.input), case.expected.map(|text| ["expected".into(), text]))
    } else {
        (args.input.map(|file| read_text(&file)).transpose()?.as_deref().map(clean_input), None)
    };
    let plain = match build.wait()? {
        Built::Ready(program) => program,
        Built::Refused(message) => {
            remark(format!("{message}\nCE: the attempt does not compile"));
            return Ok(ExitCode::FAILURE);
        }
    };
    let (checks, bytes) = (attempt.checks(plain), input.as_ref().map_or(0, String::len));
    let checked = checks.as_ref().map_or(Ok(None), |checks| checks.program_to_debug(bytes))?;
    let build = if checked.is_some() { ", with checks on" } else { "" };
    let program = checked.unwrap_or(plain.clone().with_variable("RUST_BACKTRACE", "1"));
    // The checks take time and memory of their own, so only limits that were asked for hold.
    let Limits { time, memory_bytes } = attempt.limits;
    let (given, most) = (&attempt.args, memory_bytes.max(Limits::GENEROUS.memory_bytes));
    let time = given.time_limit.map_or(Duration::from_secs(3600), |_| time);
    let limits = Limits { time, memory_bytes: given.memory_limit.map_or(most, |_| memory_bytes) };
    let (run, complaint) = match input {
        Some(input) if problem.interactor.is_some() => {
            let case = Case { input, ..Case::default() };
            let outcome = Referee::new(problem, limits, builder).judge(&program, &case)?;
            pass_on(io::stdout(), outcome.run.stdout.as_bytes());
            pass_on(io::stderr(), outcome.run.stderr.as_bytes());
            remark(format!("the talk ends with:\n{}", outcome.talk.as_deref().unwrap_or_default()));
            let complaint = (!outcome.is_accepted()).then(|| outcome.reason());
            (outcome.run, complaint)
        }
        input => {
            let run = watched(&program, input, limits)?;
            let failure = run_failure(&run.usage, limits);
            (run, failure.map(|(verdict, reason)| format!("{verdict}: {reason}")))
        }
    };
    expected.into_iter().for_each(|[heading, text]| remark(format!("{heading}:\n{text}")));
    let finding = checks.and_then(|checks| checks.report_in(&run.stderr));
    finding.iter().chain(&complaint).for_each(remark);
    let figures = figures(run.usage.time, run.usage.memory_bytes);
    remark(format!("{figures}{build}; limits {}", attempt.limits));
    Ok(ExitCode::from(u8::from(complaint.is_some())))
}

fn test_called(name: &str, setup: &Setup) -> Result<Case> {
    if let Some(stored) = setup.problem.cases.iter().find(|case| case.name == name) {
        return StoredCase { needs_answer: false, ..stored.clone() }.load();
    }
    let mut inputs = setup.inputs(None)?;
    inputs.check_format()?;
    let test = inputs.tests().into_iter().find(|test| test.name == name);
    let missing =
        format!("{} has no test `{name}`; `judge --all` lists the names", setup.problem.name);
    let trial = inputs.make(&test.context(missing)?)?.trial;
    Ok(trial.context("no legal input could be made for that test")?.case)
}

/// With no `input`, it reads what we do.
fn watched(program: &Program, input: Option<String>, limits: Limits) -> Result<Run> {
    let session = program.start(input.as_deref(), &[], limits)?;
    if input.is_none() {
        let feed = session.feed();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 15];
            while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
                feed.write(&buffer[..length]);
            }
            feed.close();
        });
    }
    let run = session.finish(|activity| match activity {
        Activity::Stdout(bytes) => pass_on(io::stdout(), bytes),
        Activity::Stderr(bytes) => pass_on(io::stderr(), bytes),
        Activity::Busy | Activity::Idle => {}
    })?;
    if [&run.stdout, &run.stderr].iter().any(|text| !text.is_empty() && !text.ends_with('\n')) {
        io::stderr().write_all(b"\n")?;
    }
    Ok(run)
}
