//! A bundle as a file: telling an untouched one from the user's work, and replacing it safely.

use std::io::Write;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use bundler::Bundle;
use referee::read_text;

const BANNER: &str = "// ---- Added by `cargo xtask bundle`. Edit the sources, not this file. ----";

pub fn text(Bundle { source, crates, .. }: &Bundle) -> String {
    let with = |seal: &str| format!("{source}\n{}{seal} ----\n\n{crates}", sealed_banner());
    with(&checksum(&with("")))
}

/// The first release wrote `BANNER` alone. Now a checksum of the rest follows.
fn sealed_banner() -> String {
    format!("{}Checksum ", BANNER.trim_end_matches('-'))
}

/// It ignores line endings, which git or an editor may change unasked.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.trim_end().replace('\r', "").as_bytes()))
}

pub fn ensure_replaceable(file: &Path, root: &Path) -> Result<()> {
    if !file.is_file() {
        return Ok(());
    }
    let refusal = |why: &str| format!("{} {why}; remove it or choose another name", file.display());
    let is_source =
        fs_err::canonicalize(file)?.starts_with(fs_err::canonicalize(root)?.join("src"));
    let old = read_text(file).with_context(|| refusal("exists and is not a bundle"))?;
    let banner = sealed_banner();
    let seal = old.lines().rev().find_map(|line| line.strip_prefix(&banner)?.strip_suffix(" ----"));
    ensure!(
        old.is_empty() || seal.is_some() || old.lines().any(|line| line == BANNER),
        refusal("exists and is not a bundle")
    );
    ensure!(!is_source, refusal("is under src/, where nothing is replaced"));
    let is_untouched =
        seal.is_none_or(|seal| checksum(&old.replace(&format!("{banner}{seal}"), &banner)) == seal);
    ensure!(is_untouched, refusal("has been edited since it was bundled"));
    Ok(())
}

/// In one step, so that a full disk leaves the old file.
pub fn write(file: &Path, text: &str) -> Result<()> {
    if file.exists() && !file.is_file() {
        return Ok(fs_err::write(file, text)?);
    }
    let target = fs_err::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let replace = || -> Result<()> {
        let mut draft = tempfile::Builder::new()
            .make_in(target.with_file_name(""), |path| std::fs::File::create_new(path))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", file.display()))
}
