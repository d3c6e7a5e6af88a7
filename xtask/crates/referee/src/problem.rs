//! All that is known of a problem, and which files of its folder mean what.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use crate::cases::{Case, Judging, StoredCase, is_sample};
use crate::files::{draft, extension, file_name, stem, visible_entries};
use crate::helper::Helper;
use crate::languages;
use crate::settings::{PackageLimits, Settings};

pub const SETTINGS_FILE: &str = "limits.toml";
pub const FORMAT_FILE: &str = "format.txt";

/// A problem's limits, cases and programs. In each list the user's own come before a package's.
#[derive(Default)]
pub struct Problem {
    pub name: String,
    /// The user's folder of cases, which need not exist.
    pub folder: PathBuf,
    pub settings: Settings,
    /// The folder of its package.
    pub package: Option<PathBuf>,
    pub package_limits: PackageLimits,
    /// What the package says that bears on the verdict, and that we do not obey.
    pub unobeyed: Vec<String>,
    /// A package's rules for the cases that have none of their own.
    pub judging: Option<Arc<Judging>>,
    pub cases: Vec<StoredCase>,
    /// Whether the judge's one test is an empty input.
    pub is_output_only: bool,
    pub format: Option<PathBuf>,
    /// Programs that take a seed, and print an input.
    pub generators: Vec<Helper>,
    pub fixed_generators: Vec<FixedGenerator>,
    pub validators: Vec<Helper>,
    pub references: Vec<Helper>,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
}

/// A program that takes nothing, and prints one input.
#[derive(Clone)]
pub struct FixedGenerator {
    pub helper: Helper,
    /// The file of that input's answer, which need not exist.
    pub answer: PathBuf,
}

/// Whether a text is safe as the name of a file.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// The problems that have a folder or a source file in `folder`.
pub fn problem_names(folder: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for path in visible_entries(folder)? {
        if path.is_dir() || languages::of_file(&path).is_some() {
            names.insert(stem(&path));
        }
    }
    Ok(names)
}

/// A problem's file in Cargo's folder of binaries: the one that Cargo builds, or else its only one
/// in another language.
pub fn solution_file(folder: &Path, problem: &str) -> Result<Option<PathBuf>> {
    for file in [folder.join(format!("{problem}.rs")), folder.join(problem).join("main.rs")] {
        if file.is_file() {
            return Ok(Some(file));
        }
    }
    let mut files = visible_entries(folder)?;
    files.retain(|path| stem(path) == problem && languages::of_file(path).is_some());
    if let [a, b, ..] = &files[..] {
        bail!("{} and {} both solve {problem}; name one", a.display(), b.display());
    }
    Ok(files.pop())
}

impl Problem {
    /// Reads a problem's folder, which need not exist. The folder's name is the problem's.
    pub fn load(folder: &Path) -> Result<Self> {
        let name = file_name(folder);
        let settings = Settings::load(&folder.join(SETTINGS_FILE), &name)?;
        let mut problem = Self {
            name,
            folder: folder.into(),
            format: Some(folder.join(FORMAT_FILE)).filter(|file| file.exists()),
            checker: settings.checker.as_ref().map(|words| Helper::command(words, folder)),
            interactor: settings.interactor.as_ref().map(|words| Helper::command(words, folder)),
            settings,
            ..Self::default()
        };
        let mut case_names = BTreeSet::new();
        for file in visible_entries(folder)? {
            if languages::of_file(&file).is_some() {
                problem.add_program(&file)?;
            } else if matches!(extension(&file).as_str(), "in" | "out") {
                // An answer with no input counts, so that it fails to load.
                case_names.insert(stem(&file));
            }
        }
        problem.cases = case_names.iter().map(|name| problem.case_called(name)).collect();
        problem.cases.sort_by_key(|case| !case.is_sample);
        Ok(problem)
    }

    fn add_program(&mut self, file: &Path) -> Result<()> {
        let role = stem(file).to_lowercase();
        let only_one = match role.as_str() {
            "validator" => &mut self.validators,
            "reference" => &mut self.references,
            _ => {
                if role.starts_with("generator") {
                    self.generators.push(Helper::own(file));
                }
                return Ok(());
            }
        };
        if let Some(other) = only_one.first() {
            bail!("{} and {} are both the {role}; keep one", other.file.display(), file.display());
        }
        only_one.push(Helper::own(file));
        Ok(())
    }

    /// The samples that are filled in, a package's too.
    pub fn samples(&self) -> impl Iterator<Item = Case> {
        self.cases.iter().filter(|case| case.is_sample).filter_map(StoredCase::filled)
    }

    fn case_called(&self, name: &str) -> StoredCase {
        let file = |extension: &str| self.folder.join(format!("{name}.{extension}"));
        let has_only_ans = file("ans").exists() && !file("out").exists();
        StoredCase {
            name: name.into(),
            input: file("in"),
            answer: file(if has_only_ans { "ans" } else { "out" }),
            needs_answer: is_sample(name) && self.interactor.is_none(),
            is_sample: is_sample(name),
            is_from_package: false,
            judging: None,
        }
    }

    /// Fails unless a new case can have this name.
    pub fn ensure_unused(&self, name: &str) -> Result<()> {
        ensure!(is_plain_name(name), "a case name has only letters, digits, - and _, not `{name}`");
        let StoredCase { input, answer, .. } = self.case_called(name);
        for path in [input, answer] {
            ensure!(!path.exists(), "{} exists; choose another name", path.display());
        }
        Ok(())
    }

    /// Stores a new case, with its answer if it has one. A full disk leaves neither file.
    pub fn save(&self, name: &str, input: &str, answer: Option<&str>) -> Result<()> {
        self.ensure_unused(name)?;
        fs_err::create_dir_all(&self.folder)?;
        let files = self.case_called(name);
        let input_draft = draft(&files.input, input)?;
        let answer_draft = answer.map(|answer| draft(&files.answer, answer)).transpose()?;
        input_draft.persist_noclobber(files.input)?;
        if let Some(answer_draft) = answer_draft {
            answer_draft.persist_noclobber(files.answer)?;
        }
        Ok(())
    }
}
