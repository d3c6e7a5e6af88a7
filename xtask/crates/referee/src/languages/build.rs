//! Following a language's recipe, once for each text.

use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, ensure, Context, Result};

use super::inputs;
use super::{Language, Rustc, LANGUAGES};
use crate::excerpt::first_errors;
use crate::files::extension;
use crate::process::Program;
use crate::settings::Site;

pub enum Built {
    Ready(Program),
    /// The command and its first errors.
    Refused(String),
}

impl Built {
    /// For a program that is part of the set-up, and so has to compile.
    pub fn trusted(self, file: &Path) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(program.trusted()),
            Self::Refused(message) => bail!("{} does not compile:\n{message}", file.display()),
        }
    }

    /// A full disk is no fault of the code.
    pub fn refusal(command: &Command, stderr: &[u8]) -> Result<Self> {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let command = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
        let message = String::from_utf8_lossy(stderr);
        ensure!(
            !message.contains("No space left on device"),
            "the disk is too full for `{command}`"
        );
        Ok(Self::Refused(format!("$ {command}\n{}", first_errors(&message).trim_end())))
    }
}

pub struct Source {
    pub name: PathBuf,
    pub code: Vec<u8>,
    /// Where the user keeps it.
    pub home: PathBuf,
    pub target: Target,
}

/// What a program is built for.
#[derive(Clone, Copy)]
pub struct Target {
    pub site: Option<Site>,
    pub stack_bytes: u64,
    /// Overflow checks in Rust, and sanitizers in C and C++.
    pub has_checks: bool,
}

impl Source {
    /// Its name, in a form that cannot pass for a flag.
    pub fn argument(&self) -> OsString {
        Path::new(".").join(&self.name).into()
    }
}

/// A program runs as `runner`, then the path of `product`, then `arguments`.
pub struct Recipe {
    pub source: Source,
    pub compile: Vec<OsString>,
    pub runner: Vec<OsString>,
    pub product: PathBuf,
    pub arguments: Vec<OsString>,
}

#[derive(Clone)]
pub struct Builder {
    /// Where builds are kept.
    pub scratch: PathBuf,
    pub target: Target,
}

impl Builder {
    pub fn with_checks(&self) -> Self {
        Self { target: Target { has_checks: true, ..self.target }, ..self.clone() }
    }

    pub fn file(&self, file: &Path) -> Result<Built> {
        let Some(language) = Language::of(file) else {
            let known = LANGUAGES.iter().map(|language| language.extensions[0]).collect::<Vec<_>>();
            bail!(
                "{} is not a .{} file; give the command that runs it after `--`",
                file.display(),
                known.join(", .")
            );
        };
        let mut code = fs_err::read(file)?;
        if encoding_rs::Encoding::for_bom(&code).is_some() {
            code = encoding_rs::UTF_8.decode(&code).0.into_owned().into();
        }
        let name = file.with_extension(extension(file).to_lowercase());
        self.follow((language.recipe)(self.source(&name, code), self)?)
    }

    /// Compiles `code` as if it were all of `file`.
    pub fn rust(&self, file: &Path, code: &str, rustc: &Rustc) -> Result<Built> {
        self.follow(rustc.recipe(self.source(file, code.into()))?)
    }

    /// Compiles `code` as the crate `name`, and gives the flag that lets another see it.
    pub fn rust_library(&self, name: &str, code: &str) -> Result<OsString> {
        let source = self.source(format!("{name}.rs").as_ref(), code.into());
        let mut compile = super::words(&["rustc", "--edition=2021", "-O", "--crate-type=rlib"]);
        compile.push(source.argument());
        let product = format!("lib{name}.rlib").into();
        let built = self.follow(Recipe {
            source,
            compile,
            runner: Vec::new(),
            product,
            arguments: Vec::new(),
        })?;
        let mut flag = OsString::from(format!("--extern={name}="));
        flag.push(built.trusted(name.as_ref())?.executable());
        Ok(flag)
    }

    pub(super) fn source(&self, file: &Path, code: Vec<u8>) -> Source {
        let name = file.file_name().unwrap_or_default().into();
        let home = std::path::absolute(file).unwrap_or_default().with_file_name("");
        Source { name, code, home, target: self.target }
    }

    /// The source is alone in its folder. The result is reused until a file that it read changes.
    pub(super) fn follow(&self, mut recipe: Recipe) -> Result<Built> {
        if Path::new(&recipe.compile[0]).components().count() > 1 {
            // It will run in another folder.
            recipe.compile[0] = std::path::absolute(&recipe.compile[0])?.into();
        }
        let mut hasher = DefaultHasher::new();
        let version = first_line_of(&recipe.compile[0], &["--version"])?;
        (&recipe.compile, &recipe.source.name, &recipe.source.code, version).hash(&mut hasher);
        let home = self.scratch.join(format!("build-{:016x}", hasher.finish()));
        fs_err::create_dir_all(&home)?;
        // Another command may be building the same.
        let lock = fs_err::File::create(home.join(".lock"))?;
        lock.file().lock()?;
        if !inputs::are_unchanged(&home, &recipe.compile) {
            inputs::forget(&home)?;
            fs_err::write(home.join(&recipe.source.name), &recipe.source.code)?;
            let mut command = Command::new(&recipe.compile[0]);
            command.args(&recipe.compile[1..]).current_dir(&home).env("TMPDIR", &home);
            // A judge has no cargo, so `env!` must not find what cargo told us.
            for (name, _) in std::env::vars_os().filter(|(name, _)| is_from_cargo(name)) {
                command.env_remove(name);
            }
            let output = command.output()?;
            if !output.status.success() {
                return Built::refusal(&command, &output.stderr);
            }
            inputs::remember(&home, &recipe.compile)?;
        }
        let product = home.join(recipe.product).into();
        let mut words = recipe.runner.into_iter().chain([product]).chain(recipe.arguments);
        let program = Program::new(words.next().expect("the product is a word"));
        Ok(Built::Ready(program.args(words).in_scratch_folder()))
    }
}

fn is_from_cargo(variable: &OsStr) -> bool {
    variable.as_encoded_bytes().starts_with(b"CARGO") || variable == "OUT_DIR"
}

/// The first line that a tool prints.
pub fn first_line_of(tool: &OsStr, args: &[&str]) -> Result<String> {
    // Java 8 knows only the older form of the flag.
    let args = if tool == "javac" { &["-version"] } else { args };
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
