//! The languages. To add one, write a file that implements [`Language`], and put it in [`ALL`].

mod c;
mod cpp;
mod gcc;
mod java;
mod javascript;
mod kotlin;
mod language;
mod pypy;
mod python;
mod rust;

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::build::{Builder, Built};
use crate::files::{extension, stem};
pub use gcc::{includes_testlib, sanitizer_report};
pub use language::{Checking, Extra, Facts, Finding, Lang, Language, SlowIo};
pub use rust::{Rust, rust_edition, rustc_stack_flag};

/// Every language, the fastest first. Where two share an extension, the first is the usual one.
pub const ALL: [Lang; 8] = [
    &cpp::Cpp,
    &c::C,
    &Rust,
    &java::Java,
    &kotlin::Kotlin,
    &javascript::JavaScript,
    &python::Python,
    &pypy::PyPy,
];

/// The language that a file's extension stands for.
pub fn of_file(file: &Path) -> Option<Lang> {
    ALL.into_iter().find(|language| language.facts().is_extension(&extension(file)))
}

/// The same, or an error that lists the extensions.
pub fn required_of(file: &Path) -> Result<Lang> {
    let extensions = ALL.iter().map(|language| language.facts().extensions[0]).unique().join(", .");
    of_file(file).with_context(|| format!("{} is none of .{extensions}", file.display()))
}

/// The language that a command's program runs, as with `node` or `/usr/bin/python3.11`.
pub fn of_command(program: &OsStr) -> Option<Lang> {
    let name = stem(program.as_ref()).to_lowercase();
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    ALL.into_iter().find(|language| language.facts().programs.contains(&name))
}

/// The language that `--lang` names: by its key, its name or an extension.
pub fn called(name: &str) -> Option<Lang> {
    ALL.into_iter().find(|language| {
        let facts = language.facts();
        let is_name = [facts.key, facts.name].iter().any(|own| own.eq_ignore_ascii_case(name));
        is_name || facts.is_extension(name)
    })
}

/// Builds a file in the language of its extension.
pub fn build(file: &Path, builder: &Builder) -> Result<Built> {
    required_of(file)?.build(file, builder)
}
