//! `cargo xtask stress`: a search for a small input that an attempt fails on.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure, Result};
use indicatif::{ProgressBar, ProgressStyle};
use inputs::{case_files, Authority, Examiner, Finding, Found, Hunt, Reduction, Trial};
use referee::excerpt::section;
use referee::Case;

use crate::account::{size_of, Account};
use crate::attempt::{self, Attempt};
use crate::programs::Programs;
use crate::project::Project;
use crate::terminal::{hand_over, remark, report};

/// A terminal gets an input whole only up to so many lines and bytes.
const SCREENFUL: (usize, usize) = (60, 6000);

/// Search for a small input that an attempt fails on, and print it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress 7576 --ref trusted.py
  cargo xtask stress 1194 attempt.cpp --save counter-erased-door")]
pub struct Args {
    #[command(flatten)]
    attempt: attempt::Args,
    /// A solution that you trust [default: reference.* beside the cases]
    #[arg(long = "ref", value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that prints a valid input, given a seed as its argument [default: generator.*
    /// beside the cases, or else format.txt]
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
    let (generator, reference) = (args.generator.as_deref(), args.reference.as_deref());
    let attempt = Attempt::new(
        args.attempt,
        project,
        &Vec::from_iter(generator.into_iter().chain(reference)),
    )?;
    let (programs, referee) = (&attempt.programs, &attempt.referee);
    args.save.iter().try_for_each(|name| programs.folder.ensure_unused(name))?;
    let source = programs.source(generator)?;
    if source.stated_format().is_some() {
        source.check_acceptance_rate()?;
    }
    let Some(program) = attempt.build(remark)? else { return Ok(ExitCode::FAILURE) };
    let solution = programs.solution_file().ok().flatten();
    let mut answers = programs.answers(
        &source,
        referee,
        attempt.file.as_deref(),
        [reference, solution.as_deref()],
    )?;
    answers.try_case_by_case(&source, &program, referee)?;
    let checks = attempt.routine_checks(answers.authority.is_some())?;

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let bar = ProgressBar::new(args.seconds.into())
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} s")?);
    let hunt = Hunt {
        examiner: Examiner {
            source: &source,
            answers: &answers,
            referee,
            attempt: &program,
            checks,
        },
        seed,
        budget: Duration::from_secs(args.seconds.into()),
        progress: &|activity, spent| {
            bar.set_message(activity);
            bar.set_position(spent.as_secs());
        },
    };
    let finding = hunt.run(case_files(&source));
    bar.finish_and_clear();
    let Finding { tally, found } = finding?;
    if let Some(found) = found {
        show(&found, &attempt, seed)?;
        if answers.authority.is_none() && found.trial.authority.is_none() {
            remark("answers were not checked on generated inputs; give --ref FILE for that");
        }
        args.save.iter().try_for_each(|name| save(name, &found.trial, programs))?;
        return Ok(ExitCode::FAILURE);
    }

    let account =
        Account { tally: &tally, source: &source, answers: &answers, limits: referee.limits };
    let warnings = account.warnings();
    ensure!(
        tally.inputs() > 0 || tally.reference_failures.0 > 0,
        "no generated input was legal, so none was tried\n{}",
        warnings.join("\n")
    );
    remark(format!("{}\nrepeat with --seed {seed}", account.in_full()));
    if let Some(text) = source.learned_text() {
        let file = project.scratch.join(format!("{}-format.txt", programs.problem));
        fs_err::write(&file, text)?;
        remark(format!(
            "what the readers showed is in {}, as a start for format.txt",
            project.shown(&file)
        ));
    }
    account.notes().into_iter().chain(warnings).for_each(remark);
    if let Some(failure) = &tally.reference_failures.1 {
        bail!("{failure}\n{}", Programs::advice_on_illegal_input(&source));
    }
    Ok(ExitCode::SUCCESS)
}

fn show(
    Found { trial, first_name, original, reduction }: &Found,
    attempt: &Attempt,
    seed: u64,
) -> Result<()> {
    let (Trial { case, outcome, .. }, project) = (trial, attempt.programs.project);
    let (rerun, lines) = (attempt.keep(&case.input)?, case.input.lines().count());
    if std::io::stdout().is_terminal() && (lines > SCREENFUL.0 || case.input.len() > SCREENFUL.1) {
        let file = project.shown(&attempt.last_input_file());
        report(section(
            &format!(
                "the input has {lines} lines and {}, and is in {file}",
                size_of(case.input.len())
            ),
            &case.input,
        ));
    } else {
        hand_over(&case.input)?;
    }
    match trial.report.as_ref().filter(|_| outcome.is_accepted()) {
        Some(finding) => remark(format!(
            "RE: {finding}\nthe plain build gets through it here, but the judge's may not"
        )),
        None => remark(outcome.reason() + &outcome.outputs(case) + &attempt.explain(trial)?),
    }
    let how = match reduction {
        Reduction::Finished => "shrunk until no step helped".into(),
        Reduction::OutOfTime => "shrunk until the time ran out".into(),
        Reduction::NoAnswers => {
            "not shrunk, as nobody knows the answers of smaller inputs: give --ref FILE".into()
        }
        Reduction::OnlySlow => "not shrunk, as a smaller input would only be less slow".into(),
        Reduction::NoFormat(why) => {
            format!("this is the smallest failure seen, and it was not shrunk: {why}")
        }
    };
    remark(format!("{first_name} failed; {how}; repeat with --seed {seed}\n{rerun}"));
    if let Some(original) = original {
        let file = project.scratch.join(format!("{}-seed-{seed}.in", attempt.programs.problem));
        fs_err::write(&file, original)?;
        remark(format!(
            "only the stated promises were kept; the generator's own input is in {}",
            file.display()
        ));
    }
    Ok(())
}

fn save(name: &str, trial: &Trial, programs: &Programs) -> Result<()> {
    // An attempt's own word is no answer to keep.
    let expected =
        trial.case.expected.clone().filter(|_| trial.authority != Some(Authority::EachCaseAlone));
    let rest = match (&expected, trial.authority) {
        (Some(_), _) => " and .out".into(),
        (None, Some(Authority::Interactor)) => String::new(),
        (None, _) => format!(
            ", which checks only crashes and limits until you write its answer in {name}.out"
        ),
    };
    programs.folder.save(name, &Case { expected, ..trial.case.clone() })?;
    remark(format!("saved as {}.in{rest}", programs.folder.path.join(name).display()));
    Ok(())
}
