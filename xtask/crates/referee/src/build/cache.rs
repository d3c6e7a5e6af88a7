//! The folder in which builds are kept. Several commands may use it at once.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use parking_lot::Mutex;

use crate::files::visible_entries;
use crate::process::MB;

/// When the cache holds more than this, what was used longest ago is removed.
pub const CACHE_LIMIT: u64 = 1024 * MB;

/// The folder inside the cache that holds the precompiled headers, each as an entry.
pub const HEADERS: &str = "headers";
/// A command that uses an entry holds a shared lock on this file in it.
const LEASE_FILE: &str = ".in-use";

/// A folder of entries that can all be made again.
pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
    /// Held until the command ends, so that no other command removes what it runs.
    leases: Mutex<Vec<fs_err::File>>,
}

impl Cache {
    /// Opens the cache in `folder`, which is made if need be.
    pub fn new(folder: &Path) -> Result<Self> {
        fs_err::create_dir_all(folder)?;
        let folder = std::path::absolute(folder)?;
        Ok(Self { folder, most_bytes: CACHE_LIMIT, leases: Mutex::default() })
    }

    /// The path of a single file in the cache.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A folder in the cache, which stays until this command ends.
    pub fn entry(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let entry = self.folder.join(name);
        loop {
            fs_err::create_dir_all(&entry)?;
            let lease = fs_err::File::create(entry.join(LEASE_FILE))?;
            lease.file().lock_shared()?;
            // Another command may have removed the entry while we waited for the lock.
            if entry.join(LEASE_FILE).exists() {
                lease.file().set_modified(SystemTime::now())?;
                self.leases.lock().push(lease);
                return Ok(entry);
            }
        }
    }

    /// Removes the entries that were used longest ago, until the cache is within its limit.
    pub fn trim(&self) -> Result<()> {
        let headers = self.folder.join(HEADERS);
        let mut entries = visible_entries(&self.folder)?;
        entries.retain(|entry| *entry != headers);
        entries.extend(visible_entries(&headers)?);
        let mut total: u64 = entries.iter().map(|entry| bytes_in(entry)).sum();
        if total <= self.most_bytes {
            return Ok(());
        }
        entries.sort_by_cached_key(|entry| last_use(entry));
        for entry in entries {
            let bytes = bytes_in(&entry);
            if total > self.most_bytes && remove_unless_in_use(&entry).is_ok() {
                total = total.saturating_sub(bytes);
            }
        }
        Ok(())
    }
}

/// What another command removes meanwhile counts as nothing.
fn bytes_in(path: &Path) -> u64 {
    let Ok(about) = path.symlink_metadata() else { return 0 };
    if !about.is_dir() {
        return about.len();
    }
    let children = std::fs::read_dir(path).into_iter().flatten().flatten();
    children.map(|child| bytes_in(&child.path())).sum()
}

fn last_use(entry: &Path) -> Option<SystemTime> {
    let about = entry.join(LEASE_FILE).metadata().or_else(|_| entry.metadata());
    about.ok()?.modified().ok()
}

fn remove_unless_in_use(entry: &Path) -> Result<()> {
    if !entry.is_dir() {
        return Ok(std::fs::remove_file(entry)?);
    }
    let lease = std::fs::File::options().append(true).create(true).open(entry.join(LEASE_FILE))?;
    lease.try_lock()?;
    // Moving it away is one step, so no command can find half of it.
    let bin = tempfile::Builder::new().prefix("removed-").tempdir_in(entry.with_file_name(""))?;
    if cfg!(windows) {
        // Windows cannot move a folder that holds an open file.
        drop(lease);
    }
    Ok(std::fs::rename(entry, bin.path().join("entry"))?)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_oldest_entries_go_but_never_one_in_use() {
        let home = tempfile::tempdir().unwrap();
        let open = || Cache { most_bytes: 2500, ..Cache::new(home.path()).unwrap() };
        let running = open();
        for (age, name) in [(4, "in-use"), (3, "headers/old"), (2, "older"), (1, "new")] {
            let ended = open();
            let entry = if name == "in-use" { &running } else { &ended }.entry(name).unwrap();
            fs_err::write(entry.join("main"), [0; 1000]).unwrap();
            let lease = std::fs::File::create(entry.join(LEASE_FILE)).unwrap();
            lease.set_modified(SystemTime::now() - Duration::from_secs(age * 100)).unwrap();
        }
        open().trim().unwrap();
        let is_kept = |name: &str| home.path().join(name).exists();
        assert!(is_kept("in-use") && is_kept("new"));
        assert!(!is_kept("headers/old") && !is_kept("older"));
    }
}
