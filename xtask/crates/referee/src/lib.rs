//! A verdict on a program and a case. `cargo test` and every command get theirs here.

mod cases;
mod checker;
mod compare;
pub mod excerpt;
mod files;
mod folder;
mod languages;
mod parallel;
mod process;
mod referee;
mod settings;
mod verdict;

pub use cases::{clean_input, Case};
pub use files::{decode_text, problem_names, read_text, solution_file};
pub use folder::{CaseFolder, SETTINGS_FILE};
pub use languages::{rustc_stack_flag, Builder, Built, Language, Rustc};
pub use parallel::in_order;
pub use process::{supervise_if_asked, Limits, Program, Run, Usage, MB};
pub use referee::Referee;
pub use settings::Settings;
pub use verdict::{misconduct, Outcome, Verdict};
