//! Rust. A file that needs crates or modules is bundled first, by the builder's `rust_project`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::gcc::{self, SAMPLER};
use super::language::{Checking, Extra, Facts, Finding, Language, SlowIo};
use crate::build::{
    Builder, Built, Keep, Profile, RULE_FILE, Recipe, Source, stack_flag, version_of, words,
};
use crate::files::read_text;
use crate::process::Program;
use crate::site::Site;
use crate::source_map::SourceMap;

/// The language of the five solutions, and of the library.
pub struct Rust;

/// How the warnings that mean a bug begin.
const WARNINGS: [&str; 5] = [
    "unused comparison",
    "unused arithmetic operation",
    "unused logical operation",
    "unused bitwise operation",
    "path statement with no effect",
];

/// The edition that a judge compiles with.
pub fn rust_edition(site: Site) -> &'static str {
    if site == Site::AtCoder { "2024" } else { "2021" }
}

/// The flag for rustc that sets the stack, on the systems where the linker does that.
pub fn rustc_stack_flag(bytes: u64) -> Option<String> {
    let flag =
        if cfg!(target_env = "msvc") { format!("/STACK:{bytes}") } else { stack_flag(bytes)? };
    Some(format!("-Clink-arg={flag}"))
}

fn read(file: &Path) -> Result<Source> {
    Ok(Source::new(file, read_text(file)?.into()))
}

impl Language for Rust {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "Rust",
            key: "rust",
            extensions: &["rs"],
            programs: &[],
            page_names: &["Rust 2021", "Rust 2018"],
            extra_time: Extra::NONE,
            extra_memory: Extra { times: 1.0, plus: 16.0 },
            template: include_str!("../../templates/solution.rs"),
            comment_mark: "//!",
            slow_io: &[SlowIo {
                mark: "println!",
                cured_by: &["boj::"],
                cure: "write to a `BufWriter` over stdout",
            }],
        }
    }

    fn recipes(&self, source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        let edition = rust_edition(builder.site);
        let mut compile = vec![builder.rustc.clone().into()];
        compile.extend(words(&format!("--edition {edition} --crate-name main")));
        compile.extend(words(match builder.profile {
            Profile::Judge | Profile::Quick => "-O",
            Profile::Checked | Profile::Strict => {
                "-g -Copt-level=1 -Coverflow-checks -Cdebug-assertions"
            }
            Profile::Sampled => "-O -g -Crelocation-model=static",
        }));
        compile.push(format!("--emit=link,dep-info={RULE_FILE}").into());
        compile.extend(rustc_stack_flag(builder.stack_bytes).map(Into::into));
        let mut recipe = Recipe::native(compile, source);
        recipe.dialect = format!("Rust {edition}");
        recipe.version = version_of(builder.rustc.as_ref())?;
        if builder.profile == Profile::Sampled {
            // rustc links with the C compiler, which compiles this on the way.
            recipe.compile.push(format!("-Clink-arg={}", SAMPLER.name).into());
            recipe.more_files.push(SAMPLER);
        }
        Ok(vec![recipe])
    }

    fn build(&self, file: &Path, builder: &Builder) -> Result<Built> {
        let source = read(file)?;
        let alone = self.build_source(source.clone(), builder)?;
        if let Built::Refused(refusal) = &alone
            && let Some(project) = &builder.rust_project
            && let Some(built) = project.build(&source, refusal, builder)?
        {
            return Ok(built);
        }
        Ok(alone)
    }

    fn own_files(&self, file: &Path, builder: &Builder) -> Result<Vec<PathBuf>> {
        match &builder.rust_project {
            Some(project) => project.own_files(file),
            None => Ok(vec![file.into()]),
        }
    }

    fn warnings(&self, messages: &str) -> Vec<String> {
        let mut warnings = Vec::new();
        for warning in regex!(r"(?m)^warning: (.*)\n *--> (.*):\d+").captures_iter(messages) {
            let (_, [what, place]) = warning.extract();
            if WARNINGS.iter().any(|start| what.starts_with(start)) {
                warnings.push(format!("{place}: {}", what.trim_end()));
            }
        }
        warnings
    }

    fn checking(&self) -> Option<&'static Checking> {
        Some(&Checking {
            profiles: &[Profile::Checked],
            slowdown: 2,
            extra_memory_bytes: 0,
            finds_undefined_behaviour: false,
        })
    }

    fn finding(&self, stderr: &str, source: &SourceMap) -> Option<Finding> {
        let (_, panic) = stderr.rsplit_once("panicked at ")?;
        let message = regex!(".*attempt to .*with overflow[^\r\n]*").find(panic)?.as_str();
        // An overflow in `sum` or `pow` is raised in the standard library, so look down the backtrace.
        let place = source.first_place_in(panic).unwrap_or("a library call".into());
        Some(Finding::Mistake(format!("overflow at {place}: {message}")))
    }

    fn sampler(&self, file: &Path, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
        gcc::sampler(self, file, plain, builder)
    }

    fn with_line_numbers(&self, sampler: &Program, log: String) -> Result<String> {
        gcc::with_line_numbers(sampler, &log)
    }

    fn hand_in(&self, file: &Path, builder: &Builder) -> Result<String> {
        let project = builder.rust_project.as_ref().context("Rust cannot be bundled here")?;
        project.bundle(file, builder, Keep::WhatIsUsed)
    }

    /// The bundler knows no types, so it can leave out something that is needed.
    fn hand_in_whole(&self, file: &Path, builder: &Builder) -> Option<String> {
        builder.rust_project.as_ref()?.bundle(file, builder, Keep::Everything).ok()
    }

    fn needs_bundle(&self, file: &Path, builder: &Builder) -> bool {
        let alone = read(file).and_then(|source| self.build_source(source, builder));
        matches!(alone, Ok(Built::Refused(_)))
    }

    fn choice(&self, program: &Program, builder: &Builder) -> Result<String> {
        let version = version_of(builder.rustc.as_ref())?;
        Ok(format!("Choose {} on the judge; compiled with {version}", program.dialect))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overflow_in_a_library_is_placed_at_the_users_call() {
        let source = SourceMap::new("a.rs".as_ref(), "1\n2\n3\n", "b".as_ref(), "a.rs".as_ref());
        let stderr = "thread 'main' panicked at /rustc/0f/library/core/src/iter/extra.rs:1:1:
attempt to add with overflow
   4: main::bundled::helper
             at a.rs:90
   5: main::main
             at a.rs:3";
        let expected = "overflow at a.rs:3: attempt to add with overflow";
        assert_eq!(Rust.finding(stderr, &source), Some(Finding::Mistake(expected.into())));
    }
}
