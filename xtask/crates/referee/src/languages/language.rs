//! What the tools need to know of a language.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::build::{Builder, Built, Profile, Recipe, Source};
use crate::files::source_text;
use crate::process::Program;
use crate::source_map::SourceMap;

/// One of the languages in [`ALL`](super::ALL).
pub type Lang = &'static dyn Language;

/// The plain data on a language.
pub struct Facts {
    /// Its name in a sentence.
    pub name: &'static str,
    /// Its table in `limits.toml`.
    pub key: &'static str,
    /// The first is that of a new file.
    pub extensions: &'static [&'static str],
    /// The programs that run it, without a version. A command with one of them gets its extras.
    pub programs: &'static [&'static str],
    /// What a BOJ page calls its versions. The one that we run it as comes first.
    pub page_names: &'static [&'static str],
    /// BOJ's extras, in seconds and in MB.
    pub extra_time: Extra,
    pub extra_memory: Extra,
    /// What `new` starts a solution with, and the mark of the comment above that.
    pub template: &'static str,
    pub comment_mark: &'static str,
    pub slow_io: &'static [SlowIo],
}

/// What a judge adds to a limit for a slow language.
#[derive(Clone, Copy)]
pub struct Extra {
    pub times: f64,
    pub plus: f64,
}

/// A slow way to read or write many lines.
pub struct SlowIo {
    /// What a line that does so holds.
    pub mark: &'static str,
    /// What a file holds if it has been cured.
    pub cured_by: &'static [&'static str],
    pub cure: &'static str,
}

/// How a language is built and run with its checks on.
pub struct Checking {
    /// The strictest build comes first. A later one is for inputs that it cannot cope with.
    pub profiles: &'static [Profile],
    /// How many times the time limit such a run gets, and how much memory the checks take.
    pub slowdown: u32,
    pub extra_memory_bytes: u64,
    /// Whether the checks find mistakes that a right answer does not rule out.
    pub finds_undefined_behaviour: bool,
}

/// What the checks say of a run.
#[derive(Debug, PartialEq)]
pub enum Finding {
    /// A mistake, with its place.
    Mistake(String),
    /// The program aborted at this place, and nothing said why.
    Abort(String),
}

/// A language: how it is built, run, checked, kept warm and handed in. Only the first two methods
/// must be written.
pub trait Language: Sync {
    fn facts(&self) -> &'static Facts;

    /// A recipe for each version on the judge's menu, in the order to try them.
    fn recipes(&self, source: Source, builder: &Builder) -> Result<Vec<Recipe>>;

    /// Builds a text that needs no other file of the user's.
    fn build_source(&self, source: Source, builder: &Builder) -> Result<Built> {
        builder.first_of(self.recipes(source, builder)?)
    }

    /// Builds a file.
    fn build(&self, file: &Path, builder: &Builder) -> Result<Built> {
        self.build_source(Source::read(file)?, builder)
    }

    /// The file, and the other files of the user's that go into its build.
    fn own_files(&self, file: &Path, _: &Builder) -> Result<Vec<PathBuf>> {
        Ok(vec![file.into()])
    }

    /// The memory that its runtime takes with no program in it.
    fn runtime_bytes(&self) -> Result<u64> {
        Ok(0)
    }

    /// Another language on the judge's menu that runs the same file faster.
    fn faster_choice(&self) -> Option<&'static str> {
        None
    }

    /// The compiler's warnings that point to a bug, each as `FILE:LINE: what`.
    fn warnings(&self, _messages: &str) -> Vec<String> {
        Vec::new()
    }

    /// `None` if the plain build checks everything.
    fn checking(&self) -> Option<&'static Checking> {
        None
    }

    /// What the stderr of a run with checks on reports.
    fn finding(&self, _stderr: &str, _: &SourceMap) -> Option<Finding> {
        None
    }

    /// A program that runs `plain` on one input after another. `stress/src/warm.rs` has the protocol.
    fn warm_runner(&self, _plain: &Program, _: &Builder) -> Result<Option<Program>> {
        Ok(None)
    }

    /// A program that does as `plain` does, and logs its stack and its memory as it goes.
    /// `stress/src/profile.rs` has the form of that log.
    fn sampler(&self, _file: &Path, _plain: &Program, _: &Builder) -> Result<Option<Program>> {
        Ok(None)
    }

    /// That log with a file and a line for each frame.
    fn with_line_numbers(&self, _sampler: &Program, log: String) -> Result<String> {
        Ok(log)
    }

    /// A file as the one text that a judge must get.
    fn hand_in(&self, file: &Path, _: &Builder) -> Result<String> {
        source_text(file)
    }

    /// A longer text to hand in, if that of [`Self::hand_in`] does not compile.
    fn hand_in_whole(&self, _file: &Path, _: &Builder) -> Option<String> {
        None
    }

    /// Whether a judge would refuse a file as it is.
    fn needs_bundle(&self, file: &Path, builder: &Builder) -> bool {
        self.hand_in(file, builder).ok() != source_text(file).ok()
    }

    /// What to choose on the judge's menu for a program that was built here.
    fn choice(&self, program: &Program, _: &Builder) -> Result<String> {
        Ok(format!("Choose {} on the judge", program.dialect))
    }
}

impl Facts {
    /// Whether its files may have this extension.
    pub fn is_extension(&self, text: &str) -> bool {
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(text))
    }
}

impl Extra {
    pub const NONE: Self = Self { times: 1.0, plus: 0.0 };
}
