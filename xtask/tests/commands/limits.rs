//! Whose limits hold, and what is said where we had to assume one.

use crate::checkout::{Checkout, on_numbers, printing};

/// A Rust program that takes so many MB, and prints 1.
fn taking(megabytes: usize) -> String {
    on_numbers(&format!("std::hint::black_box(vec![1u8; {megabytes} << 20]); print!(\"1\")"))
}

fn with_package(metadata: &str) -> Checkout {
    let checkout = Checkout::empty();
    checkout.write("p/metadata.yaml", metadata).write("p/1.in", "1").write("p/1.out", "1");
    checkout
}

#[test]
#[ignore = "needs gcc"]
fn a_tight_memory_limit_excuses_nobody() {
    let checkout = with_package("timeLimitMs: 200\nmemoryLimitMb: 4");
    let program = |body| {
        format!(
            "#include <stdio.h>\nvolatile char all[10 << 20];\nint main() {{ {body} puts(\"1\"); }}"
        )
    };
    checkout.write("p/correct.c", program(""));
    for (body, verdict) in [
        ("for (;;) all[0]++;", "TLE: "),
        ("for (int at = 0; at < 10 << 20; at += 999) all[at] = 1;", "MLE: "),
    ] {
        checkout.write("a.c", program(body));
        checkout.xtask(&["judge", "1", "a.c", "--package", "p"]).is(1, &[verdict]);
    }
}

#[test]
fn the_reference_gets_a_limit_that_is_given_too() {
    let checkout = with_package("memoryLimitMb: 4");
    checkout.write("p/correct.rs", taking(40)).write("a.rs", taking(90));
    let judge =
        |more: &[&str]| checkout.xtask(&[&["judge", "1", "a.rs", "--package", "p"], more].concat());
    judge(&[]).is(2, &["correct.rs takes too much memory there as well"]);
    judge(&["--memory-limit", "60"]).is(1, &["MLE: "]).lacks("give the real one");
}

#[test]
fn rust_gets_bojs_extra_memory() {
    let checkout = Checkout::with_case("", "1");
    checkout.write("tests/cases/p1/limits.toml", "memory_mb = 32").write("a.rs", taking(34));
    checkout
        .xtask(&["judge", "p1", "a.rs"])
        .is(0, &["AC: ", "Close call: only took 3", "of 48 MB"]);
}

#[test]
fn a_verdict_that_rests_on_an_assumed_limit_says_so() {
    let checkout = Checkout::with_case("", "1");
    let said =
        checkout.write("a.rs", taking(400)).xtask(&["judge", "p1", "a.rs"]).is(1, &[]).stdout;
    let last = said.lines().last().unwrap();
    assert!(last.contains("Nobody stated the memory limit"), "{last}");
}

#[test]
#[ignore = "needs python3"]
fn passing_only_with_extra_time_is_said() {
    let checkout = with_package("timeLimitMs: 100");
    checkout.write("a.py", "import time\nwhile time.process_time() < 0.3: pass\nprint(1)");
    checkout
        .xtask(&["judge", "1", "a.py", "--package", "p"])
        .is(0, &["passes only with extra time", "`extra_time = false`"])
        .lacks("AC");
}

#[test]
fn all_that_a_flat_package_states_is_read_or_refused() {
    let checkout = Checkout::empty();
    checkout.write("a.rs", printing("2")).write("p/correct.rs", printing("1"));
    let judge = |package| checkout.xtask(&["judge", "1", "a.rs", "--package", package]);
    checkout.write("p/metadata.yaml", "outputOnly: true");
    judge("p").is(1, &["WA  package/empty"]);
    checkout.write("p/metadata.yaml", "memoryLimitMb: 128MB");
    judge("p").is(2, &["`memoryLimitMb` must be a number"]);
    checkout.write("plain/1.in", "1").write("plain/1.ans", "1");
    judge("plain").is(1, &["WA  package/1"]).lacks("give --package");
}

#[test]
fn a_packages_checker_decides_over_an_imported_tolerance() {
    let checkout = with_package("");
    checkout
        .write("tests/cases/p1/limits.toml", "many_answers = true\ntolerance = 1e-6")
        .write("p/checker.rs", "fn main() {}")
        .write("a.rs", printing("2"));
    checkout.xtask(&["judge", "1", "a.rs", "--package", "p"]).is(0, &["AC: "]);
}
