//! All that is known of a problem, and which files of its folder in `tests/cases` mean what.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::cases::{Case, StoredCase, is_sample};
use crate::files::{draft, extension, stem, visible_entries};
use crate::helper::Helper;
use crate::languages::Language;
use crate::settings::Settings;

pub const SETTINGS_FILE: &str = "limits.toml";
pub const FORMAT_FILE: &str = "format.txt";

const WORDS_OF_A_CASE: [&str; 9] =
    ["in", "out", "ans", "input", "output", "answer", "expected", "sample", "txt"];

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

/// Every problem that has a solution or a folder of cases.
pub fn problem_names(root: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for folder in ["src/bin", "tests/cases"] {
        let entries = visible_entries(&root.join(folder))?.into_iter();
        let problems = entries.filter(|path| path.is_dir() || Language::of(path).is_some());
        names.extend(problems.map(|path| stem(&path)));
    }
    Ok(names)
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
        let (entries, settings) =
            (visible_entries(&folder)?, Settings::load(&folder.join(SETTINGS_FILE), name)?);
        let programs = |is_wanted: &dyn Fn(&str) -> bool| {
            let files = entries.iter().filter(|path| {
                Language::of(path).is_some() && is_wanted(&stem(path).to_lowercase())
            });
            Vec::from_iter(files.map(|file| Helper::own(file)))
        };
        let only = |role: &str| match &programs(&|stem| stem == role)[..] {
            [a, b, ..] => {
                bail!("{} and {} are both the {role}; keep one", a.file.display(), b.file.display())
            }
            one => Ok(one.to_vec()),
        };
        let command = |words: &Option<Vec<String>>| {
            words.as_deref().map(|words| Helper::command(words, &folder))
        };
        let mut problem = Self {
            name: name.into(),
            format: Some(folder.join(FORMAT_FILE)).filter(|file| file.exists()),
            generators: programs(&|stem| stem.starts_with("generator")),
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
    pub fn samples(&self) -> impl Iterator<Item = Case> + '_ {
        self.cases.iter().filter(|case| case.name.contains("sample")).filter_map(StoredCase::filled)
    }

    fn case_called(&self, name: &str) -> StoredCase {
        let [input, out, ans] =
            ["in", "out", "ans"].map(|end| self.folder.join(format!("{name}.{end}")));
        StoredCase {
            name: name.into(),
            input,
            answer: if !out.exists() && ans.exists() { ans } else { out },
            needs_answer: is_sample(name) && self.interactor.is_none(),
            is_from_package: false,
        }
    }

    pub fn ensure_unused(&self, name: &str) -> Result<()> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        ensure!(
            is_plain && !name.is_empty(),
            "a case name has only letters, digits, - and _, not `{name}`"
        );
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
        let files =
            [input, answer].into_iter().zip([&case.input].into_iter().chain(&case.expected));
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
        let used = BTreeSet::from_iter(
            cases.chain([SETTINGS_FILE, FORMAT_FILE].map(|name| self.folder.join(name))),
        );
        let lists = [&self.generators[..], &self.validators, &self.references];
        let helpers = lists.into_iter().flatten().chain(&self.checker).chain(&self.interactor);
        let words = helpers
            .flat_map(|helper| helper.arguments.iter().map(Path::new).chain([&*helper.file]));
        let stems = Vec::from_iter(words.chain(named.iter().copied()).map(stem));
        let has_role = |path: &Path| {
            Language::of(path).is_some()
                && path.parent() == Some(&self.folder)
                && stems.contains(&stem(path))
        };
        let (mut waiting, mut warnings) = (visible_entries(&self.folder)?, Vec::new());
        while let Some(path) = waiting.pop() {
            if path.is_dir() && !path.is_symlink() {
                waiting.extend(visible_entries(&path)?);
            } else if let Some(advice) =
                advice_on(&path).filter(|_| !used.contains(&path) && !has_role(&path))
            {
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
            "gen" | "generate" | "generator" => Some("a generator's name starts with `generator`"),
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
            "generator_trees.py",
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
        let folder = home.path().join("tests/cases/p1");
        fs_err::create_dir_all(folder.join("sub")).unwrap();
        for name in used.iter().chain(&strays) {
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
