//! `format.txt`, `validator.*` and `input`. The sampler's own tests are in its crate.

use crate::checkout::{Checkout, on_numbers};
use crate::problems::{Problem, value_count};

const LIST: &str = "N/A[N]/1 ≤ N ≤ 2000/0 ≤ A ≤ 1000";
const SAMPLE: [&str; 2] = ["2/3 4", "7"];

fn sums() -> Checkout {
    let checkout = Checkout::with_format(LIST, SAMPLE);
    checkout
        .write(
            "tests/cases/p1/reference.rs",
            on_numbers(r#"print!("{}", v[1..].iter().sum::<i64>())"#),
        )
        .write("wrong.rs", on_numbers(r#"print!("{}", v[1..].iter().take(3).sum::<i64>())"#));
    checkout
}

#[test]
fn a_validator_and_the_format_hold_for_every_input_even_a_generators() {
    let checkout = sums();
    assert_eq!(
        checkout.stress_to_the_end(&["p1", "wrong.rs"]).is(1, &["WA"]).stdout,
        "4\n0 0 0 1\n"
    );
    checkout.xtask(&["judge", "p1", "wrong.rs"]).is(1, &["WA  gen-"]);
    checkout.write("tests/cases/p1/validator.rs", on_numbers(r#"assert!(v[1] >= 2, "too low")"#));
    assert_eq!(
        checkout.stress_to_the_end(&["p1", "wrong.rs"]).is(1, &["WA"]).stdout,
        "4\n2 0 0 1\n"
    );
    let generator = r#"fn main() { let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap(); print!("5\n9 9 9 9 {}", 1003 - seed % 9) }"#;
    let reply = checkout
        .write("gen.rs", generator)
        .stress_to_the_end(&["p1", "wrong.rs", "--gen", "gen.rs"]);
    assert_eq!(
        reply.is(1, &["The input is from gen.rs (the input of seed "]).stdout,
        "4\n2 0 0 1\n"
    );

    for (text, code, phrase) in [
        ("1\r\n5", 0, "legal"),
        ("1\n1", 1, "too low"),
        ("1\n1001", 1, "line 2: A = 1001 breaks `0 ≤ A ≤ 1000`"),
    ] {
        checkout.write("a.in", text).xtask(&["input", "p1", "--check", "a.in"]).is(code, &[phrase]);
    }
    checkout
        .write("tests/cases/p1/sample-1.in", "2\n1 6")
        .xtask(&["input", "p1"])
        .is(2, &["sample-1.in", "validator.rs refuses it"]);
}

#[test]
fn a_refused_sample_is_a_fault_and_any_other_case_a_warning() {
    let checkout = Checkout::with_format(LIST, SAMPLE);
    checkout
        .write("tests/cases/p1/mine.in", "1\n-5")
        .xtask(&["input", "p1"])
        .is(0, &["warning: ", "mine.in: line 2: A = -5"]);
    checkout.write("tests/cases/p1/sample-1.in", "1\n1001").write("a.rs", "fn main() {}");
    for command in ["judge", "stress"] {
        checkout
            .xtask(&[command, "p1", "a.rs"])
            .is(2, &["sample-1.in: line 2: A = 1001 breaks `0 ≤ A ≤ 1000` (line 4 of the format)"]);
    }
}

#[test]
fn a_seed_repeats_an_input_however_the_format_was_saved() {
    let checkout = Checkout::with_format(LIST, SAMPLE);
    let input =
        |size| checkout.xtask(&["input", "p1", "--size", size, "--seed", "7"]).is(0, &[]).stdout;
    let clean = input("medium");
    assert!(input("largest").starts_with("2000\n") && input("tiny").len() < 30);
    let windows = format!("\u{feff}{}", LIST.replace('/', " \r\n").replace(' ', "\u{a0}"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = format!("// A list\r{}", LIST.replace('/', "\r"));
    for bytes in [utf_16, windows.into_bytes(), old_mac.into_bytes()] {
        checkout.write("tests/cases/p1/format.txt", bytes);
        assert_eq!(input("medium"), clean);
    }
}

#[test]
fn a_mistake_in_the_format_is_shown_in_its_place() {
    for (format, phrase) in [
        (
            "N/A[N]/1 ≤ N ≤ 9",
            "line 2, column 1: A has no bounds; expected a rule such as `1 ≤ A ≤ 100`\n  A[N]\n  ^",
        ),
        ("a b/1 ≤ a, b ≤ 99/a % 2 = 0/b % 2 = 0/(a + b) % 2 = 1", "column 1: no input"),
    ] {
        let checkout = Checkout::empty();
        checkout
            .write("tests/cases/p1/format.txt", format.replace('/', "\n"))
            .xtask(&["input", "p1"])
            .is(2, &["format.txt", phrase]);
    }
    Checkout::with_format("N/1 ≤ N ≤ 109", ["1", "1"])
        .xtask(&["input", "p1"])
        .is(2, &["`10^9`, or `100 + 9`"]);
}

/// A part of what `cargo bench --bench mistakes` tries.
#[test]
#[ignore = "needs g++"]
fn mistakes_are_found_in_real_problems() {
    for (number, names) in [
        ("1753", &["infinity-too-small"][..]),
        ("6593", &["never-down"]),
        ("11725", &["one-pass-over-the-edges"]),
        ("14503", &["turning-right"]),
        ("1912", &["an-empty-run"]),
    ] {
        let problem = Problem::load(
            &Checkout::real().root.join(format!("xtask/tests/problems/{number}.cpp")),
        );
        let checkout = Checkout::empty();
        for (file, text) in problem.files() {
            checkout.write(&file, text);
        }
        checkout.write("right.cpp", &problem.right);
        let mistakes: Vec<_> =
            problem.mistakes().filter(|mistake| names.contains(&&*mistake.name)).collect();
        assert_eq!(mistakes.len(), names.len());
        for mistake in mistakes {
            checkout.write("wrong.cpp", &mistake.code);
            // A large failure would take many minutes to shrink, and only has to be found.
            let seconds = if mistake.is_small { "3000" } else { "1" };
            let search = ["stress", "--seed", "1", "--inputs", "20000", "--seconds", seconds];
            let files = [number, "wrong.cpp", "--ref", "right.cpp"];
            let input = checkout.xtask(&[&search[..], &files].concat()).is(1, &["WA: "]).stdout;
            assert!(!mistake.is_small || value_count(&input) <= 40, "{input}");
        }
    }
}
