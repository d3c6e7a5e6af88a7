//! `input`: one input as `stress` would make it, or whether a file is a legal one.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use format::{SIZE_LIMIT, Size};
use referee::{Builder, FORMAT_FILE, Silent, clean_input, decode_text, shown};
use stress::{FormatFile, how_to_get_inputs};

use crate::places::Places;
use crate::setup::{self, Setup};
use crate::terminal::{CANNOT_TELL, Terminal};

/// Print one generated input, or check that a file is a legal one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj input 1194 --size tiny
  boj input 1194 --check mine.in")]
pub struct Args {
    #[command(flatten)]
    setup: setup::Args,
    /// tiny, small, medium, large or largest
    #[arg(long, default_value = "small")]
    size: Size,
    /// The same seed gives the same input [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Exit with 0 if this file is a legal input, and with 1 and the reason if not
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "seed"])]
    check: Option<PathBuf>,
    /// Print the format in use, such as one made from a package's validator
    #[arg(long, conflicts_with_all = ["size", "seed", "check"])]
    format: bool,
}

pub fn run(args: Args, places: &Places, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let setup = Setup::new(&args.setup, &[], places, terminal)?;
    if args.format {
        return print_format(&setup);
    }
    if let Some(file) = &args.check {
        return check(file, &setup);
    }
    let inputs = setup.inputs()?;
    let cure = how_to_get_inputs(&setup.problem);
    ensure!(inputs.has_generators, "nothing makes inputs for {}; {cure}", setup.problem.name);
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let input = inputs.example(args.size, seed)?;
    terminal.hand_over(&input.case.input)?;
    terminal
        .remark(format!("a {} input from {}; repeat with --seed {seed}", input.size, input.source));
    Ok(ExitCode::SUCCESS)
}

fn print_format(Setup { problem, terminal, builder, .. }: &Setup) -> Result<ExitCode> {
    // The notes would advise this very command.
    let builder = Builder { listener: Arc::new(Silent), ..builder.clone() };
    if let Some(file) = FormatFile::of(problem, &builder)? {
        terminal.hand_over(&file.text)?;
        return Ok(ExitCode::SUCCESS);
    }
    let missing = "there is no format.txt, and no testlib validator that gives one";
    let untranslated = FormatFile::untranslated(problem, &builder).context(missing)?;
    terminal.hand_over(&untranslated.draft)?;
    terminal.remark(format!(
        "This is only a draft, as {}. Finish it (docs/format.md), and save it as {}",
        untranslated.why,
        shown(&problem.folder.join(FORMAT_FILE)),
    ));
    Ok(CANNOT_TELL.into())
}

fn check(file: &Path, setup: &Setup) -> Result<ExitCode> {
    let legality = setup.legality()?;
    let text = read_input(file)?;
    let mut complaint = legality.complaint(&text)?;
    if complaint.is_none() {
        complaint = legality.broken_promise(&text)?.map(|promise| format!("it breaks {promise}"));
    }
    if let Some(complaint) = complaint {
        setup.terminal.report(format!("{}: {complaint}", file.display()));
        return Ok(ExitCode::FAILURE);
    }
    let names = legality.names().join(" and ");
    ensure!(
        !names.is_empty(),
        "there is nothing to check it against; write format.txt (docs/format.md)"
    );
    setup.terminal.report(format!("{}: legal, by {names}", file.display()));
    Ok(ExitCode::SUCCESS)
}

fn read_input(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    fs_err::File::open(file)?.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= SIZE_LIMIT, "{} is over {} MiB", file.display(), SIZE_LIMIT >> 20);
    Ok(clean_input(&decode_text(&bytes, file)?))
}
