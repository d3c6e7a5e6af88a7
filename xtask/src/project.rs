//! The checkout that a command runs in, and where its problems live.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use cargo_metadata::MetadataCommand;

pub struct Project {
    pub root: PathBuf,
    /// For built attempts and failing inputs.
    pub scratch: PathBuf,
}

impl Project {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let scratch = metadata.target_directory.join("xtask").into();
        fs_err::create_dir_all(&scratch)?;
        let root = metadata.workspace_root.into();
        Ok(Self { root, scratch })
    }

    /// The name of an existing problem, given as `1194` or `p1194`.
    pub fn problem(&self, given: &str) -> Result<String> {
        let known = problem_names(&self.root)?;
        match [given.to_owned(), format!("p{given}")].into_iter().find(|name| known.contains(name))
        {
            Some(name) => Ok(name),
            None => bail!(
                "no problem `{given}`; the known ones are {}",
                Vec::from_iter(known).join(", ")
            ),
        }
    }

    pub fn case_folder(&self, problem: &str) -> PathBuf {
        self.root.join("tests/cases").join(problem)
    }

    pub fn solution(&self, problem: &str) -> Result<PathBuf> {
        [format!("{problem}.rs"), format!("{problem}/main.rs")]
            .into_iter()
            .map(|file| self.root.join("src/bin").join(file))
            .find(|path| path.is_file())
            .with_context(|| format!("there is no src/bin/{problem}.rs"))
    }
}

/// Every problem that has a solution or a folder of cases.
pub fn problem_names(root: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for folder in ["src/bin", "tests/cases"] {
        let entries = visible_entries(&root.join(folder))?.into_iter();
        let problems =
            entries.filter(|path| path.is_dir() || path.extension() == Some("rs".as_ref()));
        names.extend(problems.map(|path| stem(&path)));
    }
    Ok(names)
}

/// What a folder holds, less the dot files that editors leave. A missing folder holds nothing.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if folder.exists() {
        for entry in fs_err::read_dir(folder)? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| !stem(path).starts_with('.'));
    Ok(paths)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Reads a text file in UTF-8, or in the encoding that its BOM names.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs_err::read(path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        bail!("{} is not UTF-8 text", path.display());
    }
    Ok(text.into())
}
