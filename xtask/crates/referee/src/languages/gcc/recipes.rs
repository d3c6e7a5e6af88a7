//! The command lines of gcc and g++.

use std::ffi::OsString;

use anyhow::Result;

use super::compiler::{Compiler, Driver};
use super::messages::WARNING_FLAGS;
use super::sampler::SAMPLER;
use crate::build::{
    Builder, Profile, Purpose, RULE_FILE, Recipe, Source, stack_flag, version_of, words,
};
use crate::languages::language::Checking;
use crate::process::MB;

/// Without `__OPTIMIZE__`, calls such as `strcpy` keep their plain form, which the sanitizer watches.
const SANITIZERS: &str = "-O1 -g1 -U__OPTIMIZE__ -D_GLIBCXX_ASSERTIONS \
    -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
/// Compilers before gcc 12 lack it.
const FILL_UNSET_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";

/// The strict build makes `lower_bound` and heaps linear, so there is a lighter one too.
pub const CHECKING: Checking = Checking {
    profiles: &[Profile::Strict, Profile::Checked],
    slowdown: 5,
    extra_memory_bytes: 512 * MB,
    finds_undefined_behaviour: true,
};

/// A recipe for each of `standards`, unless the user's flags choose one.
pub fn recipes(
    driver: &Driver,
    standards: &[&str],
    source: Source,
    builder: &Builder,
) -> Result<Vec<Recipe>> {
    let mut compiler = Compiler::of(driver);
    if builder.purpose == Purpose::HandIn {
        compiler = compiler.on_judge(builder.site);
    }
    let probe = Probe { compiler: &compiler, driver, builder };
    let profile_flags = profile_flags(&probe)?;
    let file_flags = file_flags(&source, &probe)?;
    let standards = compiler.standard().map_or(standards.to_vec(), |chosen| vec![chosen]);

    let mut recipes = Vec::new();
    for standard in standards {
        let standard_flag = words(&format!("-std=gnu{standard}"));
        let start = [&compiler.command[..], &profile_flags, &standard_flag].concat();
        // The user's flags come last, so that theirs win.
        let compile = [&start[..], &file_flags, &compiler.flags()].concat();
        let mut recipe = Recipe::native(compile, source.clone());
        recipe.dialect = format!("C{standard}");
        recipe.version = version_of(&compiler.command[0])?;
        if builder.profile == Profile::Sampled {
            recipe.compile.extend(["-xc".into(), SAMPLER.name.into()]);
            recipe.more_files.push(SAMPLER);
        }
        recipe.compile.push("-lm".into());
        if builder.profile != Profile::Quick && starts_with_all_headers(&source.text) {
            recipe.precompile = Some([start, compiler.flags()].concat());
        }
        recipes.push(recipe);
    }
    Ok(recipes)
}

/// The flags that a precompiled header must share with the code that uses it.
fn profile_flags(probe: &Probe) -> Result<Vec<OsString>> {
    let profile = probe.builder.profile;
    let mut flags = words(match profile {
        Profile::Judge => "-O2",
        Profile::Quick => "-O0",
        Profile::Checked | Profile::Strict => SANITIZERS,
        // A call that becomes a jump would lose the user's frame.
        Profile::Sampled => "-O2 -g1 -fno-optimize-sibling-calls",
    });
    if profile.has_checks() && probe.takes(FILL_UNSET_VARIABLES)? {
        flags.push(FILL_UNSET_VARIABLES.into());
    }
    if profile == Profile::Strict {
        flags.push("-D_GLIBCXX_DEBUG".into());
    }
    Ok(flags)
}

/// The rest of our flags.
fn file_flags(source: &Source, probe: &Probe) -> Result<Vec<OsString>> {
    let builder = probe.builder;
    let mut flags: Vec<OsString> = builder.site.defines().iter().map(Into::into).collect();
    match builder.profile {
        Profile::Checked | Profile::Strict => {}
        Profile::Sampled => flags.push("-no-pie".into()),
        // BOJ links statically, and a program then starts in a third of the time.
        Profile::Judge | Profile::Quick => {
            if cfg!(target_os = "linux") && probe.takes("-static")? {
                flags.push("-static".into());
            }
            flags.extend(words(WARNING_FLAGS));
        }
    }
    flags.extend(stack_flag(builder.stack_bytes).map(Into::into));
    flags.extend(words(&format!("-MD -MF {RULE_FILE}")));
    if builder.purpose == Purpose::HandIn {
        return Ok(flags);
    }
    flags.extend(["-iquote".into(), source.home().into()]);
    if includes_testlib(&source.text) {
        // Its inputs have plain line breaks on every system.
        flags.extend(words("-DFOR_LINUX -UFOR_WINDOWS"));
        flags.extend(["-I".into(), source.home().into()]);
    }
    if let Some(folder) = &builder.include {
        flags.extend(["-I".into(), folder.into()]);
    }
    Ok(flags)
}

/// A way to learn whether the compiler knows a flag.
struct Probe<'a> {
    compiler: &'a Compiler,
    driver: &'a Driver,
    builder: &'a Builder,
}

impl Probe<'_> {
    fn takes(&self, flag: &str) -> Result<bool> {
        let command = &self.compiler.command;
        let name = format!("empty.{}", self.driver.kind);
        let empty = Source::new(name.as_ref(), "int main() {}".into());
        let mut recipe = Recipe::native([command.clone(), words(flag)].concat(), empty);
        recipe.version = version_of(&command[0])?;
        Ok(self.builder.follow(recipe)?.ready().is_some())
    }
}

fn directives(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter(|line| line.trim_start().starts_with('#'))
}

/// A macro or a pragma before the header could change what it means.
fn starts_with_all_headers(code: &str) -> bool {
    directives(code).next().is_some_and(|first| first.contains("<bits/stdc++.h>"))
}

/// Whether a program is written with testlib.
pub fn includes_testlib(code: &str) -> bool {
    directives(code).any(|line| line.contains("testlib.h"))
}
