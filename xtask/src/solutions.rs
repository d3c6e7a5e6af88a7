//! Finding other solutions of a problem in folders that hold many.

use std::path::Path;

use anyhow::{Result, ensure};
use referee::{Helper, Owner, languages, shown, stem};
use stress::rank_by_speed;
use walkdir::{DirEntry, WalkDir};

use crate::naming::problems_in;

/// Programs that lie beside solutions, and solve nothing.
const OTHER_ROLES: [&str; 5] = ["generator", "singlegen", "validator", "checker", "interactor"];

/// The files in `folder`, at any depth, that are named after `problem`. The fastest languages come
/// first. Among those the last name does, as a later try is more often right.
pub fn solutions_in(folder: &Path, problem: &str) -> Result<Vec<Helper>> {
    ensure!(folder.is_dir(), "the folder of solutions {} does not exist", folder.display());
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut found = Vec::new();
    // A folder that cannot be read holds no solution that we could run.
    for entry in
        WalkDir::new(std::path::absolute(folder)?).into_iter().filter_entry(is_visible).flatten()
    {
        let file = entry.path();
        if languages::of_file(file).is_some()
            && problems_in(file, |name| name == problem) == [problem]
            && !OTHER_ROLES.iter().any(|role| stem(file).starts_with(role))
            && file.is_file()
        {
            found.push(Helper { name: shown(file), owner: Owner::Stranger, ..Helper::own(file) });
        }
    }
    found.sort_by(|a, b| rank_by_speed(a).cmp(&rank_by_speed(b)).then(b.file.cmp(&a.file)));
    Ok(found)
}
