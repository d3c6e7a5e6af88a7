//! `cargo xtask bundle`: a solution as the one file that a judge wants, checked.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bundler::Linked;
use itertools::Itertools;
use referee::{
    Builder, Built, Language, Limits, MB, Site, Task, extension, single_file, version_of,
};
use stress::{Report, Tally, megabytes};

use crate::attempt::{self, Attempt, Helpers, ReferenceArg};
use crate::project::Project;
use crate::scorecard::run_tests;
use crate::terminal::{hand_over, remark};
use crate::{bundle_file, clipboard, setup};

/// BOJ's form is reported to answer 403 to source that has one of these.
const LIKE_HTML: [&str; 3] = ["-->", "<param", "<set<"];

/// Last known, in bytes. DMOJ counts characters, so it may take a little more.
const SOURCE_LIMITS: [(&str, usize); 4] = [
    ("Codeforces (64 KB)", 64_000),
    ("DMOJ (64 KB)", 65_536),
    ("BOJ (512 KB)", 524_288),
    ("AtCoder (512 KB)", 524_288),
];

/// Just under the least of those, with room for the banner.
const READABLE_BYTES: usize = 63_800;

/// Make the one file to paste into the judge, and check it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bundle 1194 --copy
  cargo xtask bundle 1697 Solution.java -o Main.java")]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    /// Your code in Rust, C, C++, Java or Python [default: the solution in src/bin]
    file: Option<PathBuf>,
    #[command(flatten)]
    trusted: ReferenceArg,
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

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let helpers = [args.trusted.reference.as_deref(), None];
    let given = attempt::Args { setup: args.setup, file: args.file, ..Default::default() };
    let mut attempt = Attempt::new(given, project, helpers)?;
    let name = attempt.setup.problem.name.clone();
    let missing =
        format!("give a FILE: there is no src/bin/{name}.rs, nor one in another language");
    let source = attempt.file.clone().context(missing)?;
    let ensure_free = |file: &PathBuf| bundle_file::ensure_replaceable(file, &source, project);
    args.output.iter().try_for_each(ensure_free)?;
    // The empty folder keeps it from finding any neighbour, as on the judge.
    let alone = project.scratch.join("alone").join("Main").with_extension(extension(&source));
    let builder = Builder { rustc: args.rustc, ..attempt.setup.builder.clone() };
    let compile =
        |text: &str| (!args.no_check).then(|| builder.code(&alone, text.into())).transpose();
    let (language, shown) = (Language::of(&source), source.display());
    ensure!(language.is_some(), "{shown} is not a .rs, .c, .cpp, .java or .py file");
    let (built, text) = if language == Some(Language::Rust) {
        rust(&Linked::new(&project.root, &source, builder.site.edition())?, compile)?
    } else {
        let text = single_file(&source)?;
        let why = "or a file that it includes is not UTF-8 text; save it as UTF-8";
        ensure!(!text.contains('\u{fffd}'), "{shown} {why}");
        (compile(&text)?, text)
    };
    let checked = match built {
        None => Ok("Nothing was checked".into()),
        Some(Built::Refused(message)) => Err(message),
        Some(Built::Ready(program)) => {
            let mut choice = format!("Choose {} on the judge", program.dialect);
            if language == Some(Language::Rust) {
                choice += &format!("; compiled with {}", version_of(builder.rustc.as_ref())?);
            }
            let summary = check(Task::new(|| Ok(Built::Ready(program))), &mut attempt, helpers)?;
            summary.map(|summary| format!("{summary}. {choice}"))
        }
    };
    let Ok(summary) = checked.map_err(remark) else {
        remark(format!("error: the bundle of {name} failed its check, so nothing was written"));
        return Ok(ExitCode::FAILURE);
    };
    // The check takes long enough for the file to be edited meanwhile.
    args.output.iter().try_for_each(ensure_free)?;
    match &args.output {
        Some(file) => bundle_file::write(file, &text, project)?,
        None if args.copy => {}
        None => hand_over(&text)?,
    }
    if args.copy {
        clipboard::set(&text).context("nothing was copied; write a file with -o FILE instead")?;
    }
    let too_small = SOURCE_LIMITS.iter().filter(|(_, limit)| text.len() > *limit);
    let too_small = too_small.map(|(judge, _)| judge).join(", ");
    if !too_small.is_empty() {
        remark(format!("warning: the file is over the size limit of {too_small}"));
    }
    if let Some(mark) = LIKE_HTML.iter().find(|&it| builder.site == Site::Boj && text.contains(it))
    {
        let cure = format!("If it does, put a space inside `{mark}`");
        remark(format!("warning: BOJ may answer 403 to source that looks like HTML. {cure}"));
    }
    let place = if args.copy { ", on the clipboard" } else { "" };
    remark(format!("{summary}. {name}: {} bytes{place}", text.len()));
    Ok(ExitCode::SUCCESS)
}

/// The bundler knows no types, so it can leave out something that is needed. Then all is kept.
fn rust(
    linked: &Linked,
    compile: impl Fn(&str) -> Result<Option<Built>>,
) -> Result<(Option<Built>, String)> {
    let bundle = linked.bundle(READABLE_BYTES)?;
    bundle.warnings.iter().for_each(|warning| remark(format!("warning: {warning}")));
    let text = bundle_file::text(&bundle);
    let built = compile(&text)?;
    let is_worth_it = matches!(built, Some(Built::Refused(_))) && linked.names_a_crate();
    if let Some(Ok(whole)) = is_worth_it.then(|| linked.bundle_unpruned(READABLE_BYTES)) {
        let whole = bundle_file::text(&whole);
        if let ready @ Some(Built::Ready(_)) = compile(&whole)? {
            remark("note: the pruned file did not compile, so this one has all of each crate");
            return Ok((ready, whole));
        }
    }
    Ok((built, text))
}

/// Runs the compiled bundle on the tests. Tells what was checked, or what went wrong.
fn check(
    build: Task<Built>,
    attempt: &mut Attempt,
    helpers: Helpers,
) -> Result<Result<String, String>> {
    // This machine is not the judge's, so passing a limit gets a warning and not a refusal.
    let limits = attempt.limits;
    attempt.limits.time = limits.time.max(Limits::GENEROUS.time);
    attempt.limits.memory_bytes = limits.memory_bytes.max(Limits::GENEROUS.memory_bytes);
    let examiner = attempt.examiner(&build, helpers)?.map_err(anyhow::Error::msg)?;
    let (tally, failure) = run_tests(&examiner, examiner.inputs.tests(), false, |_| {})?;
    if let Some(trial) = failure {
        return Ok(Err(trial.outcome.report(&trial.case) + &examiner.provenance(&trial, None)?));
    }
    let account = Report { tally: &tally, examiner: &examiner };
    let failure = account.reference_failure().unwrap_or_else(|it| Some(format!("warning: {it}")));
    failure.into_iter().for_each(remark);
    warn_of_limits(&tally, limits);
    Ok(Ok(match (tally.total, account.gaps().join(". ")) {
        (0, _) => "No answer was checked, as there are no tests".into(),
        (count, gaps) if gaps.is_empty() => format!("It passed {count} of {count} tests"),
        (count, gaps) => format!("{gaps}. No failure in {count} tests"),
    }))
}

fn warn_of_limits(tally: &Tally, limits: Limits) {
    let ((time, slowest), (bytes, largest)) = (&tally.most_time, &tally.most_memory);
    if *time > limits.time {
        let (time, limit) = (time.as_millis(), limits.time);
        remark(format!("warning: {slowest} takes {time} ms, over the time limit of {limit:?}"));
    }
    if *bytes > limits.memory_bytes {
        let (size, limit) = (megabytes(*bytes), limits.memory_bytes / MB);
        remark(format!("warning: {largest} takes {size}, over the memory limit of {limit} MB"));
    }
}
