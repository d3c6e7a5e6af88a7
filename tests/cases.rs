//! Runs every `tests/cases/PROBLEM/NAME.in` against its binary, as the test `PROBLEM::NAME`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use libtest_mimic::{Arguments, Trial};
use referee::{
    problem_names, solution_file, Builder, CaseFolder, Language, Limits, Program, Referee, Target,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run_case(problem: &str, name: &str) -> Result<()> {
    let folder = CaseFolder::of_problem(ROOT.as_ref(), problem)?;
    let case = folder.case(name)?;
    ensure!(
        !case.is_blank(),
        "paste a sample into {name}.in and {name}.out in {}",
        folder.path.display()
    );
    let target =
        Target { site: folder.settings()?.judge, stack_bytes: 256 << 20, has_checks: false };
    let builder = Builder { scratch: env!("CARGO_TARGET_TMPDIR").into(), target };
    // A deleted solution leaves its binary behind.
    let file = solution_file(ROOT.as_ref(), problem)?.context("it has no solution in src/bin")?;
    // Cargo puts the binaries one folder above the tests.
    let binary =
        std::env::current_exe()?.with_file_name("..").join(format!("{problem}{EXE_SUFFIX}"));
    let program = match Language::is_rust(&file) {
        true => Program::new(binary).in_scratch_folder(),
        false => builder.file(&file)?.trusted(&file)?,
    };
    let outcome = Referee::new(&folder, Limits::GENEROUS, &builder)?.judge(&program, &case)?;
    ensure!(outcome.is_accepted(), outcome.report(&case));
    Ok(())
}

fn main() -> Result<()> {
    referee::supervise_if_asked();
    let mut trials = Vec::new();
    for problem in problem_names(Path::new(ROOT))? {
        let folder = CaseFolder::of_problem(ROOT.as_ref(), &problem)?;
        folder.warnings(&[])?.iter().for_each(|warning| eprintln!("{warning}"));
        // `cargo test` needs nothing but Rust. `cargo xtask judge` runs the others.
        let is_rust = matches!(solution_file(ROOT.as_ref(), &problem), Ok(Some(file)) if Language::is_rust(&file));
        if folder.case_names().is_empty() && is_rust {
            let message = format!("add NAME.in and NAME.out to {}", folder.path.display());
            trials.push(Trial::test(format!("{problem}::has-cases"), || Err(message.into())));
        }
        for name in folder.case_names() {
            let (title, problem) = (format!("{problem}::{name}"), problem.clone());
            let run =
                move || run_case(&problem, &name).map_err(|error| format!("{error:#}").into());
            trials.push(Trial::test(title, run).with_ignored_flag(!is_rust));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
