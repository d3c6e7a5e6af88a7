//! The `cargo xtask` commands. Each file in `commands` turns arguments into a report. The other
//! modules serve them, and the real work is done by the crates in `xtask/crates`.

mod attempt;
mod bundle_file;
mod cargo;
mod clipboard;
mod commands {
    pub mod bundle;
    pub mod input;
    pub mod judge;
    pub mod new;
    pub mod run;
    pub mod stress;
}
mod failure;
mod import;
mod project;
mod scorecard;
mod setup;
mod templates;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::{bundle, input, judge, new, run, stress};

/// Tools for practising contest problems
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask stress 1194 mine.cpp")]
enum Command {
    New(new::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Run(run::Args),
    Input(input::Args),
    Bundle(bundle::Args),
}

fn main() -> ExitCode {
    referee::supervise_if_asked();
    let command = Command::parse();
    terminal::show_waits();
    referee::SHOW_NOTE.get_or_init(|| terminal::remark);
    let code = project::Project::find().and_then(|project| match command {
        Command::New(args) => new::run(args, &project),
        Command::Judge(args) => judge::run(args, &project),
        Command::Stress(args) => stress::run(args, &project),
        Command::Run(args) => run::run(args, &project),
        Command::Input(args) => input::run(args, &project),
        Command::Bundle(args) => bundle::run(args, &project),
    });
    terminal::hide_waits();
    code.unwrap_or_else(|error| {
        terminal::remark(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
