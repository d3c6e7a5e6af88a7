//! Building programs, and timing two things side by side.
#![allow(dead_code)] // No benchmark uses all of it.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// `cargo test --all-targets` starts benchmarks too, unoptimised and without this flag.
pub fn is_benchmarking() -> bool {
    std::env::args().any(|arg| arg == "--bench")
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// Builds as the judge does.
pub fn compile(source: &Path, folder: &Path) -> PathBuf {
    let binary =
        folder.join(source.file_stem().unwrap()).with_extension(std::env::consts::EXE_EXTENSION);
    succeed(Command::new("rustc").args(["--edition", "2021", "-O", "-o"]).arg(&binary).arg(source));
    binary
}

/// Runs in the root of the checkout.
pub fn xtask() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir("..").arg("xtask");
    command
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of `a`'s time over `b`'s, and `a`'s median seconds. They take turns to go first.
pub fn race<T>(pairs: usize, mut a: impl FnMut() -> T, mut b: impl FnMut() -> T) -> (f64, f64) {
    let seconds = |work: &mut dyn FnMut() -> T| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    let times = (0..pairs).map(|pair| {
        let b_before = (pair % 2 == 1).then(|| seconds(&mut b));
        let a_time = seconds(&mut a);
        (a_time / b_before.unwrap_or_else(|| seconds(&mut b)), a_time)
    });
    let (ratios, a_times) = times.unzip();
    (median(ratios), median(a_times))
}
