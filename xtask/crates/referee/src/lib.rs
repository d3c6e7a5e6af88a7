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

pub use cases::{Case, StoredCase, clean_input, is_sample};
pub use checks::{Checks, sanitizer_report};
pub use files::{
    decode_text, draft, extension, file_name, read_text, source_bytes, stem, visible_entries,
};
pub use helper::{Convention, Helper, HelperProgram};
pub use languages::{Builder, Built, Language, Profile, Site};
pub use languages::{includes_testlib, rustc_stack_flag, single_file, version_of};
pub use parallel::in_order;
pub use problem::{FORMAT_FILE, Problem, SETTINGS_FILE, problem_names, solution_file};
pub use process::{Activity, Concurrency, Limits, MB, Program, Run, Usage, supervise_if_asked};
pub use referee::{OVERTIME, Referee};
pub use settings::{Layout, PLACEHOLDERS, Settings};
pub use task::{Task, waiting_for, waits};
pub use verdict::{Outcome, Verdict, run_failure};
pub use warm::Warm;
