//! All that is known of a problem, and which files of its folder in `tests/cases` mean what.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::{Itertools, chain};

use crate::cases::{Case, StoredCase, is_sample};
use crate::files::{draft, extension, stem, visible_entries};
use crate::helper::Helper;
use crate::languages::Language;
use crate::settings::Settings;

pub const SETTINGS_FILE: &str = "limits.toml";
pub const FORMAT_FILE: &str = "format.txt";

/// A word in the name of a stray program, and how such a program is made to count.
const ADVICE_ON_PROGRAMS: [(&str, &str); 5] = [
    ("check checker chk", "name it as the `checker` in limits.toml"),
    ("interact interactor", "name it as the `interactor` in limits.toml"),
    ("ref reference brute naive", "a reference is called reference.*"),
    ("gen generate generator", "a generator's name starts with `generator`"),
    ("val validate validator", "a validator is called validator.*"),
];

/// In each list the user's own come first, and then a package's.
#[derive(Default)]
pub struct Problem {
    pub name: String,
    /// It need not exist.
    pub folder: PathBuf,
    pub settings: Settings,
    pub cases: Vec<StoredCase>,
    pub format: Option<PathBuf>,
    /// Each takes a seed.
    pub generators: Vec<Helper>,
    /// Each takes nothing, and prints one input. With the file that may hold its answer.
    pub fixed_generators: Vec<(Helper, PathBuf)>,
    pub validators: Vec<Helper>,
    pub references: Vec<Helper>,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
}

/// Whether it is safe as the name of a file.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// Every problem that has a solution or a folder of cases.
pub fn problem_names(root: &Path) -> Result<BTreeSet<String>> {
    let [solutions, cases] = ["src/bin", "tests/cases"].map(|it| visible_entries(&root.join(it)));
    let entries = [solutions?, cases?].concat().into_iter();
    Ok(entries.filter(|it| it.is_dir() || Language::of(it).is_some()).map(|it| stem(&it)).collect())
}

/// The problem's file in `src/bin`: the Rust one, or else its only one in another language.
pub fn solution_file(root: &Path, problem: &str) -> Result<Option<PathBuf>> {
    let folder = root.join("src").join("bin");
    let rust = [folder.join(format!("{problem}.rs")), folder.join(problem).join("main.rs")];
    if let Some(file) = rust.into_iter().find(|path| path.is_file()) {
        return Ok(Some(file));
    }
    let mut files = visible_entries(&folder)?;
    files.retain(|path| stem(path) == problem && Language::of(path).is_some());
    if let [a, b, ..] = &files[..] {
        bail!("{} and {} both solve {problem}; name one", a.display(), b.display());
    }
    Ok(files.pop())
}

impl Problem {
    pub fn load(root: &Path, name: &str) -> Result<Self> {
        let folder = root.join("tests").join("cases").join(name);
        let entries = visible_entries(&folder)?;
        let settings = Settings::load(&folder.join(SETTINGS_FILE), name)?;
        let programs = entries.iter().filter(|path| Language::of(path).is_some());
        let programs = programs.map(|file| (stem(file).to_lowercase(), Helper::own(file)));
        let only = |role: &str| {
            let all =
                programs.clone().filter(|(stem, _)| stem == role).map(|it| it.1).collect_vec();
            let [a, b, ..] = &all[..] else { return Ok(all) };
            bail!("{} and {} are both the {role}; keep one", a.file.display(), b.file.display())
        };
        let command = |words: &Option<Vec<_>>| Some(Helper::command(words.as_ref()?, &folder));
        let generators = programs.clone().filter(|(stem, _)| stem.starts_with("generator"));
        let mut problem = Self {
            name: name.into(),
            format: Some(folder.join(FORMAT_FILE)).filter(|file| file.exists()),
            generators: generators.map(|(_, helper)| helper).collect(),
            validators: only("validator")?,
            references: only("reference")?,
            checker: command(&settings.checker),
            interactor: command(&settings.interactor),
            settings,
            folder,
            ..Self::default()
        };
        // An answer with no input counts, so that it fails to load.
        let halves = entries.iter().filter(|path| matches!(extension(path).as_str(), "in" | "out"));
        let names = BTreeSet::from_iter(halves.map(|path| stem(path)));
        problem.cases = names.iter().map(|name| problem.case_called(name)).collect();
        problem.cases.sort_by_key(|case| !is_sample(&case.name));
        Ok(problem)
    }

    /// A package's too.
    pub fn samples(&self) -> impl Iterator<Item = Case> {
        self.cases.iter().filter(|case| case.name.contains("sample")).filter_map(StoredCase::filled)
    }

    pub fn case_called(&self, name: &str) -> StoredCase {
        let [input, out, ans] =
            ["in", "out", "ans"].map(|it| self.folder.join(format!("{name}.{it}")));
        StoredCase {
            name: name.into(),
            input,
            answer: if !out.exists() && ans.exists() { ans } else { out },
            needs_answer: is_sample(name) && self.interactor.is_none(),
            is_from_package: false,
        }
    }

    pub fn ensure_unused(&self, name: &str) -> Result<()> {
        ensure!(is_plain_name(name), "a case name has only letters, digits, - and _, not `{name}`");
        let StoredCase { input, answer, .. } = self.case_called(name);
        for path in [input, answer] {
            ensure!(!path.exists(), "{} exists; choose another name", path.display());
        }
        Ok(())
    }

    /// With no answer, it writes the input alone. A full disk leaves neither file.
    pub fn save(&self, name: &str, case: &Case) -> Result<()> {
        self.ensure_unused(name)?;
        fs_err::create_dir_all(&self.folder)?;
        let StoredCase { input, answer, .. } = self.case_called(name);
        let files = [input, answer].into_iter().zip(chain([&case.input], &case.expected));
        let drafts = files.map(|(path, text)| Ok((draft(&path, text)?, path)));
        for (draft, path) in drafts.collect::<Result<Vec<_>>>()? {
            draft.persist_noclobber(path)?;
        }
        Ok(())
    }

    /// One for each file that looks as if it were meant to count, and does not. `named` are
    /// the files on the command line.
    pub fn warnings(&self, named: &[&Path]) -> Result<Vec<String>> {
        let cases = self.cases.iter().flat_map(|case| [case.input.clone(), case.answer.clone()]);
        let own = [SETTINGS_FILE, FORMAT_FILE].map(|name| self.folder.join(name));
        let used = BTreeSet::from_iter(cases.chain(own));
        let Self { generators, validators, references, checker, interactor, .. } = self;
        let helpers = chain!(generators, validators, references, checker, interactor);
        let words = helpers.flat_map(|it| it.arguments.iter().map(Path::new).chain([&*it.file]));
        let stems = words.chain(named.iter().copied()).map(stem).collect_vec();
        let is_program =
            |it: &Path| Language::of(it).is_some() && it.parent() == Some(&self.folder);
        let is_used =
            |it: &PathBuf| used.contains(it) || is_program(it) && stems.contains(&stem(it));
        let (mut waiting, mut warnings) = (visible_entries(&self.folder)?, Vec::new());
        while let Some(path) = waiting.pop() {
            if path.is_dir() && !path.is_symlink() {
                waiting.extend(visible_entries(&path)?);
            } else if let Some(advice) = advice_on(&path).filter(|_| !is_used(&path)) {
                warnings.push(format!("warning: {} is not used: {advice}", path.display()));
            }
        }
        warnings.sort();
        Ok(warnings)
    }
}

fn advice_on(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let has = |words: &str| {
        name.split(|c: char| !c.is_alphabetic()).any(|it| words.split(' ').contains(&it))
    };
    if Language::of(path).is_some() {
        ADVICE_ON_PROGRAMS.iter().find(|(words, _)| has(words)).map(|(_, advice)| *advice)
    } else if name.starts_with("format") {
        Some("the format goes in format.txt, in lower case")
    } else if name.starts_with("limit") || name.ends_with(".toml") {
        Some("the limits go in limits.toml, in lower case")
    } else {
        let advice =
            "a case is NAME.in with one of NAME.out or NAME.ans, right in the problem's folder";
        has("in out ans input output answer expected sample txt").then_some(advice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_alike_is_used_or_named() {
        let home = tempfile::tempdir().unwrap();
        let used = "1.in 1.ans 3.in 3.out mine.py Reference.c generator_trees.py format.txt notes.md .1.in.swp 1.in~";
        let strays =
            "2.in.txt in2.txt 2.IN sub/2.in Limits.toml 3.ans 4.ans checker.c ref.c Format.txt.txt";
        let strays = strays.split(' ').collect_vec();
        let folder = home.path().join("tests/cases/p1");
        fs_err::create_dir_all(folder.join("sub")).unwrap();
        for name in used.split(' ').chain(strays.clone()) {
            fs_err::write(folder.join(name), name).unwrap();
        }
        let problem = Problem::load(home.path(), "p1").unwrap();
        let answers = problem.cases.iter().flat_map(|case| case.load().unwrap().expected);
        assert_eq!(answers.collect::<String>(), "1.ans\n3.out\n");
        let warnings = problem.warnings(&[]).unwrap().join("\n").replace('\\', "/");
        assert_eq!(warnings.lines().count(), strays.len(), "{warnings}");
        assert!(strays.iter().all(|name| warnings.contains(&format!("/{name} is"))), "{warnings}");
    }
}
