//! `cargo xtask bundle`: a solution and the code that it reaches, as one file.
//!
//! `crates` and `load` build a `tree` of items, `prune` picks from it with the help of `resolve`,
//! `rewrite` plans the edits to paths, and `print` applies them to the original text.

mod cfg;
mod crates;
mod expansion;
mod load;
mod minify;
mod obstacles;
mod print;
mod prune;
mod resolve;
mod rewrite;
mod scan;
mod source;
mod tree;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use crate::compile::{Compiled, Compiler};
use crate::project::{read_text, Project};
use crate::referee::Referee;
use crate::{cases, Finding};

const USUAL_SIZE_LIMIT: usize = 64_000;

/// Write a solution and the code that it uses as one file, for pasting into a judge
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask bundle p1194 -o Main.rs")]
pub struct Args {
    /// The problem, as p1194 or 1194
    problem: String,
    /// Write to FILE instead of stdout; only an earlier bundle is replaced
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Check with this compiler, such as the judge's older one
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// Do not compile the file or run it on the problem's cases
    #[arg(long, conflicts_with = "rustc")]
    no_check: bool,
}

pub fn run(args: Args, project: &Project) -> Result<Finding> {
    let problem = project.problem(&args.problem)?;
    if let Some(file) = args.output.as_ref().filter(|file| file.is_file()) {
        let is_ours = read_text(file)
            .is_ok_and(|old| old.is_empty() || old.lines().any(|line| line == print::BANNER));
        ensure!(
            is_ours,
            "{} exists and is not a bundle; remove it or choose another name",
            file.display()
        );
    }
    let bundle = bundle(&project.solution(&problem)?)?;
    let mut summary = "not checked".to_owned();
    if !args.no_check {
        match check(&bundle, &args.rustc, project, &problem)? {
            Ok(checked) => summary = checked,
            Err(cause) => {
                eprintln!(
                    "{}\nerror: the bundle of {problem} failed its check, so nothing was written",
                    cause.trim_end()
                );
                return Ok(Finding::Failure);
            }
        }
    }
    match &args.output {
        Some(file) => fs_err::write(file, &bundle)?,
        None => std::io::stdout().write_all(bundle.as_bytes())?,
    }
    if bundle.len() > USUAL_SIZE_LIMIT {
        summary += "; warning: some judges refuse a file over 64 KB";
    }
    eprintln!("{problem}: {} bytes, {summary}", bundle.len());
    Ok(Finding::Clean)
}

fn bundle(solution: &Path) -> Result<String> {
    let tree = crates::load(solution)?;
    let resolver = resolve::Resolver::new(&tree);
    let kept = prune::prune(&tree, &resolver);
    obstacles::ensure_none(&tree, &kept)?;
    print::print(&tree, &kept, rewrite::rewrite(&tree, &resolver, &kept))
}

/// Compiles the bundle alone and runs the cases. Tells what was checked, or what went wrong.
fn check(
    bundle: &str,
    rustc: &Path,
    project: &Project,
    problem: &str,
) -> Result<Result<String, String>> {
    let compiler = Compiler::rust(rustc)?;
    let program = match compiler.compile("Main.rs".as_ref(), bundle.as_bytes(), project)? {
        Compiled::Ready(program) => program,
        Compiled::Refused(message) => return Ok(Err(message)),
    };
    let folder = project.case_folder(problem);
    let (referee, tests) = (Referee::untimed(&folder)?, cases::load_all(&folder)?);
    for test in &tests {
        let outcome = referee.judge(&program, test)?;
        if !outcome.is_accepted() {
            return Ok(Err(format!("{}\n{}", test.name, outcome.report(test))));
        }
    }
    Ok(Ok(match tests.len() {
        0 => format!("only compiled with {}, as there are no cases", compiler.version),
        count => format!("compiled with {} and passed {count} of {count} cases", compiler.version),
    }))
}
