//! Reading and writing text files.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Decodes UTF-8, or the encoding that a BOM names. Lines that end with CR alone get LF.
pub fn decode_text(bytes: &[u8], name: impl AsRef<Path>) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "{} is not UTF-8 text", name.as_ref().display());
    Ok(if text.contains('\n') { text.into() } else { text.replace('\r', "\n") })
}

/// Reads a text file, however an editor saved it.
pub fn read_text(path: &Path) -> Result<String> {
    decode_text(&fs_err::read(path)?, path)
}

/// A hidden file beside `target` that holds all of `text`. Renaming it cannot leave half a file.
pub fn draft(target: &Path, text: &str) -> Result<NamedTempFile> {
    let write = || -> std::io::Result<NamedTempFile> {
        let folder = std::path::absolute(target)?.with_file_name("");
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        Ok(draft)
    };
    write().with_context(|| format!("cannot write {}", target.display()))
}

/// What a folder holds, in order, less what editors leave. A missing folder holds nothing.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if folder.exists() {
        for entry in fs_err::read_dir(folder)? {
            let path = entry?.path();
            if !stem(&path).starts_with('.') && !extension(&path).ends_with('~') {
                paths.push(path);
            }
        }
    }
    paths.sort();
    Ok(paths)
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A file's name without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// What follows the last dot of a file's name.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into()
}

/// A path as short as it can be typed from the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A source file without its BOM. Comments in an old code page are left as they are, since
/// compilers pass over them.
pub fn source_bytes(file: &Path) -> Result<Vec<u8>> {
    let code = fs_err::read(file)?;
    Ok(match encoding_rs::Encoding::for_bom(&code) {
        Some(_) => encoding_rs::UTF_8.decode(&code).0.into_owned().into(),
        None => code,
    })
}

/// A source file as text. A comment in an old code page comes out garbled.
pub fn source_text(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&source_bytes(file)?).into())
}

/// A name for something that is kept between commands.
pub fn fingerprint(of: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(of))
}
