//! Runs every `tests/cases/PROBLEM/NAME.in` against its solution, as the test `PROBLEM::NAME`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use anyhow::{bail, ensure, Result};
use libtest_mimic::{Arguments, Completion, Trial};
use referee::{
    problem_names, solution_file, Builder, Built, Language, Limits, Problem, Program, Referee,
    StoredCase, Verdict,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run_case(name: &str, stored: &StoredCase) -> Result<Completion> {
    let (problem, case) = (Problem::load(ROOT.as_ref(), name)?, stored.load()?);
    let builder =
        Builder::new(env!("CARGO_TARGET_TMPDIR").as_ref(), problem.settings.site(), 256 << 20);
    // A deleted solution leaves its binary behind.
    let Some(file) = solution_file(ROOT.as_ref(), name)? else {
        return Ok(Completion::ignored_with("it has no solution in src/bin"));
    };
    ensure!(
        !case.is_blank(),
        "paste a sample into {0}.in and {0}.out in {1}",
        case.name,
        problem.folder.display()
    );
    let program = if Language::is_rust(&file) {
        // Cargo puts the binaries one folder above the tests.
        let binary =
            std::env::current_exe()?.with_file_name("..").join(format!("{name}{EXE_SUFFIX}"));
        Program::new(binary).in_scratch_folder()
    } else {
        match builder.file(&file) {
            Ok(Built::Ready(program)) => program,
            Ok(Built::Refused(message)) => bail!("{} does not compile:\n{message}", file.display()),
            Err(error) if error.to_string().ends_with("is it installed?") => {
                return Ok(Completion::ignored_with(error.to_string()))
            }
            Err(error) => return Err(error),
        }
    };
    let outcome = Referee::new(&problem, Limits::GENEROUS, &builder).judge(&program, &case)?;
    match outcome.verdict {
        Verdict::Accepted => Ok(Completion::Completed),
        Verdict::Unjudged => Ok(Completion::ignored_with(
            "the answer differs, but there are many right ones and no checker",
        )),
        _ => bail!(outcome.report(&case)),
    }
}

fn main() -> Result<()> {
    referee::supervise_if_asked();
    let mut trials = Vec::new();
    for name in problem_names(Path::new(ROOT))? {
        let failing = |what: &str, message: String| {
            Trial::test(format!("{name}::{what}"), || Err(message.into()))
        };
        let problem = match Problem::load(ROOT.as_ref(), &name) {
            Ok(problem) => problem,
            Err(error) => {
                trials.push(failing("loads", format!("{error:#}")));
                continue;
            }
        };
        problem.warnings(&[])?.iter().for_each(|warning| eprintln!("{warning}"));
        if problem.cases.is_empty() && matches!(solution_file(ROOT.as_ref(), &name), Ok(Some(_))) {
            trials.push(failing(
                "has-cases",
                format!("add NAME.in and NAME.out to {}", problem.folder.display()),
            ));
        }
        for case in problem.cases {
            let (title, name) = (format!("{name}::{}", case.name), name.clone());
            trials.push(Trial::ignorable_test(title, move || {
                run_case(&name, &case).map_err(|error| format!("{error:#}").into())
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
