//! Reading text files, and finding the problems of a checkout.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Decodes UTF-8, or the encoding that a BOM names.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into())
}

pub fn read_text(path: &Path) -> Result<String> {
    decode_text(&fs_err::read(path)?)
        .with_context(|| format!("{} is not UTF-8 text", path.display()))
}

/// Every problem that has a solution or a folder of cases.
pub fn problem_names(root: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for folder in ["src/bin", "tests/cases"] {
        let entries = visible_entries(&root.join(folder))?.into_iter();
        let problems = entries.filter(|path| path.is_dir() || extension(path) == "rs");
        names.extend(problems.map(|path| stem(&path)));
    }
    Ok(names)
}

pub fn solution_file(root: &Path, problem: &str) -> Result<PathBuf> {
    [format!("{problem}.rs"), format!("{problem}/main.rs")]
        .into_iter()
        .map(|file| root.join("src/bin").join(file))
        .find(|path| path.is_file())
        .with_context(|| format!("there is no src/bin/{problem}.rs"))
}

/// What a folder holds, in order, less what editors leave. A missing folder holds nothing.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if folder.exists() {
        for entry in fs_err::read_dir(folder)? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| !stem(path).starts_with('.') && !extension(path).ends_with('~'));
    paths.sort();
    Ok(paths)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into()
}
