//! A problem's files, and a verdict on one run of a program. `cargo test` and every command get
//! their verdicts here.

/// A regular expression that is compiled on first use.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| regex_lite::Regex::new($pattern).expect("it is valid"))
    }};
}

mod allowance;
mod build;
mod cases;
mod compare;
pub mod excerpt;
mod files;
mod helper;
mod judge_program;
pub mod languages;
mod listener;
mod problem;
mod process;
mod referee;
mod settings;
mod site;
mod source_map;
mod strays;
mod talk;
mod task;
mod verdict;

pub use allowance::{Allowance, GivenLimits};
pub use build::{
    Builder, Built, CACHE_LIMIT, Cache, Keep, NotInstalled, Profile, Purpose, RustProject, Source,
};
pub use cases::{Case, Judging, StoredCase, clean_input, is_sample, whole_lines};
pub use compare::{Comparison, Layout, Numbers};
pub use files::*;
pub use helper::{Helper, HelperProgram, Owner};
pub use languages::{Lang, Language};
pub use listener::{Listener, Silent};
pub use problem::{
    FORMAT_FILE, FixedGenerator, Problem, SETTINGS_FILE, is_plain_name, problem_names,
    solution_file,
};
pub use process::{
    Activity, Concurrency, Feed, Limits, MB, OUTPUT_LIMIT, Program, Run, Usage, supervise_if_asked,
};
pub use referee::Referee;
pub use settings::{PLACEHOLDERS, PackageLimits, Settings, StatedLimits};
pub use site::Site;
pub use source_map::SourceMap;
pub use strays::stray_files;
pub use task::Task;
pub use verdict::{Failure, Outcome, Verdict, run_failure, seconds};
