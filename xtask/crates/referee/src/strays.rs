//! Files among a problem's cases that look as if they were meant to count, and do not.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::chain;

use crate::files::{file_name, stem, visible_entries};
use crate::languages;
use crate::problem::{FORMAT_FILE, Problem, SETTINGS_FILE};

/// Words in the name of a stray program, and how such a program is made to count.
const ADVICE_ON_PROGRAMS: [(&[&str], &str); 5] = [
    (&["check", "checker", "chk"], "name it as the `checker` in limits.toml"),
    (&["interact", "interactor"], "name it as the `interactor` in limits.toml"),
    (&["ref", "reference", "brute", "naive"], "a reference is called reference.*"),
    (&["gen", "generate", "generator"], "a generator's name starts with `generator`"),
    (&["val", "validate", "validator"], "a validator is called validator.*"),
];
const WORDS_OF_A_CASE: &[&str] =
    &["in", "out", "ans", "input", "output", "answer", "expected", "sample", "txt"];

/// A warning for each stray file. `named` are the files on the command line.
pub fn stray_files(problem: &Problem, named: &[&Path]) -> Result<Vec<String>> {
    let data = data_files(problem);
    let programs = program_stems(problem, named);
    let mut warnings = Vec::new();
    let mut waiting = visible_entries(&problem.folder)?;
    while let Some(path) = waiting.pop() {
        if path.is_dir() && !path.is_symlink() {
            waiting.extend(visible_entries(&path)?);
            continue;
        }
        let is_used_program = languages::of_file(&path).is_some()
            && path.parent() == Some(&problem.folder)
            && programs.contains(&stem(&path));
        if !is_used_program
            && !data.contains(&path)
            && let Some(advice) = advice_on(&path)
        {
            warnings.push(format!("warning: {} is not used: {advice}", path.display()));
        }
    }
    warnings.sort();
    Ok(warnings)
}

fn data_files(problem: &Problem) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::from([SETTINGS_FILE, FORMAT_FILE].map(|it| problem.folder.join(it)));
    for case in &problem.cases {
        files.extend([case.input.clone(), case.answer.clone()]);
    }
    files
}

/// A command may name a program's binary, or have its script as an argument.
fn program_stems(problem: &Problem, named: &[&Path]) -> BTreeSet<String> {
    let Problem { generators, validators, references, checker, interactor, .. } = problem;
    let mut stems = BTreeSet::from_iter(named.iter().map(|file| stem(file)));
    for helper in chain!(generators, validators, references, checker, interactor) {
        stems.insert(stem(&helper.file));
        stems.extend(helper.arguments.iter().map(|argument| stem(argument.as_ref())));
    }
    stems
}

fn advice_on(path: &Path) -> Option<&'static str> {
    let name = file_name(path).to_lowercase();
    let has_one_of =
        |words: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
    if languages::of_file(path).is_some() {
        ADVICE_ON_PROGRAMS.iter().find(|(words, _)| has_one_of(words)).map(|(_, advice)| *advice)
    } else if name.starts_with("format") {
        Some("the format goes in format.txt, in lower case")
    } else if name.starts_with("limit") || name.ends_with(".toml") {
        Some("the limits go in limits.toml, in lower case")
    } else if has_one_of(WORDS_OF_A_CASE) {
        Some("a case is NAME.in with one of NAME.out or NAME.ans, right in the problem's folder")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_look_alike_is_used_or_named() {
        let home = tempfile::tempdir().unwrap();
        let used = "1.in 1.ans 3.in 3.out mine.py Reference.c generator_trees.py format.txt notes.md .1.in.swp 1.in~";
        let strays =
            "2.in.txt in2.txt 2.IN sub/2.in Limits.toml 3.ans 4.ans checker.c ref.c Format.txt.txt";
        let strays = strays.split(' ').collect_vec();
        let folder = home.path().join("p1");
        fs_err::create_dir_all(folder.join("sub")).unwrap();
        for name in used.split(' ').chain(strays.clone()) {
            fs_err::write(folder.join(name), name).unwrap();
        }
        let problem = Problem::load(&folder).unwrap();
        let answers = problem.cases.iter().flat_map(|case| case.load().unwrap().expected);
        assert_eq!(answers.collect::<String>(), "1.ans\n3.out\n");
        let warnings = stray_files(&problem, &[]).unwrap().join("\n").replace('\\', "/");
        assert_eq!(warnings.lines().count(), strays.len(), "{warnings}");
        assert!(strays.iter().all(|name| warnings.contains(&format!("/{name} is"))), "{warnings}");
    }
}
