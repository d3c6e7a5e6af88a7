//! `stress`: a search for a small input that an attempt fails on.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use referee::{Built, FORMAT_FILE, shown};
use stress::{
    Account, Authority, Budget, Examiner, Job, Patience, Reduced, Search, Tally, Trial, causes,
    close_calls, confirmed_answer, how_to_get_inputs, is_worth_shrinking, outputs, provenance,
    reduce, retry, sizes,
};

use crate::attempt::{self, Request, compile_error};
use crate::last_failure::{LastFailure, keep_input};
use crate::places::Places;
use crate::sections::doubted_section;
use crate::terminal::{CANNOT_TELL, Terminal};
use crate::watch;

/// A terminal gets an input only up to so many lines and bytes.
const SCREEN_LINES: usize = 60;
const SCREEN_BYTES: usize = 6000;

/// Search for a small input that your code fails on, and print it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj stress 1753.cpp --package packages/1753
  boj stress 7576 mine.py --ref trusted.py")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// Use only this generator: a program that prints one input, given a seed as its argument
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// Search for this long, and then shrink for at most as long again
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Try exactly this many generated inputs, however long they take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    inputs: Option<u32>,
    /// Repeat the run that had this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the failing input to tests/cases as NAME.in, and its answer as NAME.out
    #[arg(long, value_name = "NAME", conflicts_with = "watch")]
    save: Option<String>,
    /// Run again on every save, the last failure first
    #[arg(long)]
    watch: bool,
}

/// One run of the command.
struct Stress<'a> {
    request: &'a Request<'a>,
    examiner: &'a Examiner<'a>,
    terminal: &'a Terminal,
}

pub fn run(args: Args, places: &Places, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let generator = args.generator.as_deref();
    let request = Request::new(args.attempt, generator, places, terminal)?;
    if args.watch && !watch::is_a_round() {
        return watch::watch(&request);
    }
    if let Some(name) = &args.save {
        request.setup.problem.ensure_unused(name)?;
    }
    let job = if args.inputs.is_some() { Job::SearchByCount } else { Job::SearchForATime };
    let examiner = match request.examiner(job, request.code.clone(), generator)? {
        Built::Ready(examiner) => examiner,
        Built::Refused(message) => {
            terminal.remark(compile_error(&message));
            return Ok(ExitCode::FAILURE);
        }
    };
    let stress = Stress { request: &request, examiner: &examiner, terminal };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let time = Duration::from_secs(args.seconds.into());
    let search = Search::new(
        &examiner,
        seed,
        Budget { time, inputs: args.inputs.map(|count| count as usize) },
    );

    // A seed asks for one particular run.
    let tries_last_failure = args.seed.is_none() || args.watch;
    let again = if tries_last_failure { stress.last_failure_again()? } else { None };
    let seed_that_ran = again.is_none().then_some(seed);
    let mut tally = Tally::default();
    let failure = if again.is_some() { again } else { search.run(&mut tally)? };
    let Some(failure) = failure else { return stress.report_no_failure(&tally, seed) };

    if is_worth_shrinking(&examiner, &failure) {
        // The user may not care to wait for a smaller one.
        LastFailure::keep(&request, &failure)?;
        let size = sizes(&examiner, &failure.case().input);
        terminal
            .remark(format!("found {} on an input ({size}); making it smaller", failure.verdict()));
    }
    let reduced = reduce(&search, failure)?;
    stress.show(&reduced, seed_that_ran)?;
    if let Some(name) = &args.save {
        stress.save(name, &reduced.trial)?;
    }
    terminal.remark_each(examiner.attempt.allowance.doubt_on_failing(reduced.trial.verdict()));
    Ok(ExitCode::FAILURE)
}

impl Stress<'_> {
    /// The trial of the input that failed last time, if it still fails.
    fn last_failure_again(&self) -> Result<Option<Trial>> {
        let Some(last) = LastFailure::of_code(self.request) else { return Ok(None) };
        let Some(trial) = retry(self.examiner, &last.test, &last.input, last.needs_checks)? else {
            return Ok(None);
        };
        if trial.has_failed() {
            self.terminal.remark("The input that failed last time still fails.");
            return Ok(Some(trial));
        }
        if trial.outcome.is_accepted() {
            let now = if trial.has_trusted_answer() {
                "passes"
            } else {
                "runs, but nobody checked its answer"
            };
            self.terminal.remark(format!("The input that failed last time now {now}."));
        }
        Ok(None)
    }

    /// The input on stdout, and the rest on stderr. `seed` is that of the search that found it.
    fn show(&self, Reduced { trial, original, how }: &Reduced, seed: Option<u64>) -> Result<()> {
        let input = &trial.case().input;
        let file = shown(&LastFailure::keep(self.request, trial)?);
        let is_long = input.len() > SCREEN_BYTES || input.lines().count() > SCREEN_LINES;
        if !is_long || !std::io::stdout().is_terminal() {
            self.terminal.hand_over(input)?;
        }
        self.terminal.remark(format!("{}\n{}", trial.outcome.headline(), outputs(trial)));
        if is_long {
            self.terminal.remark(format!("input ({file}): {}", sizes(self.examiner, input)));
        }
        self.terminal.remark_each(causes(self.examiner, trial, Patience::UseWhatIsBuilt)?);
        self.terminal.remark(provenance(self.examiner, trial, how)?);

        // A generator may keep promises that the format does not state, and shrinking may break those.
        if let Some(original) = original
            && let Some(seed) = seed
            && trial.candidate.source != FORMAT_FILE
            && self.examiner.inputs.legality.names() == [FORMAT_FILE]
        {
            let file = keep_input(self.request, &format!("seed-{seed}.in"), original)?;
            self.terminal.remark(format!("The input before shrinking is in {}.", shown(&file)));
        }
        let mut next =
            format!("Run it again with `{}`", self.request.command_line("run", &["--last"]));
        if let Some(seed) = seed {
            next += &format!(", or repeat the search with --seed {seed}");
        }
        self.terminal.remark(next + ".");
        Ok(())
    }

    /// Stores a failing input, with its answer only if that is beyond doubt.
    fn save(&self, name: &str, trial: &Trial) -> Result<()> {
        let Examiner { problem, panel, referee, .. } = self.examiner;
        let was_heard = trial.verdict().is_on_the_answer() && trial.has_trusted_answer();
        let mut answer = None;
        if was_heard || trial.authority == Some(Authority::Stored) {
            answer = trial.case().expected.clone();
        } else if panel.may_accuse() {
            answer = confirmed_answer(panel, referee, trial.case())?.map(|answer| answer.text);
        }
        problem.save(name, &trial.case().input, answer.as_deref())?;
        let rest = match answer {
            Some(_) => " and .out".into(),
            None if referee.is_interactive() => String::new(),
            None => {
                format!(", with no answer. Once you know the right one, write it in {name}.out")
            }
        };
        self.terminal.remark(format!("saved as {}.in{rest}", shown(&problem.folder.join(name))));
        Ok(())
    }

    fn report_no_failure(&self, tally: &Tally, seed: u64) -> Result<ExitCode> {
        let account = Account { tally, examiner: self.examiner };
        if let Some(trial) = &tally.shortest_unjudged {
            self.show(
                &Reduced { trial: trial.clone(), original: None, how: String::new() },
                Some(seed),
            )?;
            self.terminal.remark_each(account.gaps());
            return Ok(CANNOT_TELL.into());
        }
        let cure = how_to_get_inputs(self.examiner.problem);
        if self.examiner.inputs.has_generators {
            let has_tried = tally.inputs() + tally.doubted() > 0;
            ensure!(has_tried, "no generated input was legal, so only the case files were tried");
            self.terminal.remark(format!("{}\nrepeat with --seed {seed}", account.in_full()));
        } else {
            ensure!(tally.total + tally.doubted() > 0, "there is nothing to try; {cure}");
            let tried = format!("only the {} case files were tried, and none failed", tally.total);
            self.terminal.remark(format!("warning: {tried}. To get more inputs, {cure}"));
        }
        self.terminal.remark_each(account.warnings());
        self.terminal.remark_each(account.reference_failure()?);
        self.terminal.remark_each(doubted_section(self.request, self.examiner, tally)?);
        let last_line = [account.gaps(), close_calls(self.examiner, tally)?].concat();
        if !last_line.is_empty() {
            self.terminal.remark(last_line.join(". "));
        }
        Ok(ExitCode::SUCCESS)
    }
}
