//! The program that `judge`, `stress`, `run` and `bundle` are asked about.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use referee::{Built, Checks, Language, Limits, Program, Referee, Task};
use stress::{Answers, Examiner};

use crate::project::Project;
use crate::setup::{self, Setup};
use crate::templates::is_template;

#[derive(Default, clap::Args)]
#[group(id = "attempt")]
pub struct Args {
    #[command(flatten)]
    pub setup: setup::Args,
    /// Your code in Rust, C, C++, Java or Python [default: the solution in src/bin]
    pub file: Option<PathBuf>,
    /// The command that runs your code in any other language
    #[arg(last = true, conflicts_with = "file")]
    pub command: Vec<OsString>,
    /// Use exactly this limit on CPU time
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<f64>,
    /// Use exactly this limit on memory
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<u32>,
}

#[derive(clap::Args)]
pub struct ReferenceArg {
    /// A solution that you trust [default: reference.* beside the cases]
    #[arg(long = "ref", value_name = "FILE")]
    pub reference: Option<PathBuf>,
}

/// The reference and the generator on the command line.
pub type Helpers<'a> = [Option<&'a Path>; 2];

pub struct Attempt<'a> {
    pub setup: Setup<'a>,
    pub limits: Limits,
    /// `None` for a command, or if there is nothing to run.
    pub file: Option<PathBuf>,
    pub args: Args,
}

impl<'a> Attempt<'a> {
    pub fn new(args: Args, project: &'a Project, helpers: Helpers) -> Result<Self> {
        let named = Vec::from_iter(helpers.into_iter().flatten().chain(args.file.as_deref()));
        let mut setup = Setup::new(&args.setup, project, &named)?;
        let is_given = args.file.is_some() || !args.command.is_empty();
        let file = if is_given { args.file.clone() } else { setup.solution()? };
        let usual = setup.problem.settings.limits(file.as_deref().and_then(Language::of));
        let given = Limits::new(args.time_limit.unwrap_or(1.0), args.memory_limit.unwrap_or(1))?;
        let limits = Limits {
            time: args.time_limit.map_or(usual.time, |_| given.time),
            memory_bytes: args.memory_limit.map_or(usual.memory_bytes, |_| given.memory_bytes),
        };
        setup.builder.stack_bytes = limits.memory_bytes;
        Ok(Self { setup, limits, file, args })
    }

    /// Starts to build it.
    pub fn build(&self) -> Task<Built> {
        let (file, command) = (self.file.clone(), self.args.command.clone());
        let (builder, name) = (self.setup.builder.clone(), &self.setup.problem.name);
        let missing = format!("there is no src/bin/{name}.rs, nor one in another language");
        let task = Task::new(move || match command.split_first() {
            Some((executable, args)) => Ok(Built::Ready(Program::new(executable).args(args))),
            None => {
                builder.file(&file.context(missing).context("give a FILE or a COMMAND to run")?)
            }
        });
        task.poll();
        task
    }

    /// The attempt with its checks on, if its language has any that the plain build lacks.
    pub fn checks(&self, plain: &Program) -> Option<Checks> {
        Checks::new(self.file.as_ref()?, plain, &self.setup.builder)
    }

    /// Builds all that a trial needs at once. The inner error is the report of an attempt that
    /// does not compile.
    pub fn examiner(
        &self,
        build: &Task<Built>,
        helpers: Helpers,
    ) -> Result<Result<Examiner<'_>, String>> {
        let [reference, generator] = helpers;
        let Setup { problem, builder, .. } = &self.setup;
        let solution = self.setup.solution().ok().flatten().filter(|file| !is_template(file));
        let files = [self.file.as_deref(), reference, solution.as_deref()];
        let answers = Answers::new(problem, files, builder);
        let inputs = self.setup.inputs(generator)?;
        let referee = Referee::new(problem, self.limits, builder);
        inputs.check_cases()?;
        let attempt = match build.wait()? {
            Built::Ready(program) => program.clone(),
            Built::Refused(why) => {
                return Ok(Err(format!("{why}\nCE: the attempt does not compile")));
            }
        };
        let (checks, warm, spares_checks) = (self.checks(&attempt), None, false);
        let examiner = Examiner { inputs, answers, referee, attempt, warm, checks, spares_checks };
        let mut examiner = examiner.settled()?;
        // An answer shows an overflow in Rust, but need not show a bad access in C.
        let has_answers = examiner.answers.are_trusted()
            || !examiner.inputs.has_generators()
                && problem.cases.iter().all(|it| it.answer.exists());
        examiner.spares_checks = has_answers && self.file.as_deref().is_some_and(Language::is_rust);
        Ok(Ok(examiner))
    }

    /// Another command on it, to be shown.
    pub fn command_line(&self, name: &str, flags: &[&str]) -> String {
        let Args { setup, file, command, .. } = &self.args;
        let package =
            setup.package.iter().flat_map(|it| ["--package".into(), it.to_string_lossy()]);
        let ours =
            chain!([(&setup.problem).into()], file.as_deref().map(Path::to_string_lossy), package);
        let flags = flags.iter().chain(command.first().map(|_| &"--")).map(|&flag| flag.into());
        let words =
            chain!(ours, flags, command.iter().map(|word| word.to_string_lossy())).collect_vec();
        let words = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default();
        format!("cargo xtask {name} {words}")
    }
}
