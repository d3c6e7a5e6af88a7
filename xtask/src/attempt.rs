//! The code that `judge`, `stress`, `run` and `bundle` are asked about, and who may answer for it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use referee::{Allowance, Built, GivenLimits, Helper, Lang, extension, languages};
use stress::{Brief, Code, Examiner, Job, Witnesses};

use crate::places::{Places, typed_command};
use crate::setup::{self, Setup};
use crate::solutions::solutions_in;
use crate::terminal::Terminal;

/// The arguments that name a source file.
#[derive(Default, clap::Args)]
#[group(id = "source")]
pub struct FileArgs {
    #[command(flatten)]
    pub setup: setup::Args,
    /// Your code [default: the problem's own solution]
    pub file: Option<PathBuf>,
    /// Run it as this language, such as pypy for a .py file
    #[arg(long, value_parser = parse_language)]
    pub lang: Option<Lang>,
    /// A solution that you trust, or a folder of solutions that may be wrong
    /// [default: reference.* beside the cases, or else look in $BOJ_SOLUTIONS]
    #[arg(long = "ref", value_name = "FILE")]
    pub reference: Option<PathBuf>,
}

/// The same, or a command, and the limits to run it with.
#[derive(Default, clap::Args)]
#[group(id = "attempt")]
pub struct Args {
    #[command(flatten)]
    pub source: FileArgs,
    /// The command that runs your code in any other language
    #[arg(last = true, conflicts_with_all = ["file", "lang"])]
    pub command: Vec<OsString>,
    /// Use exactly this limit on CPU time
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<f64>,
    /// Use exactly this limit on memory
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<u32>,
}

/// The language that `--lang` names.
pub fn parse_language(name: &str) -> Result<Lang, String> {
    let keys = || languages::ALL.iter().map(|language| language.facts().key).join(", ");
    languages::called(name).ok_or_else(|| format!("expected one of {}", keys()))
}

/// What a command was asked, with the problem loaded and the code found.
pub struct Request<'a> {
    pub setup: Setup<'a>,
    pub code: Code,
    pub limits: GivenLimits,
    args: Args,
}

impl<'a> Request<'a> {
    /// `generator` is the one on the command line.
    pub fn new(
        args: Args,
        generator: Option<&Path>,
        places: &'a Places,
        terminal: &'a Arc<Terminal>,
    ) -> Result<Self> {
        let FileArgs { setup, file, reference, .. } = &args.source;
        let has_two = setup.file().is_some() && (file.is_some() || !args.command.is_empty());
        ensure!(!has_two, "`{}` is a file; put the problem's number there", setup.subject);
        let file = file.as_deref().or(setup.file());
        let named: Vec<&Path> =
            [file, reference.as_deref(), generator].into_iter().flatten().collect();
        let mut setup = Setup::new(setup, &named, places, terminal)?;

        let code = if args.command.is_empty() {
            let path = match file {
                Some(file) => file.to_owned(),
                None => places.solution_of(&setup.problem.name)?,
            };
            Code::File { language: language_of(&path, args.source.lang)?, path }
        } else {
            Code::Command(args.command.clone())
        };
        let limits = GivenLimits { time_seconds: args.time_limit, memory_mb: args.memory_limit };
        limits.check()?;
        setup.builder.stack_bytes =
            Allowance::new(&setup.problem, code.language(), limits).limits.memory_bytes;
        Ok(Self { setup, code, limits, args })
    }

    /// Whether `--ref` was given.
    pub fn has_reference(&self) -> bool {
        self.args.source.reference.is_some()
    }

    /// Those who may be asked for answers, beside the problem's own references.
    pub fn witnesses(&self) -> Result<Witnesses<'_>> {
        let given = self.args.source.reference.as_deref();
        Ok(Witnesses {
            reference: given.filter(|path| !path.is_dir()),
            solution: self.setup.solution.as_deref(),
            strangers: self.strangers(given.filter(|path| path.is_dir()))?,
        })
    }

    fn strangers(&self, given_folder: Option<&Path>) -> Result<Vec<Helper>> {
        let problem = &self.setup.problem.name;
        if let Some(folder) = given_folder {
            let found = solutions_in(folder, problem)?;
            let why = "no file or folder there is named after it";
            ensure!(!found.is_empty(), "{} has no solution of {problem}: {why}", folder.display());
            return Ok(found);
        }
        let mut found = Vec::new();
        if !self.has_reference() {
            for folder in &self.setup.places.solution_folders {
                found.extend(solutions_in(folder, problem).context("BOJ_SOLUTIONS")?);
            }
        }
        Ok(found)
    }

    /// Builds all that it takes to try `code` on the problem's inputs.
    pub fn examiner(
        &self,
        job: Job,
        code: Code,
        generator: Option<&'a Path>,
    ) -> Result<Built<Examiner<'_>>> {
        let Setup { problem, builder, .. } = &self.setup;
        let witnesses = self.witnesses()?;
        Examiner::assemble(Brief {
            job,
            problem,
            builder,
            code,
            limits: self.limits,
            witnesses,
            generator,
        })
    }

    /// Another command on the same code, to be shown.
    pub fn command_line(&self, name: &str, flags: &[&str]) -> String {
        let Args { source, command, .. } = &self.args;
        let mut words = vec![source.setup.subject.clone()];
        if let Some(file) = &source.file {
            words.push(file.display().to_string());
        }
        if let Some(language) = source.lang {
            words.extend(["--lang".into(), language.facts().key.into()]);
        }
        if let Some(package) = &source.setup.package {
            words.extend(["--package".into(), package.display().to_string()]);
        }
        words.extend(flags.iter().map(ToString::to_string));
        if !command.is_empty() {
            words.push("--".into());
            words.extend(command.iter().map(|word| word.display().to_string()));
        }
        let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        format!("{} {name} {words}", typed_command())
    }
}

/// The report on code that does not compile.
pub fn compile_error(message: &str) -> String {
    format!("{message}\nCE: the attempt does not compile")
}

fn language_of(file: &Path, chosen: Option<Lang>) -> Result<Lang> {
    let Some(language) = chosen else {
        let cure = "give the command that runs it after `--`";
        return languages::required_of(file).map_err(|error| anyhow::anyhow!("{error}; {cure}"));
    };
    let facts = language.facts();
    ensure!(facts.is_extension(&extension(file)), "{} is no {} file", file.display(), facts.name);
    Ok(language)
}
