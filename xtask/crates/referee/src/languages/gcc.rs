//! C and C++.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Builder, Built, Profile};
use super::language::{Language, Site};
use super::recipe::{Recipe, Source, stack_flag, words};
use super::stamp::RULE_FILE;

const SANITIZERS: &str = "-O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
/// Compilers before gcc 12 lack it.
const FILL_UNSET_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";

/// One for each standard on the judge's menu, oldest first. The user's flags come last, so theirs win.
pub fn recipes(source: Source, language: Language, builder: &Builder) -> Result<Vec<Recipe>> {
    let code = String::from_utf8_lossy(&source.code);
    let (uses_testlib, is_c) = (includes_testlib(&code), language == Language::C);
    let [variable, usual, flags, probe] = if is_c {
        ["CC", "gcc", "CFLAGS", "empty.c"]
    } else {
        ["CXX", "g++", "CXXFLAGS", "empty.cpp"]
    };
    let standards = match builder.site {
        _ if is_c => "99 11",
        _ if uses_testlib => "++20 ++23 ++17 ++14",
        _ if builder.is_for_helper => "++17 ++20 ++23 ++14",
        Site::AtCoder => "++23",
        _ => "++17 ++20 ++23",
    };
    let compiler = Some(setting(variable)).filter(|it| !it.is_empty()).unwrap_or(words(usual));
    let own_flags = setting(flags);
    let takes = |flag: &str| {
        let empty = Source::new(probe.as_ref(), "int main() {}".into());
        let recipe = Recipe::native([compiler.clone(), words(flag)].concat(), empty, String::new());
        anyhow::Ok(matches!(builder.follow(recipe)?, Built::Ready(_)).then(|| OsString::from(flag)))
    };
    let mut ours = compiler.clone();
    ours.extend(words(match builder.profile {
        Profile::Judge => "-O2",
        Profile::Quick => "-O0",
        Profile::Checked | Profile::Strict => SANITIZERS,
    }));
    if builder.profile >= Profile::Checked {
        ours.extend(takes(FILL_UNSET_VARIABLES)?);
        ours.extend((builder.profile == Profile::Strict).then(|| "-D_GLIBCXX_DEBUG".into()));
    }
    let mut rest = words(builder.site.defines());
    // BOJ links statically, and a program then starts in a third of the time. Not every system can.
    if builder.profile < Profile::Checked && cfg!(target_os = "linux") {
        rest.extend(takes("-static")?);
    }
    rest.extend(stack_flag(builder.stack_bytes).map(Into::into));
    rest.extend(words(&format!("-MD -MF {RULE_FILE} -iquote")));
    rest.push(source.home.clone().into());
    if uses_testlib {
        // Its inputs have plain line breaks on every system.
        rest.extend(words("-DFOR_LINUX -UFOR_WINDOWS"));
    }
    let folders = uses_testlib.then_some(&source.home).into_iter().chain(&builder.include);
    rest.extend(folders.flat_map(|folder| ["-I".into(), folder.into()]));

    let chosen = own_flags.iter().rev().find_map(|flag| flag.to_str()?.strip_prefix("-std="));
    let chosen = chosen.map(|standard| standard.trim_start_matches(char::is_alphabetic));
    // A macro or a pragma before it could change what the header means.
    let first = code.lines().find(|line| line.trim_start().starts_with('#')).unwrap_or_default();
    let wants_header = builder.profile != Profile::Quick && first.contains("<bits/stdc++.h>");
    let recipe = |standard: &str| {
        let start = [ours.clone(), words(&format!("-std=gnu{standard}"))].concat();
        let compile = [&start[..], &rest, &own_flags].concat();
        let mut recipe = Recipe::native(compile, source.clone(), format!("C{standard}"));
        recipe.compile.push("-lm".into());
        Recipe { precompile: wants_header.then(|| [start, own_flags.clone()].concat()), ..recipe }
    };
    Ok(chosen.unwrap_or(standards).split(' ').map(recipe).collect())
}

pub fn includes_testlib(code: &str) -> bool {
    code.lines().any(|line| line.trim_start().starts_with('#') && line.contains("testlib.h"))
}

fn setting(variable: &str) -> Vec<OsString> {
    let value = std::env::var(variable).unwrap_or_default();
    if Path::new(&value).is_file() { vec![value.into()] } else { words(&value) }
}
