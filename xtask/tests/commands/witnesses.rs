//! A reference or a stored answer accuses nobody until it has been checked itself.

use crate::checkout::{Checkout, on_numbers, printing};

/// The problem is to double a number, and the package `p` is still empty.
fn doubling() -> Checkout {
    let checkout = Checkout::with_format("n/1 ≤ n ≤ 200", ["2", "4"]);
    checkout.write("a.rs", printing("2 * v[0]"));
    checkout
}

/// It is right below 128, and overflows from there on.
fn overflowing() -> String {
    printing("std::hint::black_box(v[0] as u8) * 2")
}

#[test]
fn a_reference_that_fails_its_checks_is_set_aside_and_the_search_goes_on() {
    let checkout = doubling();
    checkout.write("p/correct.rs", overflowing()).write("ref.rs", overflowing());
    for witness in [["--package", "p"], ["--ref", "ref.rs"]] {
        let stress = |file| checkout.stress(&[&["p1", file], &witness[..]].concat());
        stress("a.rs").is(0, &["got no verdict: the checks find a mistake in"]).lacks("WA");
        checkout.write("b.rs", printing("if v[0] > 100 { 0 } else { 2 * v[0] }"));
        assert_eq!(stress("b.rs").is(1, &["WA: "]).stdout, "101\n");
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_reference_whose_buffer_is_one_short_accuses_nobody() {
    let checkout = Checkout::with_format("s/s is [a-b]{1,16}", ["ab", "2"]);
    let reference = "#include <stdio.h>\nchar s[16];
        int main() { scanf(\"%s\", s); int n = 0; while (n < 15 && s[n]) n++; printf(\"%d\", n); }";
    let attempt = r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap().trim().len()) }"#;
    checkout.write("p/correct.c", reference).write("a.rs", attempt);
    checkout
        .xtask(&["judge", "p1", "a.rs", "--package", "p"])
        .is(0, &["the checks find a mistake in the package's correct.c"]);
}

#[test]
#[ignore = "needs python3"]
fn a_checker_that_finds_the_reference_wanting_ends_nothing() {
    let checkout = doubling();
    let checker = "import sys\nmine, theirs = (int(open(file).read()) for file in sys.argv[2:])
sys.exit(3 if mine > theirs else int(mine < theirs))";
    checkout.write("p/correct.rs", printing("(2 * v[0]).min(300)")).write("p/checker.py", checker);
    checkout
        .stress_on(60, &["p1", "a.rs", "--package", "p"])
        .is(0, &["no failure", "got no verdict: the checker failed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_empty_word_that_the_package_never_shows_blocks_nothing() {
    let checkout = Checkout::empty();
    let validator = r#"#include "testlib.h"
        int main() { registerValidation(); inf.readLine("[a-b]{0,5}", "s"); inf.readEof(); }"#;
    // Only the translation is wanted, so the validator is built as a program that accepts all.
    let compiler = "#!/bin/sh\nfor word; do [ \"$last\" = -o ] && cp /bin/true \"$word\"; last=$word; done; exit 0";
    let attempt = r#"fn main() { assert!(std::io::read_to_string(std::io::stdin()).unwrap().trim() != ""); print!("1") }"#;
    checkout
        .write("p/validator.cpp", validator)
        .write("p/1.in", "ab\n")
        .write("p/correct.rs", r#"fn main() { print!("1") }"#)
        .write("a.rs", attempt)
        .write("accepting-cxx", compiler);
    crate::checkout::Reply::of(checkout.command("chmod").args(["+x", "accepting-cxx"])).is(0, &[]);
    for command in ["judge", "bundle"] {
        let mut command = checkout.xtask_command(&[command, "1", "a.rs", "--package", "p"]);
        crate::checkout::Reply::of(command.env("CXX", "./accepting-cxx"))
            .is(0, &["this input proves nothing, as `s` is empty there"]);
    }
}

#[test]
fn an_answer_that_the_references_dispute_is_not_saved() {
    let checkout = doubling();
    checkout
        .write("p/correct_1.rs", printing("2 * v[0]  "))
        .write("p/correct_2.rs", printing("2 * v[0].min(99)"))
        .write("a.rs", on_numbers(r#"assert!(v[0] < 150); print!("{}", 2 * v[0])"#));
    checkout
        .stress(&["p1", "a.rs", "--package", "p", "--save", "x"])
        .is(1, &["RE: ", "with no answer"]);
    assert!(!checkout.root.join("tests/cases/p1/x.out").exists());
}

#[test]
fn a_stored_answer_that_two_references_reject_is_doubted() {
    let checkout = doubling();
    checkout
        .write("p/correct_1.rs", printing("v[0] + v[0]"))
        .write("p/correct_2.rs", printing("v[0] * 2"))
        .write("p/odd.in", "7")
        .write("p/odd.out", "15");
    checkout
        .xtask(&["judge", "p1", "a.rs", "--package", "p"])
        .is(0, &["the references agree with the attempt, and not with the stored answer"])
        .lacks("is no reference");
}

#[test]
fn a_named_reference_must_pass_a_packages_sample() {
    let checkout = Checkout::empty();
    checkout
        .write("p/sample_1.in", "2")
        .write("p/sample_1.out", "4")
        .write("a.rs", printing("4"))
        .write("wrong.rs", printing("5"));
    checkout
        .xtask(&["judge", "1", "a.rs", "--package", "p", "--ref", "wrong.rs"])
        .is(2, &["the reference, wrong.rs, gets package/sample_1 wrong"]);
}

#[test]
fn a_second_reference_that_crashes_is_said_to_have_crashed() {
    let checkout = doubling();
    checkout
        .write("p/correct_1.rs", printing("2 * v[0].min(99)"))
        .write("p/correct_2.rs", on_numbers(r#"assert!(v[0] < 100); print!("{}", 2 * v[0])"#));
    checkout
        .xtask(&["judge", "p1", "a.rs", "--package", "p"])
        .is(0, &["the package's correct_2.rs crashes there"])
        .lacks("differ");
}
