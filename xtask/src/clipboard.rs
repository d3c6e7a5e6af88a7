//! The clipboard, through the program in `xtask/crates/clipboard`.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};

use anyhow::{Result, bail, ensure};
use referee::Built;

use crate::cargo;

pub fn get() -> Result<String> {
    Ok(std::io::read_to_string(ask("get", "")?)?)
}

/// A browser puts that beside the text.
pub fn get_html() -> Option<String> {
    std::io::read_to_string(ask("html", "").ok()?).ok()
}

pub fn set(text: &str) -> Result<()> {
    ask("set", text).map(drop)
}

/// What follows the helper's `ok`. It is not waited for, as it may stay to hold the text.
fn ask(request: &str, text: &str) -> Result<BufReader<ChildStdout>> {
    let built = cargo::build(env!("CARGO_MANIFEST_DIR").as_ref(), &["--package", "clipboard"])?;
    let cure = "see why with `cargo build --package clipboard`";
    let Built::Ready(program) = built else {
        bail!("the clipboard helper does not compile; {cure}")
    };
    let mut command = Command::new(program.executable());
    command.arg(request).current_dir(std::env::temp_dir());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // Closing the terminal must not end it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut helper = command.spawn()?;
    helper.stdin.take().expect("it is piped").write_all(text.as_bytes())?;
    let mut reply = BufReader::new(helper.stdout.take().expect("it is piped"));
    let mut first_line = String::new();
    reply.read_line(&mut first_line)?;
    ensure!(first_line.trim() == "ok", "there is no clipboard to use here ({})", first_line.trim());
    Ok(reply)
}
