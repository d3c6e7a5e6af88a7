//! `--watch`: running a command again on every save.
//!
//! Each run is a process of its own with the same arguments. So an outdated run is dropped by killing
//! it, and its supervisors then end all that it had started.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use referee::{file_name, shown};
use stress::Code;

use crate::attempt::Request;

/// It is set for each run, which must not watch in turn.
const ROUND_VARIABLE: &str = "BOJ_WATCH_ROUND";
/// One save can be several events. It is over once none has come for so long.
const QUIET: Duration = Duration::from_millis(100);

/// Whether this process is one run of a watch.
pub fn is_a_round() -> bool {
    std::env::var_os(ROUND_VARIABLE).is_some()
}

/// Runs this command again and again, until Ctrl-C.
pub fn watch(request: &Request) -> Result<ExitCode> {
    let Code::File { path, language } = &request.code else {
        bail!("--watch needs a FILE to watch")
    };
    let terminal = request.setup.terminal;
    let mut saves = Saves::new()?;
    saves.add(fs_err::canonicalize(path)?)?;
    loop {
        // Headers come and go as the file is edited. A file that is half written has none.
        for file in language.own_files(path, &request.setup.builder).unwrap_or_default() {
            if let Ok(file) = file.canonicalize() {
                saves.add(file)?;
            }
        }
        let mut round = Some(start_round()?);
        let saved = loop {
            if let Some(file) = saves.next_within(QUIET)? {
                break file;
            }
            if let Some(child) = &mut round
                && child.try_wait()?.is_some()
            {
                terminal.remark(format!("watching {}; press Ctrl-C to stop", shown(path)));
                round = None;
            }
        };
        if let Some(mut outdated) = round {
            outdated.kill()?;
            outdated.wait()?;
        }
        while saves.next_within(QUIET)?.is_some() {}
        terminal.remark(format!("\n---- {} was saved ----", file_name(&saved)));
    }
}

fn start_round() -> Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    Ok(command.args(std::env::args_os().skip(1)).env(ROUND_VARIABLE, "1").spawn()?)
}

/// The saves of some files.
struct Saves {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
}

impl Saves {
    fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self { watcher: notify::recommended_watcher(sender)?, events, files: BTreeSet::new() })
    }

    /// It is the folder that is watched, as many editors save by renaming a new file over the old.
    fn add(&mut self, file: PathBuf) -> Result<()> {
        if let Some(folder) = file.parent()
            && self.files.iter().all(|known| known.parent() != Some(folder))
        {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        self.files.insert(file);
        Ok(())
    }

    /// The next file that is saved, unless nothing happens for so long.
    fn next_within(&self, patience: Duration) -> Result<Option<PathBuf>> {
        loop {
            let event = match self.events.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                event => event??,
            };
            if !event.kind.is_access()
                && let Some(file) = event.paths.into_iter().find(|path| self.files.contains(path))
            {
                return Ok(Some(file));
            }
        }
    }
}
