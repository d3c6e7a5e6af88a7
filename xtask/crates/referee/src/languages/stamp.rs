//! The files that a build has read, to tell by their contents whether it is stale. A file's time
//! cannot: `mv` and `cp -p` bring an old one along.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

/// Where a compiler lists what it read, as a rule for `make`.
pub const RULE_FILE: &str = "inputs.d";
/// Written last, so a build that was interrupted has none.
const STAMP_FILE: &str = ".stamp";

/// The files that the first rule in `file` depends on.
fn files_in_rule(file: &Path) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()).replace('\r', "");
    let text = text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": "));
    let files = rule.into_iter().flat_map(|(_, files)| files.split_ascii_whitespace());
    // gcc doubles a dollar sign, and rustc does not.
    let spellings = files.flat_map(|file| [file.to_owned(), file.replace("$$", "$")]);
    let mut files: Vec<PathBuf> = spellings.map(|file| file.replace('\0', " ").into()).collect();
    files.dedup();
    files
}

fn fingerprint(file: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    std::fs::read(file).ok().hash(&mut hasher);
    hasher.finish()
}

/// A flag may name a file too, such as an object to link.
fn stamp(home: &Path, command: &[OsString]) -> String {
    let named = command[1..].iter().map(PathBuf::from).filter(|file| file.is_absolute());
    let files = files_in_rule(&home.join(RULE_FILE)).into_iter().chain(named);
    files.map(|file| format!("{:x}\n", fingerprint(&home.join(file)))).collect()
}

pub fn are_unchanged(home: &Path, command: &[OsString]) -> bool {
    std::fs::read_to_string(home.join(STAMP_FILE)).is_ok_and(|old| old == stamp(home, command))
}

pub fn forget(home: &Path) -> io::Result<()> {
    let file = home.join(STAMP_FILE);
    if file.exists() { fs_err::remove_file(file) } else { Ok(()) }
}

pub fn remember(home: &Path, command: &[OsString]) -> io::Result<()> {
    fs_err::write(home.join(STAMP_FILE), stamp(home, command))
}
