//! Runs every `tests/cases/PROBLEM/NAME.in` against its solution, as the test `PROBLEM::NAME`.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure, Result};
use libtest_mimic::{Arguments, Completion, Trial};
use referee::{
    extension, languages, problem_names, solution_file, stray_files, Builder, Built, Cache, Limits,
    NotInstalled, Problem, Program, Referee, Silent, StoredCase, Verdict,
};

fn cases_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join("cases")
}

fn bin_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join("bin")
}

fn build(file: &Path, problem: &Problem, builder: &Builder) -> Result<Program> {
    if extension(file) == "rs" {
        // Cargo has built it, and puts the binaries one folder above the tests.
        let binaries = std::env::current_exe()?.with_file_name("..");
        let binary = binaries.join(format!("{}{EXE_SUFFIX}", problem.name));
        return Ok(Program::new(binary).in_scratch_folder());
    }
    match languages::build(file, builder)? {
        Built::Ready(program) => Ok(program),
        Built::Refused(message) => bail!("{} does not compile:\n{message}", file.display()),
    }
}

fn run_case(problem: &Problem, stored: &StoredCase) -> Result<Completion> {
    let case = stored.load()?;
    // A deleted solution leaves its binary behind.
    let Some(file) = solution_file(&bin_folder(), &problem.name)? else {
        return Ok(Completion::ignored_with("it has no solution in src/bin"));
    };
    let folder = problem.folder.display();
    ensure!(!case.is_blank(), "paste a sample into {0}.in and {0}.out in {folder}", case.name);
    let cache = Cache::new(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds"))?;
    let builder = Builder::new(Arc::new(cache), Arc::new(Silent), problem.settings.site());
    let program = match build(&file, problem, &builder) {
        Err(error) if error.is::<NotInstalled>() => {
            return Ok(Completion::ignored_with(error.to_string()))
        }
        built => built?,
    };
    let outcome = Referee::start(problem, &builder).judge(&program, &case, Limits::GENEROUS)?;
    match outcome.verdict {
        Verdict::Accepted => Ok(Completion::Completed),
        Verdict::Unjudged => Ok(Completion::ignored_with(
            "the answer differs, but there are many right ones and no checker",
        )),
        _ => bail!(outcome.report(&case)),
    }
}

fn tests_of(name: &str) -> Result<Vec<Trial>> {
    let failing = |what: &str, message: String| {
        Trial::test(format!("{name}::{what}"), || Err(message.into()))
    };
    let problem = match Problem::load(&cases_folder().join(name)) {
        Ok(problem) => Arc::new(problem),
        Err(error) => return Ok(vec![failing("loads", format!("{error:#}"))]),
    };
    for warning in stray_files(&problem, &[])? {
        eprintln!("{warning}");
    }
    if problem.cases.is_empty() && matches!(solution_file(&bin_folder(), name), Ok(Some(_))) {
        let cure = format!("add NAME.in and NAME.out to {}", problem.folder.display());
        return Ok(vec![failing("has-cases", cure)]);
    }
    let mut tests = Vec::new();
    for case in problem.cases.clone() {
        let problem = problem.clone();
        tests.push(Trial::ignorable_test(format!("{name}::{}", case.name), move || {
            run_case(&problem, &case).map_err(|error| format!("{error:#}").into())
        }));
    }
    Ok(tests)
}

fn main() -> Result<()> {
    referee::supervise_if_asked();
    let mut names = problem_names(&cases_folder())?;
    names.extend(problem_names(&bin_folder())?);
    let mut tests = Vec::new();
    for name in names {
        tests.extend(tests_of(&name)?);
    }
    libtest_mimic::run(&Arguments::from_args(), tests).exit();
}
