//! Runs every `tests/cases/PROBLEM/NAME.in` against its binary, as the test `PROBLEM::NAME`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use anyhow::{ensure, Result};
use libtest_mimic::{Arguments, Trial};
use referee::{problem_names, solution_file, Builder, CaseFolder, Limits, Program, Referee};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run_case(problem: &str, name: &str) -> Result<()> {
    let folder = CaseFolder::of_problem(ROOT.as_ref(), problem)?;
    let case = folder.case(name)?;
    ensure!(
        !case.is_blank(),
        "paste a sample into {name}.in and {name}.out in {}",
        folder.path.display()
    );
    // A deleted solution leaves its binary behind.
    solution_file(ROOT.as_ref(), problem)?;
    // Cargo puts the binaries one folder above the tests.
    let binary =
        std::env::current_exe()?.with_file_name("..").join(format!("{problem}{EXE_SUFFIX}"));
    let builder = Builder { scratch: env!("CARGO_TARGET_TMPDIR").into(), stack_bytes: 256 << 20 };
    let referee = Referee::new(&folder, Limits::GENEROUS, &builder)?;
    let outcome = referee.judge(&Program::new(binary).in_scratch_folder(), &case)?;
    ensure!(outcome.is_accepted(), outcome.report(&case));
    Ok(())
}

fn main() -> Result<()> {
    referee::supervise_if_asked();
    let mut trials = Vec::new();
    for problem in problem_names(Path::new(ROOT))? {
        let folder = CaseFolder::of_problem(ROOT.as_ref(), &problem)?;
        folder.warnings()?.iter().for_each(|warning| eprintln!("{warning}"));
        if folder.case_names().is_empty() {
            let message = format!("add NAME.in and NAME.out to {}", folder.path.display());
            trials.push(Trial::test(format!("{problem}::has-cases"), || Err(message.into())));
        }
        for name in folder.case_names() {
            let (title, problem) = (format!("{problem}::{name}"), problem.clone());
            let run =
                move || run_case(&problem, &name).map_err(|error| format!("{error:#}").into());
            trials.push(Trial::test(title, run));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
