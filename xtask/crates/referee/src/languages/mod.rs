//! The languages, and how a judge builds and runs each. To add one, add a row and its recipe.

mod build;
mod java;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{anyhow, Result};

use crate::files::extension;
use crate::process::Program;
use build::{first_line_of, Recipe, Source};
pub use build::{Builder, Built};

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// On the problem's limit in seconds.
    pub(crate) time: Extra,
    /// On the problem's limit in MB.
    pub(crate) memory: Extra,
    recipe: fn(Source) -> Result<Recipe>,
}

pub struct Extra {
    times: f64,
    plus: f64,
}

const NONE: Extra = Extra { times: 1.0, plus: 0.0 };

#[rustfmt::skip]
static LANGUAGES: [Language; 5] = [
    Language { name: "Rust", extensions: &["rs"], time: NONE, memory: NONE, recipe: |source| Rustc::default().recipe(source) },
    Language { name: "C", extensions: &["c"], time: NONE, memory: NONE, recipe: |source| gcc(source, ["CC", "gcc", "CFLAGS", "-std=gnu11"]) },
    Language { name: "C++", extensions: &["cpp", "cc", "cxx", "c++"], time: NONE, memory: NONE, recipe: |source| gcc(source, ["CXX", "g++", "CXXFLAGS", "-std=gnu++20"]) },
    Language { name: "Java", extensions: &["java"], time: Extra { times: 2.0, plus: 1.0 }, memory: Extra { times: 2.0, plus: 16.0 }, recipe: java::recipe },
    Language { name: "Python", extensions: &["py"], time: Extra { times: 3.0, plus: 2.0 }, memory: Extra { times: 2.0, plus: 32.0 }, recipe: python_recipe },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = extension(file).to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    pub fn is_rust(file: &Path) -> bool {
        Self::of(file).is_some_and(|language| language.name == "Rust")
    }
}

impl Extra {
    pub fn apply(&self, limit: f64) -> f64 {
        limit * self.times + self.plus
    }
}

/// A Rust compiler, and what it is told besides the judge's flags.
pub struct Rustc {
    pub path: PathBuf,
    pub flags: Vec<OsString>,
}

impl Default for Rustc {
    fn default() -> Self {
        Self { path: "rustc".into(), flags: words(&["-O"]) }
    }
}

impl Rustc {
    pub fn with_overflow_checks() -> Self {
        Self { flags: words(&["-g", "-Copt-level=1", "-Coverflow-checks"]), ..Self::default() }
    }

    pub fn version(&self) -> Result<String> {
        first_line_of(self.path.as_ref(), &["--version"])
    }

    fn recipe(&self, source: Source) -> Result<Recipe> {
        let mut compile = vec![self.path.clone().into()];
        compile.extend(words(&["--edition", "2021", "--crate-name", "main"]));
        compile.extend(self.flags.iter().cloned());
        compile.extend(rustc_stack_flag(source.stack_bytes).map(Into::into));
        Ok(native(compile, source))
    }
}

/// The flag for rustc that sets the stack, on the systems where that is done by the linker.
pub fn rustc_stack_flag(bytes: u64) -> Option<String> {
    let flag =
        if cfg!(target_env = "msvc") { Some(format!("/STACK:{bytes}")) } else { stack_flag(bytes) };
    Some(format!("-Clink-arg={}", flag?))
}

fn stack_flag(bytes: u64) -> Option<String> {
    const MOST_ON_MACOS: u64 = 512 << 20;
    match std::env::consts::OS {
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{:#x}", bytes.min(MOST_ON_MACOS))),
        _ => None,
    }
}

/// The user's flags come after ours, so that theirs win.
fn gcc(source: Source, [compiler, default, flags, standard]: [&str; 4]) -> Result<Recipe> {
    let setting = |name| -> Vec<OsString> {
        let value = std::env::var(name).unwrap_or_default();
        match Path::new(&value).is_file() {
            true => vec![value.into()],
            false => value.split_whitespace().map(Into::into).collect(),
        }
    };
    let mut compile = setting(compiler);
    if compile.is_empty() {
        compile.push(default.into());
    }
    compile.extend(words(&["-O2", standard, "-DONLINE_JUDGE", "-DBOJ"]));
    compile.extend(stack_flag(source.stack_bytes).map(Into::into));
    compile.extend(setting(flags));
    let mut recipe = native(compile, source);
    recipe.compile.push("-lm".into());
    Ok(recipe)
}

fn native(mut compile: Vec<OsString>, source: Source) -> Recipe {
    let product = format!("main{EXE_SUFFIX}");
    compile.extend([source.argument(), "-o".into(), product.clone().into()]);
    Recipe { source, compile, runner: Vec::new(), product: product.into(), arguments: Vec::new() }
}

fn python_recipe(source: Source) -> Result<Recipe> {
    // `-I` keeps an attempt called queue.py from hiding the standard module.
    let runner = [vec![python_path()?], words(&["-I", "-X", "utf8", "-W", "ignore"])].concat();
    let compile = [runner.clone(), words(&["-m", "py_compile"]), vec![source.argument()]].concat();
    Ok(Recipe { product: source.name.clone(), source, compile, runner, arguments: Vec::new() })
}

/// Python 3, writing UTF-8, whatever it is called on this system.
pub fn python() -> Result<Program> {
    Ok(Program::new(python_path()?).args(["-B", "-X", "utf8"]))
}

/// A version manager's launcher would add its own time to every run, so this looks behind it.
fn python_path() -> Result<OsString> {
    static PATH: OnceLock<Result<String>> = OnceLock::new();
    let name = if cfg!(windows) { "python" } else { "python3" };
    let ask =
        || first_line_of(name.as_ref(), &["-X", "utf8", "-c", "import sys; print(sys.executable)"]);
    PATH.get_or_init(ask).as_ref().map(Into::into).map_err(|error| anyhow!("{error:#}"))
}

fn words(words: &[&str]) -> Vec<OsString> {
    words.iter().map(Into::into).collect()
}
