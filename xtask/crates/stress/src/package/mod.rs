//! A problem package: other people's tests and programs, read where they lie.

mod contents;
mod flat;
mod icpc;

use std::path::Path;

use anyhow::{Result, ensure};
use referee::{Language, Limits, Problem, say};

/// The user's own files come first, and the package adds to them.
pub fn add_package(problem: &mut Problem, folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "the package {} is not a folder", folder.display());
    let folder = &std::path::absolute(folder)?;
    let is_icpc = folder.join("problem.yaml").exists() || folder.join("data").is_dir();
    let mut package = if is_icpc { icpc::read(folder)? } else { flat::read(folder)? };
    package.references.sort_by_key(|helper| Language::of(&helper.file));
    let programs = package.references.len() + package.generators.len() + package.validators.len();
    let is_package =
        is_icpc || folder.join("metadata.yaml").exists() || package.cases.len() + programs > 0;
    let why = "it has no metadata.yaml, problem.yaml or tests (docs/packages.md)";
    ensure!(is_package, "{} is not a package: {why}", folder.display());

    let (own, theirs) = (&mut problem.settings, package.settings);
    let seconds = theirs.time_seconds.filter(|&seconds| Limits::new(seconds, 1).is_ok());
    own.time_seconds = own.time_seconds.or(seconds);
    own.memory_mb = own.memory_mb.or(theirs.memory_mb.filter(|&megabytes| megabytes > 0));
    if own.time_seconds.is_none() {
        say("note: the package states no time limit, so the default is used; give one with --time-limit".into());
    }
    own.layout = own.layout.or(theirs.layout);
    if problem.checker.is_none() && problem.interactor.is_none() && !own.has_tolerance() {
        own.absolute_tolerance = theirs.absolute_tolerance;
        own.relative_tolerance = theirs.relative_tolerance;
        own.ignore_case = own.ignore_case.or(theirs.ignore_case);
        own.many_answers = own.many_answers.or(theirs.many_answers);
        problem.checker = package.checker;
    }
    problem.cases.extend(package.cases);
    problem.generators.extend(package.generators);
    problem.fixed_generators.extend(package.fixed_generators);
    problem.validators.extend(package.validators);
    problem.references.extend(package.references);
    Ok(())
}
