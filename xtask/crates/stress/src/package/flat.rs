//! testcase.ac's layout: every file in one folder, with its role at the start of its name.

use std::path::Path;

use anyhow::Result;
use referee::{Convention, Problem, file_name, stem, visible_entries};

use super::contents::{case, program, yaml};

pub fn read(folder: &Path) -> Result<Problem> {
    let (metadata, mut package) = (yaml(&folder.join("metadata.yaml"))?, Problem::default());
    package.settings.time_seconds = metadata["timeLimitMs"].as_f64().map(|ms| ms / 1000.0);
    package.settings.memory_mb = metadata["memoryLimitMb"].as_f64().map(|mb| mb as u32);
    package.settings.many_answers = metadata["isSpecialJudge"].as_bool().filter(|&is_so| is_so);
    for file in visible_entries(folder)? {
        let name = file_name(&file);
        let program = || program(&file, Convention::Flat);
        let answer = folder.join(format!("{name}.out"));
        let case = |answer| case(&stem(&file), file.clone(), answer);
        match name.split(['_', '.']).next().unwrap_or_default() {
            _ if name.contains(".out") => {}
            "correct" => package.references.extend(program()?),
            "generator" => package.generators.extend(program()?),
            "singlegen" => package.fixed_generators.extend(program()?.zip(Some(answer))),
            "validator" => package.validators.extend(program()?),
            "checker" => {
                (package.checker, package.settings.many_answers) = (program()?, Some(true))
            }
            "rejected" => {}
            _ if name.contains(".in") => {
                package.cases.push(case(folder.join(name.replacen(".in", ".out", 1))))
            }
            _ if name.starts_with("testcase") => package.cases.push(case(answer)),
            _ => {}
        }
    }
    package.cases.sort_by_key(|case| !case.name.contains("sample"));

    Ok(package)
}
