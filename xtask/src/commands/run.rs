//! `cargo xtask run`: one run with the checks on and nothing cut, for debugging.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use inputs::generated_tests;
use referee::{clean_input, misconduct, read_text, Activity, Case, Company, Limits, Program, Run};

use crate::account::figures;
use crate::attempt::{self, Attempt};
use crate::project::Project;
use crate::terminal::{pass_on, remark};

/// Run an attempt once with its checks on, and show all that it prints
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
    let attempt = Attempt::new(args.attempt, project, &[])?;
    let (problem, last) = (&attempt.programs.problem, attempt.last_input_file());
    ensure!(
        !args.last || last.exists(),
        "neither `judge` nor `stress` has failed on {problem} yet"
    );
    let input = match (&args.test, args.last.then_some(last).or(args.input)) {
        (Some(name), _) => Some(input_of_test(&attempt, name)?),
        (None, file) => file.map(|file| read_text(&file)).transpose()?.as_deref().map(clean_input),
    };
    let Some(plain) = attempt.build(remark)? else { return Ok(ExitCode::FAILURE) };
    let checks = attempt.checks()?;
    let program = checks.map_or(plain, |checks| checks.program.clone()).with_backtrace();
    // The checks take time and memory of their own, so only limits that were asked for hold.
    let Limits { time, memory_bytes } = attempt.referee.limits;
    let limits = Limits {
        time: attempt.args.time_limit.map_or(Duration::from_secs(3600), |_| time),
        memory_bytes: attempt
            .args
            .memory_limit
            .map_or(memory_bytes.max(Limits::GENEROUS.memory_bytes), |_| memory_bytes),
    };
    let (run, complaint) = match input {
        Some(input) if attempt.referee.is_interactive() => {
            let outcome = attempt.referee.judge_within(
                limits,
                Company::Shared,
                &program,
                &Case::generated("run", input, None),
            )?;
            pass_on(io::stdout(), outcome.run.stdout.as_bytes());
            pass_on(io::stderr(), outcome.run.stderr.as_bytes());
            remark(format!("the talk ends with:\n{}", outcome.talk.as_deref().unwrap_or_default()));
            let complaint = (!outcome.is_accepted()).then(|| outcome.reason());
            (outcome.run, complaint)
        }
        input => {
            let run = watched(&program, input, limits)?;
            let complaint = misconduct(&run.usage, limits)
                .map(|(verdict, reason)| format!("{verdict}: {reason}"));
            (run, complaint)
        }
    };
    checks
        .and_then(|checks| checks.report_in(&run.stderr))
        .into_iter()
        .chain(complaint.clone())
        .for_each(remark);
    let build = if checks.is_some() { ", with checks on" } else { "" };
    remark(format!(
        "{}{build}; limits {}",
        figures(run.usage.time, run.usage.memory_bytes),
        attempt.referee.limits
    ));
    Ok(ExitCode::from(u8::from(complaint.is_some())))
}

fn input_of_test(attempt: &Attempt, name: &str) -> Result<String> {
    let programs = &attempt.programs;
    if programs.folder.case_names().iter().any(|case| case == name) {
        return Ok(clean_input(&read_text(&programs.folder.files(name)[0])?));
    }
    let source = programs.source(None)?;
    let generated = name.starts_with("gen-").then(|| generated_tests(&source)).transpose()?;
    let test = generated.into_iter().flatten().find(|test| test.name == name);
    let test = test.with_context(|| {
        format!("{} has no test `{name}`; `judge --all` lists the names", programs.problem)
    })?;
    test.text(&source)?.context("no input could be made for that test")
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
