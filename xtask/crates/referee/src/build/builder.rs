//! What a build is for, and following its recipe.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::cache::Cache;
use super::header;
use super::recipe::{Recipe, Source};
use super::stamp::Inputs;
use super::tools::run_tool;
use crate::excerpt::first_errors;
use crate::files::{file_name, fingerprint};
use crate::listener::Listener;
use crate::process::{MB, Program};
use crate::site::Site;
use crate::source_map::SourceMap;

/// Emptied first and filled last, so a build that was interrupted is stale.
const STAMP_FILE: &str = ".stamp";
/// What the compiler said of a build that worked.
const MESSAGES_FILE: &str = ".messages";

/// What came of compiling.
pub enum Built<T = Program> {
    Ready(T),
    /// The command and its first errors.
    Refused(String),
}

/// The kinds of build.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As the judge builds it.
    Judge,
    /// Not optimised.
    Quick,
    /// With overflow checks in Rust, and sanitizers in C and C++.
    Checked,
    /// The same, and the debug mode of C++'s library.
    Strict,
    /// As the judge builds it, with line numbers and a sampler of the stack.
    Sampled,
}

/// Whose program is built. That tells what it may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It may use the user's headers and flags, and the versions on the judge's menu.
    Attempt,
    /// It is not handed in, so it may use a version that the judge lacks.
    Helper,
    /// The same, and a script runs where it lies, so that it can import its neighbours.
    HelperInPlace,
    /// It gets nothing that the judge lacks.
    HandIn,
}

/// How much of each crate goes into a bundle.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    WhatIsUsed,
    Everything,
}

/// What a Rust file with crates or modules needs. The referee knows nothing of cargo.
pub trait RustProject: Send + Sync {
    /// Builds a file that rustc has refused by itself. `None` if nothing could help it.
    fn build(&self, source: &Source, refusal: &str, builder: &Builder) -> Result<Option<Built>>;
    /// The file with all that it needs, as one text.
    fn bundle(&self, file: &Path, builder: &Builder, keep: Keep) -> Result<String>;
    /// The user's files that go into that text.
    fn own_files(&self, file: &Path) -> Result<Vec<PathBuf>>;
}

/// The settings of a build.
#[derive(Clone)]
pub struct Builder {
    pub cache: Arc<Cache>,
    pub listener: Arc<dyn Listener>,
    pub site: Site,
    pub stack_bytes: u64,
    pub profile: Profile,
    pub purpose: Purpose,
    /// The only version of the language to try.
    pub dialect: Option<String>,
    /// A further folder of headers.
    pub include: Option<PathBuf>,
    pub rustc: PathBuf,
    pub rust_project: Option<Arc<dyn RustProject>>,
}

impl<T> Built<T> {
    /// The refusal of a compiler. A full disk is an error instead, as it is no fault of the code,
    /// and a linker that meets one may just crash.
    pub fn refusal(command: &[OsString], message: &str, folder: &Path) -> Result<Self> {
        let command = command.join(OsStr::new(" "));
        let write = || tempfile::tempfile_in(folder)?.write_all(&vec![1; 16 << 20]);
        write().with_context(|| format!("the disk is too full for `{}`", command.display()))?;
        Ok(Self::Refused(format!("$ {}\n{}", command.display(), first_errors(message).trim_end())))
    }

    /// Changes what was built, if anything was.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Built<U> {
        match self {
            Self::Ready(product) => Built::Ready(change(product)),
            Self::Refused(message) => Built::Refused(message),
        }
    }

    /// What was built, if anything was.
    pub fn ready(&self) -> Option<&T> {
        match self {
            Self::Ready(product) => Some(product),
            Self::Refused(_) => None,
        }
    }
}

impl Profile {
    pub fn has_checks(self) -> bool {
        matches!(self, Self::Checked | Self::Strict)
    }
}

impl Purpose {
    pub fn is_helper(self) -> bool {
        matches!(self, Self::Helper | Self::HelperInPlace)
    }
}

impl Builder {
    /// The settings for an attempt, as `site` builds it.
    pub fn new(cache: Arc<Cache>, listener: Arc<dyn Listener>, site: Site) -> Self {
        Self {
            cache,
            listener,
            site,
            stack_bytes: 256 * MB,
            profile: Profile::Judge,
            purpose: Purpose::Attempt,
            dialect: None,
            include: None,
            rustc: "rustc".into(),
            rust_project: None,
        }
    }

    /// The same settings for a plain build of a helper.
    pub fn for_helper(&self) -> Self {
        Self { profile: Profile::Judge, purpose: Purpose::Helper, dialect: None, ..self.clone() }
    }

    /// Follows recipes in turn, until one works.
    pub fn first_of(&self, mut recipes: Vec<Recipe>) -> Result<Built> {
        if let Some(dialect) = &self.dialect {
            recipes.retain(|recipe| recipe.dialect == *dialect);
        }
        let mut refusals = Vec::new();
        for recipe in recipes {
            let checks = if self.profile.has_checks() { " with checks on" } else { "" };
            let what = format!("compiling {}{checks}", file_name(&recipe.source.original));
            match self.listener.waiting_for(&what, || self.follow(recipe))? {
                Built::Refused(message) => refusals.push(message),
                ready => return Ok(ready),
            }
        }
        // In a version that is too old, the real error hides among others.
        let clearest = refusals.into_iter().min_by_key(|message| message.matches("error").count());
        Ok(Built::Refused(clearest.unwrap_or_default()))
    }

    /// Follows one recipe. The result is used again until a file that it read changes.
    pub fn follow(&self, recipe: Recipe) -> Result<Built> {
        let Recipe { source, compile, version, product, .. } = &recipe;
        let more: Vec<&str> = recipe.more_files.iter().map(|file| file.text).collect();
        let name = fingerprint((compile, &source.name, &source.code, version, product, more));
        let home = self.cache.entry(format!("build-{name}"))?;
        let map = SourceMap::new(&source.original, &source.text, &home, &source.name);

        // Another command may be building the same.
        let lock = fs_err::File::create(home.join(".lock"))?;
        lock.file().lock()?;
        let stamp = std::fs::read_to_string(home.join(STAMP_FILE)).unwrap_or_default();
        if stamp != Inputs::of(&home, compile).stamp()
            && let Some(errors) = self.compile(&recipe, &home)?
        {
            return Built::refusal(compile, &map.relocate(&errors), &home);
        }

        let product = home.join(&recipe.product);
        let mut program =
            Program::default().args(recipe.runner).args([product]).args(recipe.arguments);
        program.dialect = recipe.dialect;
        program.messages = map.relocate(&fs_err::read_to_string(home.join(MESSAGES_FILE))?);
        program.source = Some(Arc::new(map));
        Ok(Built::Ready(program.in_scratch_folder()))
    }

    /// Runs the compiler in `home`, and gives its errors if it fails.
    fn compile(&self, recipe: &Recipe, home: &Path) -> Result<Option<String>> {
        fs_err::write(home.join(STAMP_FILE), "")?;
        // By the clock of the file system, which lags behind ours.
        let started = fs_err::metadata(home.join(STAMP_FILE))?.modified()?;
        let mut command = recipe.compile.clone();
        if let Some(precompile) = &recipe.precompile {
            command.extend(header::flags(precompile, &self.cache, &*self.listener)?);
        }
        for file in &recipe.more_files {
            fs_err::write(home.join(file.name), file.text)?;
        }
        let copy = home.join(&recipe.source.name);
        fs_err::write(&copy, &recipe.source.code)?;
        let run = run_tool(&command, home, "");
        // It may be a package's, of which we keep no copy.
        if recipe.source.name != recipe.product {
            fs_err::remove_file(copy)?;
        }
        let run = run?;
        // A compiler may be a script. These are a shell's codes for a program that it cannot start.
        if matches!(run.usage.exit_code, Some(126 | 127)) {
            bail!("`{}` does not work: {}", command[0].display(), run.stderr.trim());
        }
        if run.usage.exit_code != Some(0) {
            return Ok(Some(run.stderr));
        }
        fs_err::write(home.join(MESSAGES_FILE), run.stderr)?;
        let inputs = Inputs::of(home, &recipe.compile);
        let stamp = inputs.stamp();
        if !inputs.were_saved_since(started) {
            fs_err::write(home.join(STAMP_FILE), stamp)?;
        }
        self.cache.trim()?;
        Ok(None)
    }
}
