//! The program that `judge`, `stress` and `run` are asked about.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use referee::{Built, Checks, Language, Limits, Program, Referee};

use crate::programs::Programs;
use crate::project::Project;
use crate::terminal::remark;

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
    pub time_limit: Option<f64>,
    /// Use this limit on memory, with no extra for the language
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<u32>,
}

pub struct Attempt<'a> {
    pub programs: Programs<'a>,
    pub referee: Referee,
    /// `None` for a command, or if there is nothing to run.
    pub file: Option<PathBuf>,
    pub args: Args,
    checks: OnceLock<Option<Checks>>,
}

impl<'a> Attempt<'a> {
    /// `helpers` are the other files on the command line.
    pub fn new(args: Args, project: &'a Project, helpers: &[&Path]) -> Result<Self> {
        let mut programs = Programs::new(
            project,
            &args.problem,
            &[helpers, &Vec::from_iter(args.file.as_deref())].concat(),
        )?;
        let file = if args.file.is_none() && args.command.is_empty() {
            programs.solution_file()?
        } else {
            args.file.clone()
        };
        let usual = programs.folder.settings()?.limits(file.as_deref().and_then(Language::of));
        let given = Limits::new(args.time_limit.unwrap_or(1.0), args.memory_limit.unwrap_or(1))?;
        let limits = Limits {
            time: args.time_limit.map_or(usual.time, |_| given.time),
            memory_bytes: args.memory_limit.map_or(usual.memory_bytes, |_| given.memory_bytes),
        };
        programs.builder.target.stack_bytes = limits.memory_bytes;
        Ok(Self {
            referee: programs.referee(limits)?,
            programs,
            file,
            args,
            checks: OnceLock::new(),
        })
    }

    /// If the attempt does not compile, gives no program and tells `report` that verdict.
    pub fn build(&self, report: fn(String)) -> Result<Option<Program>> {
        if let Some((executable, args)) = self.args.command.split_first() {
            return Ok(Some(Program::new(executable).args(args)));
        }
        let (programs, problem) = (&self.programs, &self.programs.problem);
        let file = self.file.as_ref().with_context(|| format!("give a FILE or a COMMAND to run: there is no src/bin/{problem}.rs, nor one in another language"))?;
        let built = std::thread::scope(|scope| {
            // That build is always needed, and is the slower of the two.
            if Language::has_sanitizers(file) {
                scope.spawn(|| programs.with_checks(file, false));
            }
            if self.args.file.is_some() {
                programs.file(file, &programs.builder)
            } else {
                programs.solution(file, &programs.builder)
            }
        })?;
        Ok(match built {
            Built::Ready(program) => Some(program),
            Built::Refused(message) => {
                report(format!("{message}\nCE: the attempt does not compile"));
                None
            }
        })
    }

    /// The attempt with its checks on, if its language has any that the plain build lacks.
    pub fn checks(&self) -> Result<Option<&Checks>> {
        if let Some(file) = self.file.as_ref().filter(|file| {
            self.checks.get().is_none()
                && (Language::is_rust(file) || Language::has_sanitizers(file))
        }) {
            let checks = self.programs.with_checks(file, self.args.file.is_none())?;
            if checks.is_none() && !Language::is_rust(file) {
                remark("note: the compiler cannot build this with -fsanitize=address,undefined, so bad accesses and undefined behaviour are not looked for");
            }
            self.checks.get_or_init(|| checks);
        }
        Ok(self.checks.get().and_then(Option::as_ref))
    }

    /// Those to run beside the plain build. An answer shows an overflow in Rust, but need not show
    /// a bad access in C.
    pub fn routine_checks(&self, has_answers: bool) -> Result<Option<&Checks>> {
        match has_answers && self.file.as_deref().is_some_and(Language::is_rust) {
            true => Ok(None),
            false => self.checks(),
        }
    }

    /// The command line that runs it on the input that `flags` choose, to be shown.
    pub fn rerun(&self, flags: &[&str]) -> String {
        let file = self.args.file.iter().map(|file| file.as_os_str());
        let dashes = (!self.args.command.is_empty()).then_some("--".as_ref());
        let words = [self.args.problem.as_ref()]
            .into_iter()
            .chain(file)
            .chain(flags.iter().map(AsRef::as_ref))
            .chain(dashes)
            .chain(self.args.command.iter().map(OsString::as_os_str));
        let words: Vec<_> = words.map(std::ffi::OsStr::to_string_lossy).collect();
        format!(
            "cargo xtask run {}",
            shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default()
        )
    }
}
