//! A problem's files, and a verdict on one run of a program. `cargo test` and every command get
//! theirs here.

mod cases;
mod checks;
mod compare;
pub mod excerpt;
mod files;
mod helper;
mod judge_program;
mod languages;
mod parallel;
mod problem;
mod process;
mod referee;
mod settings;
mod talk;
mod task;
mod verdict;
mod warm;

pub use cases::{clean_input, is_sample, Case, StoredCase};
pub use checks::{sanitizer_report, Checks};
pub use files::{
    decode_text, draft, extension, file_name, read_text, source_bytes, stem, visible_entries,
};
pub use helper::{Convention, Helper, HelperProgram};
pub use languages::{includes_testlib, rustc_stack_flag, single_file, version_of};
pub use languages::{Builder, Built, Language, Profile, Site};
pub use parallel::in_order;
pub use problem::{problem_names, solution_file, Problem, FORMAT_FILE, SETTINGS_FILE};
pub use process::{supervise_if_asked, Activity, Concurrency, Limits, Program, Run, Usage, MB};
pub use referee::{Referee, OVERTIME};
pub use settings::{Layout, Settings, PLACEHOLDERS};
pub use task::{waiting_for, waits, Task};
pub use verdict::{run_failure, Outcome, Verdict};
pub use warm::Warm;
