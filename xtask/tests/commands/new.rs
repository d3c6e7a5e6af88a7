use crate::checkout::{Checkout, Reply};

fn with_new_problem() -> Checkout {
    let checkout = Checkout::with_library();
    checkout.xtask(&["new", "999999"]).is(0, &["cargo xtask judge p999999"]);
    checkout
}

#[test]
fn a_new_problem_is_bundled_and_judged_with_no_other_edit() {
    let checkout = with_new_problem();
    checkout.xtask(&["bundle", "999999"]).is(0, &["No answer was checked", "problem/999999"]);
    checkout.xtask(&["judge", "999999"]).is(2, &["no tests: put a sample"]);
    checkout
        .write("tests/cases/p999999/sample-1.in", "7\n")
        .write("tests/cases/p999999/sample-1.out", "7\n");
    checkout.xtask(&["bundle", "999999"]).is(0, &["passed 1 of 1"]);
    checkout.xtask(&["judge", "999999"]).is(0, &["passed 1 of 1"]);
}

#[test]
#[ignore = "needs gcc, g++, a JDK and python3"]
fn a_problem_can_be_started_in_another_language() {
    let checkout = Checkout::empty();
    for (lang, number) in ["cpp", "c", "java", "py"].into_iter().zip(["1", "2", "3", "4"]) {
        checkout
            .xtask(&["new", number, "--lang", lang])
            .is(0, &[&format!("p{number}.{lang}"), "format.txt"]);
        assert!(!checkout.root.join(format!("src/bin/p{number}.rs")).exists());
        checkout
            .write(&format!("tests/cases/p{number}/sample-1.in"), "7")
            .write(&format!("tests/cases/p{number}/sample-1.out"), "7");
        checkout.xtask(&["judge", number]).is(0, &["passed 1 of 1", "only case files"]);
    }
    assert_eq!(checkout.xtask(&["run", "2", "--test", "sample-1"]).is(0, &[]).stdout, "7\n");
    checkout.stress(&["2"]).is(0, &["only the 1 case files were tried", "format.txt"]);
    checkout
        .write("tests/cases/p2/format.txt", "N\n1 ≤ N ≤ 9")
        .stress(&["2"])
        .is(0, &["N 1..9 of 1..9"]);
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
        &["run", "--help"],
        &["input", "--help"],
    ] {
        Checkout::real().xtask(args).is(0, &["Example", "\n  cargo xtask "]);
    }
}

#[test]
fn a_blank_file_gets_its_own_languages_template_and_another_language_is_explained() {
    let checkout = Checkout::empty();
    checkout.write("src/bin/p7.py", "").xtask(&["new", "7", "--lang", "py"]).is(0, &["p7.py"]);
    assert!(checkout.read("src/bin/p7.py").starts_with("# 7"));
    checkout
        .write("src/bin/p8.rs", "")
        .xtask(&["new", "8", "--lang", "py"])
        .is(0, &["no Python file was made"]);
}
