//! The programs in the docs, each on the sample that is stated below it.

use crate::checkout::{Checkout, Reply, assert_compiles, program};

#[test]
fn each_passes_its_sample_as_a_bundle() {
    let (checkout, mut count) = (Checkout::with_library(), 0);
    let pages =
        ["docs/writing.md", "docs/recipes.md"].map(|page| Checkout::real().read(page)).concat();
    for recipe in pages.split("```rust\n").skip(1) {
        let (code, below) = recipe.split_once("```\n\nOn `").unwrap();
        let quoted: Vec<_> = below.split('`').collect();
        checkout.add_problem("p1", code, [quoted[0], quoted[2]]);
        let bundle = checkout.xtask(&["bundle", "p1"]).is(0, &["passed 1 of 1"]).stdout;
        assert_compiles(&bundle, "rustc", "2021");
        count += 1;
    }
    assert!(count >= 5);
}

/// The first block of a page that is marked with that language.
pub fn block(page: &str, language: &str) -> String {
    let text = Checkout::real().read(page);
    text.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0.into()
}

#[test]
#[ignore = "needs g++ and python3"]
fn the_manual_shows_what_stress_prints() {
    let checkout = Checkout::empty();
    let sample = format!("6 4\n{}0 0 0 0 0 1", "0 0 0 0 0 0\n".repeat(3));
    checkout
        .write("src/bin/p7576.cpp", block("docs/stress.md", "cpp"))
        .write("trusted.py", program("tomato.py"));
    for (file, text) in [
        ("sample-1.in", sample),
        ("sample-1.out", "8".into()),
        ("format.txt", block("docs/stress.md", "text")),
    ] {
        checkout.write(&format!("tests/cases/p7576/{file}"), text);
    }
    checkout.xtask(&["judge", "7576", "--test", "sample-1"]).is(0, &["AC"]);
    let reply = checkout.stress_to_the_end(&["7576", "--ref", "trusted.py"]).is(1, &[]);
    assert_shows(block("docs/stress.md", "console").split_once("--seed 1\n").unwrap().1, &reply);
}

/// A page shows stdout in one piece, somewhere among the lines of stderr.
fn assert_shows(shown: &str, reply: &Reply) {
    let stdout: String =
        reply.stdout.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let (before, after) = shown.split_once(&stdout).expect(&stdout);
    assert_eq!(format!("{before}{after}"), reply.stderr);
}

#[test]
#[ignore = "needs g++"]
fn both_readmes_show_what_their_commands_print() {
    let sessions = ["README.md", "docs/README.ko.md"].map(|page| {
        let text = Checkout::real().read(page);
        Vec::from_iter(
            text.split("```console\n$ ")
                .skip(1)
                .map(|rest| rest.split_once("```").unwrap().0.to_owned()),
        )
    });
    assert!(sessions[0].len() == 3 && sessions[0] == sessions[1]);
    for session in &sessions[0] {
        let (line, shown) = session.split_once('\n').unwrap();
        let (line, input) = line
            .split_once(" < ")
            .map_or((line, String::new()), |(line, file)| (line, Checkout::real().read(file)));
        let words = Vec::from_iter(line.split(' '));
        let reply = match words[..] {
            ["cargo", "xtask", ..] => Checkout::real().xtask(&words[2..]),
            _ => Reply::given(Checkout::real().command(words[0]).args(&words[1..]), input),
        };
        assert_shows(shown, &reply);
    }
}

#[test]
fn the_formats_in_the_manual_make_inputs() {
    let page = Checkout::real().read("docs/format.md");
    let formats: Vec<_> =
        page.split("```text\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(formats.len() >= 3);
    for format in formats {
        Checkout::empty()
            .write("tests/cases/p1/format.txt", format)
            .xtask(&["input", "p1"])
            .is(0, &[])
            .lacks("warning");
    }
}
