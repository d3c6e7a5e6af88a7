//! The languages, and how a judge builds and runs each. To add one, add a row and its recipe.

mod build;
mod gcc;
mod inputs;
mod java;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{anyhow, Result};

use crate::files::extension;
use crate::process::Program;
use crate::settings::Site;
use build::{first_line_of, Recipe, Source};
pub use build::{Builder, Built, Target};
pub use inputs::{files_in_rule, fingerprint};

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// On the problem's limit in seconds.
    pub(crate) time: Extra,
    /// On the problem's limit in MB.
    pub(crate) memory: Extra,
    recipe: fn(Source, &Builder) -> Result<Recipe>,
}

pub struct Extra {
    times: f64,
    plus: f64,
}

const NONE: Extra = Extra { times: 1.0, plus: 0.0 };

#[rustfmt::skip]
static LANGUAGES: [Language; 5] = [
    Language { name: "Rust", extensions: &["rs"], time: NONE, memory: NONE, recipe: |source, _| Rustc::default().recipe(source) },
    Language { name: "C", extensions: &["c"], time: NONE, memory: NONE, recipe: |source, builder| gcc::recipe(source, builder, ["CC", "gcc", "CFLAGS", "-std=gnu11"]) },
    Language { name: "C++", extensions: &["cpp", "cc", "cxx", "c++"], time: NONE, memory: NONE, recipe: |source, builder| gcc::recipe(source, builder, ["CXX", "g++", "CXXFLAGS", "-std=gnu++20"]) },
    Language { name: "Java", extensions: &["java"], time: Extra { times: 2.0, plus: 1.0 }, memory: Extra { times: 2.0, plus: 16.0 }, recipe: |source, _| java::recipe(source) },
    Language { name: "Python", extensions: &["py"], time: Extra { times: 3.0, plus: 2.0 }, memory: Extra { times: 2.0, plus: 32.0 }, recipe: |source, _| python_recipe(source) },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = extension(file).to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    pub fn is_rust(file: &Path) -> bool {
        Self::of(file).is_some_and(|language| language.name == "Rust")
    }

    pub fn has_sanitizers(file: &Path) -> bool {
        Self::of(file).is_some_and(|language| matches!(language.name, "C" | "C++"))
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
        Self { path: "rustc".into(), flags: Vec::new() }
    }
}

impl Rustc {
    pub fn version(&self) -> Result<String> {
        first_line_of(self.path.as_ref(), &["--version"])
    }

    fn recipe(&self, source: Source) -> Result<Recipe> {
        let mut compile = vec![self.path.clone().into()];
        let Target { site, stack_bytes, has_checks } = source.target;
        compile.extend(words(&["--edition", Site::edition(site), "--crate-name", "main"]));
        compile.extend(words(match has_checks {
            true => &["-g", "-Copt-level=1", "-Coverflow-checks", "-Cdebug-assertions"],
            false => &["-O"],
        }));
        compile.push(format!("--emit=link,dep-info={}", inputs::RULE_FILE).into());
        compile.extend(self.flags.iter().cloned());
        compile.extend(rustc_stack_flag(stack_bytes).map(Into::into));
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

fn native(mut compile: Vec<OsString>, source: Source) -> Recipe {
    let product = format!("main{EXE_SUFFIX}");
    compile.extend([source.argument(), "-o".into(), product.clone().into()]);
    Recipe { source, compile, runner: Vec::new(), product: product.into(), arguments: Vec::new() }
}

fn python_recipe(mut source: Source) -> Result<Recipe> {
    // A second dot keeps an attempt called queue.py from hiding the standard module.
    source.name.set_extension("copy.py");
    let mut runner = [vec![python_path()?], words(&["-E", "-X", "utf8", "-W", "ignore"])].concat();
    if source.target.site == Some(Site::AtCoder) {
        runner.extend(words(&["-X", "int_max_str_digits=0"]));
    }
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
