//! C and C++.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::build::{Builder, Built, Profile};
use super::language::{Language, Site};
use super::recipe::{Recipe, Source, stack_flag, words};
use super::stamp::RULE_FILE;

const SANITIZERS: &[&str] = &[
    "-O1",
    "-g1",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Compilers before gcc 12 lack it.
const FILL_UNSET_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";

/// One for each standard on the judge's menu, oldest first. The user's flags come last, so theirs win.
pub fn recipes(source: Source, language: Language, builder: &Builder) -> Result<Vec<Recipe>> {
    let uses_testlib = includes_testlib(&source.code);
    let ([variable, usual, flags], standards): (_, &[&str]) = match (language, builder.site) {
        (Language::C, _) => (["CC", "gcc", "CFLAGS"], &["99", "11"]),
        (_, site) => (
            ["CXX", "g++", "CXXFLAGS"],
            match site {
                _ if uses_testlib => &["++20", "++23", "++17", "++14"],
                _ if builder.is_for_helper => &["++17", "++20", "++23", "++14"],
                Site::AtCoder => &["++23"],
                _ => &["++17", "++20", "++23"],
            },
        ),
    };
    let compiler =
        Some(setting(variable)).filter(|words| !words.is_empty()).unwrap_or(vec![usual.into()]);
    let own_flags = setting(flags);
    let takes = |flag: &str| {
        let empty = Source::new(
            &Path::new("empty").with_extension(if language == Language::C { "c" } else { "cpp" }),
            "int main() {}".into(),
        );
        let built = builder.follow(Recipe::native(
            [compiler.clone(), words(&[flag])].concat(),
            empty,
            String::new(),
        ))?;
        anyhow::Ok(matches!(built, Built::Ready(_)).then(|| OsString::from(flag)))
    };
    let mut ours = compiler.clone();
    ours.extend(words(match builder.profile {
        Profile::Judge => &["-O2"],
        Profile::Quick => &["-O0"],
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
    rest.extend(words(&["-MD", "-MF", RULE_FILE, "-iquote"]));
    rest.push(source.home.clone().into());
    if uses_testlib {
        // Its inputs have plain line breaks on every system.
        rest.extend(words(&["-DFOR_LINUX", "-UFOR_WINDOWS"]));
    }
    let folders = uses_testlib.then_some(&source.home).into_iter().chain(&builder.include);
    rest.extend(folders.flat_map(|folder| ["-I".into(), folder.into()]));

    let chosen = own_flags.iter().rev().find_map(|flag| flag.to_str()?.strip_prefix("-std="));
    let chosen = chosen.map(|standard| standard.trim_start_matches(char::is_alphabetic));
    let recipe = |standard: &str| {
        let start = [ours.clone(), vec![format!("-std=gnu{standard}").into()]].concat();
        let mut recipe = Recipe::native(
            [&start[..], &rest, &own_flags].concat(),
            source.clone(),
            format!("C{standard}"),
        );
        recipe.compile.push("-lm".into());
        let is_worth_it =
            builder.profile != Profile::Quick && starts_with_every_header(&source.code);
        Recipe { precompile: is_worth_it.then(|| [start, own_flags.clone()].concat()), ..recipe }
    };
    Ok(chosen.map_or_else(
        || standards.iter().copied().map(recipe).collect(),
        |chosen| vec![recipe(chosen)],
    ))
}

pub fn includes_testlib(code: &[u8]) -> bool {
    let is_include = |line: &str| line.trim_start().starts_with('#') && line.contains("testlib.h");
    String::from_utf8_lossy(code).lines().any(is_include)
}

/// A macro or a pragma before it could change what the header means.
fn starts_with_every_header(code: &[u8]) -> bool {
    let code = String::from_utf8_lossy(code);
    let first = code.lines().find(|line| line.trim_start().starts_with('#'));
    first.is_some_and(|line| line.contains("<bits/stdc++.h>"))
}

fn setting(variable: &str) -> Vec<OsString> {
    let value = std::env::var(variable).unwrap_or_default();
    match Path::new(&value).is_file() {
        true => vec![value.into()],
        false => value.split_whitespace().map(Into::into).collect(),
    }
}
