//! Following a recipe, once for each text.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::header;
use super::language::Site;
use super::recipe::{Recipe, run_compiler, version_of};
use super::stamp::{STAMP_FILE, stamp};
use crate::excerpt::first_errors;
use crate::files::fingerprint;
use crate::process::Program;

pub enum Built {
    Ready(Program),
    /// The command and its first errors.
    Refused(String),
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Profile {
    /// As the judge builds it.
    #[default]
    Judge,
    /// Not optimised.
    Quick,
    /// Overflow checks in Rust, and sanitizers in C and C++.
    Checked,
    /// The same, and the debug mode of C++'s library.
    Strict,
}

type BuildRust = dyn Fn(&Path, &Builder) -> Result<Built> + Send + Sync;

#[derive(Clone, Default)]
pub struct Builder {
    /// Where builds are kept.
    pub scratch: PathBuf,
    pub site: Site,
    pub stack_bytes: u64,
    pub profile: Profile,
    /// The only one to try.
    pub dialect: Option<String>,
    /// A helper is not handed in, so it may use a dialect that the judge lacks.
    pub is_for_helper: bool,
    pub include: Option<PathBuf>,
    pub rustc: PathBuf,
    /// Builds a Rust file that may use crates, which the referee knows nothing of.
    pub with_crates: Option<Arc<BuildRust>>,
}

impl Built {
    /// A full disk is no fault of the code, and a linker that meets one may just crash.
    pub fn refusal(command: &[OsString], message: &str, folder: &Path) -> Result<Self> {
        let command = command.join(OsStr::new(" "));
        let write = || tempfile::tempfile_in(folder)?.write_all(&vec![1; 16 << 20]);
        write().with_context(|| format!("the disk is too full for `{}`", command.display()))?;
        Ok(Self::Refused(format!("$ {}\n{}", command.display(), first_errors(message).trim_end())))
    }
}

impl Builder {
    pub fn new(scratch: &Path, site: Site, stack_bytes: u64) -> Self {
        let (scratch, rustc) = (scratch.into(), "rustc".into());
        Self { scratch, site, stack_bytes, rustc, ..Self::default() }
    }

    /// The result is reused until a file that it read changes.
    pub(super) fn follow(&self, mut recipe: Recipe) -> Result<Built> {
        for command in [&mut recipe.compile].into_iter().chain(&mut recipe.precompile) {
            if Path::new(&command[0]).components().count() > 1 {
                // It will run in another folder.
                command[0] = std::path::absolute(&command[0])?.into();
            }
        }
        let Recipe { compile, source, .. } = &recipe;
        let name = fingerprint((compile, &source.name, &source.code, version_of(&compile[0])?));
        let home = self.scratch.join(format!("build-{name}"));
        fs_err::create_dir_all(&home)?;
        // Another command may be building the same.
        let (lock, stamp_file) = (fs_err::File::create(home.join(".lock"))?, home.join(STAMP_FILE));
        lock.file().lock()?;
        if std::fs::read_to_string(&stamp_file).ok() != Some(stamp(&home, compile)) {
            fs_err::write(&stamp_file, "")?;
            let header = recipe.precompile.as_ref().map(|it| header::flags(&self.scratch, it));
            let command = [compile.clone(), header.transpose()?.unwrap_or_default()].concat();
            fs_err::write(home.join(&source.name), &source.code)?;
            let errors = run_compiler(&command, &home);
            // It may be a package's.
            if source.name != recipe.product {
                fs_err::remove_file(home.join(&source.name))?;
            }
            if let Some(errors) = errors? {
                return Built::refusal(compile, &errors, &home);
            }
            fs_err::write(stamp_file, stamp(&home, compile))?;
        }
        let product = home.join(recipe.product).into();
        let mut program =
            Program::default().args([recipe.runner, vec![product], recipe.arguments].concat());
        program.dialect = recipe.dialect;
        Ok(Built::Ready(program.in_scratch_folder()))
    }
}
