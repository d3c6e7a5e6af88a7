//! Where things are: the cases, the attempts, the packages and the cache.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::MetadataCommand;
use itertools::Itertools;
use referee::{Cache, file_name, languages, problem_names, shown, solution_file, visible_entries};

use crate::naming::{number_of, problems_in};

const BY_CARGO: &str = "cargo xtask";
const INSTALLED: &str = "boj";

/// The folders that a command works with. They are found once, in `main`.
#[derive(Clone)]
pub struct Places {
    /// The Cargo package that holds the cases, if one does: a clone, or a project like it.
    pub clone: Option<PathBuf>,
    /// It has a folder for each problem. It need not exist.
    cases: PathBuf,
    /// Where a problem's solution is looked for, and where `new` puts it.
    pub attempts: PathBuf,
    /// From `BOJ_PACKAGES`.
    packages: Option<PathBuf>,
    /// From `BOJ_SOLUTIONS`.
    pub solution_folders: Vec<PathBuf>,
    pub cache: Arc<Cache>,
}

/// The words that started us. Cargo tells a program that it runs the name of its package.
pub fn typed_command() -> &'static str {
    let package = std::env::var_os("CARGO_PKG_NAME");
    if package.is_some_and(|name| name == env!("CARGO_PKG_NAME")) { BY_CARGO } else { INSTALLED }
}

impl Places {
    /// Looks from the current folder.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir()?;
        let root;
        let cache;
        if typed_command() == BY_CARGO {
            let metadata = MetadataCommand::new().no_deps().exec()?;
            root = PathBuf::from(metadata.workspace_root);
            cache = PathBuf::from(metadata.target_directory).join("xtask");
        } else {
            let with_cases = here.ancestors().find(|folder| cases_in(folder).is_dir());
            root = with_cases.unwrap_or(&here).to_owned();
            cache = dirs::cache_dir().context("this system has no folder for caches")?.join("boj");
        }
        let is_clone = root.join("Cargo.toml").is_file();
        Ok(Self {
            cases: cases_in(&root),
            attempts: if is_clone { root.join("src").join("bin") } else { here },
            clone: is_clone.then_some(root),
            packages: setting("BOJ_PACKAGES").map(PathBuf::from),
            solution_folders: folders_in(&setting("BOJ_SOLUTIONS").unwrap_or_default()),
            cache: Arc::new(Cache::new(&cache)?),
        })
    }

    /// The folder of a problem's cases, which need not exist.
    pub fn cases_of(&self, problem: &str) -> PathBuf {
        self.cases.join(problem)
    }

    /// The problems that have cases, or a solution in a clone.
    pub fn known_problems(&self) -> Result<BTreeSet<String>> {
        let mut names = problem_names(&self.cases)?;
        if self.clone.is_some() {
            names.extend(problem_names(&self.attempts)?);
        }
        Ok(names)
    }

    /// The user's files that solve a problem. In a clone that is the one in `src/bin`.
    pub fn solutions_of(&self, problem: &str) -> Result<Vec<PathBuf>> {
        if self.clone.is_some() {
            return Ok(Vec::from_iter(solution_file(&self.attempts, problem)?));
        }
        let solves = |file: &PathBuf| {
            let name = PathBuf::from(file_name(file));
            languages::of_file(file).is_some()
                && problems_in(&name, |it| it == problem) == [problem]
        };
        Ok(visible_entries(&self.attempts)?.into_iter().filter(solves).collect())
    }

    /// The one such file, or an error that asks for a file.
    pub fn solution_of(&self, problem: &str) -> Result<PathBuf> {
        match &self.solutions_of(problem)?[..] {
            [only] => Ok(only.clone()),
            [] if self.clone.is_some() => {
                bail!("give a FILE: there is no src/bin/{problem}.rs, nor one in another language")
            }
            [] => bail!("give a FILE: none in this folder is named after {problem}"),
            several => {
                bail!("give a FILE: one of {}", several.iter().map(|it| shown(it)).join(", "))
            }
        }
    }

    /// The folder of packages, if the user has named one.
    pub fn packages(&self) -> Result<Option<&Path>> {
        let Some(folder) = &self.packages else { return Ok(None) };
        ensure!(folder.is_dir(), "BOJ_PACKAGES is {}, which is not a folder", folder.display());
        Ok(Some(folder))
    }

    /// The package of a problem in that folder, under its name or its number.
    pub fn package_of(&self, problem: &str) -> Result<Option<PathBuf>> {
        let Some(all) = self.packages()? else { return Ok(None) };
        let names = [number_of(problem).unwrap_or(problem), problem];
        Ok(names.iter().map(|name| all.join(name)).find(|folder| folder.is_dir()))
    }

    /// The Cargo package whose crates a Rust file may use.
    pub fn cargo_package_of(&self, file: &Path) -> Option<PathBuf> {
        if self.clone.is_some() {
            return self.clone.clone();
        }
        let file = std::path::absolute(file).ok()?;
        file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned)
    }
}

fn cases_in(folder: &Path) -> PathBuf {
    folder.join("tests").join("cases")
}

/// A variable of the environment, unless it is empty.
fn setting(variable: &str) -> Option<OsString> {
    std::env::var_os(variable).filter(|value| !value.is_empty())
}

/// The folders in a list like `PATH`.
fn folders_in(list: &OsStr) -> Vec<PathBuf> {
    std::env::split_paths(list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}
