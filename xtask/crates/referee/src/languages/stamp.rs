//! The files that a build has read, to tell by their contents whether it is stale. A file's time
//! cannot: `mv` and `cp -p` bring an old one along.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::files::{fingerprint, source_text};

/// Where a compiler lists what it read, as a rule for `make`.
pub const RULE_FILE: &str = "inputs.d";
/// Emptied first and filled last, so a build that was interrupted is stale.
pub const STAMP_FILE: &str = ".stamp";

pub fn stamp(home: &Path, command: &[OsString]) -> String {
    let text = source_text(&home.join(RULE_FILE)).unwrap_or_default().replace('\r', "");
    let text = text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": "));
    let files = rule.into_iter().flat_map(|(_, files)| files.split_ascii_whitespace());
    // gcc doubles a dollar sign, and rustc does not.
    let spellings = files.flat_map(|file| [file.to_owned(), file.replace("$$", "$")]).dedup();
    let files = spellings.map(|file| PathBuf::from(file.replace('\0', " ")));
    // A flag may name a file too, such as an object to link.
    let named = command[1..].iter().map(PathBuf::from).filter(|file| file.is_absolute());
    fingerprint(files.chain(named).map(|file| std::fs::read(home.join(file)).ok()).collect_vec())
}
