//! Turning a source file into a program, as a judge would.

use std::env::consts::EXE_SUFFIX;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::Message;

use crate::process::Program;
use crate::project::Project;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub enum Compiled {
    Ready(Program),
    /// The compiler's message.
    Refused(String),
}

#[derive(Hash)]
pub struct Compiler {
    executable: PathBuf,
    flags: Vec<&'static str>,
    pub version: String,
    is_interpreter: bool,
}

impl Compiler {
    pub fn for_file(file: &Path) -> Result<Self> {
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => Self::rust("rustc".as_ref()),
            Some("cpp" | "cc" | "cxx") => {
                Self::find("g++".as_ref(), &["-O2", "-std=gnu++20", "-DONLINE_JUDGE", "-DBOJ"])
            }
            Some("py") => {
                // A version manager's launcher would add its own time to every run.
                let real = ask(PYTHON.as_ref(), &["-c", "import sys; print(sys.executable)"])?;
                Ok(Self {
                    is_interpreter: true,
                    ..Self::find(real.as_ref(), &["-I", "-m", "py_compile"])?
                })
            }
            _ => bail!(
                "{} is not a .rs, .cpp or .py file; give the command that runs it after `--`",
                file.display()
            ),
        }
    }

    pub fn rust(rustc: &Path) -> Result<Self> {
        Self::find(rustc, &["--edition", "2021", "-O", "--crate-name", "main"])
    }

    /// For Rust only.
    pub fn with_overflow_checks(mut self) -> Self {
        self.flags.extend(["-g", "-Copt-level=1", "-Coverflow-checks"]);
        self.flags.retain(|&flag| flag != "-O");
        self
    }

    fn find(executable: &Path, flags: &[&'static str]) -> Result<Self> {
        let version = ask(executable, &["--version"])?;
        // It will run in another folder.
        let is_bare_name = executable.components().count() == 1;
        let executable =
            if is_bare_name { executable.into() } else { std::path::absolute(executable)? };
        Ok(Self { executable, flags: flags.into(), version, is_interpreter: false })
    }

    /// Compiles `code` alone in a folder, as the file `name`. So nothing else can affect the
    /// result, and it is safe to reuse.
    pub fn compile(&self, name: &Path, code: &[u8], project: &Project) -> Result<Compiled> {
        let mut hasher = DefaultHasher::new();
        (self, name, code).hash(&mut hasher);
        let home = project.scratch.join(format!("build-{:016x}", hasher.finish()));
        let binary = format!("main{EXE_SUFFIX}");
        if !home.exists() {
            let draft = tempfile::tempdir_in(&project.scratch)?;
            fs_err::write(draft.path().join(name), code)?;
            let mut command = Command::new(&self.executable);
            command.current_dir(&draft).args(&self.flags).arg(Path::new(".").join(name));
            if !self.is_interpreter {
                command.args(["-o", &binary]);
            }
            let output = command.output()?;
            if !output.status.success() {
                return Ok(refusal(&output));
            }
            // Another command may have just built the same.
            fs_err::rename(&draft, &home)
                .or_else(|error| home.exists().then_some(()).ok_or(error))?;
        }
        Ok(Compiled::Ready(match self.is_interpreter {
            // `-I` keeps an attempt called queue.py from hiding the standard module.
            true => Program::new(&self.executable).args(["-I".into(), home.join(name)]),
            false => Program::new(home.join(binary)),
        }))
    }

    pub fn compile_file(&self, file: &Path, project: &Project) -> Result<Compiled> {
        let name = file.file_name().context("the file has no name")?;
        self.compile(name.as_ref(), &fs_err::read(file)?, project)
    }
}

/// Builds one solution in `src/bin` with a cargo profile.
pub fn cargo_build(problem: &str, profile: &str, project: &Project) -> Result<Compiled> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&project.root).args([
        "build",
        "--quiet",
        "--message-format=json-render-diagnostics",
    ]);
    let output = cargo
        .args(["--profile", profile, "--bin", problem])
        .output()
        .context("cannot run cargo")?;
    let messages = Message::parse_stream(&output.stdout[..]).flatten();
    let mut executables = messages.filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => artifact.executable,
        _ => None,
    });
    Ok(executables
        .next()
        .map_or_else(|| refusal(&output), |path| Compiled::Ready(Program::new(path))))
}

fn refusal(output: &Output) -> Compiled {
    Compiled::Refused(String::from_utf8_lossy(&output.stderr).into())
}

/// The first line that a tool prints.
fn ask(tool: &Path, args: &[&str]) -> Result<String> {
    let output = Command::new(tool).args(args).output();
    let output =
        output.with_context(|| format!("cannot run `{}`; is it installed?", tool.display()))?;
    ensure!(
        output.status.success(),
        "`{}` does not work: {}",
        tool.display(),
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().into())
}
