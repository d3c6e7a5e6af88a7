//! The program that `judge` and `stress` are asked about.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use referee::{Built, Case, Language, Limits, Program, Referee, Rustc};

use crate::programs::Programs;
use crate::project::Project;

#[derive(clap::Args)]
#[group(id = "attempt")]
pub struct Args {
    /// The problem, as p1194 or 1194
    problem: String,
    /// An attempt in Rust, C, C++, Java or Python [default: the solution in src/bin]
    file: Option<PathBuf>,
    /// The command that runs an attempt in any other language
    #[arg(last = true, conflicts_with = "file")]
    command: Vec<OsString>,
    /// Use this limit on CPU time, with no extra for the language
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Use this limit on memory, with no extra for the language
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
}

pub struct Attempt<'a> {
    pub programs: Programs<'a>,
    pub referee: Referee,
    args: Args,
}

impl<'a> Attempt<'a> {
    pub fn new(args: Args, project: &'a Project) -> Result<Self> {
        let mut programs = Programs::new(project, &args.problem)?;
        let usual = programs.folder.settings()?.limits(args.file.as_deref().and_then(Language::of));
        let given = Limits::new(args.time_limit.unwrap_or(1.0), args.memory_limit.unwrap_or(1))?;
        let limits = Limits {
            time: args.time_limit.map_or(usual.time, |_| given.time),
            memory_bytes: args.memory_limit.map_or(usual.memory_bytes, |_| given.memory_bytes),
        };
        programs.builder.stack_bytes = limits.memory_bytes;
        Ok(Self { referee: programs.referee(limits)?, programs, args })
    }

    /// `None` for a command.
    pub fn file(&self) -> Option<PathBuf> {
        let solution = || self.programs.project.solution(&self.programs.problem).ok();
        self.args.file.clone().or_else(solution).filter(|_| self.args.command.is_empty())
    }

    /// If the attempt does not compile, gives no program and tells `report` that verdict.
    pub fn build(&self, report: fn(String)) -> Result<Option<Program>> {
        let built = match (&self.args.file, self.args.command.split_first()) {
            (Some(file), _) => self.programs.file(file, &Rustc::default())?,
            (None, Some((executable, args))) => Built::Ready(Program::new(executable).args(args)),
            (None, None) => {
                self.programs
                    .project
                    .solution(&self.programs.problem)
                    .context("give a FILE or a COMMAND to run")?;
                self.programs.solution("release")?
            }
        };
        Ok(match built {
            Built::Ready(program) => Some(program),
            Built::Refused(message) => {
                report(format!("{message}\nCE: the attempt does not compile"));
                None
            }
        })
    }

    /// `None` unless the attempt is in Rust.
    pub fn with_overflow_checks(&self) -> Result<Option<Program>> {
        let built = match &self.args.file {
            Some(file) if Language::is_rust(file) => {
                self.programs.file(file, &Rustc::with_overflow_checks())?
            }
            None if self.args.command.is_empty() => self.programs.solution("dev")?,
            _ => return Ok(None),
        };
        Ok(if let Built::Ready(program) = built { Some(program) } else { None })
    }

    /// Reruns a Rust attempt with overflow checks. Gives a line about any overflow, or nothing.
    pub fn explain_overflow(&self, case: &Case) -> Result<String> {
        let Some((program, file)) = self.with_overflow_checks()?.zip(self.file()) else {
            return Ok(String::new());
        };
        let run = program.with_backtrace().run(&case.input, self.referee.limits)?;
        // A bundled file goes on below its own last line.
        let last_line = self.args.file.as_ref().map_or(Ok(usize::MAX), |_| {
            referee::read_text(&file).map(|text| text.lines().count())
        })?;
        Ok(find_overflow(&run.stderr, last_line).unwrap_or_default())
    }
}

fn find_overflow(stderr: &str, last_line: usize) -> Option<String> {
    let panic = stderr[stderr.rfind("panicked at ")?..].replace('\\', "/");
    let message = panic
        .lines()
        .find(|line| line.contains("attempt to ") && line.contains("with overflow"))?;
    // An overflow in `sum` or `pow` is raised in the standard library, so look on down the
    // backtrace.
    let places = panic
        .lines()
        .filter_map(|line| line.trim().trim_start_matches("panicked ").strip_prefix("at "));
    let places = places.filter(|place| {
        !["library/core", "library/alloc", "library/std", "registry/src"]
            .iter()
            .any(|other| place.contains(other))
    });
    let line = |place: &str| place.split(':').nth(1)?.parse::<usize>().ok();
    let mut places = places.filter_map(|place| place.trim_end_matches(':').rsplit('/').next());
    let place = places.find(|place| line(place).is_some_and(|line| line <= last_line));
    let place = place.unwrap_or("a library call such as `sum` or `pow`");
    Some(format!("overflow at {place}: {message} (seen in a rerun with overflow checks)\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_the_attempts_own_on_windows_too() {
        let stderr = r"thread 'main' panicked at /rustc/0f\library\core\src\iter\traits\accum.rs:149:1:
attempt to add with overflow
   4: main::bundled::helper
             at .\a.rs:90
   5: main::main
             at .\a.rs:3";
        assert!(find_overflow(stderr, 4)
            .unwrap()
            .starts_with("overflow at a.rs:3: attempt to add"));
    }
}
