//! `cargo xtask bundle`: a solution and the code that it reaches, as one checked file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use inputs::{Examiner, Tally, Trial};
use referee::{Built, Limits, Program, Rustc};

use crate::account::{megabytes, Account};
use crate::programs::Programs;
use crate::project::Project;
use crate::scorecard::{all_tests, Scorecard};
use crate::terminal::{hand_over, remark};
use crate::{bundle_file, clipboard};

/// Last known, in bytes. DMOJ counts characters, so it may take a little more.
const SOURCE_LIMITS: [(&str, usize); 4] = [
    ("Codeforces (64 KB)", 64_000),
    ("DMOJ (64 KB)", 65_536),
    ("BOJ (512 KB)", 524_288),
    ("AtCoder (512 KB)", 524_288),
];

/// Just under the least of those, with room for the banner.
const READABLE_BYTES: usize = 63_800;

/// Make one file of a solution and the code that it uses, for pasting into a judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bundle 1194 --copy
  cargo xtask bundle 1697 mine.rs -o Main.rs")]
pub struct Args {
    /// The problem, as p1194 or 1194
    problem: String,
    /// A solution of your own in Rust [default: the one in src/bin]
    file: Option<PathBuf>,
    /// Put it on the clipboard instead of stdout
    #[arg(long)]
    copy: bool,
    /// Write to FILE instead of stdout; only an untouched bundle is replaced
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Check with this compiler, such as the judge's older one
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// Do not compile the file or run it on the problem's tests
    #[arg(long, conflicts_with = "rustc")]
    no_check: bool,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let programs = Programs::new(project, &args.problem, &Vec::from_iter(args.file.as_deref()))?;
    let problem = &programs.problem;
    let ensure_free = || {
        args.output.iter().try_for_each(|file| bundle_file::ensure_replaceable(file, &project.root))
    };
    ensure_free()?;
    let source =
        args.file.clone().map_or_else(|| programs.solution_file(), |file| Ok(Some(file)))?;
    let source = source.with_context(|| format!("there is no src/bin/{problem}.rs"))?;
    anyhow::ensure!(
        referee::Language::is_rust(&source),
        "{} is not a .rs file, and only Rust needs bundling",
        source.display()
    );
    let linked = programs.link(&source)?;
    let bundle = linked.bundle(READABLE_BYTES)?;
    bundle.warnings.iter().for_each(|warning| remark(format!("warning: {warning}")));
    let mut text = bundle_file::text(&bundle);

    let rustc = Rustc { path: args.rustc, ..Rustc::default() };
    let compile = |text: &str| programs.builder.rust("Main.rs".as_ref(), text, &rustc);
    let checked = match (!args.no_check).then(|| compile(&text)).transpose()? {
        None => Ok("not checked".into()),
        Some(Built::Ready(program)) => check(&program, &source, &rustc, &programs)?,
        // The bundler knows no types, so it can leave out something that is needed.
        Some(Built::Refused(message)) => {
            let whole = linked
                .names_a_crate()
                .then(|| linked.bundle_unpruned(READABLE_BYTES).ok())
                .flatten()
                .as_ref()
                .map(bundle_file::text);
            match whole.as_deref().map(compile).transpose()?.zip(whole) {
                Some((Built::Ready(program), whole)) => {
                    remark(
                        "note: the pruned file did not compile, so this one has all of each crate",
                    );
                    text = whole;
                    check(&program, &source, &rustc, &programs)?
                }
                _ => Err(message),
            }
        }
    };
    let Ok(summary) = checked.map_err(remark) else {
        remark(format!("error: the bundle of {problem} failed its check, so nothing was written"));
        return Ok(ExitCode::FAILURE);
    };
    // The check takes long enough for the file to be edited meanwhile.
    ensure_free()?;
    match &args.output {
        Some(file) => bundle_file::write(file, &text)?,
        None if args.copy => {}
        None => hand_over(&text)?,
    }
    if args.copy {
        clipboard::set(&text)
            .context("nothing was copied; write a file with -o Main.rs instead")?;
    }
    remark(format!(
        "{problem}: {} bytes, {summary}{}",
        text.len(),
        if args.copy { "; it is on the clipboard" } else { "" }
    ));
    let too_small_for: Vec<_> = SOURCE_LIMITS
        .iter()
        .filter(|(_, limit)| text.len() > *limit)
        .map(|(judge, _)| *judge)
        .collect();
    if !too_small_for.is_empty() {
        remark(format!("warning: the file is over the size limit of {}", too_small_for.join(", ")));
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the compiled bundle on the tests. Tells what was checked, or what went wrong.
fn check(
    program: &Program,
    file: &Path,
    rustc: &Rustc,
    programs: &Programs,
) -> Result<Result<String, String>> {
    let version = rustc.version()?;
    // This machine is not the judge's, so passing a limit gets a warning and not a refusal.
    let limits = programs.folder.settings()?.limits(None);
    let referee = programs.referee(Limits {
        time: limits.time.max(Limits::GENEROUS.time),
        memory_bytes: limits.memory_bytes.max(Limits::GENEROUS.memory_bytes),
    })?;
    let source = programs.source(None)?;
    let answers = programs.answers(&source, &referee, Some(file), [None, None])?;
    let examiner = Examiner {
        source: &source,
        answers: &answers,
        referee: &referee,
        attempt: program,
        checks: None,
    };
    let card = Scorecard::fill(&examiner, all_tests(&source, &answers)?, false, |_| {})?;
    if let Some(Trial { case, outcome, .. }) = &card.first_failure {
        return Ok(Err(format!("{}\n{}", case.name, outcome.report(case))));
    }
    Account { tally: &card.tally, source: &source, answers: &answers, limits }
        .notes()
        .into_iter()
        .for_each(remark);
    warn_of_surprises(&card.tally, limits);
    Ok(Ok(match card.total {
        0 => format!("only compiled with {version}, as there are no cases"),
        count => format!("compiled with {version} and passed {count} of {count} tests"),
    }))
}

fn warn_of_surprises(tally: &Tally, limits: Limits) {
    tally.reference_failures.1.iter().for_each(|failure| remark(format!("warning: {failure}")));
    let ((time, slowest), (bytes, largest)) = (&tally.most_time, &tally.most_memory);
    if *time > limits.time {
        remark(format!(
            "warning: {slowest} takes {} ms, over the time limit of {:?}",
            time.as_millis(),
            limits.time
        ));
    }
    if *bytes > limits.memory_bytes {
        remark(format!(
            "warning: {largest} takes {}, over the memory limit of {} MB",
            megabytes(*bytes),
            limits.memory_bytes / referee::MB
        ));
    }
}
