//! `<bits/stdc++.h>`, precompiled. The compiler takes it only where the source includes that very
//! header, so it hides no missing `#include`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::recipe::{run_compiler, version_of, words};
use crate::files::{fingerprint, visible_entries};
use crate::notes::waiting_for;

/// Each takes 100 to 200 MB.
const MOST_KEPT: usize = 4;
/// Holds the number of the last process that asked. Its time tells which header was used longest ago.
const USER_FILE: &str = "user";

/// The flags that make a compiler find the header which `command` precompiles.
///
/// That takes as long as two plain builds, so it waits for a second command with the same flags.
pub fn flags(scratch: &Path, command: &[OsString]) -> Result<Vec<OsString>> {
    let (all, us) = (scratch.join("headers"), std::process::id().to_string());
    let home = all.join(fingerprint((command, version_of(&command[0])?)));
    let (user, product) = (home.join(USER_FILE), home.join("bits/stdc++.h.gch"));
    fs_err::create_dir_all(home.join("bits"))?;
    let is_wanted_again = std::fs::read_to_string(&user).is_ok_and(|last| last != us);
    fs_err::write(&user, us)?;
    let lock = fs_err::File::create(home.join(".lock"))?;
    if is_wanted_again && !product.exists() && lock.file().try_lock().is_ok() {
        let mut kept = visible_entries(&all)?;
        kept.sort_by_key(|folder| {
            folder.join(USER_FILE).metadata().and_then(|it| it.modified()).ok()
        });
        // Another command may be removing them too.
        kept.iter().rev().skip(MOST_KEPT).for_each(|folder| drop(std::fs::remove_dir_all(folder)));
        fs_err::write(home.join("all.h"), "#include <bits/stdc++.h>\n")?;
        let compile =
            || run_compiler(&[command, &words("-xc++-header all.h -o draft")].concat(), &home);
        if waiting_for("precompiling <bits/stdc++.h>, once", compile)?.is_none() {
            // A second `#include` of it looks for the plain header in the same folder.
            fs_err::write(home.join("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n")?;
            fs_err::rename(home.join("draft"), &product)?;
        }
    }
    Ok(if product.exists() { vec!["-isystem".into(), home.into()] } else { Vec::new() })
}
