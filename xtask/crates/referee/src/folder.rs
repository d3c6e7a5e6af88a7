//! A problem's folder in `tests/cases`: which of its files mean what.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};

use crate::cases::{clean_input, is_sample, whole_lines, Case};
use crate::files::{extension, read_text, stem, visible_entries};
use crate::languages::Language;
use crate::settings::Settings;

pub const SETTINGS_FILE: &str = "limits.toml";
pub const FORMAT_FILE: &str = "format.txt";

const ROLES: [&str; 3] = ["reference", "generator", "validator"];
const WORDS_OF_A_CASE: [&str; 9] =
    ["in", "out", "ans", "input", "output", "answer", "expected", "sample", "txt"];

#[derive(Clone)]
pub struct CaseFolder {
    pub path: PathBuf,
    entries: Vec<PathBuf>,
}

impl CaseFolder {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), entries: visible_entries(path)? })
    }

    pub fn of_problem(root: &Path, problem: &str) -> Result<Self> {
        Self::open(&root.join("tests").join("cases").join(problem))
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::load(&self.path.join(SETTINGS_FILE))
    }

    /// Samples first. An answer with no input counts, so that it fails to load.
    pub fn case_names(&self) -> Vec<String> {
        let is_case = |path: &&PathBuf| matches!(extension(path).as_str(), "in" | "out");
        let names: BTreeSet<_> =
            self.entries.iter().filter(is_case).map(|path| stem(path)).collect();
        let mut names = Vec::from_iter(names);
        names.sort_by_key(|name| !is_sample(name));
        names
    }

    /// The files of a case, whether or not they exist.
    pub fn files(&self, name: &str) -> [PathBuf; 2] {
        let [input, out, ans] =
            ["in", "out", "ans"].map(|end| self.path.join(format!("{name}.{end}")));
        [input, if !out.exists() && ans.exists() { ans } else { out }]
    }

    pub fn case(&self, name: &str) -> Result<Case> {
        let [input, answer] = self.files(name);
        ensure!(
            input.exists(),
            "{} has no input: put it in {name}.in, or remove the file",
            answer.display()
        );
        let is_optional = || anyhow::Ok(!is_sample(name) || self.settings()?.interactor.is_some());
        ensure!(
            answer.exists() || is_optional()?,
            "{} has no answer: put it in {name}.out, or remove the file",
            input.display()
        );
        Ok(Case {
            name: name.into(),
            input: clean_input(&read_text(&input)?),
            expected: answer
                .exists()
                .then(|| read_text(&answer))
                .transpose()?
                .as_deref()
                .map(whole_lines),
            file: Some(input),
        })
    }

    /// All but the blank ones.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let mut cases: Vec<_> =
            self.case_names().iter().map(|name| self.case(name)).collect::<Result<_>>()?;
        cases.retain(|case| !case.is_blank());
        Ok(cases)
    }

    pub fn ensure_unused(&self, name: &str) -> Result<()> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        ensure!(
            is_plain && !name.is_empty(),
            "a case name has only letters, digits, - and _, not `{name}`"
        );
        for path in self.files(name) {
            ensure!(!path.exists(), "{} exists; choose another name", path.display());
        }
        Ok(())
    }

    /// With no answer, it writes the input alone.
    pub fn save(&self, name: &str, case: &Case) -> Result<()> {
        self.ensure_unused(name)?;
        fs_err::create_dir_all(&self.path)?;
        let texts = [&case.input].into_iter().chain(&case.expected);
        for (path, text) in self.files(name).into_iter().zip(texts) {
            fs_err::File::create_new(path)?.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    /// The source file called `role`, such as `reference.py`.
    pub fn program(&self, role: &str) -> Result<Option<PathBuf>> {
        let plays =
            |path: &&PathBuf| stem(path).eq_ignore_ascii_case(role) && Language::of(path).is_some();
        match self.entries.iter().filter(plays).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [file] => Ok(Some(file.clone())),
            [a, b, ..] => {
                bail!("{} and {} are both the {role}; keep one", a.display(), b.display())
            }
        }
    }

    /// One for each file that looks as if it were meant to count, and does not. `named` are
    /// the files on the command line.
    pub fn warnings(&self, named: &[&Path]) -> Result<Vec<String>> {
        let mut used: BTreeSet<_> =
            self.case_names().iter().flat_map(|name| self.files(name)).collect();
        used.extend([SETTINGS_FILE, FORMAT_FILE].map(|name| self.path.join(name)));
        // A broken file has its error elsewhere.
        let Settings { checker, interactor, .. } = self.settings().unwrap_or_default();
        let words = checker.into_iter().chain(interactor).flatten().map(|word| stem(word.as_ref()));
        let stems: Vec<_> = words.chain(named.iter().map(|file| stem(file))).collect();
        let has_role = |path: &&PathBuf| {
            let is_role = |role: &&str| stem(path).eq_ignore_ascii_case(role);
            Language::of(path).is_some()
                && (ROLES.iter().any(is_role) || stems.contains(&stem(path)))
        };
        used.extend(self.entries.iter().filter(has_role).cloned());
        let (mut waiting, mut warnings) = (self.entries.clone(), Vec::new());
        while let Some(path) = waiting.pop() {
            if path.is_dir() && !path.is_symlink() {
                waiting.extend(visible_entries(&path)?);
            } else if let Some(advice) = advice_on(&path).filter(|_| !used.contains(&path)) {
                warnings.push(format!("warning: {} is not used: {advice}", path.display()));
            }
        }
        warnings.sort();
        Ok(warnings)
    }
}

fn advice_on(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    if Language::of(path).is_some() {
        words.find_map(|word| match word {
            "check" | "checker" | "chk" => Some("name it as the `checker` in limits.toml"),
            "interact" | "interactor" => Some("name it as the `interactor` in limits.toml"),
            "ref" | "reference" | "brute" | "naive" => Some("a reference is called reference.*"),
            "gen" | "generate" | "generator" => Some("a generator is called generator.*"),
            "val" | "validate" | "validator" => Some("a validator is called validator.*"),
            _ => None,
        })
    } else if name.starts_with("format") {
        Some("the format goes in format.txt, in lower case")
    } else if name.starts_with("limit") || name.ends_with(".toml") {
        Some("the limits go in limits.toml, in lower case")
    } else if words.any(|word| WORDS_OF_A_CASE.contains(&word)) {
        Some("a case is NAME.in with one of NAME.out or NAME.ans, right in the problem's folder")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_alike_is_used_or_named() {
        let home = tempfile::tempdir().unwrap();
        let used = [
            "1.in",
            "1.ans",
            "3.in",
            "3.out",
            "mine.py",
            "Reference.c",
            "format.txt",
            "notes.md",
            ".1.in.swp",
            "1.in~",
        ];
        let strays = [
            "2.in.txt",
            "in2.txt",
            "2.IN",
            "sub/2.in",
            "Limits.toml",
            "3.ans",
            "4.ans",
            "checker.c",
            "ref.c",
            "Format.txt.txt",
        ];
        fs_err::create_dir(home.path().join("sub")).unwrap();
        for name in used.iter().chain(&strays) {
            fs_err::write(home.path().join(name), name).unwrap();
        }
        let folder = CaseFolder::open(home.path()).unwrap();
        let answers = folder.cases().unwrap().into_iter().flat_map(|case| case.expected);
        assert_eq!(answers.collect::<String>(), "1.ans\n3.out\n");
        let warnings = folder.warnings(&[]).unwrap().join("\n").replace('\\', "/");
        assert_eq!(warnings.lines().count(), strays.len(), "{warnings}");
        assert!(strays.iter().all(|name| warnings.contains(&format!("/{name} is"))), "{warnings}");
    }
}
