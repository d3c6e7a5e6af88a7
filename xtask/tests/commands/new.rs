use crate::checkout::{Checkout, Reply};

fn with_new_problem() -> Checkout {
    let checkout = Checkout::with_library();
    checkout.xtask(&["new", "999999"]).is(0, &["cargo xtask judge p999999"]);
    checkout
}

#[test]
fn a_new_problem_is_bundled_and_judged_with_no_other_edit() {
    let checkout = with_new_problem();
    checkout.xtask(&["bundle", "999999"]).is(0, &["only compiled", "problem/999999"]);
    checkout.xtask(&["judge", "999999"]).is(2, &["no tests: put a sample"]);
    checkout
        .write("tests/cases/p999999/sample-1.in", "7\n")
        .write("tests/cases/p999999/sample-1.out", "7\n");
    checkout.xtask(&["bundle", "999999"]).is(0, &["passed 1 of 1"]);
    checkout.xtask(&["judge", "999999"]).is(0, &["passed 1 of 1"]);
}

#[test]
fn an_existing_problem_is_left_alone() {
    let checkout = Checkout::with_case("1", "1");
    checkout.write("src/bin/p2.rs", "mine");
    for name in ["1", "p2"] {
        checkout.xtask(&["new", name]).is(2, &["nothing was changed"]);
    }
    checkout.xtask(&["new", "../3"]).is(2, &["expected a number"]);
    assert_eq!(checkout.read("src/bin/p2.rs"), "mine");
    assert!(
        !checkout.root.join("src/bin/p1.rs").exists()
            && !checkout.root.join("tests/cases/p2").exists()
    );
}

#[test]
#[ignore = "builds a crate of its own"]
fn the_template_satisfies_clippy() {
    let clippy = ["clippy", "--bin", "p999999", "--", "-Dwarnings"];
    Reply::of(with_new_problem().command("cargo").args(clippy)).is(0, &[]);
}

#[test]
fn every_help_has_an_example() {
    for args in [
        &["--help"][..],
        &["bundle", "--help"],
        &["judge", "--help"],
        &["stress", "--help"],
        &["new", "--help"],
    ] {
        Checkout::real().xtask(args).is(0, &["Example", "\n  cargo xtask "]);
    }
}
