//! Sampling the stack of a compiled program. `sampler.c` is linked in and logs addresses, and
//! `addr2line` turns those into lines.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::build::{Builder, Profile, run_tool, words};
use crate::languages::language::Language;
use crate::process::{Program, TextFile};

pub const SAMPLER: TextFile =
    TextFile { name: "stack-sampler.c", text: include_str!("../../../runners/sampler.c") };

/// The build of `file` that has the sampler in it. That works on Linux only.
pub fn sampler(
    language: &dyn Language,
    file: &Path,
    plain: &Program,
    builder: &Builder,
) -> Result<Option<Program>> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let dialect = Some(plain.dialect.clone());
    let builder = Builder { profile: Profile::Sampled, dialect, ..builder.clone() };
    Ok(language.build(file, &builder)?.ready().cloned())
}

/// The log with each address replaced by its places, those of inlined calls too.
pub fn with_line_numbers(sampler: &Program, log: &str) -> Result<String> {
    let addresses: BTreeSet<&str> = log.lines().filter(|line| line.starts_with("0x")).collect();
    let executable = Path::new(sampler.executable());
    let command = [words("addr2line --addresses --inlines --exe"), vec![executable.into()]];
    let question = addresses.iter().join("\n") + "\n";
    let answer = run_tool(&command.concat(), &executable.with_file_name(""), &question)?.stdout;

    let mut places: HashMap<&str, String> = HashMap::new();
    let mut address = "";
    for line in answer.lines() {
        if line.starts_with("0x") {
            address = line;
        } else {
            *places.entry(address).or_default() += &format!(" {line}");
        }
    }
    Ok(log.lines().map(|line| places.get(line).map_or(line, String::as_str)).join("\n"))
}
