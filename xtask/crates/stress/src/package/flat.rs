//! testcase.ac's layout: every file in one folder, with its role at the start of its name.

use std::path::{Path, PathBuf};

use anyhow::Result;
use referee::{FixedGenerator, Listener, Owner, Problem, file_name, stem, visible_entries};

use super::contents::{Yaml, case, program};

/// Reads such a folder.
pub fn read(folder: &Path, listener: &dyn Listener) -> Result<Problem> {
    let metadata = Yaml::read(&folder.join("metadata.yaml"))?;
    let mut package = Problem::default();
    let limits = &mut package.package_limits.stated;
    limits.time_seconds = metadata.limit("timeLimitMs")?.map(|milliseconds| milliseconds / 1000.0);
    limits.memory_mb = metadata.limit("memoryLimitMb")?.map(|megabytes| megabytes as u32);
    if metadata.flag("isSpecialJudge")? {
        package.settings.many_answers = Some(true);
    }
    for file in visible_entries(folder)? {
        add_file(&file, &mut package, listener)?;
    }
    package.cases.sort_by_key(|case| !case.is_sample);
    package.is_output_only = metadata.flag("outputOnly")? && package.cases.is_empty();
    Ok(package)
}

fn add_file(file: &Path, package: &mut Problem, listener: &dyn Listener) -> Result<()> {
    let name = file_name(file);
    if name.contains(".out") || name.ends_with(".ans") {
        return Ok(());
    }
    let helper = || program(file, Owner::FlatPackage, listener);
    let whole_name_answer = file.with_file_name(format!("{name}.out"));
    match name.split(['_', '.']).next().unwrap_or_default() {
        "correct" => package.references.extend(helper()?),
        "generator" => package.generators.extend(helper()?),
        "validator" => package.validators.extend(helper()?),
        "singlegen" => {
            if let Some(helper) = helper()? {
                package.fixed_generators.push(FixedGenerator { helper, answer: whole_name_answer });
            }
        }
        "checker" => {
            package.checker = helper()?;
            package.settings.many_answers = Some(true);
        }
        "rejected" => {}
        _ if name.contains(".in") => {
            package.cases.push(case(&stem(file), file.into(), answer_of(file)))
        }
        _ if name.starts_with("testcase") => {
            package.cases.push(case(&stem(file), file.into(), whole_name_answer));
        }
        _ => {}
    }
    Ok(())
}

/// The input's name with `.out` for `.in`, or with `.ans` if only that exists.
fn answer_of(input: &Path) -> PathBuf {
    let with = |mark| input.with_file_name(file_name(input).replacen(".in", mark, 1));
    if with(".ans").exists() && !with(".out").exists() { with(".ans") } else { with(".out") }
}
