//! `cargo xtask input`: one input as `stress` would make it, or whether a file is a legal one.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use inputs::{Maker, Round, Size};
use referee::{clean_input, read_text};

use crate::programs::Programs;
use crate::project::Project;
use crate::terminal::{hand_over, remark, report};

/// A generator gets so many seeds to make a legal input with.
const MOST_SEEDS: u64 = 20;

/// Print one generated input, or check that a file is a legal one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask input 1194 --size tiny
  cargo xtask input 1194 --check mine.in")]
pub struct Args {
    /// The problem, as p1194 or 1194
    problem: String,
    /// tiny, small, medium, large or largest
    #[arg(long, default_value = "small")]
    size: Size,
    /// The same seed gives the same input [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Exit with 0 if this file is a legal input, and with 1 and the reason if not
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "seed"])]
    check: Option<PathBuf>,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let programs = Programs::new(project, &args.problem, &[])?;
    if let Some(file) = &args.check {
        let source = programs.unchecked_source(None)?;
        let complaint = source.complaint(&clean_input(&read_text(file)?))?;
        let guess = if source.stated_format().is_some() {
            ""
        } else {
            ", as far as can be told with no format.txt"
        };
        report(format!(
            "{}: {}",
            file.display(),
            complaint.clone().unwrap_or(format!("legal{guess}"))
        ));
        return Ok(ExitCode::from(u8::from(complaint.is_some())));
    }
    let source = programs.source(None)?;
    source.check_acceptance_rate()?;
    let (seed, mut discards) =
        (args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000)), Vec::new());
    let seeds = (0..if source.maker() == Maker::Generator { MOST_SEEDS } else { 1 })
        .map(|more| seed.wrapping_add(more));
    let mut inputs = seeds.filter_map(|seed| {
        source
            .input(Round { size: args.size, turn: seed as u32 as usize, seed }, &mut discards)
            .transpose()
    });
    let input = inputs.next().transpose()?;
    let last = discards.last().map_or(String::new(), ToString::to_string);
    let input = input.with_context(|| {
        format!("no legal input came of seed {seed}: the last was discarded by {last}")
    })?;
    hand_over(&input.text)?;
    if source.maker() == Maker::Generator {
        remark(format!(
            "from {}, which is told no size; repeat with --seed {seed}",
            source.maker_name()
        ));
    } else if input.size != args.size || args.seed.is_none() {
        remark(format!(
            "a {} input from {}; repeat with --seed {seed}",
            input.size,
            source.maker_name()
        ));
    }
    Ok(ExitCode::SUCCESS)
}
