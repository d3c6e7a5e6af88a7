//! `cargo xtask new`: the files of a new problem.

use std::io::Write;

use anyhow::{ensure, Result};

use crate::project::{problem_names, Project};
use crate::{limits, Finding};

/// Start a problem: a solution from a template, its limits and an empty sample
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask new 7576")]
pub struct Args {
    /// The problem's number, as 7576 or p7576
    #[arg(value_parser = parse_number)]
    number: u32,
}

fn parse_number(text: &str) -> Result<u32, &'static str> {
    text.strip_prefix('p').unwrap_or(text).parse().map_err(|_| "expected a number such as 7576")
}

pub fn run(Args { number }: Args, project: &Project) -> Result<Finding> {
    let problem = format!("p{number}");
    let (solution, cases) = (format!("src/bin/{problem}.rs"), format!("tests/cases/{problem}"));
    let exists = problem_names(&project.root)?.contains(&problem);
    ensure!(!exists, "{problem} exists, as {solution} or {cases}; nothing was changed");

    let code = include_str!("../templates/solution.rs").replace("NUMBER", &number.to_string());
    fs_err::create_dir_all(project.case_folder(&problem))?;
    for (path, text) in [
        (solution.clone(), code.as_str()),
        (format!("{cases}/{}", limits::FILE_NAME), include_str!("../templates/limits.toml")),
        (format!("{cases}/sample-1.in"), ""),
        (format!("{cases}/sample-1.out"), ""),
    ] {
        fs_err::File::create_new(project.root.join(path))?.write_all(text.as_bytes())?;
    }
    println!(
        "Created {solution} and {cases}/. Next:
  1. From https://www.acmicpc.net/problem/{number}, paste the sample into sample-1.in and
     sample-1.out, and copy the limits into limits.toml.
  2. Write `read` and `solve` in {solution}.
  3. cargo test {problem}
  4. cargo xtask bundle {problem} -o Main.rs"
    );
    Ok(Finding::Clean)
}
