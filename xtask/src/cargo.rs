//! Building one binary with cargo.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};
use referee::{Builder, Built, Profile, Program, rustc_stack_flag, waiting_for};

use crate::project::Project;

fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}

pub fn build(folder: &Path, args: &[&str]) -> Result<Built> {
    let flags = ["rustc", "--quiet", "--message-format=json-render-diagnostics"];
    let output =
        waiting_for("compiling with cargo", || cargo(folder).args(flags).args(args).output());
    let output = output.context("cannot run cargo")?;
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        if let Message::CompilerArtifact(Artifact { executable: Some(path), .. }) = message {
            return Ok(Built::Ready(Program::new(path).in_scratch_folder()));
        }
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Built::refusal(&["cargo".into(), "build".into()], &errors, folder)
}

/// A solution in `src/bin` that cannot be bundled. Cargo takes a file with an old time for
/// unchanged, which after `mv` or `cp -p` it is not. So our package is always built afresh.
pub fn solution(project: &Project, problem: &str, builder: &Builder) -> Result<Built> {
    let home = project.scratch.join("cargo");
    let profile = if builder.profile >= Profile::Checked { "dev" } else { "release" };
    fs_err::create_dir_all(&home)?;
    let lock = fs_err::File::create(home.join(format!("{profile}.lock")))?;
    lock.file().lock()?;
    let target = home.to_str().context("the target folder's path is not UTF-8")?;
    let mut args = vec!["-p", &project.package, "--profile", profile, "--target-dir", target];
    let cleaned = cargo(&project.root).args(["clean", "--quiet"]).args(&args).output()?;
    ensure!(cleaned.status.success(), "cannot remove the old build in {target}");
    let stack = rustc_stack_flag(builder.stack_bytes);
    args.extend(["--bin", problem, "--"].into_iter().chain(stack.as_deref()));
    let built = build(&project.root, &args)?;
    let Built::Ready(program) = built else { return Ok(built) };
    // The next build, by another command, would remove it while it is being judged.
    let name = format!("{problem}-{:08x}", crc32fast::hash(&fs_err::read(program.executable())?));
    let copy = home.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    fs_err::rename(program.executable(), &copy)?;
    Ok(Built::Ready(Program::new(copy).in_scratch_folder()))
}
