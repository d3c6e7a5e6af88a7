//! How one source file is compiled and run.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::{extension, source_bytes};
use crate::process::TextFile;

/// The code to build. The compiler gets a copy, so a save during the build changes nothing.
#[derive(Clone, Default)]
pub struct Source {
    /// The file that the user edits.
    pub original: PathBuf,
    /// That file's text. `code` may go on below it, with the crates that it uses.
    pub text: String,
    /// The name of the copy.
    pub name: PathBuf,
    pub code: Vec<u8>,
}

/// A way to build a program. It then runs as `runner`, the path of `product`, and `arguments`.
#[derive(Default)]
pub struct Recipe {
    pub source: Source,
    /// Files of our own that lie beside the copy.
    pub more_files: Vec<TextFile<'static>>,
    /// The version of the language, as a judge's menu calls it.
    pub dialect: String,
    /// The compiler's own version. Another one makes the build stale.
    pub version: String,
    pub compile: Vec<OsString>,
    /// The command that would precompile `<bits/stdc++.h>`, if the source starts with that.
    pub precompile: Option<Vec<OsString>>,
    pub runner: Vec<OsString>,
    pub product: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Source {
    /// The code that a file holds now.
    pub fn read(file: &Path) -> Result<Self> {
        Ok(Self::new(file, source_bytes(file)?))
    }

    /// Code that stands for all of a file, which need not exist.
    pub fn new(file: &Path, code: Vec<u8>) -> Self {
        // To gcc, `.C` means C++.
        let copy = file.with_extension(extension(file).to_lowercase());
        Self {
            original: file.into(),
            text: String::from_utf8_lossy(&code).into(),
            name: copy.file_name().unwrap_or_default().into(),
            code,
        }
    }

    /// The folder of the user's file.
    pub fn home(&self) -> PathBuf {
        std::path::absolute(&self.original).unwrap_or_default().with_file_name("")
    }

    /// The name of the copy, in a form that cannot pass for a flag.
    pub fn argument(&self) -> OsString {
        Path::new(".").join(&self.name).into()
    }
}

impl Recipe {
    /// The recipe for a compiler that takes `SOURCE -o PRODUCT` after its flags.
    pub fn native(mut compile: Vec<OsString>, source: Source) -> Self {
        let product = format!("main{EXE_SUFFIX}");
        compile.extend([source.argument(), "-o".into(), product.clone().into()]);
        Self { source, compile, product: product.into(), ..Self::default() }
    }
}

/// The flag for gcc that sets the stack, on the systems where the linker does that.
pub fn stack_flag(bytes: u64) -> Option<String> {
    const MOST_ON_MACOS: u64 = 512 << 20;
    match std::env::consts::OS {
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{:#x}", bytes.min(MOST_ON_MACOS))),
        _ => None,
    }
}

/// Splits flags of our own, none of which has a space.
pub fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(Into::into).collect()
}
