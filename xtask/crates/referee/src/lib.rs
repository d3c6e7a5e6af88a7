//! A verdict on a program and a case. `cargo test` and every command get theirs here.

mod cases;
mod checker;
mod checks;
mod compare;
pub mod excerpt;
mod files;
mod folder;
mod jury;
mod languages;
mod parallel;
mod process;
mod referee;
mod settings;
mod talk;
mod verdict;

pub use cases::{clean_input, is_sample, Case};
pub use checks::{own_line, sanitizer_report, Checks};
pub use files::{decode_text, problem_names, read_text, solution_file};
pub use folder::{CaseFolder, FORMAT_FILE, SETTINGS_FILE};
pub use languages::{files_in_rule, fingerprint, rustc_stack_flag};
pub use languages::{Builder, Built, Language, Rustc, Target};
pub use parallel::in_order;
pub use process::{
    supervise_if_asked, Activity, Company, Limits, Program, Run, Usage, LOG_FILE, MB,
};
pub use referee::Referee;
pub use settings::{Settings, Site};
pub use verdict::{misconduct, Outcome, Verdict};
