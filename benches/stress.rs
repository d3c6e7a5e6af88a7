//! How fast `stress` goes through small inputs, and how fast a largest one is made.

mod common;
#[allow(dead_code)]
#[path = "../xtask/tests/commands/problems.rs"]
mod problems;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{median, succeed, Checkout};
use inputs::{Format, Round, Size, Source, Supplies};
use problems::Problem;

const SECONDS: &str = "5";
const USUAL_LOOP: &str = r#"n=0; while [ $SECONDS -lt $0 ]; do n=$((n+1))
    ./generator $n >in; ./attempt <in >a; ./attempt <in >b; cmp a b || exit 1; done; echo $n"#;
const SMALL_LISTS: &str = r#"#include <iostream>
#include <random>
int main(int, char** args) {
    std::mt19937 random(std::stoi(args[1]));
    int n = random() % 20 + 1;
    std::cout << n << '\n';
    while (n--) std::cout << int(random() % 2001) - 1000 << " \n"[!n];
}"#;
const RANDOM_EDGES: &str = r#"#include <cstdio>
#include <random>
int main() {
    std::mt19937 random(1);
    puts("20000 300000\n1");
    for (int i = 0; i < 300000; i++) printf("%lu %lu %lu\n", random() % 20000 + 1, random() % 20000 + 1, random() % 10 + 1);
}"#;

fn problem(number: &str) -> Problem {
    Problem::load(format!("../xtask/tests/problems/{number}.cpp").as_ref())
}

fn compile(folder: &Path, name: &str, code: &str, flags: &[&str]) -> PathBuf {
    let (source, binary) = (folder.join(format!("{name}.cpp")), folder.join(name));
    std::fs::write(&source, code).unwrap();
    succeed(
        Command::new("g++")
            .args(["-O2", "-std=gnu++20"])
            .args(flags)
            .arg(source)
            .arg("-o")
            .arg(&binary),
    );
    binary
}

/// The number that stands before `word`.
fn count_before(report: &[u8], word: &str) -> f64 {
    String::from_utf8_lossy(report)
        .split_once(word)
        .unwrap()
        .0
        .split_whitespace()
        .last()
        .unwrap()
        .parse()
        .unwrap()
}

fn small_inputs() {
    let (problem, folder) = (problem("1912"), tempfile::tempdir().unwrap());
    let checkout = Checkout::new(&problem.name, &problem.right, &problem.files());
    checkout.write("tests/cases/p1912/format.txt", "n\na[n]\n1 ≤ n ≤ 20\n|a| ≤ 1000");
    let attempt = format!("{}// The attempt is another file.\n", problem.right);
    for (flags, how) in [(&[][..], "as usual"), (&["-static"], "statically, as ours are")] {
        compile(folder.path(), "generator", SMALL_LISTS, flags);
        compile(folder.path(), "attempt", &problem.right, flags);
        let ratios = (0..3).map(|_| {
            let ours = count_before(
                &checkout.stress("p1912", &attempt, &["--seconds", SECONDS]).stderr,
                " inputs and",
            );
            let shell = Command::new("bash")
                .args(["-c", USUAL_LOOP, SECONDS])
                .env_remove("LD_LIBRARY_PATH")
                .current_dir(&folder)
                .output()
                .unwrap();
            let theirs = count_before(&shell.stdout, "\n");
            println!("  {ours} inputs against {theirs} in {SECONDS} s");
            ours / theirs
        });
        println!(
            "Small inputs: {:.1} times the shell loop, with its programs linked {how}",
            median(ratios.collect())
        );
    }
}

fn maker(format: &str) -> impl Fn(usize) -> usize {
    let supplies = Supplies {
        format: Format::parse(format).unwrap(),
        generator: None,
        validator: None,
        probe: Box::new(|| unreachable!()),
        has_promises: false,
    };
    let source = Source::new("p1753", Vec::new(), supplies);
    move |turn| {
        source
            .input(Round { size: Size::Largest, turn, seed: turn as u64 }, &mut Vec::new())
            .unwrap()
            .unwrap()
            .text
            .len()
    }
}

fn largest_inputs() {
    let (problem, folder) = (problem("1753"), tempfile::tempdir().unwrap());
    let checkout = Checkout::new(&problem.name, &problem.right, &problem.files());
    let report =
        checkout.stress("p1753", &format!("{}// Another file.\n", problem.right), &[]).stderr;
    println!("Largest inputs of 1753 in the default time: {}", count_before(&report, " largest"));
    let (printer, format) =
        (compile(folder.path(), "edges", RANDOM_EDGES, &[]), &problem.files()[0].1);
    // The command's own start is timed on a tiny input, and taken off.
    let seconds = |command: &mut Command| {
        let started = Instant::now();
        succeed(command.stdout(Stdio::null()));
        started.elapsed().as_secs_f64()
    };
    let pairs = (0..52).map(|seed| {
        let [largest, tiny] = ["largest", "tiny"].map(|size| {
            seconds(checkout.xtask().args([
                "input",
                "p1753",
                "--size",
                size,
                "--seed",
                &seed.to_string(),
            ]))
        });
        ((largest - tiny) / seconds(&mut Command::new(&printer)), largest - tiny)
    });
    let (ratios, times) = pairs.unzip();
    let (ratio, seconds) = (median(ratios), median(times));
    println!("Making one takes {:.0} ms: {ratio:.2} of the time that C++ takes to print as many random edges", seconds * 1e3);
    for edges in ["30,000", "300,000", "3,000,000"] {
        let (make, started) = (maker(&format.replace("300,000", edges)), Instant::now());
        common::HEAP.reset_peak_usage();
        let bytes: usize = (0..13).map(make).sum();
        let (nanoseconds, heap) = (
            started.elapsed().as_nanos() as f64 / bytes as f64,
            common::HEAP.peak_usage() as f64 * 13.0 / bytes as f64,
        );
        println!("  {edges} edges: {nanoseconds:.1} ns and {heap:.1} bytes of heap for each byte of text");
    }
}

fn main() {
    if common::is_benchmarking() {
        small_inputs();
        largest_inputs();
    }
}
