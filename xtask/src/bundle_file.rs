//! A bundle as a file: telling an untouched one from the user's work, and replacing it safely.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bundler::Bundle;
use referee::{draft, fingerprint, read_text};

use crate::project::Project;

/// A checksum of the rest of the file follows.
const BANNER: &str =
    "// ---- Added by `cargo xtask bundle`. Edit the sources, not this file. Checksum ";

pub fn text(Bundle { source, crates, .. }: &Bundle) -> String {
    let with = |seal: &str| format!("{source}\n{BANNER}{seal} ----\n\n{crates}");
    with(&checksum(&with("")))
}

/// It ignores line endings, which git or an editor may change unasked.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.trim_end().replace('\r', "").as_bytes()))
}

/// A bundle in another language has no banner, so the checksum of what we wrote is kept here.
fn receipt(file: &Path, project: &Project) -> Result<PathBuf> {
    Ok(project.scratch.join(format!("wrote-{}", fingerprint(fs_err::canonicalize(file)?))))
}

pub fn ensure_replaceable(file: &Path, source: &Path, project: &Project) -> Result<()> {
    if !file.is_file() {
        return Ok(());
    }
    let refusal = |why: &str| format!("{} {why}; remove it or choose another name", file.display());
    let old = read_text(file).with_context(|| refusal("exists and is not a bundle"))?;
    let seal = old.lines().rev().find_map(|line| line.strip_prefix(BANNER)?.strip_suffix(" ----"));
    let wrote = std::fs::read_to_string(receipt(file, project)?).ok();
    let is_untouched = match seal {
        Some(seal) => checksum(&old.replace(&format!("{BANNER}{seal}"), BANNER)) == seal,
        None => {
            old.is_empty()
                || wrote.context(refusal("exists and is not a bundle"))? == checksum(&old)
        }
    };
    let (path, root) = (fs_err::canonicalize(file)?, fs_err::canonicalize(&project.root)?);
    let is_source = path.starts_with(root.join("src"));
    ensure!(!is_source, refusal("is under src/, where nothing is replaced"));
    ensure!(path != fs_err::canonicalize(source)?, refusal("is the source itself"));
    ensure!(is_untouched, refusal("has been edited since it was bundled"));
    Ok(())
}

/// In one step, so that a full disk leaves the old file.
pub fn write(file: &Path, text: &str, project: &Project) -> Result<()> {
    if file.exists() && !file.is_file() {
        return Ok(fs_err::write(file, text)?);
    }
    let target = fs_err::canonicalize(file).unwrap_or(file.into());
    draft(&target, text)?.persist(target)?;
    Ok(fs_err::write(receipt(file, project)?, checksum(text))?)
}
