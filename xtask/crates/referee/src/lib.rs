//! A problem's files, and a verdict on one run of a program. `cargo test` and every command get
//! theirs here.

/// It is compiled on first use.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| regex_lite::Regex::new($pattern).expect("it is valid"))
    }};
}

mod cases;
mod checks;
mod compare;
pub mod excerpt;
mod files;
mod helper;
mod judge_program;
mod languages;
mod notes;
mod parallel;
mod problem;
mod process;
mod referee;
mod settings;
mod talk;
mod task;
mod verdict;
mod warm;

pub use cases::{Case, StoredCase, clean_input, is_sample, whole_lines};
pub use checks::{Checks, sanitizer_report};
pub use files::*;
pub use helper::{Convention, Helper, HelperProgram};
pub use languages::{Builder, Built, Language, Profile, Site};
pub use languages::{rustc_stack_flag, single_file, version_of};
pub use notes::{SHOW_NOTE, WAITS, say, waiting_for};
pub use parallel::in_order;
pub use problem::{
    FORMAT_FILE, Problem, SETTINGS_FILE, is_plain_name, problem_names, solution_file,
};
pub use process::{Activity, Concurrency, Limits, MB, Program, Run, Usage, supervise_if_asked};
pub use referee::{OVERTIME, Referee};
pub use settings::{Layout, PLACEHOLDERS, Settings};
pub use task::Task;
pub use verdict::{Outcome, Verdict, run_failure};
pub use warm::Warm;
