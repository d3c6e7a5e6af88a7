//! Each bundled solution against the floor, as whole processes, on its heaviest inputs.

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{median, race};
use xtask::{Program, Referee, Test};

const PAIRS: usize = 1001;
const HIDE_AND_SEEK: &[&str] = &[
    "0-to-100000",
    "100000-to-0",
    "34000-to-99999",
    "0-to-27853",
    "0-to-95573",
    "74999-to-100000",
];

/// Problems, their target ratios, and names of generated tests.
const HEAVY: [(&str, f64, &[&str]); 5] = [
    ("p1194", 1.6, &["hall", "ring", "wide-ring", "corridor", "uneven-keys"]),
    ("p1697", 1.3, HIDE_AND_SEEK),
    ("p12851", 1.4, HIDE_AND_SEEK),
    ("p2178", 1.1, &["open", "snake", "stairs", "rubble"]),
    ("p15686", 1.15, &["scattered-keep-6", "scattered-keep-7"]),
];

fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// Builds as the judge does.
fn compile(source: &Path, folder: &Path) -> PathBuf {
    let binary =
        folder.join(source.file_stem().unwrap()).with_extension(std::env::consts::EXE_EXTENSION);
    succeed(Command::new("rustc").args(["--edition", "2021", "-O", "-o"]).arg(&binary).arg(source));
    binary
}

fn run(binary: &Path, input: &Path) {
    // Cargo's library path would slow the start of both, and so flatter the ratio.
    succeed(
        Command::new(binary).env_clear().stdin(File::open(input).unwrap()).stdout(Stdio::null()),
    );
}

/// Peak memory in MB, and whether the answer was right.
fn measure(binary: &Path, test: &Test) -> (f64, bool) {
    let referee = Referee::untimed(binary.parent().unwrap()).unwrap();
    let outcomes: Vec<_> =
        (0..11).map(|_| referee.judge(&Program::new(binary), test).unwrap()).collect();
    let megabytes = outcomes
        .iter()
        .map(|outcome| outcome.memory_bytes().map_or(f64::NAN, |bytes| bytes as f64 / 1048576.0));
    (median(megabytes.collect()), outcomes.iter().all(|outcome| outcome.is_accepted()))
}

fn main() {
    xtask::supervise_if_asked();
    if !common::is_benchmarking() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut table) = (folder.path(), String::new());
    let floor = compile("benches/common/floor.rs".as_ref(), folder);
    let input = folder.join("input");
    for (problem, target, names) in HEAVY {
        let source = folder.join(format!("{problem}.rs"));
        succeed(
            Command::new(env!("CARGO"))
                .args(["xtask", "bundle", problem, "--no-check", "-o"])
                .arg(&source),
        );
        let binary = compile(&source, folder);
        let tests = xtask::generated_tests(problem, |name| names.contains(&&name["gen-".len()..]));
        assert_eq!(tests.len(), names.len());
        let (mut worst, mut worst_name, mut most_memory) = (0.0, "", f64::NAN);
        for test in &tests {
            let (memory, is_right) = measure(&binary, test);
            assert!(is_right, "{problem} fails {}", test.name);
            let extra_memory = memory - measure(&floor, test).0;
            fs::write(&input, &test.input).unwrap();
            let (ratio, seconds) = race(PAIRS, || run(&binary, &input), || run(&floor, &input));
            println!("  {:22} {ratio:.2}×  {:.2} ms  {memory:.1} MB", test.name, seconds * 1e3);
            if ratio > worst {
                (worst, worst_name) = (ratio, &test.name);
            }
            most_memory = most_memory.max(extra_memory);
        }
        table += &format!(
            "| {problem} | {worst:.2}× | {target}× | {worst_name} | {most_memory:+.2} MB |\n"
        );
    }
    println!("\n| Problem | Time / floor | Target | Worst input | Memory - floor |\n| --- | --- | --- | --- | --- |\n{table}");
}
