//! Reading text files, and finding the problems of a checkout.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::languages::Language;

/// Decodes UTF-8, or the encoding that a BOM names.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into())
}

/// Lines that end with CR alone get LF, as `str::lines` would take them for one.
pub fn read_text(path: &Path) -> Result<String> {
    let text = decode_text(&fs_err::read(path)?)
        .with_context(|| format!("{} is not UTF-8 text", path.display()))?;
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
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
