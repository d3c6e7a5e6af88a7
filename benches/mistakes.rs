//! How many planted mistakes `stress` finds with its default flags, and whether it accuses a right
//! attempt. It takes twenty minutes. Arguments choose problems, as in `-- 1753 1005`.

mod common;
#[path = "../xtask/tests/commands/problems.rs"]
mod problems;

use common::Checkout;
use problems::{value_count, Problem};

fn main() {
    if !common::is_benchmarking() {
        return;
    }
    let mut files: Vec<_> = std::fs::read_dir("../xtask/tests/problems")
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    files.sort();
    let (mut planted, mut found, mut most_values, mut accused, mut warned) = (0, 0, 0, 0, 0);
    for problem in files
        .iter()
        .map(|file| Problem::load(file))
        .filter(|problem| common::is_chosen(&problem.name))
    {
        let checkout = Checkout::new(&problem.name, &problem.right, &problem.files());
        let right = checkout.stress(
            &problem.name,
            &format!("{}// The attempt is another file.\n", problem.right),
            &[],
        );
        let report = String::from_utf8_lossy(&right.stderr);
        accused += usize::from(!right.status.success());
        warned += usize::from(report.contains("warning:"));
        println!("{}: {report}", problem.name);
        for mistake in problem.mistakes() {
            let started = std::time::Instant::now();
            let wrong = checkout.stress(&problem.name, &mistake.code, &[]);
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
    println!("\nFound {found} of {planted}. A small one has at most {most_values} values. Of the right attempts, {accused} were accused and {warned} had a warning.");
}
