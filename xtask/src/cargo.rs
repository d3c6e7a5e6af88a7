//! Building one binary with cargo.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;
use referee::{files_in_rule, fingerprint, rustc_stack_flag, Built, Program, Target};

use crate::project::Project;

/// For each source file, its fingerprint at the last build that read it, and when that was.
type Record = BTreeMap<PathBuf, (u64, SystemTime)>;

fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// Runs `cargo build` or `cargo rustc`.
pub fn build(folder: &Path, command: &str, args: &[&str]) -> Result<Built> {
    let flags = [command, "--quiet", "--message-format=json-render-diagnostics"];
    let output = cargo(folder).args(flags).args(args).output().context("cannot run cargo")?;
    let mut executables =
        Message::parse_stream(&output.stdout[..]).flatten().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
    match executables.next() {
        Some(path) => Ok(Built::Ready(Program::new(path).in_scratch_folder())),
        None => Built::refusal(Command::new("cargo").arg(command).args(args), &output.stderr),
    }
}

/// A Rust solution in `src/bin`, as it is on disk now. No other solution is compiled.
///
/// Cargo takes a file with an old time for unchanged, which after `mv` or `cp -p` it is not. So
/// this keeps a record of contents, and a target folder in which nobody else builds. Nor does cargo
/// tell two checkouts apart if they share that folder, so it is cleaned when another has used it.
pub fn solution(project: &Project, problem: &str, target: Target) -> Result<Built> {
    let (home, profile) =
        (project.scratch.join("cargo"), if target.has_checks { "dev" } else { "release" });
    fs_err::create_dir_all(&home)?;
    let lock = fs_err::File::create(home.join(format!("{profile}.lock")))?;
    lock.file().lock()?;
    let record_file = home.join(format!("{profile}.json"));
    let mut record: Record = std::fs::read(&record_file)
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    record.retain(|file, _| file.exists());

    let mut args = vec![
        "--package",
        &project.package,
        "--profile",
        profile,
        "--target-dir",
        home.to_str().context("the target folder's path is not UTF-8")?,
    ];
    let fools_cargo = |(file, &(print, built)): (&PathBuf, &(u64, SystemTime))| {
        file.metadata().and_then(|about| about.modified()).is_ok_and(|time| time <= built)
            && fingerprint(file) != print
    };
    let (owner_file, root) =
        (home.join(format!("{profile}.owner")), project.root.as_os_str().as_encoded_bytes());
    let is_anothers = std::fs::read(&owner_file).is_ok_and(|owner| owner != root);
    if is_anothers || record.iter().any(fools_cargo) {
        let cleaned = cargo(&project.root).args(["clean", "--quiet"]).args(&args).status()?;
        ensure!(cleaned.success(), "cannot remove the stale build in {}", home.display());
        record.clear();
    }
    fs_err::write(owner_file, root)?;
    let (stack, started) = (rustc_stack_flag(target.stack_bytes), SystemTime::now());
    args.extend(["--bin", problem].into_iter().chain(stack.iter().flat_map(|flag| ["--", flag])));
    let built = build(&project.root, if stack.is_some() { "rustc" } else { "build" }, &args)?;
    let Built::Ready(program) = built else { return Ok(built) };
    let binary = Path::new(program.executable());
    record.extend(
        files_in_rule(&binary.with_extension("d"))
            .into_iter()
            .map(|file| (file.clone(), (fingerprint(&file), started))),
    );
    fs_err::write(record_file, serde_json::to_vec(&record)?)?;

    // The next build, by another command, would replace it while it is being judged.
    let mut hasher = DefaultHasher::new();
    (problem, fingerprint(binary)).hash(&mut hasher);
    let copy = home
        .join(format!("{:016x}", hasher.finish()))
        .with_extension(std::env::consts::EXE_EXTENSION);
    if !copy.exists() {
        fs_err::hard_link(binary, &copy).or_else(|_| fs_err::copy(binary, &copy).map(drop))?;
    }
    Ok(Built::Ready(Program::new(copy).in_scratch_folder()))
}
