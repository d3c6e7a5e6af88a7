//! The `cargo xtask` commands.
//!
//! This is a library only so that the checkout's tests and benchmarks can share its code. It is not
//! published, and its items are no interface: the commands are.

mod attempt;
mod bundle;
mod cases;
mod compare;
mod compile;
mod excerpt;
mod judge;
mod limits;
mod new;
mod oracle;
mod problems;
mod process;
mod project;
mod referee;
mod shrink;
mod stress;

use std::process::ExitCode;

use clap::Parser;

pub use cases::{case_names, Test};
pub use problems::{generated_tests, hide_and_seek::textbook_search};
pub use process::{supervise_if_asked, Program};
pub use project::problem_names;
pub use referee::Referee;

/// Tools for practising Baekjoon problems
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask bundle p1194 -o Main.rs")]
enum Command {
    Bundle(bundle::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    New(new::Args),
}

/// What a command that ran to its end has to say about the program that it was given.
enum Finding {
    Clean,
    Failure,
}

pub fn main() -> ExitCode {
    supervise_if_asked();
    let command = Command::parse();
    let finding = project::Project::find().and_then(|project| match command {
        Command::Bundle(args) => bundle::run(args, &project),
        Command::Judge(args) => judge::run(args, &project),
        Command::Stress(args) => stress::run(args, &project),
        Command::New(args) => new::run(args, &project),
    });
    match finding {
        Ok(Finding::Clean) => ExitCode::SUCCESS,
        Ok(Finding::Failure) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
