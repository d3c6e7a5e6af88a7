//! `run`: one run with the checks on and nothing cut, for debugging.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use referee::languages::Finding;
use referee::{
    Built, Case, Limits, Outcome, Program, Referee, StoredCase, Verdict, clean_input, read_text,
    run_failure,
};
use stress::{Attempt, Panel, answer_heading, confirmed_answer, figures};

use crate::attempt::{self, Request, compile_error};
use crate::last_failure::{KnownAnswer, LastFailure};
use crate::places::Places;
use crate::relay::{Relayed, relay};
use crate::setup::Setup;
use crate::terminal::Terminal;

const NO_TIME_LIMIT: Duration = Duration::from_secs(3600);

/// Run your code once with its checks on, and show all that it prints
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj run 1753.cpp --last
  boj run 1194 --test sample-3")]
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

/// The input to run on.
#[derive(Default)]
struct Given {
    /// `None` for what the user types or pipes in.
    case: Option<Case>,
    /// With the heading to show it under.
    answer: Option<KnownAnswer>,
    /// If so, it would hang or fill the memory, and the problem's limits must stop it.
    was_over_a_limit: bool,
}

/// One run of the command.
struct Runner<'a> {
    request: &'a Request<'a>,
    terminal: &'a Terminal,
    attempt: Attempt,
    referee: Referee,
}

pub fn run(args: Args, places: &Places, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let request = Request::new(args.attempt, None, places, terminal)?;
    let Setup { problem, builder, .. } = &request.setup;
    let given = if args.last {
        last_failure(&request)?
    } else if let Some(name) = &args.test {
        test_called(name, &request.setup)?
    } else if let Some(file) = &args.input {
        Given::of(Case { input: clean_input(&read_text(file)?), ..Case::default() })
    } else {
        Given::default()
    };
    let panel =
        Panel::gather(problem, &request.witnesses()?, request.code.file(), request.limits, builder);
    let referee = Referee::start(problem, builder);
    let program = match request.code.build(builder)? {
        Built::Ready(program) => program,
        Built::Refused(message) => {
            terminal.remark(compile_error(&message));
            return Ok(ExitCode::FAILURE);
        }
    };
    let attempt = Attempt::new(request.code.clone(), program, problem, request.limits, builder);
    let runner =
        Runner { request: &request, terminal, attempt, referee: referee.settled(&**terminal)? };
    runner.run(given, panel)
}

impl Given {
    fn of(mut case: Case) -> Self {
        let known = |text| KnownAnswer { heading: answer_heading(None), text, is_trusted: true };
        let answer = case.expected.take().map(known);
        Self { case: Some(case), answer, was_over_a_limit: false }
    }
}

fn last_failure(request: &Request) -> Result<Given> {
    let missing =
        format!("neither `judge` nor `stress` has failed on {} yet", request.setup.problem.name);
    let last = LastFailure::of_problem(request).context(missing)?;
    // A case of a package may have rules of its own.
    let stored = request.setup.problem.cases.iter().find(|case| case.name == last.test);
    let judging = stored.and_then(|case| case.judging.clone());
    Ok(Given {
        case: Some(Case { input: last.input, judging, ..Case::default() }),
        answer: last.answer.filter(|_| !request.has_reference()),
        was_over_a_limit: last.was_over_a_limit,
    })
}

fn test_called(name: &str, setup: &Setup) -> Result<Given> {
    if let Some(stored) = setup.problem.cases.iter().find(|case| case.name == name) {
        return Ok(Given::of(StoredCase { needs_answer: false, ..stored.clone() }.load()?));
    }
    let inputs = setup.inputs()?;
    let missing =
        format!("{} has no test `{name}`; `judge --all` lists the names", setup.problem.name);
    let test = inputs.tests().into_iter().find(|test| test.name() == name).context(missing)?;
    let candidate = inputs.make(&test)?.candidate;
    Ok(Given::of(candidate.context("no legal input could be made for that test")?.case))
}

impl Runner<'_> {
    fn run(&self, given: Given, panel: Panel) -> Result<ExitCode> {
        let bytes = given.case.as_ref().map_or(0, |case| case.input.len());
        let mut checked = None;
        if let Some(checks) = &self.attempt.checks
            && !given.was_over_a_limit
        {
            checked = checks.to_debug(bytes)?;
        }
        let limits =
            if given.was_over_a_limit { self.attempt.limits() } else { self.loose_limits() };
        let program = checked.as_ref().unwrap_or(&self.attempt.program);
        let (mut outcome, case) = self.watched(program, given.case, limits)?;

        let mut finding = None;
        if let (Some(checks), Some(program)) = (&self.attempt.checks, &checked) {
            finding = checks.finding(program, &outcome.run.stderr);
        }
        if checked.is_some()
            && !matches!(finding, Some(Finding::Mistake(_)))
            && outcome.verdict == Verdict::RuntimeError
            && let Some(case) = &case
            && self.referee.judge(&self.attempt.program, case, limits)?.is_accepted()
        {
            self.terminal.remark("note: only the build with checks on fails, and it names no mistake. The plain build prints:");
            outcome = self.watched(&self.attempt.program, Some(case.clone()), limits)?.0;
            finding = None;
            checked = None;
        }

        if let Some(case) =
            case.filter(|_| !self.referee.is_interactive() && !outcome.verdict.is_over_a_limit())
        {
            outcome = self.held_against_an_answer(outcome, &case, given.answer, panel)?;
        }
        self.terminal.remark_each(self.attempt.warnings());
        if let Some(Finding::Mistake(what) | Finding::Abort(what)) = finding {
            self.terminal.remark(what);
        }
        if !outcome.is_accepted() {
            self.terminal.remark(outcome.headline());
        }
        let usage = &outcome.run.usage;
        let build = if checked.is_some() { ", with checks on" } else { "" };
        let limits = self.attempt.limits();
        self.terminal
            .remark(format!("{}{build}; limits {limits}", figures(usage.time, usage.memory_bytes)));
        let has_failed = !matches!(
            outcome.verdict,
            Verdict::Accepted | Verdict::Unjudged | Verdict::CheckerFailed
        );
        Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// The checks take time and memory of their own, so only limits that were asked for hold.
    fn loose_limits(&self) -> Limits {
        let mut limits = self.attempt.limits();
        if self.request.limits.time_seconds.is_none() {
            limits.time = NO_TIME_LIMIT;
        }
        if self.request.limits.memory_mb.is_none() {
            limits.memory_bytes = limits.memory_bytes.max(Limits::GENEROUS.memory_bytes);
        }
        limits
    }

    /// Runs a program, and shows all that it prints. With no `case`, it reads what we do. Also gives
    /// the input, if all of that is known.
    fn watched(
        &self,
        program: &Program,
        case: Option<Case>,
        limits: Limits,
    ) -> Result<(Outcome, Option<Case>)> {
        let program = program.clone().with_variable("RUST_BACKTRACE", "1");
        if let Some(case) = case.as_ref().filter(|_| self.referee.is_interactive()) {
            let outcome = self.referee.judge(&program, case, limits)?;
            self.terminal.pass_on(io::stdout(), outcome.run.stdout.as_bytes());
            self.terminal.pass_on(io::stderr(), outcome.run.stderr.as_bytes());
            self.terminal.remark(format!(
                "the talk ends with:\n{}",
                outcome.talk.as_deref().unwrap_or_default()
            ));
            return Ok((outcome, Some(case.clone())));
        }
        let Relayed { run, input } =
            relay(&program, case.as_ref().map(|case| case.input.as_str()), limits, self.terminal)?;
        let failure = run_failure(&run.usage, limits);
        Ok((
            Outcome::new(run, failure),
            case.or(input.map(|input| Case { input, ..Case::default() })),
        ))
    }

    /// Shows the answer, and lets it decide the verdict if it may.
    fn held_against_an_answer(
        &self,
        outcome: Outcome,
        case: &Case,
        known: Option<KnownAnswer>,
        panel: Panel,
    ) -> Result<Outcome> {
        let is_stored = known.is_some();
        let answer = if is_stored { known } else { self.references_answer(case, panel)? };
        let Some(answer) = answer else { return Ok(outcome) };
        self.terminal.remark(format!("{}:\n{}", answer.heading, answer.text));
        if !answer.is_trusted || !outcome.is_accepted() {
            return Ok(outcome);
        }
        let Some(failure) =
            self.referee.compare(&case.with_answer(&answer.text), &outcome.run.stdout)?
        else {
            return Ok(outcome);
        };
        if is_stored {
            return Ok(outcome.overruled(failure));
        }
        // A reference need not lay out its answer as the judge does.
        if failure.verdict == Verdict::PresentationError {
            return Ok(outcome);
        }
        let legality = self.request.setup.legality()?;
        let empty_word =
            legality.unseen_empty_word(&case.input).map(|name| format!("`{name}` is empty"));
        let Some(why) = legality.complaint(&case.input)?.or(empty_word) else {
            return Ok(outcome.overruled(failure));
        };
        self.terminal.remark(format!("The answers differ, but this input may not be legal: {why}"));
        Ok(outcome)
    }

    fn references_answer(&self, case: &Case, panel: Panel) -> Result<Option<KnownAnswer>> {
        let panel = panel.settled(&self.referee)?;
        let Some(answer) = confirmed_answer(&panel, &self.referee, case)? else {
            if panel.may_accuse() {
                self.terminal.remark("note: the references give no sure answer to this input");
            }
            return Ok(None);
        };
        let heading = answer_heading(Some(&answer.authority));
        Ok(Some(KnownAnswer {
            heading,
            text: answer.text,
            is_trusted: answer.authority.may_accuse(),
        }))
    }
}
