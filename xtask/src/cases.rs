//! Tests, and the `NAME.in` and `NAME.out` files that store them.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use crate::project::{read_text, stem, visible_entries};

pub struct Test {
    pub name: String,
    pub input: String,
    pub expected: String,
    /// Where the input is stored, unless it is generated.
    pub file: Option<PathBuf>,
}

impl Test {
    /// A test that is in no file.
    pub(crate) fn generated(name: &str, input: String, expected: String) -> Self {
        let name = name.to_owned();
        Self { name, input, expected, file: None }
    }

    /// Reads a case as a judge would store it, whatever editor or web page it came through.
    pub fn load(folder: &Path, name: &str) -> Result<Self> {
        let clean = |path: &Path| -> Result<String> {
            let text: String = read_text(path)?.lines().flat_map(|line| [line, "\n"]).collect();
            Ok(text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " "))
        };
        let [input, output] = files(folder, name);
        Ok(Self {
            name: name.to_owned(),
            input: clean(&input)?,
            expected: clean(&output)?,
            file: Some(input),
        })
    }

    /// Whether both files are still as `cargo xtask new` left them. Such a case proves nothing.
    pub fn is_blank(&self) -> bool {
        self.input.trim().is_empty() && self.expected.trim().is_empty()
    }

    pub(crate) fn save(&self, folder: &Path, name: &str) -> Result<()> {
        ensure_unused(folder, name)?;
        fs_err::create_dir_all(folder)?;
        for (path, text) in files(folder, name).into_iter().zip([&self.input, &self.expected]) {
            fs_err::File::create_new(path)?.write_all(text.as_bytes())?;
        }
        Ok(())
    }
}

/// The names of a folder's cases, samples first. Half a case counts, so that it fails to load.
pub fn case_names(folder: &Path) -> Result<Vec<String>> {
    let is_case = |path: &&PathBuf| path.extension().is_some_and(|end| end == "in" || end == "out");
    let entries = visible_entries(folder)?;
    let names: BTreeSet<_> = entries.iter().filter(is_case).map(|path| stem(path)).collect();
    let mut names = Vec::from_iter(names);
    names.sort_by_key(|name| !name.starts_with("sample"));
    Ok(names)
}

/// All of a folder's cases but the blank ones.
pub fn load_all(folder: &Path) -> Result<Vec<Test>> {
    let names = case_names(folder)?;
    let mut tests: Vec<_> =
        names.iter().map(|name| Test::load(folder, name)).collect::<Result<_>>()?;
    tests.retain(|test| !test.is_blank());
    Ok(tests)
}

pub fn ensure_unused(folder: &Path, name: &str) -> Result<()> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    ensure!(
        is_plain && !name.is_empty(),
        "a case name has only letters, digits, - and _, not `{name}`"
    );
    for path in files(folder, name) {
        ensure!(!path.exists(), "{} exists; choose another name", path.display());
    }
    Ok(())
}

fn files(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}
