//! The checkout that a command runs in.

use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use cargo_metadata::MetadataCommand;
use referee::{problem_names, CaseFolder};

use crate::terminal::remark;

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
        let package =
            metadata.root_package().context("the workspace has no root package")?.name.to_string();
        let scratch = metadata.target_directory.join("xtask").into();
        fs_err::create_dir_all(&scratch)?;
        Ok(Self { root: metadata.workspace_root.into(), package, scratch })
    }

    /// The name of an existing problem, given as `1194` or `p1194`.
    pub fn problem(&self, given: &str) -> Result<String> {
        let known = problem_names(&self.root)?;
        let lower = given.to_lowercase();
        match [given.to_owned(), format!("p{lower}"), lower]
            .into_iter()
            .find(|name| known.contains(name))
        {
            Some(name) => Ok(name),
            None => bail!(
                "no problem `{given}`; the known ones are {}",
                Vec::from_iter(known).join(", ")
            ),
        }
    }

    /// It warns of the files there that look as if they were meant to count.
    pub fn case_folder(&self, problem: &str, named: &[&Path]) -> Result<CaseFolder> {
        let folder = CaseFolder::of_problem(&self.root, problem)?;
        folder.warnings(named)?.into_iter().for_each(remark);
        Ok(folder)
    }

    /// A path as short as it can be typed from here.
    pub fn shown(&self, path: &Path) -> String {
        let here = std::env::current_dir().unwrap_or(self.root.clone());
        path.strip_prefix(here).unwrap_or(path).display().to_string()
    }
}
