//! Calling compilers and runtimes, and asking them about themselves.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use crate::process::{Limits, MB, Program, Role, Run};

const TOOL_LIMITS: Limits = Limits::of(Duration::from_secs(600), 8192 * MB);

/// A judge has no cargo, and none of the user's folders of headers.
const HIDDEN_VARIABLES: [&str; 5] =
    ["CARGO", "OUT_DIR", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// The error for a compiler or a runtime that cannot be started.
#[derive(Debug)]
pub struct NotInstalled(String);

impl NotInstalled {
    fn of(tool: &OsStr) -> Self {
        Self(tool.display().to_string())
    }
}

impl fmt::Display for NotInstalled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot run `{}`; is it installed?", self.0)
    }
}

impl std::error::Error for NotInstalled {}

/// Runs a compiler or the like in `folder`. It is supervised, so that it ends when we do.
pub fn run_tool(command: &[OsString], folder: &Path, stdin: &str) -> Result<Run> {
    let mut tool = Program::default().args(command).in_folder(folder);
    tool = tool.with_variable("TMPDIR", folder);
    if Path::new(&command[0]).components().count() > 1 {
        // A relative path would be looked for in `folder`.
        tool.words[0] = std::path::absolute(&command[0])?.into();
    }
    for (name, _) in std::env::vars_os() {
        if HIDDEN_VARIABLES.iter().any(|hidden| name.to_string_lossy().starts_with(hidden)) {
            tool.variables.push((name, None));
        }
    }
    tool.role = Role::Compiler;
    match tool.run_now(stdin, &[], TOOL_LIMITS) {
        Err(error) if error.to_string().starts_with("cannot run") => {
            Err(NotInstalled::of(&command[0]).into())
        }
        result => result,
    }
}

/// What a tool says to `--version`.
pub fn version_of(tool: &OsStr) -> Result<String> {
    first_line_of(tool, &["--version"])
}

/// The first line that a tool prints. It is asked only once.
pub fn first_line_of(tool: &OsStr, args: &[&str]) -> Result<String> {
    static KNOWN: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let key = format!("{tool:?}{args:?}");
    if let Some(line) = KNOWN.lock().get(&key) {
        return Ok(line.clone());
    }
    let output = Command::new(tool).args(args).output().map_err(|_| NotInstalled::of(tool))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "`{}` does not work: {}", tool.display(), text.trim());
    let line = text.lines().next().unwrap_or_default().to_owned();
    KNOWN.lock().insert(key, line.clone());
    Ok(line)
}

/// The memory of a runtime that is given nothing to do. It is measured only once.
pub fn idle_bytes(command: Vec<OsString>) -> Result<u64> {
    static KNOWN: Mutex<BTreeMap<Vec<OsString>, u64>> = Mutex::new(BTreeMap::new());
    if let Some(&bytes) = KNOWN.lock().get(&command) {
        return Ok(bytes);
    }
    let run = Program::default().args(&command).run_now("", &[], Limits::GENEROUS);
    let bytes = run.map_err(|_| NotInstalled::of(&command[0]))?.usage.memory_bytes;
    KNOWN.lock().insert(command, bytes);
    Ok(bytes)
}
