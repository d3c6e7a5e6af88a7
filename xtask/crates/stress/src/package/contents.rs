//! What both layouts of a package are made of.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use referee::{Convention, Helper, Language, StoredCase};
use referee::{extension, file_name, read_text, say, visible_entries};
use serde_json::Value;

/// A file that is missing or empty has no keys.
pub fn yaml(file: &Path) -> Result<Value> {
    let text = file.exists().then(|| read_text(file)).transpose()?.unwrap_or_default();
    serde_saphyr::from_str(&text).with_context(|| file.display().to_string())
}

pub fn case(name: &str, input: PathBuf, answer: PathBuf) -> StoredCase {
    let name = format!("package/{name}");
    StoredCase { name, input, answer, needs_answer: false, is_from_package: true }
}

/// A source file, or a folder with one source file and its headers. Anything else is named and left out.
pub fn program(path: &Path, convention: Convention) -> Result<Option<Helper>> {
    let files = if path.is_dir() { visible_entries(path)? } else { vec![path.into()] };
    let sources = Vec::from_iter(files.iter().filter(|file| Language::of(file).is_some()));
    let has_script = ["build", "run"].iter().any(|name| path.join(name).exists());
    let why = match sources[..] {
        _ if has_script => "it has a build or run script",
        [file] => {
            let places = file.ancestors().map(|above| above.join("third_party/testlib"));
            let include = places.into_iter().find(|folder| folder.join("testlib.h").exists());
            return Ok(Some(Helper { convention, include, ..Helper::own(file) }));
        }
        [] if matches!(&*extension(path), "h" | "hpp" | "md" | "txt" | "yaml") => return Ok(None),
        [] => "it is not Rust, C, C++, Java or Python",
        _ => "it has several source files",
    };
    say(format!("note: the package's {} is left out: {why}", file_name(path)));
    Ok(None)
}
