//! Each bundled solution against the floor, as whole processes, on its heaviest inputs.

mod common;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use common::{compile, is_chosen, median, race, succeed, xtask};
use referee::{Case, Limits, Program, MB};

const PAIRS: usize = 1001;
const KEY_MAZE: &[&str] = &[
    "hall",
    "ring",
    "wide-ring",
    "corridor",
    "snake",
    "uneven-keys",
    "widest-frontier",
    "many-keys",
    "many-doors",
];
const HIDE_AND_SEEK: &[&str] = &[
    "0-to-100000",
    "100000-to-0",
    "34000-to-99999",
    "0-to-27853",
    "0-to-95573",
    "5-to-95573",
    "74999-to-100000",
];

/// Problems, their sources, and names of stored extremes.
const HEAVY: [(&str, &str, &[&str]); 8] = [
    ("p1194", "src/bin/p1194.rs", KEY_MAZE),
    ("p1697", "src/bin/p1697.rs", HIDE_AND_SEEK),
    ("p12851", "src/bin/p12851.rs", HIDE_AND_SEEK),
    ("p2178", "src/bin/p2178.rs", &["open", "snake", "stairs", "rubble", "from-the-centre"]),
    ("p15686", "src/bin/p15686.rs", &["scattered-keep-6", "scattered-keep-7"]),
    ("p1194", "examples/fast_p1194.rs", KEY_MAZE),
    ("p1697", "examples/fast_p1697.rs", HIDE_AND_SEEK),
    ("p12851", "examples/fast_p12851.rs", HIDE_AND_SEEK),
];

fn run(binary: &Path, input: &Path) {
    // Cargo's library path would slow the start of both, and so flatter the ratio.
    succeed(
        Command::new(binary).env_clear().stdin(File::open(input).unwrap()).stdout(Stdio::null()),
    );
}

/// Peak memory in MB, and the answer.
fn measure(binary: &Path, case: &Case) -> (f64, String) {
    let runs: Vec<_> =
        (0..11).map(|_| Program::new(binary).run(&case.input, Limits::GENEROUS).unwrap()).collect();
    let megabytes = runs.iter().map(|run| run.usage.memory_bytes as f64 / MB as f64);
    (median(megabytes.collect()), runs[0].stdout.clone())
}

fn main() {
    referee::supervise_if_asked();
    if !common::is_benchmarking() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut table = String::new();
    let floor = compile("common/floor.rs".as_ref(), folder);
    let input = folder.join("input");
    let bundle = folder.join("Main.rs");
    for (problem, source, names) in HEAVY.into_iter().filter(|(_, source, _)| is_chosen(source)) {
        succeed(xtask().args(["bundle", problem, source, "--no-check", "-o"]).arg(&bundle));
        let binary = compile(&bundle, folder);
        let stored = Path::new("../tests/cases").join(problem);
        let cases = referee::Problem::load(&stored).unwrap().cases.into_iter();
        let is_heavy =
            |name: &str| name.strip_prefix("gen-").is_some_and(|name| names.contains(&name));
        let cases = Vec::from_iter(
            cases.filter(|case| is_heavy(&case.name)).map(|case| case.load().unwrap()),
        );
        assert_eq!(cases.len(), names.len());
        let mut worst = 0.0;
        let mut worst_name = "";
        let mut most_memory = f64::MIN;
        for case in &cases {
            let (memory, answer) = measure(&binary, case);
            assert_eq!(Some(answer), case.expected, "{source} on {}", case.name);
            most_memory = most_memory.max(memory - measure(&floor, case).0);
            fs::write(&input, &case.input).unwrap();
            let (ratio, seconds) = race(PAIRS, || run(&binary, &input), || run(&floor, &input));
            println!("  {:22} {ratio:.2}×  {:.2} ms  {memory:.1} MB", case.name, seconds * 1e3);
            if ratio > worst {
                worst = ratio;
                worst_name = &case.name;
            }
        }
        table += &format!("| {source} | {worst:.2}× | {worst_name} | {most_memory:+.2} MB |\n");
    }
    println!("\n| Solution | Time / floor | Worst input | Memory - floor |\n| --- | --- | --- | --- |\n{table}");
}
