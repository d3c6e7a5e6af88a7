//! `bundle`: a solution as the one file that a judge wants, checked.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use referee::{Built, Lang, Site};
use stress::{Account, Code, Examiner, Job, StopAt, close_calls, provenance, run_tests};

use crate::attempt::{self, FileArgs, Request};
use crate::places::Places;
use crate::sections::doubted_section;
use crate::terminal::Terminal;
use crate::{bundle_file, clipboard};

/// BOJ's form is reported to answer 403 to source that has one of these.
const LIKE_HTML: [&str; 3] = ["-->", "<param", "<set<"];

/// Last known, in bytes. DMOJ counts characters, so it may take a little more.
const SOURCE_LIMITS: [(&str, usize); 4] = [
    ("Codeforces (64 KB)", 64_000),
    ("DMOJ (64 KB)", 65_536),
    ("BOJ (512 KB)", 524_288),
    ("AtCoder (512 KB)", 524_288),
];

const NOT_COPIED: &str = "nothing was copied; write a file with -o FILE instead";

/// Make the one file to paste into the judge, and check it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj bundle 1753.cpp --copy
  boj bundle 1697 Solution.java -o Main.java")]
pub struct Args {
    #[command(flatten)]
    source: FileArgs,
    /// Put it on the clipboard instead of stdout
    #[arg(long)]
    copy: bool,
    /// Write to FILE instead of stdout; a file that you wrote or edited is never replaced
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Check Rust with this compiler, such as the judge's older one
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// Do not compile the file or run it on the problem's tests
    #[arg(long, conflicts_with = "rustc")]
    no_check: bool,
}

/// What came of the check.
enum Check {
    /// With the text that passed, and the sentences for the last line.
    Passed { text: String, summary: Vec<String> },
    /// With the report of the failure.
    Failed(String),
}

pub fn run(args: Args, places: &Places, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let attempt = attempt::Args { source: args.source, ..Default::default() };
    let mut request = Request::new(attempt, None, places, terminal)?;
    request.setup.builder.rustc = args.rustc;
    let Code::File { path, language } = &request.code else { unreachable!("it takes no command") };
    let name = &request.setup.problem.name;
    if let Some(output) = &args.output {
        bundle_file::ensure_replaceable(output, path, places)?;
    }
    if args.copy {
        clipboard::check(terminal).context(NOT_COPIED)?;
    }

    let text = language.hand_in(path, &request.setup.builder)?;
    let why = "or a file that it includes is not UTF-8 text; save it as UTF-8";
    ensure!(!text.contains('\u{fffd}'), "{} {why}", path.display());
    let check = if args.no_check {
        Check::Passed { text, summary: vec!["Nothing was checked".into()] }
    } else {
        check(&request, path, *language, text)?
    };
    let (text, summary) = match check {
        Check::Passed { text, summary } => (text, summary.join(". ")),
        Check::Failed(report) => {
            terminal.remark(report);
            terminal.remark(format!(
                "error: the bundle of {name} failed its check, so nothing was written"
            ));
            return Ok(ExitCode::FAILURE);
        }
    };

    if let Some(output) = &args.output {
        // The check takes long enough for the file to be edited meanwhile.
        bundle_file::ensure_replaceable(output, path, places)?;
        bundle_file::write(output, &text, places)?;
    } else if !args.copy {
        terminal.hand_over(&text)?;
    }
    if args.copy {
        clipboard::set(&text, terminal).context(NOT_COPIED)?;
    }
    terminal.remark_each(warnings_on_the_text(&text, request.setup.builder.site));
    let place = if args.copy { ", on the clipboard" } else { "" };
    terminal.remark(format!("{summary}. {name}: {} bytes{place}", text.len()));
    Ok(ExitCode::SUCCESS)
}

/// Compiles the text alone, and runs it on the tests.
fn check(request: &Request, path: &Path, language: Lang, text: String) -> Result<Check> {
    let examiner_of = |text: &str| {
        let code = Code::Bundle { path: path.into(), language, text: text.into() };
        request.examiner(Job::CheckBundle, code, None)
    };
    let refusal = match examiner_of(&text)? {
        Built::Ready(examiner) => return run_check(request, &examiner, language, text),
        Built::Refused(message) => message,
    };
    if let Some(whole) = language.hand_in_whole(path, &request.setup.builder)
        && whole != text
        && let Built::Ready(examiner) = examiner_of(&whole)?
    {
        request
            .setup
            .terminal
            .remark("note: the pruned file did not compile, so this one has all of each crate");
        return run_check(request, &examiner, language, whole);
    }
    Ok(Check::Failed(refusal))
}

fn run_check(
    request: &Request,
    examiner: &Examiner,
    language: Lang,
    text: String,
) -> Result<Check> {
    let terminal = request.setup.terminal;
    let card = run_tests(examiner, examiner.inputs.tests(), StopAt::FirstFailure, |_| {})?;
    if let Some(trial) = card.first_failure {
        return Ok(Check::Failed(
            trial.outcome.report(trial.case()) + &provenance(examiner, &trial, "")?,
        ));
    }
    let account = Account { tally: &card.tally, examiner };
    // A broken reference is no fault of the bundle.
    let reference_failure = account.reference_failure();
    terminal
        .remark_each(reference_failure.unwrap_or_else(|error| Some(format!("warning: {error}"))));
    terminal.remark_each(doubted_section(request, examiner, &card.tally)?);

    let count = card.tally.total;
    let mut summary = [account.gaps(), account.warnings()].concat();
    summary.push(if count == 0 {
        "No answer was checked, as there are no tests".into()
    } else if summary.is_empty() {
        format!("It passed {count} of {count} tests")
    } else {
        format!("No failure in {count} tests")
    });
    if count > 0 && !examiner.inputs.has_generators {
        summary.push("Only case files were tried".into());
    }
    summary.extend(close_calls(examiner, &card.tally)?);
    summary.push(language.choice(&examiner.attempt.program, examiner.builder)?);
    Ok(Check::Passed { text, summary })
}

fn warnings_on_the_text(text: &str, site: Site) -> Vec<String> {
    let mut warnings = Vec::new();
    let too_small = SOURCE_LIMITS.iter().filter(|(_, limit)| text.len() > *limit);
    let judges = too_small.map(|(judge, _)| judge).join(", ");
    if !judges.is_empty() {
        warnings.push(format!("warning: the file is over the size limit of {judges}"));
    }
    if site == Site::Boj
        && let Some(mark) = LIKE_HTML.iter().find(|&mark| text.contains(mark))
    {
        let cure = format!("If it does, put a space inside `{mark}`");
        warnings
            .push(format!("warning: BOJ may answer 403 to source that looks like HTML. {cure}"));
    }
    warnings
}
