//! The ICPC reader, point by point from its spec.

use crate::checkout::{Checkout, Reply, printing};

/// A package with one secret case, in the group `g1`.
fn package(about: &str, answer: &str) -> Checkout {
    let checkout = Checkout::empty();
    checkout
        .write("p/problem.yaml", about)
        .write("p/data/secret/g1/1.in", "1")
        .write("p/data/secret/g1/1.ans", answer);
    checkout
}

/// Judges a program that prints `output` and a line break.
fn judge(checkout: &Checkout, output: &str) -> Reply {
    checkout.write("a.rs", format!("fn main() {{ println!({output:?}) }}"));
    checkout.xtask(&["judge", "1", "a.rs", "--package", "p"])
}

#[test]
fn the_limits_are_the_packages_with_no_extra() {
    let checkout = package("", "1");
    checkout.write("p/.timelimit", "6\n");
    judge(&checkout, "1").is(0, &["limits 6 s and 2048 MB"]);
    checkout.write("p/problem.yaml", "limits:\n  time_limit: 1.5\n  memory: 64");
    judge(&checkout, "1").is(0, &["limits 1.5 s and 64 MB"]);
}

#[test]
fn the_default_output_validator_follows_its_flags() {
    for (flags, answer, output, code) in [
        ("float_tolerance 1e-6", "1000000000", "1000000001", 0),
        ("float_tolerance 1e-2", "40.00%", "40.001%", 1),
        ("space_change_sensitive", "1\n2", "1\n2", 0),
        ("space_change_sensitive", "1\n2", "1 2", 1),
        ("", "", "1", 1),
        ("", "", "", 0),
    ] {
        let checkout = package("", answer);
        checkout
            .write("p/data/secret/g1/testdata.yaml", format!("output_validator_flags: {flags}"));
        judge(&checkout, output).is(code, &[["AC: ", "WA: "][code as usize]]);
    }
}

#[test]
fn a_custom_validator_that_is_missing_leaves_the_answer_not_judged() {
    judge(&package("validation: custom", "1"), "2").is(2, &["NOT JUDGED", "has none"]).lacks("WA");
}

#[test]
#[ignore = "needs python3"]
fn an_output_validator_may_be_a_python_folder_and_is_never_passed_over() {
    for about in ["validation: custom", ""] {
        let checkout = package(about, "1");
        checkout
            .write(
                "p/output_validators/any/__main__.py",
                "import codes\nraise SystemExit(codes.ACCEPT)",
            )
            .write("p/output_validators/any/codes.py", "ACCEPT = 42");
        judge(&checkout, "2").is(0, &["AC: "]);
    }
}

#[test]
fn a_rule_that_we_cannot_obey_is_named() {
    judge(&package("type: scoring", "1"), "1").is(0, &["scoring was not obeyed"]).lacks("AC");
}

#[test]
fn two_references_may_have_one_file_name() {
    let checkout = Checkout::with_format("n/1 ≤ n ≤ 9", ["1", "1"]);
    checkout
        .write("p/problem.yaml", "")
        .write("p/submissions/accepted/alice/main.rs", printing("v[0].min(8)"))
        .write("p/submissions/accepted/bob/main.rs", printing("v[0] + 0"))
        .write("a.rs", printing("v[0]"));
    checkout
        .xtask(&["judge", "1", "a.rs", "--package", "p"])
        .is(0, &["alice/main.rs and the package's bob/main.rs give different answers"]);
}
