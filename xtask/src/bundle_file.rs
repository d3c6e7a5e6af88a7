//! A bundle as a file: telling an untouched one from the user's work, and replacing it safely.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bundler::Bundle;
use referee::{draft, fingerprint, read_text};

use crate::places::Places;

/// A checksum of the rest of the file follows.
const BANNER: &str =
    "// ---- Added by `cargo xtask bundle`. Edit the sources, not this file. Checksum ";
const BANNER_END: &str = " ----";

/// The text of a Rust bundle, with a banner between the user's code and the crates.
pub fn text(Bundle { source, crates, .. }: &Bundle) -> String {
    let with_seal = |seal: &str| format!("{source}\n{BANNER}{seal}{BANNER_END}\n\n{crates}");
    with_seal(&checksum(&with_seal("")))
}

/// It ignores line endings, which git or an editor may change unasked.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.trim_end().replace('\r', "").as_bytes()))
}

/// A bundle in another language has no banner, so the checksum of what we wrote is kept in this file.
fn receipt(file: &Path, places: &Places) -> Result<PathBuf> {
    Ok(places.cache.file(&format!("wrote-{}", fingerprint(fs_err::canonicalize(file)?))))
}

/// Fails if writing a bundle of `source` to `file` would destroy something of the user's.
pub fn ensure_replaceable(file: &Path, source: &Path, places: &Places) -> Result<()> {
    if !file.is_file() {
        return Ok(());
    }
    let refusal = |why: &str| format!("{} {why}; remove it or choose another name", file.display());
    let old = read_text(file).with_context(|| refusal("exists and is not a bundle"))?;
    let seal =
        old.lines().rev().find_map(|line| line.strip_prefix(BANNER)?.strip_suffix(BANNER_END));
    let is_untouched = if let Some(seal) = seal {
        checksum(&old.replace(&format!("{BANNER}{seal}"), BANNER)) == seal
    } else if old.is_empty() {
        true
    } else if let Ok(written) = std::fs::read_to_string(receipt(file, places)?) {
        written == checksum(&old)
    } else {
        bail!(refusal("exists and is not a bundle"))
    };
    let path = fs_err::canonicalize(file)?;
    if let Some(clone) = &places.clone {
        let is_source = path.starts_with(fs_err::canonicalize(clone)?.join("src"));
        ensure!(!is_source, refusal("is under src/, where nothing is replaced"));
    }
    ensure!(path != fs_err::canonicalize(source)?, refusal("is the source itself"));
    ensure!(is_untouched, refusal("has been edited since it was bundled"));
    Ok(())
}

/// Writes a bundle in one step, so that a full disk leaves the old file.
pub fn write(file: &Path, text: &str, places: &Places) -> Result<()> {
    if file.exists() && !file.is_file() {
        return Ok(fs_err::write(file, text)?);
    }
    let target = fs_err::canonicalize(file).unwrap_or(file.into());
    draft(&target, text)?.persist(target)?;
    Ok(fs_err::write(receipt(file, places)?, checksum(text))?)
}
