//! Building a problem's programs. The referee knows each language; this adds cargo and crates.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bundler::Linked;
use cargo_metadata::Message;
use inputs::{Helpers, Probe, Problem};
use referee::{
    read_text, rustc_stack_flag, Builder, Built, CaseFolder, Language, Limits, Program, Referee,
    Rustc,
};

use crate::project::Project;

/// The `cfg` under which the library's readers call the probe.
const PROBING: &str = "probing";

pub struct Programs<'a> {
    pub project: &'a Project,
    pub problem: String,
    pub folder: CaseFolder,
    pub builder: Builder,
}

/// What the user named in place of the files beside the cases.
#[derive(Default)]
pub struct Choices<'a> {
    pub generator: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub may_trust_solution: bool,
}

impl<'a> Programs<'a> {
    pub fn new(project: &'a Project, given_name: &str) -> Result<Self> {
        let problem = project.problem(given_name)?;
        let folder = project.case_folder(&problem)?;
        let stack_bytes = folder.settings()?.limits(None).memory_bytes;
        Ok(Self {
            project,
            problem,
            folder,
            builder: Builder { scratch: project.scratch.clone(), stack_bytes },
        })
    }

    pub fn link(&self, file: &Path) -> Result<Linked> {
        Linked::new(&self.project.root, file, &[(PROBING, false)])
    }

    /// A Rust file that needs crates is built as it would be submitted: bundled.
    pub fn file(&self, file: &Path, rustc: &Rustc) -> Result<Built> {
        if !Language::is_rust(file) {
            return self.builder.file(file);
        }
        let alone = self.builder.rust(file, &read_text(file)?, rustc)?;
        let linked = matches!(alone, Built::Refused(_)).then(|| self.link(file).ok()).flatten();
        match linked.filter(Linked::names_a_crate).map(|linked| linked.bundle(usize::MAX)) {
            None => Ok(alone),
            Some(Ok(bundle)) => {
                self.builder.rust(file, &(bundle.source + "\n" + &bundle.crates), rustc)
            }
            Some(Err(error)) => Ok(Built::Refused(format!("{error:#}"))),
        }
    }

    /// The solution in `src/bin`, with a cargo profile. No other solution is compiled.
    pub fn solution(&self, profile: &str) -> Result<Built> {
        let mut args =
            vec!["--package", &self.project.package, "--bin", &self.problem, "--profile", profile];
        let stack = rustc_stack_flag(self.builder.stack_bytes);
        args.extend(stack.iter().flat_map(|flag| ["--", flag]));
        cargo_build(&self.project.root, if stack.is_some() { "rustc" } else { "build" }, &args)
    }

    pub fn referee(&self, limits: Limits) -> Result<Referee> {
        Referee::new(&self.folder, limits, &self.builder)
    }

    /// The problem as a source of inputs and answers, for judging `attempt`.
    pub fn problem(&self, attempt: Option<&Path>, choices: Choices) -> Result<Problem<'_>> {
        let helper = |given: Option<&Path>, role| -> Result<Option<(Program, String)>> {
            let file =
                given.map_or_else(|| self.folder.program(role), |file| Ok(Some(file.into())))?;
            let build = |file: PathBuf| {
                Ok((self.file(&file, &Rustc::default())?.trusted(&file)?, file_name(&file)))
            };
            file.map(build).transpose()
        };
        let own = self.project.solution(&self.problem).ok();
        let real_path = |file: Option<&Path>| file.and_then(|file| file.canonicalize().ok());
        let is_attempt_probed = own.is_some() && real_path(attempt) == real_path(own.as_deref());
        let solution = || {
            let build =
                |file: &Path| Ok((self.solution("release")?.trusted(file)?, file_name(file)));
            own.as_deref()
                .filter(|_| choices.may_trust_solution && !is_attempt_probed)
                .map(build)
                .transpose()
        };
        let helpers = Helpers {
            // It may read files of its own.
            generator: helper(choices.generator, "generator")?
                .map(|(program, _)| program.in_folder(".".as_ref())),
            reference: helper(choices.reference, "reference")?,
            solution: &solution,
            probe: Box::new(|| self.probe()),
            is_attempt_probed,
        };
        Problem::new(&self.problem, self.folder.cases()?, helpers)
    }

    fn probe(&self) -> Result<Probe> {
        let advice =
            "inputs are made from the readers of the problem's Rust solution, or by --gen FILE";
        let file = self.project.solution(&self.problem).context(advice)?;
        let bundle = Linked::new(&self.project.root, &file, &[(PROBING, true)])?
            .bundle(usize::MAX)
            .context(advice)?;
        // The line of a read with no bounds is found in a backtrace.
        let mut rustc = Rustc::default();
        rustc.flags.extend(
            ["-Cdebuginfo=line-tables-only", "-Ccollapse-macro-debuginfo=yes"].map(Into::into),
        );
        rustc.flags.push(self.builder.rust_library("probe", &probe::source())?);
        let line_count = bundle.source.lines().count();
        let program = self
            .builder
            .rust(&file, &(bundle.source + "\n" + &bundle.crates), &rustc)?
            .trusted(&file)?;
        Ok(Probe {
            program,
            limits: self.folder.settings()?.limits(None),
            file_name: file_name(&file),
            line_count,
        })
    }
}

fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Runs `cargo build` or `cargo rustc` for one binary.
pub fn cargo_build(folder: &Path, command: &str, args: &[&str]) -> Result<Built> {
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(folder)
        .args([command, "--quiet", "--message-format=json-render-diagnostics"])
        .args(args);
    let output = cargo.output().context("cannot run cargo")?;
    let mut executables =
        Message::parse_stream(&output.stdout[..]).flatten().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
    match executables.next() {
        Some(path) => Ok(Built::Ready(Program::new(path).in_scratch_folder())),
        None => Built::refusal(Command::new("cargo").arg(command).args(args), &output.stderr),
    }
}
