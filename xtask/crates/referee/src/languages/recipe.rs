//! How one source file is compiled and run.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use crate::process::{Limits, Program, Role};

#[derive(Clone, Default)]
pub struct Source {
    pub name: PathBuf,
    pub code: Vec<u8>,
    /// Where the user keeps it.
    pub home: PathBuf,
}

/// A program runs as `runner`, then the path of `product`, then `arguments`.
#[derive(Default)]
pub struct Recipe {
    pub source: Source,
    /// As a judge's menu calls it.
    pub dialect: String,
    pub compile: Vec<OsString>,
    /// The command that would precompile `<bits/stdc++.h>`, if the source starts with that.
    pub precompile: Option<Vec<OsString>>,
    pub runner: Vec<OsString>,
    pub product: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Source {
    pub fn new(file: &Path, code: Vec<u8>) -> Self {
        let home = std::path::absolute(file).unwrap_or_default().with_file_name("");
        Self { name: file.file_name().unwrap_or_default().into(), code, home }
    }

    /// Its name, in a form that cannot pass for a flag.
    pub fn argument(&self) -> OsString {
        Path::new(".").join(&self.name).into()
    }
}

impl Recipe {
    pub fn native(mut compile: Vec<OsString>, source: Source, dialect: String) -> Self {
        let product = format!("main{EXE_SUFFIX}");
        compile.extend([source.argument(), "-o".into(), product.clone().into()]);
        Self { source, dialect, compile, product: product.into(), ..Self::default() }
    }
}

/// The flag that sets the stack, on the systems where that is done by the linker.
pub fn stack_flag(bytes: u64) -> Option<String> {
    const MOST_ON_MACOS: u64 = 512 << 20;
    match std::env::consts::OS {
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{:#x}", bytes.min(MOST_ON_MACOS))),
        _ => None,
    }
}

/// For flags of our own, none of which has a space.
pub fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(Into::into).collect()
}

/// Its errors, if it fails. It is supervised, so that it ends when we do.
pub fn run_compiler(command: &[OsString], folder: &Path) -> Result<Option<String>> {
    let mut compiler =
        Program::default().args(command).in_folder(folder).with_variable("TMPDIR", folder);
    // A judge has no cargo, so `env!` must not find what cargo told us.
    let names = std::env::vars_os().map(|(name, _)| name);
    let from_cargo =
        names.filter(|it| it.as_encoded_bytes().starts_with(b"CARGO") || it == "OUT_DIR");
    compiler.variables.extend(from_cargo.map(|name| (name, None)));
    compiler.role = Role::Compiler;
    let run = compiler.run_now("", &[], Limits::new(600.0, 8192)?)?;
    Ok((run.usage.exit_code != Some(0)).then_some(run.stderr))
}

pub fn version_of(tool: &OsStr) -> Result<String> {
    // Java 8 knows only the older form of the flag.
    first_line_of(tool, &[if tool == "javac" { "-version" } else { "--version" }])
}

/// The first line that a tool prints. It is asked only once.
pub fn first_line_of(tool: &OsStr, args: &[&str]) -> Result<String> {
    static KNOWN: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let (key, name) = (format!("{tool:?}{args:?}"), tool.display());
    if let Some(line) = KNOWN.lock().get(&key) {
        return Ok(line.clone());
    }
    let output = Command::new(tool).args(args).output();
    let output = output.with_context(|| format!("cannot run `{name}`; is it installed?"))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "`{name}` does not work: {}", text.trim());
    Ok(KNOWN.lock().entry(key).or_insert(text.lines().next().unwrap_or_default().into()).clone())
}
