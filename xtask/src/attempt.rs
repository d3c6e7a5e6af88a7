//! The program that `judge` and `stress` are asked about.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cases::Test;
use crate::compile::{cargo_build, Compiled, Compiler};
use crate::process::Program;
use crate::project::Project;
use crate::referee::Referee;

#[derive(clap::Args)]
#[group(id = "attempt")]
pub struct Args {
    /// The problem, as p1194 or 1194
    problem: String,
    /// An attempt in Rust, C++ or Python [default: the solution in src/bin]
    file: Option<PathBuf>,
    /// The command that runs an attempt in any other language
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    /// Override the limit on CPU time
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Override the limit on memory
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
}

pub struct Attempt<'a> {
    pub problem: String,
    pub referee: Referee,
    args: Args,
    project: &'a Project,
}

impl<'a> Attempt<'a> {
    pub fn new(args: Args, project: &'a Project) -> Result<Self> {
        let problem = project.problem(&args.problem)?;
        let referee =
            Referee::new(&project.case_folder(&problem), args.time_limit, args.memory_limit)?;
        Ok(Self { problem, referee, args, project })
    }

    /// If the attempt does not compile, gives no program and writes that verdict to `report`.
    pub fn compile(&self, mut report: impl Write) -> Result<Option<Program>> {
        let compiled = match (&self.args.file, self.args.command.split_first()) {
            (Some(file), _) => Compiler::for_file(file)?.compile_file(file, self.project)?,
            (None, Some((executable, args))) => {
                Compiled::Ready(Program::new(executable).args(args))
            }
            (None, None) => {
                let solution = self.project.solution(&self.problem);
                solution.context("give a FILE or a COMMAND to run")?;
                cargo_build(&self.problem, "release", self.project)?
            }
        };
        match compiled {
            Compiled::Ready(program) => Ok(Some(program)),
            Compiled::Refused(message) => {
                writeln!(report, "{}\nCE: the attempt does not compile", message.trim_end())?;
                Ok(None)
            }
        }
    }

    /// Reruns a Rust attempt with overflow checks. Gives a line about any overflow, or nothing.
    pub fn explain_overflow(&self, test: &Test) -> Result<String> {
        let checked = match &self.args.file {
            Some(file) if file.extension() == Some("rs".as_ref()) => {
                Compiler::for_file(file)?.with_overflow_checks().compile_file(file, self.project)?
            }
            None if self.args.command.is_empty() => {
                cargo_build(&self.problem, "dev", self.project)?
            }
            _ => return Ok(String::new()),
        };
        let Compiled::Ready(program) = checked else {
            return Ok(String::new());
        };
        let run = program.with_backtrace().run(&test.input, self.referee.budget)?;
        Ok(find_overflow(&run.stderr).unwrap_or_default())
    }
}

fn find_overflow(stderr: &str) -> Option<String> {
    let panic = &stderr[stderr.rfind("panicked at ")?..];
    let message = panic
        .lines()
        .find(|line| line.contains("attempt to ") && line.contains("with overflow"))?;
    // An overflow in `sum` or `pow` is raised in the standard library, so look on down the
    // backtrace.
    let mut places = panic
        .lines()
        .filter_map(|line| line.trim().trim_start_matches("panicked ").strip_prefix("at "));
    let place = places.find(|place| {
        !["library/core", "library/std", "registry/src"].iter().any(|other| place.contains(other))
    })?;
    let place = place.trim_end_matches(':').rsplit(['/', '\\']).next()?;
    Some(format!("overflow at {place}: {message} (seen in a rerun with overflow checks)\n"))
}
