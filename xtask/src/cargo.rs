//! Building one binary with cargo.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};
use referee::{Built, Listener, Program};

/// Cargo, in a folder.
pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// Runs `cargo rustc` with these arguments, which must choose one binary.
pub fn build(folder: &Path, args: &[&str], listener: &(dyn Listener + 'static)) -> Result<Built> {
    let mut cargo = command(folder);
    cargo.args(["rustc", "--quiet", "--message-format=json-render-diagnostics"]).args(args);
    let output = listener.waiting_for("compiling with cargo", || cargo.output());
    let output = output.context("cannot run cargo")?;
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        if let Message::CompilerArtifact(Artifact { executable: Some(path), .. }) = message {
            return Ok(Built::Ready(Program::new(path).in_scratch_folder()));
        }
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Built::refusal(&["cargo".into(), "build".into()], &errors, folder)
}
