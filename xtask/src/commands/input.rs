//! `cargo xtask input`: one input as `stress` would make it, or whether a file is a legal one.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use format::{SIZE_LIMIT, Size};
use referee::{clean_input, decode_text};
use stress::{FormatFile, HOW_TO_GET_INPUTS};

use crate::project::Project;
use crate::setup::{self, Setup};
use crate::terminal::{hand_over, remark, report};

/// Print one generated input, or check that a file is a legal one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask input 1194 --size tiny
  cargo xtask input 1194 --check mine.in")]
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

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let setup = Setup::new(&args.setup, project, &[])?;
    if args.format {
        let missing = "there is no format.txt, and no testlib validator that gives one";
        hand_over(&FormatFile::of(&setup.problem)?.context(missing)?.text)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut inputs = setup.inputs(None)?;
    if let Some(file) = &args.check {
        let (legality, text) = (&inputs.legality, read_input(file)?);
        let complaint = match legality.complaint(&text, true)? {
            None => legality.broken_promise(&text)?.map(|promise| format!("it breaks {promise}")),
            complaint => complaint,
        };
        let names = legality.names().join(" and ");
        let cure = "write format.txt (docs/format.md), or give --package DIR";
        ensure!(!names.is_empty(), "there is nothing to check it against; {cure}");
        let verdict = complaint.clone().unwrap_or(format!("legal, by {names}"));
        report(format!("{}: {verdict}", file.display()));
        return Ok(ExitCode::from(u8::from(complaint.is_some())));
    }
    let name = &setup.problem.name;
    ensure!(inputs.has_generators(), "nothing makes inputs for {name}; {HOW_TO_GET_INPUTS}");
    inputs.check_cases()?;
    inputs.check_format()?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let (text, what) = inputs.example(args.size, seed)?;
    hand_over(&text)?;
    remark(format!("{what}; repeat with --seed {seed}"));
    Ok(ExitCode::SUCCESS)
}

fn read_input(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    fs_err::File::open(file)?.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= SIZE_LIMIT, "{} is over {} MiB", file.display(), SIZE_LIMIT >> 20);
    Ok(clean_input(&decode_text(&bytes, file)?))
}
