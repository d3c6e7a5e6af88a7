//! The clipboard, through a process of its own. `xtask/crates/clipboard` says how that answers.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};

use anyhow::{Result, bail, ensure};
use referee::Built;

use crate::cargo;
use crate::terminal::Terminal;

/// An installed command is that process too, when it is started with this flag.
const FLAG: &str = "--serve-clipboard";

/// Call first in `main`. If this process was started to serve the clipboard, it does that and exits.
pub fn serve_if_asked() {
    #[cfg(feature = "clipboard")]
    if let [_, flag, request] = &Vec::from_iter(std::env::args_os())[..]
        && flag == FLAG
    {
        ::clipboard::serve(&request.to_string_lossy());
        std::process::exit(0);
    }
}

/// The clipboard's text.
pub fn get(terminal: &Terminal) -> Result<String> {
    Ok(std::io::read_to_string(ask("get", "", terminal)?)?)
}

/// The HTML that a browser puts beside the text.
pub fn get_html(terminal: &Terminal) -> Option<String> {
    std::io::read_to_string(ask("html", "", terminal).ok()?).ok()
}

/// Puts a text there.
pub fn set(text: &str, terminal: &Terminal) -> Result<()> {
    ask("set", text, terminal)?;
    Ok(())
}

/// Fails if there is no clipboard.
pub fn check(terminal: &Terminal) -> Result<()> {
    ask("check", "", terminal)?;
    Ok(())
}

fn server(terminal: &Terminal) -> Result<Command> {
    if cfg!(feature = "clipboard") {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(FLAG);
        return Ok(command);
    }
    let args = ["--package", "clipboard", "--bin", "xtask-clipboard"];
    match cargo::build(env!("CARGO_MANIFEST_DIR").as_ref(), &args, terminal)? {
        Built::Ready(program) => Ok(Command::new(program.executable())),
        Built::Refused(message) => bail!("the clipboard helper does not compile:\n{message}"),
    }
}

/// What follows the server's `ok`. It is not waited for, as it may stay to hold the text.
fn ask(request: &str, text: &str, terminal: &Terminal) -> Result<BufReader<ChildStdout>> {
    let mut command = server(terminal)?;
    command.arg(request).current_dir(std::env::temp_dir());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // Closing the terminal must not end it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut server = command.spawn()?;
    server.stdin.take().expect("it is piped").write_all(text.as_bytes())?;
    let mut reply = BufReader::new(server.stdout.take().expect("it is piped"));
    let mut first_line = String::new();
    reply.read_line(&mut first_line)?;
    ensure!(first_line.trim() == "ok", "there is no clipboard to use here ({})", first_line.trim());
    Ok(reply)
}
