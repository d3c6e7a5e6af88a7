//! Reading and writing text files.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::NamedTempFile;

/// Decodes UTF-8, or the encoding that a BOM names. Lines that end with CR alone get LF.
pub fn decode_text(bytes: &[u8], name: impl AsRef<Path>) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "{} is not UTF-8 text", name.as_ref().display());
    Ok(if text.contains('\n') { text.into() } else { text.replace('\r', "\n") })
}

pub fn read_text(path: &Path) -> Result<String> {
    decode_text(&fs_err::read(path)?, path)
}

/// A hidden file beside `target` that holds all of `text`. Renaming it cannot leave half a file.
pub fn draft(target: &Path, text: &str) -> Result<NamedTempFile> {
    let write = || -> std::io::Result<_> {
        let folder = std::path::absolute(target)?.with_file_name("");
        let mut draft = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all().map(|()| draft)
    };
    write().with_context(|| format!("cannot write {}", target.display()))
}

/// What a folder holds, in order, less what editors leave. A missing folder holds nothing.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.exists().then(|| fs_err::read_dir(folder)).transpose()?;
    let mut paths: Vec<_> = entries.into_iter().flatten().map_ok(|it| it.path()).try_collect()?;
    paths.retain(|path| !stem(path).starts_with('.') && !extension(path).ends_with('~'));
    paths.sort();
    Ok(paths)
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into()
}

/// Comments in an old code page are left as they are, since compilers pass over them.
pub fn source_bytes(file: &Path) -> Result<Vec<u8>> {
    let code = fs_err::read(file)?;
    Ok(match encoding_rs::Encoding::for_bom(&code) {
        Some(_) => encoding_rs::UTF_8.decode(&code).0.into_owned().into(),
        None => code,
    })
}

/// The same as text, in which such a comment is garbled.
pub fn source_text(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&source_bytes(file)?).into())
}

/// A name for something that is kept between commands.
pub fn fingerprint(of: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(of))
}
