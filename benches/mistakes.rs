//! How many planted mistakes the commands find with their default flags, and whether they accuse a
//! right attempt. It takes twenty minutes. Arguments choose problems, as in `-- 1753 1194`.

mod common;
#[path = "../xtask/tests/commands/planted.rs"]
mod planted;
#[path = "../xtask/tests/commands/problems.rs"]
mod problems;

use std::fs;
use std::path::Path;
use std::time::Instant;

use common::{is_chosen, Checkout};
use problems::{value_count, Problem};

/// What came of the real problems.
#[derive(Default)]
struct Counts {
    planted: usize,
    found: usize,
    /// In the shrunk input of a mistake that shows on small ones.
    most_values: usize,
    right: usize,
    accused: usize,
    warned: usize,
}

/// `judge`, on a copy of each folder without its samples and counterexamples.
fn the_five() {
    let mut planted = 0;
    let mut found = 0;
    for (problem, mistakes) in planted::PLANTED {
        if !is_chosen(problem) {
            continue;
        }
        let checkout = Checkout::new(&[]);
        for entry in fs::read_dir(format!("../tests/cases/{problem}")).unwrap().flatten() {
            let name = entry.file_name().display().to_string();
            if !name.starts_with("counter-") && !name.starts_with("sample-") {
                let text = fs::read_to_string(entry.path()).unwrap();
                checkout.write(&format!("tests/cases/copy/{name}"), &text);
            }
        }
        let right = fs::read_to_string(format!("../examples/plain_{problem}.rs")).unwrap();
        for (name, verdict, replacements) in mistakes {
            let wrong =
                replacements.iter().fold(right.clone(), |code, (old, new)| code.replace(old, new));
            checkout.write("wrong.rs", &wrong);
            let reply = checkout.xtask().args(["judge", "copy", "wrong.rs"]).output().unwrap();
            let report = String::from_utf8_lossy(&reply.stdout);
            let last = report.lines().last().unwrap_or_default();
            planted += 1;
            found += usize::from(last.starts_with(verdict));
            println!("- {problem} {name}, {verdict}: {last:.90}");
        }
    }
    println!("\nOn the five, {found} of {planted} got their verdict.\n");
}

fn real_problems() {
    let entries = fs::read_dir("../xtask/tests/problems").unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut counts = Counts::default();
    for file in files.iter().filter(|file| is_chosen(&file.to_string_lossy())) {
        real_problem(file, &mut counts);
    }
    let Counts { planted, found, most_values, right, accused, warned } = counts;
    println!("\nFound {found} of {planted}. A small one has at most {most_values} values.");
    println!("Of {right} right attempts, {accused} were accused and {warned} had a warning.");
}

/// `stress`, with the right solution in C++ as the reference.
fn real_problem(file: &Path, counts: &mut Counts) {
    let problem = Problem::load(file);
    let trusted = Problem::load(&file.with_extension("cpp"));
    let name = &problem.name;
    let extension = file.extension().unwrap().to_str().unwrap();
    let checkout = Checkout::new(&trusted.files());
    let reference = format!("{}// Another file.\n", trusted.right);
    checkout.write(&format!("tests/cases/{name}/reference.cpp"), &reference);

    let clean = checkout.stress(name, (&problem.right, extension), &[]);
    let report = String::from_utf8_lossy(&clean.stderr);
    counts.right += 1;
    counts.accused += usize::from(!clean.status.success());
    counts.warned += usize::from(report.contains("warning:"));
    println!("{name}.{extension}: {report}");

    for mistake in problem.mistakes() {
        let started = Instant::now();
        let wrong = checkout.stress(name, (&mistake.code, extension), &[]);
        let values = value_count(&String::from_utf8_lossy(&wrong.stdout));
        let report = String::from_utf8_lossy(&wrong.stderr);
        assert!(!report.contains("CE: "), "{report}");
        counts.planted += 1;
        if wrong.status.code() == Some(1) {
            counts.found += 1;
        } else {
            println!("MISSED: {report}");
        }
        if mistake.is_small {
            counts.most_values = counts.most_values.max(values);
        }
        let size = if mistake.is_small { "small" } else { "large" };
        let first = report.lines().next().unwrap_or_default();
        let time = started.elapsed();
        println!("- {size} {}: {values} values after {time:.0?}; {first}", mistake.name);
    }
}

fn main() {
    if common::is_benchmarking() {
        the_five();
        real_problems();
    }
}
