//! The files that a build has read, to tell by their contents whether it is stale. A file's time
//! cannot tell that: `mv` and `cp -p` bring an old time along.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{fingerprint, source_text};

/// Where a compiler lists what it read, as a rule for `make`.
pub const RULE_FILE: &str = "inputs.d";

/// The files outside its own folder that a build has read.
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    /// Those of the build that `command` made in `home`.
    pub fn of(home: &Path, command: &[OsString]) -> Self {
        let rule = source_text(&home.join(RULE_FILE)).unwrap_or_default();
        let mut files = Vec::new();
        for name in prerequisites(&rule) {
            // gcc doubles a dollar sign, and rustc does not.
            if name.contains("$$") {
                files.push(PathBuf::from(name.replace("$$", "$")));
            }
            files.push(PathBuf::from(name));
        }
        // A flag may name a file too, such as an object to link.
        files.extend(command[1..].iter().map(PathBuf::from));
        files.retain(|file| file.is_absolute() && !file.is_dir());
        Self(files)
    }

    /// A fingerprint of what they hold now.
    pub fn stamp(&self) -> String {
        let contents: Vec<_> = self.0.iter().map(|file| std::fs::read(file).ok()).collect();
        fingerprint(contents)
    }

    /// Whether one was saved after `start`. The compiler may then have read its old text.
    pub fn were_saved_since(&self, start: SystemTime) -> bool {
        let times = self.0.iter().filter_map(|file| file.metadata().ok()?.modified().ok());
        // A time in the future says nothing about this build.
        let during_the_build = start..SystemTime::now();
        times.into_iter().any(|time| during_the_build.contains(&time))
    }
}

/// The names after the colon of a rule for `make`.
fn prerequisites(rule: &str) -> Vec<String> {
    const ESCAPED_SPACE: &str = "\0";
    let rule = rule.replace('\r', "").replace("\\\n", " ");
    let rule = rule.replace("\\ ", ESCAPED_SPACE).replace("\\#", "#");
    let first_line = rule.lines().next().unwrap_or_default();
    let Some((_, names)) = first_line.split_once(": ") else { return Vec::new() };
    names.split_ascii_whitespace().map(|name| name.replace(ESCAPED_SPACE, " ")).collect()
}
