//! Runs every `tests/cases/PROBLEM/NAME.in` against its binary, as the test `PROBLEM::NAME`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use xtask::{case_names, problem_names, Program, Referee, Test};

fn run_case(problem: &str, folder: &Path, name: &str) -> Result<(), Failed> {
    let explain = |error| format!("{error:#}");
    let test = Test::load(folder, name).map_err(explain)?;
    if test.is_blank() {
        return Err(format!(
            "paste a sample into {name}.in and {name}.out in {}",
            folder.display()
        )
        .into());
    }
    // Cargo builds all the binaries into one folder, but names them only at compile time.
    let binary =
        Path::new(env!("CARGO_BIN_EXE_p1194")).with_file_name(format!("{problem}{EXE_SUFFIX}"));
    let referee = Referee::untimed(folder).map_err(explain)?;
    let outcome = referee.judge(&Program::new(binary), &test).map_err(explain)?;
    if outcome.is_accepted() {
        Ok(())
    } else {
        Err(outcome.report(&test).into())
    }
}

fn main() {
    xtask::supervise_if_asked();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = Vec::new();
    for problem in problem_names(root).unwrap() {
        let folder = root.join("tests/cases").join(&problem);
        let names = case_names(&folder).unwrap();
        if names.is_empty() {
            let message = format!("add NAME.in and NAME.out to {}", folder.display());
            trials.push(Trial::test(format!("{problem}::has-cases"), || Err(message.into())));
        }
        for name in names {
            let (problem, folder) = (problem.clone(), folder.clone());
            let title = format!("{problem}::{name}");
            trials.push(Trial::test(title, move || run_case(&problem, &folder, &name)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
