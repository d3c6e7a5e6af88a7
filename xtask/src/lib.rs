//! The `cargo xtask` commands.
//!
//! This is a library only so that the checkout's tests and benchmarks can share its code. It is not
//! published, and its items are no interface: the commands are.

mod cases;
mod compare;
mod excerpt;
mod limits;
mod process;
mod project;
mod referee;

pub use cases::{case_names, Test};
pub use process::{supervise_if_asked, Program};
pub use project::problem_names;
pub use referee::Referee;
pub fn main() -> std::process::ExitCode {
    supervise_if_asked();
    std::process::ExitCode::from(2)
}
