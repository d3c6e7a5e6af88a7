//! C and C++.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Builder, Built, Recipe, Source};
use super::inputs::RULE_FILE;
use super::{native, stack_flag, words};
use crate::files::extension;
use crate::jury::includes_testlib;

const SANITIZERS: &[&str] =
    &["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// The variable that names the compiler, its default, the variable of flags, and the standard.
type Dialect = [&'static str; 4];

pub fn recipe(source: Source, builder: &Builder, dialect: Dialect) -> Result<Recipe> {
    if source.target.has_checks {
        return Ok(with_flags(source, dialect, SANITIZERS));
    }
    // BOJ links statically, and a program then starts in a third of the time. Not every system
    // has the libraries for it.
    let name = format!("empty.{}", extension(&source.name));
    let empty = builder.source(name.as_ref(), "int main() {}".into());
    let is_static = cfg!(target_os = "linux")
        && matches!(builder.follow(with_flags(empty, dialect, &["-static"]))?, Built::Ready(_));
    Ok(with_flags(source, dialect, if is_static { &["-O2", "-static"] } else { &["-O2"] }))
}

/// The user's flags come after ours, so that theirs win.
fn with_flags(
    source: Source,
    [compiler, default, flags, standard]: Dialect,
    ours: &[&str],
) -> Recipe {
    let mut compile = setting(compiler);
    if compile.is_empty() {
        compile.push(default.into());
    }
    compile.extend(words(ours));
    compile.extend(words(&[standard, "-DONLINE_JUDGE", "-DBOJ", "-MD", "-MF", RULE_FILE]));
    compile.extend(stack_flag(source.target.stack_bytes).map(Into::into));
    if includes_testlib(&source.code) {
        compile.extend(["-I".into(), source.home.clone().into()]);
    }
    compile.extend(setting(flags));
    let mut recipe = native(compile, source);
    recipe.compile.push("-lm".into());
    recipe
}

fn setting(variable: &str) -> Vec<OsString> {
    let value = std::env::var(variable).unwrap_or_default();
    match Path::new(&value).is_file() {
        true => vec![value.into()],
        false => value.split_whitespace().map(Into::into).collect(),
    }
}
