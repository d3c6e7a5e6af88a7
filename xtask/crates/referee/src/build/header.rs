//! `<bits/stdc++.h>`, precompiled. The compiler takes it only where the source includes that very
//! header, so it hides no missing `#include`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::cache::{Cache, HEADERS};
use super::recipe::words;
use super::tools::{run_tool, version_of};
use crate::files::fingerprint;
use crate::listener::Listener;

/// Holds the number of the last process that asked.
const USER_FILE: &str = "user";
const PRODUCT: &str = "bits/stdc++.h.gch";

/// The flags that make a compiler find the header which `command` precompiles.
///
/// That takes as long as two plain builds, so it waits for a second command with the same flags.
pub fn flags(
    command: &[OsString],
    cache: &Cache,
    listener: &(dyn Listener + 'static),
) -> Result<Vec<OsString>> {
    let name = fingerprint((command, version_of(&command[0])?));
    let home = cache.entry(Path::new(HEADERS).join(name))?;
    let us = std::process::id().to_string();
    let last_user = std::fs::read_to_string(home.join(USER_FILE));
    let is_wanted_again = last_user.is_ok_and(|last| last != us);
    fs_err::write(home.join(USER_FILE), us)?;
    let lock = fs_err::File::create(home.join(".lock"))?;
    if is_wanted_again && !home.join(PRODUCT).exists() && lock.file().try_lock().is_ok() {
        listener
            .waiting_for("precompiling <bits/stdc++.h>, once", || precompile(command, &home))?;
    }
    if !home.join(PRODUCT).exists() {
        return Ok(Vec::new());
    }
    Ok(vec!["-isystem".into(), home.into()])
}

fn precompile(command: &[OsString], home: &Path) -> Result<()> {
    fs_err::create_dir_all(home.join("bits"))?;
    fs_err::write(home.join("all.h"), "#include <bits/stdc++.h>\n")?;
    let command = [command, &words("-xc++-header all.h -o draft")].concat();
    if run_tool(&command, home, "")?.usage.exit_code == Some(0) {
        // A second `#include` of it looks for the plain header in the same folder.
        fs_err::write(home.join("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n")?;
        fs_err::rename(home.join("draft"), home.join(PRODUCT))?;
    }
    Ok(())
}
