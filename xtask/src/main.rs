//! The command `boj`, which is `cargo xtask` in a clone. Each file in `commands` turns arguments into
//! a report. The other modules serve them, and the real work is done by the crates in `xtask/crates`.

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
mod import;
mod last_failure;
mod naming;
mod places;
mod relay;
mod rust_project;
mod sections;
mod setup;
mod solutions;
mod templates;
mod terminal;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use commands::{bundle, input, judge, new, run, stress};
use places::Places;
use terminal::{CANNOT_TELL, Terminal};

/// Tools for practising contest problems
#[derive(Parser)]
#[command(after_help = "Example:\n  boj stress 1753.cpp")]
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
    clipboard::serve_if_asked();
    let command = parse_arguments();
    let terminal = Terminal::open();
    let result = carry_out(command, &terminal);
    terminal.close();
    result.unwrap_or_else(|error| {
        terminal.remark(format!("error: {error:#}"));
        CANNOT_TELL.into()
    })
}

fn carry_out(command: Command, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let places = Places::find()?;
    match command {
        Command::New(args) => new::run(args, &places, terminal),
        Command::Judge(args) => judge::run(args, &places, terminal),
        Command::Stress(args) => stress::run(args, &places, terminal),
        Command::Run(args) => run::run(args, &places, terminal),
        Command::Input(args) => input::run(args, &places, terminal),
        Command::Bundle(args) => bundle::run(args, &places, terminal),
    }
}

/// The help names the command as the user typed it.
fn parse_arguments() -> Command {
    let typed = places::typed_command();
    let with_typed_examples = |command: clap::Command| {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        command.after_help(examples.replace("  boj ", &format!("  {typed} ")))
    };
    let parser = Command::command().bin_name(typed).mut_subcommands(with_typed_examples);
    let matches = with_typed_examples(parser).get_matches();
    Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}
