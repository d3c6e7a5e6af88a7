//! A problem package: other people's tests and programs, read where they lie. To add a layout, write
//! a reader that fills in a `Problem`, and choose it in [`add_package`].

mod contents;
mod flat;
mod icpc;
mod icpc_groups;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use referee::{Helper, Listener, Problem, languages};

/// Adds a package to a problem. The user's own files come first.
pub fn add_package(problem: &mut Problem, folder: &Path, listener: &dyn Listener) -> Result<()> {
    ensure!(folder.is_dir(), "the package {} is not a folder", folder.display());
    let folder = &std::path::absolute(folder)?;
    let is_icpc = folder.join("problem.yaml").exists() || folder.join("data").is_dir();
    let mut package =
        if is_icpc { icpc::read(folder, listener)? } else { flat::read(folder, listener)? };
    let programs = package.references.len() + package.generators.len() + package.validators.len();
    let is_package =
        is_icpc || folder.join("metadata.yaml").exists() || package.cases.len() + programs > 0;
    let why = "it has no metadata.yaml, problem.yaml or tests (docs/packages.md)";
    ensure!(is_package, "{} is not a package: {why}", folder.display());
    package
        .package_limits
        .stated
        .check()
        .with_context(|| format!("the package {}", folder.display()))?;

    problem.package = Some(folder.clone());
    problem.package_limits = package.package_limits;
    problem.unobeyed = package.unobeyed;
    problem.judging = package.judging;
    problem.is_output_only = package.is_output_only;
    if problem.checker.is_none() && problem.interactor.is_none() {
        problem.checker = package.checker;
        problem.settings.many_answers =
            problem.settings.many_answers.or(package.settings.many_answers);
    }
    package.references.sort_by_key(rank_by_speed);
    problem.cases.extend(package.cases);
    problem.generators.extend(package.generators);
    problem.fixed_generators.extend(package.fixed_generators);
    problem.validators.extend(package.validators);
    problem.references.extend(package.references);
    Ok(())
}

/// The place of a program's language among all, of which the fastest come first.
pub fn rank_by_speed(helper: &Helper) -> Option<usize> {
    let key = helper.language()?.facts().key;
    languages::ALL.iter().position(|language| language.facts().key == key)
}
