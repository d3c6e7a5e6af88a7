//! How long `cargo xtask judge` takes over a slow program, against the sum of that program's runs.

mod common;

use std::fs;
use std::process::{Command, Stdio};

use common::{compile, race, succeed, xtask};

/// Solves 2178 after computing for 60 ms.
const BUSY_START: &str = "fn main() { let started = std::time::Instant::now(); while started.elapsed().as_millis() < 60 {}";

fn main() {
    if !common::is_benchmarking() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (source, input) = (folder.path().join("slow.rs"), folder.path().join("input"));
    fs::write(
        &source,
        include_str!("../examples/plain_p2178.rs").replace("fn main() {", BUSY_START),
    )
    .unwrap();
    let program = compile(&source, folder.path());
    let mut cases =
        referee::CaseFolder::of_problem("..".as_ref(), "p2178").unwrap().cases().unwrap();
    cases.extend(inputs::crafted_cases("p2178", |_| true));
    let judge = || succeed(xtask().args(["judge", "p2178"]).arg(&source).stdout(Stdio::null()));
    let one_by_one = || {
        for case in &cases {
            fs::write(&input, &case.input).unwrap();
            succeed(
                Command::new(&program).stdin(fs::File::open(&input).unwrap()).stdout(Stdio::null()),
            );
        }
    };
    // The first call compiles the tools and the program.
    judge();
    let (ratio, seconds) = race(3, judge, one_by_one);
    println!("Judging {} runs of 60 ms takes {seconds:.1} s: {ratio:.2} of their sum", cases.len());
}
