//! How many planted mistakes the commands find with their default flags, and whether they accuse a
//! right attempt. It takes twenty minutes. Arguments choose problems, as in `-- 1753 1194`.

mod common;
#[path = "../xtask/tests/commands/planted.rs"]
mod planted;
#[path = "../xtask/tests/commands/problems.rs"]
mod problems;

use std::fs;

use common::{is_chosen, Checkout};
use problems::{value_count, Problem};

/// `judge`, on a copy of each folder without its samples and counterexamples.
fn the_five() {
    let (mut planted, mut found) = (0, 0);
    for (problem, mistakes) in
        planted::PLANTED.into_iter().filter(|(problem, _)| is_chosen(problem))
    {
        let files =
            fs::read_dir(format!("../tests/cases/{problem}")).unwrap().flatten().map(|entry| {
                (
                    format!("tests/cases/copy/{}", entry.file_name().display()),
                    fs::read_to_string(entry.path()).unwrap(),
                )
            });
        let checkout = Checkout::new(&Vec::from_iter(
            files.filter(|(file, _)| !file.contains("counter-") && !file.contains("sample-")),
        ));
        let right = fs::read_to_string(format!("../examples/plain_{problem}.rs")).unwrap();
        for (name, verdict, replacements) in mistakes {
            checkout.write(
                "wrong.rs",
                &replacements.iter().fold(right.clone(), |code, (old, new)| code.replace(old, new)),
            );
            let report =
                checkout.xtask().args(["judge", "copy", "wrong.rs"]).output().unwrap().stdout;
            let report = String::from_utf8_lossy(&report);
            let last = report.lines().last().unwrap_or_default();
            planted += 1;
            found += usize::from(last.starts_with(verdict));
            println!("- {problem} {name}, {verdict}: {last:.90}");
        }
    }
    println!("\nOn the five, {found} of {planted} got their verdict.\n");
}

/// `stress`, with the right solution in C++ as the reference.
fn real_problems() {
    let mut files = Vec::from_iter(
        fs::read_dir("../xtask/tests/problems").unwrap().map(|file| file.unwrap().path()),
    );
    files.sort();
    let (mut planted, mut found, mut most_values, mut right, mut accused, mut warned) =
        (0, 0, 0, 0, 0, 0);
    for file in files.iter().filter(|file| is_chosen(&file.to_string_lossy())) {
        let (problem, trusted) = (Problem::load(file), Problem::load(&file.with_extension("cpp")));
        let (name, extension) = (&problem.name, file.extension().unwrap().to_str().unwrap());
        let checkout = Checkout::new(&trusted.files());
        checkout.write(
            &format!("tests/cases/{name}/reference.cpp"),
            &format!("{}// Another file.\n", trusted.right),
        );
        let clean = checkout.stress(name, (&problem.right, extension), &[]);
        let report = String::from_utf8_lossy(&clean.stderr);
        right += 1;
        accused += usize::from(!clean.status.success());
        warned += usize::from(report.contains("warning:"));
        println!("{name}.{extension}: {report}");
        for mistake in problem.mistakes() {
            let started = std::time::Instant::now();
            let wrong = checkout.stress(name, (&mistake.code, extension), &[]);
            let (values, report) = (
                value_count(&String::from_utf8_lossy(&wrong.stdout)),
                String::from_utf8_lossy(&wrong.stderr),
            );
            assert!(!report.contains("CE: "), "{report}");
            planted += 1;
            found += usize::from(wrong.status.code() == Some(1));
            most_values = most_values.max(if mistake.is_small { values } else { 0 });
            let (size, first) = (
                if mistake.is_small { "small" } else { "large" },
                report.lines().next().unwrap_or_default(),
            );
            println!(
                "- {size} {}: {values} values after {:.0?}; {first}",
                mistake.name,
                started.elapsed()
            );
        }
    }
    println!("\nFound {found} of {planted}. A small one has at most {most_values} values. Of {right} right attempts, {accused} were accused and {warned} had a warning.");
}

fn main() {
    if common::is_benchmarking() {
        the_five();
        real_problems();
    }
}
