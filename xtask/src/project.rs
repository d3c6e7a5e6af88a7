//! The checkout that a command runs in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;
use itertools::Itertools;
use referee::{is_plain_name, problem_names};

#[derive(Clone)]
pub struct Project {
    pub root: PathBuf,
    /// The one whose binaries are the solutions.
    pub package: String,
    /// For built attempts and failing inputs.
    pub scratch: PathBuf,
}

impl Project {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let package = metadata.root_package().context("the workspace has no root package")?;
        let package = package.name.to_string();
        let scratch = metadata.target_directory.join("xtask").into();
        fs_err::create_dir_all(&scratch)?;
        Ok(Self { root: metadata.workspace_root.into(), package, scratch })
    }

    /// The name of an existing problem, given as `1194` or `p1194`. With a package it need not exist.
    pub fn problem(&self, given: &str, has_package: bool) -> Result<String> {
        let (known, lower) = (problem_names(&self.root)?, given.to_lowercase());
        let spellings = [given.to_owned(), format!("p{lower}"), lower.clone()];
        let found = spellings.into_iter().find(|name| known.contains(name));
        let cure = "start it with `cargo xtask new`, or give --package DIR";
        let is_usable = found.is_some() || has_package && is_plain_name(given);
        let known = known.iter().join(", ");
        ensure!(is_usable, "no problem `{given}`; {cure}. The known ones are {known}");
        Ok(found.unwrap_or(if given.parse::<u32>().is_ok() { format!("p{lower}") } else { lower }))
    }
}

/// A path as short as it can be typed from here.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
